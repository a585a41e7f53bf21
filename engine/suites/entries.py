"""Makes an entry of each call, with what is remembered of it, and turns the entries into what is stored."""

import hashlib
import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from engine.effects.inputs import enters_text
from engine.model.locators import Locator
from engine.model.plans import KnownRoute, Outcome, PlannedStep, Route
from engine.model.sources import CallSite, LocatorUse
from engine.model.steps import MAX_TIMEOUT_MS, Target
from engine.redact.redaction import map_strings
from engine.suites.messages import Call, StackFrame
from engine.suites.reading import BuiltLocator, ReadCall
from engine.suites.recalling import Recall
from engine.suites.records import Failure, Owner, ShownStep, StepRecord
from engine.suites.secrets import SuiteSecrets
from engine.suites.sequence import Entry

FindSite = Callable[[str, int, int], CallSite | None]
"""Describes the call at a file, line and column, if that is in the suite's own source."""
NameTarget = Callable[[Locator, str], Target]
"""Names the element that a locator asks for, given the action on it."""

PASSWORD_FIELD = re.compile(r"pass(?:word|wd|phrase|code)|pwd|secret", re.IGNORECASE)
KEY_LENGTH = 6
"""A line of source may hold a password, and so short a digest cannot confirm a guess."""


class Entries:
    def __init__(self, root: Path, find_site: FindSite, name_target: NameTarget) -> None:
        self.root, self.find_site, self.name_target = root.resolve(), find_site, name_target
        self.secrets = SuiteSecrets()

    def owner(self, file: str, name: str, runner: str) -> Owner:
        path = Path(file)
        path = path.resolve() if path.is_absolute() else path
        relative = path.relative_to(self.root).as_posix() if path.is_relative_to(self.root) else path.name
        return Owner(self.secrets.text(relative), self.secrets.text(name), runner)

    def sites(self, frames: Iterable[StackFrame | None]) -> list[CallSite]:
        return [site for frame in frames if frame and (site := self.find_site(*frame))]

    def line_in(self, test: Owner, frames: Iterable[StackFrame]) -> int | None:
        return next((site.line for site in self.sites(frames) if site.path == test.file), None)

    def is_findable(self, read: ReadCall) -> bool:
        """A locator that holds a secret is stored masked, so nothing can be learned under it."""
        return read.is_findable and read.built is not None and not self.secrets.are_in(read.built.locator)

    def entry(self, call: Call, read: ReadCall, tab: str, test: Owner, owner: Owner, recall: Recall) -> Entry:
        step, sites = read.step.model_copy(update={"tab": tab}), self.sites(call.at)
        if enters_text(step):
            is_password = bool(read.built and PASSWORD_FIELD.search(str(read.built.parts[-1].call())))
            self.secrets.note_typing(step.values, is_password=is_password)
        locator = self.secrets.locator(read.built.locator) if read.built else None
        source = [step.action, step.negated, *(each.text for each in sites)]
        key = hashlib.sha256(repr(source).encode(errors="replace")).hexdigest()[:KEY_LENGTH]
        recalled = recall.take(key, step, locator)
        renaming = recalled.renaming if recalled else recall.renaming
        stored_locator = recalled.remembered.locator if recalled else renaming.undone(locator)
        stored = recalled.remembered.planned if recalled else _new_step(read, stored_locator)
        wait_ms = call.timeout or min(call.test_timeout / 2 or MAX_TIMEOUT_MS, recall.memory.timeout_ms)
        target = self.name_target(locator, step.action) if locator else None
        planned = replace(
            renaming(stored),
            step=step.model_copy(update={"target": target, "default_timeout_ms": max(round(wait_ms), 1)}),
            is_on_new_record=stored_locator != locator,
        )
        place = str(sites[0]) if sites and sites[0].path != test.file else ""
        record = StepRecord(
            owner,
            key,
            recalled.remembered.id if recalled else None,
            ShownStep(step, locator, self.line_in(test, call.at), place),
            stored,
            self._use(read.built, stored_locator, sites) if read.built and stored_locator else None,
            Outcome(0, url=self.secrets.text(call.url)),
        )
        return Entry(record, planned, renaming, is_recent=bool(recalled and recalled.remembered.is_recent))

    def _use(self, built: BuiltLocator, locator: Locator, used: list[CallSite]) -> LocatorUse:
        sites = tuple(frame and self.find_site(*frame) for frame in built.built_at)
        nested = tuple(dict.fromkeys(self.sites(built.nested_at)))
        return LocatorUse(locator=locator, built=sites, used=next(iter(used), None), nested=nested)

    def shown(self, entry: Entry) -> ShownStep:
        shown = entry.record.shown
        # Until its field is found, what a step enters may be a password.
        step = (
            shown.step.model_copy(update={"values": ("…",)})
            if entry.is_running and enters_text(shown.step)
            else shown.step
        )
        return replace(
            shown, step=self.secrets.step(step), locator=shown.locator and self.secrets.locator(shown.locator)
        )

    def stored(self, entry: Entry) -> StepRecord:
        """Return the entry's record, with the secrets known by now masked and with its stored values."""
        record, undone, shown = entry.record, entry.renaming.undone, self.shown(entry)
        outcome, failed = record.outcome, record.outcome.failure
        outcome = replace(
            outcome,
            failure=None,
            route=outcome.route or (Route(locator=shown.locator) if shown.locator else None),
            found_element=undone(outcome.found_element),
            heal_result=None if record.is_caught else undone(outcome.heal_result),
            candidates=None if record.is_caught else undone(outcome.candidates),
        )
        return replace(
            record,
            shown=shown,
            planned=replace(record.planned, step=shown.step),
            use=record.use and self._masked_use(record.use),
            outcome=outcome,
            failure=self.failure(Failure(failed.cause, failed.message, failed.expected, failed.found))
            if failed
            else None,
            proofs=list(map(undone, record.proofs)),
            effect=undone(record.effect),
        )

    def _masked_use(self, use: LocatorUse) -> LocatorUse:
        data = map_strings(use.dump(), self.secrets.source, keep={"locator", "path", "quote"})
        return LocatorUse.model_validate(data | {"locator": self.secrets.locator(use.locator)})

    def failure(self, failure: Failure) -> Failure:
        text = self.secrets.text
        message, found = text(failure.message), text(failure.found, weak=True)
        return replace(failure, message=message, expected=text(failure.expected, weak=True), found=found)


def _new_step(read: ReadCall, locator: Locator | None) -> PlannedStep:
    """Plan a step that has never passed. It is not healed: the suite may well expect it to fail."""
    return PlannedStep(read.step, known=(KnownRoute(Route(locator=locator)),) if locator else (), may_heal=False)
