"""What a step about requests, downloads or accessibility is given, by a run or by an exported test."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

from playwright.async_api import APIRequestContext, Download, Page

from engine.network.addresses import Site
from engine.portable.page_requests import PageRequests
from engine.portable.texts import TextOrPattern, text_matches
from engine.portable.waiting import PageWatcher

StateKind = TypeVar("StateKind")


class StepSession(Protocol):
    site: Site
    secrets: set[str]
    page_requests: PageRequests
    downloaded: list[Download]

    @property
    def traffic(self) -> PageWatcher: ...

    def state(self, kind: type[StateKind]) -> StateKind:
        """Return the test's one instance of `kind`."""

    def stop_waiting(self, event: str) -> None:
        """Let the next action forget this kind of event again."""

    async def check_request(self, url: str, sent: Iterable[str]) -> None:
        """Fail if the test may not reach `url`, or may not send these texts there."""

    async def requests_without_cookies(self) -> APIRequestContext:
        """Return a request context that shares no cookies with any tab."""

    async def blank_page(self) -> Page:
        """Return a page that shows no site."""


class StepTab(Protocol):
    @property
    def page(self) -> Page: ...

    @property
    def session(self) -> StepSession: ...


async def content_matches(tab: StepTab, text: str, wanted: TextOrPattern, *, contains: bool = False) -> bool:
    """Compare a response's or a file's text. It may hold a secret, so a blank page reads a pattern."""
    if isinstance(wanted, str):
        return wanted in text if contains else wanted == text
    return await text_matches(await tab.session.blank_page(), text, wanted)
