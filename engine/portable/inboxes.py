"""Reads PACTS_INBOX_URL, and fetches new mail from Mailpit or over IMAP. Nothing here changes an inbox."""

import base64
import imaplib
import json
import re
import ssl
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import Any, Protocol, TypeVar
from urllib.parse import quote, unquote, urlsplit

from engine.portable.emails import Email, read_email
from engine.redact.redaction import mask_secrets

Fetched = TypeVar("Fetched")

INBOX_PORTS = {"smtp": 25, "http": 80, "https": 443, "imap": 143, "imaps": 993}
INBOX_FORMS = "smtp://HOST:PORT, Mailpit's http(s)://HOST:PORT, or imap(s)://USER:PASSWORD@HOST/FOLDER"
NO_INBOX = f"No inbox is set up. Set PACTS_INBOX_URL to {INBOX_FORMS}."
INBOX_SECONDS = 8
INBOX_RETRY_SECONDS = 1
MAILPIT_PAGE = 50


class InboxError(Exception):
    """The inbox cannot be used. The message never holds its password."""


@dataclass(frozen=True)
class InboxUrl:
    scheme: str
    host: str
    port: int
    path: str = ""
    user: str = ""
    password: str = field(default="", repr=False)

    def __str__(self) -> str:
        return f"{self.scheme}://{f'[{self.host}]' if ':' in self.host else self.host}:{self.port}{self.path}"


def read_inbox_url(text: str) -> InboxUrl:
    """Raises `InboxError`, which does not quote the text."""
    with suppress(ValueError):
        parts = urlsplit(text.strip())
        path, user, password = (unquote(each or "") for each in (parts.path, parts.username, parts.password))
        has_rest = parts.query or parts.fragment or "@" in parts.path or (parts.scheme == "smtp" and path.strip("/"))
        lacks_user = parts.scheme.startswith("imap") and not user
        is_plain = parts.hostname and parts.hostname.encode("idna") and f"{path}{user}{password}".isprintable()
        if parts.scheme in INBOX_PORTS and is_plain and parts.port != 0 and not has_rest and not lacks_user:
            port = parts.port or INBOX_PORTS[parts.scheme]
            return InboxUrl(parts.scheme, parts.hostname or "", port, path.rstrip("/"), user, password)
    raise InboxError(f"PACTS_INBOX_URL must be {INBOX_FORMS}. Percent-encode any sign in the user or the password.")


class Inbox(Protocol):
    """Its methods raise `InboxError`. What is new is told by the inbox's own order, never by a Date header."""

    def start(self) -> None:
        """Let only the mail that comes from now on count."""

    def fetch(self) -> list[Email]:
        """Return the mail that has come since the last call, oldest first."""

    def close(self) -> None: ...


def remote_inbox(url: InboxUrl) -> Inbox:
    return ImapInbox(url) if url.scheme.startswith("imap") else MailpitInbox(url)


def with_second_try(call: Callable[[], Fetched]) -> Fetched:
    """Call a method of an inbox, and again if that fails, since a connection may have been dropped."""
    try:
        return call()
    except InboxError:
        time.sleep(INBOX_RETRY_SECONDS)
        return call()


@contextmanager
def _explained(url: InboxUrl) -> Iterator[None]:
    try:
        yield
    except (OSError, HTTPException, imaplib.IMAP4.error, ValueError, LookupError, TypeError) as error:
        why = getattr(error, "strerror", None) or (error.args[0] if error.args else type(error).__name__)
        said = mask_secrets(why.decode(errors="replace") if isinstance(why, bytes) else str(why), [url.password])
        raise InboxError(f"The inbox at {url} cannot be read: {said[:200].rstrip('.')}.") from None


class MailpitInbox:
    def __init__(self, url: InboxUrl) -> None:
        self.url = url
        self._newest: datetime | None = None
        """When Mailpit, by its own clock, received the newest message that is known here."""
        self._known: set[str] = set()

    def start(self) -> None:
        with _explained(self.url):
            self._newest = next((received for _, received in self._listed()), None)
            self._known = {name for name, _ in self._listed()}

    def fetch(self) -> list[Email]:
        with _explained(self.url):
            new = {name: received for name, received in self._listed() if name not in self._known}
            raws = [self._get(f"message/{quote(name, safe='')}/raw") for name in reversed(new)]
        self._known.update(new)
        self._newest = max(new.values(), default=self._newest)
        return [read_email(raw) for raw in raws if raw is not None]

    def close(self) -> None:
        """There is no lasting connection."""

    def _listed(self) -> Iterator[tuple[str, datetime]]:
        """Yield ids and times of receipt, newest first, back to the newest known message's time."""
        start = 0
        while True:
            try:
                page = json.loads(self._get(f"messages?start={start}&limit={MAILPIT_PAGE}") or b"")["messages"]
            except (json.JSONDecodeError, LookupError, TypeError):
                raise ValueError("it does not answer as Mailpit does") from None
            for message in page:
                received = datetime.fromisoformat(message["Created"])
                if self._newest and received < self._newest:
                    return
                yield message["ID"], received
            if len(page) < MAILPIT_PAGE:
                return
            start += MAILPIT_PAGE

    def _get(self, path: str) -> bytes | None:
        """Return the body, or None if there is no such thing, as when a message has just been deleted."""
        url = self.url
        login = base64.b64encode(f"{url.user}:{url.password}".encode()).decode()
        headers = {"Authorization": f"Basic {login}"} if url.user else {}
        kind = HTTPSConnection if url.scheme == "https" else HTTPConnection
        with closing(kind(url.host, url.port, timeout=INBOX_SECONDS)) as connection:
            connection.request("GET", f"{quote(url.path.removesuffix('/api/v1'))}/api/v1/{path}", headers=headers)
            response = connection.getresponse()
            if response.status not in (200, 404):
                raise ValueError(f"it answered {response.status} {response.reason}")
            return response.read() if response.status == 200 else None


class ImapInbox:
    def __init__(self, url: InboxUrl) -> None:
        self.url = url
        self._connection: imaplib.IMAP4 | None = None
        self._validity: object = None
        """UIDs mean the same messages only while this stays."""
        self._last_uid = 0

    def start(self) -> None:
        self.close()
        self._validity = None
        with self._connected() as imap:
            self._last_uid = max(self._uids(imap, "*"), default=0)

    def fetch(self) -> list[Email]:
        with self._connected() as imap:
            imap.noop()  # Some servers show new mail only after this.
            # A range that ends in * always has the newest message, however old that is.
            new = [uid for uid in self._uids(imap, f"{self._last_uid + 1}:*") if uid > self._last_uid]
            answers = [_accepted(imap.uid("FETCH", str(uid), "(BODY.PEEK[])")) for uid in new]
        self._last_uid = max(new, default=self._last_uid)
        return [read_email(part[1]) for answer in answers for part in answer if isinstance(part, tuple)]

    def close(self) -> None:
        imap, self._connection = self._connection, None
        if imap:
            with suppress(OSError, imaplib.IMAP4.error):
                imap.shutdown()

    @staticmethod
    def _uids(imap: imaplib.IMAP4, which: str) -> list[int]:
        return sorted(map(int, b" ".join(filter(None, _accepted(imap.uid("SEARCH", "UID", which)))).split()))

    @contextmanager
    def _connected(self) -> Iterator[imaplib.IMAP4]:
        try:
            with _explained(self.url):
                yield self._connection or self._connect()
        except InboxError:
            self.close()
            raise

    def _connect(self) -> imaplib.IMAP4:
        url = self.url
        if url.scheme == "imaps":
            self._connection = imaplib.IMAP4_SSL(
                url.host, url.port, ssl_context=ssl.create_default_context(), timeout=INBOX_SECONDS
            )
        else:
            self._connection = imaplib.IMAP4(url.host, url.port, timeout=INBOX_SECONDS)
            if "STARTTLS" in self._connection.capabilities:
                self._connection.starttls(ssl.create_default_context())
        imap = self._connection
        if f"{url.user}{url.password}".isascii():
            imap.login(_imap_string(url.user), url.password)
        else:
            imap.authenticate("PLAIN", lambda _: f"\0{url.user}\0{url.password}".encode())
        _accepted(imap.select(_imap_string(_folder_name(url.path.lstrip("/") or "INBOX")), readonly=True))
        validity = imap.response("UIDVALIDITY")[1]
        if self._validity not in (None, validity):
            raise ValueError("its folder was made anew during the scenario")
        self._validity = validity
        return imap


def _accepted(answer: tuple[str, list[Any]]) -> list[Any]:
    if answer[0] != "OK":
        raise imaplib.IMAP4.error(answer[1][-1])
    return answer[1]


def _imap_string(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _folder_name(name: str) -> str:
    """Encode it in IMAP's own form of UTF-7."""

    def encoded(found: re.Match[str]) -> str:
        return f"&{base64.b64encode(found[0].encode('utf-16-be'), b'+,').decode().rstrip('=')}-"

    return re.sub(r"[^ -~]+", encoded, name.replace("&", "&-"))
