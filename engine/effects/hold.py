"""Keeps a browser context's writes from the server until they are released, or aborted for good."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from playwright.async_api import BrowserContext, Error, Frame, Route, Worker

from engine.browser.settling import Traffic, live_frames
from engine.effects.calls import Sent
from engine.effects.recorder import CONTENT, Recorder, message
from engine.probe.sources import sockets

EVERYTHING = "**/*"
SOCKETS = 'globalThis[Symbol.for("pacts:sockets")]'
ARMING_SECONDS, ASKING_SECONDS = 5.0, 0.3

Realm = Frame | Worker


@dataclass(frozen=True, eq=False)
class Held:
    sent: Sent
    source: Route | Realm
    """A request's route, or where a WebSocket message waits."""


class Hold:
    def __init__(self, recorder: Recorder, traffic: Traffic) -> None:
        self.recorder, self.traffic = recorder, traffic
        self.contexts: list[BrowserContext] = []
        """Those whose writes are held. Other users' go out."""
        self.is_aborted = False
        self.reads_held: tuple[str, ...] = ()
        """The kinds of read that are held as well, by Playwright's resource types."""
        self.waiting: list[Held] = []

    @property
    def is_on(self) -> bool:
        return bool(self.contexts)

    async def start(self, context: BrowserContext) -> str | None:
        """Begin to hold. If the page has a way to the server that cannot be held, say which, and hold nothing."""
        if context in self.contexts:
            return None
        self.contexts.append(context)
        for page in context.pages:
            page.on("worker", self._arm_new)
        await context.route(EVERYTHING, self._route)
        obstacles = await asyncio.gather(*map(self._arm, _realms_of(context)))
        if obstacle := next(filter(None, obstacles), None) or await _unrouted_worker(context):
            await (self.stop() if self.contexts == [context] else self._stop_in(context))
        return obstacle

    async def held(self) -> list[Held]:
        """Return what is held now. WebSocket messages join `waiting` only here."""
        if self.recorder.has_sockets and self.is_on:
            await asyncio.gather(*map(self._note_messages, self._realms()))
        return list(self.waiting)

    async def release(self, held: list[Held]) -> None:
        """Let these go to the server, in the order in which they came."""
        for each in self._take(held):
            with suppress(Error):
                await (each.source.fallback() if isinstance(each.source, Route) else _ask(each.source, "release(1)"))

    async def discard(self, held: list[Held]) -> None:
        """Never send these. Chromium's usual way to fail a form would replace its page with an error."""
        for each in self._take(held):
            with suppress(Error):
                await (each.source.abort("aborted") if isinstance(each.source, Route) else _ask(each.source, "drop()"))

    async def abort(self) -> None:
        """Discard what is held and all that follows, since the page now believes in something that did not happen."""
        if self.is_aborted:
            return
        self.is_aborted, self.reads_held = True, CONTENT
        await self.discard(list(self.waiting))
        # No route sees what a page sends as it closes. Only now, since a page that waits for a request does not answer.
        with suppress(Error, TimeoutError):
            await asyncio.wait_for(asyncio.gather(*(each.set_offline(True) for each in self.contexts)), ARMING_SECONDS)

    async def reset(self) -> None:
        """Abort, and then let writes out again. Each page is loaded anew, so that it sends no more of what it began."""
        await self.abort()
        addresses = {page: page.url for context in self.contexts for page in context.pages}
        for page in addresses:
            try:
                await page.goto("about:blank", timeout=ARMING_SECONDS * 1000)
            except Error:
                await page.close()
        with suppress(Error):
            await asyncio.gather(*(context.set_offline(False) for context in self.contexts))
        self.is_aborted, self.reads_held = False, ()
        await self.stop()
        for page, address in addresses.items():
            with suppress(Error):
                await page.goto(address, wait_until="commit")

    async def stop(self) -> None:
        """Release what is held, and hold no more."""
        if not self.is_on or self.is_aborted:
            return
        contexts, self.contexts, self.reads_held = self.contexts, [], ()
        await self.release(list(self.waiting))
        await asyncio.gather(*map(self._stop_in, contexts))

    async def _stop_in(self, context: BrowserContext) -> None:
        self.contexts = [each for each in self.contexts if each is not context]
        for page in context.pages:
            with suppress(KeyError):  # It opened during the hold.
                page.remove_listener("worker", self._arm_new)
        with suppress(Error, TimeoutError):
            unrouting = asyncio.wait_for(context.unroute(EVERYTHING, self._route), ARMING_SECONDS)
            await asyncio.gather(unrouting, *(_ask(realm, "stop()") for realm in _realms_of(context)))

    def _take(self, held: list[Held]) -> list[Held]:
        taken = [each for each in self.waiting if each in held]
        self.waiting = [each for each in self.waiting if each not in taken]
        self.traffic.held -= {each.source.request for each in taken if isinstance(each.source, Route)}
        return taken

    async def _route(self, route: Route) -> None:
        held = Held(self.recorder.sent_by(route.request), route)
        self.waiting.append(held)
        if not self.is_on or not (held.sent.is_write or held.sent.kind in self.reads_held):
            await self.release([held])
        elif self.is_aborted:
            await self.discard([held])
        else:
            self.traffic.held.add(route.request)

    def _realms(self) -> list[Realm]:
        return [realm for context in self.contexts for realm in _realms_of(context)]

    async def _arm_new(self, worker: Worker) -> None:
        await self._arm(worker)

    async def _arm(self, realm: Realm) -> str | None:
        try:
            async with asyncio.timeout(ARMING_SECONDS):
                used = await realm.evaluate(f"() => {{ {sockets()} return {SOCKETS}.hold() }}")
        except (Error, TimeoutError):
            is_there = realm in self._realms()
            return "a part of the page did not answer" if is_there else None
        return f"the page uses a {used}" if used else None

    async def _note_messages(self, realm: Realm) -> None:
        """Add the realm's new messages. A document that has loaded during the hold begins to hold here."""
        messages = await _ask(realm, f"hold(), {SOCKETS}.messages()") or []
        known = sum(each.source is realm for each in self.waiting)
        self.waiting += [Held(message(url, text), realm) for url, text in messages[known:]]


def _realms_of(context: BrowserContext) -> list[Realm]:
    frames = (frame for page in context.pages for frame in live_frames(page))
    return [*frames, *(worker for page in context.pages for worker in page.workers)]


async def _unrouted_worker(context: BrowserContext) -> str | None:
    """Only Chromium lets a route see what a service worker sends."""
    if context.browser is None or context.browser.browser_type.name == "chromium":
        return None
    asked = (page.evaluate("!!navigator.serviceWorker?.controller") for page in context.pages)
    return "the page uses a service worker" if any(await asyncio.gather(*asked, return_exceptions=True)) else None


async def _ask(realm: Realm, call: str) -> Any:
    """Call `probe/sockets.js`. A page that waits for a held request cannot answer, but gets the call later."""
    with suppress(Error, TimeoutError):
        return await asyncio.wait_for(realm.evaluate(f"({SOCKETS}.{call})"), ASKING_SECONDS)
    return None
