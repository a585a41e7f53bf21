"""Tells how long a page has been at rest since an input, while some of its requests are held."""

import asyncio
import time

from engine.browser.session import Session
from engine.run.effect_watch import LATE_WRITE_SECONDS

RESTLESS_SECONDS = 2.5
"""A page that never stops sending, or setting timers, is judged after this long."""
STUCK_SECONDS = 0.25
"""A page that does not answer for this long, while a request is held, is waiting for that request."""


class InputRest:
    def __init__(self, session: Session, tab: str, acting: asyncio.Task[None]) -> None:
        self.session, self.tab, self.acting = session, tab, acting
        self._sent = 0
        self.restart()

    def restart(self) -> None:
        self._began = self._busy_at = time.monotonic()

    async def quiet_seconds(self) -> float:
        """Return the time since the page last had anything under way. Raises what the input did, if it failed."""
        if self.acting.done():
            self.acting.result()
        if await self._is_busy():
            self._busy_at = time.monotonic()
        return time.monotonic() - self._busy_at

    async def _is_busy(self) -> bool:
        session, span, page = self.session, self.session.effects.span, self.session.open_page(self.tab)
        is_holding = bool(session.hold.waiting)
        has_sent_more, self._sent = len(span.sent) > self._sent, len(span.sent)
        if not self.acting.done() and not is_holding:
            return True
        if page is None or span.is_loading:
            return False
        is_loading = session.traffic.pending(since=session.traffic.acted_at, context=page.context)
        if time.monotonic() - self._began > RESTLESS_SECONDS:
            return is_loading and not is_holding
        try:
            async with asyncio.timeout(STUCK_SECONDS if is_holding else None):
                return has_sent_more or is_loading or (await session.traffic.activity(page, LATE_WRITE_SECONDS)).waiting
        except TimeoutError:
            return False
