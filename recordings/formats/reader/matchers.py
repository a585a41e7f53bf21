"""`expect(…)` and its matchers."""

from engine.actions import ACTIONS
from engine.actions.base import Needs
from engine.values import Pattern, Value
from recordings.formats.reader.claims import assert_claim
from recordings.formats.reader.invocation import Invocation
from recordings.formats.reader.locating import is_document
from recordings.formats.reader.things import Claim, Element, Expectation, Page, Refused, Thing

_KEYWORDS = {
    "to_have_url": ["url_or_reg_exp"],
    "to_have_title": ["title_or_reg_exp"],
    "to_have_value": ["value"],
    "to_have_values": ["values"],
    "to_have_count": ["count"],
    "to_have_id": ["id"],
    "to_have_role": ["role"],
    "to_have_accessible_name": ["name"],
    "to_have_accessible_description": ["description"],
    "to_have_attribute": ["name", "value"],
    "to_have_css": ["name", "value"],
}
_INVERTIBLE = ("visible", "attached", "checked", "enabled", "editable")
_RELATIONS = {
    **dict.fromkeys(("to_be", "to_equal", "to_strict_equal"), "equals"),
    "to_contain": "contains",
    "to_match": "matches",
    "to_be_greater_than": "exceeds",
    "to_be_truthy": "holds",
    "to_be_falsy": "holds",
}


def call_matcher(call: Invocation, expectation: Expectation) -> None:
    name = call.name.removeprefix("not_")
    negated = expectation.negated != (name != call.name)
    if name in _RELATIONS:
        claim = Claim(_RELATIONS[name], expectation.subject, call.take("expected"), negated != (name == "to_be_falsy"))
        call.finish()
        assert_claim(call, claim)
    elif name in ACTIONS and ACTIONS[name].is_check:
        _check(call, name, _subject(call, name, expectation.subject), negated)
    else:
        raise call.unknown()


def _subject(call: Invocation, name: str, subject: Thing) -> Element | Page:
    if ACTIONS[name].needs is Needs.NOTHING:
        return call.instance(subject, Page, "a page")
    element = call.instance(subject, Element, "a locator")
    if is_document(element):
        raise Refused(f"{call.name}() needs a locator here.")
    return element


def _check(call: Invocation, name: str, subject: Element | Page, negated: bool) -> None:
    state = name.removeprefix("to_be_")
    if state in _INVERTIBLE and call.flag(state) is False:
        negated = not negated
    given = [call.take(keyword) for keyword in _KEYWORDS.get(name, ["expected"])] if ACTIONS[name].values != 0 else []
    values = _values(call, name, given)
    timeout_ms = call.timeout()
    options = call.options_for(name)
    if "each" in ACTIONS[name].options and isinstance(given[0], list):
        options["each"] = True
    call.transcript.add(name, subject, values, options, negated=negated, timeout_ms=timeout_ms)


def _values(call: Invocation, name: str, given: list[Thing]) -> list[Value]:
    if name == "to_have_count":
        return [str(call.integer(call.number(given[0])))]
    if ACTIONS[name].values is None:
        return [call.value(thing) for thing in call.several(given[0])]
    if any(isinstance(thing, list) for thing in given):
        raise Refused(f"{call.name}() cannot be converted with a list. Check each element by itself.")
    if name == "to_have_attribute" and given[1] is None:
        return [call.text(given[0]), Pattern(source=".*")]
    if name in ("to_match_aria_snapshot", "to_have_role", "to_contain_class"):
        return [call.text(given[0])]
    return [*map(call.text, given[:-1]), *map(call.value, given[-1:])]
