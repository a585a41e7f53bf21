"""Holds a browser context to the hosts that it may reach, and says when its pages ask for another.

Playwright's routes miss redirects, sockets and what a name resolves to, so every connection goes through a relay.
The browser's own traffic and its guesses at what to preconnect do too, so only a request of a page fails a step.
"""

import asyncio
import re
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from playwright.async_api import BrowserContext, Error, ProxySettings, Request, Route

from engine.model.errors import Cause, StepFailed
from engine.network.guard.relay import Relay
from engine.network.hosts import Place, Reach, Refusal, addresses_in, place_of
from engine.network.resolving import look_up
from engine.portable.site_proxy import CERTIFICATE_REFUSED, SiteProxy

RELAY_FAILED = "ERR_SOCKS_CONNECTION_FAILED"
"""All that Chromium says of a connection that the relay did not make, whatever the reason."""
BLOCKED = "ERR_BLOCKED_BY_CLIENT"
URL = re.compile(r"(?:http|ws)s?://[^\s']+")
NAMED = 5
ADVICE = 'Add it there or, if the page can do without it, to "Hosts to block".'


class Guard:
    def __init__(self, reach: Reach) -> None:
        self.reach = reach
        self.site_proxy: SiteProxy | None = None
        self._relay: Relay | None = None
        self._refused: dict[Place, Refusal | None] = {}
        self._asked: dict[Place, bool] = {}
        """What pages have asked for, and whether a tab was to show it."""
        self._breaches: dict[Place, Refusal] = {}
        self._deadline: asyncio.Timeout | None = None
        self._lost_page = ""
        self.is_mocked: Callable[[Request, BrowserContext], bool] = lambda request, context: False
        """A request that a mock answers reaches no host, so it fails no step."""

    @asynccontextmanager
    async def relaying(self, site: str) -> AsyncIterator[ProxySettings]:
        """Where `site` is allowed and has no name to look up, there is nothing to check, so it is reached directly."""
        self._relay = Relay(self.reach, self._refuse)
        async with self._relay.listening() as port:
            proxy = ProxySettings(server=f"socks5://127.0.0.1:{port}")
            if (place := place_of(site)) and self._relay.can_be_bypassed_for(place):
                proxy["bypass"] = str(place)
            yield proxy

    async def watch(self, context: BrowserContext) -> None:
        context.on("request", lambda request: self._requested(request, context))
        context.on("requestfailed", self._failed)
        context.on("page", lambda page: page.on("websocket", lambda socket: self._ask(socket.url, shown=False)))
        # A route turns the cache off and delays every request, so it is only for a project that has asked for limits.
        if not self._relay and (self.reach.allowed or self.reach.blocked):
            await context.route("**/*", self._route)

    def check(self, url: str) -> None:
        """Refuse an address that a step is about to open."""
        if (place := place_of(url)) and (why := self._refusal(place)):
            raise _failure({place: why})

    async def check_with_addresses(self, url: str) -> None:
        """Refuse the address of a request that Playwright sends itself. With no relay, its name is looked up here."""
        self.check(url)
        place = place_of(url)
        if place and not self._relay and not addresses_in(place.host):
            self._refused[place] = self.reach.judge_all(place, await asyncio.to_thread(look_up, place.host))
            self.check(url)

    @asynccontextmanager
    async def timeout(self, seconds: float | None) -> AsyncIterator[None]:
        """A refusal ends it early: a step does not go on, or heal, on a page that lacks what it asked for."""
        if self._breaches:
            raise TimeoutError
        try:
            async with asyncio.timeout(seconds) as self._deadline:
                yield
        finally:
            self._deadline = None

    def take_failure(self) -> StepFailed | None:
        breaches, self._breaches = self._breaches, {}
        return _failure(breaches) if breaches else None

    def with_real_error(self, text: str, url: str = "") -> str:
        """Put into the browser's words the error that it would have met without the relay or the site's proxy."""
        if CERTIFICATE_REFUSED in text and any(map(self.certificate_problem, (url, *URL.findall(text)))):
            return text.replace(CERTIFICATE_REFUSED, "ERR_CERT_INVALID")
        if RELAY_FAILED not in text or not self._relay:
            return text
        for place in filter(None, map(place_of, (url, *URL.findall(text), self._lost_page))):
            if error := BLOCKED if self._refusal(place) else self._relay.faults.get(place):
                return text.replace(RELAY_FAILED, error)
        return text.replace(RELAY_FAILED, next(reversed(self._relay.faults.values()), RELAY_FAILED))

    def certificate_problem(self, url: str) -> str | None:
        """Say why the site's proxy refused the certificate at this address, if it did."""
        place = place_of(url)
        return self.site_proxy.refused.get((place.host, place.port)) if self.site_proxy and place else None

    def _refusal(self, place: Place) -> Refusal | None:
        if place not in self._refused:
            known = addresses_in(place.host)
            self._refused[place] = (
                self.reach.judge_by_name(place) if self._relay else self.reach.judge_all(place, known)
            )
        return self._refused[place]

    def _requested(self, request: Request, context: BrowserContext) -> None:
        if not self.is_mocked(request, context):
            self._ask(request.url, shown=_is_a_tabs_own(request))

    def _failed(self, request: Request) -> None:
        if request.is_navigation_request():
            self._lost_page = request.url

    async def _route(self, route: Route) -> None:
        place = place_of(route.request.url)
        with suppress(Error):
            await (route.abort("blockedbyclient") if place and self._refusal(place) else route.fallback())

    def _ask(self, url: str, *, shown: bool) -> None:
        if place := place_of(url):
            self._asked[place] = shown or self._asked.get(place, False)
            if why := self._refusal(place):
                self._refuse(place, why)

    def _refuse(self, place: Place, why: Refusal) -> None:
        """Note a refusal. The relay may hear of a request before the browser has told of it, or after."""
        self._refused[place] = why
        if place in self._asked and (self._asked[place] or why is not Refusal.BLOCKED):
            self._breaches[place] = why
            if self._deadline and not self._deadline.expired():
                self._deadline.reschedule(0)


def _is_a_tabs_own(request: Request) -> bool:
    try:
        return request.is_navigation_request() and request.frame.parent_frame is None
    except Error:  # A popup's first request comes before its frame exists.
        return True


def _failure(breaches: dict[Place, Refusal]) -> StepFailed:
    (first, why), *others = breaches.items()
    also = f"Also refused: {', '.join(str(place) for place, _ in others[:NAMED])}." if others else ""
    sentences = (f"The test may not reach {first}: {why}.", ADVICE if why is Refusal.UNLISTED else "", also)
    return StepFailed(Cause.ENV_FAULT, " ".join(filter(None, sentences)))
