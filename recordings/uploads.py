"""Takes files in and starts their conversion."""

from django.db import transaction
from django.utils import timezone

from agents.admission import Upload
from agents.models import Task
from agents.registry import enqueue
from projects.audit import audit
from projects.encryption import encrypt
from projects.models import Project
from recordings import formats
from recordings.formats.parsed import Unreadable
from recordings.models import Recording
from recordings.skills import Parser


def upload(
    project: Project,
    name: str,
    data: bytes,
    actor: str,
    *,
    inline: bool = False,
    again: bool = False,
    part_of: Upload | None = None,
) -> tuple[Recording, bool]:
    """Store the file and queue it. Return its recording, and False if the file was unchanged.

    With `again`, an unchanged file is converted too.
    Raises `Unreadable`, storing nothing, for a file that is plainly not a recording, or whose parser is off.
    """
    _check_name(name)
    digest = project.digest(Parser(project, name, data).stamp + data)
    part_of = part_of or Upload()
    with transaction.atomic():
        project.lock()
        project.require_active()
        recording = Recording.objects.of(project).filter(name=name).first() or Recording(project=project, name=name)
        if recording.digest == digest and recording.status == Recording.Status.CONVERTED and not again:
            return recording, False
        part_of.admit(project, inline=inline)
        recording.digest, recording.encrypted = digest, encrypt(data)
        recording.status, recording.stage = Recording.Status.UPLOADED, Recording.Stage.INGESTION
        recording.uploaded_by, recording.uploaded_at = actor, timezone.now()
        recording.save()
        audit(project, actor, "recording.uploaded", name)
        enqueue(project, Task.Kind.INGESTION, [recording.pk], inline=inline, request=part_of.request)
    return recording, True


def check_upload(name: str, data: bytes, endings: tuple[str, ...] = ()) -> None:
    _check_name(name)
    formats.check(name, data, endings)


def _check_name(name: str) -> None:
    if len(name) > 255 or not name.isprintable():
        raise Unreadable(1, "The file's name must be at most 255 printable characters.")
