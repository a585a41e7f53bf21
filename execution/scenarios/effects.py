"""Plans what each step is remembered to do, and stores what a scenario that passed has shown of that."""

from collections.abc import Sequence
from dataclasses import replace

from django.db import transaction
from django.db.models import Q

from agents.queue.database_retries import retried_in_outage
from bdd.models import Scenario, Step
from engine.model.effects import Effect, EffectUpdate, ScenarioEffects
from engine.model.plans import Plan, PlannedStep
from execution.models import Run, ScenarioResult, StepResult
from execution.scenarios.branches import branch_of
from execution.scenarios.results import update_result
from healing import changes
from healing.branches import carry_over
from healing.models import Heal

Kind, Status = Heal.Kind, Heal.Status


def with_effects(
    run: Run, scenario: Scenario, steps: Sequence[Step], planned: Sequence[PlannedStep]
) -> tuple[PlannedStep, ...]:
    """Give each planned step its effect, the change of it that waits for review, and whether it may be repaired."""
    branch = branch_of(run, scenario)
    effects = changes.remembered_effects(scenario, run.environment_id, branch)
    is_waiting_change = Q(kind=Kind.CHANGE, status=Status.PENDING, environment=run.environment_id)
    holding = scenario.heals.filter(branch__in=("", branch)).order_by("branch")
    cards = list(holding.filter(is_waiting_change | Q(kind=Kind.REPAIR, status=Status.REJECTED)))
    changed = {card.step_id: card.effect_after for card in cards if card.kind == Kind.CHANGE}
    ruled_out = {card.step_id for card in cards if card.kind == Kind.REPAIR}
    return tuple(
        replace(
            each,
            effect=effects.get(step.pk),
            changed_effect=changed.get(step.pk),
            may_repair=step.pk is not None and step.pk not in ruled_out,
        )
        for step, each in zip(steps, planned, strict=True)
    )


@retried_in_outage
def store_effects(result: ScenarioResult, plan: Plan, rows: Sequence[StepResult], effects: ScenarioEffects) -> None:
    """Store them in one transaction. Most passes show nothing new, and then it writes nothing and takes no lock."""
    news = [each for each in effects.updates if each.remembered or each.changed]
    branch, unchanged = branch_of(result.run, result.scenario), [each for each in effects.updates if not each.changed]
    outdated = _outdated_cards(result, branch, [rows[each.index].step_id for each in unchanged])
    if not news and not outdated:
        return
    with transaction.atomic():
        result.project.lock()
        if not update_result(result):
            return
        changes.withdraw(Heal.objects.of(result.project).filter(pk__in=outdated), "The step passed without it.")
        steps = Step.objects.of(result.project).in_bulk([rows[each.index].step_id for each in news])
        for update in news:
            row = rows[update.index]
            step = steps.get(row.step_id)
            planned = plan.steps[update.index].effect
            card = _learn(step, result.run.environment_id, branch, planned, update) if step else None
            if not branch:
                carry_over(card)
            if update.changed:
                marks = {"changed": True, "differences": list(update.differences), "change": card}
                StepResult.unscoped.filter(pk=row.pk).update(**marks)


def _outdated_cards(result: ScenarioResult, branch: str, unchanged: list[int | None]) -> list[int]:
    """Return the ids of the waiting changes and repairs that this pass, in their own environment, did without."""
    unhealed = result.steps.filter(status=StepResult.Status.SUCCESS, healed=False).values("step")
    waiting = Heal.objects.of(result.project).filter(
        Q(kind=Kind.CHANGE, step__in=unchanged) | Q(kind=Kind.REPAIR, step__in=unhealed),
        Q(scenario=result.scenario_id, environment=result.run.environment_id),
        status=Status.PENDING,
        branch=branch,
    )
    return list(waiting.values_list("pk", flat=True))


def _learn(
    step: Step, environment_id: int | None, branch: str, planned: Effect | None, update: EffectUpdate
) -> Heal | None:
    """Store the update, and return the card of its change. One that a reviewer has overtaken is left out."""
    remembered = changes.effect_of(step, environment_id, branch)
    if remembered and planned and not changes.have_same_writes(remembered, planned):
        return None
    if update.remembered:
        changes.remember_effect(step, environment_id, update.remembered, branch)
    if update.changed and remembered:
        return changes.note_change(step, environment_id, remembered, update.changed, update.differences, branch)
    return None
