"""Fresh browser contexts, each with one blank tab. The next is opened while a scenario is still running in its own."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

from playwright.async_api import Browser, BrowserContext, Error, Page, ProxySettings

from engine import probe
from engine.browser.switches import switches
from engine.model.errors import Cause, StepFailed
from engine.model.plans import Plan
from engine.network.guard import Guard
from engine.network.hosts import Reach
from engine.portable.browser_settings import BrowserSettings
from engine.portable.site_proxy import SiteProxy
from engine.probe.sources import effects_tracker

OPENING_SECONDS = 30
SPARE_SECONDS = 60
"""How long a spare waits for a scenario."""
NOT_REMOTE = (
    'The settings "Trusted certificate" and "Extra headers" need a proxy on this machine, which a browser at'
    " PLAYWRIGHT_WS_ENDPOINT cannot reach. Run with a local browser, or do without them."
)
REFUSED_SETTINGS = {
    "timezone": '"Time zone" (time_zone)',
    "permission": '"Permissions" (permissions)',
    "locale": '"Locale" (locale)',
    "cookie|storage.?state": '"Storage state" (BROWSER_STORAGE_STATE)',
}
"""By the words in Playwright's error, which is not shown since it may quote a cookie."""

Devices = Mapping[str, Mapping[str, Any]]


class BrowserGone(StepFailed):
    def __init__(self) -> None:
        super().__init__(Cause.ENV_FAULT, "The browser did not open a tab. It has closed, or the connection is lost.")


@dataclass(frozen=True)
class ContextOptions:
    """All that a context is made from. One that was opened ahead suits any scenario with equal options."""

    browser: Browser
    viewport: tuple[int, int]
    taps: bool
    reach: Reach
    site: str
    settings: BrowserSettings

    @classmethod
    def by(cls, plan: Plan, browser: Browser) -> Self:
        taps = any(planned.step.action == "tap" for planned in plan.steps)
        site = plan.base_url or plan.recorded_origin or plan.default_base_url
        return cls(browser, plan.viewport, taps, plan.reach, site, plan.browser_settings)


@dataclass(frozen=True)
class FreshContext:
    guard: Guard
    page: Page
    closing: AsyncExitStack
    open_another: Callable[[], Awaitable[BrowserContext]]
    """Opens a context for another user, under the same guard. `closing` closes that too."""


class ContextPool:
    def __init__(self) -> None:
        self.devices: Devices = {}
        """Those that Playwright knows."""
        self._spares: dict[asyncio.Task[FreshContext], tuple[ContextOptions, asyncio.TimerHandle]] = {}
        self._closing: set[asyncio.Task[None]] = set()

    async def take(self, options: ContextOptions) -> FreshContext:
        """Return a context that no scenario has used, opened ahead if possible. Pass it to `release` afterwards."""
        if spare := next((task for task, (made_for, _) in self._spares.items() if made_for == options), None):
            self._withdraw(spare)
            async with AsyncExitStack() as unless_taken:
                unless_taken.callback(self._discard, spare)
                with suppress(StepFailed, Error, TimeoutError):
                    fresh = await asyncio.shield(spare)
                    # Its browser may have died while it waited.
                    await asyncio.wait_for(fresh.page.evaluate("0"), 5)
                    unless_taken.pop_all()
                    return fresh
        elif self._spares:
            self._expire(next(iter(self._spares)))
        return await _open(options, self.devices)

    async def release(self, fresh: FreshContext, *, wait: bool) -> None:
        """Close a context that was taken. Unless told to `wait`, do so while the next scenario is being planned."""
        if wait:
            await fresh.closing.aclose()
        else:
            self._in_background(fresh.closing.aclose())

    def prepare(self, options: ContextOptions) -> None:
        spare = asyncio.create_task(_open(options, self.devices))
        spare.add_done_callback(lambda done: done.cancelled() or done.exception())
        self._spares[spare] = options, asyncio.get_running_loop().call_later(SPARE_SECONDS, self._expire, spare)

    def _withdraw(self, spare: asyncio.Task[FreshContext]) -> None:
        _, timer = self._spares.pop(spare)
        timer.cancel()

    def _expire(self, spare: asyncio.Task[FreshContext]) -> None:
        self._withdraw(spare)
        self._discard(spare)

    def _discard(self, spare: asyncio.Task[FreshContext]) -> None:
        async def close() -> None:
            with suppress(StepFailed):
                await (await spare).closing.aclose()

        self._in_background(close())

    def _in_background(self, closing: Coroutine[None, None, None]) -> None:
        self._closing.add(task := asyncio.create_task(closing))
        task.add_done_callback(self._closing.discard)


async def _open(options: ContextOptions, devices: Devices) -> FreshContext:
    guard = Guard(options.reach)
    async with AsyncExitStack() as opening:
        proxy = await opening.enter_async_context(guard.relaying(options.site)) if switches().relays else None
        if options.settings.needs_proxy:
            if switches().endpoint:
                raise StepFailed(Cause.ENV_FAULT, NOT_REMOTE)
            guard.site_proxy = SiteProxy(options.settings)
            proxy = opening.enter_context(guard.site_proxy.listening(proxy))
        contexts = await opening.enter_async_context(AsyncExitStack())
        open_context = partial(_open_context, options, devices, guard, proxy, contexts)
        try:
            async with asyncio.timeout(OPENING_SECONDS):
                page = await (await open_context(is_first=True)).new_page()
        except (Error, TimeoutError) as error:
            for words, setting in REFUSED_SETTINGS.items():
                if re.search(words, str(error), re.IGNORECASE):
                    raise StepFailed(Cause.DATA_ISSUE, f"This browser does not take the setting {setting}.") from None
            raise BrowserGone from None
        return FreshContext(guard, page, opening.pop_all(), open_context)


async def _open_context(
    options: ContextOptions,
    devices: Devices,
    guard: Guard,
    proxy: ProxySettings | None,
    closing: AsyncExitStack,
    *,
    is_first: bool = False,
) -> BrowserContext:
    width, height = options.viewport
    usual: dict[str, Any] = {"viewport": {"width": width, "height": height}, "has_touch": options.taps, "proxy": proxy}
    given = options.settings.context_options(devices, options.browser.browser_type.name, is_first=is_first)
    # The browser makes the context even if the scenario is cancelled meanwhile, so it must still be closed.
    making = asyncio.create_task(options.browser.new_context(**usual | given))
    closing.push_async_callback(_close, making)
    context = await asyncio.shield(making)
    await context.add_init_script(effects_tracker())
    await probe.track_activity(context)
    await guard.watch(context)
    return context


async def _close(making: asyncio.Task[BrowserContext]) -> None:
    with suppress(Error, TimeoutError):
        async with asyncio.timeout(5):
            await (await making).close()
