"""Reports what a page is doing: its requests, timers and changes. `portable.waiting.Settling` judges by that."""

import asyncio
import hashlib
import re
import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import urlsplit
from weakref import WeakKeyDictionary

from playwright.async_api import BrowserContext, Error, Frame, Page, Request, Response

from engine import probe
from engine.model.snapshots import Fingerprint

POLLING_AFTER = 3
LONG_POLL_SECONDS = 10
ASK_ACTIVITY = """horizon => {
    const loading = document.readyState !== "complete";
    let answer = { loading, waiting: false, moving: false, quiet: performance.now(), version: performance.timeOrigin };
    const hear = event => (answer = JSON.parse(event.detail));
    addEventListener("pacts:activity", hear);
    dispatchEvent(new CustomEvent("pacts:ask-activity", { detail: horizon }));
    removeEventListener("pacts:activity", hear);
    return answer;
}"""
"""`probe/handlers.js` answers, except in a sandboxed frame, which runs no script and so has no timer."""
WORD = re.compile(r"[A-Za-z][a-z]{2,}(?:(?:[A-Z]|[_.-][A-Za-z])[a-z]+)*")
"""Such as `events`, `GetCart` or `long_poll`, and hardly ever a random id."""
IGNORED = ("eventsource", "websocket", "media", "image", "font", "ping", "manifest")


@dataclass(frozen=True)
class Activity:
    loading: bool
    """A request or the page itself says that content is still on its way."""
    waiting: bool
    """A timer is due."""
    quiet: float
    """Seconds since anything changed."""
    version: str


class Traffic:
    """Watches the requests of a scenario's browser contexts. One user's page does not wait for another's."""

    def __init__(self) -> None:
        self._open: dict[Request, float] = {}
        self._contexts: WeakKeyDictionary[Request, BrowserContext] = WeakKeyDictionary()
        self._ended_at: dict[BrowserContext, float] = {}
        self._answered: Counter[str] = Counter()
        self._usually_open: set[str] = set()
        self.acted_at = time.monotonic()
        self.held: set[Request] = set()
        """A held request is not on its way."""
        self.statuses: dict[Frame, int] = {}

    def watch(self, context: BrowserContext) -> None:
        context.on("request", lambda request: self._started(context, request))
        context.on("response", self._responded)
        context.on("requestfinished", self._ended)
        context.on("requestfailed", self._ended)

    def acting(self) -> None:
        """Note an input. What follows is its consequence, even from an address that had been polled."""
        self.acted_at = time.monotonic()
        self._answered.clear()

    def open_keys(self) -> tuple[str, ...]:
        """Return the keys of the unanswered requests, other than those for a document."""
        return tuple(sorted({_key(request) for request in self._open if not request.is_navigation_request()}))

    def expect_open(self, fingerprints: Iterable[Fingerprint | None]) -> None:
        """Note the requests that were open when the current step last found its element."""
        self._usually_open = {key for each in fingerprints if each for key in each.open_requests}

    def pending(self, since: float = 0, context: BrowserContext | None = None) -> bool:
        """Whether a request is on its way. One that is usually open counts only at first, in case it is just slow."""
        long_ago = time.monotonic() - LONG_POLL_SECONDS
        return any(
            started >= since
            and request not in self.held
            and context in (None, self._contexts[request])
            and not (started < long_ago and self._is_usually_open(request))
            for request, started in self._open.items()
        )

    def forget_long_polls(self) -> None:
        """Stop waiting for requests that are usually open, or have long been open since before the last action."""
        oldest = min(self.acted_at, time.monotonic() - LONG_POLL_SECONDS)
        self._open = {
            request: started
            for request, started in self._open.items()
            if started >= oldest and not self._is_usually_open(request)
        }

    def _is_usually_open(self, request: Request) -> bool:
        return bool(self._usually_open) and _key(request) in self._usually_open

    def _started(self, context: BrowserContext, request: Request) -> None:
        is_content = request.resource_type not in IGNORED and not request.url.startswith("blob:")
        if is_content and self._answered[request.url.partition("?")[0]] < POLLING_AFTER:
            self._open[request], self._contexts[request] = time.monotonic(), context

    def _responded(self, response: Response) -> None:
        request = response.request
        if request.is_navigation_request():
            try:
                frame = request.frame
            except Error:  # A popup's first request comes before its frame exists.
                return
            self.statuses[frame] = response.status
            # The old document's requests end with it, but the browser does not always say so.
            for stale in [each for each in self._open if not each.is_navigation_request() and _frame(each) is frame]:
                del self._open[stale]
        elif "event-stream" in response.headers.get("content-type", ""):
            self._ended(request)

    def _ended(self, request: Request) -> None:
        if self._open.pop(request, None) is not None:
            self._ended_at[self._contexts[request]] = time.monotonic()
            self._answered[request.url.partition("?")[0]] += 1

    async def activity(self, page: Page, horizon: float) -> Activity:
        async def ask(frame: Frame) -> dict[str, float] | None:
            try:
                return dict(await asyncio.wait_for(probe.evaluate(frame, ASK_ACTIVITY, horizon * 1000), 1))
            except (Error, TimeoutError):
                return None

        main, *children = await asyncio.gather(*map(ask, live_frames(page)))
        frames = [frame for frame in (main, *children) if frame]
        quiet = [0 if frame["moving"] else frame["quiet"] / 1000 for frame in frames]
        busy_at = max(self.acted_at, self._ended_at.get(page.context, 0))
        return Activity(
            loading=main is None or self.pending(context=page.context) or any(frame["loading"] for frame in frames),
            waiting=any(frame["waiting"] for frame in frames),
            quiet=min([time.monotonic() - busy_at, *quiet]),
            version=" ".join(str(frame["version"]) for frame in frames),
        )


def live_frames(page: Page) -> list[Frame]:
    """Return the main frame, then the frames that have a document. A lazy one would never answer."""
    return [page.main_frame, *(frame for frame in page.frames if frame.parent_frame and frame.url)][:20]


def _key(request: Request) -> str:
    return request_key(request.method, request.url, (request.post_data_buffer or b"")[:2000].decode(errors="replace"))


def request_key(method: str, url: str, body: str) -> str:
    """Return what identifies a request from run to run: its words, without its host, ids, cursors and timestamps.

    It is a digest, since an address or a body may hold a secret.
    """
    parts = urlsplit(url)
    pieces = re.findall(r"[\w.~%-]+", f"{parts.path} {parts.query} {body}")
    words = [piece for piece in pieces if WORD.fullmatch(piece)]
    return hashlib.sha256(" ".join([method, *words]).encode()).hexdigest()[:12]


def _frame(request: Request) -> Frame | None:
    try:
        return request.frame
    except Error:
        return None
