"""A test that a file declares, before it has been read."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from recordings.formats.reader.transcript import Transcript

_MAX_TITLE = 200
_MAX_TAG = 60
_SHARED = "This runs once for several tests, which cannot be converted: every test starts with a browser of its own."


@dataclass
class Case:
    name: str
    line: int
    play: Callable[[], None]
    """Reads the test, with its hooks or fixtures, into the interpreter's current transcript."""
    groups: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)


def title(text: str) -> str:
    return " ".join(text[: 10 * _MAX_TITLE].split())[:_MAX_TITLE]


def tag(text: str) -> str:
    return "@" + re.sub(r"\s+", "-", text[:_MAX_TAG].strip().lstrip("@"))


@contextmanager
def run_once(transcript: Transcript, line: int, *, shared: bool) -> Iterator[None]:
    """Report set-up that tests share, if it uses the browser. Only launching or closing it is fine."""
    steps, pages = len(transcript.drafts), len(transcript.pages)
    yield
    if shared and (len(transcript.pages) > pages or any(d.action != "close" for d in transcript.drafts[steps:])):
        transcript.problem(_SHARED, line)
