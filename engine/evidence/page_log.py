"""Notes a scenario's console lines and requests. It asks the browser nothing, so it adds no wait to a step."""

import time
from collections import deque
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from playwright.async_api import BrowserContext, ConsoleMessage, Request, Response, WebError

from engine.effects.recorder import UNPROMPTED
from engine.model.journal import ConsoleLine, Exchange, storable
from engine.redact.url_hashes import hash_urls

MOST_LINES = 50
MOST_EXCHANGES = 60
MOST_OPEN = 500
TEXT_LIMIT = 500
LONGEST_READ = 8000
"""Text is masked before it is cut to `TEXT_LIMIT`, since half a secret would not be recognised."""
LEVELS = {"exception": 0, "error": 1, "assert": 1, "warning": 2}
CONTENT = ("document", "fetch", "xhr")

Entry = TypeVar("Entry")


@dataclass
class _Line:
    at: float
    level: str
    text: str
    source: str


@dataclass
class _Call:
    at: float
    request: Request
    status: int = 0
    ended: float | None = None
    failure: str = ""

    @property
    def rank(self) -> int:
        went_wrong = self.status >= 400 or bool(self.failure) or self.ended is None
        return (0 if went_wrong else 2) + (self.request.resource_type not in CONTENT)


class _Entries(Generic[Entry]):
    """Holds a bounded number of entries, of the lowest ranks. Of each rank, the first few and the latest stay."""

    def __init__(self, room: int) -> None:
        self.room = room
        self._ranks: dict[int, deque[Entry]] = {}

    def add(self, rank: int, entry: Entry) -> None:
        entries = self._ranks.setdefault(rank, deque())
        entries.append(entry)
        if len(entries) > self.room:
            del entries[self.room // 2]

    def take(self) -> list[Entry]:
        ranks, self._ranks = self._ranks, {}
        return [entry for rank in sorted(ranks) for entry in ranks[rank]][: self.room]


class PageLog:
    def __init__(self, with_real_error: Callable[[str, str], str] = lambda text, url: text) -> None:
        self._with_real_error = with_real_error
        self._lines = _Entries[_Line](MOST_LINES)
        self._calls = _Entries[_Call](MOST_EXCHANGES)
        self._open: dict[Request, _Call] = {}
        self._taken_at = 0.0
        self.mocked: Container[Request] = ()

    def watch(self, context: BrowserContext) -> None:
        context.on("console", self._logged)
        context.on("weberror", self._thrown)
        context.on("request", self._sent)
        context.on("response", self._answered)
        context.on("requestfinished", self._ended)
        context.on("requestfailed", self._ended)

    def _logged(self, message: ConsoleMessage) -> None:
        if message.text.startswith(UNPROMPTED):
            return
        place = message.location
        source = f"{place['url']}:{place['lineNumber'] + 1}" if place.get("lineNumber") else place.get("url", "")
        text = self._with_real_error(message.text[:LONGEST_READ], "" if place.get("lineNumber") else source)
        line = _Line(time.monotonic(), message.type, text, source[:LONGEST_READ])
        self._lines.add(LEVELS.get(line.level, 3), line)

    def _thrown(self, thrown: WebError) -> None:
        error = thrown.error
        text = f"{error.name}: {error.message}" if error.name else error.message
        frames = (line.strip() for line in (error.stack or "")[:LONGEST_READ].splitlines())
        source = next((line.rpartition(" ")[2].strip("()") for line in frames if line.startswith("at ")), "")
        self._lines.add(0, _Line(time.monotonic(), "exception", text[:LONGEST_READ], source))

    def _sent(self, request: Request) -> None:
        if request.url.startswith("http"):
            self._open[request] = _Call(time.monotonic(), request)
            if len(self._open) > MOST_OPEN:
                del self._open[next(iter(self._open))]

    def _answered(self, response: Response) -> None:
        if call := self._open.get(response.request):
            call.status = response.status

    def _ended(self, request: Request) -> None:
        if call := self._open.pop(request, None):
            call.ended, call.failure = time.monotonic(), self._with_real_error(request.failure or "", request.url)
            self._calls.add(call.rank, call)

    def take(
        self, began: float, scrub: Callable[[str], str], *, failed: bool
    ) -> tuple[tuple[ConsoleLine, ...], tuple[Exchange, ...]]:
        """Return what has happened since the last call, timed from `began`."""

        def clean(text: str) -> str:
            return storable(hash_urls(scrub(text)), TEXT_LIMIT)

        for call in self._open.values():
            if failed or call.at >= self._taken_at:
                self._calls.add(call.rank, call)
        self._taken_at = time.monotonic()
        console = tuple(
            ConsoleLine(at_ms=max(0, _ms(began, e.at)), level=e.level, text=clean(e.text), source=clean(e.source))
            for e in sorted(self._lines.take(), key=lambda line: line.at)
        )
        return console, tuple(_exchanges(self._calls.take(), began, clean, self.mocked))


def _exchanges(
    calls: list[_Call], began: float, clean: Callable[[str], str], mocked: Container[Request]
) -> Iterable[Exchange]:
    for call in sorted(calls, key=lambda call: call.at):
        yield Exchange(
            at_ms=_ms(began, call.at),
            method=call.request.method[:20],
            url=clean(call.request.url[:LONGEST_READ]),
            kind=call.request.resource_type,
            status=call.status,
            duration_ms=None if call.ended is None else _ms(call.at, call.ended),
            failure=call.failure,
            mocked=call.request in mocked,
        )


def _ms(start: float, end: float) -> int:
    return round((end - start) * 1000)
