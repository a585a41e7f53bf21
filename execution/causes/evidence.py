"""The stored evidence of one failure, and the part of its console and network that is not noise."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from engine.model.journal import ConsoleLine, Exchange
from engine.model.symptoms import Symptoms
from execution.causes import phrases
from execution.causes.signatures import generalised, host_of, path_of, path_pattern

CONTENT = ("document", "fetch", "xhr")
NOT_THE_NETWORK = re.compile(r"ERR_ABORTED|BLOCKED_BY_CLIENT|NS_BINDING_ABORTED|cancell?ed", re.IGNORECASE)
NOT_THERE = ("no such element", "no such text")
READS_A_VALUE = ("to_have_text", "to_contain_text", "to_have_value", "to_have_number", "to_have_total", "to_have_date")
SECOND_LEVEL = ("co", "com", "org", "net", "ac", "gov")


@dataclass(frozen=True)
class RecentPasses:
    """What the scenario's recent passes had too."""

    passes: int = 0
    troubles: frozenset[str] = frozenset()
    """The keys of their failed requests, requests that never ended, and console errors."""
    step_ms: int = 0
    """How long the failed step typically took in them."""


@dataclass(frozen=True)
class FailureEvidence:
    error: str
    symptoms: Symptoms
    action: str = ""
    element: str = ""
    strategy: str = ""
    """The kind of its locator."""
    expected: str = ""
    found: str = ""
    earlier: tuple[str, ...] = ()
    """The actions of the steps before it."""
    console: tuple[ConsoleLine, ...] = ()
    network: tuple[Exchange, ...] = ()
    """Of this step and the few before it, oldest first. A request is open only if it was as this step failed."""
    usual: RecentPasses = RecentPasses()

    @property
    def follows_input(self) -> bool:
        """Whether the test has done anything to the page since it last opened an address."""
        since = takewhile(lambda action: action != "goto", reversed(self.earlier))
        return self.action != "goto" and any(not action.startswith(("to_", "wait_")) for action in since)

    @property
    def expects_refusal(self) -> bool:
        """The test is about an error message, so that one shows is no clue."""
        return self.symptoms.is_check and bool(phrases.REFUSAL.search(f"{self.expected} {self.element}"))

    @property
    def lacks_element(self) -> bool:
        symptoms = self.symptoms
        return not symptoms.has_record and (symptoms.obstacle == "missing" or self.found in NOT_THERE)

    @property
    def has_wrong_value(self) -> bool:
        """Whether a check read another value in its element or its row, or looked in vain for an amount."""
        if not (self.symptoms.is_check and self.element):
            return False
        if self.symptoms.has_record:
            return True
        if self.lacks_element:
            return bool(phrases.AMOUNT.search(f"{self.expected} {self.element}"))
        return self.action.startswith(READS_A_VALUE) and not self.symptoms.obstacle and self.found not in ("", '""')

    @cached_property
    def exceptions(self) -> list[ConsoleLine]:
        """Errors in the application's own code. A framework that catches one logs it instead."""
        return [
            line
            for line in self._new_errors
            if (line.level == "exception" or phrases.THROWN.search(line.text))
            and (not host_of(line.source) or self._is_own(line.source))
        ]

    @cached_property
    def cors_errors(self) -> list[ConsoleLine]:
        return [line for line in self._new_errors if phrases.CORS.search(line.text)]

    @cached_property
    def failed(self) -> list[Exchange]:
        """Requests that the page needed and did not get, the latest first. One that was made good is left out."""
        latest = {(call.method, call.url): call for call in self.network if call.status or call.duration_ms is not None}
        wrong = (call for call in reversed(latest.values()) if went_wrong(call))
        return [call for call in wrong if self.matters(call) and request_key(call) not in self.usual.troubles]

    @cached_property
    def unanswered(self) -> list[Exchange]:
        return [
            call
            for call in self.network
            if call.duration_ms is None
            and not (call.status and call.kind != "document")
            and self.matters(call)
            and not phrases.HELD_OPEN.search(call.url)
            and request_key(call) not in self.usual.troubles
        ]

    @cached_property
    def _new_errors(self) -> list[ConsoleLine]:
        return [
            line
            for line in self.console
            if is_error(line)
            and line_key(line) not in self.usual.troubles
            and not phrases.HARMLESS.search(line.text)
            and not phrases.TRACKING.search(line.source)
        ]

    def carried_on_after(self, call: Exchange) -> bool:
        """Whether the application went on to send a change that was accepted, as it does after renewing a token."""
        later = self.network[self.network.index(call) + 1 :]
        return any(each.method != "GET" and 200 <= each.status < 400 and self.matters(each) for each in later)

    def matters(self, call: Exchange) -> bool:
        if call.mocked or call.kind not in (*CONTENT, "script"):
            return False
        if call.kind == "document":
            return self._is_own(call.url)
        if phrases.TRACKING.search(call.url.partition("?")[0]):
            return False
        if call.method == "GET" and (peripheral := phrases.PERIPHERAL.search(path_of(call.url))):
            return peripheral[0].lower() in f"{self.element} {self.expected} {path_of(self.symptoms.url)}".lower()
        if self._is_own(call.url):
            return True
        # Another site's script or service matters only if the page is visibly the worse for it.
        if call.kind == "script":
            return self.symptoms.shown.blank or any("is not defined" in line.text for line in self.exceptions)
        return bool(phrases.SERVICE.search(call.url) or self.exceptions or self.symptoms.shown.blank)

    def _is_own(self, url: str) -> bool:
        return not host_of(self.symptoms.url) or _site(url) == _site(self.symptoms.url)


def went_wrong(call: Exchange) -> bool:
    return call.status >= 400 or bool(call.failure and not NOT_THE_NETWORK.search(call.failure))


def is_error(line: ConsoleLine) -> bool:
    return line.level in ("exception", "error")


def request_key(call: Exchange) -> str:
    ending = "open" if call.duration_ms is None and call.status < 400 else call.status or "failed"
    return f"{call.method} {path_pattern(call.url)} {ending}"


def line_key(line: ConsoleLine) -> str:
    return generalised(line.text)


def troubles_in(console: Iterable[ConsoleLine], network: Sequence[Exchange]) -> set[str]:
    """Return the keys of what went wrong, to no ill effect, during a whole scenario that passed."""
    ended = {(call.method, call.url) for call in network if call.duration_ms is not None and not call.failure}
    unending = [call for call in network if call.duration_ms is None and (call.method, call.url) not in ended]
    calls = (*filter(went_wrong, network), *(call for call in unending if call.method == "GET"))
    return {*map(request_key, calls), *map(line_key, filter(is_error, console))}


def _site(url: str) -> str:
    """The part of the host that an application shares with its API, as example.com does with api.example.com."""
    labels = host_of(url).split(".")
    if labels[-1].isdigit() or len(labels) < 3:
        return ".".join(labels)
    return ".".join(labels[-3 if labels[-2] in SECOND_LEVEL else -2 :])
