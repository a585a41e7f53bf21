"""Imports files from disk in this process, and tells how each went."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePath
from typing import TextIO

from bdd.rereading import read_again_if_outdated
from pacts_web.terminal.command import actor
from pacts_web.terminal.files import absolute, entries_at
from pacts_web.terminal.output import say, visible
from pacts_web.workers.loop import work
from projects.models import Project
from projects.web.wording import counted
from recordings.batches import FileResult, Outcome, Skipped, queue_files
from recordings.formats.parsed import Unreadable
from recordings.models import Recording
from recordings.reports import RecordingReport, refusal


def import_files(project: Project, paths: Iterable[Path], branch: str = "", *, to: TextIO) -> list[RecordingReport]:
    return import_paths(project, paths, branch, to=to)[0]


def import_paths(
    project: Project, paths: Iterable[Path], branch: str = "", *, to: TextIO
) -> tuple[list[RecordingReport], list[Skipped]]:
    """Return how each recording went, and the other files that were found with them."""
    given = {absolute(path): path for path in paths}
    outcomes: dict[PurePath, list[RecordingReport]] = {place: [] for place in given}
    skipped, found = [], []
    receipts = queue_files(project, entries_at(given.values()), actor(), branch=branch, inline=True)
    for receipt in _flows_together(receipts):
        if receipt.reason:
            skipped.append(receipt.as_skipped())
            tell_skipped(receipt, to=to)
        else:
            holders = [place for place in (receipt.entry.place, *receipt.entry.place.parents) if place in outcomes]
            outcomes[holders[0]].append(conclude(receipt, to=to))
            found.append(receipt.entry.place)
    for place, outcome in without_recordings(given.values(), found, to=to).items():
        outcomes[place].append(outcome)
    return [outcome for each in outcomes.values() for outcome in each], skipped


def _flows_together(receipts: Iterable[FileResult]) -> Iterator[FileResult]:
    """Queue all the files that define flows before any is told of, since they may call each other's."""
    held: list[FileResult] = []
    for receipt in receipts:
        held.append(receipt)
        if not receipt.defines_flows:
            yield from held
            held = []
    yield from held


def without_recordings(paths: Iterable[Path], found: list[PurePath], *, to: TextIO) -> dict[Path, RecordingReport]:
    """Refuse each folder that holds none of the recordings that were found."""
    with_recordings, refused = {folder for place in found for folder in (place, *place.parents)}, {}
    for path in paths:
        if (place := absolute(path)) not in with_recordings and os.path.isdir(path):  # noqa: PTH112
            refused[place] = refusal(visible(place.name), Unreadable(1, "The folder holds no recording."))
            tell(path, refused[place], True, to)
    return refused


def tell_skipped(receipt: FileResult, *, to: TextIO) -> None:
    say(f"{receipt.outcome:<9}  {receipt.entry.path} ({receipt.reason})", to=to)


def has_failed(outcome: RecordingReport) -> bool:
    return outcome.status != Recording.Status.CONVERTED


def conclude(receipt: FileResult, *, to: TextIO) -> RecordingReport:
    """Convert the recording that was just queued, and tell how it went."""
    changed = receipt.outcome != Outcome.UNCHANGED
    if receipt.recording is None:
        assert receipt.error is not None
        outcome = refusal(visible(receipt.entry.path.name), receipt.error)
    else:
        if changed:
            work(inline=True)
        else:
            read_again_if_outdated(receipt.recording)
        outcome = receipt.final_report()
    tell(receipt.entry.path, outcome, changed, to)
    return outcome


def tell(path: PurePath, outcome: RecordingReport, changed: bool, to: TextIO) -> None:
    if has_failed(outcome):
        say(f"failed     {path}", to=to, colour="red")
    else:
        sizes = [counted(outcome.scenarios, "scenario"), counted(outcome.actions, "action")]
        flows = [counted(outcome.flows, "flow")] if outcome.flows else []
        size = ", ".join(flows if flows and not outcome.scenarios else sizes + flows)
        say(f"{'converted' if changed else 'unchanged'}  {path} ({size})", to=to)
    if outcome.branch:
        say(f"It is kept for the branch {outcome.branch}. The project's tests stay as they are.", to=to, indent=2)
    for problem in outcome.problems:
        say(f"{path}:{problem.line}: {problem.message}", to=to, indent=2, colour="red")
    for warning in outcome.warnings:
        say(f"{path}:{warning.line}: warning: {warning.message}", to=to, indent=2, colour="yellow")
