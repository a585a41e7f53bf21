from datetime import datetime
from typing import Any, Literal

from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.http import HttpResponse
from django.urls import reverse
from ninja import Query, Router, Schema, Status
from ninja.errors import HttpError
from pydantic import BaseModel, ConfigDict, Field

from execution.models import Run, StepResult, Verdict
from execution.reports import RunReport, report_run
from execution.runs import cancel_run, check_request, start_run
from projects.api import ApiRequest, Paging, Problem, Text, one
from projects.artifacts import artifact_path, read
from projects.errors import Refused
from projects.models import Environment
from recordings.models import Recording
from recordings.writing import NotUnderstood, keep_steps

router = Router(tags=["runs"])


class RunRequest(Schema):
    # A misspelt `url` would otherwise send the run to the site that it was recorded on.
    model_config = ConfigDict(extra="forbid")

    req_id: Text | None = Field(default=None, description="Your name for the run. Without one, PACTS makes one up.")
    url: Text | None = Field(default=None, description="Replaces the origin that each test starts on.")
    environment: Text | None = Field(default=None, description="Takes the URL from the environment of this name.")
    tags: Text | None = Field(default=None, description='Selects scenarios, as in "@smoke and not @slow".')
    timeout_seconds: float | None = Field(default=None, description="How long a step may wait.")
    steps: list[str | dict[str, Any]] | None = Field(
        default=None,
        description="A test in plain English, to store and run instead of the project's scenarios.",
        examples=[["Username | fill | ada", "Click Sign in", 'I should see "Welcome"']],
    )


class RunStarted(BaseModel):
    req_id: str
    status: Literal["queued"] = "queued"
    message: str


class RunFilter(Paging):
    verdict: Verdict | None = None


class StepPaging(Paging):
    limit: int = Field(10_000, ge=1, le=10_000)


class RunSummary(BaseModel):
    req_id: str
    url: str
    verdict: Verdict
    state: str = Field(description="Finer than the verdict: it tells queued, healed, cancelled and error apart.")
    error: str | None
    started_at: datetime = Field(description="While the run is queued, when it was requested.")
    finished_at: datetime | None
    heals: int = Field(description="How many steps ran on a heal.")
    heal_rounds: int = Field(description="The same as `heals`.")
    total_steps: int
    executed_steps: int = Field(description="How many steps succeeded.")


class StepDetail(BaseModel):
    step_idx: int
    scenario: str
    text: str
    element: str
    action: str
    selector: str
    strategy: str
    confidence: float = Field(description="0 where no element was found, or none was needed.")
    status: StepResult.Status
    reused: bool = Field(description="It was skipped because a saved login stood in for it.")
    heal_round: int
    duration_ms: int
    error: str | None


class Artifact(BaseModel):
    artifact_type: Literal["screenshot"] = "screenshot"
    file_path: str = Field(description="Where to download it from this server, with the same token.")
    file_hash: str = Field(description="SHA-256.")
    size_bytes: int
    scenario: str
    step: str


class Artifacts(BaseModel):
    req_id: str
    artifacts: list[Artifact]


NO_OPTIONS = RunRequest()


@router.post("/run", response={202: RunStarted, 400: Problem})
@transaction.atomic
def start(request: ApiRequest, wanted: RunRequest = NO_OPTIONS) -> Status[RunStarted]:
    """Queue a run of `steps`, or else of the stored scenarios. It waits for uploads that are still converting."""
    environment = Environment.objects.of(request.project).filter(name=wanted.environment or "").first()
    if wanted.environment and not environment:
        raise Refused(f"There is no environment {wanted.environment!r}.")
    run = start_run(
        request.project,
        trigger=Run.Trigger.API,
        actor=request.actor,
        recording=None if wanted.steps is None else _kept(request, wanted, environment),
        tags=wanted.tags or "",
        environment=environment,
        base_url=wanted.url or "",
        timeout_seconds=wanted.timeout_seconds,
        req_id=wanted.req_id or "",
    )
    return Status(202, RunStarted(req_id=run.req_id, message="The run is queued. Poll it until it has a verdict."))


def _kept(request: ApiRequest, wanted: RunRequest, environment: Environment | None) -> Recording:
    url = (wanted.url or "").strip() or (environment.base_url if environment else "")
    check_request("", url, None)
    if wanted.tags:
        raise Refused("`tags` selects among the stored scenarios, so it does not go with `steps`.")
    try:
        return keep_steps(request.project, request.actor, wanted.steps or [], url)
    except NotUnderstood as error:
        raise HttpError(422, str(error)) from None


@router.get("/runs", response=list[RunSummary])
def list_runs(request: ApiRequest, query: Query[RunFilter]) -> list[RunSummary]:
    """The project's runs, latest first."""
    runs = Run.objects.of(request.project)
    return _summaries(request, query.cut(runs.filter(verdict=query.verdict) if query.verdict else runs))


@router.get("/runs/{req_id}", response={200: RunSummary, 404: Problem})
def get_run(request: ApiRequest, req_id: str) -> RunSummary:
    """The verdict is `running` from the moment that the run is queued."""
    return _summaries(request, [_run(request, req_id)])[0]


@router.post("/runs/{req_id}/cancel", response={200: RunSummary, 404: Problem})
def cancel(request: ApiRequest, req_id: str) -> RunSummary:
    """Ask the run to stop. One that has ended stays as it is."""
    cancel_run(_run(request, req_id))
    return get_run(request, req_id)


@router.get("/runs/{req_id}/report", response={200: RunReport, 404: Problem})
def get_report(request: ApiRequest, req_id: str) -> RunReport:
    """The document that `pacts run --json` prints."""
    return report_run(_run(request, req_id))


@router.get("/runs/{req_id}/steps", response={200: list[StepDetail], 404: Problem})
def list_steps(request: ApiRequest, req_id: str, query: Query[StepPaging]) -> list[StepDetail]:
    """The steps of every scenario that has started, in order."""
    steps = _steps(request, req_id)
    if not steps.exists():
        raise HttpError(404, "The run has no steps.")
    return [_detail(index, step) for index, step in enumerate(query.cut(steps), query.offset)]


@router.get("/artifacts/{req_id}", response={200: Artifacts, 404: Problem})
def list_artifacts(request: ApiRequest, req_id: str) -> Artifacts:
    """The screenshots of the run's failed steps."""
    artifacts = [
        Artifact(
            file_path=reverse("api:download_artifact", args=[req_id, step.photo["name"]]),
            file_hash=step.photo["name"].partition(".")[0],
            size_bytes=default_storage.size(path),
            scenario=step.result.name,
            step=step.text,
        )
        for step in _steps(request, req_id).exclude(photo={})
        if default_storage.exists(path := artifact_path(request.project, step.photo["name"]))
    ]
    if not artifacts:
        raise HttpError(404, "The run has no artifacts.")
    return Artifacts(req_id=req_id, artifacts=artifacts)


@router.get("/artifacts/{req_id}/{name}", response={200: None, 404: Problem})
def download_artifact(request: ApiRequest, req_id: str, name: str) -> HttpResponse:
    """A screenshot, as JPEG."""
    photos = _steps(request, req_id).exclude(photo={}).values_list("photo", flat=True)
    path = artifact_path(request.project, name)
    if not any(photo["name"] == name for photo in photos) or not default_storage.exists(path):
        raise HttpError(404, "The run has no such artifact.")
    return HttpResponse(read(request.project, name), content_type="image/jpeg")


def _run(request: ApiRequest, req_id: str) -> Run:
    return one(Run.objects.of(request.project), req_id=req_id)


def _steps(request: ApiRequest, req_id: str) -> QuerySet[StepResult]:
    return StepResult.objects.of(request.project).filter(result__run=_run(request, req_id)).select_related("result")


def _summaries(request: ApiRequest, runs: list[Run]) -> list[RunSummary]:
    steps = StepResult.objects.of(request.project).filter(result__run__in=runs).order_by().values_list("result__run")
    succeeded = Q(status=StepResult.Status.SUCCESS)
    tallies = steps.annotate(
        all=Count("pk"), ok=Count("pk", filter=succeeded), heals=Count("pk", filter=Q(healed=True))
    )
    counts = {pk: rest for pk, *rest in tallies}
    return [_summary(run, *counts.get(run.pk, (0, 0, 0))) for run in runs]


def _summary(run: Run, total: int, succeeded: int, healed: int) -> RunSummary:
    return RunSummary(
        req_id=run.req_id,
        url=run.base_url,
        verdict=Verdict(run.verdict),
        state=run.state,
        error=run.error or None,
        started_at=run.started_at or run.created_at,
        finished_at=run.finished_at,
        heals=healed,
        heal_rounds=healed,
        total_steps=total,
        executed_steps=succeeded,
    )


def _detail(index: int, step: StepResult) -> StepDetail:
    return StepDetail(
        step_idx=index,
        scenario=step.result.name,
        text=step.text,
        element=step.element_name,
        action=step.action,
        selector=step.selector,
        strategy=step.strategy,
        confidence=step.confidence or 0,
        status=StepResult.Status(step.status),
        reused=step.reused,
        heal_round=int(step.healed),
        duration_ms=step.duration_ms,
        error=step.error or None,
    )
