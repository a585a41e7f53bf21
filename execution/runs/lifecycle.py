"""A run's life: start, plan, cancel and verdict."""

import re
import secrets
from collections.abc import Mapping, Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils import timezone

from agents.models import Task
from agents.queue.admission import admit, run_request
from agents.queue.registry import converting, enqueue, works_inline
from bdd.selection import folded, select, tag_filter
from execution.lanes.objectives import OUT_OF_BUDGET, asked_by, measure, why_gate_fails
from execution.models import Lane, Run, ScenarioResult, Verdict
from execution.runs.revisions import UNKNOWN, Revision
from execution.runs.variables import give_variables, given_variables
from execution.scenarios.attempts import queue_scenarios, restore_failures
from execution.scenarios.results import close_result
from execution.spans.publishing import publish_spans
from projects.audit import audit
from projects.config.settings import LIMITS, MAX_TIMEOUT_SECONDS, checked, layered
from projects.errors import Refused
from projects.models import Environment, Project, validate_base_url
from projects.shared.changes import publish_change
from recordings.branches import Origin
from recordings.models import Recording
from recordings.reports import RecordingReport, not_imported

MAX_NAMES = 200
NOTHING_SELECTED = "No scenario was selected, so nothing was tested."
ALL_SKIPPED = "Every test was skipped."
ONLY_QUARANTINED = "Only quarantined scenarios ran, and not all passed, so nothing shows that the application works."


def start_run(
    project: Project,
    *,
    trigger: Run.Trigger,
    actor: str,
    scenario_ids: Sequence[int] | None = None,
    recording: Recording | None = None,
    features: Sequence[str] = (),
    scenarios: Sequence[str] = (),
    tags: str = "",
    lane: Lane | None = None,
    environment: Environment | None = None,
    base_url: str = "",
    timeout_seconds: float | None = None,
    options: Mapping[str, Any] | None = None,
    variables: Mapping[str, str] | None = None,
    revision: Revision = UNKNOWN,
    req_id: str = "",
    versions: Mapping[int, str] | None = None,
    failed_imports: Sequence[RecordingReport] = (),
    inline: bool = False,
) -> Run:
    """Queue a run. An inline one is left for the calling process to work through.

    `features` and `scenarios` are names. They and `tags` narrow a lane's selection. `options` are settings, which
    override the lane's, as those do the environment's and those the project's.
    """
    asked = {"tags": tags, "features": _names(features), "base_url": base_url}
    environment = environment or (lane.environment if lane else None)
    base_url = base_url.strip() or (environment.base_url if environment else "")
    check_request(tags, base_url, timeout_seconds)
    own = checked({**(options or {}), **({"timeout_seconds": timeout_seconds} if timeout_seconds else {})})
    layers = [each.overrides for each in (project, environment, lane) if each]
    has_selection = scenario_ids is not None or any((recording, features, scenarios, tags.strip(), lane))
    if not has_selection:
        usual = layered(*layers, own)
        tags, features, scenarios = usual.default_tags, usual.default_features, usual.default_scenarios
    tags, features = within(lane, tags, _names(features))
    ids = None if scenario_ids is None else list(scenario_ids)
    run = Run(
        project=project,
        req_id=req_id,
        trigger=trigger,
        started_by=actor,
        environment=environment,
        environment_name=environment.name if environment else "",
        base_url=base_url,
        scenario_ids=[] if recording else ids,
        recording_id=recording.pk if recording else None,
        features=features,
        scenario_names=_names(scenarios),
        tags=tags,
        asked=asked,
        versions={str(pk): digest for pk, digest in (versions or {}).items()},
        failed_imports=[each.storable() for each in failed_imports],
        options=own,
        overrides=layered(*layers, own).model_dump(mode="json"),
        lane=lane,
        lane_name=lane.name if lane else "",
        objectives=[each.model_dump() for each in asked_by(lane)] if lane else [],
    )
    give_variables(run, variables or {})
    return queue_run(run, revision, inline=inline)


@transaction.atomic
def queue_run(run: Run, revision: Revision, *, inline: bool) -> Run:
    _hold_to_limits(run)
    run.timeout_seconds, run.browser = run.settings.timeout_seconds, run.settings.browser
    save_run(run, revision)
    request = run_request(run.pk)
    if run.recording_id:
        # Steps that are sent in order to be run are one request with their run.
        converting().filter(project=run.project, subject_id=run.recording_id).update(request=request)
    admit(run.project, request, inline=inline)
    enqueue(run.project, Task.Kind.PLANNING, [run.pk], inline=inline, request=request, settings=run.settings)
    return run


def _hold_to_limits(run: Run) -> None:
    if own := sorted(run.options.keys() & LIMITS):
        raise Refused(f"The setting {own[0]} binds every run. Change it in the project's or an environment's settings.")
    limits = run.project.settings_in(run.environment)
    run.overrides |= limits.model_dump(mode="json", include=set(LIMITS))
    if (browser := run.settings.browser) not in limits.browsers_enabled:
        raise Refused(f"The settings do not let a run use {browser}, but only {', '.join(limits.browsers_enabled)}.")


def save_run(run: Run, revision: Revision) -> None:
    """Call it in a transaction, which a refusal must end."""
    run.project.require_active()
    revision.check()
    if run.project.sample:
        raise Refused("The scenarios of the sample history are made up, so they cannot be run.")
    if run.req_id and not re.fullmatch(r"\w[\w.:@+-]{0,99}", run.req_id):
        raise Refused("A req_id has up to 100 letters, digits and the signs _ . : @ + -.")
    run.req_id = run.req_id or new_req_id()
    run.commit, run.branch, run.pull_request = revision.commit, revision.branch, revision.pull_request
    try:
        run.save()
    except IntegrityError:
        raise Refused(f"A run with the req_id {run.req_id!r} already exists.") from None


def new_req_id(random_bytes: int = 3) -> str:
    return f"{timezone.now():%Y%m%d-%H%M%S}-{secrets.token_hex(random_bytes)}"


def within(lane: Lane | None, tags: str, features: Sequence[str]) -> tuple[str, list[str]]:
    """Return the tag expression and the features that select what both the lane and these do."""
    tags = tags.strip()
    if lane is None:
        return tags, list(features)
    allowed = set(map(folded, lane.features))
    if outside := [name for name in features if allowed and folded(name) not in allowed]:
        raise Refused(f"The feature {outside[0]!r} is not in the lane {lane}.")
    both = f"({lane.tags}) and ({tags})" if tags and lane.tags else tags or lane.tags
    tag_filter(both)
    return both, list(features or lane.features)


def _names(given: Sequence[str]) -> list[str]:
    names = [" ".join(name.split()) for name in given]
    if len(names) > MAX_NAMES or not all(0 < len(name) <= 200 and "\0" not in name for name in names):
        raise Refused(f"Give at most {MAX_NAMES} names of features or scenarios, each of 1 to 200 characters.")
    return names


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
    """Start a run with the same options, of the same selection or of just these scenarios, as all are today."""
    lane, whole = run.lane, scenario_ids is None
    if run.why_not_ours:
        raise Refused(run.why_not_ours)
    if run.environment_name and not run.environment:
        raise Refused(f"The environment {run.environment_name} has been deleted. Start a new run instead.")
    narrowing = run.asked if lane else {"features": run.features, "tags": run.tags}
    return start_run(
        run.project,
        trigger=Run.Trigger.WEB,
        actor=actor,
        scenario_ids=run.scenario_ids if whole else scenario_ids,
        recording=Recording.objects.of(run.project).filter(pk=run.recording_id or 0).first() if whole else None,
        features=narrowing["features"] if whole else (),
        scenarios=run.scenario_names if whole else (),
        tags=narrowing["tags"] if whole else "",
        lane=lane if whole else None,
        environment=run.environment,
        base_url=run.asked.get("base_url", ""),
        options=run.options if whole or not lane else lane.overrides | run.options,
        variables=given_variables(run),
        revision=Revision(branch=run.branch, pull_request=run.pull_request),
    )


@transaction.atomic
def plan_run(run: Run, *, inline: bool) -> None:
    """Queue one task for each scenario, so that a run spreads over the workers."""
    queued = Run.objects.of(run.project).filter(pk=run.pk, status=Run.Status.QUEUED)
    if not queued.update(status=Run.Status.RUNNING, started_at=timezone.now()):
        return
    if recording := Recording.objects.of(run.project).filter(pk=run.recording_id or 0).first():
        if problem := recording.problems.filter(fatal=True).first():
            conclude(run, refusal=f"{recording}, line {problem.line}: {problem.message}")
            return
        run.scenario_ids = list(recording.scenarios.values_list("pk", flat=True))
        run.save(update_fields=["scenario_ids"])
    try:
        origin = Origin(branch=run.branch, pull_request=run.pull_request)
        chosen = select(run.project, run.scenario_ids, run.tags, run.features, run.scenario_names, origin)
    except Refused as error:
        conclude(run, refusal=str(error))
        return
    results = ScenarioResult.objects.of(run.project).bulk_create(
        ScenarioResult(
            project=run.project,
            run=run,
            scenario=scenario,
            position=position,
            quarantined=scenario.quarantined,
            name=scenario.name,
            source=scenario.recording.file_name if scenario.recording else "",
        )
        for position, scenario in enumerate(chosen)
    )
    queue_scenarios(run, results, inline=inline)
    conclude(run)


@transaction.atomic
def cancel_run(run: Run, actor: str = "PACTS") -> None:
    """Skip what has not started. A worker that is in a scenario sees the request and stops within a moment."""
    if Run.objects.of(run.project).filter(pk=run.pk, verdict=Verdict.RUNNING).update(cancel_requested=True):
        audit(run.project, actor, "run.cancelled", f"Run {run}")
        for result in run.results.filter(status=ScenarioResult.Status.QUEUED):
            close_result(result, Verdict.PARTIAL)
        conclude(run)


@transaction.atomic
def conclude(run: Run, fault: str = "", refusal: str = "", *, is_last_word: bool = False) -> None:
    """Give the run its verdict, once every scenario has one. Only its command knows when a suite has no more."""
    # The lock makes the second of two workers that finish together see the first one's result.
    locked = Run.objects.of(run.project).select_for_update(no_key=True).get(pk=run.pk)
    if locked.verdict != Verdict.RUNNING or run.results.filter(verdict=Verdict.RUNNING).exists():
        return
    if locked.suite and not (is_last_word or fault):
        return
    restore_failures(run)
    results = [result for result in run.outcomes if result.state != "skipped"]
    failed = [result for result in results if result.verdict == Verdict.FAIL and not result.quarantined]
    whole = bool(results) and all(result.verdict == Verdict.PASS or result.is_excused for result in results)
    whole &= not (locked.suite and locked.cancel_requested)
    nothing_tested = ALL_SKIPPED if locked.suite else NOTHING_SELECTED
    locked.excused = sum(result.is_excused for result in results)
    locked.finished_at = timezone.now()
    objectives = measure(locked, results)
    locked.objectives = [each.model_dump() for each in objectives]
    is_over = locked.stop_reason == OUT_OF_BUDGET
    is_cut_short = any(result.verdict == Verdict.PARTIAL for result in results)
    reasons = [
        not_imported(locked.not_imported),
        _replaced(locked),
        fault or refusal or ("" if results or locked.cancel_requested else nothing_tested),
        locked.stop_reason if (failed or is_over) and is_cut_short else "",
        ONLY_QUARANTINED if locked.excused and all(result.quarantined for result in results) else "",
        why_gate_fails(locked, objectives) if failed or whole or is_over else "",
    ]
    locked.error = " ".join(filter(None, reasons))
    if failed or locked.error:
        locked.verdict = Verdict.FAIL
    else:
        locked.verdict = Verdict.PASS if whole else Verdict.PARTIAL
    locked.is_fault = bool(fault or (failed and all(result.is_fault for result in failed)))
    locked.heals = sum(result.heals for result in results)
    locked.changes = sum(result.changes for result in results)
    locked.flaky = sum(result.is_flaky for result in results)
    cancelled = locked.cancel_requested and not whole
    locked.status = Run.Status.CANCELLED if cancelled else Run.Status.COMPLETED
    locked.spans = ""
    locked.save()
    publish_change(run.project_id)
    transaction.on_commit(lambda: publish_spans(locked))
    enqueue(run.project, Task.Kind.DIGEST, [run.pk], inline=works_inline(run.project))


def _replaced(run: Run) -> str:
    """Name the files that another job replaced meanwhile, or the run might pass on that job's version."""
    if run.cycle or not run.versions:
        return ""
    now = Recording.objects.of(run.project).filter(pk__in=list(run.versions)).values_list("pk", "digest", "name")
    names = ", ".join(name for pk, digest, name in now if digest != run.versions[str(pk)])
    return names and f"Replaced by another upload before the run ended, and so perhaps not tested as sent: {names}."
