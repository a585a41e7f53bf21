"""Stores what the healer found, so that it is one row in the queue however many runs find it."""

from typing import Any

from django.db.models import Count, Q

from bdd.branch_learning import fingerprints_on
from bdd.models import Fingerprint, Step
from components.models import Selector
from engine.model.plans import Answer, Choice, HealResult
from healing.models import Heal
from projects.models import Project
from projects.storage.artifacts import store_photo

UNDECIDED = (Heal.Status.PENDING, Heal.Status.REPLACED, Heal.Status.WITHDRAWN)
"""Nobody has said whether such a heal found the right element."""


def note_finding(step: Step, heal_result: HealResult, *, branch: str = "", awaits_proof: bool = False) -> Heal | None:
    """Store the healer's result, and return the heal that stands for it. Call it under the project's lock.

    A pending heal that is now only proposed goes back to being a proposal, unless a later step may yet prove it.
    Another branch gets a heal of its own, unless the main branch has the same one, which it then leaves as it is.
    """
    if heal_result.answer is Answer.GONE or not (element := step.element):
        return None
    choice, *runners_up = heal_result.choices
    key, proposed = choice.found_element.route.key, heal_result.answer is Answer.PROPOSE
    same = element.heals.filter(key=key, branch__in=("", branch))
    # A reviewer may have decided while the run was under way.
    if decided := same.filter(status__in=[Heal.Status.APPROVED, Heal.Status.REJECTED]).order_by("branch", "id").last():
        return decided
    waiting = {each.branch: each for each in same.filter(status=Heal.Status.PENDING)}
    heal, shared = waiting.get(branch), waiting.get("")
    if heal is None and shared and (not shared.is_proposal or proposed):
        return shared
    if heal and proposed and (heal.awaits_match or (awaits_proof and not heal.is_proposal)):
        return heal
    if heal and heal.is_proposal == proposed:
        return _refresh(heal, heal_result)

    heal = heal or Heal(project=step.project, element=element, branch=branch)
    heal.step, heal.is_proposal, heal.strategy, heal.doubt = step, proposed, heal_result.strategy, heal_result.why_not
    heal.proof = heal_result.proof
    heal.alternatives = [_new_element_fields(step.project, other) for other in runners_up]
    for field, value in (old_element_fields(step, branch) | _new_element_fields(step.project, choice)).items():
        setattr(heal, field, value)
    heal.save()
    return heal


def _refresh(heal: Heal, heal_result: HealResult) -> Heal:
    """Give a heal that was found again the newer doubt, proof and confidence, since a trial may have changed them."""
    newer = (heal_result.why_not, heal_result.proof, round(heal_result.confidence, 2))
    if newer != (heal.doubt, heal.proof, heal.confidence):
        heal.doubt, heal.proof, heal.confidence = newer
        heal.save(update_fields=["doubt", "proof", "confidence", "updated_at"])
    return heal


def track_record(project: Project, origin: str, branch: str = "") -> dict[str, float]:
    """Return how often reviewers approved each strategy's heals on a site. With few decisions it stays near a half."""
    decided = Heal.objects.of(project).filter(element__page__origin=origin, branch__in=("", branch))
    counts = decided.exclude(status__in=UNDECIDED).order_by().values_list("strategy")
    tallies = counts.annotate(total=Count("pk"), good=Count("pk", filter=Q(status=Heal.Status.APPROVED)))
    return {strategy: (good + 2) / (total + 4) for strategy, total, good in tallies}


def old_element_fields(step: Step, branch: str = "") -> dict[str, Any]:
    """Return the fields of a heal that describe the step's element as it was."""
    assert step.element is not None
    if seen := next(iter(fingerprints_on(step, branch)), None):
        return {"old_data": seen.route_data, "old_look": seen.data["look"], "old_photo": seen.photo}
    if old := _last_seen(step):
        return {"old_data": old.selector.data, "old_look": old.data["look"], "old_photo": old.photo}
    return {"old_data": step.element.primary.data, "old_look": {}, "old_photo": {}}


def _last_seen(step: Step) -> Fingerprint | None:
    """Return the step's latest fingerprint, or else that of another step on its element."""
    of_element = Fingerprint.objects.of(step.project).filter(
        selector__element=step.element, selector__source__in=Selector.TRUSTED
    )
    return of_element.filter(step=step).first() or of_element.first()


def _new_element_fields(project: Project, choice: Choice) -> dict[str, Any]:
    """Return the fields of a heal that describe its new element."""
    found_element = choice.found_element
    return {
        "key": found_element.route.key,
        "confidence": round(choice.confidence, 2),
        "reasons": list(choice.reasons),
        "new_data": found_element.route.dump(),
        "new_fingerprint": found_element.fingerprint.dump(),
        "new_photo": store_photo(project, found_element.photo),
    }
