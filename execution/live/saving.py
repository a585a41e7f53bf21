"""Saves what was done in a live browser: a new test, more steps of a test, or a login."""

import json
from collections.abc import Sequence
from itertools import count

from django.db import transaction
from django.utils import timezone

from bdd import topics
from bdd.conversion import store_steps
from bdd.flows import arrange
from bdd.learning import PASSWORD_FIELD, rearrange
from bdd.models import Feature, Scenario, Step
from components.deduplication import ElementResolver
from components.naming import unused
from engine.effects.inputs import enters_text
from engine.live.state import Draft, DraftStep
from engine.model.plans import Outcome
from engine.portable.browser_settings import STORAGE_STATE
from execution.models import LiveSession
from execution.scenarios.learning import learn_from_pass
from execution.scenarios.planning import planned_steps
from healing.changes import remember_effect
from projects.audit import audit
from projects.config.browser_secrets import MAX_STATE_BYTES
from projects.config.variables import keep_password, set_variable
from projects.encryption import encrypt
from projects.errors import Refused
from projects.models import Project
from projects.storage.artifacts import store_photo
from recordings import attachments
from recordings.formats.parsed import ParsedAction
from recordings.ingestion import start_of
from recordings.models import CONVERSION_VERSION, RecordedTest, Recording
from recordings.noise import without_noise
from recordings.passwords import conceal, noting_user_names, passwords_in, typed_text

LONGEST_NAME = 150


@transaction.atomic
def save_steps(session: LiveSession, draft: Draft, name: str, actor: str) -> Scenario:
    """Store the steps with all that a first run would learn of them, and end the session."""
    project = session.project
    _end(session)
    kept = _with_secrets(project, _without_noise(draft.steps))
    if not kept:
        raise Refused("There are no new steps to save.")
    scenario = session.scenario or _new_scenario(project, kept)
    added = _insert(scenario, kept)
    arrange(project, [scenario])
    _learn(scenario, added, session)
    rearrange(scenario)
    if session.scenario:
        audit(project, actor, "feature.edited", scenario.feature)
    else:
        _name(scenario, name)
        audit(project, actor, "test.recorded", scenario)
    _attach(
        scenario,
        {path: draft.files[path] for path in attachments.paths_in(each.step for each in kept) if path in draft.files},
        actor,
    )
    return scenario


@transaction.atomic
def keep_login(session: LiveSession, draft: Draft, actor: str) -> None:
    """Make the browser's cookies and storage the environment's storage state, and end the session."""
    _end(session)
    if not any(json.loads(draft.storage_state or "{}").values()):
        raise Refused("The browser had no cookies and nothing in its storage, so there is no login to keep.")
    if len(draft.storage_state.encode()) > MAX_STATE_BYTES:
        raise Refused(f"The site stores too much for its login to be kept: the limit is {MAX_STATE_BYTES:,} bytes.")
    set_variable(
        session.project, STORAGE_STATE, draft.storage_state, secret=True, actor=actor, environment=session.environment
    )


def _end(session: LiveSession) -> None:
    session.project.lock()
    if not LiveSession.objects.of(session.project).filter(pk=session.pk).delete()[0]:
        raise Refused("That has been saved or discarded already.")


def _without_noise(steps: Sequence[DraftStep]) -> list[DraftStep]:
    """Leave out what was deleted or cannot matter.

    Steps that follow a deleted entry or write may do otherwise without it, so their effects are left to the first run.
    """
    actions = [ParsedAction(each.step, line) for line, each in enumerate(steps) if not each.is_deleted]
    wanted = {action.line for action in without_noise(actions)[0]}
    kept, effects_hold = [], True
    for line, each in enumerate(steps):
        if line in wanted:
            kept.append(each if effects_hold else each.model_copy(update={"effect": None}))
        elif enters_text(each.step) or (each.effect and each.effect.writes):
            effects_hold = False
    return kept


def _with_secrets(project: Project, kept: list[DraftStep]) -> list[DraftStep]:
    """Put a secret in the place of each password, even in a field whose locator gives no sign of one."""
    as_known = [
        each.step.model_copy(update={"target": PASSWORD_FIELD}) if each.is_secret else each.step for each in kept
    ]
    typed = [text for each in kept if each.is_secret for text in typed_text(each.step)]
    passwords = noting_user_names([*passwords_in(as_known), *typed], as_known)
    secrets = {password: keep_password(project, password) for password in passwords}

    def concealed(each: DraftStep) -> DraftStep:
        step = conceal(each.step, secrets)
        if each.is_secret:
            as_typed = each.step.model_copy(update={"action": "fill", "target": None})
            step = step.model_copy(update={"values": conceal(as_typed, secrets).values})
        return each.model_copy(update={"step": step})

    return list(map(concealed, kept))


def _new_scenario(project: Project, kept: list[DraftStep]) -> Scenario:
    feature = Feature.objects.create(project=project)
    return Scenario.objects.create(
        project=project, feature=feature, position=0, origin=start_of(each.step for each in kept)
    )


def _name(scenario: Scenario, given: str) -> None:
    name = " ".join(given.split())[:LONGEST_NAME]
    if not name:
        rows = list(scenario.steps.select_related("element__page", "flow"))
        taken = set(Feature.objects.of(scenario.project).values_list("name", flat=True))
        name = unused(topics.name_from(rows, topics.topic_of(rows, scenario.origin))[:LONGEST_NAME], taken)
    for each in (scenario, scenario.feature):
        each.name = name
        each.save(update_fields=["name"])


def _insert(scenario: Scenario, kept: list[DraftStep]) -> dict[int, DraftStep]:
    """Put each new step after the one that it was recorded after, and return them by the ids of their rows."""
    old = list(scenario.steps.select_related("element__page"))
    if not {each.after for each in kept} <= {None, *(row.pk for row in old)}:
        raise Refused("The test has been edited meanwhile, and no longer has the step that these follow.")
    resolver, rows, added = ElementResolver(scenario.project, scenario.origin), [], []
    for row in (None, *old):
        if row:
            resolver.resolve(row.step, row.element)
            rows.append(row)
        for each in (each for each in kept if each.after == (row and row.pk)):
            data = each.step.model_copy(update={"target": None}).dump()
            rows.append(Step(project=scenario.project, data=data, element=resolver.resolve(each.step), by_hand=True))
            added.append((rows[-1], each))
    store_steps(scenario, rows)
    return {row.pk: each for row, each in added}


def _learn(scenario: Scenario, added: dict[int, DraftStep], session: LiveSession) -> None:
    """Remember each new step's element and effect, as a run does when the step first passes."""
    project, rows = scenario.project, list(scenario.steps.select_related("element"))
    planned = planned_steps(scenario, rows, project.settings_in(session.environment), scenario.feature.branch)
    for index, row in enumerate(rows):
        if (each := added.get(row.pk)) is None:
            continue
        # Learning from one step may move or merge the element of the next.
        step = scenario.steps.select_related("element__page").get(pk=row.pk)
        if step.element:
            outcome = Outcome(index, url=each.url, found_element=each.found, discovery=each.discovery)
            learn_from_pass(
                step, planned[index], outcome, store_photo(project, each.found.photo if each.found else None)
            )
        if each.effect:
            # With no script it proves a heal, but marks no change: a person's pace is not a run's.
            remember_effect(
                step, session.environment_id, each.effect.model_copy(update={"script": ""}), scenario.feature.branch
            )


def _attach(scenario: Scenario, files: dict[str, bytes], actor: str) -> None:
    if files:
        recording = scenario.source_recording or _recording_for_files(scenario, actor)
        for path, data in files.items():
            attachments.keep(recording, path, data)


def _recording_for_files(scenario: Scenario, actor: str) -> Recording:
    """Give the scenario a recording with no steps of its own, since only a recording can have attachments."""
    project, text = scenario.project, f"Feature: {scenario.feature.name}\n  Scenario: {scenario.name}\n"
    # A state file brings the names of another database, whose ids were different.
    names = (f"files-of-test-{number}.feature" for number in count(scenario.pk))
    recording = Recording.objects.create(
        project=project,
        name=next(name for name in names if not Recording.objects.of(project).filter(name=name).exists()),
        title=scenario.feature.name,
        listing=text,
        digest=project.digest(text.encode()),
        encrypted=encrypt(text.encode()),
        status=Recording.Status.CONVERTED,
        stage=Recording.Stage.COMPLETED,
        conversion_version=CONVERSION_VERSION,
        uploaded_by=actor,
        uploaded_at=timezone.now(),
    )
    scenario.recording = recording
    scenario.test = RecordedTest.objects.create(
        project=project, recording=recording, position=0, line=2, name=scenario.name, origin=scenario.origin
    )
    scenario.save(update_fields=["recording", "test"])
    return recording
