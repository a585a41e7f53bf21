"""Gives a live session its browser, and carries commands and pictures between that and the database."""

import asyncio
import queue
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress

from django.conf import settings
from django.db import Error, connection
from django.db.models import F
from django.db.models.functions import Now

from engine.browser.contexts import ContextOptions
from engine.browser.thread import BrowserThread
from engine.live.browser import LiveBrowser, Start
from engine.live.commands import COMMAND, Command, Plain
from engine.locate.healing.healer import Healer
from engine.model.errors import StepFailed
from engine.model.values import Frozen
from engine.run.services import ServiceCall, ServiceClient
from execution.live.library import ProjectLibrary
from execution.live.sessions import LOST, close
from execution.models import LiveInput, LiveSession
from projects.encryption import decrypt, encrypt
from projects.errors import Refused

BUSY_POLL_SECONDS, QUIET_POLL_SECONDS = 0.01, 0.05
BUSY_SECONDS = 5
"""For this long after a command, the next is looked for more often."""
FRAME_SECONDS = 1 / 20
DRAFT_SECONDS = HEARTBEAT_SECONDS = 2
FINISH = Plain(type="finish")


def host(session: LiveSession, thread: BrowserThread, should_stop: Callable[[], bool]) -> None:
    """Serve the session until it ends. The browser is its own and ends with it, since contexts share a clipboard."""
    why = "PACTS hit an internal error. Its log has the details."
    try:
        why = Hosting(session, thread, should_stop).serve()
    except (Refused, StepFailed) as error:
        why = error.message if isinstance(error, StepFailed) else str(error)
    finally:
        thread.close()
        close(LiveSession.unscoped.filter(pk=session.pk, status=LiveSession.Status.OPEN), why)


class Hosting:
    def __init__(self, session: LiveSession, thread: BrowserThread, should_stop: Callable[[], bool]) -> None:
        self.thread, self.should_stop, self.library = thread, should_stop, ProjectLibrary(session)
        self.row = LiveSession.unscoped.filter(pk=session.pk, status=LiveSession.Status.OPEN)
        self.inputs = LiveInput.unscoped.filter(session=session.pk).order_by("pk")
        self.browser: LiveBrowser | None = None
        self.why_closed = ""
        self._calls: queue.SimpleQueue[ServiceCall] = queue.SimpleQueue()
        self._served: Future[None] = Future()
        self._stored: dict[str, object] = {}
        self._stored_at = dict.fromkeys(("frame", "draft", "heartbeat_at"), 0.0)
        self._used_at = time.monotonic()

    def serve(self) -> str:
        """Return why the browser closed, unless the person asked for that."""
        driving = asyncio.run_coroutine_threadsafe(self._drive(self.library.start()), self.thread.loop)
        try:
            self._carry_until(lambda: self._served.done() or driving.done())
            if self._served.done():
                self._store(is_final=True)
                close(self.row, self.why_closed)
            self._carry_until(driving.done)
            driving.result()
        finally:
            driving.cancel()
        return self.why_closed

    async def _drive(self, start: Start) -> None:
        contexts = self.thread.contexts
        fresh = await contexts.take(ContextOptions.by(start.plan, await self.thread.browser(start.plan.launch)))
        try:
            self.browser = LiveBrowser(fresh, start, Healer(None), ServiceClient(self._calls.put), self.library)
            await self.browser.serve()
            self._served.set_result(None)
            await self.browser.tear_down()
        finally:
            await contexts.release(fresh, wait=True)

    def _carry_until(self, is_done: Callable[[], bool]) -> None:
        while not is_done():
            is_busy = time.monotonic() - self._used_at < BUSY_SECONDS
            with suppress(queue.Empty):
                self._calls.get(timeout=BUSY_POLL_SECONDS if is_busy else QUIET_POLL_SECONDS).run(self.library)
            if self._served.done():
                continue
            try:
                self._take_commands()
                self._store()
            except Error:  # The database is away. The browser keeps its page meanwhile.
                connection.close()
                time.sleep(1)

    def _take_commands(self) -> None:
        if not self.browser:
            return
        if rows := dict(self.inputs.values_list("pk", "encrypted")):
            self.inputs.filter(pk__in=list(rows)).delete()
            for line in (line for encrypted in rows.values() for line in decrypt(encrypted).split(b"\n")):
                self._send(COMMAND.validate_json(line))
        if rows or self.browser.state.is_running:
            self._used_at = time.monotonic()
        if self.should_stop():
            self._finish(LOST)
        elif time.monotonic() - self._used_at > settings.PACTS_LIVE_IDLE_SECONDS:
            self._finish("The browser was closed because it was not being used.")

    def _finish(self, why: str) -> None:
        self.why_closed = why
        self._send(FINISH)

    def _send(self, command: Command) -> None:
        if self.browser:
            self.thread.loop.call_soon_threadsafe(self.browser.send, command)

    def _store(self, *, is_final: bool = False) -> None:
        """Write whatever has changed and is due. A row that has gone means that the person discarded the session."""
        now, browser = time.monotonic(), self.browser
        current: dict[str, bytes | Frozen] = (
            {"frame": browser.frame, "state": browser.state, "draft": browser.draft} if browser else {}
        )
        pauses = {"frame": FRAME_SECONDS, "draft": DRAFT_SECONDS}
        due = {
            name: value
            for name, value in current.items()
            if value != self._stored.get(name)
            and (is_final or now - self._stored_at.get(name, 0) >= pauses.get(name, 0))
        }
        if not due and now - self._stored_at["heartbeat_at"] < HEARTBEAT_SECONDS:
            return
        fields: dict[str, object] = {"heartbeat_at": Now()}
        for name, value in due.items():
            data = (
                value if isinstance(value, bytes) else value.model_dump_json(exclude_defaults=name == "draft").encode()
            )
            fields[name] = encrypt(data) if data else ""
        fields |= {f"{name}_number": F(f"{name}_number") + 1 for name in due.keys() & {"frame", "state"}}
        if not self.row.update(**fields):
            self._finish("")
        self._stored |= due
        self._stored_at |= dict.fromkeys((*due, "heartbeat_at"), now)
