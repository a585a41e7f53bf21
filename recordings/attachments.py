"""The files that a recording uploads. A recorder keeps only their names, so the user supplies them."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from engine.addresses import attachment_name
from engine.steps import Step
from projects import artifacts
from projects.errors import Refused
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


def wanted_files(recording: Recording) -> list[str]:
    """Return the paths as the recording writes them."""
    uploads = RecordedAction.objects.of(recording.project).filter(test__recording=recording, data__action__in=UPLOADING)
    return paths_in(action.step for action in uploads)


def uploads_of(recording: Recording) -> list[Upload]:
    """Return what its scenarios upload as they are now, since a person may have added or removed such a step."""
    attached = set(recording.attachments.values_list("name", flat=True))
    steps = recording.scenarios.filter(steps__data__action__in=UPLOADING).order_by("steps__line")
    rows = steps.values_list("steps__line", "test__line", "steps__data")
    named = (
        (line or start or 1, attachment_name(path))
        for line, start, data in rows
        for path in data.get("values", ())
        if isinstance(path, str)
    )
    return [Upload(line, name, name in attached) for line, name in dict.fromkeys(named)]


def paths_in(steps: Iterable[Step]) -> list[str]:
    values = (value for step in steps if step.action in UPLOADING for value in step.values)
    return list(dict.fromkeys(value for value in values if isinstance(value, str)))


def attach(recording: Recording, path: str, data: bytes) -> None:
    name = attachment_name(path)
    if name not in {*map(attachment_name, wanted_files(recording)), *(each.name for each in uploads_of(recording))}:
        raise Refused(f"{recording} does not upload a file called {name}.")
    keep(recording, path, data)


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
