"""Starts, repeats and cancels runs."""

from typing import Annotated, Any, Literal

from django.db import transaction
from ninja import Router, Schema, Status
from ninja.errors import HttpError
from pydantic import BaseModel, ConfigDict, Field

from bdd.flow_reader import FlowReader
from bdd.models import Scenario
from bdd.selection import scenarios_of
from execution.api.runs import RunSummary, get_run, run_named
from execution.lanes.editing import lane_named
from execution.models import Run
from execution.runs.lifecycle import MAX_NAMES, cancel_run, check_request, start_run
from execution.runs.repeating import repeat_run
from execution.runs.revisions import MAX_NUMBER, Revision
from projects.api import ApiRequest, Problem, Text
from projects.config.environments import environment_named
from projects.errors import Refused
from projects.models import Environment
from recordings.models import Recording
from recordings.reports import RecordingReport
from recordings.writing import NotUnderstood, keep_steps

router = Router(tags=["runs"])

MAX_IDS = 10_000
Id = Annotated[int, Field(ge=1, lt=2**53)]
Names = Annotated[list[Text], Field(max_length=MAX_NAMES)]


class Pinned(BaseModel):
    id: Id
    version: Text = Field(description="From `POST /recordings/named`. If the file is replaced, the run fails.")


class RepeatRequest(Schema):
    # A misspelt `url` would otherwise send the run to the site that it was recorded on.
    model_config = ConfigDict(extra="forbid", json_schema_extra={"examples": [{}]})

    req_id: Text | None = Field(default=None, description="Your name for the run. Without one, PACTS makes one up.")
    options: dict[Text, Any] = Field(default={}, description='Settings for this run alone, as in {"retries": 0}.')
    variables: dict[str, str] = Field(
        default={}, description="Variables for this run alone. Those that look secret are encrypted and masked."
    )
    trigger: Literal["api", "ci", "cli"] = "api"
    commit: Text | None = None
    branch: Text | None = None
    pull_request: int | None = Field(default=None, ge=1, le=MAX_NUMBER)

    def revision(self) -> Revision:
        return Revision((self.commit or "").strip(), (self.branch or "").strip(), self.pull_request)


class RunRequest(RepeatRequest):
    model_config = ConfigDict(json_schema_extra={"examples": [{"url": "http://127.0.0.1:8001", "tags": "@smoke"}]})

    url: Text | None = Field(default=None, description="Replaces the origin that each test starts on.")
    environment: Text | None = Field(default=None, description="Takes its URL, variables and settings.")
    lane: Text | None = Field(default=None, description="Runs this lane, and holds the run to its objectives.")
    tags: Text | None = Field(default=None, description='Selects scenarios, as in "@smoke and not @slow".')
    features: Names = Field(default=[], description="Only the features with these names.")
    scenarios: Names = Field(default=[], description="Only the scenarios with these names.")
    scenario_ids: list[Id] | None = Field(default=None, max_length=MAX_IDS, description="Only these, in this order.")
    recordings: list[Id | Pinned] | None = Field(
        default=None, max_length=MAX_IDS, description="Only these converted recordings, in this order."
    )
    failed_imports: list[RecordingReport] = Field(
        default=[], max_length=MAX_IDS, description="Files meant for the run that were unreadable. They make it fail."
    )
    timeout_seconds: float | None = Field(default=None, description="How long a step may wait.")
    steps: list[str | dict[str, Any]] | None = Field(
        default=None,
        description="A test in plain English, to store and run instead of the project's scenarios.",
        examples=[["Username | fill | ada", "Click Sign in", 'I should see "Welcome"']],
    )


class RunStarted(BaseModel):
    req_id: str
    status: Literal["queued"] = "queued"
    message: str = "The run is queued. Poll it until it has a verdict."


NO_OPTIONS, NO_CHANGES = RunRequest(), RepeatRequest()


@router.post("/run", response={202: RunStarted, 400: Problem})
@transaction.atomic
def start(request: ApiRequest, wanted: RunRequest = NO_OPTIONS) -> Status[RunStarted]:
    """Queue a run of `steps`, or else of the stored scenarios. It waits for uploads that are still converting."""
    project = request.project
    lane = lane_named(project, wanted.lane) if wanted.lane else None
    environment = environment_named(project, wanted.environment) if wanted.environment else None
    environment = environment or (lane.environment if lane else None)
    run = start_run(
        project,
        trigger=Run.Trigger(wanted.trigger),
        actor=request.actor,
        scenario_ids=_scenario_ids(request, wanted),
        recording=None if wanted.steps is None else _kept(request, wanted, environment),
        features=wanted.features,
        scenarios=wanted.scenarios,
        tags=wanted.tags or "",
        lane=lane,
        environment=environment,
        base_url=wanted.url or "",
        timeout_seconds=wanted.timeout_seconds,
        options=wanted.options,
        variables=wanted.variables,
        revision=wanted.revision(),
        req_id=wanted.req_id or "",
        versions={each.id: each.version for each in wanted.recordings or () if isinstance(each, Pinned)},
        failed_imports=wanted.failed_imports,
    )
    return Status(202, RunStarted(req_id=run.req_id))


@router.post("/runs/{req_id}/repeat", response={202: RunStarted, 400: Problem, 404: Problem})
def repeat(request: ApiRequest, req_id: str, wanted: RepeatRequest = NO_CHANGES) -> Status[RunStarted]:
    """Queue a new run of the same scenarios, with the values, base URL, settings and objectives that this one had."""
    run = repeat_run(
        run_named(request, req_id),
        trigger=Run.Trigger(wanted.trigger),
        actor=request.actor,
        options=wanted.options,
        variables=wanted.variables,
        revision=wanted.revision(),
        req_id=wanted.req_id or "",
    )
    return Status(202, RunStarted(req_id=run.req_id))


@router.post("/runs/{req_id}/cancel", response={200: RunSummary, 404: Problem})
def cancel(request: ApiRequest, req_id: str) -> RunSummary:
    """Ask the run to stop. One that has ended stays as it is."""
    cancel_run(run_named(request, req_id), request.actor)
    return get_run(request, req_id)


def _scenario_ids(request: ApiRequest, wanted: RunRequest) -> list[int] | None:
    """Return the scenarios asked for. Refuse an unknown id, or part of the run would be left out unnoticed."""
    if [wanted.steps, wanted.scenario_ids, wanted.recordings].count(None) < 2:
        raise Refused("Give only one of `steps`, `scenario_ids` and `recordings`.")
    if wanted.recordings is not None:
        ids = [each.id if isinstance(each, Pinned) else each for each in wanted.recordings]
        converted = Recording.objects.of(request.project).filter(status=Recording.Status.CONVERTED)
        if missing := set(ids) - set(converted.values_list("pk", flat=True)):
            raise Refused(f"There is no converted recording {min(missing)}.")
        return scenarios_of(request.project, ids)
    if wanted.scenario_ids:
        known = Scenario.objects.of(request.project).values_list("pk", flat=True)
        if missing := set(wanted.scenario_ids) - set(known):
            raise Refused(f"There is no scenario {min(missing)}.")
    return wanted.scenario_ids


def _kept(request: ApiRequest, wanted: RunRequest, environment: Environment | None) -> Recording:
    url = (wanted.url or "").strip() or (environment.base_url if environment else "")
    check_request("", url, None)
    if wanted.tags or wanted.features or wanted.scenarios:
        raise Refused("A selection by `tags`, `features` or `scenarios` does not go with `steps`.")
    try:
        return keep_steps(request.project, request.actor, wanted.steps or [], url, FlowReader(request.project))
    except NotUnderstood as error:
        raise HttpError(422, str(error)) from None
