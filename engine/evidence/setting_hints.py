"""Names the browser setting that would mend a failure: a certificate, basic auth, a test id or a permission."""

import asyncio
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING

from playwright.async_api import BrowserContext, Error, Page, Request, Response

from engine import probe
from engine.browser.settling import live_frames
from engine.model.errors import StepFailed
from engine.model.locators import ByText
from engine.model.plans import PlannedStep
from engine.model.symptoms import SettingHint, Shown
from engine.model.values import resolve
from engine.network.addresses import origin
from engine.network.guard import URL
from engine.portable.api_exchange import LastExchange
from engine.portable.browser_settings import BASIC_AUTH, EXTRA_HEADERS

if TYPE_CHECKING:
    from engine.browser.session import Session

LOOK_SECONDS = 2
BAD_CERTIFICATE = re.compile(
    r"ERR_CERT_|SEC_ERROR_|SSL_ERROR_BAD_CERT|MOZILLA_PKIX|SSL peer certificate|Unacceptable TLS certificate"
    r"|self.signed certificate|unable to (?:verify the first|get local issuer) certificate|certificate has expired"
    r"|does not match certificate's altnames"
)
"""In the words of Chromium, Firefox, WebKit and Node, which sends a test's API requests."""
DENIED = re.compile(
    r"(?i)denied geolocation|GeolocationPositionError|NotAllowedError|permission (?:was |is |has been )?denied"
    r"|(?:location|camera|microphone|clipboard|notifications?)(?: access| permission| was| is| are)* (?:denied|blocked)"
)
PERMISSIONS = {
    "geolocation": "location",
    "clipboard-write": r"clipboard.*write|write.*clipboard",
    "clipboard-read": "clipboard",
    "notifications": "notification",
    "camera": "camera|getUserMedia",
    "microphone": "microphone",
}
"""The words by which a denial tells which permission it is about."""
ATTRIBUTE_WITH = """(value, own) => {
    const within = root => [...root?.querySelectorAll("*") ?? []].flatMap(each => [each, ...within(each.shadowRoot)]);
    const attributes = within(document).flatMap(each => [...each.attributes]);
    const names = attributes.filter(each => each.value === value).map(each => each.name);
    const isForTests = name => /test|automation|(?:^|-)(?:qa|cy|e2e|pw|tid|hook)/.test(name);
    return names.includes(own) ? "" : names.find(isForTests) ?? "";
}"""
TRUST = (
    'Put that certificate, or its authority\'s, in the setting "Trusted certificate" (trusted_certificate),'
    ' or turn on "Ignore TLS errors" (ignore_tls_errors).'
)


class SettingHints:
    """Listens to each context. A page's troubles are forgotten when its context opens the next."""

    def __init__(self, session: "Session") -> None:
        self.session, self.settings = session, session.plan.browser_settings
        self._noted: dict[BrowserContext, list[SettingHint]] = {}

    def watch(self, context: BrowserContext) -> None:
        noted = self._noted[context] = []

        def note(hint: SettingHint | None) -> None:
            if hint and hint not in noted and len(noted) < 20:
                noted.append(hint)

        context.on("request", lambda request: noted.clear() if _is_a_tabs_page(request) else None)
        context.on("requestfailed", lambda request: note(self._for_failed(request)))
        context.on("response", lambda response: note(self._for_response(response)))
        context.on("console", lambda line: note(self._for_denial(line.text)))
        context.on("weberror", lambda thrown: note(self._for_denial(f"{thrown.error.name} {thrown.error.message}")))

    async def for_failure(
        self, planned: PlannedStep, page: Page, failure: StepFailed, shown: Shown
    ) -> SettingHint | None:
        said = f"{failure.message} {failure.found}"
        hints = [
            *self._noted[page.context],
            None if planned.step.target else self._for_error(said),
            await self._for_test_id(planned, page),
            *(self._for_denial(text) for text in (*(each.text for each in shown.messages), failure.found)),
        ]
        return max(filter(None, hints), key=lambda hint: hint.is_the_cause, default=None)

    def _for_failed(self, request: Request) -> SettingHint | None:
        if request.resource_type not in ("document", "fetch", "xhr"):
            return None
        error = self.session.guard.with_real_error(request.failure or "", request.url)
        if "ERR_INVALID_AUTH_CREDENTIALS" in error:
            return self._for_challenge(request.url, is_the_cause=_is_a_tabs_page(request))
        if not BAD_CERTIFICATE.search(error):
            return None
        return self._for_certificate(request.url, is_the_cause=_is_a_tabs_page(request))

    def _for_certificate(self, url: str, *, is_the_cause: bool) -> SettingHint:
        why = self.session.guard.certificate_problem(url)
        said = f"The certificate of {origin(url) or 'the site'} was refused{f': {why}' if why else ''}."
        return SettingHint(said=said, advice=TRUST, is_the_cause=is_the_cause)

    def _for_error(self, text: str) -> SettingHint | None:
        """Explain the error of a step that loads a page or sends a request itself."""
        url = next(iter(URL.findall(text)), "")
        if BAD_CERTIFICATE.search(text) or ("SSL" in text and self.session.guard.certificate_problem(url)):
            return self._for_certificate(url, is_the_cause=True)
        answer = self.session.state(LastExchange).exchange if "401" in text else None
        if answer and _is_challenge(answer.status, answer.headers):
            return self._for_challenge(answer.url, is_the_cause=True)
        return None

    def _for_response(self, response: Response) -> SettingHint | None:
        if response.status not in (401, 403) or response.request.resource_type not in ("document", "fetch", "xhr"):
            return None
        is_page = _is_a_tabs_page(response.request)
        if _is_challenge(response.status, response.headers):
            return self._for_challenge(response.url, is_the_cause=is_page)
        if is_page and EXTRA_HEADERS in self.settings.withheld:
            said = 'The setting "Extra headers" was not sent, since this host is not among its own.'
            return SettingHint(said=said, advice=_add_host(EXTRA_HEADERS), is_the_cause=False)
        return None

    def _for_challenge(self, url: str, *, is_the_cause: bool) -> SettingHint:
        """Explain a 401 that asks for basic auth."""
        settings, setting = self.settings, f'the setting "Basic auth" ({BASIC_AUTH})'
        if BASIC_AUTH in settings.withheld:
            advice = f"This host is not among those of {setting}. {_add_host(BASIC_AUTH)}"
        elif not settings.basic_auth:
            advice = f"Put the user name and the password in {setting}."
        elif origin(url) != settings.origin:
            advice = f"What is in {setting} goes only to {settings.origin}. Make the base URL the one that asks."
        else:
            advice = f"It refused the user name and the password in {setting}."
        return SettingHint(said=f"{origin(url)} asks for basic auth.", advice=advice, is_the_cause=is_the_cause)

    def _for_denial(self, text: str) -> SettingHint | None:
        if not DENIED.search(text := text[:1000]):
            return None
        name = next((name for name, words in PERMISSIONS.items() if re.search(words, text, re.IGNORECASE)), None)
        if name is None or name in self.settings.permissions:
            return None
        advice = f'Add {name} to the setting "Permissions" (permissions).'
        return SettingHint(said=f"The page was denied the permission {name}.", advice=advice, is_the_cause=False)

    async def _for_test_id(self, planned: PlannedStep, page: Page) -> SettingHint | None:
        own = self.settings.test_id_attribute
        with suppress(Error, TimeoutError, StepFailed):
            async with asyncio.timeout(LOOK_SECONDS):
                for test_id in self._test_ids(planned):
                    asked = [await probe.evaluate(frame, ATTRIBUTE_WITH, test_id, own) for frame in live_frames(page)]
                    if other := next(filter(None, asked), ""):
                        said = f"The page has this test id in the attribute {other[:100]}, not in {own}."
                        advice = 'Make that the setting "Test id attribute" (test_id_attribute).'
                        return SettingHint(said=said, advice=advice, is_the_cause=True)
        return None

    def _test_ids(self, planned: PlannedStep) -> Iterator[str]:
        for part in (part for known in planned.known[:1] for part in known.route.locator.parts):
            if isinstance(part, ByText) and part.kind == "test_id":
                value = resolve(part.text, self.session.variables)
                yield from [value] if isinstance(value, str) else []


def _is_challenge(status: int, headers: Mapping[str, str]) -> bool:
    return status == 401 and bool(re.search(r"(?i)\bbasic\b", headers.get("www-authenticate", "")))


def _add_host(secret: str) -> str:
    return f"An admin can add it to {secret} under Settings > Variables, or make it an environment's."


def _is_a_tabs_page(request: Request) -> bool:
    with suppress(Error):  # A popup's first request comes before its frame exists.
        return request.is_navigation_request() and request.frame.parent_frame is None
    return False
