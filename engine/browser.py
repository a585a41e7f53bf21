"""Keeps one warm browser per process, on a thread of its own.

Django's ORM refuses to run on a thread that has an event loop, so a scenario plays over there and its outcomes come
back through a queue. Being asynchronous, it can be cancelled in the middle of any wait.
"""

import asyncio
import atexit
import queue
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache

from playwright.async_api import Browser, Error, Playwright, async_playwright

from engine import remote
from engine.desk import Courier, Desk, Errand
from engine.errors import Cause, StepFailed
from engine.executables import find_browser, why_missing
from engine.finder import Healer
from engine.plans import Outcome, Plan
from engine.runner import BrowserGone, run_scenario
from engine.switches import switches

STOP_CHECK_SECONDS = 0.2

# A full Chromium builds its address bar for every context, even headless, which doubles what a scenario costs to start.
UNSEEN_INTERFACE = "WebUIOmniboxPopup WebUIOmniboxAimPopup WebUIReloadButton InitialWebUI PreloadTopChromeWebUI"
# Chromium reads only the last --disable-features, so ours must repeat those that Playwright relies on.
PLAYWRIGHTS_OWN = """AvoidUnnecessaryBeforeUnloadCheckSync AvoidCorsURLLoaderRestartOnRedirect
    DestroyProfileOnBrowserClose HttpsUpgrades HttpsFirstBalancedModeAutoEnable PaintHolding
    ThirdPartyStoragePartitioning TcpPortRandomizationWin LensOverlay MediaRouter OptimizationHints
    NetworkTimeServiceQuerying AimEnabled PreconnectToSearch"""
SWITCH = "--disable-features=" + ",".join(
    f"{UNSEEN_INTERFACE} SpareRendererForSitePerProcess {PLAYWRIGHTS_OWN}".split()
)


class BrowserThread:
    def __init__(self) -> None:
        self.loop = asyncio.new_event_loop()
        self._launching = asyncio.Lock()
        self._playwright: Playwright | None = None
        self._browser: Browser | None = None
        threading.Thread(target=self.loop.run_forever, name="browser", daemon=True).start()
        atexit.register(self.close)

    async def browser(self, instead_of: Browser | None = None) -> Browser:
        async with self._launching:
            if self._browser is None or self._browser is instead_of or not self._browser.is_connected():
                await self.discard()
                self._browser = await self._launch()
            return self._browser

    async def _launch(self) -> Browser:
        try:
            self._playwright = await async_playwright().start()
        except Exception:
            # Ctrl-C reaches the driver too, and ends one that is still starting. That is no fault of the run.
            self._playwright = await async_playwright().start()
        if endpoint := switches().endpoint:
            return await remote.connect(self._playwright, endpoint)
        if not (path := find_browser(self._playwright.chromium.executable_path)):
            raise StepFailed(Cause.ENV_FAULT, why_missing())
        try:
            # Ctrl-C cancels the run, which still needs its browser to end cleanly.
            return await self._playwright.chromium.launch(
                executable_path=path, args=[SWITCH], handle_sigint=False, timeout=30_000
            )
        except Error as error:
            reason = error.message.splitlines()[0].removeprefix("BrowserType.launch: ")
            raise StepFailed(Cause.ENV_FAULT, f"The browser at {path} did not start: {reason}") from None

    async def discard(self) -> None:
        playwright, self._playwright, self._browser = self._playwright, None, None
        if playwright:
            with suppress(Exception):  # It may be the driver itself that died.
                await asyncio.wait_for(playwright.stop(), 5)

    def close(self) -> None:
        with suppress(TimeoutError):
            asyncio.run_coroutine_threadsafe(self.discard(), self.loop).result(6)


@cache
def _thread(owner: int) -> BrowserThread:
    return BrowserThread()


_starting = threading.Lock()


def play(plan: Plan, healer: Healer, should_stop: Callable[[], bool], desk: Desk | None = None) -> Iterator[Outcome]:
    """Yield each step's outcome as it happens, until one fails or `should_stop` says so.

    Raises `StepFailed` when there is no browser to run in.
    """
    with _starting:
        # The MCP server attaches to a browser's first context, so scenarios that run at once cannot share a browser.
        thread = _thread(threading.get_ident() if switches().use_mcp else 0)
    outcomes: queue.SimpleQueue[Outcome | Errand | None] = queue.SimpleQueue()

    async def scenario() -> None:
        # A cancelled launch would leave a browser that nobody owns.
        browser = await asyncio.shield(thread.browser())
        try:
            await run_scenario(browser, plan, healer, outcomes.put, Courier(outcomes.put))
        except BrowserGone:
            # A connection can die unnoticed while it is idle. No step has run yet, so it is safe to start over.
            browser = await asyncio.shield(thread.browser(instead_of=browser))
            await run_scenario(browser, plan, healer, outcomes.put, Courier(outcomes.put))

    playing = asyncio.run_coroutine_threadsafe(scenario(), thread.loop)
    playing.add_done_callback(lambda _: outcomes.put(None))
    checked = 0.0
    try:
        while True:
            if time.monotonic() - checked > STOP_CHECK_SECONDS:
                checked = time.monotonic()
                if should_stop():
                    playing.cancel()
            with suppress(queue.Empty):
                if (outcome := outcomes.get(timeout=STOP_CHECK_SECONDS)) is None:
                    break
                if isinstance(outcome, Errand):
                    outcome.run(desk)
                else:
                    yield outcome
        if not playing.cancelled():
            playing.result()
    finally:
        playing.cancel()
