"""Reads what a step expects of a number: "3", "at least 3", "at most 3", "more than 3" or "less than 3"."""

import operator
import re
from decimal import Decimal

from engine.model.errors import Cause, StepFailed

PLAIN_NUMBER = r"[-+]?[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]{1,4})?"
BOUND_TESTS = {
    "": operator.eq,
    "at least": operator.ge,
    "at most": operator.le,
    "more than": operator.gt,
    "less than": operator.lt,
}


def plain_number(text: str) -> Decimal | None:
    return Decimal(text) if re.fullmatch(PLAIN_NUMBER, text.strip()) else None


def is_within_bound(number: int | Decimal, bound: str) -> bool:
    found = re.fullmatch(rf"({'|'.join(BOUND_TESTS)}) ?({PLAIN_NUMBER})", bound.strip().lower())
    if not found:
        message = 'This step takes a number, which may follow "at least", "at most", "more than" or "less than".'
        raise StepFailed(Cause.DATA_ISSUE, message, found=bound)
    return bool(BOUND_TESTS[found[1]](number, Decimal(found[2])))
