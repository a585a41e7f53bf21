"""How a test's browser contexts are set up, and the three secrets that let them into a protected site."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from engine.model.errors import Cause, StepFailed

BASIC_AUTH, EXTRA_HEADERS, STORAGE_STATE = "BROWSER_BASIC_AUTH", "BROWSER_HEADERS", "BROWSER_STORAGE_STATE"
BROWSER_SECRETS = (BASIC_AUTH, EXTRA_HEADERS, STORAGE_STATE)
"""The names of the variables that hold them."""
USUAL_TEST_ID = "data-testid"
MOST_HEADERS = 30
_HEADER = re.compile(r"([!#$%&'*+.^_`|~0-9A-Za-z-]+):[ \t]*([!-~][\t -~]{0,8000})")
_BROWSERS_OWN_HEADERS = ("host", "connection", "content-length", "transfer-encoding", "upgrade", "cookie")
_STORED_TOKEN = re.compile(r"(?=[^\d]*\d)[\w.~+/=%:|-]{16,4096}")
_NO_STATE = "This is not a storage state. Save one with `playwright open --save-storage=state.json`."

Headers = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class BrowserSettings:
    locale: str = ""
    time_zone: str = ""
    device: str = ""
    permissions: tuple[str, ...] = ()
    geolocation: str = ""
    test_id_attribute: str = USUAL_TEST_ID
    ignore_tls_errors: bool = False
    trusted_certificate: str = field(default="", repr=False)
    origin: str = ""
    """The application's own. Basic auth and headers go to no other."""
    basic_auth: tuple[str, str] | None = field(default=None, repr=False)
    headers: Headers = field(default=(), repr=False)
    storage_state: str = field(default="", repr=False)
    withheld: tuple[str, ...] = ()
    """The secrets that are set, but may not go to `origin`."""

    def with_secrets(self, variables: Mapping[str, str], origin: str) -> Self:
        """Add the secrets that `variables` holds. Raises `StepFailed` for one that cannot be used."""
        given = {name: variables[name] for name in BROWSER_SECRETS if variables.get(name)}
        for name, value in given.items():
            if problem := browser_secret_problem(name, value):
                raise StepFailed(Cause.DATA_ISSUE, f"{name} cannot be used. {problem}")
            if name != STORAGE_STATE and not origin:
                raise StepFailed(Cause.DATA_ISSUE, f"{name} is only for the application, so the run needs a base URL.")
        return replace(
            self,
            origin=origin,
            basic_auth=_read_basic_auth(given[BASIC_AUTH]) if BASIC_AUTH in given else None,
            headers=_read_headers(given.get(EXTRA_HEADERS, "")),
            storage_state=given.get(STORAGE_STATE, ""),
        )

    @property
    def proxy_checks_certificates(self) -> bool:
        """Whether `SiteProxy` must, in the browser's place: to trust one more, or to add headers within TLS."""
        has_headers_in_tls = bool(self.headers) and self.origin.startswith("https:")
        return not self.ignore_tls_errors and (bool(self.trusted_certificate) or has_headers_in_tls)

    @property
    def needs_proxy(self) -> bool:
        return bool(self.headers) or self.proxy_checks_certificates

    def context_options(
        self, devices: Mapping[str, Mapping[str, Any]], browser: str, *, is_first: bool
    ) -> dict[str, Any]:
        """Return arguments for `new_context`. Only a test's first context gets the storage state's session."""
        if self.device and self.device not in devices:
            raise StepFailed(Cause.DATA_ISSUE, 'Playwright does not know what the setting "Device" (device) names.')
        options = {
            **devices.get(self.device, {}),
            "locale": self.locale,
            "timezone_id": self.time_zone,
            "permissions": list(self.permissions),
            "ignore_https_errors": self.ignore_tls_errors or self.proxy_checks_certificates,
        }
        options.pop("default_browser_type", None)
        if browser == "firefox":
            options.pop("is_mobile", None)
        if self.geolocation:
            latitude, longitude = map(float, self.geolocation.split(","))
            options["geolocation"] = {"latitude": latitude, "longitude": longitude}
        if self.basic_auth:
            user, password = self.basic_auth
            options["http_credentials"] = {"username": user, "password": password, "origin": self.origin}
        if self.storage_state and is_first:
            options["storage_state"] = _read_storage_state(self.storage_state)
        return {name: value for name, value in options.items() if value}


def browser_secret_problem(name: str, value: str) -> str | None:
    """Say what is wrong with the value of one of `BROWSER_SECRETS`, without quoting it."""
    read = {BASIC_AUTH: _read_basic_auth, EXTRA_HEADERS: _read_headers, STORAGE_STATE: _read_storage_state}[name]
    try:
        read(value)
    except ValueError as error:
        return str(error)
    return None


def parts_to_mask(name: str, value: str) -> list[str]:
    """Return what a page or a log could show of a secret. For most, that is just its value."""
    if name not in BROWSER_SECRETS or browser_secret_problem(name, value):
        return [value]
    if name == BASIC_AUTH:
        return [value, _read_basic_auth(value)[1]]
    if name == EXTRA_HEADERS:
        # A flag's "1" or "true" is no secret, and a token may be shown without its "Bearer".
        values = (each for _, text in _read_headers(value) for each in (text, text.rpartition(" ")[2]))
        return [each for each in dict.fromkeys(values) if len(each) > len("false")]
    state = _read_storage_state(value)
    return list(dict.fromkeys(_tokens_in([state["cookies"], state["origins"]])))


def _tokens_in(items: Iterable[Any], *, is_value: bool = False) -> Iterator[str]:
    """Yield what looks like a token in the stored values. Masking the others, such as "dark", would hide the page."""
    for item in items:
        if isinstance(item, list):
            yield from _tokens_in(item, is_value=is_value)
        elif isinstance(item, dict):
            for name, inner in item.items():
                yield from _tokens_in([inner], is_value=is_value or name.startswith("value"))
        elif isinstance(item, str) and is_value:
            yield from filter(_STORED_TOKEN.fullmatch, re.split(r"""[\s"',\\]+""", item))


def _read_basic_auth(text: str) -> tuple[str, str]:
    user, colon, password = text.partition(":")
    if not colon or not user or not text.isprintable():
        raise ValueError("Write the user name, a colon and the password, on one line.")
    return user, password


def _read_headers(text: str) -> Headers:
    """A line may also end in a written \\n, since a field for a variable has only one."""
    lines = [line.strip() for line in re.split(r"[\r\n]|\\n(?=[\w-]+:)", text) if line.strip()]
    headers: dict[str, tuple[str, str]] = {}
    for number, line in enumerate(lines, 1):
        if not (found := _HEADER.fullmatch(line)):
            raise ValueError(f"Header {number} is not written as Name: value, in ASCII.")
        if found[1].lower() in _BROWSERS_OWN_HEADERS:
            raise ValueError(f"The browser sets the header {found[1]} itself.")
        if found[1].lower() in headers:
            raise ValueError(f"Header {number} has the name of an earlier one.")
        headers[found[1].lower()] = found[1], found[2]
    if len(headers) > MOST_HEADERS:
        raise ValueError(f"There may be {MOST_HEADERS} headers.")
    return tuple(headers.values())


def _read_storage_state(text: str) -> dict[str, Any]:
    try:
        state = json.loads(text)
    except (ValueError, RecursionError):
        raise ValueError(_NO_STATE) from None
    if not isinstance(state, dict) or not state.keys() & {"cookies", "origins"}:
        raise ValueError(_NO_STATE)
    cookies, origins = state.get("cookies", []), state.get("origins", [])
    if not _all_have(cookies, "name", "value", "domain", "path"):
        raise ValueError("Each of the storage state's cookies needs a name, a value, a domain and a path.")
    if not _all_have(origins, "origin") or not all(
        _all_have(each.get("localStorage"), "name", "value") for each in origins
    ):
        raise ValueError("Each of the storage state's origins needs an origin, and localStorage with names and values.")
    return {"cookies": cookies, "origins": origins}


def _all_have(items: object, *names: str) -> bool:
    return isinstance(items, list) and all(
        isinstance(item, dict) and all(isinstance(item.get(name), str) for name in names) for item in items
    )
