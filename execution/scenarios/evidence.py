"""Stores each step's outcome as it comes, and a scenario's video and trace. It takes no lock on the library."""

from django.db import transaction

from agents.queue.database_retries import retried_in_outage
from engine.actions.control import TEARDOWNS
from engine.model.fragility import kind_of
from engine.model.plans import Captured, Outcome, PlannedStep, in_brief
from engine.model.symptoms import Symptoms
from engine.redact.url_hashes import hash_urls
from execution.models import ScenarioResult, StepResult
from execution.scenarios.results import skip_unfinished, update_result
from healing.pointing import store_candidates
from projects.outages import is_disk_full
from projects.storage.artifacts import store, store_photo

STORED = (StepResult.Status.SUCCESS, StepResult.Status.FAILED)


@retried_in_outage
def store_outcome(result: ScenarioResult, row: StepResult, planned: PlannedStep, outcome: Outcome) -> None:
    columns = columns_of(planned, outcome) | {"note": StepResult.BY_MCP if outcome.by_mcp else row.note}
    if outcome.flow_edit:
        columns["note"] = StepResult.FLOW_NOTES[outcome.flow_edit]
    if outcome.taken is not None:
        columns["note"] = StepResult.CONDITION_NOTES[outcome.taken]
    if outcome.skipped:
        columns = {"status": StepResult.Status.SKIPPED, "note": outcome.skipped}
    result_columns = {}
    if outcome.photo:
        # Before the transaction, since a bucket may be slow to answer.
        columns["photo"] = store_photo(result.project, outcome.photo)
        if not columns["photo"]:
            why = "the disk is full" if is_disk_full() else "the log of PACTS says why"
            result_columns["capture_note"] = f"A screenshot could not be stored: {why}."
    if outcome.candidates:
        columns["candidates"] = store_candidates(result.project, outcome.candidates)
    with transaction.atomic():
        if not update_result(result, **result_columns):
            return
        if planned.step.action in TEARDOWNS:
            skip_unfinished(result.steps.filter(position__lt=row.position), cut_off=True)
        is_new = StepResult.unscoped.filter(pk=row.pk).exclude(status__in=STORED).update(**columns)
        if is_new and (not outcome.failure or planned.step.soft):
            result.steps.filter(position=row.position + 1).update(status=StepResult.Status.RUNNING)


def columns_of(planned: PlannedStep, outcome: Outcome) -> dict[str, object]:
    columns: dict[str, object] = {
        "status": StepResult.Status.FAILED if outcome.failure else StepResult.Status.SUCCESS,
        "healed": outcome.healed,
        "gate": outcome.gate,
        "url": hash_urls(outcome.url),
        "origin": outcome.origin,
        "started_at": outcome.started_at,
        "duration_ms": outcome.duration_ms,
        "waited_ms": outcome.waited_ms,
        "retries": outcome.retries,
        "variables": [each.dump() for each in outcome.variables],
        "console": [each.dump() for each in outcome.console],
        "network": [each.dump() for each in outcome.network],
    }
    if route := outcome.route or (planned.known[0].route if planned.known else None):
        selector, brief = str(route), in_brief(route)
        columns["selector"], columns["brief_selector"] = selector, "" if brief == selector else brief
        columns["strategy"], columns["confidence"] = kind_of(route.locator), _confidence(planned, outcome)
    if outcome.discovery:
        columns["strategy"], columns["discovery_ms"] = outcome.discovery.strategy, outcome.discovery.duration_ms
    if failure := outcome.failure:
        error = f"{StepResult.TEARDOWN_FAILED} {failure.message}" if outcome.in_teardown else failure.message
        columns |= {"error": error, "expected": failure.expected, "found": failure.found}
        columns["symptoms"] = (outcome.symptoms or Symptoms(cause=failure.cause)).dump()
    return columns


def _confidence(planned: PlannedStep, outcome: Outcome) -> float | None:
    """Return how sure the step is of its element. If that has changed, learning measures it again."""
    if outcome.discovery:
        return round(outcome.discovery.confidence, 2)
    if outcome.healed and outcome.heal_result:
        return round(outcome.heal_result.confidence, 2)
    if outcome.route is None:
        return None
    known = planned.known_by(outcome.route)
    return 1.0 if outcome.failure or known is None or known.match is None else known.match


@retried_in_outage
def store_captured(result: ScenarioResult, captured: Captured) -> None:
    videos, trace, note = [], "", captured.note
    began = captured.videos[0].began if captured.videos else None
    try:
        for video in captured.videos:
            starts = round((video.began - captured.videos[0].began).total_seconds(), 2)
            videos.append({"tab": video.tab, "name": store(result.project, video.data, video.suffix), "starts": starts})
        trace = store(result.project, captured.trace, ".zip") if captured.trace else ""
    except OSError as error:
        note = f"{note} A video or trace could not be stored: {error.strerror}.".strip()
    update_result(
        result,
        video=videos[0]["name"] if videos else "",
        other_videos=videos[1:],
        video_began_at=began,
        video_is_for_admins=captured.may_show_secrets,
        trace=trace,
        capture_note=note,
    )
