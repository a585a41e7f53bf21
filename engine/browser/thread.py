"""Keeps one warm browser per process, on a thread of its own.

Django's ORM refuses to run on a thread that has an event loop, so a scenario plays over there and its outcomes come
back through a queue. Being asynchronous, it can be cancelled in the middle of any wait.
"""

import asyncio
import atexit
import queue
import shutil
import threading
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, suppress
from functools import cache

from playwright.async_api import Browser, BrowserType, Error, Playwright, async_playwright

from engine import probe
from engine.actions.control import TEARDOWNS
from engine.browser import remote
from engine.browser.contexts import BrowserGone, ContextPool
from engine.browser.executables import find_browser, why_missing
from engine.browser.launching import NO_DISPLAY, has_display, how_to_install
from engine.browser.switches import switches
from engine.evidence.video_and_trace import raw_traces
from engine.locate.attempts import Healer
from engine.model.errors import Cause, StepFailed
from engine.model.plans import Launch, Plan, Report
from engine.run.scenario import run_scenario
from engine.run.sequence import Stop
from engine.run.services import ServiceCall, ServiceClient, Services

STOP_CHECK_SECONDS = 0.2
IDLE_SECONDS = 300

# A full Chromium builds its address bar for every context, even headless, which doubles what a scenario costs to start.
UNSEEN_INTERFACE = "WebUIOmniboxPopup WebUIOmniboxAimPopup WebUIReloadButton InitialWebUI PreloadTopChromeWebUI"
# Chromium reads only the last --disable-features, so ours must repeat those that Playwright relies on.
PLAYWRIGHTS_OWN = """AvoidUnnecessaryBeforeUnloadCheckSync AvoidCorsURLLoaderRestartOnRedirect
    DestroyProfileOnBrowserClose HttpsUpgrades HttpsFirstBalancedModeAutoEnable PaintHolding
    ThirdPartyStoragePartitioning TcpPortRandomizationWin LensOverlay MediaRouter OptimizationHints
    NetworkTimeServiceQuerying AimEnabled PreconnectToSearch SuppressFullscreenFromUnfocusedView
    msForceBrowserSignIn msEdgeUpdateLaunchServicesPreferredVersion"""
DISABLED_FEATURES = f"{UNSEEN_INTERFACE} SpareRendererForSitePerProcess {PLAYWRIGHTS_OWN}".split()
CHROMIUM_FLAGS = ["--disable-features=" + ",".join(DISABLED_FEATURES)]


class BrowserThread:
    def __init__(self) -> None:
        self.loop = asyncio.new_event_loop()
        self.contexts = ContextPool()
        self._launching = asyncio.Lock()
        self._playwright: Playwright | None = None
        self._browser: Browser | None = None
        self._launched: Launch | None = None
        self._users = 0
        self._idle_timer: asyncio.Task[None] | None = None
        threading.Thread(target=self.loop.run_forever, name="browser", daemon=True).start()
        atexit.register(self.close)

    async def browser(self, launch: Launch, instead_of: Browser | None = None) -> Browser:
        """Return the warm browser, or start one. A process has one run at a time, so none of another kind is in use."""
        async with self._launching:
            warm = self._browser
            if warm is None or warm is instead_of or launch != self._launched or not warm.is_connected():
                await self.discard()
                warm = self._browser = await self._launch(launch)
                self._launched = launch
            return warm

    @asynccontextmanager
    async def in_use(self) -> AsyncIterator[None]:
        """Keep the browser open for the block. An idle one is closed, as it takes several times a worker's memory."""
        self._users += 1
        if self._idle_timer:
            self._idle_timer.cancel()
        try:
            yield
        finally:
            self._users -= 1
            if not self._users:
                self._idle_timer = asyncio.create_task(self._close_when_idle())

    async def _close_when_idle(self) -> None:
        await asyncio.sleep(IDLE_SECONDS)
        self._idle_timer = None  # From here on, a scenario waits for the lock instead.
        async with self._launching:
            await self.discard()

    @property
    def version(self) -> str:
        return self._browser.version if self._browser else ""

    async def _launch(self, launch: Launch) -> Browser:
        if launch.headed and not switches().endpoint and not has_display():
            raise StepFailed(Cause.ENV_FAULT, NO_DISPLAY)
        try:
            self._playwright = await async_playwright().start()
        except Exception:
            # Ctrl-C reaches the driver too, and ends one that is still starting. That is no fault of the run.
            self._playwright = await async_playwright().start()
        await probe.register(self._playwright)
        self.contexts.devices = self._playwright.devices
        if endpoint := switches().endpoint:
            return await remote.connect(self._playwright, endpoint, launch.browser)
        kind: BrowserType = getattr(self._playwright, launch.browser)
        is_chromium = launch.browser == "chromium"
        path = find_browser(kind.executable_path) if is_chromium else shutil.which(kind.executable_path)
        if not path:
            raise StepFailed(Cause.ENV_FAULT, why_missing() if is_chromium else how_to_install(launch.browser))
        try:
            # Ctrl-C cancels the run, which still needs its browser to end cleanly.
            return await kind.launch(
                executable_path=path,
                headless=not launch.headed,
                args=CHROMIUM_FLAGS if is_chromium else [],
                traces_dir=raw_traces().path,
                handle_sigint=False,
                timeout=30_000,
            )
        except Error as error:
            if "missing dependencies" in error.message:
                raise StepFailed(Cause.ENV_FAULT, how_to_install(launch.browser)) from None
            reason = error.message.splitlines()[0].removeprefix("BrowserType.launch: ")
            raise StepFailed(Cause.ENV_FAULT, f"The browser at {path} did not start: {reason}") from None

    async def discard(self) -> None:
        playwright, self._playwright, self._browser = self._playwright, None, None
        if playwright:
            with suppress(Exception):  # It may be the driver itself that died.
                await asyncio.wait_for(playwright.stop(), 5)

    def close(self) -> None:
        if idle_timer := self._idle_timer:
            self.loop.call_soon_threadsafe(idle_timer.cancel)
        with suppress(TimeoutError):
            asyncio.run_coroutine_threadsafe(self.discard(), self.loop).result(6)


@cache
def _thread(owner: int) -> BrowserThread:
    return BrowserThread()


_starting = threading.Lock()


def _own_thread() -> BrowserThread:
    with _starting:
        # The MCP server attaches to a browser's first context, so scenarios that run at once cannot share a browser.
        return _thread(threading.get_ident() if switches().use_mcp else 0)


def browser_version() -> str:
    """Return the version of the browser that `play` uses."""
    return _own_thread().version


def play(
    plan: Plan, healer: Healer, should_stop: Callable[[], bool], services: Services | None = None
) -> Iterator[Report]:
    """Yield each step's outcome as it happens, until one fails or `should_stop` says so, then the teardown's.

    Raises `StepFailed` when there is no browser to run in.
    """
    thread = _own_thread()
    outcomes: queue.SimpleQueue[Report | ServiceCall | None] = queue.SimpleQueue()

    stop, has_teardown = Stop(), any(planned.step.action in TEARDOWNS for planned in plan.steps)

    async def launched(instead_of: Browser | None = None) -> Browser:
        """Start the browser. The launch goes on if it is cancelled, or it would leave a browser that nobody owns."""
        launching = asyncio.create_task(thread.browser(plan.launch, instead_of))
        launching.add_done_callback(lambda done: done.cancelled() or done.exception())
        await asyncio.wait([launching])
        return launching.result()

    @thread.in_use()
    async def scenario() -> None:
        stop.task, client = asyncio.current_task(), ServiceClient(outcomes.put)
        browser = await launched()
        try:
            await run_scenario(browser, thread.contexts, plan, healer, outcomes.put, client, stop)
        except BrowserGone:
            # A connection can die unnoticed while it is idle. No step has run yet, so it is safe to start over.
            browser = await launched(instead_of=browser)
            await run_scenario(browser, thread.contexts, plan, healer, outcomes.put, client, stop)

    playing = asyncio.run_coroutine_threadsafe(scenario(), thread.loop)
    playing.add_done_callback(lambda _: outcomes.put(None))
    checked = 0.0
    try:
        while True:
            if time.monotonic() - checked > STOP_CHECK_SECONDS:
                checked = time.monotonic()
                if should_stop():
                    thread.loop.call_soon_threadsafe(stop.request if has_teardown else playing.cancel)
            with suppress(queue.Empty):
                if (outcome := outcomes.get(timeout=STOP_CHECK_SECONDS)) is None:
                    break
                if isinstance(outcome, ServiceCall):
                    outcome.run(services)
                else:
                    yield outcome
        if not playing.cancelled():
            playing.result()
    finally:
        playing.cancel()
