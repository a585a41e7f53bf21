from datetime import datetime
from typing import Annotated

from ninja import File, Form, Query, Router, Schema, Status, UploadedFile
from pydantic import Field, TypeAdapter, ValidationError

from agents.skills.index import Index
from bdd.flow_reader import FlowReader
from engine.network.addresses import attachment_name
from projects.api import ApiRequest, Paging, Problem, Text, inline_enum, one
from projects.encryption import decrypt
from projects.errors import Refused
from projects.models import Project
from recordings import attachments
from recordings.attachments import Wanted
from recordings.batches import TEXTS, FileResult, ImportReport, Outcome, content, queue_files
from recordings.branches import Origin
from recordings.entries import uploaded
from recordings.formats.parsed import Unreadable
from recordings.locations import Location
from recordings.models import Recording
from recordings.planner import Planner, may_help
from recordings.reports import RecordingReport, Stored, refusal, report
from recordings.skills import custom_endings
from recordings.uploads import upload

router = Router(tags=["recordings"])


class RecordingSummary(Schema):
    id: int
    name: str
    path: str = Field("", description="As much of the file's path as is known, if more than its name.")
    root: str = Field("", description="What that path starts at: `disk`, or `git:` and the repository's name.")
    branch: str = Field("", description="The branch that this version came from, unless it is the main one.")
    is_branch_copy: bool = False
    status: Annotated[Recording.Status, inline_enum(Recording.Status)]
    stage: Recording.Stage
    uploaded_by: str
    uploaded_at: datetime


class NamedFile(Origin):
    name: Text
    path: Text = Field(
        "", description="Its path from `root`, by which it is known. Without one, it is known by `name`."
    )
    root: Text = Field("", max_length=255, description="`disk`, or `git:` and the repository's name.")
    missing: Text = Field("[]", description="As a JSON list, the stored paths that the sender no longer has.")
    in_folder: bool = Field(False, description="It is sent as part of its whole folder.")

    def location(self, project: Project) -> Location:
        try:
            missing = frozenset(TypeAdapter(list[str]).validate_json(self.missing))
        except ValidationError:
            raise Refused("`missing` must be a JSON list of paths.") from None
        if self.path:
            return Location(self.name, self.path, self.root, missing=missing, in_folder=self.in_folder)
        named = Recording.objects.of(project).filter(name=self.name, is_branch_copy=False).first()
        return Location(self.name, named.known_path, named.root) if named else Location(self.name, self.name)


@router.post("/recordings", response={202: ImportReport, 400: Problem, 422: ImportReport})
def upload_recordings(
    request: ApiRequest, file: File[list[UploadedFile]], origin: Form[Origin]
) -> Status[ImportReport]:
    """Queue each recording, or zip of them, and attach the files among them that a recording uploads.

    If one cannot be read the answer is 422, and the others still go on.
    """
    branch = origin.side_branch(request.project)
    results = list(queue_files(request.project, [uploaded(each) for each in file], request.actor, branch=branch))
    has_new_flows = any(result.defines_flows for result in results)
    outcomes = [_outcome(result, has_new_flows=has_new_flows) for result in results if not result.reason]
    skipped = [result.as_skipped() for result in results if result.reason]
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


@router.post("/recordings/named", response={202: Stored, 400: Problem})
def upload_named(request: ApiRequest, file: File[UploadedFile], named: Form[NamedFile]) -> Status[Stored]:
    """Queue one recording under a name of your choice, which may have folders, as in `eu/login.py`."""
    project, data = request.project, content(uploaded(file))
    location, branch = named.location(project), named.side_branch(project)
    try:
        recording, changed = upload(project, named.name, data, request.actor, location=location, branch=branch)
    except Unreadable as error:
        raise Refused(error.message) from None
    return Status(202, Stored(**vars(report(recording)), changed=changed, version=recording.digest))


@router.get("/recordings/{int:recording_id}/attachments", response={200: list[Wanted], 404: Problem})
def list_attachments(request: ApiRequest, recording_id: int, paging: Query[Paging]) -> list[Wanted]:
    """The files that the recording uploads, by their paths as it writes them."""
    recording = one(Recording.objects.of(request.project), pk=recording_id)
    attached = set(recording.attachments.values_list("name", flat=True))
    paths = paging.cut(attachments.wanted_files(recording))
    return [Wanted(path=path, is_attached=attachment_name(path) in attached) for path in paths]


@router.post("/recordings/{int:recording_id}/attachments", response={200: RecordingReport, 400: Problem, 404: Problem})
def attach_file(request: ApiRequest, recording_id: int, file: File[UploadedFile], path: Form[Text]) -> RecordingReport:
    """Supply one of the files that the recording uploads."""
    recording = one(Recording.objects.of(request.project), pk=recording_id)
    attachments.attach(recording, path, file.read(attachments.MAX_BYTES + 1), request.actor)
    return report(recording)


def _outcome(result: FileResult, *, has_new_flows: bool = False) -> RecordingReport:
    """A text that comes with new flows may be readable only once those are stored."""
    name = result.entry.path.name
    if result.recording is None:
        assert result.error is not None
        return refusal(name, result.error)
    try:
        # An unparsable file is stored all the same, so that its older version cannot go on passing in its place.
        project, data = result.recording.project, decrypt(result.recording.encrypted)
        has_custom_parser = name.lower().endswith(custom_endings(Index(project)))
        is_slow = has_custom_parser or may_help(name, data, use_claude=project.settings.use_claude)
        must_wait = has_new_flows and name.lower().endswith((*TEXTS, ".feature"))
        if result.outcome != Outcome.UNCHANGED and not is_slow and not must_wait:
            Planner(project).read(name, data, FlowReader(project), may_ask=False)
    except Unreadable as error:
        return refusal(name, error)
    return result.report()
