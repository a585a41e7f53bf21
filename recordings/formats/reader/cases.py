"""A test that a file declares, before it has been read."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from recordings.formats.reader.step_builder import StepBuilder, is_harmless

RUN_AS_IT_IS = "Run the suite as it is with `pacts exec`, or copy what the test needs into this file."
FOREIGN_FIXTURE = f"A fixture that is defined outside the file cannot be converted. {RUN_AS_IT_IS}"

_MAX_TITLE = 200
_MAX_TAG = 60
_SHARED = "This runs once for several tests, which cannot be converted: every test starts with a browser of its own."


@dataclass
class Case:
    name: str
    line: int
    play: Callable[[], None]
    """Reads the test, with its hooks or fixtures, into the interpreter's current builder."""
    groups: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    description: str = ""


def title(text: str) -> str:
    return " ".join(text[: 10 * _MAX_TITLE].split())[:_MAX_TITLE]


def words(identifier: str) -> str:
    """Turn the name of a function or class into a title."""
    spaced = re.sub(r"(?<=[a-z])[A-Z](?=[a-z])", lambda capital: f" {capital[0].lower()}", identifier)
    text = title(spaced.replace("_", " "))
    return "" if text.lower() == "example" else text[:1].upper() + text[1:]


def row_name(name: str, label: str) -> str:
    return f"{name} ({label})" if name else label[:1].upper() + label[1:]


def tag(text: str) -> str:
    return "@" + re.sub(r"\s+", "-", text[:_MAX_TAG].strip().lstrip("@"))


@contextmanager
def run_once(builder: StepBuilder, line: int, *, shared: bool) -> Iterator[None]:
    """Report set-up that tests share, if it uses the browser. Only launching or closing it is fine."""
    steps, pages = len(builder.drafts), len(builder.pages)
    yield
    added = builder.drafts[steps:] if shared else []
    for draft in (each for one in added for each in (one, *one.then)):
        draft.is_shared = True
    if (shared and len(builder.pages) > pages) or any(one.action != "close" and not is_harmless(one) for one in added):
        builder.problem(_SHARED, line)
