"""Reads a run's rows into its report."""

from collections import defaultdict
from typing import Any

from django.db.models import Prefetch

from agents.llm.prices import Spending
from agents.models import ModelCall
from engine.redact.url_hashes import hash_urls
from execution.causes.evidence import is_error
from execution.causes.groups import Group, grouped
from execution.fixes.cycles import caveats
from execution.fixes.reports import report_fixes
from execution.fixes.scenarios import scenarios_in
from execution.models import Run, ScenarioResult, StepResult
from execution.reports.document import (
    AttemptReport,
    CauseReport,
    RunReport,
    ScenarioReport,
    Screenshot,
    Setting,
    StepReport,
    UsedHeal,
    UsedRepair,
)
from execution.reports.trend import trend_before
from execution.runs.heals import heals_in_run
from execution.schemas import from_row
from healing.models import Heal


def report_run(run: Run) -> RunReport:
    steps = Prefetch("steps", StepResult.objects.of(run.project).defer("gate", "symptoms"))
    attempts = list(run.results.order_by("position", "id").select_related("scenario").prefetch_related(steps))
    outcomes, earlier = [each for each in attempts if not each.superseded], defaultdict(list)
    for each in attempts:
        if each.superseded:
            earlier[each.position].append(from_row(AttemptReport, each, **_steps_and_video(each)))
    places = {result.pk: place for place, result in enumerate(outcomes)}
    heals = heals_in_run(run.project, run.pk).select_related("element", "scenario", "step")
    environment = Setting(
        name=run.environment_name or None,
        base_url=hash_urls(run.base_url) or None,
        browser=run.browser or None,
        browser_version=run.browser_version or None,
        viewport=None if run.suite else run.settings.viewport,
        headless=None if run.suite else not run.settings.headed,
    )
    return from_row(
        RunReport,
        run,
        project=run.project.name,
        environment=environment,
        lane=run.lane_name,
        fixes=report_fixes(run),
        caveats=caveats(run, scenarios_in(run)) if run.cycle else [],
        trend=trend_before(run),
        sums_up=run.settings.report_summary,
        model_usage=Spending.of(list(ModelCall.objects.of(run.project).filter(req_id=run.req_id))),
        causes=[_cause(group, places) for group in grouped(outcomes)],
        heals=[_heal(heal, run) for heal in heals if heal.is_locator],
        repairs=[_repair(heal) for heal in heals if heal.kind == Heal.Kind.REPAIR],
        scenarios=[
            from_row(ScenarioReport, each, **_steps_and_video(each), earlier_attempts=earlier[each.position])
            for each in outcomes
        ],
    )


def _steps_and_video(result: ScenarioResult) -> dict[str, Any]:
    video = result.video if result.run.settings.report_videos else None
    return {"video": video, "steps": [report_step(step) for step in result.steps.all()]}


def report_step(step: StepResult) -> StepReport:
    return from_row(
        StepReport,
        step,
        text=hash_urls(step.shown),
        in_flow=hash_urls(step.in_flow).splitlines() if step.in_flow else [],
        expected=hash_urls(step.expected),
        url=hash_urls(step.page_url),
        screenshot=_screenshot(step.photo, step.result.run),
        console_errors=[line for line in step.console_lines if is_error(line)],
        failed_requests=[request for request in step.requests if request.failure or request.status >= 400],
    )


def _cause(group: Group, places: dict[int, int]) -> CauseReport:
    first = group.first
    return from_row(
        CauseReport,
        first,
        label=first.rca_label or "Unknown cause",
        confidence=None if first.is_fault else first.rca_confidence,
        summary=first.rca_summary or first.error,
        action=first.rca_action,
        by_claude=first.rca_by_claude,
        scenarios=[places[result.pk] for result in group.results],
    )


def _heal(heal: Heal, run: Run) -> UsedHeal:
    return from_row(
        UsedHeal,
        heal,
        element=str(heal.element),
        confidence=round(heal.confidence, 2),
        old_selector=str(heal.old_route),
        new_selector=str(heal.new_route),
        before=_screenshot(heal.old_photo, run),
        after=_screenshot(heal.new_photo, run),
    )


def _repair(heal: Heal) -> UsedRepair:
    from healing.repairs import diff_of  # It imports every reader, which would delay a suite under `pacts exec`.

    diff = [hash_urls(str(line)) for line in diff_of(heal)]
    return from_row(UsedRepair, heal, scenario=str(heal.scenario), diff=diff)


def _screenshot(photo: dict[str, Any], run: Run) -> Screenshot | None:
    return Screenshot.model_validate(photo) if photo and run.settings.report_screenshots else None
