"""The connection to `pacts exec`: one JSON message to a line. Once it is lost, every question is answered with None."""

from __future__ import annotations

import itertools
import json
import os
import socket
import sys
import threading
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

START_SECONDS = 30
SILENCE_SECONDS = 10
"""PACTS sends an empty line every second, so one that is silent for this long has hung."""
LOST = "PACTS has stopped answering, so the suite goes on without it."


class Bridge:
    def __init__(self, address: str) -> None:
        port, token = address.split(":")
        self.is_lost = False
        self.test: dict[str, Any] | None = None
        """The test under way, as every message about it names it."""
        self.fixture: dict[str, str] | None = None
        """The fixture being set up, if it serves more than one test."""
        self.has_failed = False
        self._ids = itertools.count(1)
        self._waiting: dict[int, Future[Any]] = {}
        self._lock = threading.RLock()
        try:
            self._socket = socket.create_connection(("127.0.0.1", int(port)), START_SECONDS)
            self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        except OSError:
            self._lose()
            return
        self.tell(type="hello", token=token, pid=os.getpid(), runner="pytest")
        threading.Thread(target=self._listen, name="pacts", daemon=True).start()

    def new_id(self) -> int:
        return next(self._ids)

    def tell(self, **message: Any) -> None:
        with self._lock:
            try:
                if not self.is_lost:
                    self._socket.sendall(json.dumps(message, default=str).encode() + b"\n")
            except OSError:
                self._lose()

    def ask(self, number: int, **message: Any) -> Future[Any]:
        reply: Future[Any] = Future()
        reply.set_running_or_notify_cancel()
        with self._lock:
            if self.is_lost:
                reply.set_result(None)
            else:
                self._waiting[number] = reply
                self.tell(id=number, **message)
        return reply

    def _listen(self) -> None:
        with suppress(OSError, ValueError):
            for line in self._socket.makefile("rb"):
                self._socket.settimeout(SILENCE_SECONDS)
                if line.strip():
                    order = json.loads(line)
                    with self._lock:
                        if reply := self._waiting.pop(order["id"], None):
                            reply.set_result(order)
        self.tell(type="leaving")
        self._lose()

    def _lose(self) -> None:
        with self._lock:
            if not self.is_lost:
                self.is_lost = True
                with suppress(OSError, ValueError):
                    print(LOST, file=sys.__stderr__, flush=True)
            while self._waiting:
                self._waiting.popitem()[1].set_result(None)
