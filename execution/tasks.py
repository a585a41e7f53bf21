from agents.models import Task
from agents.queue.database_retries import retried_in_outage, retry_in_outage
from bdd.models import Scenario
from bdd.rereading import read_again
from engine.model.errors import Cause
from execution.lanes.objectives import is_out_of_budget
from execution.models import Run, ScenarioResult, Verdict
from execution.runs.lifecycle import conclude, plan_run
from execution.scenarios import executor
from execution.scenarios.results import close_result
from execution.scenarios.retries import stop_if_hopeless

DELETED = "Its run has been deleted."
SAID: dict[str, str] = {Verdict.PASS: "The scenario passed.", Verdict.FAIL: "The scenario failed."}


def _run(task: Task) -> Run | None:
    return Run.objects.of(task.project).filter(pk=task.subject_id).first()


def _result(task: Task) -> ScenarioResult | None:
    results = ScenarioResult.objects.of(task.project).select_related("project", "run__project")
    return results.filter(pk=task.subject_id).first()


def plan(task: Task) -> str:
    if not (run := _run(task)):
        return DELETED
    plan_run(run, inline=task.inline)
    return f"Scenarios selected: {run.outcomes.count()}."


def execute(task: Task) -> str:
    if not (result := retry_in_outage(lambda: _result(task))):
        return DELETED
    if is_out_of_budget(result.run):
        stop_if_hopeless(result.run)
    retried_in_outage(read_again)(task.project, Scenario.objects.of(task.project).filter(pk=result.scenario_id or 0))
    executor.execute(result, task)
    return _finish(result)


@retried_in_outage
def _finish(result: ScenarioResult) -> str:
    verdict = result.run.results.values_list("verdict", flat=True).get(pk=result.pk)
    if verdict != Verdict.PASS or is_out_of_budget(result.run):
        stop_if_hopeless(result.run)
    conclude(result.run)
    return SAID.get(verdict, "The scenario did not run to its end.")


def is_not_under_way(task: Task) -> bool:
    """Whether the task can be taken up again: its scenario has not begun, or already has its verdict."""
    return not (result := _result(task)) or result.status != ScenarioResult.Status.RUNNING


def abandon_run(task: Task, reason: str) -> None:
    if run := _run(task):
        for result in run.results.filter(status=ScenarioResult.Status.RUNNING) if run.suite else ():
            close_result(result, Verdict.FAIL, rca_class=Cause.UNKNOWN, error=reason, is_fault=True, cut_off=True)
        conclude(run, fault=reason)


def abandon_scenario(task: Task, reason: str) -> None:
    """Fail a scenario that was cut off. It is not run again, since its actions may have taken effect."""
    if result := _result(task):
        close_result(result, Verdict.FAIL, rca_class=Cause.UNKNOWN, error=reason, is_fault=True, cut_off=True)
        stop_if_hopeless(result.run)
        conclude(result.run)
