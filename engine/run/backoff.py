"""Loads a page again after a network fault. Only a GET that a step itself asked for is ever repeated."""

import asyncio
import re
import time
from collections.abc import Awaitable, Callable

from playwright.async_api import Error, Page, Request, Response
from playwright.async_api import TimeoutError as Timeout

from engine.actions import ACTIONS
from engine.browser.session import Session
from engine.model.errors import Cause, StepFailed
from engine.model.plans import Outcome
from engine.model.steps import Step

PAUSES = (0.25, 0.5, 1.0)
GATEWAY = (502, 503, 504)
LOADS = ("goto", "reload", "go_back", "go_forward")
WAITS = ("wait_for_timeout", "wait_for_load_state", "wait_for_url", "set_viewport_size")
PASSING = re.compile(
    r"net::ERR_(?:CONNECTION_|NAME_|DNS_|EMPTY_RESPONSE|TIMED_OUT|ADDRESS_UNREACHABLE|NETWORK_CHANGED|SOCKET_NOT_CONN"
    r"|INTERNET_DISCONNECTED|PROXY_CONNECTION|TUNNEL_CONNECTION|SOCKS_CONNECTION)"
    # Chromium may put up the last attempt's error page only as the next attempt begins.
    r'|another navigation to "chrome-error:'
)
PASSING_ELSEWHERE = re.compile(
    r"NS_ERROR_(?:CONNECTION_REFUSED|UNKNOWN_HOST|OFFLINE|NET_(?:RESET|INTERRUPT|TIMEOUT|EMPTY_RESPONSE))"
    r"|Could(?: not|n't) (?:connect|resolve)|Error resolving|hostname could not be found|connection was lost"
    r"|Connection (?:refused|reset|terminated)"
)
"""The same faults, in the words of Firefox and WebKit."""


class Load:
    """One attempt, and what the tab's own document did during it."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.status = 0
        self.posted = False
        self.error: Error | None = None

    async def attempt(self, action: Awaitable[object]) -> None:
        self.page.on("request", self._requested)
        self.page.on("response", self._answered)
        try:
            await action
        except Error as error:
            self.error = error
        finally:
            self.page.remove_listener("request", self._requested)
            self.page.remove_listener("response", self._answered)

    @property
    def may_repeat(self) -> bool:
        said = self.error.message.partition("\n")[0] if self.error else ""
        return not self.posted and bool(self.status in GATEWAY or PASSING.search(said) or self.foreign_fault)

    @property
    def foreign_fault(self) -> str:
        found = self.error and PASSING_ELSEWHERE.search(self.error.message.partition("\n")[0])
        return found[0] if found else ""

    def _is_document(self, request: Request) -> bool:
        return request.is_navigation_request() and request.frame == self.page.main_frame

    def _requested(self, request: Request) -> None:
        self.posted |= request.method != "GET" and self._is_document(request)

    def _answered(self, response: Response) -> None:
        if self._is_document(response.request):
            self.status = response.status


async def load(
    session: Session, step: Step, run: Callable[[float], Awaitable[None]], timeout: float, to: Outcome
) -> None:
    """`run` performs the step within so many seconds. The pauses are not taken from its time.

    An error page that outlasts them stays for the next steps, since a test may be about that page.
    """
    page, left = session.tab(step.tab), timeout
    for pause in (*PAUSES, None):
        latest, started = Load(page), time.monotonic()
        # Going back once more would end up on another page.
        is_again = to.retries and step.action != "goto"
        await latest.attempt(page.reload(timeout=left * 1000) if is_again else run(left))
        left -= time.monotonic() - started
        if not latest.may_repeat or session.shows_a_mock(step.tab) or pause is None or left < pause:
            break
        await asyncio.sleep(pause)
        to.retries += 1
    to.network_fault = latest.may_repeat
    if fault := latest.foreign_fault:
        raise StepFailed(Cause.ENV_FAULT, "The site could not be reached.", expected="a page", found=fault)
    if latest.error:
        raise latest.error


def is_on_gateway_page(session: Session, step: Step) -> bool:
    page = session.open_page(step.tab)
    return page is not None and session.traffic.statuses.get(page.main_frame) in GATEWAY


def never_went_idle(step: Step, error: Error) -> bool:
    return isinstance(error, Timeout) and "networkidle" in (step.options.get("state"), step.options.get("wait_until"))


def may_have_acted(step: Step, outcome: Outcome) -> bool:
    """Whether the step could have changed anything in the application. One that the gate stopped has not."""
    if outcome.reused or step.action in (*LOADS, *WAITS) or ACTIONS[step.action].is_check:
        return False
    return not (outcome.failure and not all(outcome.gate.values()))
