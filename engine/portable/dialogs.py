"""Answers the browser's own dialogs as the test said it would."""

from collections import defaultdict, deque
from contextlib import suppress
from typing import NamedTuple

from playwright.async_api import BrowserContext, Dialog, Error, Page

from engine.model.errors import Cause, StepFailed
from engine.portable.texts import TextOrPattern, expectation, mismatch, require_text, text_matches
from engine.portable.waiting import Deadline


class Reply(NamedTuple):
    accept: bool
    answer: str | None = None
    message: TextOrPattern | None = None
    negated: bool = False
    """The reply is for a dialog that says anything but `message`."""


class Dialogs:
    """The replies that a test has planned, and what dialogs have said since its last action."""

    def __init__(self) -> None:
        self._next: dict[Page | None, deque[Reply]] = defaultdict(deque)
        self._always: dict[Page | None, Reply] = {}
        self._messages: dict[BrowserContext | None, deque[str]] = defaultdict(deque)
        self.failure: StepFailed | None = None
        self.alert = ""
        self.unanswered: str | None = None
        """The message of a dialog that had no planned reply."""

    def plan(
        self, page: Page, answer: str | None = None, *, accept: bool, message: str | None = None, always: bool = False
    ) -> None:
        if always:
            self._always[page] = Reply(accept, answer, message)
        else:
            self._next[page].append(Reply(accept, answer, message))

    def add_condition(self, page: Page, message: TextOrPattern, *, negated: bool) -> None:
        """Make the reply that was planned last depend on what the dialog says."""
        if not self._next[page]:
            raise StepFailed(Cause.DATA_ISSUE, "This step must follow one that answers the browser's dialog.")
        self._next[page].append(self._next[page].pop()._replace(message=message, negated=negated))

    def drop_plans(self) -> None:
        """Forget the replies that no dialog has used, and any failure, so that neither reaches a teardown."""
        self._next.clear()
        self.failure = None

    def forget(self) -> None:
        self._messages.clear()
        self.alert, self.unanswered = "", None

    async def next_message(self, page: Page, timeout: float | None) -> str:
        """Wait for the next dialog in the page's context since the last action, and return what it said."""
        if not await Deadline(timeout).watch(lambda: self._messages[page.context]):
            raise mismatch("No dialog opened.", "a dialog", "none")
        return self._messages[page.context].popleft()

    async def require_message(self, page: Page, wanted: TextOrPattern, *, negated: bool, timeout: float | None) -> None:
        said = await self.next_message(page, timeout)
        await require_text(page, said, wanted, "The dialog said something else.", negated=negated)

    async def reply(self, dialog: Dialog) -> None:
        """Answer a dialog. With no plan, do as Playwright does: leave the page if it asks, and dismiss the rest."""
        self._messages[dialog.page.context if dialog.page else None].append(dialog.message)
        if dialog.type == "alert":
            self.alert = dialog.message
        planned, is_leaving = self._next[dialog.page], dialog.type == "beforeunload"
        if not planned and dialog.page not in self._always and not is_leaving:
            self.unanswered = dialog.message
        reply = planned.popleft() if planned else self._always.get(dialog.page, Reply(accept=is_leaving))
        is_expected = reply.message is None or await _dialog_says(dialog, reply.message) != reply.negated
        if not is_expected:
            expected = expectation(reply.message, negated=reply.negated)
            self.failure = mismatch("The dialog said something else, so it was dismissed.", expected, dialog.message)
        with suppress(Error):  # The page may close first.
            if reply.accept and is_expected:
                await dialog.accept(reply.answer)
            else:
                await dialog.dismiss()


async def _dialog_says(dialog: Dialog, message: TextOrPattern) -> bool:
    """Compare a dialog's message. A blank page reads a pattern, since an open dialog stops the scripts of its own."""
    if isinstance(message, str):
        return message == dialog.message
    assert dialog.page and dialog.page.context.browser
    async with await dialog.page.context.browser.new_page() as blank:
        return await text_matches(blank, dialog.message, message)
