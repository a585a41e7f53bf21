"""Adds the steps of runs to the daily sums."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Q

from engine.model.errors import Cause
from execution.models import StepResult
from insights import bulk
from insights.models import Fact, RunFact, StepDay
from projects.models import Project

KEY = (*Fact.DIMENSIONS, "history_id", "action", "element_id", "element_name", "strategy")
READ = (
    *("result_id", "position", "action", "element_id", "element_name", "strategy"),
    *("status", "healed", "heal_id", "repair_id", "duration_ms", "retries", "confidence", "discovery_ms"),
)


@dataclass
class AttemptSteps:
    """What the steps of one attempt are added to, and what is learned of it on the way."""

    fact: RunFact
    history_id: int
    rca_class: str
    was_retried: bool
    failed_step: str = ""
    durations: list[int] = field(default_factory=list)


def roll_up(project: Project, facts: Sequence[RunFact], steps_by_attempt: Mapping[int, AttemptSteps]) -> None:
    """Add the runs' steps to the daily sums, except those that an earlier digest has added."""
    runs = [fact.run_id for fact in facts]
    ran = Q(status=StepResult.Status.SUCCESS) | Q(status=StepResult.Status.FAILED)
    steps = StepResult.unscoped.filter(ran, result__run__in=runs).values_list(*READ, named=True)
    dimensions = {fact.pk: tuple(fact.dimensions.values()) for fact in facts}
    sums: dict[tuple[Any, ...], Counter[str]] = defaultdict(Counter)
    for step in steps:
        if (attempt := steps_by_attempt.get(step.result_id)) is None:
            continue
        is_to_blame = step.status == StepResult.Status.FAILED and not attempt.failed_step
        if is_to_blame:
            attempt.failed_step = f"{step.position + 1}. {step.action.replace('_', ' ')} {step.element_name}".strip()
        elif step.status == StepResult.Status.SUCCESS:
            attempt.durations.append(step.duration_ms)
        if step.result_id > attempt.fact.rolled_up_to:
            key = (*dimensions[attempt.fact.pk], attempt.history_id, *step[2:6])
            _add(sums[key], step, attempt, is_to_blame=is_to_blame)
    _store(project, sums)


def _add(sums: Counter[str], step: Any, attempt: AttemptSteps, *, is_to_blame: bool) -> None:
    if step.status == StepResult.Status.SUCCESS:
        sums["passed"] += 1
        sums["passed_ms"] += step.duration_ms
        is_only_repaired = step.repair_id is not None and step.heal_id is None
        sums["healed"] += step.healed and not is_only_repaired
        if step.confidence is not None:
            sums["rated"] += 1
            sums["confidence"] += step.confidence
    else:
        sums["failed"] += 1
        sums["drifted"] += is_to_blame and attempt.rca_class == Cause.SELECTOR_DRIFT
    if retries := step.retries + (is_to_blame and attempt.was_retried):
        sums["retried"] += 1
        sums["retries"] += retries
    if step.discovery_ms is not None:
        sums["discovered"] += 1
        sums["discovery_ms"] += step.discovery_ms


def _store(project: Project, sums: dict[tuple[Any, ...], Counter[str]]) -> None:
    days, branches = ({key[KEY.index(name)] for key in sums} for name in ("day", "branch"))
    changed = []
    for pk, *row in (
        StepDay.objects.of(project).filter(day__in=days, branch__in=branches).values_list("pk", *KEY, *StepDay.SUMS)
    ):
        if more := sums.pop(tuple(row[: len(KEY)]), None):
            before = zip(StepDay.SUMS, row[len(KEY) :], strict=True)
            changed.append(StepDay(pk=pk, **{name: value + more[name] for name, value in before}))
    bulk.update(StepDay, changed, StepDay.SUMS)
    new = ({"project_id": project.pk, **dict(zip(KEY, key, strict=True)), **own} for key, own in sums.items())
    bulk.insert(StepDay, new)
