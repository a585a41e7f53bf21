"""Carries a branch's approval over to the main branch, once that shows the very same change."""

from contextlib import suppress

from django.db import transaction
from django.db.models import Q, QuerySet

from engine.match.rejections import has_same_caption, is_same_element
from healing import review
from healing.changes import have_same_writes
from healing.models import BY_REVIEWER, Heal
from projects.audit import audit
from projects.errors import Refused

Kind, Status = Heal.Kind, Heal.Status


def carry_over(card: Heal | None) -> None:
    """Approve a card of the main branch if a branch has had the same one approved. Call it under the project's lock."""
    if card is None or card.branch or card.status != Status.PENDING or card.awaits_match:
        return
    approved = Heal.objects.of(card.project).filter(kind=card.kind, status=Status.APPROVED).exclude(branch="")
    same = next((each for each in _of_its_subject(card, approved) if _is_same(card, each)), None)
    if same is None or _was_undone(card):
        return
    why = f"Carried over from the branch {same.branch}, where it was approved as heal {same.pk}."
    with suppress(Refused), transaction.atomic():
        review.approve(card, same.decided_by, why)
        audit(
            card.project, "PACTS", "heal.carried_over", card, f"Heal {same.pk} on {same.branch}", f"Heal {card.pk}", why
        )


def carry_over_repairs(cards: QuerySet[Heal]) -> None:
    """Call it once their scenario has passed, since approving a repair edits the steps."""
    for card in cards.filter(branch="", status=Status.PENDING):
        with transaction.atomic():
            card.project.lock()
            card.refresh_from_db()
            carry_over(card)


def _of_its_subject(card: Heal, others: QuerySet[Heal]) -> QuerySet[Heal]:
    """Select the cards of the same element or step, or of what stands for it in a branch's own test."""
    if card.element:
        unplaced = Q(
            element__recorded_key=card.element.recorded_key, element__page__pattern="", element__page__region=""
        )
        return others.filter(Q(element=card.element) | unplaced, key=card.key)
    assert card.step and card.scenario
    in_copy = Q(scenario__name=card.scenario.name, scenario__recording__original=card.scenario.recording_id or 0)
    return others.filter(Q(scenario=card.scenario) | in_copy, key=card.key)


def _is_same(card: Heal, approved: Heal) -> bool:
    if card.is_locator:
        # A proposal may have been disproved in a way that the reviewer was not told of.
        is_no_worse = not card.is_proposal or approved.strategy == BY_REVIEWER or approved.doubt == card.doubt
        has_same_routes = (card.old_route, card.new_route) == (approved.old_route, approved.new_route)
        return is_no_worse and has_same_routes and _find_one_element(card, approved)
    if not _are_of_one_step(card, approved):
        return False
    if card.kind == Kind.REPAIR:
        pairs = zip(card.added_clicks, approved.added_clicks, strict=True)
        return all(is_same_element(theirs.fingerprint, ours.fingerprint.snapshot) for ours, theirs in pairs)
    before, after = (card.effect_before, approved.effect_before), (card.effect_after, approved.effect_after)
    return have_same_writes(*before) and have_same_writes(*after)


def _find_one_element(card: Heal, approved: Heal) -> bool:
    ours, theirs = card.new_element, approved.new_element
    if ours is None or theirs is None:
        return False
    return is_same_element(theirs, ours.snapshot) and has_same_caption(theirs.snapshot, ours.snapshot)


def _are_of_one_step(card: Heal, approved: Heal) -> bool:
    """In a branch's copy, a step is the same if it does the same to the same element, and no other step does."""
    ours, theirs = card.step, approved.step
    if ours is None or theirs is None or ours.scenario_id == theirs.scenario_id:
        return ours is not None and ours == theirs
    twins = (
        [step.pk for step in scenario.steps.filter(element=ours.element_id) if step.data == ours.data]
        for scenario in (ours.scenario, theirs.scenario)
    )
    return list(twins) == [[ours.pk], [theirs.pk]]


def _was_undone(card: Heal) -> bool:
    """Whether a reviewer has taken the same approval back on the main branch. Only a person may give it again."""
    subject = Q(element=card.element) if card.element else Q(step=card.step)
    earlier = Heal.objects.of(card.project).filter(subject, kind=card.kind, key=card.key, branch="")
    return earlier.filter(status=Status.ROLLED_BACK).exists()
