"""A request and its response, as later steps check them and as a failure shows them."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any
from urllib.parse import parse_qsl

from engine.model.errors import Cause, StepFailed
from engine.portable.json_fields import json_text, parse_json
from engine.portable.step_tab import StepSession
from engine.redact.redaction import MASK, is_distinctive, mask_secrets

MAX_BODY_BYTES = 10 * 2**20
BODY_LIMIT = f"the limit is {MAX_BODY_BYTES // 2**20} MB"
CREDENTIAL_NAME = re.compile(
    r"(?:token|jwt|secret|pass(?:word|wd|phrase)|api.?key|access.?key|authorization|cookie|session.?(?:id|key))\d?$"
    r"|^(?:access|refresh|pwd|auth|x-auth)$",
    re.IGNORECASE,
)
"""The name of a header, a parameter or a field whose value is private."""
SHOWN_HEADERS = ("accept", "content-type", "location", "retry-after", "www-authenticate")
SHOWN_OF_REQUEST, SHOWN_OF_RESPONSE, MASKED_BEFORE_CUTTING = 400, 900, 20_000
MOST_CREDENTIALS = 50


@dataclass
class ApiExchange:
    method: str
    url: str
    request_headers: Mapping[str, str]
    request_body: str
    status: int
    headers: Mapping[str, str]
    """By their names in lower case."""
    body: str = ""
    unreadable: str | None = None
    """Why there is no body to check."""

    def take_body(self, content: bytes) -> None:
        if len(content) > MAX_BODY_BYTES:
            self.unreadable = f"it is too large: {BODY_LIMIT}"
            return
        charset = re.search(r"charset=\"?([\w-]+)", self.headers.get("content-type", ""))
        try:
            self.body = content.decode(charset[1] if charset else "utf-8", "replace").removeprefix("\ufeff")
        except (LookupError, ValueError):
            self.body = content.decode(errors="replace")

    def credentials(self) -> Iterator[str]:
        """Yield the tokens and passwords that were sent or came back."""
        sent = credentials_sent(self.url, self.request_headers, self.request_body)
        received = islice(_named_credentials([dict(self.headers), _fields_of(self.body)]), MOST_CREDENTIALS)
        return filter(is_distinctive, (*sent, *received))

    def describe(self, secrets: set[str]) -> str:
        def shown(body: str, limit: int) -> list[str]:
            with suppress(ValueError, RecursionError):
                body = json_text(_without_credentials(parse_json(body)))
            body = re.sub(r"(?<![^&\s])([^&=\s]++)=[^&\s]*", _masked_parameter, body[:MASKED_BEFORE_CUTTING])
            text = " ".join(mask_secrets(body, secrets, weak="ignore").split())
            return [f"  {text[:limit]}{'…' * (len(text) > limit)}"] * bool(text)

        sent = (f"  {n}: {v if n in SHOWN_HEADERS else MASK}" for n, v in self.request_headers.items())
        received = (f"  {name}: {value}" for name, value in self.headers.items() if name in SHOWN_HEADERS)
        lines = [f"Request: {self.method} {self.url}", *sent, *shown(self.request_body, SHOWN_OF_REQUEST)]
        lines += [f"Response: {self.status}", *received, *shown(self.body, SHOWN_OF_RESPONSE)]
        return mask_secrets("\n".join(lines), secrets, weak="ignore")


class LastExchange:
    exchange: ApiExchange | None = None


def last_exchange(session: StepSession) -> ApiExchange:
    if exchange := session.state(LastExchange).exchange:
        return exchange
    raise StepFailed(Cause.DATA_ISSUE, "There is no response yet. Send a request first, or wait for one of the page's.")


def response_failure(
    session: StepSession, message: str, expected: str, found: str, cause: Cause = Cause.ASSERTION_MISMATCH
) -> StepFailed:
    """Return a failure that shows the last request and its response."""
    message += "\n" + last_exchange(session).describe(session.secrets)
    expected, found = (
        mask_secrets(text[:MASKED_BEFORE_CUTTING], session.secrets, weak="ignore")[:SHOWN_OF_RESPONSE]
        for text in (expected, found)
    )
    return StepFailed(cause, message, expected=expected, found=found)


def credentials_sent(url: str, headers: Mapping[str, str], body: str) -> Iterator[str]:
    query = dict(parse_qsl(url.partition("?")[2]))
    return islice(_named_credentials([dict(headers), query, _fields_of(body)]), MOST_CREDENTIALS)


def _fields_of(body: str) -> Any:
    try:
        return parse_json(body)
    except ValueError:
        return dict(parse_qsl(body[:MASKED_BEFORE_CUTTING]))


def _named_credentials(data: Any) -> Iterator[str]:
    waiting = [data]
    for each in waiting:
        for name, value in each.items() if isinstance(each, dict) else ():
            if isinstance(value, str) and value and CREDENTIAL_NAME.search(name):
                yield value.rpartition(" ")[2] if name.endswith("authorization") else value
        inner = each.values() if isinstance(each, dict) else each if isinstance(each, list) else ()
        waiting += [value for value in inner if isinstance(value, dict | list)]


def _without_credentials(data: Any) -> Any:
    if isinstance(data, dict):
        return {
            name: MASK if isinstance(value, str) and CREDENTIAL_NAME.search(name) else _without_credentials(value)
            for name, value in data.items()
        }
    return list(map(_without_credentials, data)) if isinstance(data, list) else data


def _masked_parameter(found: re.Match[str]) -> str:
    return f"{found[1]}={MASK}" if CREDENTIAL_NAME.search(found[1]) else found[0]
