from datetime import datetime

from ninja import File, Query, Router, Schema, Status, UploadedFile

from bdd.vocabulary import Vocabulary
from projects.api import ApiRequest, Paging, Problem, one
from projects.encryption import decrypt
from recordings.batches import ImportReport, Outcome, Receipt, take
from recordings.entries import uploaded
from recordings.formats.parsed import Unreadable
from recordings.models import Recording
from recordings.planner import Planner, may_help
from recordings.reports import LineNote, RecordingReport, refusal, report

router = Router(tags=["recordings"])


class RecordingSummary(Schema):
    id: int
    name: str
    status: Recording.Status
    stage: Recording.Stage
    uploaded_by: str
    uploaded_at: datetime


@router.post("/recordings", response={202: ImportReport, 422: ImportReport})
def upload_recordings(request: ApiRequest, file: File[list[UploadedFile]]) -> Status[ImportReport]:
    """Queue each recording, or zip of them, and attach the files among them that a recording uploads.

    If one cannot be read the answer is 422, and the others still go on.
    """
    receipts = list(take(request.project, [uploaded(each) for each in file], request.actor))
    outcomes = [_outcome(receipt) for receipt in receipts if not receipt.reason]
    skipped = [receipt.as_skipped() for receipt in receipts if receipt.reason]
    failed = any(outcome.status == Recording.Status.FAILED for outcome in outcomes)
    return Status(422 if failed else 202, ImportReport(recordings=outcomes, skipped=skipped))


@router.get("/recordings", response=list[RecordingSummary])
def list_recordings(request: ApiRequest, paging: Query[Paging]) -> list[Recording]:
    """The project's recordings, latest upload first."""
    return paging.cut(Recording.objects.of(request.project).defer("encrypted", "listing"))


@router.get("/recordings/{int:recording_id}", response={200: RecordingReport, 404: Problem})
def get_recording(request: ApiRequest, recording_id: int) -> RecordingReport:
    """How far the conversion is, and what it found."""
    return report(one(Recording.objects.of(request.project), pk=recording_id))


def _outcome(receipt: Receipt) -> RecordingReport:
    name = receipt.entry.path.name
    if receipt.recording is None:
        assert receipt.error is not None
        return refusal(name, receipt.error)
    try:
        # An unparsable file is stored all the same, so that its older version cannot go on passing in its place.
        project, data = receipt.recording.project, decrypt(receipt.recording.encrypted)
        if receipt.outcome != Outcome.UNCHANGED and not may_help(name, data):
            Planner(project).read(name, data, Vocabulary(project), may_ask=False)
    except Unreadable as error:
        return refusal(name, error)
    outcome = report(receipt.recording)
    outcome.warnings += (LineNote(line=1, message=warning) for warning in receipt.warnings)
    return outcome
