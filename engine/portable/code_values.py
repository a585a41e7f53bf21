"""Edits text and parses numbers as a test's own code does: by the characters, whatever the page's language is."""

import re
from decimal import Decimal

from playwright.async_api import Locator, Page

from engine.portable.numbers import write_number
from engine.portable.texts import PATTERN_FLAGS, TextOrPattern, mismatch
from engine.probe import evaluate

REPLACE_MATCHES = "(source, flags, texts, by) => texts.map(text => text.replace(new RegExp(source, flags), () => by))"
MATCHED_GROUP = "(source, flags, text, group) => new RegExp(source, flags).exec(text)?.[group] ?? null"
WHOLE_LITERAL = r"[-+]?[0-9]{1,100}"
DECIMAL_LITERAL = r"[-+]?(?:[0-9]{1,100}(?:\.[0-9]{0,100})?|\.[0-9]{1,100})(?:[eE][-+]?[0-9]{1,2})?"


async def replace_text(page: Page, text: str, part: TextOrPattern, *, replacement: str = "", once: bool = False) -> str:
    if isinstance(part, str):
        return text.replace(part, replacement, 1 if once else -1)
    flags = _flag_letters(part) + ("" if once else "g")
    return str((await evaluate(page, REPLACE_MATCHES, part.pattern, flags, [text], replacement))[0])


async def match_text(page: Page, text: str, wanted: TextOrPattern, *, group: int = 0) -> str:
    pattern = re.compile(re.escape(wanted)) if isinstance(wanted, str) else wanted
    found = await evaluate(page, MATCHED_GROUP, pattern.pattern, _flag_letters(pattern), text, group)
    if found is None:
        raise mismatch("The text has no such part.", pattern.pattern, text)
    return str(found)


def parse_literal(text: str, *, whole: bool = False, leading: bool = False) -> str:
    """Read digits with a point for the decimal mark. With `leading`, anything may follow, as for `parseFloat`."""
    found = re.match(WHOLE_LITERAL if whole else DECIMAL_LITERAL, text.strip())
    if not found or (found[0] != text.strip() and not leading):
        raise mismatch("The text is not a number.", "a whole number" if whole else "a number", text)
    return write_number(Decimal(found[0]))


async def sum_texts(
    elements: Locator, *, without: str = "", whole: bool = False, leading: bool = False, use_inner_text: bool = False
) -> str:
    """Add up what the elements say now. `without` is a pattern for what to take out of each text first."""
    texts = await (elements.all_inner_texts() if use_inner_text else elements.all_text_contents())
    if without:
        texts = await evaluate(elements.page, REPLACE_MATCHES, without, "g", texts, "")
    numbers = (Decimal(parse_literal(text, whole=whole, leading=leading)) for text in texts)
    return write_number(sum(numbers, Decimal(0)))


def _flag_letters(pattern: re.Pattern[str]) -> str:
    return "".join(letter for letter, flag in PATTERN_FLAGS.items() if pattern.flags & flag)
