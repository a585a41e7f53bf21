"""Operators, and the methods of text and of records."""

import operator
import re
from collections.abc import Callable
from dataclasses import replace

from engine.model.values import Pattern, Template
from recordings.formats.reader.comparisons import negation_of
from recordings.formats.reader.invocation import Invocation
from recordings.formats.reader.runtime_values import Closure, Comparison, Element, Page, Reading, RuntimeValue, Unknown
from recordings.formats.reader.step_builder import StepBuilder
from recordings.formats.reader.texts import COMPUTED, is_number, join, with_default

JAVA_FORMAT = re.compile(r"%(?:(?P<literal>[%n])|(?:(?P<index>\d{1,3})\$)?(?P<plain>[sd])|)")
DOTNET_FORMAT = re.compile(r"(?P<literal>\{\{|\}\})|\{(?P<index>\d{0,3})(?P<plain>\})?")

_ARITHMETIC: dict[str, Callable[[float, float], float]] = {"+": operator.add, "-": operator.sub, "*": operator.mul}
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
        case "range", [int(start), int(end)]:
            return counted(builder, range(start, end))
        case "|", [int(left), int(right)]:
            return left | right if is_number(left | right) else COMPUTED
        case "+" | "-" | "*", [left, right] if is_number(left) and is_number(right):
            return _ARITHMETIC[symbol](left, right)
        case "+", _ if any(isinstance(one, str | Template) and not builder.is_count(one) for one in operands):
            return join(builder, operands)
    unknown = next((operand for operand in operands if isinstance(operand, Unknown)), COMPUTED)
    return replace(unknown, inert=all(map(is_data, operands)))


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
    if call.arguments or call.options:
        return computed(call)
    if call.name == "is_empty":
        return Comparison("equals", value, "")
    if call.name == "to_absolute_path":
        return value
    if call.name == "to_string":
        return join(call.builder, [value])
    if isinstance(value, str) and call.name in _OF_FIXED_TEXT:
        call.builder.spend(1, len(value))
        return _OF_FIXED_TEXT[call.name](value)
    if call.name in ("strip", "trim") and (reading := call.builder.reading(value)):
        return replace(reading, trimmed=True)
    return COMPUTED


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
    return thing is None or isinstance(thing, str | int | float | Template | Pattern | Reading | Comparison)
