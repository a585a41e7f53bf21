"""Calls a PACTS server, and waits out brief trouble on the way to it."""

import os
import re
import time
from collections.abc import Container
from contextlib import suppress
from typing import Any, TypeVar

import httpx2
from pydantic import TypeAdapter, ValidationError

from pacts_web.terminal.output import note
from projects.errors import Refused
from projects.service_addresses import service_address

T = TypeVar("T")

TOKEN = "PACTS_TOKEN"
RETRY_SECONDS = 120
FIRST_RETRY_SECONDS = 10
"""An address that has never answered is more likely wrong than in trouble."""
MAX_PAUSE_SECONDS = 5
TRANSIENT_STATUSES = (429, 502, 503, 504)


class Unreachable(Refused):
    pass


class Server:
    def __init__(self, address: str) -> None:
        self.url = service_address(address, "--server").removesuffix("/api")
        token = os.environ.get(TOKEN, "").strip()
        if not re.fullmatch(r"[!-~]+", token):
            raise Refused(f"--server needs a token in {TOKEN}. Make one on the server with: pacts token create NAME")
        self._client = httpx2.Client(
            base_url=f"{self.url}/api/",
            headers={"Authorization": f"Bearer {token}"},
            timeout=httpx2.Timeout(60, connect=5),
        )
        self._retry_seconds = FIRST_RETRY_SECONDS

    def read(self, shape: type[T], method: str, path: str, **more: Any) -> T:
        return self.parsed(shape, self.call(method, path, **more))

    def parsed(self, shape: type[T], answer: httpx2.Response) -> T:
        try:
            return TypeAdapter(shape).validate_json(answer.content)
        except ValidationError:
            raise Refused(f"{self.url} does not answer as this version of PACTS expects.") from None

    def call(self, method: str, path: str, *, also: Container[int] = (), **more: Any) -> httpx2.Response:
        """Return an answer that is a success or has a status in `also`. The request must be safe to send twice."""
        answer = self._send_with_retries(method, path, more)
        self._retry_seconds = RETRY_SECONDS
        if answer.is_success or answer.status_code in also:
            return answer
        raise self.refusal(answer)

    def refusal(self, answer: httpx2.Response) -> Refused:
        if answer.status_code == 401:
            return Refused(f"{self.url} does not know the token in {TOKEN}.")
        if answer.is_redirect:
            return Refused(f"{self.url} redirects to {answer.headers['Location']}. Give the server's own address.")
        try:
            return Refused(str(answer.json()["detail"]))
        except (ValueError, LookupError, TypeError):
            return Refused(f"{self.url} answered {answer.status_code} {answer.reason_phrase} to {answer.url.path}.")

    def send_once(self, method: str, path: str, **more: Any) -> httpx2.Response | httpx2.RequestError:
        try:
            return self._client.request(method, path, **more)
        except httpx2.RequestError as error:
            return error

    def trouble(self, answer: httpx2.Response | httpx2.RequestError) -> str:
        if isinstance(answer, httpx2.RequestError):
            return str(answer).rstrip(".") or type(answer).__name__
        trouble = f"{answer.status_code} {answer.reason_phrase}"
        with suppress(ValueError, LookupError, TypeError):
            trouble += f" ({str(answer.json()['detail']).partition(' Try again')[0].rstrip('.')[:200]})"
        return trouble

    def _send_with_retries(self, method: str, path: str, more: dict[str, Any]) -> httpx2.Response:
        deadline, pause = None, 0.25
        while True:
            answer, asked = self.send_once(method, path, **more), 0
            if isinstance(answer, httpx2.Response):
                if answer.status_code not in TRANSIENT_STATUSES:
                    return answer
                asked = min(60, int(after)) if (after := answer.headers.get("Retry-After", "")).isdecimal() else 0
            trouble = self.trouble(answer)
            if deadline is None:
                deadline = time.monotonic() + self._retry_seconds + asked
                note(f"Trouble with {self.url}: {trouble}. Trying again.", colour="yellow")
            if time.monotonic() + pause > deadline:
                raise Unreachable(f"{self.url} cannot be reached: {trouble}.")
            time.sleep(max(pause, asked))
            pause = min(2 * pause, MAX_PAUSE_SECONDS)
