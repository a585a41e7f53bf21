"""The plain assertions of JUnit, TestNG, NUnit, MSTest and xUnit, as the comparisons that they make."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from engine.model.values import Template
from recordings.formats import tree
from recordings.formats.reader.comparisons import assert_comparison
from recordings.formats.reader.invocation import Invocation
from recordings.formats.reader.runtime_values import Closure, Comparison, Library, RuntimeValue, Unconvertible, Unknown

CLASSES = ("Assert", "Assertions", "ClassicAssert", "StringAssert", "Is", "Does")
STATIC_IMPORTS = (
    *("assertEquals", "assertNotEquals", "assertTrue", "assertFalse", "assertNull", "assertNotNull", "assertAll"),
    "fail",
)


class _Form(NamedTuple):
    relation: str
    operands: int
    negated: bool = False


_FORMS = {
    **dict.fromkeys(("equals", "equal", "are_equal", "equal_to"), _Form("equals", 2)),
    **dict.fromkeys(("not_equals", "not_equal", "are_not_equal"), _Form("equals", 2, negated=True)),
    "true": _Form("holds", 1),
    "false": _Form("holds", 1, negated=True),
    "null": _Form("equals", 1),
    "not_null": _Form("equals", 1, negated=True),
    "not_empty": _Form("holds", 1),
    "empty": _Form("holds", 1, negated=True),
    **dict.fromkeys(("contains", "contain"), _Form("contains", 2)),
    "does_not_contain": _Form("contains", 2, negated=True),
    **dict.fromkeys(("starts_with", "start_with"), _Form("starts", 2)),
    **dict.fromkeys(("ends_with", "end_with"), _Form("ends", 2)),
    **dict.fromkeys(("matches", "match"), _Form("matches", 2)),
    "greater_than": _Form("exceeds", 2),
    **dict.fromkeys(("greater_than_or_equal_to", "at_least"), _Form("reaches", 2)),
    "less_than": _Form("reaches", 2, negated=True),
    **dict.fromkeys(("less_than_or_equal_to", "at_most"), _Form("exceeds", 2, negated=True)),
}
_ORDERINGS = {
    "greater": _FORMS["greater_than"],
    "less": _FORMS["less_than"],
    "greater_or_equal": _FORMS["at_least"],
    "less_or_equal": _FORMS["at_most"],
}
"""These take the actual value first, where the others take the expected one."""
UNITTEST_ASSERTIONS = {
    **{"assertEqual": _FORMS["equals"], "assertNotEqual": _FORMS["not_equals"]},
    **{"assertTrue": _FORMS["true"], "assertFalse": _FORMS["false"]},
    **{"assertIsNone": _FORMS["null"], "assertIsNotNone": _FORMS["not_null"]},
    **{"assertIn": _FORMS["contains"], "assertNotIn": _FORMS["does_not_contain"]},
    **{"assertGreater": _FORMS["greater_than"], "assertGreaterEqual": _FORMS["at_least"]},
    **{"assertLess": _FORMS["less_than"], "assertLessEqual": _FORMS["at_most"]},
}
_SUBJECT = object()
"""Stands for the value that a constraint will be applied to."""


def handler(path: str) -> Callable[[Invocation], RuntimeValue] | None:
    owner, _, name = path.partition(".")
    if owner == "unittest" and name in UNITTEST_ASSERTIONS:
        return partial(_assert_as_unittest, UNITTEST_ASSERTIONS[name])
    if owner in ("Is", "Does"):
        return _constraint
    if owner not in (*CLASSES, "JUnit4"):
        return None
    name = name.removeprefix("assert_").removeprefix("is_")
    if name in _ORDERINGS or (name in _FORMS and _FORMS[name].relation not in ("exceeds", "reaches")):
        return partial(_assert, owner, name)
    return _OTHERS.get(name)


def _assert(owner: str, name: str, call: Invocation) -> None:
    form = _ORDERINGS.get(name) or _FORMS[name]
    if owner == "JUnit4" and len(call.arguments) > form.operands and isinstance(call.arguments[0], str | Template):
        call.arguments.pop(0)
    operands = [call.take("") for _ in range(form.operands)]
    if owner == "StringAssert":
        operands = _actual_last(call, operands)
    actual, expected = (*operands, None)[:2] if name in _ORDERINGS or form.operands == 1 else operands[::-1]
    _finish(call, Comparison(form.relation, actual, expected, form.negated))


def _assert_as_unittest(form: _Form, call: Invocation) -> None:
    first, second = call.take("first"), call.take("second") if form.operands == 2 else None
    call.ignore(["msg"])
    left, right = (second, first) if form.relation == "contains" else (first, second)
    _finish(call, Comparison(form.relation, left, right, form.negated))


def _actual_last(call: Invocation, operands: list[RuntimeValue]) -> list[RuntimeValue]:
    """NUnit and MSTest disagree on the order here, but only one of the two comes from the page."""
    from_page = [call.builder.reading(operand) is not None for operand in operands]
    if sum(from_page) != 1:
        raise Unconvertible("StringAssert can be converted only with one value from the page and one that is not.")
    return operands if from_page[-1] else operands[::-1]


def _finish(call: Invocation, comparison: Comparison) -> None:
    """What is left may be a message, but nothing that changes the comparison."""
    call.ignore(["message", "userMessage"])
    if call.arguments and _is_message(call.arguments[0]):
        call.arguments.clear()
    call.finish()
    assert_comparison(call, comparison)


def _is_message(thing: RuntimeValue) -> bool:
    return isinstance(thing, str | Template | Closure) or (isinstance(thing, Unknown) and thing.inert)


def _constraint(call: Invocation) -> Comparison:
    *denials, name = call.name.split(".")[1:] or [""]
    if name not in _FORMS or set(denials) - {"not"}:
        raise call.unknown()
    form = _FORMS[name]
    expected = call.take("expected") if form.operands == 2 else None
    call.finish()
    return Comparison(form.relation, _SUBJECT, expected, form.negated != (len(denials) % 2 == 1))


def _that(call: Invocation) -> None:
    actual, constraint = call.take("actual"), call.arguments[0] if call.arguments else None
    if isinstance(constraint, Library) and constraint.path.startswith("Is."):
        constraint = _constraint(Invocation(call.runner, constraint.path))
    if isinstance(constraint, Comparison) and constraint.left is _SUBJECT:
        call.arguments.pop(0)
        _finish(call, replace(constraint, left=actual))
    elif constraint is None or isinstance(constraint, str | Template):
        _finish(call, Comparison("holds", actual))
    else:
        raise call.builder.refusal(constraint, "This constraint cannot be converted.")


def _together(call: Invocation) -> None:
    with call.builder.softly():
        for group in call.arguments:
            if not isinstance(group, str):
                call.runner.invoke(call.instance(group, Closure, "a function"))


def _fail(call: Invocation) -> None:
    raise Unconvertible(tree.THROW)


_OTHERS: dict[str, Callable[[Invocation], RuntimeValue]] = {
    "that": _that,
    **dict.fromkeys(("all", "multiple"), _together),
    "pass": lambda _: None,
    "fail": _fail,
}
