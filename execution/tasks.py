from agents.models import Task
from engine.errors import Cause
from execution import executor
from execution.models import Run, ScenarioResult, Verdict
from execution.results import close_result
from execution.runs import conclude, plan_run
from execution.setbacks import stop_if_hopeless


def _run(task: Task) -> Run | None:
    return Run.objects.of(task.project).filter(pk=task.subject_id).first()


def _result(task: Task) -> ScenarioResult | None:
    results = ScenarioResult.objects.of(task.project).select_related("project", "run__project")
    return results.filter(pk=task.subject_id).first()


def plan(task: Task) -> None:
    if run := _run(task):
        plan_run(run, inline=task.inline)


def execute(task: Task) -> None:
    if result := _result(task):
        executor.execute(result, inline=task.inline)
        stop_if_hopeless(result.run)
        conclude(result.run)


def abandon_run(task: Task, reason: str) -> None:
    if run := _run(task):
        conclude(run, fault=reason)


def abandon_scenario(task: Task, reason: str) -> None:
    """A scenario that was cut off is not run again: its actions may already have taken effect."""
    if result := _result(task):
        close_result(result, Verdict.FAIL, rca_class=Cause.UNKNOWN, error=reason, is_fault=True)
        conclude(result.run)
