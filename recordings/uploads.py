"""Takes files in and starts their conversion."""

from itertools import chain, count

from django.db import transaction
from django.utils import timezone

from agents.models import Task
from agents.queue.admission import Upload
from agents.queue.registry import enqueue
from agents.skills.index import Index
from projects.audit import audit
from projects.encryption import decrypt, encrypt
from projects.errors import Refused
from projects.models import Project
from recordings import formats
from recordings.attachments import wanted_files
from recordings.formats.config import comment_of
from recordings.formats.parsed import Unreadable
from recordings.identity import find
from recordings.locations import Location, shared_ending
from recordings.models import Recording, RecordingVersion
from recordings.skills import Parser
from recordings.versions import file_of, keep_version

MAX_NAME = 255
MAX_PATH = 1000
PLACE = ("name", "path", "root", "branch", "original")


def upload(
    project: Project,
    name: str,
    data: bytes,
    actor: str,
    *,
    location: Location | None = None,
    branch: str = "",
    inline: bool = False,
    again: bool = False,
    keeps_config: bool = False,
    part_of: Upload | None = None,
    skills: Index | None = None,
) -> tuple[Recording, bool]:
    """Store the file and queue it. Return its recording, and False if the file was unchanged.

    Without a `location`, it is the recording that has this name. `branch` is one other than the main branch.
    With `again`, an unchanged file is converted too. With `keeps_config`, it keeps its earlier version's config.
    Raises `Unreadable`, storing nothing, for a file that is plainly not a recording, or whose parser is off.
    """
    _check_name(name, location.path if location else "")
    stamp = Parser(skills or Index(project), name, data).stamp
    digest = project.digest(stamp + data)
    part_of = part_of or Upload()
    with transaction.atomic():
        project.lock()
        project.require_active()
        if location:
            recording, is_renamed = _recording_at(project, location, branch, data, digest, actor)
        else:
            recording = Recording.objects.of(project).filter(name=name).first() or Recording(project=project, name=name)
            is_renamed = False
        if recording.is_holder:
            raise Unreadable(1, "That name is kept for the files of a test recorded in the page. Rename the file.")
        if keeps_config and recording.pk and not comment_of(data):
            data += comment_of(file_of(recording))
            digest = project.digest(stamp + data)
        is_unchanged = recording.digest == digest and recording.status == Recording.Status.CONVERTED
        if is_unchanged and not (again or is_renamed):
            return recording, False
        part_of.admit(project, inline=inline)
        if recording.pk and recording.digest != digest:
            keep_version(recording)
            recording.problems.update(waived_by="")
        recording.digest, recording.encrypted = digest, encrypt(data)
        recording.status, recording.stage = Recording.Status.UPLOADED, Recording.Stage.INGESTION
        recording.uploaded_by, recording.uploaded_at = actor, timezone.now()
        recording.save()
        audit(project, actor, "recording.uploaded", recording.name)
        enqueue(project, Task.Kind.INGESTION, [recording.pk], inline=inline, request=part_of.request)
    return recording, True


@transaction.atomic
def restore(version: RecordingVersion, actor: str) -> None:
    """Upload an earlier file again. The one that it replaces is kept in its turn."""
    project = version.project
    project.lock()
    recording = Recording.objects.of(project).get(pk=version.recording_id)
    if version.name.rpartition(".")[2].lower() != recording.name.rpartition(".")[2].lower():
        recording.name = _free_name(recording, version.name, version.name)  # The suffix says how a file is read.
        recording.save(update_fields=["name"])
    try:
        upload(project, recording.name, decrypt(version.encrypted), actor)
    except Unreadable as error:
        raise Refused(error.message) from None
    audit(project, actor, "recording.restored", recording, _origin(recording), _origin(version))
    recording.versions.filter(pk=version.pk).delete()


def check_upload(location: Location, data: bytes, endings: tuple[str, ...] = ()) -> None:
    _check_name(location.name, location.path)
    formats.check(location.name, data, endings)


def _check_name(name: str, path: str) -> None:
    if len(name) > MAX_NAME or not name.isprintable():
        raise Unreadable(1, f"The file's name must be at most {MAX_NAME} printable characters.")
    if len(path) > MAX_PATH or not path.isprintable():
        raise Unreadable(1, f"The file's path must be at most {MAX_PATH:,} printable characters.")


def _origin(file: Recording | RecordingVersion) -> dict[str, str]:
    return {"uploaded_by": file.uploaded_by, "uploaded_at": file.uploaded_at.isoformat(timespec="seconds")}


def _recording_at(
    project: Project, location: Location, branch: str, data: bytes, digest: str, actor: str
) -> tuple[Recording, bool]:
    """Return the recording that the file goes into, which may be new, and whether its file has a new name."""
    recordings = Recording.objects.of(project)
    shared = recordings.filter(is_branch_copy=False)
    recording = found = find(shared, location, data, digest)
    # A project that has only ever had one branch's files has no other tests to protect.
    needs_copy = bool(branch) and (found.branch != branch if found else shared.exclude(branch=branch).exists())
    if needs_copy:
        recording = find(recordings.filter(is_branch_copy=True, branch=branch), location, data, digest)
        if recording is None and found and _serves_a_branch(found, location, digest):
            return found, False
    recording = recording or Recording(project=project, is_branch_copy=needs_copy)
    before = {field: getattr(recording, field) for field in PLACE}
    old_file_name, old_path = recording.file_name, recording.known_path
    recording.branch, recording.original = branch, found if needs_copy else None
    _move(recording, location)
    if recording.pk and before != {field: getattr(recording, field) for field in PLACE}:
        recording.save(update_fields=PLACE)
        if not shared_ending(old_path, recording.path):
            audit(project, actor, "recording.renamed", recording, old_path, recording.path)
    return recording, recording.file_name != old_file_name


def _serves_a_branch(recording: Recording, location: Location, digest: str) -> bool:
    """The branch may have changed a file that the test uploads, so such a test gets a copy even if it is the same."""
    is_same = recording.digest == digest and recording.file_name == location.name.rpartition("/")[2]
    return is_same and not wanted_files(recording)


def _move(recording: Recording, location: Location) -> None:
    """Give it the location, unless the one that it has says the same more exactly."""
    is_ending = not location.root and shared_ending(recording.known_path, location.path) == location.path.count("/") + 1
    if not (is_ending and recording.path):
        recording.path, recording.root = location.path, location.root
    prefix = f"{recording.branch[:60]}/" if recording.is_branch_copy else ""
    if not (recording.name and shared_ending(recording.name.removeprefix(prefix), recording.path)):
        recording.name = _free_name(recording, location.name, location.path, prefix)


def _free_name(recording: Recording, name: str, path: str, prefix: str = "") -> str:
    """Return the name, with as many more of the path's folders as it takes to tell it from other recordings."""
    others, parts = Recording.objects.of(recording.project).exclude(pk=recording.pk), path.split("/")
    longer = ("/".join(parts[-depth:]) for depth in range(name.count("/") + 2, len(parts) + 1))
    numbered = (f"copy {number}/{parts[-1][-150:]}" for number in count(2))
    names = (prefix + each for each in chain([name], longer, numbered))
    return next(each for each in names if len(each) <= MAX_NAME and not others.filter(name=each).exists())


@transaction.atomic
def revive_tests(recording: Recording, actor: str) -> None:
    """Make a scenario again for each of the file's tests whose own a person deleted."""
    recording.project.lock()
    if recording.is_holder:
        raise Refused("Its test was recorded in the page, so there is no file to make it from.")
    if not recording.tests.filter(discarded=True).update(discarded=False):
        raise Refused("None of its tests has been deleted.")
    audit(recording.project, actor, "recording.revived", recording)
    recording.status, recording.stage = Recording.Status.UPLOADED, Recording.Stage.INGESTION
    recording.save(update_fields=["status", "stage"])
    enqueue(recording.project, Task.Kind.INGESTION, [recording.pk], inline=False)
