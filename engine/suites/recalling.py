"""Finds which remembered step a call is, though the test may have made its record under a new name."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TypeVar

from engine.effects.inputs import is_input
from engine.model.locators import Locator
from engine.model.steps import Step
from engine.redact.redaction import map_strings
from engine.suites.records import Memory, RememberedStep, as_data, from_data

T = TypeVar("T")

SHORTEST_NAME = 4
NOT_TEXT = {"kind", "role", "tag", "can", "type", "action", "answer", "source", "method", "flags", "data", "script"}


@dataclass(frozen=True)
class Renaming:
    """The texts that a run has in place of the remembered ones, such as a generated name for an order."""

    pairs: tuple[tuple[str, str], ...] = ()

    @property
    def undone(self) -> "Renaming":
        return Renaming(tuple((now, before) for before, now in reversed(self.pairs)))

    def __call__(self, value: T) -> T:
        if not self.pairs or value is None:
            return value
        return from_data(type(value), map_strings(as_data(value), self._renamed, keep=NOT_TEXT))

    def _renamed(self, text: str) -> str:
        for before, now in self.pairs:
            text = text.replace(before, now)
        return text


@dataclass(frozen=True)
class Recalled:
    remembered: RememberedStep
    renaming: Renaming


class Recall:
    """One owner's memory during one test. Each remembered step is taken at most once."""

    def __init__(self, memory: Memory) -> None:
        self.memory, self.renaming = memory, Renaming()
        self._left = list(memory.steps)
        self._next = 0

    @property
    def expected(self) -> list[RememberedStep]:
        """The steps that followed the latest one last time."""
        return self._left[self._next :]

    def take(self, key: str, step: Step, locator: Locator | None) -> Recalled | None:
        found = next(self._matches(key, step, locator), None)
        if found:
            self._next = next(place for place, each in enumerate(self._left) if each.id == found.remembered.id)
            del self._left[self._next]
            self.renaming = found.renaming if found.renaming.pairs else self.renaming
        return found

    def _matches(self, key: str, step: Step, locator: Locator | None) -> Iterator[Recalled]:
        """Yield the same call with the same locator, then with a renamed record, then one whose lines were edited."""
        same_call = [each for each in (*self.expected, *self._left[: self._next]) if each.key == key]
        for renaming in (self.renaming, Renaming()):
            yield from (Recalled(each, renaming) for each in same_call if renaming(each.locator) == locator)
        for each in same_call:
            if locator and (pairs := _renamed_records(each, self.renaming, locator)):
                yield Recalled(each, Renaming((*self.renaming.pairs, *pairs)))
        for each in self.expected[:1]:
            before = each.planned.step
            if (before.action, before.negated, self.renaming(each.locator)) == (step.action, step.negated, locator):
                yield Recalled(replace(each, is_recent=False), self.renaming)


def _renamed_records(remembered: RememberedStep, so_far: Renaming, locator: Locator) -> list[tuple[str, str]]:
    """Return the texts by which the locator differs, if they only say which record it is about.

    A control's own words never do: a helper that clicked Approve and now clicks Reject makes another step.
    """
    before, planned = so_far(remembered.locator), remembered.planned
    if before is None:
        return []
    texts = zip(_texts(before.dump()), _texts(locator.dump()), strict=False)
    pairs = list(dict.fromkeys((old, new) for old, new in texts if old != new))
    if Renaming(tuple(pairs))(before) != locator or any(len(text) < SHORTEST_NAME for pair in pairs for text in pair):
        return []
    if planned.fingerprint is None:
        return pairs
    snapshot = so_far(planned.fingerprint.snapshot)
    around, own = " ".join(snapshot.record), f"{snapshot.words} {snapshot.text}"
    if is_input(planned.step):
        return pairs if all(old in around and old not in own for old, _ in pairs) else []
    return pairs if all(old in around or old in own for old, _ in pairs) else []


def _texts(data: object) -> Iterator[str]:
    if isinstance(data, dict):
        data = list(data.values())
    if isinstance(data, list):
        yield from (text for each in data for text in _texts(each))
    elif isinstance(data, str):
        yield data
