"""What a test does to a tab of the browser, and what it waits for there."""

import mimetypes
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

from playwright.sync_api import Error, FilePayload, Page

from bdd.export.runtime.session import MAIN_TAB, Session
from bdd.export.runtime.suite import ROOT
from bdd.export.runtime.timing import sleep
from engine.network.addresses import attachment_name
from engine.network.urls import normalized
from engine.portable.site_proxy import CERTIFICATE_REFUSED
from engine.portable.texts import TextOrPattern, require_text
from engine.portable.waiting import QUIET_SECONDS


class Tab:
    def __init__(self, session: Session, name: str = MAIN_TAB) -> None:
        self.session, self.name = session, name

    @property
    def page(self) -> Page:
        if self.session.fault:
            raise AssertionError(self.session.fault)
        return self.session.tab(self.name)

    def tab(self, name: str) -> Self:
        return type(self)(self.session, name)

    def open(self, address: str, **options: Any) -> None:
        try:
            self.page.goto(self.session.site.destination(address), **options)
        except Error as error:
            refusal = CERTIFICATE_REFUSED in error.message and self.session.site_proxy.refused
            if refusal or "ERR_CERT_" in error.message:
                why = "".join(f" {host}: {problem}." for (host, _), problem in self.session.site_proxy.refused.items())
                error.add_note(f"The certificate was refused.{why} See trusted_certificate in BROWSER_SETTINGS.")
            raise

    def address(self, recorded: TextOrPattern) -> TextOrPattern:
        """Return the address with BASE_URL in place of the origin that it was recorded on."""
        return self.session.site.address(recorded)

    def normal_address(self, recorded: TextOrPattern) -> TextOrPattern:
        """Return `address` as a browser writes it, with spaces encoded and the like."""
        address = self.address(recorded)
        return normalized(address) if isinstance(address, str) else address

    def wait(self, milliseconds: float) -> None:
        sleep(milliseconds / 1000)

    def has_loaded(self, *, quiet_ms: float = 0) -> bool:
        """Say whether no request is pending, and nothing has changed for `quiet_ms`."""
        activity = self.session.activity(self.page, 0)
        return not activity.loading and activity.unchanged * 1000 >= quiet_ms

    def has_settled(self, *, patient: bool = True) -> bool:
        """Say whether no request or timer is pending and, if `patient`, nothing has moved or changed for a while."""
        activity = self.session.activity(self.page, 5)
        return not activity.loading and not activity.waiting and (not patient or activity.quiet >= QUIET_SECONDS)

    def files(self, *paths: str) -> list[FilePayload]:
        """Return files to upload. A test has only those that its setup gives it, whatever path it names."""
        return [self._file(attachment_name(path)) for path in paths]

    @contextmanager
    def soft(self) -> Iterator[None]:
        """Let the test go on if a check in the block fails, and fail it at its end."""
        try:
            yield
        except (AssertionError, Error, LookupError, ValueError) as error:
            self.session.soft_failures.append(str(error))

    def expect_value(self, found: str, wanted: TextOrPattern, *, contains: bool = False, negated: bool = False) -> None:
        require_text(self.page, found, wanted, "The value is not as expected.", contains=contains, negated=negated)

    def accept_dialog(self, answer: str | None = None, *, message: str | None = None, always: bool = False) -> None:
        """Plan the reply, before the action that opens the dialog."""
        self.session.dialogs.plan(self.page, answer, accept=True, message=message, always=always)

    def dismiss_dialog(self, *, message: str | None = None, always: bool = False) -> None:
        self.session.dialogs.plan(self.page, accept=False, message=message, always=always)

    def answer_only_if(self, message: TextOrPattern) -> None:
        """Make the reply that was planned last depend on what the dialog says. Any other dialog is dismissed."""
        self.session.dialogs.add_condition(self.page, message, negated=False)

    def answer_unless(self, message: TextOrPattern) -> None:
        self.session.dialogs.add_condition(self.page, message, negated=True)

    def watch(self) -> None:
        """Forget earlier popups, downloads, dialogs and navigations, so that only the next action's count."""
        self.wait(1)
        self.session.forget_events()

    def start_waiting(self, event: str) -> None:
        """Let the event count from here on, whichever action causes it."""
        self.wait(1)
        self.session.start_waiting(event)

    def expect_dialog(self, message: TextOrPattern, *, negated: bool = False, timeout: float | None = None) -> None:
        self.session.dialogs.require_message(self.page, message, negated=negated, timeout=timeout)

    def expect_any_dialog(self, *, timeout: float | None = None) -> None:
        self.session.dialogs.next_message(self.page, timeout)

    def expect_download(self, name: TextOrPattern | None = None, *, timeout: float | None = None) -> None:
        downloaded = self.session.next_download(self.page, timeout)
        if name is not None:
            require_text(self.page, downloaded, name, "Another file was downloaded.")

    def expect_navigation(self, *, timeout: float | None = None, **options: Any) -> None:
        self.session.next_page(self.page, timeout, **options)

    def expect_popup(self, name: str, *, timeout: float | None = None) -> None:
        """Wait for a new tab, which later steps reach as `tab(name)`."""
        self.session.next_popup(self.page, name, timeout)

    def expect_tab(self, name: str, address: str, *, timeout: float | None = None) -> None:
        self.session.find_tab(self.page, name, str(self.address(address)), timeout)

    def open_tab(self, name: str) -> None:
        self.session.open_tab(name, beside=self.name)

    def open_browser(self, name: str) -> None:
        """Open a browser context for another user, whose steps reach it as `tab(name)`."""
        self.session.open_context(name)

    def bring_to_front(self) -> None:
        self.session.switch_to(self.name)

    def _file(self, name: str) -> FilePayload:
        if name not in self.session.setup.files:
            raise LookupError(f"The file {name} is missing. Attach it to the recording and export again.")
        kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
        return {"name": name, "mimeType": kind, "buffer": (ROOT / self.session.setup.files[name]).read_bytes()}
