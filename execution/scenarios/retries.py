"""What follows when a scenario fails: another attempt, or the end of the run."""

from collections.abc import Sequence

from django.db import transaction

from engine.model.errors import Cause
from engine.model.plans import Outcome, Plan
from execution.lanes.objectives import OUT_OF_BUDGET, is_out_of_budget
from execution.models import Run, ScenarioResult, Verdict
from execution.scenarios.attempts import attempt_again
from execution.scenarios.results import close_result

NOT_STARTED = "It was not started, because the run ended early."


@transaction.atomic
def fail_or_retry(result: ScenarioResult, plan: Plan, outcomes: Sequence[Outcome], *, inline: bool) -> None:
    """Fail the attempt and queue any retry, in one transaction so that no worker ends the run in between."""
    failed = next(outcome for outcome in outcomes if outcome.failure)
    assert failed.failure is not None
    run = _locked(result.run)
    if not run.results.filter(pk=result.pk, verdict=Verdict.RUNNING).exists():
        return
    close_result(result, Verdict.FAIL, rca_class=failed.failure.cause)
    if result.retries >= run.settings.retries or run.cancel_requested or _has_stopped(run):
        return
    if run.settings.retry_on == "any" or (failed.network_fault and not _may_have_acted(plan, outcomes)):
        attempt_again(run, [result], inline=inline)


@transaction.atomic
def stop_if_hopeless(run: Run) -> None:
    """Skip the scenarios that have not started. Those under way are left to finish."""
    run = _locked(run)
    waiting = run.results.filter(status=ScenarioResult.Status.QUEUED, retries=0)
    if (reason := _reason_to_stop(run)) and waiting.exists():
        Run.objects.of(run.project).filter(pk=run.pk).update(stop_reason=reason)
        for result in waiting:
            close_result(result, Verdict.PARTIAL, error=NOT_STARTED)


def _locked(run: Run) -> Run:
    return Run.objects.of(run.project).select_for_update(no_key=True).get(pk=run.pk)


def _has_stopped(run: Run) -> bool:
    return run.outcomes.filter(cycle=run.cycle, error=NOT_STARTED).exists()


def _may_have_acted(plan: Plan, outcomes: Sequence[Outcome]) -> bool:
    from engine.run.backoff import may_have_acted  # It imports Playwright, which is slow.

    return any(may_have_acted(plan.steps[outcome.index].step, outcome) for outcome in outcomes if not outcome.skipped)


def _reason_to_stop(run: Run) -> str:
    if is_out_of_budget(run):
        return OUT_OF_BUDGET
    gating = run.outcomes.filter(cycle=run.cycle, quarantined=False)
    ended = gating.filter(verdict__in=[Verdict.PASS, Verdict.FAIL]).order_by("-finished_at")
    if run.settings.fail_fast and (first := ended.filter(verdict=Verdict.FAIL).last()):
        return f'The run ended early: fail fast is on, and "{first}" failed.'
    limit = run.settings.max_env_faults
    latest = list(ended[:limit])
    if limit and len(latest) == limit and all(result.rca_class == Cause.ENV_FAULT for result in latest):
        last = latest[0]
        what = last.rca_summary or last.error or last.steps.exclude(error="").values_list("error", flat=True).first()
        faults = "an environment fault" if limit == 1 else f"{limit} environment faults in a row"
        return f"The run ended early, after {faults}. The last was: {what}"
    return ""
