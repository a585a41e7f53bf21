"""Reading and writing numbers and dates, and generating values."""

import re
from datetime import date, datetime
from decimal import Decimal

import pytest

from engine.effects.values import Values
from engine.model.errors import StepFailed
from engine.portable.dates import date_order_in, find_dates, format_date, format_in_hint, resolve_date
from engine.portable.generated import FAKE_KINDS, fake_value, random_integer, unique_value
from engine.portable.numbers import (
    AmbiguousNumber,
    NotANumber,
    apply_operation,
    decimal_mark_in,
    parse_number,
    write_number,
)

NOW = datetime(2028, 1, 31, 15, 4, 5, 678_000)  # A Monday in a leap year.
NUMBERS = {
    **{"$1,234.50": "1234.5", "1.234,50 €": "1234.5", "1\u202f234,5": "1234.5", "CHF 1'234.50": "1234.5"},
    **{"1,234,567": "1234567", "1.234.567": "1234567", "₹12,34,567.8": "1234567.8", "12,5 %": "12.5", ".5": "0.5"},
    **{"-$5": "-5", "$-5": "-5", "−5,00 €": "-5", "($12.00)": "-12", "12.00-": "-12", "Balance: -3": "-3"},
    **{"- €4": "-4", "Cart (3)": "3", "INV-7": "7", "Total: 3 items.": "3", "0,125": "0.125", "1234.567": "1234.567"},
    "1e-7": "0.0000001",
}


def test_numbers_are_read_as_pages_write_them():
    assert {text: parse_number(text) for text in NUMBERS} == {text: Decimal(each) for text, each in NUMBERS.items()}


@pytest.mark.parametrize(
    "text", ["", "N/A", "3 of 10", "$20 $25", "10-20", "1\n234", "31.12.2030", "1,23,4", "1.2K", "Total - 5", "9" * 200]
)
def test_what_is_not_one_exact_number_is_refused(text):
    with pytest.raises(NotANumber):
        parse_number(text)


def test_an_ambiguous_number_needs_evidence():
    with pytest.raises(AmbiguousNumber, match=r"1234 or 1\.234"):
        parse_number("1,234")
    assert [parse_number("1,234", mark) for mark in ".,"] == [1234, Decimal("1.234")]
    assert decimal_mark_in(["1,234", "12,50"]) == ","
    assert decimal_mark_in(["1.50", "12,50"]) is None
    assert decimal_mark_in(["Version 1.5 of 31.12.2030"], only_amounts=True) is None
    assert decimal_mark_in(["Version 1.5 costs 9,99 €"], only_amounts=True) == ","


def test_results_are_exact_and_never_ambiguous():
    assert apply_operation(Decimal("0.1"), "+", Decimal("0.2")) == "0.3"
    assert apply_operation(Decimal("2.665"), "round", Decimal(2)) == "2.67"
    assert parse_number(write_number(Decimal("-1.234")), ",") == Decimal("-1.234")
    with pytest.raises(StepFailed, match="by zero"):
        apply_operation(Decimal(1), "/", Decimal(0))


def test_dates_are_worked_out_by_the_calendar():
    dates = {
        **{"today + 30 days": "2028-03-01", "today - 2 weeks": "2028-01-17", "today + 1 month": "2028-02-29"},
        **{"2028-02-29 + 1 year": "2029-02-28", "today + 5 business days": "2028-02-07", "now + 9 hours": "2028-02-01"},
        **{"today, next Monday": "2028-02-07", "today, last Friday": "2028-01-28", "today + -1 day": "2028-01-30"},
        "today - 2 months, first day of the month": "2027-11-01",
    }
    assert {each: format_date(resolve_date(each, NOW), "ISO") for each in dates} == dates
    for wrong in ("soon", "today + some days", "2028-02-30", "today + 99999 years"):
        with pytest.raises(StepFailed):
            resolve_date(wrong, NOW)


def test_a_format_may_be_written_in_the_usual_ways():
    formats = {
        **{"DD MMM YYYY": "31 Jan 2028", "dd/mm/yy": "31/01/28", "M/D/YYYY h:mm A": "1/31/2028 3:04 PM"},
        **{"dddd, MMMM Do": "Monday, January 31st", "yyyy-MM-dd HH:mm": "2028-01-31 15:04", "%d.%m.%Y": "31.01.2028"},
        "YYYY-MM-DDTHH:mm:ss.SSS[Z]": "2028-01-31T15:04:05.678Z",
    }
    assert {each: format_date(NOW, each) for each in formats} == formats
    with pytest.raises(StepFailed, match="not a format"):
        format_date(NOW, "long")


def test_a_hint_gives_its_format_in_any_language():
    hints = {"Due (dd/mm/yyyy)": "DD/MM/YYYY", "TT.MM.JJ": "DD.MM.YY", "jj/mm/aaaa": "DD/MM/YYYY", "a day to pay": None}
    hints |= {"as MM-DD-YYYY": "MM-DD-YYYY", "åååå-mm-dd": "YYYY-MM-DD", "DD MMM YYYY": "DD MMM YYYY", "mm/yy": None}
    assert {hint: format_in_hint(hint) for hint in hints} == hints


def test_dates_are_found_in_a_text():
    for text in ("2 Mar 2028", "March 2nd, 2028", "2028-03-02T10:00", "02-Mar-28", "2028年3月2日", "2. März 2028"):
        assert [each.read(None) for each in find_dates(f"Due {text}.", [[], [], ["März"]])] == [date(2028, 3, 2)], text
    (either,) = find_dates("02/03/2028")
    assert [either.read(order) for order in (None, "DM", "MD")] == [None, date(2028, 3, 2), date(2028, 2, 3)]
    texts = ("02/03/2028, 13/03/2028", "3/13/2028", "13/03/2028, 3/13/2028", "Version 1.20.30")
    assert list(map(date_order_in, texts)) == ["DM", "MD", None, None]


def test_generated_values_have_their_shape_and_do_not_recur():
    shapes = {"word": "[a-z]{12}", "number": r"[1-9]\d{8}", "email": r"[a-z]{12}@example\.test", "hex": r"[\da-f]{32}"}
    for kind, shape in shapes.items():
        values = {unique_value(kind) for _ in range(20)}
        assert len(values) == 20 and all(re.fullmatch(shape, value) for value in values)
    assert {random_integer("1", "2") for _ in range(60)} == {"1", "2"}
    assert all(fake_value(kind).isprintable() and fake_value(kind) for kind in FAKE_KINDS)
    assert len({fake_value("country", unique=True) for _ in range(300)}) == 300
    for wrong in (
        lambda: fake_value("seed_instance"),
        lambda: fake_value("name", locale="xx"),
        lambda: unique_value(""),
    ):
        with pytest.raises(StepFailed):
            wrong()


def test_a_write_reads_the_same_whatever_was_generated():
    def sent(word, day, rewritten):
        values = Values(str)
        values.note_generated(word)
        values.note_generated(day)
        return values.of_field("slug", f"rent-{word}"), values.of_field("due", rewritten)

    assert sent("bakodife", "2031-03-02", "02.03.2031") == sent("zumitola", "2031-03-03", "03.03.2031")
