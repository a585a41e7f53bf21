"""Reads runs and their steps."""

from datetime import datetime
from typing import Annotated, Any

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from ninja import Query, Router
from ninja.errors import HttpError
from pydantic import BaseModel, Field

from engine.model.plans import StepValue
from execution.lanes.objectives import Objective
from execution.models import Retest, Run, StepResult, Verdict
from execution.schemas import from_row
from operations.removed import why_gone
from projects.api import ApiRequest, LongPaging, Paging, Problem, Text, inline_enum, one

router = Router(tags=["runs"])


class RunFilter(Paging):
    verdict: Verdict | None = None
    lane: Text | None = None
    commit: Text | None = None
    branch: Text | None = None
    pull_request: int | None = Field(None, ge=1, lt=2**31)


class RunSummary(BaseModel):
    req_id: str
    url: str
    verdict: Verdict
    state: str = Field(description="Finer than the verdict: it tells queued, healed, flaky, cancelled and error apart.")
    error: str | None
    started_at: datetime = Field(description="While the run is queued, when it was requested.")
    finished_at: datetime | None
    duration_ms: int
    heals: int = Field(description="How many steps ran on a heal.")
    heal_rounds: int = Field(description="The same as `heals`.")
    changes: int = Field(description="How many steps passed, but sent other writes. It is set as the run ends.")
    total_steps: int
    executed_steps: int = Field(description="How many steps succeeded.")
    project: str
    page: str = Field(description="The path of the run's page on this server.")
    trigger: Run.Trigger
    started_by: str
    environment: str | None
    lane: str | None
    objectives: list[Objective]
    commit: str | None = Field(description="What the verdict is of: the run's own, or one that a retested fix named.")
    branch: str | None
    pull_request: int | None
    differences: list[str] = Field(description="For a repeat, how it is not an exact one.")


class StepDetail(BaseModel):
    step_idx: int
    scenario: str
    text: str
    element: str
    action: str
    selector: str
    strategy: str
    confidence: float = Field(description="0 where no element was found, or none was needed.")
    status: Annotated[StepResult.Status, inline_enum(StepResult.Status)]
    reused: bool = Field(description="It was skipped because a saved login stood in for it.")
    changed: bool = Field(description="It passed, but its writes are not the remembered ones.")
    differences: list[str] = Field(description="How they differ.")
    variables: list[StepValue] = Field(description="Those that it read or set. Secrets are masked.")
    heal_round: int
    retries: int = Field(description="How often a network fault made it back off.")
    gate: dict[str, Any] = Field(description="Each of the five points that was checked, and whether it held.")
    duration_ms: int
    error: str | None
    note: str | None = Field(description="Who answered it, what became of its login, or that it was cut off.")


@router.get("/runs", response=list[RunSummary])
def list_runs(request: ApiRequest, query: Query[RunFilter]) -> list[RunSummary]:
    """The project's runs, latest first."""
    wanted = query.model_dump(include={"verdict", "branch", "pull_request"}) | {"lane_name": query.lane}
    runs = Run.objects.of(request.project).filter(**{name: value for name, value in wanted.items() if value})
    if query.commit:
        # A commit that needed a fix must not be found with a pass.
        latest = Retest.objects.of(request.project).filter(run=OuterRef("pk"), cycle=OuterRef("cycle"))
        runs = runs.alias(judged=Coalesce(Subquery(latest.values("commit")), "commit")).filter(judged=query.commit)
    return _summaries(request, query.cut(runs))


@router.get("/runs/{req_id}", response={200: RunSummary, 404: Problem})
def get_run(request: ApiRequest, req_id: str) -> RunSummary:
    """The verdict is `running` from the moment that the run is queued."""
    return _summaries(request, [run_named(request, req_id)])[0]


@router.get("/runs/{req_id}/steps", response={200: list[StepDetail], 404: Problem})
def list_steps(request: ApiRequest, req_id: str, query: Query[LongPaging]) -> list[StepDetail]:
    """The steps of the latest attempt at every scenario that has started, in order."""
    steps = _latest_steps(request).filter(result__run=run_named(request, req_id))
    if not steps.exists():
        raise HttpError(404, "The run has no steps.")
    steps = steps.select_related("result").defer("console", "network", "symptoms")
    page = query.cut(steps.order_by("result__position", "result_id", "position"))
    return [_detail(index, step) for index, step in enumerate(page, query.offset)]


def run_named(request: ApiRequest, req_id: str) -> Run:
    try:
        run = one(Run.objects.of(request.project), req_id=req_id)
    except HttpError as missing:
        raise HttpError(404, why_gone(request.project, req_id) or missing.message) from None
    run.project = request.project
    return run


def _latest_steps(request: ApiRequest) -> QuerySet[StepResult]:
    return StepResult.objects.of(request.project).filter(result__superseded=False)


def _summaries(request: ApiRequest, runs: list[Run]) -> list[RunSummary]:
    steps = _latest_steps(request).filter(result__run__in=runs).order_by().values_list("result__run")
    succeeded = Q(status=StepResult.Status.SUCCESS)
    tallies = steps.annotate(
        all=Count("pk"), ok=Count("pk", filter=succeeded), heals=Count("pk", filter=Q(healed=True))
    )
    counts = {pk: rest for pk, *rest in tallies}
    retested = dict(Retest.objects.of(request.project).filter(run__in=runs).values_list("run", "commit"))
    for run in runs:
        run.project, run.commit = request.project, retested.get(run.pk, run.commit)
    return [_summary(run, *counts.get(run.pk, (0, 0, 0))) for run in runs]


def _summary(run: Run, total: int, succeeded: int, healed: int) -> RunSummary:
    return from_row(
        RunSummary,
        run,
        url=run.base_url,
        started_at=run.started_at or run.created_at,
        heals=healed,
        heal_rounds=healed,
        total_steps=total,
        executed_steps=succeeded,
        project=run.project.slug,
        page=run.get_absolute_url(),
        environment=run.environment_name,
        lane=run.lane_name,
    )


def _detail(index: int, step: StepResult) -> StepDetail:
    return from_row(
        StepDetail,
        step,
        step_idx=index,
        scenario=step.result.name,
        text=step.shown,
        element=step.element_name,
        confidence=step.confidence or 0,
        heal_round=int(step.healed),
    )
