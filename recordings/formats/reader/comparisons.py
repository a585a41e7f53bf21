"""Plain assertions, such as `assert page.title() == "Home"`, turned into the check that asserts the same."""

import operator
import re
from collections.abc import Callable
from dataclasses import replace

from pydantic import JsonValue

from engine.actions import ACTIONS
from engine.model.values import Pattern, Template, Value
from engine.network.urls import normalized
from recordings.formats.reader.arithmetic import Number, compare_numbers
from recordings.formats.reader.elements import LIST_READINGS, STATE_READINGS
from recordings.formats.reader.invocation import Invocation, Runner
from recordings.formats.reader.runtime_values import (
    MISSING,
    Browser,
    Comparison,
    Context,
    Dialog,
    Download,
    Element,
    Instance,
    Library,
    Object,
    Page,
    Reading,
    RuntimeValue,
    Unconvertible,
    Unknown,
)
from recordings.formats.reader.step_builder import REMEMBERED, WAITING_STATES, StepBuilder
from recordings.formats.reader.symbolic import Symbolic
from recordings.formats.reader.texts import escaped, is_number, pattern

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
_MIRRORED = {"exceeds": "reaches", "reaches": "exceeds"}
_OF_NUMBERS = {"equals": operator.eq, "exceeds": operator.gt, "reaches": operator.ge}
_OF_TEXTS: dict[str, Callable[[str, str], bool]] = {
    "equals": operator.eq,
    "contains": operator.contains,
    "starts": str.startswith,
    "ends": str.endswith,
}
_SHAPES = {"contains": "{}", "matches": "{}", "starts": "^{}", "ends": "{}$"}


def as_comparison(thing: RuntimeValue) -> Comparison:
    return thing if isinstance(thing, Comparison) else Comparison("holds", thing)


def negation_of(thing: RuntimeValue) -> Comparison:
    comparison = as_comparison(thing)
    return replace(comparison, negated=not comparison.negated)


def known_truth(runner: Runner, comparison: Comparison) -> bool | None:
    """Return whether the comparison holds, or None if only a run can tell."""
    left, right = (None if side is MISSING else side for side in (comparison.left, comparison.right))
    is_object = isinstance(left, Page | Context | Browser | Instance | Object) or left == Library("playwright")
    is_collection = isinstance(left, list | dict)
    truth = None
    if comparison.relation == "holds" and (is_object or is_collection or _is_constant(left)):
        truth = bool(left) or (is_collection and runner.language != "python")
    elif comparison.relation == "equals" and right is None and (is_object or is_collection or _is_constant(left)):
        truth = left is None
    elif comparison.relation == "equals" and left is None and _is_constant(right):
        truth = False
    elif is_number(left) and is_number(right) and comparison.relation in _OF_NUMBERS:
        truth = _OF_NUMBERS[comparison.relation](left, right)
    elif isinstance(left, str) and isinstance(right, str) and comparison.relation in _OF_TEXTS:
        truth = _OF_TEXTS[comparison.relation](left, right)
    elif isinstance(left, bool) and isinstance(right, bool) and comparison.relation == "equals":
        truth = left == right
    elif isinstance(left, list) and comparison.relation == "contains" and all(map(_is_constant, [*left, right])):
        runner.builder.spend(len(left))
        truth = right in left
    return None if truth is None else truth != comparison.negated


def _is_constant(thing: RuntimeValue) -> bool:
    return thing is None or isinstance(thing, str | int | float)


def assert_comparison(call: Invocation, comparison: Comparison) -> None:
    builder = call.builder
    comparison = simplified(builder, comparison)
    reading, moment = builder.reading(comparison.left), builder.moment
    if isinstance(comparison.left, Page) and comparison == Comparison("equals", comparison.left, None, negated=True):
        return
    if comparison.relation == "all" and not comparison.negated:
        for part in call.several(comparison.left):
            assert_comparison(call, as_comparison(part))
    elif isinstance(comparison.left, Symbolic):
        if not comparison.left.check(call, comparison):
            compare_values(call, comparison)
    elif reading and isinstance(reading.source, Download):
        _file_name(call, reading.source, comparison)
    elif reading and isinstance(reading.source, Dialog):
        _dialog_message(call, reading.source, comparison)
    elif reading and isinstance(reading.source, Element) and reading.moment == moment:
        _check(call, reading, reading.source, comparison)
    elif isinstance(comparison.left, Template) or (
        isinstance(comparison.left, str) and _is_variable(builder, comparison.right)
    ):
        compare_values(call, comparison)
    elif reading:
        raise Unconvertible(_STALE)
    else:
        raise builder.refusal(
            comparison.left if isinstance(comparison.left, Unknown) else comparison.right, _UNCONVERTED
        )
    builder.moment = moment  # The file's assertion does not wait, so what was read before it is still current.


def _is_variable(builder: StepBuilder, thing: RuntimeValue) -> bool:
    return isinstance(thing, Template | Symbolic) or builder.reading(thing) is not None


def compare_values(call: Invocation, comparison: Comparison) -> None:
    """Check a value that has been remembered, whatever the page shows by now."""
    builder = call.builder
    if isinstance(comparison.left, Symbolic):
        comparison = comparison.left.as_plain(builder, comparison)
    if isinstance(comparison.left, Number) and comparison.relation == "holds":
        comparison = Comparison("equals", comparison.left, 0, not comparison.negated)
    if _is_of_numbers(comparison):
        if not compare_numbers(builder, comparison):
            raise builder.refusal(comparison.right, "This compares a number with something that is not one.")
        return
    is_count, value = builder.is_count(comparison.left), call.text(comparison.left)
    if comparison.relation == "holds":
        comparison = Comparison("equals", value, 0 if is_count else "", not comparison.negated)
    if is_count and comparison.relation != "equals":
        raise Unconvertible(_STALE)
    if comparison.relation == "contains":
        action, expected = "to_contain", call.value(call.text(comparison.right))
    else:
        action, expected = "to_equal", amount(call, comparison.right) if is_count else _expected(call, comparison)
    if (page := builder.current_page()) is None and builder.pages:
        raise Unconvertible("This checks a value while no page is open.")
    builder.add_beside(action, page, [value, expected], negated=comparison.negated)


def _is_of_numbers(comparison: Comparison) -> bool:
    left, right = comparison.left, comparison.right
    has_number = (
        isinstance(left, Number) or isinstance(right, Number) or (isinstance(right, Symbolic) and right.is_tolerant)
    )
    is_equation = comparison.relation == "equals" and (has_number or (isinstance(left, Symbolic) and is_number(right)))
    return is_equation or comparison.relation in _MIRRORED


def _wait_before_looking(call: Invocation, reading: Reading, element: Element) -> None:
    """Keep the waiting that comes before a single look: `slow_mo`, and a reading's own timeout for its element."""
    builder, steps = call.builder, len(call.builder.drafts)
    last = ACTIONS[builder.drafts[-1].action] if steps else None
    if builder.defaults.slow_mo_ms and last and not last.is_check and not last.awaits and last.name not in REMEMBERED:
        builder.add("wait_for_timeout", element.page, [str(builder.defaults.slow_mo_ms)])
    waits_for_element = bool(element.parts) and reading.method in (*WAITING_STATES, *_CHECKS)
    if waits_for_element and any(builder.defaults.timeouts("action", reading.timeout_ms)):
        builder.add("to_be_attached", element, timeout_ms=reading.timeout_ms)
    for draft in builder.drafts[steps:]:
        draft.precedes_look = True


def _check(call: Invocation, reading: Reading, element: Element, comparison: Comparison) -> None:
    if reading.method in _CHECKS and _needs_its_value(reading, comparison):
        compare_values(call, comparison)
        return
    _wait_before_looking(call, reading, element)
    if reading.method in STATE_READINGS and comparison.relation == "holds":
        call.builder.add(reading.method.replace("is_", "to_be_"), element, negated=comparison.negated, wait="once")
    elif reading.method == "count":
        _count(call, element, comparison)
    elif reading.method in LIST_READINGS and comparison.relation == "equals" and isinstance(comparison.right, list):
        options: dict[str, JsonValue] = {"use_inner_text": True} if reading.method == "all_inner_texts" else {}
        texts = [call.text(text) for text in call.several(comparison.right)]
        call.builder.add(
            "to_have_text",
            element,
            texts,
            options | {"each": True, "exact": True},
            negated=comparison.negated,
            wait="once",
        )
    elif reading.attribute and comparison.relation == "equals" and comparison.right is None:
        call.builder.add(
            "to_have_any_attribute", element, [reading.attribute], negated=not comparison.negated, wait="once"
        )
    elif reading.method in _CHECKS:
        _text(call, reading, element, comparison)
    else:
        raise Unconvertible(_UNCONVERTED)


def _needs_its_value(reading: Reading, comparison: Comparison) -> bool:
    """Whether no check of the page says the same, since a pattern cannot hold a variable."""
    within = comparison.relation == "contains" and _CHECKS[reading.method] != "to_have_text"
    return comparison.relation == "holds" or (within and isinstance(comparison.right, Template | Reading | Symbolic))


def simplified(builder: StepBuilder, comparison: Comparison) -> Comparison:
    """Unwrap `(…) == True`, and put the latest reading of a comparison on its left."""
    while True:
        builder.spend()
        match comparison:
            case Comparison("contains", list() as choices, Symbolic() as value, negated):
                comparison = Comparison("among", value, choices, negated)
            case Comparison("equals", value, Comparison("is a", None, kind), negated):
                comparison = Comparison("is a", value, kind, negated)
        if _recency(builder, comparison.right) > _recency(builder, comparison.left):
            comparison = _turned(comparison)
        if comparison.relation == "equals" and isinstance(comparison.right, bool) and _is_boolean(comparison.left):
            comparison = Comparison("holds", comparison.left, negated=comparison.negated == comparison.right)
        if comparison.relation != "holds" or not isinstance(comparison.left, Comparison):
            return comparison
        comparison = negation_of(comparison.left) if comparison.negated else comparison.left


def _turned(comparison: Comparison) -> Comparison:
    if comparison.relation in _MIRRORED:
        return Comparison(_MIRRORED[comparison.relation], comparison.right, comparison.left, not comparison.negated)
    return (
        replace(comparison, left=comparison.right, right=comparison.left)
        if comparison.relation == "equals"
        else comparison
    )


def _is_boolean(thing: RuntimeValue) -> bool:
    return isinstance(thing, Comparison) or (isinstance(thing, Reading) and thing.method in STATE_READINGS)


def _recency(builder: StepBuilder, thing: RuntimeValue) -> tuple[int, int]:
    if reading := builder.reading(thing):
        return reading.moment, reading.steps_before
    if isinstance(thing, Symbolic) and not thing.is_tolerant:
        return (-1, 1) if isinstance(thing, Number) else (builder.moment + 1, 0)
    return -1, int(isinstance(thing, Comparison))


def amount(call: Invocation, thing: RuntimeValue) -> Value:
    """Return a number of elements: a fixed one, or one that the test has counted."""
    is_counted = call.builder.is_count(thing) or (isinstance(thing, Symbolic) and thing.is_numeric)
    return call.text(thing) if is_counted else str(call.integer(call.number(thing)))


def _count(call: Invocation, element: Element, comparison: Comparison) -> None:
    relation, limit, negated = comparison.relation, comparison.right, comparison.negated
    if relation == "reaches" and is_number(limit):
        relation, limit = "exceeds", call.integer(limit) - 1
    if relation == "exceeds" and is_number(limit) and limit < 0:
        raise Unconvertible("A count is never below zero, so this checks nothing.")
    if relation == "holds" or (relation == "exceeds" and limit == 0):
        action, limit, negated = "to_have_count", 0, not negated
    elif relation == "exceeds" and is_number(limit) and not negated:
        action, limit = "to_have_count_at_least", call.integer(limit) + 1
    elif relation == "exceeds":
        action, negated = "to_have_count_at_most", not negated
    elif relation in ("reaches", "equals"):
        action = "to_have_count_at_least" if relation == "reaches" else "to_have_count"
    else:
        raise Unconvertible(_UNCONVERTED)
    call.builder.add(action, element, [amount(call, limit)], negated=negated, wait="once")


def _text(call: Invocation, reading: Reading, element: Element, comparison: Comparison) -> None:
    action = _CHECKS[reading.method]
    if action == "to_have_text" and comparison.relation == "contains":
        action, expected = "to_contain_text", call.value(call.text(comparison.right))
    else:
        expected = _expected(call, comparison)
    if reading.trimmed and not action.endswith("_text"):
        raise Unconvertible(_UNCONVERTED)
    flags = {
        "use_inner_text": reading.method == "inner_text",
        "exact": _differs_from_matcher(action, expected, comparison.negated),
        "trim": reading.trimmed,
    }
    options: dict[str, JsonValue] = {name: True for name, is_set in flags.items() if is_set}
    values = [expected] if reading.attribute is None else [reading.attribute, expected]
    call.builder.add(action, element, values, options, negated=comparison.negated, wait="once")


def _differs_from_matcher(action: str, expected: Value, negated: bool) -> bool:
    """Whether Playwright's matcher would judge otherwise than a comparison of the value that was read."""
    is_pattern = isinstance(expected, Pattern)
    return {
        "to_have_url": may_be_normalized(expected),
        "to_have_title": not is_pattern,
        "to_have_attribute": is_pattern and negated,
        "to_have_value": False,
    }.get(action, True)


def may_be_normalized(url: Value) -> bool:
    """Whether a browser may write this address in another way than the test does."""
    if not isinstance(url, str):
        return isinstance(url, Template)
    whole = url if re.match(r"\s*[a-zA-Z][\w+.-]*:", url) else f"http://host/{url}"
    return normalized(whole) != whole


def _expected(call: Invocation, comparison: Comparison) -> Value:
    if comparison.relation == "equals":
        return call.text(comparison.right)
    if comparison.relation == "matches" and isinstance(comparison.right, Pattern):
        return comparison.right
    if comparison.relation not in _SHAPES:
        raise Unconvertible(_UNCONVERTED)
    return pattern(call.builder, _SHAPES[comparison.relation].format(escaped(call.literal(comparison.right))))


def _file_name(call: Invocation, download: Download, comparison: Comparison) -> None:
    if comparison.negated or download.draft.values:
        raise Unconvertible("The name of a download can be checked once, and only for what it is.")
    call.builder.amend(download.draft, "download_named", [_expected(call, comparison)])
    download.draft.line = call.builder.line


def _dialog_message(call: Invocation, dialog: Dialog, comparison: Comparison) -> None:
    if comparison.negated or comparison.relation != "equals" or not dialog.showing or "message" in dialog.options:
        raise Unconvertible("A dialog's message can be checked only inside its listener, and only for its whole text.")
    dialog.options["message"] = call.literal(comparison.right)
