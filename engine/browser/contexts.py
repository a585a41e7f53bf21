"""Fresh browser contexts, each with one blank tab. The next is opened while a scenario is still running in its own."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from functools import partial
from typing import Self

from playwright.async_api import Browser, BrowserContext, Error, Page, ProxySettings

from engine import probe
from engine.browser.switches import switches
from engine.model.errors import Cause, StepFailed
from engine.model.plans import Plan
from engine.network.guard import Guard
from engine.network.hosts import Reach
from engine.probe.sources import effects_tracker

OPENING_SECONDS = 30
SPARE_SECONDS = 60
"""How long a spare waits for a scenario."""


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

    @classmethod
    def by(cls, plan: Plan, browser: Browser) -> Self:
        taps = any(planned.step.action == "tap" for planned in plan.steps)
        site = plan.base_url or plan.recorded_origin or plan.default_base_url
        return cls(browser, plan.viewport, taps, plan.reach, site)


@dataclass(frozen=True)
class FreshContext:
    guard: Guard
    page: Page
    closing: AsyncExitStack
    open_another: Callable[[], Awaitable[BrowserContext]]
    """Opens a context for another user, under the same guard. `closing` closes that too."""


class ContextPool:
    def __init__(self) -> None:
        self._spares: dict[asyncio.Task[FreshContext], tuple[ContextOptions, asyncio.TimerHandle]] = {}
        self._closing: set[asyncio.Task[None]] = set()

    async def take(self, options: ContextOptions) -> FreshContext:
        """Return a context that no scenario has used, opened ahead if possible. Pass it to `release` afterwards."""
        if spare := next((task for task, (made_for, _) in self._spares.items() if made_for == options), None):
            self._withdraw(spare)
            async with AsyncExitStack() as unless_taken:
                unless_taken.callback(self._discard, spare)
                with suppress(BrowserGone, Error, TimeoutError):
                    fresh = await asyncio.shield(spare)
                    # Its browser may have died while it waited.
                    await asyncio.wait_for(fresh.page.evaluate("0"), 5)
                    unless_taken.pop_all()
                    return fresh
        elif self._spares:
            self._expire(next(iter(self._spares)))
        return await _open(options)

    async def release(self, fresh: FreshContext, *, wait: bool) -> None:
        """Close a context that was taken. Unless told to `wait`, do so while the next scenario is being planned."""
        if wait:
            await fresh.closing.aclose()
        else:
            self._in_background(fresh.closing.aclose())

    def prepare(self, options: ContextOptions) -> None:
        spare = asyncio.create_task(_open(options))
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
            with suppress(BrowserGone):
                await (await spare).closing.aclose()

        self._in_background(close())

    def _in_background(self, closing: Coroutine[None, None, None]) -> None:
        self._closing.add(task := asyncio.create_task(closing))
        task.add_done_callback(self._closing.discard)


async def _open(options: ContextOptions) -> FreshContext:
    guard = Guard(options.reach)
    async with AsyncExitStack() as opening:
        proxy = await opening.enter_async_context(guard.relaying(options.site)) if switches().relays else None
        contexts = await opening.enter_async_context(AsyncExitStack())
        open_context = partial(_open_context, options, guard, proxy, contexts)
        try:
            async with asyncio.timeout(OPENING_SECONDS):
                page = await (await open_context()).new_page()
        except (Error, TimeoutError):
            raise BrowserGone from None
        return FreshContext(guard, page, opening.pop_all(), open_context)


async def _open_context(
    options: ContextOptions, guard: Guard, proxy: ProxySettings | None, closing: AsyncExitStack
) -> BrowserContext:
    width, height = options.viewport
    # The browser makes the context even if the scenario is cancelled meanwhile, so it must still be closed.
    making = asyncio.create_task(
        options.browser.new_context(viewport={"width": width, "height": height}, has_touch=options.taps, proxy=proxy)
    )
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
