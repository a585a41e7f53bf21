"""Answers, fails or delays the requests of a test's pages. The newest mock that fits a request has it."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from playwright.async_api import BrowserContext, Error, Request, Route

from engine.model.errors import Cause, StepFailed
from engine.portable.filled_text import as_json
from engine.portable.number_bounds import plain_number
from engine.portable.request_patterns import RequestPattern
from engine.portable.step_tab import StepSession, StepTab
from engine.portable.texts import TextOrPattern, mismatch, quoted_list
from engine.portable.timing import sleep
from engine.portable.waiting import Deadline

MAX_DELAY_MS = 600_000


@dataclass
class NetworkMock:
    pattern: RequestPattern
    context: BrowserContext
    times: int | None = None
    delay_ms: float = 0
    answer: dict[str, Any] | None = None
    """The arguments of `Route.fulfill`."""
    error: str | None = None
    uses: int = 0
    is_stopped: bool = False

    @property
    def is_final(self) -> bool:
        """It keeps a request from the network, as one that only delays does not."""
        return self.answer is not None or self.error is not None

    def takes(self, request: Request, context: BrowserContext) -> bool:
        is_on = not self.is_stopped and (self.times is None or self.uses < self.times)
        return is_on and context == self.context and self.pattern.matches(request)


@dataclass
class NetworkMocks:
    mocks: list[NetworkMock] = field(default_factory=list)
    routed: set[BrowserContext] = field(default_factory=set)
    unmatched: dict[str, None] = field(default_factory=dict)
    """The pages' other calls, for a failure to list."""

    def keeps_from_network(self, request: Request, context: BrowserContext) -> bool:
        # No route sees the request that a redirect leads to.
        return not request.redirected_from and any(m.is_final and m.takes(request, context) for m in self.mocks)


async def _add_mock(tab: StepTab, mock: NetworkMock) -> None:
    if not 0 <= mock.delay_ms <= MAX_DELAY_MS:
        raise StepFailed(Cause.DATA_ISSUE, f"A delay is a number of milliseconds, up to {MAX_DELAY_MS:,}.")
    tab.session.state(NetworkMocks).mocks.append(mock)
    await route_mocks(tab.session, mock.context)


async def route_mocks(session: StepSession, context: BrowserContext) -> None:
    """Pass the context's requests by the mocks, if they are not yet. A route that is added later comes first."""
    state = session.state(NetworkMocks)

    async def handle(route: Route) -> None:
        request = route.request
        with suppress(Error):  # The page may close first.
            for each in state.mocks[::-1]:
                if not each.takes(request, context):
                    continue
                each.uses += 1
                if each.is_final:
                    session.page_requests.mocked.add(request)
                if each.delay_ms:
                    await sleep(each.delay_ms / 1000)
                if each.is_final:
                    return await (route.fulfill(**each.answer) if each.answer else route.abort(each.error))
            if request.resource_type in ("fetch", "xhr", "document") and len(state.unmatched) < 100:
                state.unmatched[f"{request.method} {request.url.partition('?')[0]}"] = None
            await route.fallback()

    if context not in state.routed:
        state.routed.add(context)
        await context.route("**/*", handle)


async def mock_response(
    tab: StepTab,
    url: TextOrPattern,
    body: str,
    *,
    status: int = 200,
    json: bool = False,
    headers: dict[str, str] | None = None,
    delay: float = 0,
    method: str = "",
    glob: bool = False,
    times: int | None = None,
) -> None:
    given = {name.lower(): value for name, value in (headers or {}).items()}
    answer = {
        "status": status,
        "headers": ({"content-type": "application/json"} if json else {}) | given,
        "body": as_json(body) if json else str(body),
    }
    pattern = RequestPattern(tab.session.site, url, method, glob=glob)
    await _add_mock(tab, NetworkMock(pattern, tab.page.context, times, delay, answer=answer))


async def mock_failure(
    tab: StepTab,
    url: TextOrPattern,
    *,
    error: str = "failed",
    delay: float = 0,
    method: str = "",
    glob: bool = False,
    times: int | None = None,
) -> None:
    pattern = RequestPattern(tab.session.site, url, method, glob=glob)
    await _add_mock(tab, NetworkMock(pattern, tab.page.context, times, delay, error=error))


async def mock_delay(
    tab: StepTab, url: TextOrPattern, delay: str, *, method: str = "", glob: bool = False, times: int | None = None
) -> None:
    pattern, milliseconds = RequestPattern(tab.session.site, url, method, glob=glob), plain_number(delay)
    await _add_mock(
        tab, NetworkMock(pattern, tab.page.context, times, -1 if milliseconds is None else float(milliseconds))
    )


def _mocks_for(tab: StepTab, url: TextOrPattern, method: str = "") -> list[NetworkMock]:
    text = (url if isinstance(url, str) else url.pattern).rstrip("/")
    mocks = (each for each in tab.session.state(NetworkMocks).mocks if each.context == tab.page.context)
    return [m for m in mocks if m.pattern.text.rstrip("/") == text and method.upper() in ("", m.pattern.method)]


async def stop_mocking(tab: StepTab, url: TextOrPattern, *, glob: bool = False) -> None:
    """To stop a mock that was never made is a mistake, but for Playwright's `unroute`, which passes `glob`."""
    mocks = _mocks_for(tab, url)
    if not mocks and not glob:
        raise StepFailed(Cause.DATA_ISSUE, "No step has mocked this address. Write it as the mock does.")
    for mock in mocks:
        mock.is_stopped = True


async def stop_all_mocks(tab: StepTab) -> None:
    for mock in tab.session.state(NetworkMocks).mocks:
        mock.is_stopped = True


async def mock_was_used(
    tab: StepTab, url: TextOrPattern, *, method: str = "", negated: bool = False, timeout: float | None = None
) -> None:
    """Check the newest mock of this address."""
    if not (mocks := _mocks_for(tab, url, method)):
        raise StepFailed(Cause.DATA_ISSUE, "No step has mocked this address. Write it as the mock does.")
    mock = mocks[-1]
    if negated and mock.uses:
        raise mismatch("The mock was used.", f"no request to {mock.pattern}", str(mock.uses))
    if not negated and not await Deadline(timeout).watch(lambda: mock.uses):
        others = quoted_list(list(tab.session.state(NetworkMocks).unmatched)) or "no request"
        raise mismatch("No request matched the mock, so it tested nothing.", f"a request to {mock.pattern}", others)
