"""Receives mail over SMTP for an smtp:// inbox. It hands each message to a function, and never sends one on."""

import logging
import socket
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from email.message import Message
from typing import Any, Protocol

from aiosmtpd import handlers
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import SMTP, AuthResult, Envelope

from engine.portable.inboxes import InboxUrl

LARGEST_EMAIL = 10 * 2**20
STANDBY_SECONDS = 0.1
HEARTBEAT_SECONDS = 4
SILENT_SECONDS = 5 * HEARTBEAT_SECONDS
"""A listener that has given no sign for this long is taken for dead."""


class MailStore(Protocol):
    """Where a listener puts mail. Its methods are called on threads that have no event loop."""

    def add(self, raw: bytes, recipients: list[str]) -> None: ...

    def set_listening(self, *, is_listening: bool) -> None:
        """Tell the store's readers whether mail can reach it. It is called every few seconds, and must not raise."""


@contextmanager
def smtp_listener(url: InboxUrl, store: MailStore) -> Iterator[None]:
    """Listen for the block. While another process has the port, stand by to take over when that one ends."""
    logging.getLogger("mail.log").setLevel(logging.ERROR)  # Below that, aiosmtpd logs messages and logins.
    writer, done, has_tried = ThreadPoolExecutor(1, "inbox"), threading.Event(), threading.Event()
    handler = _StoringHandler(lambda raw, recipients: writer.submit(store.add, raw, recipients).result())

    def listen() -> None:
        while not (server := _started_server(url, handler)):
            has_tried.set()
            if done.wait(STANDBY_SECONDS):
                return
        try:
            while not done.is_set():
                store.set_listening(is_listening=True)
                has_tried.set()
                done.wait(HEARTBEAT_SECONDS)
            store.set_listening(is_listening=False)
        finally:
            server.stop()

    thread = threading.Thread(target=listen, name="smtp listener", daemon=True)
    thread.start()
    has_tried.wait(SILENT_SECONDS)
    try:
        yield
    finally:
        done.set()
        thread.join(SILENT_SECONDS)
        writer.shutdown(wait=False)


def why_port_is_unusable(url: InboxUrl) -> str | None:
    try:
        family, *_, address = socket.getaddrinfo(url.host, url.port, type=socket.SOCK_STREAM)[0]
        socket.create_server(address, family=family).close()
    except OSError as error:
        return (error.strerror or type(error).__name__).partition(" (")[0]
    return None


def _started_server(url: InboxUrl, handler: handlers.Message) -> Controller | None:
    if why_port_is_unusable(url):
        return None
    # An application may be set up to log in, and there is nothing here for a login to protect.
    server = _Controller(
        handler,
        hostname=url.host,
        port=url.port,
        server_hostname="pacts",
        ready_timeout=SILENT_SECONDS,
        data_size_limit=LARGEST_EMAIL,
        authenticator=lambda *_: AuthResult(success=True),
        auth_require_tls=False,
    )
    try:
        server.start()
    except OSError:  # Another process was quicker.
        server.loop.close()
        return None
    return server


class _LenientSmtp(SMTP):
    line_length_limit = 2**20
    """Many mailers send HTML in longer lines than the standard allows."""


class _Controller(Controller):
    def factory(self) -> SMTP:
        return _LenientSmtp(self.handler, **self.SMTP_kwargs)


class _StoringHandler(handlers.Message):
    """Stores the bytes as they came, before the sender is told that they have arrived."""

    def __init__(self, add: Callable[[bytes, list[str]], None]) -> None:
        super().__init__()
        self._add = add

    def prepare_message(self, session: Any, envelope: Envelope) -> Message:
        self._add(envelope.original_content or b"", envelope.rcpt_tos)
        return Message()

    def handle_message(self, message: Message) -> None:
        """Nothing is left to do."""
