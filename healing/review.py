"""Approves, rejects and rolls back heals of every kind. Pages, the admin, the API and the terminal all decide here."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from django.db import transaction
from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When
from django.utils import timezone

from bdd.branch_learning import forget_route, remember_on_branch
from bdd.branches import on_branch
from bdd.export.publishing import request_publishing
from bdd.learning import remember
from bdd.models import Scenario, Step
from components.editing import typed_route
from components.models import Element, Selector
from components.selectors import promote, replace_fallbacks
from engine.match.rejections import has_same_caption, is_same_element
from engine.model.plans import FoundElement, Route
from healing import changes, repairs
from healing.models import BY_REVIEWER, CANDIDATE_FIELDS, Heal, decided
from projects.audit import audit
from projects.config.settings import Settings
from projects.errors import Refused
from projects.models import Project

Kind, Status = Heal.Kind, Heal.Status
Decide = Callable[[Heal, str, str], None]
AUTO_APPLY = "auto-apply"
RUNNER_UP = "It was a runner-up of heal"
TYPED_IN_PLACE = "It was typed in place of heal"
LEAST_FOR_BULK = 0.5
SHOWN_WITH = ("element__page", "scenario", "step__element", "environment")
"""The relations that a list of heals reads."""


def queue(project: Project) -> QuerySet[Heal]:
    """Return what waits, page by page. What may be a bug, or keeps a test failing, comes before what passes."""
    pending = Heal.objects.of(project).filter(status=Status.PENDING)
    page_has_proposal = Exists(pending.filter(is_proposal=True, element__page=OuterRef("element__page")))
    urgency = Case(When(element=None, then=0), When(page_has_proposal, then=1), default=2)
    return pending.select_related("project", *SHOWN_WITH).order_by(urgency, "element__page_id", "-is_proposal", "id")


def affected_scenarios(heal: Heal) -> QuerySet[Scenario]:
    affected = Q(steps__element=heal.element) if heal.is_locator else Q(pk=heal.scenario_id)
    scenarios = Scenario.objects.of(heal.project).filter(affected)
    return (scenarios.filter(on_branch(heal.branch)) if heal.branch else scenarios).distinct()


@transaction.atomic
def approve(heal: Heal, actor: str, comment: str = "") -> None:
    """Make the heal's route its element's first selector, accept the change, or make the repair's edit."""
    if heal.awaits_match:
        raise Refused(f"Heal {heal.pk} is a typed locator. It is approved once a run has found its element by it.")
    _apply(heal, actor, comment)


def _apply(heal: Heal, actor: str, comment: str) -> None:
    _decide(heal, [Status.PENDING], Status.APPROVED, actor, comment)
    if heal.kind == Kind.CHANGE:
        changes.accept(heal)
    elif heal.kind == Kind.REPAIR:
        repairs.apply(heal)
    else:
        _promote(heal, actor)


def _promote(heal: Heal, actor: str) -> None:
    element = _element_of(heal)
    _replace_typed(element, heal.branch, actor)
    step = heal.step if heal.step and heal.step.element_id == heal.element_id else None
    if heal.branch:
        # A branch adds no selector to the library. Its runs read the approved heal itself.
        if heal.new_element and step:
            remember_on_branch(step, heal.branch, heal.new_route, heal.new_element, heal.new_photo)
        return
    changes.withdraw(element.heals.filter(key=heal.key), f"Heal {heal.pk} was approved for the main branch.")
    heal.selector = promote(element, heal.new_route)
    heal.save(update_fields=["selector"])
    # The fallbacks were for the old element. The next pass observes new ones.
    replace_fallbacks(element, [])
    if heal.new_element and step:
        remember(step, heal.selector, heal.new_element, heal.new_photo)


def _element_of(heal: Heal) -> Element:
    if heal.element is None:
        raise Refused(f"Heal {heal.pk} is a {heal.get_kind_display().lower()}, which has no locator.")
    return heal.element


def decide_each(
    heals: Sequence[Heal], decide: Decide, actor: str, comments: Mapping[int, str]
) -> tuple[list[Heal], list[Refused]]:
    """Decide heals that were ticked in a list. Return those that were decided, and why the others were not.

    Nobody has looked at each of several, so an approval leaves out unsure proposals and rival heals of one element.
    """
    done, refusals = [], []
    selected = Counter((heal.element_id, heal.branch) for heal in heals if heal.is_locator)
    for heal in heals:
        try:
            if decide is approve and len(heals) > 1:
                _check_for_bulk(heal, has_rivals=selected[heal.element_id, heal.branch] > 1)
            decide(heal, actor, comments.get(heal.pk, ""))
            done.append(heal)
        except Refused as refusal:
            refusals.append(refusal)
    return done, refusals


def _check_for_bulk(heal: Heal, *, has_rivals: bool) -> None:
    if has_rivals:
        raise Refused(f"The {heal.element} has more than one heal selected. Approve heal {heal.pk} on its own.")
    if heal.is_proposal and not heal.awaits_match and heal.confidence < LEAST_FOR_BULK:
        raise Refused(f"The proposal for the {heal.element} is too unsure to approve in bulk. Approve it on its own.")


@transaction.atomic
def approve_alternative(heal: Heal, key: str, actor: str, comment: str = "") -> Heal:
    """Approve the runner-up with this route key. That rejects the healer's own choice."""
    chosen = next((each for each in heal.runners_up if each.key == key), None)
    if chosen is None:
        raise Refused(f"Heal {heal.pk} has no such candidate.")
    chosen.doubt = f"{RUNNER_UP} {heal.pk}."
    approve_instead(chosen, heal, actor, comment, rejects=True)
    return chosen


@transaction.atomic
def try_typed(heal: Heal, text: str, actor: str, comment: str = "") -> Heal:
    """Put a locator that the reviewer typed in the place of `heal`, and return the heal that stands for it.

    It waits until a run has found an element by it. Meanwhile the element is not healed, so a typing mistake fails.
    `heal` keeps its own locator, since earlier runs used that.
    """
    element = _element_of(heal)
    route = Route(locator=typed_route(text).locator, reveal=heal.new_route.reveal)
    if route.key == heal.key:
        if not heal.awaits_match:
            approve(heal, actor, comment)
        return heal
    _decide(heal, [Status.PENDING], Status.REPLACED, actor, comment)
    _replace_typed(element, heal.branch, actor)
    _replace_pending(element, heal.branch, route.key, actor)
    found = [{name: getattr(heal, name) for name in CANDIDATE_FIELDS}] if heal.new_element else []
    typed = heal.replacement(
        key=route.key,
        new_data=route.dump(),
        strategy=BY_REVIEWER,
        is_proposal=True,
        confidence=0,
        reasons=[f"{actor} typed this locator."],
        doubt=f"{TYPED_IN_PLACE} {heal.pk}, and counts once a run has found an element by it.",
        alternatives=[each for each in (*found, *heal.alternatives) if each["key"] != route.key],
        decided_by=actor,
        comment=comment,
    )
    typed.save()
    return typed


def confirm_typed(step: Step, found_element: FoundElement, photo: dict[str, Any], branch: str = "") -> None:
    """Approve the typed locator, if any, that a step has just passed by. Call it under the project's lock.

    If it found another element than the heal that it replaced, that heal was wrong, and is rejected.
    """
    heals = Heal.objects.of(step.project).filter(element=step.element, branch=branch)
    typed = heals.filter(status=Status.PENDING, strategy=BY_REVIEWER, key=found_element.route.key).first()
    if typed is None:
        return
    typed.step, typed.new_fingerprint, typed.new_photo = step, found_element.fingerprint.dump(), photo
    typed.confidence, typed.reasons = 1.0, [*typed.reasons, "A run found one element by it."]
    typed.save()
    _apply(typed, typed.decided_by, typed.comment)
    for replaced in heals.filter(status=Status.REPLACED, old_data=typed.old_data):
        if replaced.new_element and not is_same_element(replaced.new_element, found_element.fingerprint.snapshot):
            _decide(replaced, [Status.REPLACED], Status.REJECTED, replaced.decided_by, replaced.comment)


@transaction.atomic
def approve_instead(chosen: Heal, offered: Heal | None, actor: str, comment: str, *, rejects: bool) -> None:
    """Save and approve a reviewer's own choice. The heal that was `offered`, if any, is rejected or only replaced."""
    if offered:
        status = Status.REJECTED if rejects and not offered.awaits_match else Status.REPLACED
        _decide(offered, [Status.PENDING], status, actor, comment)
    chosen.strategy, chosen.is_proposal = BY_REVIEWER, True
    _replace_pending(_element_of(chosen), chosen.branch, chosen.key, actor)
    chosen.save()
    _apply(chosen, actor, comment)


def _replace_typed(element: Element, branch: str, actor: str) -> None:
    """Mark as replaced any typed locator that never matched, since a newer decision takes its place."""
    for typed in element.heals.filter(branch=branch, status=Status.PENDING, strategy=BY_REVIEWER):
        _decide(typed, [Status.PENDING], Status.REPLACED, actor, typed.comment)


def _replace_pending(element: Element, branch: str, key: str, actor: str) -> None:
    """Make room for a heal with this route. The one that has it is kept, since earlier runs may have used it."""
    for heal in element.heals.filter(branch=branch, key=key, status=Status.PENDING):
        _decide(heal, [Status.PENDING], Status.REPLACED, actor, "")


@transaction.atomic
def reject(heal: Heal, actor: str, comment: str = "") -> None:
    """Rule the candidate out for this element, for good. Other heals that lead to it go too, approved or not.

    A rejected change is a bug, so its step stays marked. The step of a rejected repair is not repaired again.
    """
    _decide(heal, [Status.PENDING, Status.ROLLED_BACK, Status.REPLACED], Status.REJECTED, actor, comment)
    if heal.kind == Kind.CHANGE:
        _reject_same_writes(heal, actor)
    elif heal.kind == Kind.REPAIR:
        changes.withdraw(_waiting_in_place_of(heal), f"Repair {heal.pk} of its step was rejected.")
    else:
        _reject_same_element(heal, actor)


def _reject_same_element(heal: Heal, actor: str) -> None:
    for other in _element_of(heal).heals.filter(branch=heal.branch, status__in=[Status.PENDING, Status.APPROVED]):
        if not _lead_to_one_element(heal, other):
            continue
        why = f"It leads to the element that was rejected with heal {heal.pk}."
        if other.status == Status.APPROVED:
            roll_back(other, actor, why)
        _decide(other, [Status.PENDING, Status.ROLLED_BACK], Status.REJECTED, actor, why)


def _reject_same_writes(change: Heal, actor: str) -> None:
    """Reject the card that a run added for the same writes, after this one was rolled back."""
    for other in _waiting_in_place_of(change):
        if changes.have_same_writes(other.effect_after, change.effect_after):
            _decide(other, [Status.PENDING], Status.REJECTED, actor, f"It has the writes of change {change.pk}.")


@transaction.atomic
def undo_rejection(heal: Heal, actor: str, comment: str = "") -> None:
    """Put a rejected heal back in the queue. Other rejections of the same element no longer rule it out either."""
    heal.project.lock()
    is_rejected = Heal.objects.of(heal.project).filter(pk=heal.pk, status=Status.REJECTED).exists()
    if is_rejected and (rival := _waiting_in_place_of(heal).first()):
        raise Refused(f"Heal {rival.pk} waits in the place of heal {heal.pk}. Decide that first.")
    # In the queue, a reviewer's own locator would be approved by the next run that matched it.
    was_applied = heal.strategy == BY_REVIEWER and heal.new_element is not None
    status = Status.REPLACED if was_applied else Status.PENDING
    _decide(heal, [Status.REJECTED], status, actor, comment, undoing=True)
    for other in _other_rejections_like(heal):
        why = f"It was rejected for the same reason as heal {heal.pk}, whose rejection was undone."
        _decide(other, [Status.REJECTED], Status.REPLACED, actor, why, undoing=True)


def _other_rejections_like(heal: Heal) -> list[Heal]:
    """Return the rejected heals that would go on ruling out what this one found."""
    rejected = Heal.objects.of(heal.project).filter(kind=heal.kind, branch=heal.branch, status=Status.REJECTED)
    if heal.is_locator:
        return [other for other in rejected.filter(element=heal.element) if _lead_to_one_element(heal, other)]
    if heal.kind == Kind.REPAIR:
        return list(rejected.filter(step=heal.step))
    of_step = rejected.filter(step=heal.step, environment=heal.environment)
    return [other for other in of_step if changes.have_same_writes(other.effect_after, heal.effect_after)]


def _waiting_in_place_of(heal: Heal) -> QuerySet[Heal]:
    """Return the other heals that may not wait together with this one."""
    others = Heal.objects.of(heal.project).exclude(pk=heal.pk)
    waiting = others.filter(kind=heal.kind, branch=heal.branch, status=Status.PENDING)
    if heal.is_locator:
        return waiting.filter(element=heal.element, key=heal.key)
    waiting = waiting.filter(step=heal.step)
    return waiting.filter(environment=heal.environment) if heal.kind == Kind.CHANGE else waiting


def _lead_to_one_element(heal: Heal, other: Heal) -> bool:
    ours, theirs = heal.new_element, other.new_element
    if heal.key == other.key:
        return True
    if not ours or not theirs or heal.new_route.reveal != other.new_route.reveal:
        return False
    return is_same_element(ours, theirs.snapshot) and has_same_caption(ours.snapshot, theirs.snapshot)


@transaction.atomic
def roll_back(heal: Heal, actor: str, comment: str = "") -> None:
    """Undo an approval. A run may find the same heal again, but only a person can then apply it."""
    _decide(heal, [Status.APPROVED], Status.ROLLED_BACK, actor, comment)
    if heal.kind == Kind.CHANGE:
        changes.undo_acceptance(heal)
    elif heal.kind == Kind.REPAIR:
        repairs.undo(heal)
    elif heal.branch:
        forget_route(_element_of(heal).pk, heal.branch, heal.new_route)
    else:
        element = _element_of(heal)
        element.selectors.filter(key=heal.key, source=Selector.Source.APPROVED).delete()
        heal.selector = None
        # These were observed on the element that the reviewer has now ruled out.
        replace_fallbacks(element, [])


def auto_apply(settings: Settings, heals: Iterable[Heal]) -> None:
    """Approve, where the project has opted in, the sure locator heals of a scenario that passed."""
    if not settings.auto_apply:
        return
    for heal in heals:
        if heal.element is None:
            continue
        undone = heal.element.heals.filter(
            key=heal.key, branch__in=("", heal.branch), status=Status.ROLLED_BACK
        ).exists()
        if heal.confidence >= settings.auto_apply_threshold and not heal.is_proposal and not undone:
            with suppress(Refused):  # A reviewer or another scenario got there first.
                approve(heal, AUTO_APPLY)


def _decide(
    heal: Heal, allowed: list[Heal.Status], status: Heal.Status, actor: str, comment: str, *, undoing: bool = False
) -> None:
    """Change the status only if it is still one of `allowed`, so that two reviewers cannot both decide.

    With `undoing`, the change takes back a rejection.
    """
    heal.project.lock()
    heal.project.require_active()
    now, row = timezone.now(), Heal.objects.of(heal.project).filter(pk=heal.pk)
    changed = row.filter(status__in=allowed).update(
        status=status, decided_by=actor, decided_at=now, updated_at=now, comment=comment
    )
    if not row.exists():
        raise Refused(f"Heal {heal.pk} no longer exists.")
    heal.refresh_from_db()
    if not changed:
        by = f" by {heal.decided_by}" if heal.decided_by else ""
        state = "is still pending" if heal.status == Status.PENDING else f"was {heal.get_status_display().lower()}{by}"
        outcome = "has no rejection to undo" if undoing else f"cannot be {status.label.lower()}"
        raise Refused(f"Heal {heal.pk} {state}, so it {outcome}.")
    if status == Status.PENDING and not heal.awaits_match:
        heal.decided_by, heal.decided_at, heal.comment = "", None, ""
        heal.save(update_fields=["decided_by", "decided_at", "comment"])
    sides = before_and_after(heal)
    before, after = reversed(sides) if status == Status.ROLLED_BACK else sides
    audit(heal.project, actor, "heal.rejection_undone" if undoing else f"heal.{status}", heal, before, after, comment)
    decided.send(Heal, heal=heal)
    changes_the_suite = status in (Status.APPROVED, Status.ROLLED_BACK) and heal.kind != Kind.CHANGE
    if changes_the_suite and not heal.branch and heal.project.settings.publish_heals:
        request_publishing(heal.project, f"{heal} was {status.label.lower()} by {actor}.")


def before_and_after(heal: Heal) -> tuple[str, str]:
    """Return what an approval replaces, and what takes its place: locators, writes or steps."""
    if heal.is_locator:
        return str(heal.old_route), str(heal.new_route)
    if heal.kind == Kind.CHANGE:
        before, after = (list(map(str, effect.writes)) for effect in (heal.effect_before, heal.effect_after))
    else:
        lines = repairs.diff_of(heal)
        before, after = ([line.text for line in lines if line.sign == sign] for sign in "-+")
    return "; ".join(before), "; ".join(after)
