"""A run that has ended, as a tree of spans."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from django.db.models import Min, Prefetch

from agents.llm.prices import Spending
from agents.models import ModelCall, Task
from agents.telemetry.spans import Span, Tags
from engine.redact.url_hashes import hash_urls
from execution.lanes.objectives import objectives_of
from execution.models import Run, ScenarioResult, StepResult, Verdict
from execution.runs.variables import values_for
from execution.spans.attempts import attempt_span, regions_in
from execution.spans.masking import SpanMasker

PUBLIC = "@public-data"
"""The tag of a scenario whose typed values may be shown. Secrets never are."""


def shared_tags(run: Run) -> Tags:
    recorded = (
        run.results.exclude(scenario=None).exclude(scenario__origin="").values_list("scenario__origin", flat=True)
    )
    url = run.base_url or recorded.first() or ""
    return {"suite": run.lane_name or run.project.name, "req_id": run.req_id, "url": hash_urls(url)}


def run_span(run: Run) -> Span:
    """Return the run's root span. Each retest is one child of it, after those of the first cycle."""
    assert run.finished_at is not None
    steps = StepResult.objects.of(run.project).select_related("heal").defer("console", "network", "symptoms", "photo")
    attempts = run.results.filter(cycle__lte=run.cycle).select_related("scenario__feature")
    results = list(attempts.prefetch_related(Prefetch("steps", steps)))
    calls = list(ModelCall.objects.of(run.project).filter(req_id=run.req_id))
    regions = regions_in(run)
    variables, secrets = values_for(run)

    calls_of, cycles = defaultdict(list), defaultdict(list)
    for call in calls:
        calls_of[call.result_id].append(call)
    for result in results:
        masker = SpanMasker(() if _is_public(result) else result.steps.all(), variables, secrets)
        cycles[result.cycle].append(attempt_span(result, calls_of[result.pk], masker, regions))

    start = run.started_at or run.finished_at
    root = Span("run", "pacts_run", "run", start, run.finished_at, _about(run) | _outcome(run, results, calls))
    if run.verdict == Verdict.FAIL:
        all_steps = [step for result in results for step in result.steps.all()] if run.error else []
        root.error = SpanMasker(all_steps, variables, secrets).message(run.error) or "A scenario failed."
    root.children = [_planner(run, start, cycles[0]), *cycles[0]]
    for cycle in range(1, run.cycle + 1):
        began = min((span.start for span in cycles[cycle]), default=run.finished_at)
        ended = max((span.end for span in cycles[cycle]), default=began)
        retest = Span(f"retest {cycle}", f"retest:{cycle}", "agent", began, ended, {"agent": "retest", "cycle": cycle})
        if cycle == run.cycle:
            retest.tags, retest.error = retest.tags | _outcome(run, results, calls), root.error
        retest.children = cycles[cycle]
        root.children.append(retest)
    return root


def _is_public(result: ScenarioResult) -> bool:
    return result.scenario is not None and PUBLIC in (*result.scenario.tags, *result.scenario.feature.tags)


def _planner(run: Run, start: datetime, attempts: Sequence[Span]) -> Span:
    """Return the planner's span, which ends as it queues the scenarios."""
    tasks = Task.objects.of(run.project).filter(kind=Task.Kind.EXECUTION, subject_id__in=run.results.values("pk"))
    end = tasks.aggregate(first=Min("queued_at"))["first"] or start
    tags: Tags = {"agent": "planner", "scenarios": sum(not span.tags["retries"] for span in attempts)}
    return Span("planner", "planner", "agent", start, end, tags)


def _about(run: Run) -> Tags:
    named = {name: getattr(run, name) for name in ("trigger", "commit", "branch", "pull_request", "browser")}
    return named | {"project": run.project.slug, "lane": run.lane_name, "environment": run.environment_name}


def _outcome(run: Run, results: Sequence[ScenarioResult], calls: Sequence[ModelCall]) -> Tags:
    verdicts, spending = [result.verdict for result in results if not result.superseded], Spending.of(calls)
    objectives = objectives_of(run)
    return {
        "verdict": run.verdict,
        "state": run.state,
        "scenarios": len(verdicts),
        "passed": verdicts.count(Verdict.PASS),
        "failed": verdicts.count(Verdict.FAIL),
        "flaky": run.flaky,
        "heal_rounds": run.heals,
        "slo_ok": all(each.met for each in objectives) if objectives else None,
        "model_calls": spending.calls,
        **spending.model_dump(exclude={"calls"}),
    }
