"""Numbers that only a run knows: parsing them from text, calculating with them and comparing them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import Decimal

from pydantic import JsonValue

from engine.actions.values import ARITHMETIC, VALUE_COMPARISONS
from engine.model.values import Template
from engine.portable.numbers import write_number
from recordings.formats.reader.invocation import Invocation
from recordings.formats.reader.runtime_values import Comparison, RuntimeValue, Unknown
from recordings.formats.reader.step_builder import StepBuilder
from recordings.formats.reader.symbolic import Symbolic
from recordings.formats.reader.texts import is_number

_UNROUNDED = Unknown(
    "A calculated number can be used as text only once it is whole, or rounded as by toFixed(2) or {:.2f}.", inert=True
)
_SIGNS = {"equals": "==", "exceeds": ">", "reaches": ">="}
_OPPOSITE = {">": "<=", ">=": "<"}
_RESULTS = {"+": "sum", "-": "difference", "*": "product", "/": "quotient"}


@dataclass(frozen=True)
class Number(Symbolic):
    digits: str | Template
    is_whole: bool = False
    is_numeric = True

    def as_text(self, builder: StepBuilder) -> RuntimeValue:
        return self.digits if self.is_whole else _UNROUNDED

    def as_number(self, builder: StepBuilder) -> RuntimeValue:
        return self


@dataclass(frozen=True)
class Approximately(Symbolic):
    """The expected value of `toBeCloseTo` or `pytest.approx`."""

    number: RuntimeValue
    tolerance: float
    is_tolerant = True


@dataclass(frozen=True)
class Absolute(Symbolic):
    """What `abs` gives, which converts only where it must stay below a limit."""

    number: Number

    def check(self, call: Invocation, comparison: Comparison) -> bool:
        if (
            comparison.relation not in ("exceeds", "reaches")
            or not comparison.negated
            or not is_number(comparison.right)
        ):
            return False
        compare_numbers(call.builder, replace(comparison, left=self.number))
        mirrored = "reaches" if comparison.relation == "exceeds" else "exceeds"
        compare_numbers(call.builder, Comparison(mirrored, self.number, -comparison.right))
        return True


def number_of(builder: StepBuilder, thing: RuntimeValue) -> Number | None:
    """Return the value as a number of the run's, if it is a number of any kind."""
    if is_number(thing):
        return Number(write_number(Decimal(str(thing))), isinstance(thing, int))
    if builder.is_count(thing) and isinstance(count := builder.remember(thing), Template):
        return Number(count, is_whole=True)
    found = thing.as_number(builder) if isinstance(thing, Symbolic) else None
    return found if isinstance(found, Number) else None


def calculate(builder: StepBuilder, sign: str, left: RuntimeValue, right: RuntimeValue) -> Number | None:
    first, second = number_of(builder, left), number_of(builder, right)
    if first is None or second is None:
        return None
    result = builder.compute(ARITHMETIC[sign], [first.digits, second.digits], _RESULTS[sign])
    return Number(result, first.is_whole and second.is_whole and sign != "/")


def compare_numbers(builder: StepBuilder, comparison: Comparison) -> bool:
    """Add the check if both sides are numbers, and return whether they are."""
    expected = comparison.right
    options: dict[str, JsonValue] = {}
    if isinstance(expected, Approximately) and comparison.relation == "equals":
        options["tolerance"] = expected.tolerance
        expected = expected.number
    if comparison.relation not in _SIGNS:
        return False
    left, right = number_of(builder, comparison.left), number_of(builder, expected)
    if left is None or right is None:
        return False
    sign, negated = _SIGNS[comparison.relation], comparison.negated
    if negated and sign in _OPPOSITE:
        sign, negated = _OPPOSITE[sign], False
    builder.add_beside(
        VALUE_COMPARISONS[sign], builder.current_page(), [left.digits, right.digits], options, negated=negated
    )
    return True


def with_places(builder: StepBuilder, thing: RuntimeValue, places: int) -> str | Template:
    """Return the number as text with this many decimal places."""
    number = number_of(builder, thing)
    if number is None or places not in (0, 1, 2, 4, 5, 6):  # A run adds a zero to 1.234, which may mean 1234.
        raise builder.refusal(thing, "This can round only a number, to 0, 1, 2, 4, 5 or 6 places.")
    return builder.compute("round", [number.digits, str(places)], "rounded")


def _parser(*, whole: bool, leading: bool = False) -> Callable[[Invocation], RuntimeValue]:
    def parse(call: Invocation) -> RuntimeValue:
        thing, options = call.take("value"), {"whole": whole, "leading": leading}
        if call.arguments[:1] == [10]:
            call.arguments.pop()
        call.finish()
        if isinstance(thing, Symbolic) and (parsed := thing.parsed(call.builder, options)) is not NotImplemented:
            return parsed
        if is_number(thing):
            return int(thing) if whole else thing
        if not isinstance(thing, str) and (number := number_of(call.builder, thing)) and (number.is_whole or not whole):
            return replace(number, is_whole=number.is_whole and (whole or call.runner.language == "javascript"))
        return parse_text(call.builder, call.text(thing), options)

    return parse


def parse_text(builder: StepBuilder, text: str | Template, options: dict[str, bool]) -> Number:
    given: dict[str, JsonValue] = {name: True for name, is_set in options.items() if is_set}
    return Number(builder.compute("parse_literal", [text], "number", given), options["whole"])


def _round(call: Invocation) -> RuntimeValue:
    thing, places = call.take("number"), call.integer(call.take("ndigits") or 0)
    call.finish()
    if isinstance(thing, Symbolic) and not places and (rounded := thing.rounded(call.builder)) is not NotImplemented:
        return rounded
    return Number(with_places(call.builder, thing, places), is_whole=not places)


def _floor(call: Invocation) -> RuntimeValue:
    thing = call.take("number")
    whole = (
        thing.parsed(call.builder, {"whole": True, "leading": False}) if isinstance(thing, Symbolic) else NotImplemented
    )
    if whole is NotImplemented:
        raise call.unknown()
    return whole


def _absolute(call: Invocation) -> RuntimeValue:
    number = number_of(call.builder, call.take("number"))
    if number is None:
        raise call.unknown()
    return Absolute(number)


def _approximately(call: Invocation) -> Approximately:
    number, tolerance = call.take("expected"), call.optional("abs", call.number)
    call.finish()
    if tolerance is None:  # pytest allows a millionth of the number. A run's own sums are exact.
        tolerance = abs(number) * 1e-6 if is_number(number) else 0
    return Approximately(number, tolerance)


HANDLERS: dict[str, Callable[[Invocation], RuntimeValue]] = {
    **dict.fromkeys(
        ("int", "Integer.parseInt", "Integer.valueOf", "int.Parse", "Convert.ToInt32"), _parser(whole=True)
    ),
    **dict.fromkeys(("float", "Number", "decimal.Decimal", "Double.parseDouble"), _parser(whole=False)),
    **dict.fromkeys(("double.Parse", "decimal.Parse"), _parser(whole=False)),
    **dict.fromkeys(("parseInt", "Number.parseInt"), _parser(whole=True, leading=True)),
    **dict.fromkeys(("parseFloat", "Number.parseFloat"), _parser(whole=False, leading=True)),
    **dict.fromkeys(("round", "Math.round"), _round),
    **dict.fromkeys(("math.floor", "Math.floor", "Math.trunc"), _floor),
    **dict.fromkeys(("abs", "Math.abs", "Math.Abs"), _absolute),
    "pytest.approx": _approximately,
}
