"""Imports several files at once: tells recordings from the files that they upload, and from everything else."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path, PurePath

from pydantic import BaseModel

from agents.queue.admission import Upload
from agents.skills.index import Index
from engine.network.addresses import attachment_name
from projects.errors import Refused
from projects.models import Project
from recordings import attachments, formats
from recordings.archives import is_archive, members_of
from recordings.configs import Configs, is_config
from recordings.entries import Entry, ignored_part, path_key
from recordings.formats.english.flow_blocks import defines_flows
from recordings.formats.english.tables import with_data_files
from recordings.formats.parsed import Unreadable
from recordings.locations import Location, locate
from recordings.models import Recording
from recordings.reports import LineNote, RecordingReport, report, reports
from recordings.skills import Parser, custom_endings
from recordings.unchanged import up_to_date
from recordings.uploads import upload

NOT_A_RECORDING = "It is not a recording."
IGNORED = "It is hidden, or it belongs to a tool."
ZIP_IN_FOLDER = "A zip is opened only when it is given by itself."
ZIP_IN_ZIP = "A zip inside a zip is not opened: the limit is 1 level. Import it by itself."
UPLOADED = "A recording uploads it."
TEXTS = (".txt", ".md")
DATA = "A test takes its data from it."
CONFIG = "Its settings apply to the tests below it."
LONE_CONFIG = "A config file is read only together with the tests that it applies to. Give those too."
MAY_UPLOAD = re.compile(rb"file|upload|attach|choose|fakepath", re.IGNORECASE)
"""No format writes an upload without one of these, and looking for them is far quicker than parsing."""


class Outcome(StrEnum):
    ADDED = "added"
    UPDATED = "updated"
    UNCHANGED = "unchanged"
    REFUSED = "refused"
    ATTACHED = "attached"
    SKIPPED = "skipped"


class Skipped(BaseModel):
    """A file that came with the recordings and is not one, as `pacts import --json` and the API tell it."""

    path: str
    status: Outcome
    reason: str


class ImportReport(BaseModel):
    recordings: list[RecordingReport]
    skipped: list[Skipped]


@dataclass
class FileResult:
    """What became of one file of an import."""

    entry: Entry
    outcome: Outcome
    recording: Recording | None = None
    error: Unreadable | None = None
    reason: str = ""
    """Why it is no recording of its own."""
    warnings: list[str] = field(default_factory=list)
    defines_flows: bool = False
    """Such files are queued before all others."""
    known_report: RecordingReport | None = None
    """Set for a file that needs no work, whose report was fetched along with those of the others."""

    def not_attached(self, error: Exception) -> None:
        self.warnings.append(f"A file that it uploads was not attached: {error}")

    def report(self) -> RecordingReport:
        """Report on the recording as this object has it, with the warnings about its attachments."""
        assert self.recording is not None
        outcome = self.known_report or report(self.recording)
        outcome.warnings += (LineNote(line=1, message=warning) for warning in dict.fromkeys(self.warnings))
        return outcome

    def final_report(self) -> RecordingReport:
        """Once a file from a disk is converted, attach the files beside it that it uploads, and report on it."""
        assert self.recording is not None
        if self.known_report is None:
            self.recording.refresh_from_db(fields=["status", "stage"])
            if self.recording.status == Recording.Status.CONVERTED and not self.entry.is_packed:
                try:
                    attachments.attach_from(self.recording, Path(self.entry.path).parent)
                except (Refused, OSError, ValueError) as error:
                    self.not_attached(error)
        return self.report()

    def as_skipped(self) -> Skipped:
        path = str(self.entry.path).encode(errors="backslashreplace").decode()
        return Skipped(path=path, status=self.outcome, reason=self.reason)


def queue_files(
    project: Project, given: list[Entry], actor: str, *, branch: str = "", inline: bool = False
) -> Iterator[FileResult]:
    """Yield a result for each file, or for the folder that hides it. A recording is queued just before its result."""
    skills, together = Index(project), Upload()
    batch = Batch(given, custom_endings(skills))
    stored = list(Recording.objects.of(project).defer("encrypted", "listing"))
    locations = locate(batch.recordings, ((each.root, each.path) for each in stored))
    unchanged = _unchanged(skills, batch, locations, up_to_date(project, stored, branch))
    with_flows = [entry for entry in batch.recordings if entry not in unchanged and has_flows(entry)]
    # A changed flow changes the tests that call it, and what there is to report of them.
    known_reports = reports(project, list(unchanged.values())) if unchanged and not with_flows else {}
    existing = {each.pk for each in stored}
    for entry in dict.fromkeys([*with_flows, *batch.entries]):
        if not (location := locations.get(entry)):
            yield batch.not_imported[entry]
            continue
        if (same := unchanged.get(entry)) and same.pk in known_reports:
            yield FileResult(entry, Outcome.UNCHANGED, same, known_report=known_reports.pop(same.pk))
            continue
        try:
            recording, changed = upload(
                project,
                location.name,
                batch.source(entry),
                actor,
                location=location,
                branch=branch,
                inline=inline,
                part_of=together,
                keeps_config=not batch.configs.is_known_for(entry),
                skills=skills,
            )
        except Unreadable as error:
            yield FileResult(entry, Outcome.REFUSED, error=error)
            continue
        # An earlier file may take over the recording of a later one, which is then no longer unchanged.
        known_reports.pop(recording.pk, None)
        recording.project = project
        result = FileResult(entry, Outcome.ADDED if changed else Outcome.UNCHANGED, recording)
        result.defines_flows = entry in with_flows
        if changed and recording.pk in existing and recording.scenarios.exists():
            result.outcome = Outcome.UPDATED
        existing.add(recording.pk)
        for path, file in batch.uploads.get(entry, {}).items():
            _attach(result, path, file)
        yield result


def _unchanged(
    skills: Index, batch: "Batch", locations: dict[Entry, Location], current: dict[tuple[str, str], Recording]
) -> dict[Entry, Recording]:
    """Return the recording of each file that is byte for byte the `current` one at its location."""
    project, found = skills.project, {}
    for entry, location in locations.items():
        if recording := current.get((location.root, location.path)):
            with suppress(Unreadable):
                data = batch.source(entry)
                if recording.digest == project.digest(Parser(skills, location.name, data).stamp + data):
                    recording.project, found[entry] = project, recording
    if found:
        project.require_active()
    return found


def has_flows(entry: Entry) -> bool:
    try:
        is_text = entry.path.suffix.lower() in (*TEXTS, ".feature")
        return is_text and defines_flows(content(entry).decode(errors="ignore").replace("\r", "\n"))
    except Unreadable:
        return False


def _attach(result: FileResult, path: str, file: Entry) -> None:
    assert result.recording is not None
    try:
        attachments.keep(result.recording, path, file.read(attachments.MAX_BYTES + 1))
    except (Refused, Unreadable) as error:
        result.not_attached(error)


def content(entry: Entry) -> bytes:
    """Read no more of a file than it takes to tell that it is too large."""
    return entry.read(formats.MAX_BYTES + 1)


class Batch:
    """Sorts the files of an import into recordings, which may still fail to parse, and the `not_imported`."""

    def __init__(self, given: list[Entry], endings: tuple[str, ...] = ()) -> None:
        """A file with one of the `endings`, which are those of custom parsers, is a recording whatever it holds."""
        self.endings = endings
        self.not_imported: dict[Entry, FileResult] = {}
        self.uploads: dict[Entry, dict[str, Entry]] = {}
        self._likely: dict[Entry, bool] = {}
        if any(map(is_archive, given)):
            # A zip that a recording uploads must not be opened.
            self._attach_among([entry for entry in given if entry.inner is None])
        self.entries = list(self._collapse(member for entry in given for member in self._open(entry)))
        self._attach_among([entry for entry in self.entries if entry not in self.not_imported])
        self.configs = Configs(entry for entry in self.entries if entry not in self.not_imported)
        self._tables = {path_key(each.path): each for each in self.entries if _is_table(each) and not each.is_link}
        for entry in self.entries:
            if self._tables and entry.path.suffix.lower() in TEXTS:
                with suppress(Unreadable):
                    self.source(entry)  # This marks the tables that it names as attached.
        for entry in self.entries:
            if entry.inner and entry not in self.not_imported and not self._is_recording(entry):
                self.not_imported[entry] = _not_a_recording(entry)
        self._sort_out_configs()
        self.recordings = [entry for entry in self.entries if entry not in self.not_imported]

    def source(self, entry: Entry) -> bytes:
        """Return the file to import, with its config, or with the rows of any file of data that it names."""

        def read(name: str) -> bytes | None:
            if table := self._tables.get(path_key(entry.path.parent / name)):
                self.not_imported[table] = FileResult(table, Outcome.ATTACHED, reason=DATA)
            table = table or (entry.beside(name) if entry.beside else None)
            return content(table) if table else None

        if entry.path.suffix.lower() in TEXTS:
            return with_data_files(content(entry), read)
        return self.configs.add_to(entry, content(entry))

    def _sort_out_configs(self) -> None:
        """Mark each config that a test uses as attached, and refuse one that was given alone."""
        configs = list(filter(is_config, self.entries))
        for entry in self.entries:
            if configs and entry not in self.not_imported and not is_config(entry):
                with suppress(Unreadable):
                    self.configs.add_to(entry, content(entry))
        for entry in configs:
            if entry in self.configs.used:
                self.not_imported[entry] = FileResult(entry, Outcome.ATTACHED, reason=CONFIG)
            elif entry.inner is None and entry not in self.not_imported:
                self.not_imported[entry] = FileResult(entry, Outcome.REFUSED, error=Unreadable(1, LONE_CONFIG))

    def _open(self, entry: Entry) -> list[Entry]:
        """Return the members of a zip that the user named, or else the entry itself."""
        if entry.inner or not is_archive(entry) or entry in self.not_imported:
            return [entry]
        try:
            members = members_of(entry)
        except Unreadable as error:
            self.not_imported[entry] = FileResult(entry, Outcome.REFUSED, error=error)
            return [entry]
        if any(not _ignored(member) and (is_archive(member) or self._is_recording(member)) for member in members):
            return members
        self.not_imported[entry] = FileResult(
            entry, Outcome.REFUSED, error=Unreadable(1, "The zip holds no recording.")
        )
        return [*members, entry]

    def _collapse(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        """Yield the entries, with one for all of an ignored folder such as node_modules."""
        seen: set[PurePath] = set()
        for entry in entries:
            if not (ignored := _ignored(entry)):
                yield entry
            elif ignored not in seen:
                seen.add(ignored)
                folder = Entry(ignored, entry.read)
                self.not_imported[folder] = FileResult(folder, Outcome.SKIPPED, reason=IGNORED)
                yield folder

    def _is_recording(self, entry: Entry) -> bool:
        if is_config(entry):
            return False
        if entry.path.name.lower().endswith(self.endings):
            return True
        if entry not in self._likely:
            try:
                readable = entry.path.suffix.lower() in formats.SUFFIXES
                self._likely[entry] = readable and formats.is_recording(entry.path.name, content(entry))
            except Unreadable:
                self._likely[entry] = True
        return self._likely[entry]

    def _attach_among(self, entries: list[Entry]) -> None:
        """Find, among these entries, the files that the recordings among them upload."""
        others = [entry for entry in entries if not self._is_recording(entry)] if len(entries) > 1 else []
        files = {path_key(entry.path): entry for entry in others if not entry.is_link}
        if not files:
            return
        for entry in filter(self._is_recording, entries):
            for path in _uploaded_by(entry):
                if file := next(filter(None, map(files.get, _places(entry, path))), None):
                    self.uploads.setdefault(entry, {})[path] = file
                    self.not_imported[file] = FileResult(file, Outcome.ATTACHED, reason=UPLOADED)


def _is_table(entry: Entry) -> bool:
    return entry.path.suffix.lower() in (".csv", ".tsv")


def _ignored(entry: Entry) -> PurePath | None:
    """Return the path of the hidden or tool's folder that the entry is in, if any."""
    if entry.inner and (part := ignored_part(entry.inner)):
        return PurePath(*entry.path.parts[: -len(entry.inner.parts)], part)
    return None


def _not_a_recording(entry: Entry) -> FileResult:
    if is_archive(entry) and entry.is_packed:
        return FileResult(entry, Outcome.REFUSED, error=Unreadable(1, ZIP_IN_ZIP))
    return FileResult(entry, Outcome.SKIPPED, reason=ZIP_IN_FOLDER if is_archive(entry) else NOT_A_RECORDING)


def _uploaded_by(entry: Entry) -> list[str]:
    """Return the paths of the files that the recording uploads."""
    try:
        data = content(entry)
        return attachments.paths_in(formats.parse(entry.path.name, data).steps) if MAY_UPLOAD.search(data) else []
    except Unreadable:
        return []


def _places(recording: Entry, path: str) -> Iterator[str]:
    """Yield where an uploaded file may lie: by its path or its name, from the recording's folder or one above."""
    for folder in recording.path.parents:
        yield path_key(folder / path.replace("\\", "/"))
        yield path_key(folder / attachment_name(path))
