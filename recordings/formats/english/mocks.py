"""Sentences that mock the page's requests: "Mock /api/stats/ to return 500", "Delay /api/search by 3 seconds"."""

import re
from dataclasses import replace
from typing import Any

from engine.model.steps import Step
from recordings.formats.english.api_words import (
    METHOD,
    REASON,
    Parts,
    claim_in,
    is_json,
    json_in,
    plain_name,
    status_in,
)
from recordings.formats.english.browsing import DURATION, milliseconds
from recordings.formats.english.rules import Clause, step
from recordings.formats.english.wording import HELD, Unclear, fits, has
from recordings.formats.text_values import Text

HOW = (
    'Write a mock as: Mock GET /api/stats/ to return 500. Or: Mock /api/stats/ to return {"count": 0}. '
    "Or: Make /api/stats/ fail. Or: Delay /api/stats/ by 3 seconds."
)
_SURELY = r"(?:mock|stub|intercept|fake|simulate)s?"
_PERHAPS = (
    r"(?:make|force|have|let|block|abort|fail|drop|delay|slow|throttle|answer|respond|reply|return|pretend|"
    r"arrange|set up|hold|cause|tell)s?"
)
_FILLER = (
    rf"{_SURELY}|{_PERHAPS}|an?|the|all|any|every|to|for|from|of|on|at|by|with|and|so|that|it|its|as|is|are|be|out|down|"
    r"requests?|calls?|api|endpoint|url|network|http|responses?|status|code|json|body|text|takes?|after|instead|"
    r"slowly|longer|hang|wait|back|arrange|set|up|page['’]s|always|them|they|gives?|->|→|=>|matching|server|backend|service|when|called|requested"
)
_FAILS = (
    r"(?:network|connection) (?:error|failure)|(?:fails?|failing|failure|block(?:s|ed)?|abort(?:s|ed)?|drops?)|"
    r"unreachable|offline|times? ?out"
)


def read_mock(clause: Clause, words: str) -> list[Step] | None:
    """Return the steps, or None if the words are not about a mock."""
    if steps := _stopped(clause, words) or _was_used(clause, words):
        return steps
    is_sure = bool(fits(f"{_SURELY} .+", words)) and not claim_in(re.sub(r"(?i) (?:to|so|and) .*", "", words))
    if called := fits(r"(.+) (?:is|are) (?:called|requested)(, .+)?", words):
        is_sure |= not has("request|call", called[1]) and Parts(called[1]).take_address(clause) is not None
    is_request = fits(rf"makes? an? (?:\w+ )*?(?:request|call|{METHOD})\b.*", words) and not has("fail|return", words)
    if not is_sure and (is_request or not fits(f"{_PERHAPS} .+", words) or fits("(?:make sure|return to) .+", words)):
        return None
    parts = Parts(words)
    address = parts.take_address(clause)
    if not address and not is_sure and not has("api|requests|endpoint|network", words):
        return None
    if not address:
        raise Unclear(HOW)
    return [_mock(clause, parts, address)]


def _mock(clause: Clause, parts: Parts, address: Text) -> Step:
    options: dict[str, Any] = {}
    if method := parts.take(METHOD):
        options["method"] = method[0].upper()
    if times := parts.take(
        r"(?:only |just )?(?:once|(?P<twice>twice)|(?P<count>\d{1,3}) times)|(?:next|first)(?: time)?"
    ):
        options["times"] = max(int(times["count"] or (2 if times["twice"] else 1)), 1)
    duration = parts.take(DURATION)
    delay = milliseconds(replace(clause, groups=duration.groupdict())) if duration else None
    headers: dict[str, str] = {}
    while header := parts.take(rf"header (?P<header>{HELD})|content[ -]type (?P<kind>\S+)"):
        name, _, value = plain_name(clause, header["header"] or header["kind"]).partition(":")
        headers |= {name.strip(): value.strip()} if header["header"] else {"Content-Type": name}
    coded = parts.take(rf"[2-5]\d\d(?: \(?(?:{REASON})\)?)?(?: error)?|(?:internal )?server error|{REASON}")
    status = str(status_in(clause, coded[0])).replace("5xx", "500").replace("ok", "200") if coded else None
    body = _body(clause, parts, options)
    failures = [found[0] for found in iter(lambda: parts.take(_FAILS), None)]
    has_answer = status is not None or body is not None
    is_vague = (failures and body is not None and not status) or (failures and status and status < "400")
    if not parts.has_only(_FILLER) or is_vague or not (has_answer or failures or delay) or (headers and not has_answer):
        raise Unclear(HOW)
    if not has_answer and not failures:
        return step("mock_delay", None, address, str(delay), **options)
    options |= {"delay": delay} if delay else {}
    if not has_answer:
        options |= {"error": "timedout"} if any(has("times? ?out", each) for each in failures) else {}
        return step("mock_failure", None, address, **options)
    options |= ({"status": int(status)} if status else {}) | ({"headers": headers} if headers else {})
    return step("mock_response", None, address, body or "", **options)


def _body(clause: Clause, parts: Parts, options: dict[str, Any]) -> Text | None:
    if empty := parts.take(r"empty (?:json )?(?:(?P<list>list|array)|(?P<object>object)|body|response)"):
        options |= {"json": True} if empty["list"] or empty["object"] else {}
        return "[]" if empty["list"] else "{}" if empty["object"] else ""
    if not (held := parts.take(HELD)):
        return None
    if not is_json(clause, held[0]):
        return clause.wording.text(held[0])
    options["json"] = True
    return json_in(clause, held[0])


def _stopped(clause: Clause, words: str) -> list[Step] | None:
    found = fits(
        r"(?:stop (?:mocking|stubbing|intercepting|blocking|delaying)|unmock|unblock(?= \S*/| requests)|"
        r"(?:stop|remove|clear|reset|disable|turn off|delete|restore)(?: all)?(?: the)?(?: network| api)? "
        r"(?:mock|stub|intercept)s?)(?P<rest> .+)?",
        words,
    )
    if not found:
        return None
    parts = Parts(found["rest"] or "")
    address = parts.take_address(clause)
    parts.take(METHOD)
    if not parts.has_only(f"{_FILLER}|everything"):
        raise Unclear("Write it as: Stop mocking /api/stats/. Or as: Stop all mocks.")
    return [step("stop_mocking", None, address) if address else step("stop_all_mocks")]


def _was_used(clause: Clause, words: str) -> list[Step] | None:
    claim = claim_in(words)
    if not claim or not has("mock|stub|mocked", claim.subject) or not fits("(?:been )?(?:used|called|hit)", claim.rest):
        return None
    if not (address := Parts(claim.subject).take_address(clause)):
        raise Unclear("Name the address: The mock of /api/stats/ should have been used.")
    return [step("mock_was_used", None, address, negated=claim.negated)]
