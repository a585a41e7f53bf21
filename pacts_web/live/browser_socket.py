"""The socket of a person's live browser: their commands go in, and its pictures and its state come out."""

import asyncio
import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error, connections
from pydantic import ValidationError

from agents.queue.liveness import live_clusters
from engine.live.commands import COMMAND
from execution.live import sessions
from execution.models import LiveSession
from pacts_web.live.access import Login, roles_of
from pacts_web.live.sockets import RECONNECT, is_same_origin
from projects.encryption import decrypt
from projects.errors import Refused

BUSY_POLL_SECONDS, QUIET_POLL_SECONDS = 0.015, 0.1
BUSY_SECONDS = 3
ACCESS_SECONDS = 1
STARTING_SECONDS = 3
"""A session that has waited longer than this has found no browser free."""
MOST_PENDING, MOST_UNSEEN = 2000, 3
GONE = 4404
"""Tells the page that the session is no more, or no longer theirs."""


class SessionReader:
    """One socket's view of its session. It is used on one thread, which keeps a connection to the database."""

    def __init__(self, session: LiveSession, login: Login) -> None:
        self.session, self.login = session, login
        self.row = LiveSession.unscoped.filter(pk=session.pk)
        self._frame, self._state, self._status = 0, 0, ""
        self._checked_at = 0.0
        self._opened_at = time.monotonic()

    def is_allowed(self) -> bool:
        self._checked_at = time.monotonic()
        role = roles_of(self.session.project_id, [self.login]).get(self.login)
        return role is not None and role >= self.session.least_role

    def exchange(self, commands: list[str], *, wants_frame: bool) -> list[str | bytes] | None:
        """Pass the commands on, and return what is new. Return None once the session is gone or forbidden."""
        now = self.row.values_list("frame_number", "state_number", "status", "why_closed").first()
        if now is None or (time.monotonic() - self._checked_at > ACCESS_SECONDS and not self.is_allowed()):
            return None
        frame, state, status, why_closed = now
        if commands and status == LiveSession.Status.OPEN:
            sessions.send(self.session, commands)
        news: list[str | bytes] = []
        if status == LiveSession.Status.WAITING and time.monotonic() - self._opened_at > STARTING_SECONDS:
            status = "busy" if live_clusters().exists() else "no workers"
        if state != self._state and (data := self._read("state")):
            news.append(data.decode())
        if status != self._status:
            news.append(json.dumps({"status": status, "why": why_closed}))
        if frame != self._frame and wants_frame:
            self._frame = frame
            news += filter(None, [self._read("frame")])
        self._state, self._status = state, status
        return news

    def _read(self, column: str) -> bytes:
        stored = self.row.values_list(column, flat=True).first()
        return decrypt(stored) if stored else b""


class BrowserSocket(AsyncWebsocketConsumer):  # type: ignore[misc]
    carrier: asyncio.Task[None] | None = None

    async def connect(self) -> None:
        reader = await database_sync_to_async(_reader_for)(self.scope) if is_same_origin(self.scope) else None
        if reader is None:
            return await self.close()  # type: ignore[no-any-return]
        self.pending: list[str] = []
        self.has_input = asyncio.Event()
        self.frames_unseen = 0
        await self.accept()
        self.carrier = asyncio.create_task(self._carry(reader))

    async def __call__(self, *arguments: Any) -> None:
        try:
            await super().__call__(*arguments)
        finally:
            if self.carrier:
                self.carrier.cancel()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """Take a command, or the page's word that it has drawn a picture. Anything else is dropped."""
        if text_data == "drawn":
            self.frames_unseen = max(self.frames_unseen - 1, 0)
        elif text_data and len(self.pending) < MOST_PENDING:
            with suppress(ValidationError):
                self.pending.append(COMMAND.validate_json(text_data).model_dump_json())
                self.has_input.set()

    async def _carry(self, reader: SessionReader) -> None:
        loop, thread = asyncio.get_running_loop(), ThreadPoolExecutor(1, "live-socket")
        active_at = time.monotonic()
        try:
            while True:
                commands, self.pending = self.pending, []
                self.has_input.clear()
                # A slow connection gets fewer pictures, and not older ones.
                exchange = partial(reader.exchange, commands, wants_frame=self.frames_unseen < MOST_UNSEEN)
                if (news := await loop.run_in_executor(thread, exchange)) is None:
                    return await self.close(GONE)  # type: ignore[no-any-return]
                for message in news:
                    self.frames_unseen += isinstance(message, bytes)
                    await (self.send(bytes_data=message) if isinstance(message, bytes) else self.send(message))
                active_at = time.monotonic() if commands or news else active_at
                is_busy = time.monotonic() - active_at < BUSY_SECONDS
                with suppress(TimeoutError):
                    await asyncio.wait_for(self.has_input.wait(), BUSY_POLL_SECONDS if is_busy else QUIET_POLL_SECONDS)
        except (Error, Refused):
            await self.close(RECONNECT)
        except OSError:  # The page has gone.
            pass
        finally:
            thread.submit(connections.close_all)
            thread.shutdown(wait=False)


def _reader_for(scope: dict[str, Any]) -> SessionReader | None:
    user, where = scope["user"], scope["url_route"]["kwargs"]
    own = LiveSession.unscoped.filter(pk=where["pk"], project__slug=where["slug"], owner=user.pk or 0)
    if not (session := own.only("project", "purpose").first()):
        return None
    reader = SessionReader(session, Login(user.pk, user.password, scope["session"].session_key))
    return reader if reader.is_allowed() else None
