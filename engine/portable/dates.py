"""Works out dates such as "today + 30 days", writes them in a format, and finds them in a page's text."""

import re
from calendar import monthrange
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import Literal, NamedTuple

from engine.model.errors import Cause, StepFailed

DateOrder = Literal["DM", "MD"]

MONTH_NAMES = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
WEEKDAY_NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
ISO_DATE = "YYYY-MM-DD"
DATE_START = re.compile(r"today|now|\d{4}-\d\d-\d\d", re.IGNORECASE)
DATE_MOVE = re.compile(
    r" *(?:(?P<sign>[+-]) *(?P<count>-?\d{1,9}) +"
    r"(?P<unit>second|minute|hour|day|business day|week|month|year)s?"
    r"|, *(?P<end>first|last) day of the (?P<period>month|year)"
    rf"|, *(?P<way>next|last) (?P<weekday>{'|'.join(WEEKDAY_NAMES)}))",
    re.IGNORECASE,
)
FORMAT_TOKEN = re.compile(r"\[[^\]]*\]|'[^']*'|[Dd]o|([A-Za-z])\1*")
FORMAT_HINT = re.compile(r"(?<!\w)([^\W\d_]{1,4})([-./ ] ?)([^\W\d_]{1,4})([-./ ,] ?)([^\W\d_]{1,4})(?!\w)")
DATE_IN_DIGITS = re.compile(
    r"(?<![\d./-])(?P<first>\d{4}|\d\d?)(?P<mark>[-/]|\. ?)(?P<second>\d\d?)(?P=mark)(?P<third>\d{4}|\d\d?)(?![./-]?\d)"
    r"|(?P<year>\d{4}) ?[年년] ?(?P<month>\d\d?) ?[月월] ?(?P<day>\d\d?) ?[日일]"
)
DATE_IN_WORDS = (
    re.compile(
        r"(?<![\d.,:])(?P<day>\d\d?)(?:st|nd|rd|th|er|\.)?[ -](?:of |de )?(?P<month>[^\W\d_]{3,})\.?,?"
        r"(?: (?:de )?(?P<year>\d{4})|-(?P<short>\d{4}|\d\d))(?!\d)"
    ),
    re.compile(r"\b(?P<month>[^\W\d_]{3,})\.? (?P<day>\d\d?)(?:st|nd|rd|th)?,? (?P<year>\d{4})(?!\d)"),
)
MOST_BUSINESS_DAYS = 10_000


class WrittenDate(NamedTuple):
    text: str
    readings: dict[str, date]
    """By `DateOrder` where the day and the month are both digits before the year, and otherwise by ""."""

    def read(self, order: DateOrder | None) -> date | None:
        """Return the date, or None if that depends on an order which is not known."""
        meant = set(self.readings.values())
        return meant.pop() if len(meant) == 1 else self.readings.get(order or "")


def resolve_date(expression: str, now: datetime) -> datetime:
    """Work out "today", "now" or an ISO date, and any moves after it: "today + 1 month, last day of the month"."""
    expression = expression.strip()
    start = DATE_START.match(expression)
    if not start or DATE_MOVE.sub("", expression[start.end() :]):
        example = 'Write "today" or a date such as 2030-01-31, and then any moves, as in "today + 30 days".'
        raise StepFailed(Cause.DATA_ISSUE, f"This is not a date. {example}", found=expression)
    try:
        moment = now if start[0].isalpha() else datetime.combine(date.fromisoformat(start[0]), now.timetz())
        for move in DATE_MOVE.finditer(expression, start.end()):
            moment = _date_moved(moment, move)
    except (ValueError, OverflowError):
        raise StepFailed(Cause.DATA_ISSUE, "The calendar has no such date.", found=expression) from None
    return moment


def format_date(moment: datetime, pattern: str, months: Sequence[str] = MONTH_NAMES) -> str:
    """Write it by a strftime pattern, or by one such as "DD MMM YYYY", "dd/mm/yyyy" or "yyyy-MM-dd HH:mm"."""
    if "%" in pattern:
        return moment.strftime(pattern)
    pattern = ISO_DATE if pattern.upper() == "ISO" else pattern
    month, weekday, hour = months[moment.month - 1], WEEKDAY_NAMES[moment.weekday()], moment.hour % 12 or 12
    ordinal = "th" if 11 <= moment.day <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(moment.day % 10, "th")
    of_date = {
        **{"YYYY": f"{moment.year:04}", "YY": f"{moment.year % 100:02}"},
        **{"MMMM": month, "MMM": month[:3], "MM": f"{moment.month:02}", "M": str(moment.month)},
        **{"DD": f"{moment.day:02}", "D": str(moment.day), "DO": f"{moment.day}{ordinal}"},
        **{"DDDD": weekday, "DDD": weekday[:3], "EEEE": weekday, "EEE": weekday[:3]},
    }
    of_time = {
        **{"HH": f"{moment.hour:02}", "H": str(moment.hour), "hh": f"{hour:02}", "h": str(hour)},
        **{"ss": f"{moment.second:02}", "SS": f"{moment.second:02}", "SSS": f"{moment.microsecond // 1000:03}"},
        **dict.fromkeys("Aa", "AM" if moment.hour < 12 else "PM"),
        "T": "T",
    }

    def written(token: re.Match[str]) -> str:
        if token[0][0] in "['":
            return token[0][1:-1]
        if token[0].upper() == "MM" and re.search("[Hh][:.]?$", pattern[: token.start()]):
            return f"{moment.minute:02}"
        if text := of_time.get(token[0]) or of_date.get(token[0].upper()):
            return text
        advice = 'Write one such as "DD MMM YYYY" or "%Y-%m-%d", with any other letters in [brackets].'
        raise StepFailed(Cause.DATA_ISSUE, f"This is not a format for dates. {advice}", found=pattern)

    return FORMAT_TOKEN.sub(written, pattern)


def format_in_hint(hint: str) -> str | None:
    """Return the format that a field's hint spells out, in any language: dd/mm/yyyy, TT.MM.JJJJ or jj/mm/aaaa."""
    for start in re.finditer(r"\b\w", hint):
        found = FORMAT_HINT.match(hint, start.start())
        parts = [part.upper() for part in found.group(1, 3, 5)] if found else []
        others = [part for part in parts if part[0] not in "MМ"]
        if not found or len(others) != 2 or any(len(set(part)) > 1 for part in parts):
            continue
        year = max(others, key=lambda part: (len(part), part[0] in "YA", part[0] == "J"))
        if len(year) in (2, 4) and others[0][0] != others[1][0]:
            first, second, third = (("Y" if p == year else "D" if p in others else "M") * len(p) for p in parts)
            return first + found[2] + second + found[4] + third
    return None


def format_of_example(text: str, order: DateOrder | None) -> str | None:
    """Return the format of a date in digits, such as a placeholder's 31/12/2030, if its order can be told."""
    found = DATE_IN_DIGITS.search(text)
    if not found or not found["first"]:
        return None
    if len(found["first"]) == 4:
        return found["mark"].join(("YYYY", "MM", "DD"))
    if not (known := date_order_in(found[0]) or order):
        return None
    width = min(len(found["first"]), len(found["second"]))
    return found["mark"].join((known[0] * width, known[1] * width, "Y" * len(found["third"])))


def find_dates(text: str, months: Sequence[Sequence[str]] = ()) -> list[WrittenDate]:
    """Return the dates that have a day, a month and a year. `months` has each month's names besides the English."""
    text = " ".join(text.split())
    return [each for each in (*_dates_in_digits(text), *_dates_in_words(text, months)) if each.readings]


def date_order_in(text: str) -> DateOrder | None:
    """Return the order that the text's dates prove, as 31/12/2030 does, unless they disagree."""
    proofs = [each for each in find_dates(text) if len(each.readings) == 1 and not re.search(r"\.\d\d$", each.text)]
    orders = {order for each in proofs for order in each.readings if order}
    return "DM" if orders == {"DM"} else "MD" if orders == {"MD"} else None


def _date_moved(moment: datetime, move: re.Match[str]) -> datetime:
    if move["weekday"]:
        way = 1 if move["way"].lower() == "next" else -1
        distance = way * (WEEKDAY_NAMES.index(move["weekday"].title()) - moment.weekday()) % 7
        return moment + timedelta(days=way * (distance or 7))
    if move["end"]:
        is_first = move["end"].lower() == "first"
        month = moment.month if move["period"].lower() == "month" else 1 if is_first else 12
        return moment.replace(month=month, day=1 if is_first else monthrange(moment.year, month)[1])
    count, unit = int(move["count"]) * (-1 if move["sign"] == "-" else 1), move["unit"].lower()
    if unit == "business day":
        return _business_days_on(moment, count)
    if unit not in ("month", "year"):
        return moment + timedelta(**{f"{unit}s": count})
    year, month = divmod(moment.year * 12 + moment.month - 1 + count * (12 if unit == "year" else 1), 12)
    return moment.replace(year, month + 1, min(moment.day, monthrange(year, month + 1)[1]))


def _business_days_on(moment: datetime, count: int) -> datetime:
    if abs(count) > MOST_BUSINESS_DAYS:
        raise OverflowError
    day = timedelta(days=1 if count > 0 else -1)
    for _ in range(abs(count)):
        moment += day
        while moment.weekday() >= 5:
            moment += day
    return moment


def _dates_in_digits(text: str) -> Iterator[WrittenDate]:
    for found in DATE_IN_DIGITS.finditer(text):
        first, second, third = found.group("first", "second", "third")
        if not first:
            yield _written_date(found[0], {"": (found["year"], found["month"], found["day"])})
        elif len(first) == 4:
            yield _written_date(found[0], {"": (first, second, third)})
        elif len(third) > 1:
            yield _written_date(found[0], {"DM": (third, second, first), "MD": (third, first, second)})


def _dates_in_words(text: str, months: Sequence[Sequence[str]]) -> Iterator[WrittenDate]:
    numbers = {"sept": 9}
    numbers |= {name.lower()[:cut]: number for number, name in enumerate(MONTH_NAMES, 1) for cut in (3, None)}
    numbers |= {name.lower().strip("."): number for number, names in enumerate(months, 1) for name in names}
    for found in (found for pattern in DATE_IN_WORDS for found in pattern.finditer(text)):
        if month := numbers.get(found["month"].lower()):
            yield _written_date(found[0], {"": (found["year"] or found["short"], str(month), found["day"])})


def _written_date(text: str, candidates: dict[str, tuple[str, str, str]]) -> WrittenDate:
    """Keep the readings, each a year, a month and a day, that the calendar has. A year of 69 to 99 is in the 1900s."""
    readings = {}
    for order, (year, month, day) in candidates.items():
        century = 0 if len(year) == 4 else 1900 if int(year) >= 69 else 2000
        with suppress(ValueError):
            readings[order] = date(century + int(year), int(month), int(day))
    return WrittenDate(text, readings)
