"""Reads the script of an `if`, where it only compares a variable with a literal."""

import operator
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from engine.model.values import Template, Variable
from recordings.formats.json_source import Unconverted
from recordings.formats.selenium.variables import Variables

NOT_SIMPLE = (
    'Only a simple condition is converted, such as ${count} > 0, ${title} === "Home" or ${text}.includes("Paid"). '
    "The commands inside this one are left out too."
)
_TEXT = r"""(?:"(?P<double>[^"\\$]*)"|'(?P<single>[^'\\$]*)')"""
_VARIABLE = r"\$\{(?P<name>[^{}]{1,200})\}"
_COMPARISON = re.compile(rf"{_VARIABLE}\s*(?P<sign>[=!]==?|[<>]=?)\s*(?:{_TEXT}|(?P<number>\d{{1,9}}))")
_INCLUDES = re.compile(rf"(?P<sign>!?){_VARIABLE}\.includes\({_TEXT}\)")
_SIGNS: dict[str, Callable[[Any, Any], bool]] = {
    **{"==": operator.eq, "!=": operator.ne, "<": operator.lt},
    **{"<=": operator.le, ">": operator.gt, ">=": operator.ge},
}
_IS_ZERO = {("<", 1): True, ("<=", 0): True, (">", 0): False, (">=", 1): False}


class Comparison(NamedTuple):
    action: str
    values: tuple[Template, str]
    negated: bool


def read_condition(script: str, variables: Variables) -> Comparison | bool:
    """Return the check that decides the condition or, if the file itself gives the variable, its answer."""
    script = script.strip().removesuffix(";")
    if not (found := _COMPARISON.fullmatch(script) or _INCLUDES.fullmatch(script)):
        raise Unconverted(NOT_SIMPLE)
    name, sign, number = found["name"], found["sign"][:2], found.groupdict().get("number")
    text, value = number or found["double"] or found["single"] or "", variables.value(name)
    is_includes = found.re is _INCLUDES
    # JavaScript compares a text with a number by rules of its own, and orders texts by their letters.
    if bool(number) != variables.is_number(name) or not (number or is_includes or sign in ("==", "!=")):
        raise Unconverted(NOT_SIMPLE)
    if not isinstance(value, Variable) and is_includes:
        return (text in value) != bool(sign)
    if not isinstance(value, Variable):
        return _SIGNS[sign](float(value), int(text)) if number else _SIGNS[sign](value, text)
    subject = Template(pieces=(value,))
    if is_includes or sign in ("==", "!="):
        return Comparison("to_contain" if is_includes else "to_equal", (subject, text), sign.startswith("!"))
    if (is_zero := _IS_ZERO.get((sign, int(text)))) is None:
        raise Unconverted(NOT_SIMPLE)
    return Comparison("to_equal", (subject, "0"), not is_zero)
