"""The files that a recording uploads. A recorder keeps only their names, so the user supplies them."""

from collections.abc import Iterable
from pathlib import Path

from engine.addresses import attachment_name
from engine.steps import Step
from projects import artifacts
from projects.errors import Refused
from recordings.models import Attachment, RecordedAction, Recording

MAX_BYTES = 25 * 1024 * 1024
UPLOADING = ("set_input_files", "choose_files")


def wanted_files(recording: Recording) -> list[str]:
    """Return the paths as the recording writes them."""
    uploads = RecordedAction.objects.of(recording.project).filter(test__recording=recording, data__action__in=UPLOADING)
    return paths_in(action.step for action in uploads)


def paths_in(steps: Iterable[Step]) -> list[str]:
    values = (value for step in steps if step.action in UPLOADING for value in step.values)
    return list(dict.fromkeys(value for value in values if isinstance(value, str)))


def attach(recording: Recording, path: str, data: bytes) -> None:
    name = attachment_name(path)
    if name not in map(attachment_name, wanted_files(recording)):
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
