"""Attaches to the Chromium that a suite has launched, as a second client beside the suite's own Playwright."""

import asyncio
import json
from contextlib import suppress
from dataclasses import replace
from http.client import HTTPConnection

import psutil
from playwright.async_api import Browser, CDPSession, Dialog, Error, Page, Playwright, async_playwright

from engine import probe
from engine.browser.session import Session
from engine.model.plans import Plan
from engine.model.steps import MAIN_TAB
from engine.portable.browser_settings import BrowserSettings
from engine.probe.sources import effects_tracker, tracker

ATTACH_SECONDS = 10
POLL_SECONDS = 0.005


class NotAttached(Exception):
    """The browser or the page cannot be reached."""


class AttachedSession(Session):
    """To a second client, all of a browser's pages are in one context. It answers none of their dialogs."""

    has_our_settings = False

    def __init__(self, browser: Browser, plan: Plan) -> None:
        self.browser, context = browser, browser.contexts[0]
        self._identified: dict[Page, asyncio.Task[str]] = {}
        self._channels: dict[Page, CDPSession] = {}
        self.tab_names: dict[str, str] = {}
        """For each page that the test has used, by Chromium's id."""
        super().__init__(context, plan)
        context.on("page", self._identify)
        for page in context.pages:
            self._identify(page)

    async def _reply(self, dialog: Dialog) -> None:
        """Leave it to the suite."""

    def use_test_id_attribute(self, name: str) -> None:
        if name and name != self.plan.browser_settings.test_id_attribute:
            self.plan = replace(self.plan, browser_settings=BrowserSettings(test_id_attribute=name))

    def _identify(self, page: Page) -> None:
        self._identified[page] = asyncio.create_task(self._target_of(page))

    async def _target_of(self, page: Page) -> str:
        with suppress(Error):
            self._channels[page] = await page.context.new_cdp_session(page)
            return await self.round_trip(page)
        return ""

    async def round_trip(self, page: Page) -> str:
        """Ask for the page's id, which the browser answers after all that it had to tell before."""
        return str((await self._channels[page].send("Target.getTargetInfo"))["targetInfo"]["targetId"])

    async def tab_for(self, target: str) -> str:
        if target not in self.tab_names:
            name = f"tab {len(self.tab_names) + 1}" if self.tab_names else MAIN_TAB
            self.adopt_tab(name, await self._page(target))
            self.tab_names[target] = name
        return self.tab_names[target]

    async def _page(self, target: str) -> Page:
        for _ in range(round(ATTACH_SECONDS / POLL_SECONDS)):
            for page, asking in self._identified.items():
                if asking.done() and asking.result() == target:
                    return page
            await asyncio.sleep(POLL_SECONDS)
        raise NotAttached("its page was not found")

    async def detach(self) -> None:
        """Leave the browser to the suite. What is held would go out as its route ends, so it is aborted first."""
        with suppress(Error, TimeoutError):
            async with asyncio.timeout(ATTACH_SECONDS):
                await self.hold.discard(list(self.hold.waiting))
                await self.browser.close()


class Browsers:
    def __init__(self) -> None:
        self._starting = asyncio.create_task(_start())
        self._endpoints: dict[str, str] = {}

    async def attach(self, pid: int, marker: str) -> Browser:
        """Attach to the browser that the process `pid` has launched with this switch."""
        try:
            if marker not in self._endpoints:
                self._endpoints[marker] = await asyncio.to_thread(_endpoint, pid, marker)
            browser = await (await asyncio.shield(self._starting)).chromium.connect_over_cdp(
                self._endpoints[marker], no_defaults=True, timeout=ATTACH_SECONDS * 1000
            )
            # Playwright dismisses a dialog that nobody listens for, and those are the suite's to answer.
            browser.contexts[0].on("dialog", lambda _: None)
            await browser.contexts[0].add_init_script(f"{effects_tracker()}\n{tracker()}")
        except (Error, OSError, psutil.Error) as error:
            raise NotAttached(str(error).partition("\n")[0]) from None
        return browser

    async def close(self) -> None:
        with suppress(Exception):  # It may be the driver itself that died.
            await asyncio.wait_for((await self._starting).stop(), ATTACH_SECONDS)


async def _start() -> Playwright:
    playwright = await async_playwright().start()
    await probe.register(playwright)
    return playwright


def _endpoint(pid: int, marker: str) -> str:
    """Return the address of the browser's debugging socket. Only a port of the suite's own child counts."""
    for process in psutil.Process(pid).children(recursive=True):
        try:
            is_it = marker in " ".join(process.cmdline())
            ports = [each.laddr for each in process.net_connections("tcp") if each.status == "LISTEN"] if is_it else []
        except psutil.Error:
            continue
        for host, port in (each for each in ports if each and each[0] in ("127.0.0.1", "::1")):
            connection = HTTPConnection(host, port, timeout=ATTACH_SECONDS)
            try:
                connection.request("GET", "/json/version")
                return str(json.load(connection.getresponse())["webSocketDebuggerUrl"])
            finally:
                connection.close()
    raise NotAttached("its debugging port was not found")
