"""Remembers what each step does in each environment, and keeps a card for a step that now sends other writes.

Whatever writes here must be called under the project's lock.
"""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import Q, QuerySet
from django.utils import timezone

from bdd.models import Scenario, Step, StepEffect
from engine.effects.comparing import Leeway, is_same
from engine.model.effects import Effect
from healing.models import Heal
from projects.errors import Refused

Status = Heal.Status


def remembered_effects(scenario: Scenario, environment_id: int | None, branch: str = "") -> dict[int | None, Effect]:
    """Return each step's effect, by its id. An environment that has none borrows the latest of another.

    A branch's own effect comes before the main branch's.
    A borrowed effect has no `script`, so it can prove a heal but marks no change.
    """
    by_step: dict[int, list[StepEffect]] = defaultdict(list)
    stored = StepEffect.objects.of(scenario.project).filter(step__scenario=scenario, branch__in=("", branch))
    for row in sorted(stored, key=lambda each: not each.branch):
        by_step[row.step_id].append(row)
    effects: dict[int | None, Effect] = {}
    for step_id, rows in by_step.items():
        own = next((row for row in rows if row.environment_id == environment_id), None)
        effects[step_id] = own.effect if own else rows[0].effect.model_copy(update={"script": ""})
    return effects


def effect_of(step: Step, environment_id: int | None, branch: str = "") -> Effect | None:
    """Return what the step does in this environment, without borrowing from another."""
    row = step.effects.filter(Q(environment=environment_id), branch__in=("", branch)).order_by("-branch").first()
    return row.effect if row else None


def remember_effect(step: Step, environment_id: int | None, effect: Effect, branch: str = "") -> None:
    row = step.effects.filter(Q(environment=environment_id), branch=branch).first()
    row = row or StepEffect(project_id=step.project_id, step=step, environment_id=environment_id, branch=branch)
    row.data = effect.dump()
    row.save()


def note_change(
    step: Step, environment_id: int | None, before: Effect, now: Effect, differences: Sequence[str], branch: str = ""
) -> Heal:
    """Return the card for what the step now does, adding one unless these writes already have theirs.

    A card never comes to stand for other writes, since a reviewer may be reading it. It is withdrawn instead.
    """
    cards = changes_of(step, environment_id, branch)
    has_own_effect = branch and step.effects.filter(Q(environment=environment_id), branch=branch).exists()
    if branch and not has_own_effect and (shared := _on_main_branch(step, environment_id, before, now)):
        withdraw(cards, f"The main branch has the same change, as change {shared.pk}.")
        return shared
    reusable = cards.filter(status__in=[Status.PENDING, Status.REJECTED, Status.WITHDRAWN]).order_by("-updated_at")
    alike = [card for card in reusable if have_same_writes(card.effect_after, now)]
    card = next((each for each in alike if each.status == Status.REJECTED), None) or next(iter(alike), None)
    withdraw(cards.exclude(pk=card.pk) if card else cards, "The step has since sent other writes.")
    if card and card.status != Status.WITHDRAWN:
        return card
    card = card or Heal(project_id=step.project_id, kind=Heal.Kind.CHANGE, confidence=1, branch=branch)
    card.step, card.scenario_id, card.environment_id = step, step.scenario_id, environment_id
    card.old_effect, card.new_effect, card.reasons = before.dump(), now.dump(), list(differences)
    card.status, card.decided_by, card.decided_at, card.comment = Status.PENDING, "", None, ""
    card.save()
    return card


def _on_main_branch(step: Step, environment_id: int | None, before: Effect, now: Effect) -> Heal | None:
    """Return the main branch's card for the same change, if a decision of that one would settle it here too."""
    for card in changes_of(step, environment_id).filter(status__in=[Status.PENDING, Status.REJECTED]):
        if have_same_writes(card.effect_after, now) and have_same_writes(card.effect_before, before):
            return card
    return None


def changes_of(step: Step, environment_id: int | None, branch: str = "") -> QuerySet[Heal]:
    return step.heals.filter(Q(environment=environment_id), kind=Heal.Kind.CHANGE, branch=branch)


def have_same_writes(one: Effect, other: Effect) -> bool:
    """Say whether each write of either is one of the other's, whatever its ids and the fields that vary by run."""
    leeway = Leeway(varying={*one.varying, *other.varying}, any_record=True)
    return all(
        any(is_same(call, each, leeway) for each in theirs.writes)
        for ours, theirs in ((one, other), (other, one))
        for call in ours.writes
    )


def withdraw(cards: QuerySet[Heal], why: str) -> None:
    """Take those that wait out of the queue. They are kept, since earlier runs link to them."""
    now = timezone.now()
    cards.filter(status=Status.PENDING).update(
        status=Status.WITHDRAWN, decided_by="PACTS", decided_at=now, updated_at=now, comment=why
    )


def accept(card: Heal) -> None:
    """Make the changed effect the remembered one."""
    assert card.step is not None
    remembered = effect_of(card.step, card.environment_id, card.branch)
    if remembered and remembered.script != card.effect_after.script:
        raise Refused(f"The scenario has been edited since change {card.pk} was found. Run it again.")
    remember_effect(card.step, card.environment_id, card.effect_after, card.branch)


def undo_acceptance(card: Heal) -> None:
    """Remember the former effect again, unless the step's memory has moved on."""
    assert card.step is not None
    remembered, accepted = effect_of(card.step, card.environment_id, card.branch), card.effect_after
    if remembered and remembered.script != accepted.script:
        raise Refused(f"The scenario has been edited since change {card.pk} was accepted, so it cannot be rolled back.")
    approved = changes_of(card.step, card.environment_id, card.branch).filter(status=Status.APPROVED)
    if later := approved.filter(pk__gt=card.pk).last():
        raise Refused(f"Change {later.pk} was accepted after change {card.pk}. Roll that back first.")
    remember_effect(card.step, card.environment_id, card.effect_before, card.branch)
    withdraw(
        changes_of(card.step, card.environment_id, card.branch),
        f"It was compared with change {card.pk}, since rolled back.",
    )
