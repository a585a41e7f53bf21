"""A run's life: start, plan, cancel and verdict."""

import re
import secrets
from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils import timezone

from agents.models import Task
from agents.registry import enqueue
from bdd.selection import select, tag_filter
from execution.models import Run, ScenarioResult, Verdict
from execution.results import close_result
from projects.errors import Refused
from projects.models import Environment, Project, validate_base_url
from projects.settings import MAX_TIMEOUT_SECONDS
from recordings.models import Recording

NOTHING_SELECTED = "No scenario was selected, so nothing was tested."


def start_run(
    project: Project,
    *,
    trigger: Run.Trigger,
    actor: str,
    scenario_ids: Sequence[int] | None = None,
    recording: Recording | None = None,
    tags: str = "",
    environment: Environment | None = None,
    base_url: str = "",
    timeout_seconds: float | None = None,
    req_id: str = "",
    inline: bool = False,
) -> Run:
    """Queue a run. An inline one is left for the calling process to work through."""
    base_url = base_url.strip() or (environment.base_url if environment else "")
    check_request(tags, base_url, timeout_seconds)
    if req_id and not re.fullmatch(r"\w[\w.:@+-]{0,99}", req_id):
        raise Refused("A req_id has up to 100 letters, digits and the signs _ . : @ + -.")
    try:
        with transaction.atomic():
            run = Run.objects.create(
                project=project,
                req_id=req_id or f"{timezone.now():%Y%m%d-%H%M%S}-{secrets.token_hex(3)}",
                trigger=trigger,
                started_by=actor,
                environment=environment,
                base_url=base_url,
                timeout_seconds=timeout_seconds or project.settings.timeout_seconds,
                scenario_ids=[] if recording else None if scenario_ids is None else list(scenario_ids),
                recording_id=recording.pk if recording else None,
                tags=tags.strip(),
                overrides=project.settings.model_dump(mode="json"),
            )
            enqueue(project, Task.Kind.PLANNING, [run.pk], inline=inline)
    except IntegrityError:
        raise Refused(f"A run with the req_id {req_id!r} already exists.") from None
    return run


def check_request(tags: str, base_url: str, timeout_seconds: float | None) -> None:
    tag_filter(tags)
    if timeout_seconds is not None and not 0 < timeout_seconds <= MAX_TIMEOUT_SECONDS:
        raise Refused(f"The timeout is a number of seconds above 0 and up to {MAX_TIMEOUT_SECONDS}.")
    try:
        if base_url:
            validate_base_url(base_url)
    except ValidationError as error:
        raise Refused(error.message) from None


def run_again(run: Run, actor: str, scenario_ids: Sequence[int] | None = None) -> Run:
    """Start a run against the same site, of the same selection or of just these scenarios."""
    return start_run(
        run.project,
        trigger=Run.Trigger.WEB,
        actor=actor,
        scenario_ids=run.scenario_ids if scenario_ids is None else scenario_ids,
        recording=Recording.objects.of(run.project).filter(pk=run.recording_id or 0).first()
        if scenario_ids is None
        else None,
        tags=run.tags if scenario_ids is None else "",
        environment=run.environment,
        base_url="" if run.environment else run.base_url,
        timeout_seconds=run.timeout_seconds,
    )


@transaction.atomic
def plan_run(run: Run, *, inline: bool) -> None:
    """Queue one task for each scenario, so that a run spreads over the workers."""
    queued = Run.objects.of(run.project).filter(pk=run.pk, status=Run.Status.QUEUED)
    if not queued.update(status=Run.Status.RUNNING, started_at=timezone.now()):
        return
    if recording := Recording.objects.of(run.project).filter(pk=run.recording_id or 0).first():
        if problem := recording.problems.filter(fatal=True).first():
            conclude(run, fault=f"{recording}, line {problem.line}: {problem.message}")
            Run.objects.of(run.project).filter(pk=run.pk).update(is_fault=False)
            return
        run.scenario_ids = list(recording.scenarios.values_list("pk", flat=True))
        run.save(update_fields=["scenario_ids"])
    results = ScenarioResult.objects.of(run.project).bulk_create(
        ScenarioResult(
            project=run.project,
            run=run,
            scenario=scenario,
            position=position,
            name=scenario.name,
            source=scenario.recording.file_name if scenario.recording else "",
        )
        for position, scenario in enumerate(select(run.project, run.scenario_ids, run.tags))
    )
    enqueue(run.project, Task.Kind.EXECUTION, [result.pk for result in results], inline=inline)
    conclude(run)


@transaction.atomic
def cancel_run(run: Run) -> None:
    """Skip what has not started. A worker that is in a scenario sees the request and stops within a moment."""
    if Run.objects.of(run.project).filter(pk=run.pk, verdict=Verdict.RUNNING).update(cancel_requested=True):
        for result in run.results.filter(status=ScenarioResult.Status.QUEUED):
            close_result(result, Verdict.PARTIAL)
        conclude(run)


@transaction.atomic
def conclude(run: Run, fault: str = "") -> None:
    """Give the run its verdict, once every scenario has one."""
    # The lock makes the second of two workers that finish together see the first one's result.
    locked = Run.objects.of(run.project).select_for_update(no_key=True).get(pk=run.pk)
    if locked.verdict != Verdict.RUNNING or run.results.filter(verdict=Verdict.RUNNING).exists():
        return
    results = list(run.outcomes)
    failed = [result for result in results if result.verdict == Verdict.FAIL]
    locked.error = fault or ("" if results or locked.cancel_requested else NOTHING_SELECTED)
    if failed or locked.error:
        locked.verdict = Verdict.FAIL
    else:
        whole = results and all(result.verdict == Verdict.PASS for result in results)
        locked.verdict = Verdict.PASS if whole else Verdict.PARTIAL
    locked.is_fault = bool(fault or (failed and all(result.is_fault for result in failed)))
    locked.heals = sum(result.heals for result in results)
    cancelled = locked.cancel_requested and locked.verdict != Verdict.PASS
    locked.status = Run.Status.CANCELLED if cancelled else Run.Status.COMPLETED
    locked.finished_at = timezone.now()
    locked.save()
