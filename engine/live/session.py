"""A session whose tabs a person sees, and whose dialogs they answer."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any

from playwright.async_api import Dialog, Error, Locator, Page

from engine import probe
from engine.browser.contexts import FreshContext
from engine.browser.session import Session
from engine.live.elements import AS_DOTS
from engine.model.plans import Plan
from engine.model.steps import MAIN_TAB
from engine.redact.page_cover import PageCover
from engine.run.services import ServiceClient

QUALITY = 60


class LiveCover(PageCover):
    """Shows as dots each field that a step types a secret into."""

    async def note_typing(self, field: Locator, texts: Sequence[str]) -> None:
        await super().note_typing(field, texts)
        if any(map(self._is_secret, texts)):
            await probe.evaluate_on(field, AS_DOTS)


class LiveSession(Session):
    def __init__(self, fresh: FreshContext, plan: Plan, services: ServiceClient, show: Callable[[bytes], None]) -> None:
        """`show` is given each new picture of the tab that is in front."""
        super().__init__(fresh.page.context, plan, fresh.guard, services, fresh.open_another)
        usual = self.cover
        self.cover = LiveCover(self.secrets, usual._public_text, usual.selector, emails=usual.emails)
        self.adopt_tab(MAIN_TAB, fresh.page)
        self.page = fresh.page
        """The tab that is in front."""
        self.on_dialog: Callable[[Dialog], Awaitable[None]] | None = None
        """While it is set, dialogs go to it, and not to the replies that steps have planned."""
        self._show, self._switching = show, asyncio.Lock()
        self._streamed: Page | None = None

    @property
    def pages(self) -> list[Page]:
        return [page for context in self.contexts for page in context.pages]

    def name_of(self, page: Page) -> str | None:
        return next((name for name, each in self._tabs.items() if each is page), None)

    def unused_tab_name(self) -> str:
        return next(name for number in range(2, len(self._tabs) + 3) if (name := f"tab {number}") not in self._tabs)

    def name_tab(self, name: str, page: Page) -> None:
        self._tabs[name] = page

    async def bring_up(self, page: Page) -> None:
        """Put the tab in front, and stream it instead of the last."""
        self.page = page
        async with self._switching:
            if self._streamed is page:
                return
            if self._streamed:
                with suppress(Error):
                    await self._streamed.screencast.stop()
            self._streamed = page
            with suppress(Error):
                await page.bring_to_front()
                await page.screencast.start(on_frame=self._on_frame, quality=QUALITY, size=page.viewport_size)

    def _on_frame(self, frame: Any) -> None:
        self._show(frame["data"])

    async def _reply(self, dialog: Dialog) -> None:
        await (self.on_dialog or super()._reply)(dialog)
