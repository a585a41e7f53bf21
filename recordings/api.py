from datetime import datetime

from ninja import File, Query, Router, Schema, Status, UploadedFile
from pydantic import BaseModel

from projects.api import ApiRequest, Paging, Problem, one
from recordings import formats
from recordings.formats.parsed import Unreadable
from recordings.models import Recording
from recordings.reports import RecordingReport, refusal, report
from recordings.uploads import read_upload, upload

router = Router(tags=["recordings"])


class Uploaded(BaseModel):
    recordings: list[RecordingReport]


class RecordingSummary(Schema):
    id: int
    name: str
    status: Recording.Status
    stage: Recording.Stage
    uploaded_by: str
    uploaded_at: datetime


@router.post("/recordings", response={202: Uploaded, 422: Uploaded})
def upload_recordings(request: ApiRequest, file: File[list[UploadedFile]]) -> Status[Uploaded]:
    """Queue each file for conversion. If one cannot be read the answer is 422, and the others still go on."""
    outcomes = [_take(request, each) for each in file]
    failed = any(outcome.status == Recording.Status.FAILED for outcome in outcomes)
    return Status(422 if failed else 202, Uploaded(recordings=outcomes))


@router.get("/recordings", response=list[RecordingSummary])
def list_recordings(request: ApiRequest, paging: Query[Paging]) -> list[Recording]:
    """The project's recordings, latest upload first."""
    return paging.cut(Recording.objects.of(request.project).defer("encrypted", "listing"))


@router.get("/recordings/{int:recording_id}", response={200: RecordingReport, 404: Problem})
def get_recording(request: ApiRequest, recording_id: int) -> RecordingReport:
    """How far the conversion is, and what it found."""
    return report(one(Recording.objects.of(request.project), pk=recording_id))


def _take(request: ApiRequest, file: UploadedFile) -> RecordingReport:
    name, data = file.name or "", read_upload(file)
    try:
        # An unparsable file is stored all the same, so that its older version cannot go on passing in its place.
        recording, changed = upload(request.project, name, data, request.actor)
        if changed:
            formats.parse(name, data)
    except Unreadable as error:
        return refusal(name, error)
    return report(recording)
