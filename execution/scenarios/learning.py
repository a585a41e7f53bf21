"""Passes on to the library what a scenario's steps have shown, in one transaction at its end."""

from typing import Any, NamedTuple

from django.db import transaction
from django.utils import timezone

from agents.queue.database_retries import retried_in_outage
from bdd import learning
from bdd.branch_learning import remember_on_branch, share_element
from bdd.models import Step
from components.selectors import keep_discovered, replace_fallbacks
from engine.locate.discovery.usage import is_about_text
from engine.model.plans import FoundElement, KnownRoute, Outcome, PlannedStep, Proved
from engine.redact.redaction import AlsoUserName, mask_secrets
from execution.models import ScenarioResult, StepResult
from execution.scenarios.branches import branch_of
from execution.scenarios.results import update_result
from healing.branches import carry_over
from healing.drift import note_match
from healing.memory import note_finding
from healing.repairs import note_repair
from healing.review import confirm_typed
from projects.storage.artifacts import store_photo
from recordings.passwords import TYPING, typed_text

Picture = dict[str, Any]


class Observation(NamedTuple):
    row: StepResult
    planned: PlannedStep
    outcome: Outcome


class Learning:
    def __init__(self, result: ScenarioResult) -> None:
        self.result = result
        self._waiting: list[Observation] = []
        self._began = timezone.now()
        self._branch = branch_of(result.run, result.scenario)

    def add(self, row: StepResult, planned: PlannedStep, outcome: Outcome) -> None:
        """Note a stored step. A heal must show, and a password be masked, at once, so those do not wait for the end."""
        if outcome.skipped or (planned.step.condition and not outcome.route):
            return
        is_urgent = outcome.heal_result is not None or _typed_a_bare_password(planned, outcome)
        if is_urgent or _shows_something_new(row, planned, outcome):
            self._waiting.append(Observation(row, planned, outcome))
        if is_urgent:
            self.store()
        if outcome.repair:
            self.add_proof(row, planned, Proved(outcome.index, repair=outcome.repair))

    @retried_in_outage
    @transaction.atomic
    def add_proof(self, row: StepResult, planned: PlannedStep, proved: Proved) -> None:
        """Store what a later step has proved, or disproved, of an earlier one."""
        self.result.project.lock()
        if not update_result(self.result):
            return
        columns: dict[str, object] = {"healed": True}
        step = Step.objects.of(self.result.project).filter(results=row).first()
        if step and proved.repair:
            environment_id = self.result.run.environment_id
            columns["repair"] = note_repair(step, environment_id, proved.repair, self._began, self._branch)
        if proved.heal_result:
            columns["confidence"] = round(proved.heal_result.confidence, 2)
        if step and proved.heal_result and _has_planned_locator(step, planned, self._branch):
            columns["heal"] = heal = note_finding(step, proved.heal_result, branch=self._branch)
            if heal and not heal.is_proposal and not self._branch:
                carry_over(heal)
        StepResult.unscoped.filter(pk=row.pk).update(**columns)

    @retried_in_outage
    def store(self) -> None:
        if not self._waiting:
            return
        # Before the project's lock is taken, since a bucket may be slow to answer.
        pictures = [self._store_picture(each.outcome) for each in self._waiting]
        with transaction.atomic():
            self.result.project.lock()
            if update_result(self.result):
                for observation, picture in zip(self._waiting, pictures, strict=True):
                    self._learn_from(observation, picture)
        self._waiting = []

    def _store_picture(self, outcome: Outcome) -> Picture:
        found = None if outcome.failure or outcome.healed else outcome.found_element
        return store_photo(self.result.project, found.photo if found else None)

    def _learn_from(self, observation: Observation, picture: Picture) -> None:
        row, planned, outcome = observation
        # Another worker or an upload may have changed the step since this scenario began.
        steps = Step.objects.of(self.result.project)
        step = steps.filter(results=row).select_related("element__page", "scenario").first()
        if not step or not step.element:
            return
        step.project = step.element.project = step.element.page.project = self.result.project
        passwords = learning.conceal_late(step) if _typed_a_bare_password(planned, outcome) else []
        _mask_history(step, passwords)
        match = None
        if not outcome.failure and self._branch:
            _learn_on_branch(step, self._branch, planned, outcome, picture)
        elif not outcome.failure:
            match = learn_from_pass(step, planned, outcome, picture)
        columns: dict[str, object] = {"element": step.element, "element_name": str(step.element)}
        if match is not None and not outcome.discovery:
            columns["confidence"] = match
        if outcome.heal_result and _has_planned_locator(step, planned, self._branch):
            heal = note_finding(step, outcome.heal_result, branch=self._branch, awaits_proof=not outcome.failure)
            columns["heal"] = heal
            if heal and (outcome.failure or not heal.is_proposal) and not self._branch:
                carry_over(heal)
        if passwords or not planned.fingerprint:
            columns["text"] = str(steps.select_related("element").get(pk=step.pk))
        StepResult.unscoped.filter(pk=row.pk).update(**columns)


def _has_planned_locator(step: Step, planned: PlannedStep, branch: str) -> bool:
    """Say whether the element's locator is still a planned one. If not, what the healer found is out of date."""
    if step.element is None:
        return False
    primary = step.element.primary
    was_discovered_on_branch = bool(branch) and primary.route.locator in planned.descriptions
    return was_discovered_on_branch or primary.key in {known.route.key for known in planned.known}


def _typed_a_bare_password(planned: PlannedStep, outcome: Outcome) -> bool:
    """Say whether the step typed into a password field some text that is not yet a secret."""
    is_password_field = outcome.found_element and outcome.found_element.fingerprint.snapshot.type == "password"
    return bool(is_password_field and planned.step.action in TYPING and typed_text(planned.step))


def _shows_something_new(row: StepResult, planned: PlannedStep, outcome: Outcome) -> bool:
    """Say whether the library can learn from the step. Most passes find their element just as the last one did."""
    if outcome.failure or not row.step or not planned.known:
        return False
    if not row.step.placed or (outcome.discovery and outcome.discovery.route):
        return True
    found = outcome.found_element
    if not found or outcome.healed or not (known := planned.known_by(found.route)):
        return False
    return not _is_remembered(known, found) or found.photo is not None or found.fallbacks is not None


def _is_remembered(known: KnownRoute | None, found: FoundElement) -> bool:
    if known is None or known.fingerprint is None or known.match is None:
        return False
    return known.fingerprint.is_current(found.fingerprint)


def learn_from_pass(step: Step, planned: PlannedStep, outcome: Outcome, picture: Picture) -> float | None:
    """Return how well the element matches its first snapshot, if the step passed on it with no heal."""
    assert step.element is not None
    # Only an unhealed pass refreshes a fingerprint, so that errors cannot creep.
    found = None if outcome.healed else outcome.found_element
    discovered = outcome.discovery.route if outcome.discovery else None
    if not step.placed:
        # Where a text is shown says nothing of what the text is.
        seen = found.fingerprint if found and not is_about_text(planned.readings) else None
        learning.place(step, outcome.url, seen, discovered, has_history=step.element.heals.exists())
    elif discovered:
        keep_discovered(step.element, discovered)
    if not found:
        return None
    if found.route == planned.untried:
        confirm_typed(step, found, picture)
    selector = step.element.selectors.filter(key=found.route.key).first()
    if selector is None or not selector.is_trusted:
        return None
    known = planned.known_by(found.route)
    if found.photo or not known or known.match is None or known.fingerprint != found.fingerprint:
        learning.remember(step, selector, found.fingerprint, picture)
    if found.fallbacks is not None:
        replace_fallbacks(step.element, found.fallbacks)
    return note_match(step, selector, found.fingerprint.snapshot)


def _learn_on_branch(step: Step, branch: str, planned: PlannedStep, outcome: Outcome, picture: Picture) -> None:
    """Keep for the branch what differs from what it was planned with."""
    found = None if outcome.healed else outcome.found_element
    discovered = outcome.discovery.route if outcome.discovery else None
    if not step.placed:
        seen = found.fingerprint if found and not is_about_text(planned.readings) else None
        share_element(step, outcome.url, seen, discovered)
    if not found:
        return
    if found.route == planned.untried:
        confirm_typed(step, found, picture, branch)
    known, is_discovered = planned.known_by(found.route), found.route == discovered
    if (known or is_discovered) and (picture or not _is_remembered(known, found)):
        remember_on_branch(step, branch, found.route, found.fingerprint, picture, is_discovered=is_discovered)


def _mask_history(step: Step, passwords: list[str]) -> None:
    """Mask passwords that were only now recognised in the results that already quote them."""
    if not passwords:
        return
    ScenarioResult.objects.of(step.project).filter(scenario__feature=step.scenario.feature).update(script={})
    for row in StepResult.objects.of(step.project).filter(result__scenario__feature=step.scenario.feature):
        is_its_field = row.element_id == step.element_id
        hidden = [each for each in passwords if is_its_field or not isinstance(each, AlsoUserName)]
        text = mask_secrets(row.text, hidden)
        sentence = "" if any(each in row.sentence for each in hidden) else row.sentence
        in_flow = "" if any(each in row.in_flow for each in hidden) else row.in_flow
        if (text, sentence, in_flow) != (row.text, row.sentence, row.in_flow):
            StepResult.unscoped.filter(pk=row.pk).update(text=text, sentence=sentence, in_flow=in_flow)
