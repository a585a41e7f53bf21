"""Imports files from disk in this process, and tells how each went."""

from collections.abc import Iterable
from pathlib import Path
from typing import TextIO

from agents.tasks import work
from pacts_web.terminal.command import actor
from pacts_web.terminal.files import named_files
from pacts_web.terminal.output import counted, say, visible
from projects.errors import Refused
from projects.models import Project
from recordings import formats
from recordings.attachments import attach_from
from recordings.formats.parsed import Unreadable
from recordings.models import Recording
from recordings.reports import LineNote, RecordingReport, refusal, report
from recordings.uploads import read_upload, upload


def import_files(project: Project, paths: Iterable[Path], *, to: TextIO) -> list[RecordingReport]:
    outcomes = []
    for path, name in named_files(paths).items():
        try:
            outcome, changed = _import(project, path, name)
        except Unreadable as error:
            outcome, changed = refusal(visible(name.rpartition("/")[2]), error), True
        _tell(path, outcome, changed, to)
        outcomes.append(outcome)
    return outcomes


def has_failed(outcome: RecordingReport) -> bool:
    return outcome.status != Recording.Status.CONVERTED


def _import(project: Project, path: Path, name: str) -> tuple[RecordingReport, bool]:
    recording, changed = upload(project, name, _read(path), actor(), inline=True)
    if changed:
        work(inline=True)
        recording.refresh_from_db()
    outcome = report(recording)
    if not has_failed(outcome):
        try:
            attach_from(recording, path.parent)
        except (Refused, OSError, ValueError) as error:
            outcome.warnings.append(LineNote(line=1, message=f"A file that it uploads was not attached: {error}"))
    return outcome, changed


def _read(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise Unreadable(1, f"The folder holds no file that ends in {', '.join(sorted(formats.SUFFIXES))}.")
        if not path.is_file():
            raise Unreadable(1, "It is not a regular file." if path.exists() else "There is no such file.")
        with path.open("rb") as file:
            return read_upload(file)
    except OSError as error:
        raise Unreadable(1, f"The file cannot be read: {error.strerror}.") from None


def _tell(path: Path, outcome: RecordingReport, changed: bool, to: TextIO) -> None:
    if has_failed(outcome):
        say(f"failed     {path}", to=to, colour="red")
    else:
        size = f"{counted(outcome.scenarios, 'scenario')}, {counted(outcome.actions, 'action')}"
        say(f"{'converted' if changed else 'unchanged'}  {path} ({size})", to=to)
    for problem in outcome.problems:
        say(f"{path}:{problem.line}: {problem.message}", to=to, indent=2, colour="red")
    for warning in outcome.warnings:
        say(f"{path}:{warning.line}: warning: {warning.message}", to=to, indent=2, colour="yellow")
