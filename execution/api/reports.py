"""A run's reports and files."""

from typing import Literal

from django.core.files.storage import default_storage
from django.http import HttpResponse
from django.urls import reverse
from ninja import Router
from ninja.errors import HttpError
from pydantic import BaseModel, Field

from execution.api.runs import run_named
from execution.models import StepResult
from execution.reports import RunReport, report_run
from projects.api import ApiRequest, Problem
from projects.artifacts import artifact_path, read

router = Router(tags=["reports"])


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


@router.get("/runs/{req_id}/report", response={200: RunReport, 404: Problem})
def get_report(request: ApiRequest, req_id: str) -> RunReport:
    """The document that `pacts run --json` prints."""
    return report_run(run_named(request, req_id))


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
        for step in StepResult.objects.of(request.project)
        .filter(result__run=run_named(request, req_id))
        .exclude(photo={})
        if default_storage.exists(path := artifact_path(request.project, step.photo["name"]))
    ]
    if not artifacts:
        raise HttpError(404, "The run has no artifacts.")
    return Artifacts(req_id=req_id, artifacts=artifacts)


@router.get("/artifacts/{req_id}/{name}", response={200: None, 404: Problem})
def download_artifact(request: ApiRequest, req_id: str, name: str) -> HttpResponse:
    """A screenshot, as JPEG."""
    photos = (
        StepResult.objects.of(request.project)
        .filter(result__run=run_named(request, req_id))
        .exclude(photo={})
        .values_list("photo", flat=True)
    )
    path = artifact_path(request.project, name)
    if not any(photo["name"] == name for photo in photos) or not default_storage.exists(path):
        raise HttpError(404, "The run has no such artifact.")
    return HttpResponse(read(request.project, name), content_type="image/jpeg")
