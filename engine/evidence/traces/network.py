"""Scrubs a trace's requests, which are entries of a HAR, and the bodies that they refer to."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit
from zipfile import ZipFile

from engine.evidence.traces.masking import TraceMasker, mask_json
from engine.redact.redaction import MASK

Entry = dict[str, Any]

PLAIN_HEADERS = re.compile(
    r"accept.*|access-control-.*|age|allow|cache-control|connection|content-(?:encoding|language|length|range|type)"
    r"|cross-origin-.*|date|expires|host|keep-alive|last-modified|location|origin|pragma|priority|range|referr?er.*"
    r"|retry-after|sec-(?:ch|fetch)-.*|server|transfer-encoding|upgrade.*|user-agent|vary|x-(?:request|correlation)-id"
    r"|x-(?:content-type-options|frame-options|requested-with)|:(?:authority|method|scheme|status)",
    re.IGNORECASE,
)
"""Any other header may be a credential under a name of the application's own."""
CREDENTIAL_HEADERS = re.compile(r"authorization|token|api.?key|secret|session", re.IGNORECASE)
TOKEN = re.compile(r"(?=.*\d)(?!.*(?:://|%2F%2F))[\w.~+/=%:|-]{16,4096}", re.IGNORECASE)
BINARY = re.compile(r"image/(?!svg)|font/|application/(?:x-)?font|application/vnd\.ms-fontobject")
FOR_RENDERING = ("stylesheet", "image", "font")
KEPT = """pageref startedDateTime time cache timings serverIPAddress _frameref _monotonicTime _resourceType _serverPort
    _apiRequest _wasAborted _wasFulfilled _wasContinued"""


def credentials_in(exchanges: Iterable[Entry]) -> Iterator[str]:
    """Yield the cookies and tokens that were sent or set, since the page may show them elsewhere too."""
    for message in (exchange[side] for exchange in exchanges for side in ("request", "response")):
        named = [each for each in message["headers"] if CREDENTIAL_HEADERS.search(each["name"])]
        values = (each["value"].rpartition(" ")[2] for each in (*message["cookies"], *named))
        yield from filter(TOKEN.fullmatch, values)


class Bodies:
    """Copies the files that can be scrubbed. Each is named afresh, since a hash of the original could be guessed at."""

    def __init__(self, source: ZipFile, target: ZipFile, masker: TraceMasker) -> None:
        self.source, self.target, self.masker = source, target, masker
        self._present = set(source.namelist())
        self._renamed: dict[str, str | None] = {}
        self._written = set(target.namelist())

    def kept(self, holder: Entry, key: str, kind: str) -> Entry:
        """Take the reference at `key` out of `holder`, and return what replaces it."""
        name = holder.pop(key, None)
        if name not in self._present:
            return {}
        if name not in self._renamed:
            self._renamed[name] = self._copy(name, kind.lower())
        return {key: self._renamed[name]} if self._renamed[name] else {}

    def _copy(self, name: str, kind: str) -> str | None:
        if (body := self._scrubbed(self.source.read(name), kind)) is None:
            return None
        name = f"resources/{hashlib.sha256(body).hexdigest()[:40]}{PurePosixPath(name).suffix}"
        if name not in self._written:
            self._written.add(name)
            self.target.writestr(name, body)
        return name

    def _scrubbed(self, body: bytes, kind: str) -> bytes | None:
        if BINARY.match(kind):
            return body
        text = body.decode(errors="replace")
        if kind.startswith("application/x-www-form-urlencoded"):
            fields = (mask_json({name: value}, self.masker.value) for name, value in parse_qsl(text, True))
            text = urlencode([pair for field in fields for pair in field.items()])
        elif not kind.startswith(("text/css", "image/svg")):
            try:
                text = json.dumps(mask_json(json.loads(text), self.masker.value), ensure_ascii=False)
            except (ValueError, RecursionError):
                return None
        return self.masker.text(text).encode(errors="replace")


def scrub_exchange(exchange: Entry, masker: TraceMasker, bodies: Bodies) -> Entry:
    request, response = (_message(exchange[side], masker) for side in ("request", "response"))
    content, resource = response["content"], exchange.get("_resourceType")
    # A snapshot finds its styles and pictures by their addresses, so those must stay as the page has them.
    is_for_rendering = resource in FOR_RENDERING and "_file" in content
    request["url"] = (masker.text if is_for_rendering else masker.address)(request["url"])
    query = parse_qsl(urlsplit(request["url"]).query, keep_blank_values=True)
    request["queryString"] = [{"name": name, "value": value} for name, value in query]
    if sent := request.get("postData"):
        kind = "" if BINARY.match(sent["mimeType"]) else sent["mimeType"]
        body = bodies.kept(sent, "_file", kind)
        request["postData"] = {"mimeType": sent["mimeType"], "text": "", "params": []} | body
    kind = {"font": "font/", "stylesheet": "text/css"}.get(str(resource), content["mimeType"])
    body = bodies.kept(content, "_file", kind)
    response["content"] = {"size": content["size"], "mimeType": content["mimeType"]} | body
    response["redirectURL"] = masker.address(response.get("redirectURL", ""))
    response["statusText"] = masker.text(response["statusText"])
    kept = {name: exchange[name] for name in KEPT.split() if name in exchange}
    return kept | {"request": request, "response": response}


def _message(message: Entry, masker: TraceMasker) -> Entry:
    headers = [
        each | {"value": masker.address(each["value"]) if PLAIN_HEADERS.fullmatch(each["name"]) else MASK}
        for each in message["headers"]
    ]
    return message | {"headers": headers, "cookies": [each | {"value": MASK} for each in message["cookies"]]}
