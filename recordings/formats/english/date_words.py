"""Turns words such as "the date 30 days from today" into what a `date` step works out."""

import re

from engine.portable.dates import WEEKDAY_NAMES
from recordings.formats.english.rules import ANY_FORMAT, COUNT, Clause
from recordings.formats.english.wording import HELD, Unclear, fits, key
from recordings.formats.text_values import Text, joined

HOW = 'Write a date as today, tomorrow or today + 30 days, and any format as: in the format "DD MMM YYYY".'
_UNIT = r"(?:(?:business|working|work|calendar) ?)?(?:day|weekday|week|fortnight|month|year|hour|minute)s?"
_SPAN = rf"(?:{COUNT}|thirty|sixty|ninety|an?) ?{_UNIT}"
_SPANS = rf"{_SPAN}(?:,? (?:and )?{_SPAN})*"
_WEEKDAY = "|".join(WEEKDAY_NAMES)
_PERIOD = r"(?:the )?(?:(?:this|current|next|last|previous) )?(?:month|year)"
_DAY = (
    r"(?:the )?day (?:after tomorrow|before yesterday)|(?:today|tomorrow|yesterday)(?:['’]?s date)?|now|"
    r"(?:the )?(?:current|present|system) (?:date|day)|"
    rf"(?:next|last) (?:week|month|year|{_WEEKDAY})(?:['’]s date)?|(?:the )?(?:next|previous) (?:business|working) day|"
    rf"(?:the )?(?:(?:first|last|1st) day|start|beginning|end) of {_PERIOD}"
)
_SIGN = r" ?[+−-] ?| plus | minus "
_RELATIVE = (
    rf"{_SPANS} (?:from|after|before|ahead of|prior to|later than|earlier than) (?:{_DAY}|{HELD})|"
    rf"(?:in )?{_SPANS}(?:['’]s?)? (?:ago|ahead|later|earlier|back|time|in the (?:future|past))|in {_SPANS}|"
    rf"(?:{_DAY})(?:(?:{_SIGN}){_SPANS})*|{HELD}(?:(?:{_SIGN}){_SPANS})+"
)
DATE = (
    rf"(?:(?:the|an?) (?:future |past )?(?:date|day)(?: (?:of|for|that is|which is))? )?(?:{_RELATIVE})|"
    r"an? (?:future|past) date|a date in the (?:future|past)"
)
SHOWN_BY_PAGES = rf"today|tomorrow|yesterday|now|{_SPANS} ago|in {_SPANS}|(?:next|last) \w+"
"""A page may say these very words, in a button or in place of a date."""
_PATTERN = r"iso(?:[ -]?8601)?|(?:do|[dmy]{1,4})(?:[-./ ,]{1,2}(?:do|[dmy]{1,4})){1,3}|yyyymmdd|%\S+"
_FORMATS = (
    rf",? \(?(?:(?:in|using|with) (?:the )?(?:date )?format:?|formatted(?: as| like)?|format:?) ({HELD}|{_PATTERN})\)?",
    rf",? \(?(?:in|using|with) (?:the |an? )?({HELD}|{_PATTERN}) format\)?",
)
_BARE_FORMAT = rf",? (?:(?:as|in|like) |\()({HELD}|{_PATTERN})\)?"
_OWN_FORMAT = r",? in (?:the|its) (?:(?:field|page|app|site)(?:['’]s)? |own |right |correct |expected )+format"
_TENS = {"a": 1, "an": 1, "thirty": 30, "sixty": 60, "ninety": 90}
_DAYS_ON = {"day after tomorrow": 2, "day before yesterday": -2, "tomorrow": 1, "yesterday": -1}


def without_format(clause: Clause, words: str) -> tuple[str, Text | None]:
    """Take out the words that state a date's format, wherever they stand, and return that too."""
    words = re.sub(_OWN_FORMAT, "", words, flags=re.IGNORECASE)
    for pattern in (*_FORMATS, _BARE_FORMAT):
        for found in re.finditer(rf"(?:{pattern})(?=$|[ ,])", words, re.IGNORECASE):
            stated = clause.wording.text(found[1])
            is_iso = fits("iso.*", str(stated)) or stated == ANY_FORMAT
            if pattern is not _BARE_FORMAT or fits(_PATTERN, str(stated)):
                return words[: found.start()] + words[found.end() :], "ISO" if is_iso else stated
    return words, None


def date_expression(clause: Clause, words: str) -> Text:
    """Return "today + 30 days" or the like for words that match `DATE`."""
    if found := fits(r"an? (future|past) date|a date in the (future|past)", words):
        return f"today {'+' if (found[1] or found[2]).lower() == 'future' else '-'} 30 days"
    words = re.sub(r"(?i)^(?:the|an?) (?:future |past )?(?:date|day)(?: of| for| that is| which is)? ", _lead, words)
    if found := fits(rf"({_SPANS}) (from|after|ahead of|later than|before|prior to|earlier than) (.+)", words):
        sign = "-" if fits("before|prior to|earlier than", found[2]) else "+"
        return joined(_day(clause, found[3]), _moves(clause, sign, found[1]))
    if found := fits(rf"(?:in )?({_SPANS})(?:['’]s?)?(?: (.+))?", words):
        return joined(
            "today", _moves(clause, "-" if fits("ago|earlier|back|.*past", found[2] or "") else "+", found[1])
        )
    day, *rest = re.split(rf"(?i)({_SIGN})(?={_SPAN})", words)
    signs = ("+" if fits(r"\+|plus", sign.strip()) else "-" for sign in rest[::2])
    return joined(_day(clause, day), *(_moves(clause, *move) for move in zip(signs, rest[1::2], strict=True)))


def name_for_date(expression: Text) -> str:
    known = {"today + 1 day": "tomorrow", "today - 1 day": "yesterday"}
    if not isinstance(expression, str):
        return "date"
    return known.get(expression) or key(expression.replace(" + ", " plus ").replace(" - ", " minus "))[:50]


def _lead(found: re.Match[str]) -> str:
    """Drop "the date", but not the "the day" of "the day after tomorrow"."""
    return found[0] if fits("(?:after|before|from) .*", found.string[found.end() :]) else ""


def _day(clause: Clause, words: str) -> Text:
    if fits(HELD, words):
        return clause.wording.text(words)
    words = re.sub(r"^the |['’]?s date$", "", words.lower())
    if days := _DAYS_ON.get(words):
        return joined("today", _moves(clause, "+" if days > 0 else "-", f"{abs(days)} days"))
    if found := fits(r"(first|last|1st|start|beginning|end)(?: day)? of (?:the )?(?:(\w+) )?(month|year)", words):
        period = _day(clause, f"{found[2]} {found[3]}") if found[2] in ("next", "last", "previous") else "today"
        return joined(period, f", {'last' if found[1] in ('last', 'end') else 'first'} day of the {found[3]}")
    if found := fits(rf"(next|last) ({_WEEKDAY})", words):
        return f"today, {found[1]} {found[2].title()}"
    if found := fits(r"(next|last|previous) (.+)", words):
        return joined("today", _moves(clause, "+" if found[1] == "next" else "-", f"1 {found[2]}"))
    return "today"


def _moves(clause: Clause, sign: str, spans: str) -> Text:
    moves: list[Text] = []
    for found in re.finditer(rf"(?i)(?<!\w)({COUNT}|thirty|sixty|ninety|an?) ?({_UNIT})\b", spans):
        unit = re.sub(r"^calendar ?|s$", "", found[2].lower())
        unit = re.sub(r"(?:business|working|work|week) ?day", "business day", unit)
        if fits("(?:business|work).*", unit) and unit != "business day":
            raise Unclear(HOW)
        given = clause.wording.text(found[1])
        count = str(_TENS.get(given.lower()) or clause.number(found[1])) if isinstance(given, str) else given
        move = joined(f" {sign} ", count, f" {unit.replace('fortnight', 'week')}", "s" * (count != "1"))
        moves += [move] * (2 if unit == "fortnight" else 1)
    return joined(*moves)
