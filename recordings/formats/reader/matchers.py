"""`expect(…)` and its matchers."""

import json
from contextlib import nullcontext
from dataclasses import replace

from engine.actions import ACTIONS
from engine.actions.base import Needs
from engine.actions.checks import CHECKS
from engine.model.locators import selector
from engine.model.values import Pattern, Template, Value
from recordings.formats.reader.arithmetic import Approximately
from recordings.formats.reader.comparisons import amount, assert_comparison, may_be_normalized
from recordings.formats.reader.containers import size_of
from recordings.formats.reader.invocation import Invocation
from recordings.formats.reader.locating import extend, is_document
from recordings.formats.reader.runtime_values import (
    Closure,
    Comparison,
    Element,
    Expectation,
    Page,
    RuntimeValue,
    Unconvertible,
)
from recordings.formats.reader.step_builder import REMEMBERED
from recordings.formats.reader.symbolic import Symbolic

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
    "to_have_accessible_error_message": ["error_message"],
    "to_have_js_property": ["name", "value"],
    "to_have_attribute": ["name", "value"],
    "to_have_css": ["name", "value"],
}
_INVERTIBLE = ("visible", "attached", "checked", "enabled", "editable")
_ENGINES_OWN = (
    "to_be_indeterminate",
    "to_have_selected",
    "to_have_any_attribute",
    "to_have_count_at_least",
    "to_have_count_at_most",
)
MATCHERS = tuple(action.name for action in CHECKS if action.name not in _ENGINES_OWN)
"""Playwright's matchers for a locator or a page, each of which is the action of the same name."""
_RELATIONS = {
    **dict.fromkeys(("to_be", "to_equal", "to_strict_equal", "to_be_null"), "equals"),
    "to_contain": "contains",
    "to_match": "matches",
    **dict.fromkeys(("to_be_greater_than", "to_be_less_than_or_equal"), "exceeds"),
    **dict.fromkeys(("to_be_greater_than_or_equal", "to_be_less_than"), "reaches"),
    **dict.fromkeys(("to_be_truthy", "to_be_falsy"), "holds"),
}
_DENIALS = ("to_be_falsy", "to_be_less_than", "to_be_less_than_or_equal")
_JAVA_PREFIXES = {"is_": "to_be_", "has_": "to_have_", "contains_": "to_contain_", "matches_": "to_match_"}
_FLUENT = {
    **dict.fromkeys(("is_equal_to", "be"), Comparison("equals", None)),
    **dict.fromkeys(
        ("is_not_equal_to", "not_be", "is_not_null", "not_be_null"), Comparison("equals", None, negated=True)
    ),
    **dict.fromkeys(("contains", "contain"), Comparison("contains", None)),
    **dict.fromkeys(("does_not_contain", "not_contain"), Comparison("contains", None, negated=True)),
    **dict.fromkeys(("starts_with", "start_with"), Comparison("starts", None)),
    **dict.fromkeys(("ends_with", "end_with"), Comparison("ends", None)),
    **dict.fromkeys(
        ("is_true", "be_true", "is_not_empty", "not_be_empty", "not_be_null_or_empty"), Comparison("holds", None)
    ),
    **dict.fromkeys(("is_false", "be_false"), Comparison("holds", None, negated=True)),
    "be_greater_than": Comparison("exceeds", None),
}
"""Those of AssertJ's `assertThat(…)` and of FluentAssertions' `.Should()`."""


def call_matcher(call: Invocation, expectation: Expectation) -> None:
    name = _python_name(call.name.removeprefix("not_"))
    negated = expectation.negated != call.name.startswith("not_")
    waiting = call.builder.retrying(expectation.timeout_ms) if expectation.polls else nullcontext()
    with call.builder.softly(expectation.soft), waiting:
        if own := _own_comparison(call, name, expectation.subject, negated):
            call.finish()
            assert_comparison(call, own)
        elif name in _RELATIONS:
            comparison = Comparison(
                _RELATIONS[name], expectation.subject, call.take("expected"), negated != (name in _DENIALS)
            )
            call.finish()
            assert_comparison(call, comparison)
        elif name == "to_pass" and not negated:
            _pass_eventually(call, call.instance(expectation.subject, Closure, "a function"))
        elif name == "to_be_defined" and isinstance(expectation.subject, Page) and not negated:
            call.finish()
        elif call.name in _FLUENT:
            comparison = replace(_FLUENT[call.name], left=expectation.subject, right=call.take("expected"))
            comparison = replace(comparison, negated=comparison.negated != expectation.negated)
            call.finish()
            assert_comparison(call, comparison)
        elif name in MATCHERS:
            _check(call, name, _subject(call, name, expectation.subject), negated)
        else:
            raise call.unknown()


def _own_comparison(call: Invocation, name: str, subject: RuntimeValue, negated: bool) -> Comparison | None:
    if name == "to_have_length":
        return Comparison("equals", size_of(call.builder, subject), call.take("expected"), negated)
    if name == "to_be_close_to":
        expected, places = call.take("expected"), call.take("places")
        tolerance = 0.5 / 10 ** min(call.integer(call.number(2 if places is None else places)), 20)
        return Comparison("equals", subject, Approximately(expected, tolerance), negated)
    return subject.matcher(call, name, negated) if isinstance(subject, Symbolic) else None


def _pass_eventually(call: Invocation, block: Closure) -> None:
    """Around a single check, `toPass` only says how long that check tries."""
    builder, start = call.builder, len(call.builder.drafts)
    timeout_ms = call.timeout()
    call.ignore(["intervals"])
    call.finish()
    with builder.retrying(builder.defaults.to_pass_timeout_ms if timeout_ms is None else timeout_ms):
        call.runner.invoke(block)
    steps = [draft for draft in builder.drafts[start:] if draft.action not in REMEMBERED]
    if len(steps) != 1 or not ACTIONS[steps[0].action].is_check:
        raise call.unknown()


def _python_name(name: str) -> str:
    verb, _, rest = name.partition("_")
    prefix = _JAVA_PREFIXES.get(f"{verb}_")
    return prefix + rest.replace("_or_equal_to", "_or_equal") if prefix else name


def _subject(call: Invocation, name: str, subject: RuntimeValue) -> Element | Page:
    if ACTIONS[name].needs is Needs.NOTHING:
        return call.instance(subject, Page, "a page")
    if name == "to_match_aria_snapshot" and isinstance(subject, Page):
        return extend(call.builder, Element(subject), selector("body"))
    element = call.instance(subject, Element, "a locator")
    if is_document(element):
        raise Unconvertible(f"{call.name}() needs a locator here.")
    return element


def _check(call: Invocation, name: str, subject: Element | Page, negated: bool) -> None:
    state = name.removeprefix("to_be_")
    if state in _INVERTIBLE and call.flag(state) is False:
        negated = not negated
    if name == "to_be_checked" and call.flag("indeterminate"):
        name = "to_be_indeterminate"
    given = [call.take(keyword) for keyword in _KEYWORDS.get(name, ["expected"])] if ACTIONS[name].values != 0 else []
    if name == "to_have_attribute" and given[1] is None:
        name, given = "to_have_any_attribute", given[:1]
    as_json = name == "to_have_js_property" and not isinstance(given[1], str | Template | Pattern | Symbolic)
    if as_json:
        given[1] = json.dumps(call.data(given[1]), ensure_ascii=False)
    values = _values(call, name, given)
    timeout_ms = call.timeout()
    options = call.options_for(name) | ({"json": True} if as_json else {})
    if name == "to_have_url" and call.runner.language != "javascript" and may_be_normalized(values[0]):
        options["exact"] = True  # Only Playwright Test writes the expected address as a browser would.
    if "each" in ACTIONS[name].options and isinstance(given[0], list):
        options["each"] = True
    call.builder.add(name, subject, values, options, negated=negated, timeout_ms=timeout_ms, wait="expect")


def _values(call: Invocation, name: str, given: list[RuntimeValue]) -> list[Value]:
    if name == "to_have_count":
        return [amount(call, given[0])]
    read = call.text if name in ("to_match_aria_snapshot", "to_have_role", "to_contain_class") else call.value
    if ACTIONS[name].values is None:
        return [read(thing) for thing in call.several(given[0])]
    if any(isinstance(thing, list) for thing in given):
        raise Unconvertible(f"{call.name}() cannot be converted with a list. Check each element by itself.")
    return [*map(call.text, given[:-1]), *map(read, given[-1:])]
