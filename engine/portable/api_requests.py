"""Sends a test's own requests through Playwright's request context, and waits for the responses that its pages get."""

import re
from base64 import b64encode
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self
from urllib.parse import unquote, urlencode, urljoin

from playwright.async_api import APIRequestContext, Error, Page, Request, Response
from playwright.async_api import TimeoutError as PlaywrightTimeout

from engine.model.errors import Cause, StepFailed
from engine.network.addresses import origin
from engine.network.urls import normalized
from engine.portable.api_exchange import (
    BODY_LIMIT,
    MAX_BODY_BYTES,
    SHOWN_HEADERS,
    ApiExchange,
    LastExchange,
    credentials_sent,
    response_failure,
)
from engine.portable.filled_text import as_address, as_json
from engine.portable.page_requests import NextRequest
from engine.portable.request_patterns import RequestPattern
from engine.portable.step_tab import StepSession, StepTab
from engine.portable.texts import TextOrPattern, mismatch, quoted_list
from engine.portable.waiting import Deadline
from engine.probe import evaluate
from engine.redact.redaction import is_distinctive

REDIRECTS = (301, 302, 303, 307, 308)
PAGE_WRITES_MS = 2000
"""How long a request waits for the page's own writes, whose result it may be about to read."""
CSRF_COOKIES = {
    "csrftoken": "x-csrftoken",
    "xsrf-token": "x-xsrf-token",
    "csrf-token": "x-csrf-token",
    "csrf_token": "x-csrf-token",
    "csrf_access_token": "x-csrf-token",
}
"""The header in which each framework wants its cookie repeated."""
CSRF_IN_PAGE = """() => {
    const meta = name => document.querySelector(`meta[name="${name}"]`)?.content;
    const input = name => document.querySelector(`input[name="${name}"]`)?.value;
    const headers = {
        "x-csrf-token": meta("csrf-token") || input("authenticity_token") || input("_token") || input("csrf_token"),
        "x-csrftoken": input("csrfmiddlewaretoken"),
        requestverificationtoken: input("__RequestVerificationToken"),
    };
    const spring = meta("_csrf") || input("_csrf");
    if (spring) headers[(meta("_csrf_header") || "x-csrf-token").toLowerCase()] = spring;
    return [location.origin, headers];
}"""


@dataclass(frozen=True)
class OutgoingRequest:
    method: str
    url: str
    headers: dict[str, str]
    body: str | None
    login: tuple[str, ...]

    def redirected(self, status: int, location: str) -> Self:
        """Return the request that a browser would send next."""
        onward = replace(self, url=normalized(urljoin(self.url, location)))
        if (status in (301, 302) and self.method == "POST") or (status == 303 and self.method != "HEAD"):
            headers = {name: value for name, value in self.headers.items() if not name.startswith("content-")}
            onward = replace(onward, method="GET", headers=headers, body=None)
        if origin(onward.url) != origin(self.url):
            headers = {name: value for name, value in onward.headers.items() if name not in ("authorization", "cookie")}
            onward = replace(onward, headers=headers, login=())
        return onward

    @property
    def texts(self) -> Iterable[str]:
        return (self.url, *self.headers, *self.headers.values(), self.body or "", *self.login)


async def request_header(tab: StepTab, name: str, value: str) -> None:
    if not re.fullmatch(r"[\w!#$%&'*+.^`|~-]+", name, re.ASCII) or re.search(r"[\r\n\0]", value):
        raise StepFailed(Cause.DATA_ISSUE, "A header's name is one word, and its value is one line.")
    tab.session.page_requests.next.headers[name.lower()] = value


async def request_login(tab: StepTab, user: str, password: str) -> None:
    tab.session.page_requests.next.login = (user, password)
    tab.session.secrets.add(password)
    await request_header(tab, "authorization", "Basic " + b64encode(f"{user}:{password}".encode()).decode())


async def request_query(tab: StepTab, name: str, value: str) -> None:
    tab.session.page_requests.next.query.append((name, value))


async def request_form_field(tab: StepTab, name: str, value: str) -> None:
    request = tab.session.page_requests.next
    request.form.append((name, value))
    request.body, request.content_type = urlencode(request.form), "application/x-www-form-urlencoded"


async def request_json(tab: StepTab, body: str) -> None:
    request = tab.session.page_requests.next
    request.body, request.content_type = as_json(body), "application/json"


async def request_text(tab: StepTab, body: str) -> None:
    request = tab.session.page_requests.next
    request.body, request.content_type = body, "text/plain; charset=utf-8"


async def send_request(
    tab: StepTab,
    method: str,
    url: str,
    *,
    cookies: bool | None = None,
    csrf: bool = True,
    max_redirects: int = 20,
    any_status: bool = False,
    missing_ok: bool = False,
    timeout: float | None = None,
) -> None:
    """Send the request that the steps before have described. It has the tab's cookies, unless it has its own login.

    Redirects are followed here, one at a time, so that each address is judged before anything goes to it.
    """
    session, deadline = tab.session, Deadline(timeout)
    session.state(LastExchange).exchange = None
    request = _outgoing_request(session, method, url)
    session.secrets.update(filter(is_distinctive, credentials_sent(request.url, request.headers, request.body or "")))
    has_cookies = "authorization" not in request.headers if cookies is None else cookies
    context = tab.page.context.request if has_cookies else await session.requests_without_cookies()
    writes = session.page_requests.unanswered_writes
    await Deadline(min(PAGE_WRITES_MS, deadline.left_ms / 2)).watch(lambda: not writes)
    writes.clear()
    site = origin(request.url)
    for hop in range(max_redirects + 1):
        needs_token = csrf and has_cookies and request.method not in ("GET", "HEAD") and origin(request.url) == site
        added = await _csrf_headers(tab.page, request.url) if needs_token else {}
        exchange = await _fetch_once(session, context, replace(request, headers=added | request.headers), deadline)
        if not max_redirects or exchange.status not in REDIRECTS or "location" not in exchange.headers:
            break
        if hop == max_redirects:
            raise StepFailed(Cause.ENV_FAULT, f"The request was redirected more than {max_redirects} times.")
        request = request.redirected(exchange.status, exchange.headers["location"])
    _keep_exchange(session, exchange, any_status=any_status or (missing_ok and exchange.status in (404, 410)))


def _outgoing_request(session: StepSession, method: str, url: str) -> OutgoingRequest:
    parts, session.page_requests.next = session.page_requests.next, NextRequest()
    address = normalized(str(session.site.address(as_address(url)))).partition("#")[0]
    if not origin(address) and not re.match(r"\s*[a-zA-Z][\w+.-]*:", address):
        raise StepFailed(Cause.DATA_ISSUE, f"The address {url} is relative, so the run needs a base URL.")
    if not re.fullmatch("[A-Za-z]+", method):
        raise StepFailed(Cause.DATA_ISSUE, "A request's method is one word, such as GET or POST.", found=method)
    if len((parts.body or "").encode(errors="replace")) > MAX_BODY_BYTES:
        raise StepFailed(Cause.DATA_ISSUE, f"The request's body is too large: {BODY_LIMIT}.")
    if parts.query:
        address += ("&" if "?" in address else "?") + urlencode(parts.query)
    headers = ({"content-type": parts.content_type} if parts.content_type else {}) | parts.headers
    return OutgoingRequest(method.upper(), address, headers, parts.body, parts.login)


async def _csrf_headers(page: Page, url: str) -> dict[str, str]:
    """Return what the site's own scripts would add to a write. A page's token goes only to that page's origin."""
    headers = {"origin": origin(url), "referer": origin(url) + "/"}
    if origin(page.url) == origin(url):
        with suppress(Error):  # The page may be moving on.
            site, tokens = await evaluate(page, CSRF_IN_PAGE)
            headers |= tokens if site == origin(url) else {}
    for cookie in await page.context.cookies(url):
        if name := CSRF_COOKIES.get(re.sub("^__(?:host|secure)-", "", cookie["name"].lower())):
            headers[name] = unquote(cookie["value"])
    return headers


async def _fetch_once(
    session: StepSession, context: APIRequestContext, request: OutgoingRequest, deadline: Deadline
) -> ApiExchange:
    if not origin(request.url):
        raise StepFailed(Cause.DATA_ISSUE, "A request may go only to http and https URLs.")
    await session.check_request(request.url, request.texts)
    try:
        response = await context.fetch(
            request.url,
            method=request.method,
            headers=request.headers,
            data=None if request.body is None else request.body.encode(errors="replace"),
            max_redirects=0,
            timeout=deadline.left_ms,
        )
    except Error as error:
        # What a name stands for is judged only as it is connected to.
        await session.check_request(request.url, ())
        # The rest of Playwright's message lists the headers.
        said = re.sub(r"^\w+\.\w+: ", "", error.message.partition("\n")[0])
        why = f"within {deadline.seconds:g} s" if isinstance(error, PlaywrightTimeout) else "from the server"
        message = f"{request.method} {request.url} got no answer {why}."
        raise StepFailed(Cause.ENV_FAULT, message, expected="a response", found=said) from None
    exchange = ApiExchange(
        request.method, request.url, request.headers, request.body or "", response.status, response.headers
    )
    if _may_be_read(exchange):
        exchange.take_body(await response.body())
    await response.dispose()
    return exchange


def _may_be_read(exchange: ApiExchange) -> bool:
    """Say whether the body may be fetched. If it says that it is too large, note that instead."""
    length = exchange.headers.get("content-length", "")
    if re.fullmatch("[0-9]{1,30}", length) and int(length) > MAX_BODY_BYTES:
        exchange.unreadable = f"it is too large: {BODY_LIMIT}"
    return exchange.unreadable is None


def _keep_exchange(session: StepSession, exchange: ApiExchange, *, any_status: bool, is_mocked: bool = False) -> None:
    session.state(LastExchange).exchange = exchange
    session.secrets.update(exchange.credentials())
    if exchange.status >= 400 and not any_status:
        message = f"The request was answered with HTTP {exchange.status}. If that is meant, check the status next."
        cause = Cause.ENV_FAULT if exchange.status >= 500 and not is_mocked else Cause.DATA_ISSUE
        raise response_failure(session, message, "a status below 400", str(exchange.status), cause)


async def wait_for_response(
    tab: StepTab,
    url: TextOrPattern,
    *,
    method: str = "",
    glob: bool = False,
    status: int | None = None,
    any_status: bool = False,
    timeout: float | None = None,
) -> None:
    """Wait for the response to a request that a page has made since the last action. Each counts once."""
    session, deadline, requests = tab.session, Deadline(timeout), tab.session.page_requests
    pattern = RequestPattern(session.site, url, method, glob=glob)
    session.state(LastExchange).exchange = None
    session.stop_waiting("response")

    def answered() -> list[Request]:
        own = (response for response in requests.recent.values() if response and _is_of(tab.page, response))
        return [each.request for each in own if pattern.matches(each.request) and status in (None, each.status)]

    if not await deadline.watch(answered):
        others = [
            f"{request.method} {request.url.partition('?')[0]} ({response.status if response else 'no answer'})"
            for request, response in requests.recent.items()
            if request.resource_type in ("fetch", "xhr", "document")
        ]
        raise mismatch("The page got no such response.", str(pattern), quoted_list(others) or "no request")
    response = requests.recent.pop(request := answered()[0])
    assert response is not None
    sent = (request.post_data_buffer or b"")[:MAX_BODY_BYTES].decode(errors="replace")
    headers = {name: value for name, value in request.headers.items() if name in (*SHOWN_HEADERS, "authorization")}
    exchange = ApiExchange(request.method, request.url, headers, sent, response.status, await response.all_headers())
    if "event-stream" in exchange.headers.get("content-type", ""):
        exchange.unreadable = "it is a stream"
    elif _may_be_read(exchange):
        try:
            exchange.take_body(await response.body())
        except Error:
            exchange.unreadable = "the browser has not kept it, as after a redirect or once the page has moved on"
    is_meant = any_status or status is not None
    _keep_exchange(session, exchange, any_status=is_meant, is_mocked=request in requests.mocked)


def _is_of(page: Page, response: Response) -> bool:
    """Another user's pages do not count."""
    return response.frame.page.context == page.context
