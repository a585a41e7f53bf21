"""The files that a recording uploads. A recorder keeps only their names, so the user supplies them."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel

from engine.model.steps import Step
from engine.network.addresses import attachment_name
from projects.audit import audit
from projects.errors import Refused
from projects.models import Project
from projects.storage import artifacts
from recordings.models import Attachment, RecordedAction, Recording

MAX_BYTES = 25 * 1024 * 1024
UPLOADING = ("set_input_files", "choose_files")


class Upload(NamedTuple):
    line: int
    name: str
    is_attached: bool

    @property
    def warning(self) -> str:
        return f"This uploads {self.name}, which is not attached. The step fails until you attach it to the recording."


class Wanted(BaseModel):
    path: str
    is_attached: bool


def wanted_files(recording: Recording) -> list[str]:
    """Return the paths as the recording writes them."""
    uploads = RecordedAction.objects.of(recording.project).filter(test__recording=recording, data__action__in=UPLOADING)
    return paths_in(action.step for action in uploads)


def uploads_of(recording: Recording) -> list[Upload]:
    """Return what its scenarios upload as they are now, since a person may have added or removed such a step."""
    return uploads_in(recording.project, [recording.pk])[recording.pk]


def uploads_in(project: Project, ids: list[int]) -> dict[int, list[Upload]]:
    rows = Recording.objects.of(project).filter(pk__in=ids, scenarios__steps__data__action__in=UPLOADING)
    fields = ("pk", "scenarios__steps__line", "scenarios__test__line", "scenarios__steps__data")
    found: dict[int, set[Upload]] = {pk: set() for pk in ids}
    steps = list(rows.values_list(*fields))
    attached = set(
        Attachment.objects.of(project).filter(recording__in=ids).values_list("recording", "name") if steps else ()
    )
    for pk, line, start, data in steps:
        names = (attachment_name(path) for path in data.get("values", ()) if isinstance(path, str))
        found[pk].update(Upload(line or start or 1, name, (pk, name) in attached) for name in names)
    return {pk: sorted(uploads) for pk, uploads in found.items()}


def paths_in(steps: Iterable[Step]) -> list[str]:
    values = (value for step in steps if step.action in UPLOADING for value in step.values)
    return list(dict.fromkeys(value for value in values if isinstance(value, str)))


def attach(recording: Recording, path: str, data: bytes, actor: str = "PACTS") -> None:
    name = attachment_name(path)
    if name not in {*map(attachment_name, wanted_files(recording)), *(each.name for each in uploads_of(recording))}:
        raise Refused(f"{recording} does not upload a file called {name}.")
    keep(recording, path, data)
    audit(recording.project, actor, "recording.file_attached", recording, after={"file": name, "bytes": len(data)})


def keep(recording: Recording, path: str, data: bytes) -> None:
    """Attach a file that the recording is known to upload, even if its steps are not stored yet."""
    name = attachment_name(path)
    if len(data) > MAX_BYTES:
        raise Refused(f"{name} is larger than the limit of 25 MB for an attachment.")
    if len(name) > 255:
        raise Refused("An attachment's name is longer than the limit of 255 characters.")
    Attachment.objects.of(recording.project).update_or_create(
        project=recording.project,
        recording=recording,
        name=name,
        defaults={"artifact": artifacts.store(recording.project, data)},
    )


def attach_from(recording: Recording, folder: Path) -> None:
    """Attach the files that lie beside the recording. A path in a recording never reaches outside its folder."""
    for path in wanted_files(recording):
        for file in ((folder / path).resolve(), (folder / attachment_name(path)).resolve()):
            if file.is_relative_to(folder.resolve()) and file.is_file():
                with file.open("rb") as opened:
                    keep(recording, path, opened.read(MAX_BYTES + 1))
                break
