"""Runs again what a run ran, and says where that is no longer possible."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from bdd.models import Step
from engine.redact.redaction import MASK
from execution.models import Run, ScenarioResult, Verdict
from execution.runs.lifecycle import queue_run
from execution.runs.revisions import UNKNOWN, Revision
from execution.runs.variables import generated_in, give_variables, given_variables
from execution.scenarios.scripts import former_steps
from projects.config.settings import checked, layered
from projects.errors import Refused
from projects.models import Variable

NAMED = 5


def repeat_run(
    run: Run,
    *,
    trigger: Run.Trigger,
    actor: str,
    options: Mapping[str, Any] | None = None,
    variables: Mapping[str, str] | None = None,
    revision: Revision = UNKNOWN,
    req_id: str = "",
    inline: bool = False,
) -> Run:
    """Queue the same scenarios in the same order, with the run's steps, values, base URL, settings and objectives."""
    if run.why_not_ours:
        raise Refused(run.why_not_ours)
    if run.verdict == Verdict.RUNNING:
        raise Refused("That run has not ended yet.")
    if run.environment_name and not run.environment:
        raise Refused(f"The environment {run.environment_name} has been deleted, and its variables with it.")
    ran = list(run.outcomes.select_related("scenario").prefetch_related("steps"))
    ids = [result.scenario.pk for result in ran if result.scenario and not result.scenario.skipped]
    if not ids:
        raise Refused("None of that run's scenarios is left to repeat." if ran else "That run had no scenario.")
    own, before = checked(options or {}), run.settings.model_dump(mode="json")
    changed = [f"The setting {name} is {to}, and was {before[name]}." for name, to in own.items() if to != before[name]]
    had, given = given_variables(run), dict(variables or {})
    changed += [f"The variable {name} has another value." for name in given if given[name] != had.get(name)]
    changed += [f"The secret {name} was not kept with that run." for name in run.variables if name not in had | given]
    repeat = Run(
        project=run.project,
        req_id=req_id,
        trigger=trigger,
        started_by=actor,
        repeats=run,
        differences=[*_differences(run, ran), *changed],
        scenario_ids=ids,
        environment=run.environment,
        environment_name=run.environment_name,
        base_url=run.base_url,
        asked=run.asked | {"tags": "", "features": []},
        options=run.options | own,
        overrides=layered(before, own).model_dump(mode="json"),
        lane=run.lane,
        lane_name=run.lane_name,
        objectives=[each | {"actual": None, "met": None} for each in run.objectives],
    )
    give_variables(repeat, had | given)
    same = Revision(run.commit, run.branch, run.pull_request)
    return queue_run(repeat, revision.over(same), inline=inline)


def _differences(run: Run, ran: Sequence[ScenarioResult]) -> Iterator[str]:
    today = defaultdict(list)
    steps = Step.objects.of(run.project).filter(scenario__in=run.outcomes.values("scenario"))
    for step in steps.select_related("element").prefetch_related("element__selectors"):
        today[step.scenario_id].append(step)
    found = defaultdict(list)
    for result in ran:
        if result.scenario is None:
            found["Deleted since, and so left out"].append(result.name)
        elif result.scenario.skipped:
            found["Marked as skipped since, and so left out"].append(result.name)
        elif former := former_steps(result, today[result.scenario.pk]):
            if former != today[result.scenario.pk]:
                found["Edited since, but run with the steps of that run"].append(result.name)
        elif [step.text for step in result.steps.all()] != list(map(str, today[result.scenario.pk])):
            found["Edited since, and so run with today's steps"].append(result.name)
    masked = (name for result in ran for name, made in generated_in(result).items() if MASK in "".join(made))
    for name in dict.fromkeys(masked):
        found["Secret, so not kept, and generated anew"].append(name)
    newer = Variable.objects.of(run.project).filter(updated_at__gt=run.finished_at or run.created_at)
    for variable in newer.filter(environment=None) | newer.filter(environment=run.environment):
        found["Variables set since"].append(variable.name)
    for what, names in found.items():
        more = f" and {len(names) - NAMED} more" if len(names) > NAMED else ""
        yield f"{what}: {', '.join(names[:NAMED])}{more}."
