"""One test's browser context: its tabs, its requests, and what has gone wrong so far."""

import time
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from playwright.sync_api import Browser, BrowserContext, Error, Page, Request

from bdd.export.runtime.activity import ASK_ACTIVITY
from bdd.export.runtime.settings import environment, setup_for, timeout_ms
from bdd.export.runtime.timing import open_contexts, sleep
from bdd.export.runtime.variables import control, remembered
from engine.network.addresses import Site
from engine.portable.browser_tabs import BrowserTabs
from engine.portable.waiting import Deadline, Waiter
from engine.probe import evaluate, track_activity

MAIN_TAB = "main"
STREAMS = ("eventsource", "websocket", "media", "image", "font", "manifest")
POLLING_AFTER = 3
LONG_POLL_SECONDS = 10

sessions: dict[BrowserContext, "Session"] = {}


class Activity(NamedTuple):
    loading: bool
    """A request is pending, or the page says that it is loading."""
    waiting: bool
    """A timer is due."""
    quiet: float
    """Seconds since anything changed or moved."""
    unchanged: float
    """The same, with animations left out."""


class Session(BrowserTabs):
    def __init__(self, browser: Browser, tags: list[str]) -> None:
        remembered.clear()
        control.reset()
        self.setup = setup_for(tags)
        self.site = Site(self.setup.origin, environment().get("BASE_URL", ""), self.setup.base_url)
        self.refused_entry = ""
        """The name of a field that did not take what the last step entered."""
        self.soft_failures: list[str] = []
        self._requests: dict[Request, float] = {}
        self._answered: Counter[str] = Counter()

        super().__init__(browser.new_context(viewport={"width": 1280, "height": 720}, has_touch=self.setup.touch))
        self.context.set_default_timeout(timeout_ms())
        sessions[self.context] = self
        open_contexts.append(self.context)
        track_activity(self.context)
        self.context.on("dialog", self.dialogs.reply)
        self.context.on("request", self._started)
        self.context.on("requestfinished", self._ended)
        self.context.on("requestfailed", self._ended)
        self.open_tab(MAIN_TAB)
        self.forget_events()

    def start(self) -> None:
        """Fail a test that has a statement left out, since it could do harm as well as pass falsely."""
        if self.setup.problem:
            raise AssertionError(self.setup.problem)

    def finish(self) -> None:
        """Let the last action's requests end, and fail for whatever went wrong on the way."""
        sleep(0.05)
        Deadline(1000).watch(lambda: not self._requests)
        if failures := [*self.soft_failures, *filter(None, [self.fault])]:
            raise AssertionError("\n\n".join(failures))

    def prepare_teardown(self) -> None:
        """Keep a fault for the test's end, so that it does not stop the teardown."""
        self.soft_failures += filter(None, [self.fault])
        self.refused_entry = ""
        self.dialogs.drop_plans()

    def close(self) -> None:
        del sessions[self.context]
        open_contexts.remove(self.context)
        self.context.close()

    @property
    def fault(self) -> str:
        """What went wrong in an earlier step, and must stop the test before its next."""
        refusal = f"The field {self.refused_entry!r} did not take the entry." if self.refused_entry else ""
        return str(self.dialogs.failure or refusal)

    @property
    def is_loading(self) -> bool:
        return any(
            time.monotonic() - started < LONG_POLL_SECONDS and self._answered[_path(request)] < POLLING_AFTER
            for request, started in self._requests.items()
        )

    def acting(self) -> None:
        """Note an input. What follows is its consequence, even from an address that had been polled."""
        self._answered.clear()

    def activity(self, page: Page, horizon: float) -> Activity:
        """Say what the page is doing. Timers count if they are due within `horizon` seconds."""
        with suppress(Error):
            answer = evaluate(page, ASK_ACTIVITY, horizon * 1000)
            quiet = 0 if answer["moving"] else answer["quiet"] / 1000
            return Activity(self.is_loading or answer["loading"], answer["waiting"], quiet, answer["quiet"] / 1000)
        return Activity(loading=True, waiting=False, quiet=0, unchanged=0)

    def _watch(self, page: Page) -> None:
        super()._watch(page)
        page.on("domcontentloaded", _start_probe)

    def _started(self, request: Request) -> None:
        if request.resource_type not in STREAMS:
            self._requests[request] = time.monotonic()

    def _ended(self, request: Request) -> None:
        if self._requests.pop(request, None):
            self._answered[_path(request)] += 1


def waiter_for(page: Page, timeout: float | None) -> Waiter:
    return Waiter(page, timeout, sessions[page.context])


def _start_probe(page: Page) -> None:
    """Load the probe into a new document, so that it can tell what the test's input changes there."""
    with suppress(Error):  # The page may have moved on.
        evaluate(page, "() => null")


def _path(request: Request) -> str:
    return request.url.partition("?")[0]
