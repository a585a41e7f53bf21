"""The files that a recording uploads. A recorder keeps only their names, so the user supplies them."""

from pathlib import Path

from engine.addresses import attachment_name
from projects import artifacts
from projects.errors import Refused
from recordings.models import Attachment, RecordedAction, Recording

MAX_BYTES = 25 * 1024 * 1024


def wanted_files(recording: Recording) -> list[str]:
    """Return the paths as the recording writes them."""
    uploads = RecordedAction.objects.of(recording.project).filter(
        test__recording=recording, data__action__in=["set_input_files", "choose_files"]
    )
    return list(dict.fromkeys(value for action in uploads for value in action.step.values if isinstance(value, str)))


def attach(recording: Recording, path: str, data: bytes) -> None:
    name = attachment_name(path)
    if len(data) > MAX_BYTES:
        raise Refused(f"{name} is larger than the limit of 25 MB for an attachment.")
    if name not in map(attachment_name, wanted_files(recording)):
        raise Refused(f"{recording} does not upload a file called {name}.")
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
                    attach(recording, path, opened.read(MAX_BYTES + 1))
                break
