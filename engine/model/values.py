"""The values that steps and locators hold: plain text, text with variables in it, and patterns."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, field_validator

from engine.model.errors import Cause, StepFailed

Variables = Mapping[str, str]

FLAGS = {"i": re.IGNORECASE, "m": re.MULTILINE, "s": re.DOTALL}


class Frozen(BaseModel):
    """Typed, immutable data that is stored as JSON."""

    model_config = ConfigDict(frozen=True)

    def dump(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)


class Variable(Frozen):
    """A project variable or secret, or a value that an earlier step remembered."""

    name: str
    default: str | None = None
    fallback: str = ""
    """Another variable to read when this one has no value. It stands in for a default that is a password."""


class Template(Frozen):
    """Text that is complete only once its variables are known."""

    pieces: tuple[str | Variable, ...]


class Pattern(Frozen):
    """A regular expression. The browser evaluates it, never PACTS."""

    source: str
    flags: tuple[Literal["i", "m", "s"], ...] = ()

    @field_validator("source")
    @classmethod
    def _fits_between_slashes(cls, source: str) -> str:
        """That is how Gherkin writes it, and how Playwright passes it in a selector."""

        def escaped(found: re.Match[str]) -> str:
            character = found[0][-1]
            if not character.isprintable() and character <= "\uffff":
                return r"\n" if character == "\n" else rf"\u{ord(character):04x}"
            return {"/": r"\/", "\\": r"\\"}.get(character, found[0])

        return re.sub(r"\\?.", escaped, source, flags=re.DOTALL)


Value = str | Template | Pattern


class NoValue(StepFailed):
    def __init__(self, name: str) -> None:
        super().__init__(Cause.DATA_ISSUE, f"The variable {name} has no value. Add it to the project's variables.")
        self.name = name


def resolve(value: Value, variables: Variables) -> str | re.Pattern[str]:
    """Return what Playwright is given for `value`."""
    if isinstance(value, Pattern):
        return re.compile(value.source, sum(FLAGS[flag] for flag in value.flags))
    if isinstance(value, Template):
        return "".join(piece if isinstance(piece, str) else _look_up(piece, variables) for piece in value.pieces)
    return value


def _look_up(variable: Variable, variables: Variables) -> str:
    found = variables.get(variable.name, variables.get(variable.fallback, variable.default))
    if found is None:
        raise NoValue(variable.name)
    return found


def variables_in(part: object) -> Iterator[Variable]:
    """Yield each variable that a value, a locator or a tuple of them reads."""
    if isinstance(part, Variable):
        yield part
    elif isinstance(part, Frozen):
        yield from variables_in(tuple(value for _, value in part))
    elif isinstance(part, tuple):
        for each in part:
            yield from variables_in(each)


def plain(value: Value | None) -> str:
    """Return the words of `value` that are known before a run."""
    if isinstance(value, Pattern):
        return " ".join(re.sub(r"\\u[0-9a-f]{4}|\\[a-zA-Z]|\{[\d,]+\}|[\\^$.*+?()\[\]|]", " ", value.source).split())
    if isinstance(value, Template):
        return " ".join(piece.strip() for piece in value.pieces if isinstance(piece, str))
    return value or ""
