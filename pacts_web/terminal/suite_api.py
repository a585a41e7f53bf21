"""The routes by which `pacts exec --server` reads and stores. The suite itself runs on the caller's machine."""

import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal

from django.db import DataError, IntegrityError
from django.http import JsonResponse
from ninja import File, Router, Schema, Status, UploadedFile
from ninja.errors import HttpError
from pydantic import ConfigDict, Field

from engine.model.journal import storable
from engine.suites.records import MOST_RECORD_BYTES, Owner, Progress, TestRecord, as_data
from execution.api.runs import run_named
from execution.models import Run
from execution.reports import report_run
from execution.runs.revisions import MAX_NUMBER, Revision
from execution.suites.remote_runs import note_heartbeat, remote_store, start_remote_run
from execution.suites.store import RunEnded, RunStore, new_run
from execution.suites.validation import Invalid, validated
from pacts_web.terminal.output import Line
from pacts_web.terminal.remote.suite_messages import SuiteEnded, SuiteHeartbeat, SuiteStarted
from pacts_web.terminal.saving import FOR_A_TERMINAL
from pacts_web.terminal.summary import summarise
from projects.api import ApiRequest, Problem, Text
from projects.config.environments import environment_named

logger = logging.getLogger(__name__)
router = Router(tags=["suites"])

PROBLEMS = {400: Problem, 404: Problem, 409: Problem}
MISSING = "The server has {} of the {} results that the command sent, so this run cannot say that they passed."


class SuiteRequest(Schema):
    model_config = ConfigDict(extra="forbid")


class SuiteStart(SuiteRequest):
    req_id: Text = Field(min_length=1, description="Your name for the run. Sent again, it starts no second one.")
    environment: Text | None = None
    trigger: Literal["ci", "cli"] = "cli"
    commit: Text = ""
    branch: Text = ""
    pull_request: int | None = Field(default=None, ge=1, le=MAX_NUMBER)


class SuiteTest(SuiteRequest):
    owner: dict[str, Any] = Field(description="An `engine.suites.records.Owner`: a test's file, name and runner.")


class SuiteProgress(SuiteRequest):
    progress: dict[str, Any] = Field(description="An `engine.suites.records.Progress`.")


class SuiteEnd(SuiteRequest):
    results: int = Field(ge=0, le=MAX_NUMBER, description="How many were sent. If any is missing, the run fails.")
    status: int = Field(ge=0, le=2**32, description="The command's exit status.")
    error: Text = Field(default="", description="Why the run fails, whatever its tests did.")
    is_interrupted: bool = False


@router.post("/suite-runs", response={200: SuiteStarted, 400: Problem})
def start_suite_run(request: ApiRequest, wanted: SuiteStart) -> SuiteStarted:
    """Start a run that only this token can add to. It fails if its heartbeat stops."""
    environment = None if wanted.environment is None else environment_named(request.project, wanted.environment)
    run = new_run(request.project, environment, Run.Trigger(wanted.trigger), request.actor)
    run.req_id = wanted.req_id
    run = start_remote_run(run, Revision(wanted.commit, wanted.branch, wanted.pull_request), request.auth)
    return SuiteStarted(page=run.get_absolute_url(), use_claude=request.project.settings.use_claude)


@router.post("/suite-runs/{req_id}/heartbeat", response={200: SuiteHeartbeat, **PROBLEMS})
def note_suite_heartbeat(request: ApiRequest, req_id: str) -> SuiteHeartbeat:
    """Say that the command is alive, and learn whether it should stop."""
    with _storing(request, req_id) as store:
        return SuiteHeartbeat(is_cancelled=store.is_cancelled)


@router.post("/suite-runs/{req_id}/memory", response={200: dict[str, Any], **PROBLEMS})
def recall_suite_test(request: ApiRequest, req_id: str, test: SuiteTest) -> JsonResponse:
    """A test's snapshots, effects and approved heals, for the run's branch and environment."""
    store = _store(request, req_id)
    with _refusing_bad_input():
        owner = validated(Owner, test.owner)
    return JsonResponse(as_data(store.recall(owner)))


@router.post("/suite-runs/{req_id}/progress", response={204: None, **PROBLEMS})
def show_suite_test(request: ApiRequest, req_id: str, given: SuiteProgress) -> Status[None]:
    """Show the steps so far of a test that is under way."""
    with _storing(request, req_id) as store:
        store.show(validated(Progress, given.progress))
    return Status(204, None)


@router.post("/suite-runs/{req_id}/results", response={204: None, **PROBLEMS})
def keep_suite_test(request: ApiRequest, req_id: str, file: File[UploadedFile]) -> Status[None]:
    """Store a test that has ended, whole or not at all. The file is an `engine.suites.records.TestRecord` as JSON."""
    with _storing(request, req_id) as store:
        if (file.size or 0) > MOST_RECORD_BYTES:
            raise HttpError(413, f"A test's record is too large: the limit is {MOST_RECORD_BYTES // 2**20} MB.")
        store.keep(validated(TestRecord, json.load(file)))
    return Status(204, None)


@router.post("/suite-runs/{req_id}/finish", response={200: SuiteEnded, **PROBLEMS})
def finish_suite_run(request: ApiRequest, req_id: str, end: SuiteEnd) -> SuiteEnded:
    """Give the run its verdict. One that has ended stays as it is."""
    store = _store(request, req_id)
    stored = store.run.results.count()
    error = storable(end.error, len(end.error)) or (MISSING.format(stored, end.results) if stored < end.results else "")
    run = store.finish(error=error, is_interrupted=end.is_interrupted, status=end.status)
    assert run is not None
    summary: list[Line] = []
    summarise(run, report_run(run), summary)
    return SuiteEnded(summary=summary, settings=run.settings.model_dump(include=FOR_A_TERMINAL))


def _store(request: ApiRequest, req_id: str) -> RunStore:
    if store := remote_store(run_named(request, req_id), request.auth):
        return store
    raise HttpError(409, "Only the token that started a suite's run can add to it.")


@contextmanager
def _storing(request: ApiRequest, req_id: str) -> Iterator[RunStore]:
    store = _store(request, req_id)
    with _refusing_bad_input():
        if not note_heartbeat(store.run, request.auth):
            raise RunEnded
        yield store


@contextmanager
def _refusing_bad_input() -> Iterator[None]:
    try:
        yield
    except RunEnded as error:
        raise HttpError(409, str(error)) from None
    except Invalid as error:
        raise HttpError(422, str(error)) from None
    except (ValueError, LookupError, TypeError, OverflowError, RecursionError, DataError, IntegrityError) as error:
        # Each part may be well formed and the whole not, as a step that lacks a value of its action is.
        logger.warning("What a suite sent could not be stored: %s", type(error).__name__)
        raise HttpError(422, "It is not a record of a test that this version of PACTS can store.") from None
