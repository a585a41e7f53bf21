"""Operators, and the methods of text and of records."""

import operator
import re
from collections.abc import Callable
from dataclasses import replace

from engine.model.values import Pattern, Template
from recordings.formats import tree
from recordings.formats.reader.arithmetic import calculate, with_places
from recordings.formats.reader.comparisons import negation_of
from recordings.formats.reader.invocation import Invocation
from recordings.formats.reader.responses import Field, TypeOf
from recordings.formats.reader.runtime_values import (
    COMPUTED,
    Closure,
    Comparison,
    Element,
    Page,
    Reading,
    RuntimeValue,
    Unconvertible,
    Unknown,
)
from recordings.formats.reader.step_builder import StepBuilder
from recordings.formats.reader.strings import REPLACING, SLICING, Match, Replacement, call_text, replaced
from recordings.formats.reader.sums import Many, Position
from recordings.formats.reader.symbolic import Symbolic
from recordings.formats.reader.texts import is_number, join, with_default

JAVA_FORMAT = re.compile(r"%(?:(?P<literal>[%n])|(?:(?P<index>\d{1,3})\$)?(?P<plain>[sd])|)")
DOTNET_FORMAT = re.compile(r"(?P<literal>\{\{|\}\})|\{(?P<index>\d{0,3})(?P<plain>\})?")

_ARITHMETIC: dict[str, Callable[[float, float], float]] = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_NUMBER_FORMAT = re.compile(r"(?P<grouped>,(?=\.[0-2]))?\.(?P<places>\d)f")
_TWO_PLACES = ([{"minimumFractionDigits": 2}], [{"minimumFractionDigits": 2, "maximumFractionDigits": 2}])
_THOUSANDS = Pattern(source=r"\B(?=(?:\d{3})+(?!\d))")
_EDITS = (*SLICING, *REPLACING, "strip", "lstrip", "rstrip", "split", "splitlines", "match")
_RELATIONS = {
    **dict.fromkeys(("includes", "contains"), "contains"),
    "equals": "equals",
    **dict.fromkeys(("startswith", "starts_with"), "starts"),
    **dict.fromkeys(("endswith", "ends_with"), "ends"),
}
_OF_FIXED_TEXT: dict[str, Callable[[str], str]] = {
    **dict.fromkeys(("strip", "trim"), str.strip),
    **dict.fromkeys(("lower", "to_lower_case", "to_lower", "to_lower_invariant"), str.lower),
    **dict.fromkeys(("upper", "to_upper_case", "to_upper", "to_upper_invariant"), str.upper),
}


def operate(builder: StepBuilder, symbol: str, operands: list[RuntimeValue]) -> RuntimeValue:
    match symbol, operands:
        case "not", [operand]:
            return negation_of(operand)
        case "-", [operand] if is_number(operand):
            return -operand
        case "==" | "!=", [left, right]:
            return Comparison("equals", left, right, negated=symbol == "!=")
        case "in" | "not in", [part, whole]:
            return Comparison("contains", whole, part, negated=symbol == "not in")
        case ">" | "<=", [left, right]:
            return Comparison("exceeds", left, right, negated=symbol == "<=")
        case ">=" | "<", [left, right]:
            return Comparison("reaches", left, right, negated=symbol == "<")
        case "slice", [start, end]:
            return slice(start, end)
        case "+" | "-" | "*" | "/", [left, right] if (result := _calculated(builder, symbol, left, right)) is not None:
            return result
        case "range", [0, end] if (reading := builder.reading(end)) and reading.method == "count":
            return Many(Position(reading))
        case "typeof", [Field() as field]:
            return TypeOf(field)
        case "%", [str(text), given]:
            return _percent_formatted(builder, text, given if isinstance(given, list) else [given])
        case "range", [int(start), int(end)]:
            return counted(builder, range(start, end))
        case "|", [int(left), int(right)]:
            return left | right if is_number(left | right) else COMPUTED
    unknown = next((operand for operand in operands if isinstance(operand, Unknown)), COMPUTED)
    return replace(unknown, inert=all(map(is_data, operands)))


def _calculated(builder: StepBuilder, sign: str, left: RuntimeValue, right: RuntimeValue) -> RuntimeValue:
    """Return the result of arithmetic or of joining, or None."""
    if is_number(left) and is_number(right):
        if sign != "/":
            return _ARITHMETIC[sign](left, right)
        # Languages differ on dividing whole numbers with a remainder.
        return left // right if right and left % right == 0 else None
    for side in (left, right):
        if isinstance(side, Symbolic) and (result := side.operate(builder, sign, left, right)) is not NotImplemented:
            return result
    if sign == "+" and isinstance(left, list) and isinstance(right, list):
        builder.spend(len(left) + len(right))
        return left + right
    if sign == "+" and any(isinstance(one, str | Template) and not builder.is_count(one) for one in (left, right)):
        return join(builder, [left, right])
    return calculate(builder, sign, left, right)


def _percent_formatted(builder: StepBuilder, text: str, values: list[RuntimeValue]) -> RuntimeValue:
    if not text.count("%") == text.count("%s") == len(values):
        return COMPUTED
    return join(builder, [piece for pair in zip(text.split("%s"), [*values, ""], strict=True) for piece in pair])


def counted(builder: StepBuilder, numbers: range) -> list[RuntimeValue]:
    builder.spend(max((numbers.stop - numbers.start) // numbers.step, 0))
    return list(numbers)


def call_value(call: Invocation, value: RuntimeValue) -> RuntimeValue:
    """Read a method of text, a number or a reading. None of these can change anything."""
    if call.name in _RELATIONS and len(call.arguments) == 1:
        return Comparison(_RELATIONS[call.name], value, call.arguments[0])
    if call.name == "formatted":
        return formatted(call, value, JAVA_FORMAT)
    if call.name == "or_else" and len(call.arguments) == 1:
        return with_default(call.builder, value, call.arguments[0]) if isinstance(value, Template) else value
    if call.name == "concat":
        return join(call.builder, [value, *call.arguments])
    if call.name in ("to_fixed", "format_as") and len(call.arguments) == 1:
        return _formatted_number(call, value)
    if call.name == "to_locale_string" and call.arguments[:1] == ["en-US"] and call.arguments[1:] in _TWO_PLACES:
        return _formatted_number(Invocation(call.runner, "format_as", [",.2f"]), value)
    if call.name == "test" and isinstance(value, Pattern):
        return Match(call.text(call.take("text")), value)
    if call.name == "catch" and _is_caught_as_false(call, value):
        return value
    if call.name == "join" and isinstance(value, str) and len(call.arguments) == 1:
        return joined_by(call, value, call.arguments[0])
    if call.name == "format" and isinstance(value, str) and not call.options and call.runner.language == "python":
        return formatted(call, value, DOTNET_FORMAT)
    is_trimming = call.name in ("strip", "trim") and not call.arguments
    if call.name in _EDITS and not is_trimming and (edited := _edited(call, value)) is not NotImplemented:
        return edited
    if call.arguments or call.options:
        return computed(call)
    if call.name == "is_empty":
        return Comparison("equals", value, "")
    if call.name == "to_absolute_path":
        return value
    if call.name == "to_string":
        return stringified(call.builder, value)
    if isinstance(value, str) and call.name in _OF_FIXED_TEXT:
        call.builder.spend(1, len(value))
        return _OF_FIXED_TEXT[call.name](value)
    if is_trimming and isinstance(value, Reading):
        return replace(value, trimmed=True)
    if is_trimming and isinstance(text := join(call.builder, [value]), Template):
        return call.builder.trimmed(text)
    return COMPUTED


def _edited(call: Invocation, value: RuntimeValue) -> RuntimeValue:
    text = join(call.builder, [value])
    if isinstance(text, Unknown):
        return computed(call, text)
    try:
        return call_text(replace(call, arguments=call.arguments[:]), text)
    except Unconvertible as refusal:  # It matters only if a step needs the result.
        return computed(call, Unknown(str(refusal), inert=True))


def _is_caught_as_false(call: Invocation, value: RuntimeValue) -> bool:
    """Whether this is `isVisible().catch(() => false)`. A missing element gives false anyway."""
    match call.arguments, value:
        case [Closure(tree.Function(body=(tree.Return(value=tree.Constant(False)),)))], Reading(method="is_visible"):
            return True
    return False


def _formatted_number(call: Invocation, value: RuntimeValue) -> RuntimeValue:
    given = call.arguments[0]
    found = _NUMBER_FORMAT.fullmatch(f".{given}f" if call.name == "to_fixed" else str(given))
    if found and is_number(value):
        return format(value, found[0])
    if not found or not (isinstance(value, Symbolic) or call.builder.is_count(value)):
        return computed(call)
    text = with_places(call.builder, value, int(found["places"]))
    return replaced(call.builder, text, Replacement(_THOUSANDS, ",", once=False)) if found["grouped"] else text


def stringified(builder: StepBuilder, value: RuntimeValue) -> RuntimeValue:
    return value.stringified(builder) if isinstance(value, Symbolic) else join(builder, [value])


def joined_by(call: Invocation, separator: str, items: RuntimeValue) -> RuntimeValue:
    if isinstance(items, Template) and not separator:  # Random characters are one text already.
        return items
    if not isinstance(items, list):
        return computed(call)
    return join(call.builder, [piece for item in items for piece in (separator, item)][1:])


def formatted(call: Invocation, template: RuntimeValue, placeholder: re.Pattern[str]) -> RuntimeValue:
    """Fill a format with the call's arguments. A placeholder that pads, rounds or converts gives no fixed text."""
    text, start, position = call.literal(template), 0, 0
    pieces: list[RuntimeValue] = []
    for found in placeholder.finditer(text):
        call.builder.spend()
        pieces.append(text[start : found.start()])
        start = found.end()
        if found["literal"]:
            pieces.append("\n" if found["literal"] == "n" else found["literal"][0])
            continue
        index = int(found["index"]) - (placeholder is JAVA_FORMAT) if found["index"] else position
        position += not found["index"]
        pieces.append(call.arguments[index] if found["plain"] and 0 <= index < len(call.arguments) else COMPUTED)
    return join(call.builder, [*pieces, text[start:]])


def computed(call: Invocation, result: Unknown = COMPUTED) -> Unknown:
    """Return the result of a call that only works on data, unless it is handed something that can act."""
    given = (*call.arguments, *call.options.values())
    if any(isinstance(thing, Closure | Page | Element) for thing in given):
        raise call.unknown()
    # A list may hold locators, so what is picked from it may be clicked.
    return result if all(map(is_data, given)) else replace(result, inert=False)


def is_data(thing: RuntimeValue) -> bool:
    if isinstance(thing, Unknown):
        return thing.inert
    return thing is None or isinstance(
        thing, str | int | float | Template | Pattern | Reading | Comparison | Symbolic | slice
    )
