"""An approved heal is a fix of the failures that its broken locator caused."""

from collections import defaultdict
from contextlib import suppress

from django.db.models import F, Q

from engine.model.errors import Cause
from execution.fixes.recording import MAX_TEXT, FixDetails, record_fix
from execution.fixes.scenarios import scenarios_in
from execution.models import Run, ScenarioResult, StepResult, Verdict
from execution.scenarios.branches import branch_of
from healing.models import Heal
from projects.audit import audit
from projects.errors import Refused


def follow_decision(heal: Heal, **_: object) -> None:
    if not heal.is_locator:
        return
    if heal.status == Heal.Status.APPROVED:
        _record(heal)
    elif heal.status == Heal.Status.ROLLED_BACK:
        _withdraw(heal)


def _record(heal: Heal) -> None:
    # A step that ran on a heal had its element, and so failed for another reason.
    steps = StepResult.objects.of(heal.project).filter(
        Q(heal__old_data=heal.old_data) | Q(result__rca_class=Cause.SELECTOR_DRIFT, selector=str(heal.old_route)),
        element=heal.element,
        status=StepResult.Status.FAILED,
        healed=False,
    )
    failures = ScenarioResult.objects.of(heal.project).filter(verdict=Verdict.FAIL, superseded=False)
    by_run = defaultdict(list)
    mended = failures.filter(pk__in=steps.values("result")).order_by("run_id", "position")
    for result in mended.select_related("run__project"):
        if not heal.branch or branch_of(result.run, result.scenario) == heal.branch:
            by_run[result.run].append(result)
    details = FixDetails(
        root_cause=f"The locator {heal.old_route} no longer found the {heal.element}."[:MAX_TEXT],
        change=f"Approved heal {heal.pk}: the {heal.element} is now found by {heal.new_route}."[:MAX_TEXT],
    )
    for run, results in by_run.items():
        with suppress(Refused):  # Its retest has just started.
            record_fix(run, results, details, heal.decided_by, heal)


def _withdraw(heal: Heal) -> None:
    """Delete the heal's untried fixes. One that was tried stays, as history."""
    for run in Run.objects.of(heal.project).filter(results__fixes__heal=heal).distinct():
        untried = [fix for scenario in scenarios_in(run) for fix in scenario.untried_fixes if fix.heal_id == heal.pk]
        if untried:
            run.results.filter(pk__in=[fix.result_id for fix in untried]).update(revision=F("revision") + 1)
            heal.fixes.filter(pk__in=[fix.pk for fix in untried]).delete()
            audit(heal.project, heal.decided_by, "fix.withdrawn", f"Run {run}", before=untried[0].change)
