"""Plain assertions, such as `assert page.title() == "Home"`, turned into the check that makes the same claim."""

from dataclasses import replace

from pydantic import JsonValue

from engine.values import Pattern, Value
from recordings.formats.reader.elements import STATE_READINGS
from recordings.formats.reader.invocation import Invocation
from recordings.formats.reader.texts import escaped, lone_variable, pattern
from recordings.formats.reader.things import Claim, Dialog, Download, Element, Reading, Refused, Thing, Unknown
from recordings.formats.reader.transcript import Transcript

_UNCONVERTED = "This assertion cannot be converted. Use expect() with a locator or the page."
_STALE = "This asserts a value that was read before another step. Assert it straight after reading it."
_CHECKS = {
    "inner_text": "to_have_text",
    "text_content": "to_have_text",
    "input_value": "to_have_value",
    "get_attribute": "to_have_attribute",
    "url": "to_have_url",
    "title": "to_have_title",
}
_SHAPES = {"contains": "{}", "matches": "{}", "starts": "^{}", "ends": "{}$"}


def as_claim(thing: Thing) -> Claim:
    return thing if isinstance(thing, Claim) else Claim("holds", thing)


def denied(thing: Thing) -> Claim:
    claim = as_claim(thing)
    return replace(claim, negated=not claim.negated)


def assert_claim(call: Invocation, claim: Claim) -> None:
    transcript = call.transcript
    claim = _simplified(transcript, claim)
    reading = _reading(transcript, claim.left)
    if reading is None:
        unknown = claim.left if isinstance(claim.left, Unknown) else claim.right
        raise transcript.refusal(unknown, _UNCONVERTED)
    if isinstance(reading.source, Download):
        _file_name(call, reading.source, claim)
    elif isinstance(reading.source, Dialog):
        _dialog_message(call, reading.source, claim)
    elif reading.moment != transcript.moment:
        raise Refused(_STALE)
    else:
        _check(call, reading, reading.source, claim)
        transcript.moment = reading.moment  # The file's assertion does not wait, so the reading is still current.


def _check(call: Invocation, reading: Reading, element: Element, claim: Claim) -> None:
    if reading.method in STATE_READINGS and claim.relation == "holds":
        call.transcript.add(reading.method.replace("is_", "to_be_"), element, negated=claim.negated)
    elif reading.method == "count":
        _count(call, element, claim)
    elif reading.method in _CHECKS:
        _text(call, reading, element, claim)
    else:
        raise Refused(_UNCONVERTED)


def _simplified(transcript: Transcript, claim: Claim) -> Claim:
    """Unwrap `(…) == True`, and put the latest reading of an equation on its left."""
    while True:
        transcript.spend()
        if claim.relation == "equals" and _recency(transcript, claim.right) > _recency(transcript, claim.left):
            claim = replace(claim, left=claim.right, right=claim.left)
        if claim.relation == "equals" and isinstance(claim.right, bool) and _is_boolean(claim.left):
            claim = Claim("holds", claim.left, negated=claim.negated == claim.right)
        if claim.relation != "holds" or not isinstance(claim.left, Claim):
            return claim
        claim = denied(claim.left) if claim.negated else claim.left


def _is_boolean(thing: Thing) -> bool:
    return isinstance(thing, Claim) or (isinstance(thing, Reading) and thing.method in STATE_READINGS)


def _reading(transcript: Transcript, thing: Thing) -> Reading | None:
    if variable := lone_variable(thing):
        return transcript.remembered.get(variable.name)
    return thing if isinstance(thing, Reading) else None


def _recency(transcript: Transcript, thing: Thing) -> tuple[int, int]:
    reading = _reading(transcript, thing)
    return (reading.moment, reading.steps_before) if reading else (-1, -1)


def _count(call: Invocation, element: Element, claim: Claim) -> None:
    if claim.relation == "equals":
        count, negated = call.integer(call.number(claim.right)), claim.negated
    elif claim.relation == "holds" or (claim.relation == "exceeds" and claim.right == 0):
        count, negated = 0, not claim.negated
    else:
        raise Refused("A count can be checked only for being an exact number, or for being above zero.")
    call.transcript.add("to_have_count", element, [str(count)], negated=negated)


def _text(call: Invocation, reading: Reading, element: Element, claim: Claim) -> None:
    action = _CHECKS[reading.method]
    if action == "to_have_text" and claim.relation == "contains":
        action, expected = "to_contain_text", call.value(call.text(claim.right))
    else:
        expected = _expected(call, claim)
    # A check of an element's text ignores the space around it only where it compares with text.
    if reading.trimmed and (not action.endswith("_text") or isinstance(expected, Pattern)):
        raise Refused(_UNCONVERTED)
    options: dict[str, JsonValue] = {"use_inner_text": True} if reading.method == "inner_text" else {}
    values = [expected] if reading.attribute is None else [reading.attribute, expected]
    call.transcript.add(action, element, values, options, negated=claim.negated)


def _expected(call: Invocation, claim: Claim) -> Value:
    if claim.relation == "equals":
        return call.text(claim.right)
    if claim.relation == "matches" and isinstance(claim.right, Pattern):
        return claim.right
    if claim.relation not in _SHAPES:
        raise Refused(_UNCONVERTED)
    return pattern(call.transcript, _SHAPES[claim.relation].format(escaped(call.literal(claim.right))))


def _file_name(call: Invocation, download: Download, claim: Claim) -> None:
    if claim.negated or download.draft.values:
        raise Refused("The name of a download can be checked once, and only for what it is.")
    call.transcript.amend(download.draft, "download_named", [_expected(call, claim)])
    download.draft.line = call.transcript.line


def _dialog_message(call: Invocation, dialog: Dialog, claim: Claim) -> None:
    if claim.negated or claim.relation != "equals" or not dialog.showing or "message" in dialog.options:
        raise Refused("A dialog's message can be checked only inside its listener, and only for its whole text.")
    dialog.options["message"] = call.literal(claim.right)
