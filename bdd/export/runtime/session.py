"""One test's browser contexts: their tabs, their requests, and what has gone wrong so far."""

import time
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, ExitStack, suppress
from typing import Any, NamedTuple

from playwright.sync_api import Browser, BrowserContext, Error, Page, Request

from bdd.export.runtime.activity import ASK_ACTIVITY
from bdd.export.runtime.settings import browser_settings, environment, known_devices, setup_for, timeout_ms
from bdd.export.runtime.timing import open_contexts, sleep
from bdd.export.runtime.variables import control, hidden, remembered, reset_hidden
from engine.network.addresses import Site, origin
from engine.portable.browser_tabs import BrowserTabs
from engine.portable.site_proxy import SiteProxy
from engine.portable.waiting import Deadline, Waiter
from engine.probe import evaluate, track_activity

MAIN_TAB = "main"
STREAMS = ("eventsource", "websocket", "media", "image", "font", "manifest")
POLLING_AFTER = 3
LONG_POLL_SECONDS = 10

sessions: dict[BrowserContext, "Session"] = {}
EXTENSIONS: list[Callable[["Session"], AbstractContextManager[None]]] = []
"""What a module that only some suites have does around each test. It adds that when it is imported."""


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
        reset_hidden()
        control.reset()
        self.setup = setup_for(tags)
        self.site = Site(self.setup.origin, environment().get("BASE_URL", ""), self.setup.base_url)
        self.refused_entry = ""
        """The name of a field that did not take what the last step entered."""
        self.soft_failures: list[str] = []
        self.secrets = hidden
        self._browser = browser
        self._extensions = ExitStack()
        self._requests: dict[BrowserContext, dict[Request, float]] = {}
        self._answered: Counter[str] = Counter()

        own = origin(self.site.base_url or self.setup.origin or self.setup.base_url)
        self._settings, self._closing = browser_settings().with_secrets(environment(), own), ExitStack()
        self.site_proxy = SiteProxy(self._settings)
        self._proxy = self._closing.enter_context(self.site_proxy.listening()) if self._settings.needs_proxy else None

        super().__init__(self._new_context())
        self.open_tab(MAIN_TAB)
        self.forget_events()

    def _new_context(self) -> BrowserContext:
        usual: dict[str, Any] = {"viewport": {"width": 1280, "height": 720}, "has_touch": self.setup.touch}
        given = self._settings.context_options(known_devices, "chromium", is_first=not self._requests)
        context = self._browser.new_context(**usual | given, proxy=self._proxy)
        context.set_default_timeout(timeout_ms())
        sessions[context], self._requests[context] = self, {}
        open_contexts.append(context)
        track_activity(context)
        context.on("dialog", lambda dialog: self.dialogs.reply(dialog))
        context.on("request", lambda request: self._started(context, request))
        context.on("requestfinished", lambda request: self._ended(context, request))
        context.on("requestfailed", lambda request: self._ended(context, request))
        return context

    def start(self) -> None:
        """Fail a test that has a statement left out, since it could do harm as well as pass falsely."""
        if self.setup.problem:
            raise AssertionError(self.setup.problem)
        for extension in EXTENSIONS:
            self._extensions.enter_context(extension(self))

    def finish(self) -> None:
        """Let the last action's requests end, and fail for whatever went wrong on the way."""
        sleep(0.05)
        Deadline(1000).watch(lambda: not any(self._requests.values()))
        if failures := [*self.soft_failures, *filter(None, [self.fault])]:
            raise AssertionError("\n\n".join(failures))

    def prepare_teardown(self) -> None:
        """Keep a fault for the test's end, so that it does not stop the teardown."""
        self.soft_failures += filter(None, [self.fault])
        self.refused_entry = ""
        self.drop_plans()

    def close(self) -> None:
        self._extensions.close()
        for context in self._requests:
            del sessions[context]
            open_contexts.remove(context)
            context.close()
        self._closing.close()

    @property
    def fault(self) -> str:
        """What went wrong in an earlier step, and must stop the test before its next."""
        refusal = f"The field {self.refused_entry!r} did not take the entry." if self.refused_entry else ""
        return str(self.dialogs.failure or refusal)

    def _is_sending(self) -> bool:
        return any(map(self.is_loading, self.contexts))

    def is_loading(self, context: BrowserContext) -> bool:
        return any(
            time.monotonic() - started < LONG_POLL_SECONDS and self._answered[_path(request)] < POLLING_AFTER
            for request, started in self._requests[context].items()
        )

    @property
    def traffic(self) -> "Session":
        """What follows the requests, by the name that it has in a run."""
        return self

    def check_request(self, url: str, sent: Iterable[str]) -> None:
        """An exported test may reach any host, with a request as with a page."""

    def acting(self) -> None:
        """Note an input. What follows is its consequence, even from an address that had been polled."""
        self._answered.clear()

    def activity(self, page: Page, horizon: float) -> Activity:
        """Say what the page is doing. Timers count if they are due within `horizon` seconds."""
        with suppress(Error):
            answer = evaluate(page, ASK_ACTIVITY, horizon * 1000)
            quiet = 0 if answer["moving"] else answer["quiet"] / 1000
            is_loading = self.is_loading(page.context) or answer["loading"]
            return Activity(is_loading, answer["waiting"], quiet, answer["quiet"] / 1000)
        return Activity(loading=True, waiting=False, quiet=0, unchanged=0)

    def _watch(self, page: Page) -> None:
        super()._watch(page)
        page.on("domcontentloaded", _start_probe)

    def _started(self, context: BrowserContext, request: Request) -> None:
        if request.resource_type not in STREAMS:
            self._requests[context][request] = time.monotonic()

    def _ended(self, context: BrowserContext, request: Request) -> None:
        if self._requests[context].pop(request, None):
            self._answered[_path(request)] += 1


def waiter_for(page: Page, timeout: float | None) -> Waiter:
    return Waiter(page, timeout, sessions[page.context])


def _start_probe(page: Page) -> None:
    """Load the probe into a new document, so that it can tell what the test's input changes there."""
    with suppress(Error):  # The page may have moved on.
        evaluate(page, "() => null")


def _path(request: Request) -> str:
    return request.url.partition("?")[0]
