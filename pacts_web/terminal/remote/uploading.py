"""Imports files from this disk into a server's project, under the names that a local import would give them."""

import json
import sys
import time
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path, PurePath

from agents.skills.documents import SkillReport
from engine.network.addresses import attachment_name
from pacts_web.terminal.files import entries_at
from pacts_web.terminal.importing import has_failed, tell, tell_skipped, without_recordings
from pacts_web.terminal.output import note, visible
from pacts_web.terminal.remote.server import Server, Unreachable
from projects.errors import Refused
from recordings import attachments
from recordings.api import RecordingSummary
from recordings.batches import Batch, Outcome, has_flows
from recordings.branches import Origin
from recordings.entries import Entry
from recordings.formats.parsed import Unreadable
from recordings.locations import Location, locate
from recordings.models import Recording
from recordings.reports import LineNote, RecordingReport, Stored, refusal
from recordings.uploads import check_upload

PAGE = 500
POLL_SECONDS = 0.3
QUIET_SECONDS = 20
ENDED = (Recording.Status.CONVERTED, Recording.Status.FAILED)


def upload_files(
    server: Server, paths: Iterable[Path], origin: Origin, skills: Iterable[SkillReport] = ()
) -> list[Stored]:
    """Upload the files, then wait for each, so that the server's workers convert them side by side."""
    paths = list(paths)
    parsers = (each for each in skills if each.kind == "parser" and each.origin != "built-in" and each.switched)
    batch = Batch(entries_at(paths), tuple(ending for each in parsers for ending in each.extensions))
    locations = locate(batch.recordings, _stored_paths(server) if batch.recordings else ())
    sent = {entry: _send(server, batch, entry, locations[entry], origin) for entry in filter(has_flows, locations)}
    for entry, stored in sent.items():  # The other files may call their flows.
        _converted(server, stored, entry, {})
    sent |= {entry: _send(server, batch, entry, at, origin) for entry, at in locations.items() if entry not in sent}
    outcomes: dict[Entry, Stored] = {}
    for entry in batch.entries:
        receipt = batch.not_imported.get(entry)
        if receipt and receipt.outcome != Outcome.REFUSED:
            tell_skipped(receipt, to=sys.stderr)
            continue
        outcome = _refused(entry.path, receipt.error) if receipt and receipt.error else sent[entry]
        outcomes[entry] = _converted(server, outcome, entry, batch.uploads.get(entry, {}))
        tell(entry.path, outcomes[entry], outcome.changed, sys.stderr)
    empty = without_recordings(paths, [entry.place for entry in outcomes], to=sys.stderr)
    return [*outcomes.values(), *(Stored(**vars(each)) for each in empty.values())]


def _stored_paths(server: Server) -> Iterator[tuple[str, str]]:
    for offset in count(0, PAGE):
        page = server.read(list[RecordingSummary], "GET", "recordings", params={"limit": PAGE, "offset": offset})
        yield from ((each.root, each.path) for each in page)
        if len(page) < PAGE:
            return


def _send(server: Server, batch: Batch, entry: Entry, location: Location, origin: Origin) -> Stored:
    try:
        data = batch.source(entry)
        check_upload(location, data, batch.endings)
    except Unreadable as error:
        return _refused(entry.path, error)
    fields = {"name": location.name, "path": location.path, "root": location.root, "in_folder": location.in_folder}
    fields |= {"missing": json.dumps(sorted(location.missing)[:PAGE]), **origin.model_dump(exclude_defaults=True)}
    return server.read(Stored, "POST", "recordings/named", data=fields, files={"file": ("file", data)})


def _refused(path: PurePath, error: Unreadable) -> Stored:
    return Stored(**vars(refusal(visible(path.name), error)))


def _converted(server: Server, sent: Stored, entry: Entry, known: dict[str, Entry]) -> Stored:
    if sent.id is None:
        return sent
    outcome, quiet_until = RecordingReport(**vars(sent)), time.monotonic() + QUIET_SECONDS
    while outcome.status not in ENDED:
        outcome = server.read(RecordingReport, "GET", f"recordings/{sent.id}")
        if time.monotonic() > quiet_until:
            note(f"{entry.path} is still waiting for the server's workers.", colour="yellow")
            quiet_until += 3 * QUIET_SECONDS
        time.sleep(0 if outcome.status in ENDED else POLL_SECONDS)
    if not has_failed(outcome):
        outcome = _with_attachments(server, outcome, entry, known)
    return sent.model_copy(update=vars(outcome))


def _with_attachments(
    server: Server, outcome: RecordingReport, entry: Entry, known: dict[str, Entry]
) -> RecordingReport:
    route, warnings = f"recordings/{outcome.id}/attachments", []
    for wanted in server.read(list[attachments.Wanted], "GET", route, params={"limit": 500}):
        nearby = map(entry.beside, (wanted.path, attachment_name(wanted.path))) if entry.beside else ()
        if not (file := next(filter(None, nearby), known.get(wanted.path))):
            continue
        try:
            files = {"file": ("file", file.read(attachments.MAX_BYTES + 1))}
            outcome = server.read(RecordingReport, "POST", route, data={"path": wanted.path}, files=files)
        except Unreachable:
            raise
        except (Refused, Unreadable) as error:
            warnings.append(LineNote(line=1, message=f"A file that it uploads was not attached: {error}"))
    outcome.warnings += warnings
    return outcome
