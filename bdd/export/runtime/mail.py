"""Steps about mail, which comes from the inbox that PACTS_INBOX_URL names.

Tests that read mail take turns, even in separate processes, so that none takes another's.
"""

import atexit
import json
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache
from pathlib import Path

from filelock import FileLock

from bdd.export.runtime.alternatives import Element
from bdd.export.runtime.controls import ready
from bdd.export.runtime.session import EXTENSIONS, Session
from bdd.export.runtime.settings import environment, timeout_ms
from bdd.export.runtime.suite import ROOT
from bdd.export.runtime.tabs import Tab
from bdd.export.runtime.variables import hidden
from engine.portable.emails import Email, read_email
from engine.portable.inboxes import NO_INBOX, Inbox, InboxError, InboxUrl, read_inbox_url, remote_inbox, with_second_try
from engine.portable.inputs import type_code
from engine.portable.mailbox import NO_EMAIL_MS, EmailPart, Mailbox
from engine.portable.smtp_listener import SILENT_SECONDS, smtp_listener
from engine.portable.texts import TextOrPattern

mailboxes: dict[Session, Mailbox] = {}


def expect_email(
    tab: Tab,
    to: TextOrPattern,
    *,
    negated: bool = False,
    timeout: float | None = None,
    latest: bool = False,
    **wanted: TextOrPattern,
) -> None:
    if negated and timeout is None:
        timeout = min(timeout_ms(), NO_EMAIL_MS)
    mailboxes[tab.session].expect(tab.page, to, negated=negated, timeout=timeout, latest=latest, **wanted)


def check_email(
    tab: Tab, part: EmailPart, wanted: TextOrPattern, *, whole: bool = False, negated: bool = False
) -> None:
    mailboxes[tab.session].check(tab.page, part, wanted, whole=whole, negated=negated)


def check_email_code(tab: Tab, *, negated: bool = False) -> None:
    mailboxes[tab.session].check_code(negated=negated)


def taken_email(tab: Tab) -> Email:
    return mailboxes[tab.session].email


def email_link(tab: Tab, *, named: str | None = None, containing: str | None = None) -> str:
    return mailboxes[tab.session].link(named=named, containing=containing)


def email_code(tab: Tab) -> str:
    return mailboxes[tab.session].code()


def enter_email_code(tab: Tab, element: Element, *, timeout: float | None = None) -> None:
    type_code(ready(element, timeout), email_code(tab), timeout)


class FolderInbox:
    """The mail of an smtp:// inbox. Whichever process has the port writes it to a folder, for the test that reads."""

    def __init__(self, url: InboxUrl) -> None:
        self.url, self.folder = url, _inbox_folder() / str(url.port)
        self.folder.mkdir(exist_ok=True)
        self._listening, self._reading = self.folder / "listening", self.folder / "reading"

    def add(self, raw: bytes, recipients: list[str]) -> None:
        if self._reading.exists():
            file = self.folder / f"{time.monotonic_ns():020}.part"
            file.write_bytes(json.dumps(recipients).encode() + b"\n" + raw)
            file.rename(file.with_suffix(".mail"))

    def set_listening(self, *, is_listening: bool) -> None:
        with suppress(OSError):
            self._listening.touch() if is_listening else self._listening.unlink()

    def start(self) -> None:
        self.close()
        self._reading.touch()

    def fetch(self) -> list[Email]:
        if not self._has_listener():
            raise InboxError(f"The suite cannot listen at {self.url}. Does another program have the port?")
        emails = []
        for file in sorted(self.folder.glob("*.mail")):
            recipients, _, raw = file.read_bytes().partition(b"\n")
            emails.append(read_email(raw, json.loads(recipients)))
            file.unlink()
        return emails

    def close(self) -> None:
        for file in (self._reading, *self.folder.glob("*.mail")):
            file.unlink(missing_ok=True)

    def _has_listener(self) -> bool:
        with suppress(OSError):
            return time.time() - self._listening.stat().st_mtime < SILENT_SECONDS
        return False


def _inbox_folder() -> Path:
    folder = ROOT / ".inbox"
    folder.mkdir(mode=0o700, exist_ok=True)
    (folder / ".gitignore").write_text("*\n")
    return folder


def _inbox() -> Inbox:
    if not (given := environment().get("PACTS_INBOX_URL", "").strip()):
        raise InboxError(NO_INBOX)
    url = read_inbox_url(given)
    hidden.add(url.password)
    return _listened_to(url) if url.scheme == "smtp" else remote_inbox(url)


@cache
def _listened_to(url: InboxUrl) -> FolderInbox:
    """Listen until the process ends, since the application may send mail in any test."""
    inbox, resources = FolderInbox(url), ExitStack()
    resources.enter_context(smtp_listener(url, inbox))
    atexit.register(resources.close)
    return inbox


@contextmanager
def _with_mailbox(session: Session) -> Iterator[None]:
    """Give the test its mailbox. A fault of the inbox fails only a step that needs it."""
    fault = None

    def fetch() -> list[Email]:
        try:
            if fault:
                raise InboxError(fault)
            return with_second_try(inbox.fetch)
        except InboxError as error:
            raise AssertionError(str(error)) from None

    with ExitStack() as resources:
        try:
            inbox = _inbox()
            if session.setup.reads_mail:
                resources.enter_context(FileLock(_inbox_folder() / "turn.lock"))
                with_second_try(resources.enter_context(closing(inbox)).start)
            else:
                fault = "This test lacks the setup tag that lets it read mail. Export it again."
        except InboxError as error:
            fault = str(error)
        mailboxes[session] = Mailbox(fetch, hidden)
        resources.callback(mailboxes.pop, session)
        yield


EXTENSIONS.append(_with_mailbox)
