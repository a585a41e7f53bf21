"""A test's tabs by name, and the popups, downloads and navigations that steps wait for.

Another user is a tab in a browser context of its own. An event counts only for steps in the context where it happened.
"""

from collections import defaultdict, deque
from collections.abc import Sequence
from typing import Any, Literal
from urllib.parse import urlsplit

from playwright.async_api import APIRequestContext, BrowserContext, Download, Frame, Page

from engine.model.errors import Cause, StepFailed
from engine.portable.dialogs import Dialogs
from engine.portable.page_requests import NextRequest, PageRequests
from engine.portable.step_tab import StateKind
from engine.portable.texts import mismatch
from engine.portable.timing import sleep
from engine.portable.waiting import POLL_SECONDS, Deadline

LoadState = Literal["commit", "domcontentloaded", "load", "networkidle"]
MOST_CONTEXTS = 6
"""In one test, with the one that it starts in. Each takes a process or more of the browser's."""
HANDOVER_MS = 5000


class BrowserTabs:
    def __init__(self, context: BrowserContext) -> None:
        self.context, self.dialogs = context, Dialogs()
        self.contexts: list[BrowserContext] = []
        """The one that the test starts in, which is `context`, and then those of other users."""
        self._tabs: dict[str, Page] = {}
        self._popups: dict[BrowserContext, deque[Page]] = defaultdict(deque)
        self._downloads: dict[BrowserContext, deque[Download]] = defaultdict(deque)
        self._navigated: set[Frame] = set()
        self._awaited: set[str] = set()
        """The kinds of event that the test has started to wait for, which later actions do not forget."""
        self.page_requests = PageRequests()
        self.downloaded: list[Download] = []
        """The downloads that steps have waited for."""
        self._states: dict[type, Any] = {}
        self._private: BrowserContext | None = None
        self._add_context(context)

    def _add_context(self, context: BrowserContext) -> None:
        self.contexts.append(context)
        context.on("page", self._watch)

    async def _new_context(self) -> BrowserContext:
        """Return a context that has no tab, cookie or storage yet."""
        raise NotImplementedError

    def _is_sending(self) -> bool:
        """Whether a recent request is still on its way."""
        raise NotImplementedError

    def _watch(self, page: Page) -> None:
        page.on("download", lambda download: self._downloads[page.context].append(download))
        page.on("framenavigated", lambda frame: self._navigated.add(frame))
        self.page_requests.watch(page)
        self._popups[page.context].append(page)

    def state(self, kind: type[StateKind]) -> StateKind:
        """Return the test's one instance of `kind`, in which steps of one sort keep what they share."""
        found: StateKind = self._states.setdefault(kind, kind())
        return found

    def drop_plans(self) -> None:
        """Forget what steps have prepared for one that never came."""
        self.dialogs.drop_plans()
        self.page_requests.next = NextRequest()

    async def requests_without_cookies(self) -> APIRequestContext:
        """Return a request context that has the browser's settings, but shares no cookies with any tab."""
        return (await self._private_context()).request

    async def blank_page(self) -> Page:
        """Return a page that shows no site, for text that none may be given."""
        context = await self._private_context()
        return context.pages[0] if context.pages else await context.new_page()

    async def _private_context(self) -> BrowserContext:
        self._private = self._private or await self._new_context()
        return self._private

    def tab(self, name: str) -> Page:
        if name not in self._tabs:
            raise StepFailed(Cause.DATA_ISSUE, f'No step has opened the tab "{name}".')
        return self._tabs[name]

    async def open_tab(self, name: str, beside: str = "") -> None:
        """Open a tab in the context of the tab `beside`, or else in the first."""
        self._tabs[name] = await (self.tab(beside).context if beside else self.context).new_page()

    async def open_context(self, name: str) -> None:
        """Open a browser context for another user, with one blank tab of that name."""
        if name in self._tabs and not self._tabs[name].is_closed():
            raise StepFailed(Cause.DATA_ISSUE, f'A tab or browser called "{name}" is open already.')
        if len(self.contexts) >= MOST_CONTEXTS:
            raise StepFailed(Cause.DATA_ISSUE, f"A test may open {MOST_CONTEXTS - 1} browsers besides its first.")
        await self._hand_over()
        context = await self._new_context()
        self._add_context(context)
        self._tabs[name] = await context.new_page()
        self._popups[context].clear()

    async def switch_to(self, name: str) -> None:
        page = self.tab(name)
        if len(self.contexts) > 1:
            await self._hand_over()
        await page.bring_to_front()

    async def _hand_over(self) -> None:
        """Let what one user has just sent arrive, before another looks for it."""
        await sleep(POLL_SECONDS)
        await Deadline(HANDOVER_MS).watch(lambda: not self._is_sending())

    def forget_events(self) -> None:
        """Let only the next action's events count, but for a kind that the test is already waiting for."""
        self.dialogs.forget()
        for event in ("popup", "download", "navigation", "response"):
            self._forget(event)

    def start_waiting(self, event: str) -> None:
        """Let a popup, download or navigation count from here on, whichever action causes it."""
        if event == "response" and event not in self._awaited:
            self.page_requests.forget(keep_unanswered=True)
        else:
            self._forget(event)
        self._awaited.add(event)

    def stop_waiting(self, event: str) -> None:
        self._awaited.discard(event)

    def _forget(self, event: str) -> None:
        if event in self._awaited:
            return
        if event == "popup":
            self._popups.clear()
        elif event == "download":
            self._downloads.clear()
        elif event == "response":
            self.page_requests.forget()
        else:
            self._navigated.clear()

    async def next_popup(self, page: Page, name: str, timeout: float | None) -> None:
        self._awaited.discard("popup")
        if not await Deadline(timeout).watch(lambda: self._popups[page.context]):
            raise mismatch("No tab opened.", "a new tab", "none")
        self._tabs[name] = self._popups[page.context].popleft()

    async def find_tab(self, beside: Page, name: str, url: str, timeout: float | None) -> None:
        """Name the tab at `url`. Failing that, its query and fragment may differ, since they often hold a token."""

        def tabs_there() -> list[Page]:
            return [page for page in beside.context.pages if urlsplit(page.url)[:3] == urlsplit(url)[:3]]

        if not await Deadline(timeout).watch(tabs_there):
            raise mismatch("No tab is open there.", url, "none")
        self._tabs[name] = min(tabs_there(), key=lambda page: (page.url != url, page in self._tabs.values()))

    async def next_page(
        self, page: Page, timeout: float | None, wait_until: LoadState = "load", frame: Sequence[int] = ()
    ) -> None:
        """Wait for another page. One in the frame at this path of child indexes counts too, or in one around it."""
        self._awaited.discard("navigation")
        if not await Deadline(timeout).watch(lambda: self._navigated & {*_frames_along(page.main_frame, frame)}):
            raise mismatch("No other page loaded.", "a page", "none")
        if wait_until != "commit":
            await page.wait_for_load_state(wait_until, timeout=timeout)

    async def next_download(self, page: Page, timeout: float | None) -> str:
        """Wait for a download to start within `timeout` and then to end, and return the file's name."""
        self._awaited.discard("download")
        if not await Deadline(timeout).watch(lambda: self._downloads[page.context]):
            raise mismatch("No file was downloaded.", "a download", "none arrived")
        download = self._downloads[page.context].popleft()
        if problem := await download.failure():
            raise mismatch("No file was downloaded.", "a download", problem)
        self.downloaded.append(download)
        return download.suggested_filename


def _frames_along(top: Frame, path: Sequence[int]) -> list[Frame]:
    """Return `top`, and each frame that the child indexes lead through, as far as they exist."""
    children = top.child_frames[path[0] : path[0] + 1] if path else []
    return [top, *(frame for child in children for frame in _frames_along(child, path[1:]))]
