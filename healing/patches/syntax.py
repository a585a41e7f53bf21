"""What patching needs to know of a statement in either language: its method calls, and where each piece of them is.

Positions count characters of the statement's text.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from engine.redact.redaction import MASK


class Unpatchable(Exception):
    """Says why a line is left as it is."""


class Span(NamedTuple):
    start: int
    end: int


class Edit(NamedTuple):
    start: int
    end: int
    text: str


class Unknown(Enum):
    COMPUTED = "Only a run knows its value."
    PATTERN = "A regular expression that is written out."


@dataclass(frozen=True)
class Argument:
    span: Span
    """With its keyword, if it has one."""
    value_span: Span
    value: object
    """A literal's value, or an `Unknown`."""

    @property
    def is_computed(self) -> bool:
        return self.value is Unknown.COMPUTED or (isinstance(self.value, str) and MASK in self.value)


@dataclass(eq=False)
class SourceCall:
    """A method call, or an attribute, such as Python's `first`. Names are in Python's spelling."""

    name: str
    name_span: Span
    receiver_span: Span
    end: int
    arguments: list[Argument] = field(default_factory=list)
    options: dict[str, Argument] = field(default_factory=dict)
    options_span: Span | None = None
    """In JavaScript it includes the braces."""
    is_attribute: bool = False
    is_opaque: bool = False
    """Some of its arguments are not spelt out, as in `**options`."""
    receiver: "SourceCall | None" = None
    statement: Span | None = None
    """The plain statement whose running makes the call, if another can be put before it."""


class Surroundings(NamedTuple):
    """What a file says about one of its statements. Lines count from 1."""

    first_line: int
    last_line: int
    block: int
    is_async: bool
    page: str


def edited(text: str, edits: Iterable[Edit]) -> str:
    pieces, done = [], 0
    for start, end, replacement in sorted(edits):
        if start < done:
            raise Unpatchable("Two heals would change the same text.")
        pieces += [text[done:start], replacement]
        done = end
    return "".join([*pieces, text[done:]])


def character_positions(data: bytes, skipped: int) -> Callable[[int], int]:
    """Return a function from a parser's byte offset to a position in the text after `skipped` characters."""
    if data.isascii():
        return lambda offset: offset - skipped
    return lambda offset: len(data[:offset].decode()) - skipped
