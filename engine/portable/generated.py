"""Makes values that no earlier run has used, and ones that look real."""

import re
import time
from collections.abc import Callable
from functools import cache
from random import SystemRandom
from typing import Any
from uuid import uuid4

from engine.model.errors import Cause, StepFailed

CHANCE = SystemRandom()
"""It ignores `random.seed`, and workers that were forked from one process do not share it."""
MAIL_DOMAIN = "example.test"
LONGEST_GENERATED = 10_000
FAKE_KINDS = (
    *("name", "first_name", "last_name", "user_name", "job", "company", "phone_number", "url", "domain_name"),
    *("address", "street_address", "city", "state", "postcode", "country", "date_of_birth"),
    *("iban", "credit_card_number", "color_name", "word", "sentence", "paragraph"),
)
"""Each is Faker's method of that name."""


def unique_value(kind: str, *, length: int | None = None, domain: str = MAIL_DOMAIN) -> str:
    """`length` is that of a word, a number, a password, a hex text or the part of an address before the @."""
    makers: dict[str, Callable[[], str]] = {
        "word": lambda: _drawn(length or 12, "bdfgklmnprstvz", "aeiou"),
        "number": lambda: _drawn(1, "123456789") + _drawn((length or 9) - 1, "0123456789"),
        "email": lambda: f"{unique_value('word', length=length)}@{domain}",
        "password": lambda: _drawn(length or 16, "BDFGKLMNPRSTVZ", "aeiou", "23456789", "!#%*"),
        "hex": lambda: _drawn(length or 32, "0123456789abcdef"),
        "uuid": lambda: str(uuid4()),
        "timestamp": lambda: str(time.time_ns() // 1_000_000),
    }
    if kind not in makers:
        raise StepFailed(Cause.DATA_ISSUE, f"A unique value is one of: {', '.join(makers)}.", found=kind)
    if length is not None and not 0 < length <= LONGEST_GENERATED:
        raise StepFailed(Cause.DATA_ISSUE, f"The length must be from 1 to {LONGEST_GENERATED:,}.")
    return makers[kind]()


def fake_value(kind: str, *, locale: str = "en_US", unique: bool = False) -> str:
    """Faker's values recur. With `unique`, a word that no earlier run has used is added."""
    method = re.sub("[ -]", "_", kind.lower())
    if method not in FAKE_KINDS:
        kinds = ", ".join(FAKE_KINDS).replace("_", " ")
        raise StepFailed(Cause.DATA_ISSUE, f"A realistic value is one of: {kinds}.", found=kind)
    try:
        faker = _faker(locale.replace("-", "_"))
        faker.seed_instance(CHANCE.getrandbits(64))
        # Its American phone numbers have extensions and prefixes, which most forms refuse. 555 rings nobody.
        is_plain_phone = method == "phone_number" and locale.replace("-", "_") == "en_US"
        text = faker.numerify("$0%555####") if is_plain_phone else ", ".join(str(faker.format(method)).splitlines())
    except AttributeError:
        raise StepFailed(Cause.DATA_ISSUE, f"Faker has no {kind} for the locale {locale}.") from None
    return _made_unique(method, text) if unique else str(text)


def random_integer(lowest: str, highest: str) -> str:
    """Both ends are included."""
    if not all(re.fullmatch(r"-?[0-9]{1,100}", end.strip()) for end in (lowest, highest)) or int(lowest) > int(highest):
        raise StepFailed(Cause.DATA_ISSUE, "Give two whole numbers, the lower one first.")
    return str(CHANCE.randint(int(lowest), int(highest)))


def _drawn(length: int, *alphabets: str) -> str:
    """Draw from each alphabet in turn."""
    return "".join(CHANCE.choice(alphabets[place % len(alphabets)]) for place in range(length))


def _made_unique(method: str, text: str) -> str:
    word = unique_value("word", length=10)
    if method in ("phone_number", "iban", "credit_card_number", "postcode", "date_of_birth"):
        return text  # Another word would spoil it.
    if method == "domain_name":
        return f"{word}.{text}"
    return (
        text + word if method in ("user_name", "word", "url", "first_name", "last_name") else f"{text} {word.title()}"
    )


@cache
def _faker(locale: str) -> Any:
    from faker import Faker  # It is slow to import, and few tests need it.

    return Faker(locale)
