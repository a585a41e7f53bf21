"""Serves the demo shop in three versions that share their URLs."""

import sys
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any
from urllib.parse import parse_qsl

from django.template import Context, Engine

from pacts_web.demo.store import Page, Visitor, answer, refusal

VERSIONS = ("original", "redesigned", "buggy")
PAGES = Path(__file__).parent / "pages"
COOKIE = "demo_shop"
MAX_BODY = 10_000


def start_shop(version: str, host: str, port: int) -> ThreadingHTTPServer:
    """Serve one version from a daemon thread, until `shutdown()` and `server_close()`. Port 0 picks a free one."""
    if version not in VERSIONS:
        raise ValueError(f"The shop has no version {version!r}. Choose one of: {', '.join(VERSIONS)}.")
    look = "original" if version == "original" else "redesigned"
    engine = Engine(dirs=[str(PAGES / look), str(PAGES / "shared")])
    server = _Server((host, port), partial(_Handler, version, engine))
    Thread(target=server.serve_forever, kwargs={"poll_interval": 0.05}, name="demo-shop", daemon=True).start()
    return server


class _Server(ThreadingHTTPServer):
    # On Windows the option would let us bind a port that is in use.
    allow_reuse_address = sys.platform != "win32"
    # The default of five drops connections when several browsers arrive at once.
    request_queue_size = 128


class _Handler(BaseHTTPRequestHandler):
    timeout = 30

    def __init__(self, version: str, engine: Engine, *args: Any) -> None:
        self.version, self.engine = version, engine
        super().__init__(*args)

    def handle(self) -> None:
        with suppress(ConnectionError):  # A browser may close in the middle of a request.
            super().handle()

    def log_message(self, *args: Any, **kwargs: Any) -> None:
        pass

    def _respond(self) -> None:
        visitor = self._visitor()
        before = visitor.model_dump_json()
        reply = self._reply(visitor)
        body = self._render(reply, visitor) if isinstance(reply, Page) else b""
        self.send_response(reply.status if isinstance(reply, Page) else HTTPStatus.SEE_OTHER)
        if isinstance(reply, str):
            self.send_header("Location", reply)
        if (after := visitor.model_dump_json()) != before:
            state = urlsafe_b64encode(after.encode()).decode()
            self.send_header("Set-Cookie", f"{COOKIE}={state}; Path=/; HttpOnly; SameSite=Lax")
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        # Another version may answer at the same address a moment later.
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = do_OPTIONS = _respond

    def _visitor(self) -> Visitor:
        # Cookies ignore ports, so those of every local app arrive here, and SimpleCookie gives up at an odd one.
        for cookie in self.headers.get("Cookie", "").split(";"):
            name, _, value = cookie.strip().partition("=")
            if name == COOKIE:
                with suppress(ValueError):
                    return Visitor.model_validate_json(urlsafe_b64decode(value))
        return Visitor()

    def _reply(self, visitor: Visitor) -> Page | str:
        path, _, fields = self.path.partition("?")
        try:
            length = int(self.headers.get("Content-Length", 0))
            if not 0 <= length <= MAX_BODY:
                return refusal(HTTPStatus.BAD_REQUEST)
            form = dict(parse_qsl(self.rfile.read(length).decode() if self.command == "POST" else fields))
        except ValueError:
            return refusal(HTTPStatus.BAD_REQUEST)
        return answer(self.version, visitor, "GET" if self.command == "HEAD" else self.command, path, form)

    def _render(self, page: Page, visitor: Visitor) -> bytes:
        values = {"page": page.template, "visitor": visitor, "count": sum(visitor.cart.values()), **page.context}
        # Localising numbers would need Django's settings, which may not be configured.
        context = Context(values, use_l10n=False, use_tz=False)
        return self.engine.get_template(f"{page.template}.html").render(context).encode()
