"""Reads numbers as pages write them, and calculates and compares with them exactly."""

import operator
import re
from collections.abc import Callable, Iterable, Iterator
from decimal import ROUND_HALF_UP, Decimal

from engine.model.errors import Cause, StepFailed
from engine.portable.texts import quoted

CURRENCY_SIGN = r"[$¢-¥\u20a0-\u20c0]"
DIGITS = re.compile(
    r"(?:\d{1,3}(?:[ '’]\d{3})+(?!\d)(?:[.,]\d+)*|\d+(?:[.,]\d+)*|(?<![\w.,])\.\d+)(?:[eE][+-]\d{1,2}(?!\d))?"
)
GROUPED_DIGITS = re.compile(r"\d+|[1-9]\d{0,2}(?:_\d{3})+|[1-9]\d?(?:_\d\d)+_\d{3}")
"""The whole part of a number, with `_` for each separator. The last form is India's."""
AMBIGUOUS_DIGITS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
CURRENCY_CODE = "USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|NZD|SEK|NOK|DKK|PLN|BRL|MXN|ZAR"
MINUS_BEFORE = re.compile(rf"(?:(?<!\w)- ?(?:[A-Z]{{0,3}} ?{CURRENCY_SIGN}?) ?|\b(?:{CURRENCY_CODE})-)$")
ONLY_CURRENCY = rf" ?[A-Z]{{0,3}}{CURRENCY_SIGN}? ?"
ABBREVIATION = re.compile(r"(?:[kKMB]|bn| (?:[KMB]|bn|thousand|million|billion|Mio|Mrd))\b")
MOST_DIGITS = 100

RELATIONS: dict[str, Callable[[Decimal, Decimal], bool]] = {
    ">": operator.gt,
    ">=": operator.ge,
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
}
OPERATIONS: dict[str, Callable[[Decimal, Decimal], Decimal]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "round": lambda number, places: number.quantize(Decimal(1).scaleb(-int(places)), ROUND_HALF_UP),
}


class NotANumber(ValueError):
    """The text is not one number. The argument quotes it, and says why."""


class AmbiguousNumber(NotANumber):
    """The number, such as 1,234, depends on which the decimal mark is."""


def parse_number(text: str, decimal_mark: str | None = None) -> Decimal:
    """Return the one number in the text. `decimal_mark` counts only where the number itself does not tell."""
    text = _plain_signs(text)
    found = list(DIGITS.finditer(text))
    if len(found) != 1:
        raise NotANumber(f"{quoted(text[:200])} has {'several numbers' if found else 'no number'}")
    before, (digits, _, exponent), after = (
        text[: found[0].start()],
        found[0][0].lower().partition("e"),
        text[found[0].end() :],
    )
    if ABBREVIATION.match(after):
        raise NotANumber(f"{quoted(text[:200])} is abbreviated, so its exact value is not known")
    is_ambiguous = AMBIGUOUS_DIGITS.fullmatch(digits) and not exponent
    if is_ambiguous and not decimal_mark:
        raise AmbiguousNumber(
            f"{quoted(text[:200])} may be {re.sub('[.,]', '', digits)} or {digits.replace(',', '.')}, "
            "and neither the page's other numbers nor its language tell which"
        )
    mark = decimal_mark if is_ambiguous else _own_decimal_mark(digits)
    whole, _, fraction = digits.partition(mark or ".")
    whole = re.sub(r"\D", "_", whole) or "0"
    if not GROUPED_DIGITS.fullmatch(whole) or not re.fullmatch(r"\d*", fraction) or len(digits) > MOST_DIGITS:
        raise NotANumber(f"{quoted(text[:200])} is not written as a number is")
    return Decimal(f"{'-' * _is_negative(before, after)}{whole}.{fraction}e{exponent or 0}")


def words_around_number(text: str) -> str:
    """Return what a text says besides its number and sign, such as its currency or unit."""
    return re.sub(r"[-+()\s]", "", DIGITS.sub("", _plain_signs(text)))


def decimal_mark_in(texts: Iterable[str], *, only_amounts: bool = False) -> str | None:
    """Return the decimal mark that the texts' numbers agree on. Among prose, 1.5 may be a version, and not count."""
    marks = {mark for text in texts for mark in _decimal_marks(_plain_signs(text), only_amounts)}
    return marks.pop() if len(marks) == 1 else None


def require_one_currency(*texts: str) -> None:
    """Raise `NotANumber` if the texts have different currency signs, since $5 is not €5."""
    if len(signs := sorted({sign for text in texts for sign in re.findall(CURRENCY_SIGN, text)})) > 1:
        raise NotANumber(f"amounts in {' and '.join(signs)} cannot be compared or added")


def write_number(number: Decimal) -> str:
    """Write it so that it reads back the same on any page: 1.234 becomes 1.2340."""
    text = format(number + 0, "f")
    return text + "0" if AMBIGUOUS_DIGITS.fullmatch(text.removeprefix("-")) else text


def apply_operation(left: Decimal, operation: str, right: Decimal) -> str:
    try:
        return write_number(OPERATIONS[operation](left, right))
    except ArithmeticError:
        why = "It divides by zero." if operation == "/" and not right else "The result has too many digits."
        raise StepFailed(Cause.DATA_ISSUE, f"This cannot be calculated. {why}") from None


def is_related(left: Decimal, relation: str, right: Decimal, tolerance: float = 0) -> bool:
    return abs(left - right) <= Decimal(str(tolerance)) if tolerance else RELATIONS[relation](left, right)


def _plain_signs(text: str) -> str:
    """Replace typographic minus signs and spaces. A line break or a tab stays, since it parts two numbers."""
    text = re.sub("[\u200e\u200f]", "", text.strip())
    return re.sub("[\u00a0\u2009\u202f]", " ", re.sub("[−–‑]", "-", text))


def _own_decimal_mark(digits: str) -> str | None:
    """Return the decimal mark that the digits imply. One that separates thousands implies the other."""
    marks: list[str] = re.findall("[.,]", digits)
    if not marks:
        return None
    if marks.count(marks[-1]) == 1:
        return marks[-1]
    return "," if marks[-1] == "." else "."


def _decimal_marks(text: str, only_amounts: bool) -> Iterator[str]:
    for found in DIGITS.finditer(text):
        try:
            parse_number(found[0])
        except NotANumber:
            continue
        around = text[max(found.start() - 2, 0) : found.start()] + text[found.end() : found.end() + 2]
        is_amount = re.search(CURRENCY_SIGN, around) or {".", ","} <= set(found[0])
        if (is_amount or not only_amounts) and (mark := _own_decimal_mark(found[0])):
            yield mark


def _is_negative(before: str, after: str) -> bool:
    """A minus may stand before the currency or last of all, and accountants put a negative amount in brackets."""
    if re.search(r"\w - $", before):
        raise NotANumber(f"the dash after {quoted(before[-40:-3])} may or may not be a minus")
    opens = re.search(rf"(?:^|: ?){ONLY_CURRENCY}\({ONLY_CURRENCY}$", before)
    is_bracketed = opens and re.match(rf"{ONLY_CURRENCY}%?\)", after)
    return bool(MINUS_BEFORE.search(before) or re.fullmatch(rf"-{ONLY_CURRENCY}", after) or is_bracketed)
