"""Numbers and dates on a page. Where one can be read in two ways, the page's other values or its language decide."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta, timezone
from decimal import Decimal

from playwright.async_api import Frame, Locator, Page

from engine.model.errors import Cause, StepFailed
from engine.portable.assertions import READ_MS, read_split_value
from engine.portable.dates import (
    ISO_DATE,
    DateOrder,
    WrittenDate,
    date_order_in,
    find_dates,
    format_date,
    format_in_hint,
    format_of_example,
    resolve_date,
)
from engine.portable.inputs import took_entry
from engine.portable.numbers import (
    AmbiguousNumber,
    NotANumber,
    apply_operation,
    decimal_mark_in,
    is_related,
    parse_number,
    require_one_currency,
)
from engine.portable.texts import expectation, failed_check, mismatch
from engine.portable.waiting import Deadline
from engine.probe import evaluate, evaluate_on, read_element

PAGE_CONVENTIONS = """(element) => {
  const text = (document.body?.innerText ?? "").slice(0, 200000);
  const language = (element instanceof Element ? element : document.documentElement)?.closest("[lang]")?.lang ?? "";
  try {
    if (!Intl.DateTimeFormat.supportedLocalesOf(language.replace("_", "-")).length) return { text };
  } catch {
    return { text };
  }
  const locale = new Intl.Locale(language.replace("_", "-"));
  const parts = (options, month = 11) => new Intl.DateTimeFormat(locale, { calendar: "gregory", ...options })
    .formatToParts(new Date(2030, month, 25));
  const nameOf = (options, month) => parts(options, month).find((part) => part.type === "month").value;
  const ways = [{ month: "long" }, { month: "long", day: "numeric" }, { month: "short" }, { dateStyle: "medium" }];
  const tokens = { day: "DD", month: "MM", year: "YYYY" };
  const inDigits = parts({ day: "2-digit", month: "2-digit", year: "numeric" });
  const format = inDigits.map((part) => tokens[part.type] ?? part.value).join("");
  return {
    text,
    decimal_mark: new Intl.NumberFormat(locale).formatToParts(1.5).find((part) => part.type === "decimal").value,
    months: Array.from({ length: 12 }, (_, month) => ways.map((way) => nameOf(way, month))),
    // English without a country says nothing of the order.
    date_format: locale.language === "en" && !locale.region ? "" : format,
  };
}"""
SHOWN_VALUE = """(element) => {
  const field = element.control ?? element;
  if (field.localName === "select") return [...field.selectedOptions].map((option) => option.label).join("\\n");
  return field.matches("input, textarea") ? field.value : element.innerText ?? element.textContent;
}"""
DATE_FIELD = """(element) => {
  const field = element.control ?? element;
  const ids = ["aria-describedby", "aria-labelledby"].flatMap((name) => (field.getAttribute(name) ?? "").split(" "));
  const captions = [...(field.labels ?? []), ...ids.map((id) => field.getRootNode().getElementById(id))];
  const names = ["placeholder", "data-date-format", "data-format", "aria-label", "title"];
  const hints = names.map((name) => field.getAttribute(name));
  return {
    type: field.type ?? "",
    pattern: field.pattern ?? "",
    hints: [...hints, ...captions.map((caption) => caption?.textContent), field.value].filter(Boolean),
  };
}"""
FORMAT_BY_INPUT_TYPE = {"date": ISO_DATE, "datetime-local": "YYYY-MM-DDTHH:mm", "month": "YYYY-MM", "week": "%G-W%V"}
SAY_THE_FORMAT = 'State the format, as in: today + 30 days in the format "DD/MM/YYYY".'


@dataclass(frozen=True)
class Conventions:
    """What a document shows, and how its language writes numbers and dates."""

    text: str
    decimal_mark: str | None = None
    months: Sequence[Sequence[str]] = ()
    date_format: str = ""

    @property
    def date_order(self) -> DateOrder | None:
        if order := date_order_in(self.text):
            return order
        return "DM" if self.date_format.startswith("D") else "MD" if self.date_format.startswith("M") else None

    def date_of(self, written: WrittenDate) -> date:
        if day := written.read(self.date_order):
            return day
        why = "neither the page's other dates nor its language tell whether the day or the month comes first"
        raise StepFailed(Cause.DATA_ISSUE, f"The page shows {written.text}, and {why}. {SAY_THE_FORMAT}")


async def conventions_of(place: Page | Frame | Locator) -> Conventions:
    if isinstance(place, Locator):
        return Conventions(**await evaluate_on(place, PAGE_CONVENTIONS, timeout=READ_MS))
    return Conventions(**await evaluate(place, PAGE_CONVENTIONS))


async def read_numbers(place: Page | Frame | Locator, texts: Sequence[str]) -> list[Decimal]:
    """Read texts that are written alike, as a column's are. Raises `NotANumber`, or `StepFailed` if ambiguous."""
    try:
        mark = decimal_mark_in(texts)
        return [parse_number(text, mark) for text in texts]
    except AmbiguousNumber:
        page = await conventions_of(place)
    mark = decimal_mark_in([page.text], only_amounts=True) or page.decimal_mark
    try:
        return [parse_number(text, mark) for text in texts]
    except AmbiguousNumber as error:
        raise StepFailed(Cause.DATA_ISSUE, f"{error}.") from None


async def given_number(place: Page | Locator, text: str) -> Decimal:
    """Read a value of the step's own, which no waiting could turn into a number."""
    try:
        return (await read_numbers(place, [text]))[0]
    except NotANumber as error:
        raise StepFailed(Cause.DATA_ISSUE, f"This step takes one number, but {error}.") from None


async def given_pair(page: Page, left: str, right: str) -> tuple[Decimal, Decimal]:
    """Read each by itself, since one may be a page's and the other the test's."""
    try:
        require_one_currency(left, right)
    except NotANumber as error:
        raise StepFailed(Cause.DATA_ISSUE, f"This step takes one currency: {error}.") from None
    return await given_number(page, left), await given_number(page, right)


async def shown_value(element: Locator) -> str:
    """Return a field's value, or else the element's text."""
    text: str = await read_element(element, SHOWN_VALUE, timeout=READ_MS)
    return text


async def shown_number(element: Locator, compared_with: str, *, is_described: bool) -> Decimal:
    """Raise AssertionError unless it shows one number. A value that a person named may span several elements."""
    text = await read_split_value(element) if is_described else None
    text = await shown_value(element) if text is None else text
    try:
        require_one_currency(text, compared_with)
        return (await read_numbers(element, [text]))[0]
    except NotANumber as error:
        raise failed_check(error, "one number") from None


async def calculate(page: Page, left: str, operation: str, right: str) -> str:
    first, second = await given_pair(page, left, right)
    return apply_operation(first, operation, second)


async def compare_numbers(
    page: Page, left: str, relation: str, right: str, *, tolerance: float = 0, negated: bool = False
) -> None:
    found, wanted = await given_pair(page, left, right)
    if is_related(found, relation, wanted, tolerance) == negated:
        expected = expectation(f"{relation} {wanted:f}".removeprefix("== "), negated=negated)
        raise mismatch("The number is not as expected.", expected + f" ± {tolerance}" * bool(tolerance), f"{found:f}")


async def assert_number(
    element: Locator,
    relation: str,
    text: str,
    *,
    tolerance: float = 0,
    negated: bool = False,
    is_described: bool = False,
    timeout: float | None = None,
) -> None:
    """An element that shows no number, or several, fails the negated check too."""

    async def check() -> None:
        found = await shown_number(element, text, is_described=is_described)
        if is_related(found, relation, await given_number(element, text), tolerance) == negated:
            raise failed_check(f"{found:f}", f"{relation} {text}", negated=negated)

    await Deadline(timeout).retry(check)


async def browser_time(page: Page) -> datetime:
    """Return the time in the browser's zone, which a test's settings may have changed."""
    minutes = await evaluate(page, "() => new Date().getTimezoneOffset()")
    return datetime.now(timezone(timedelta(minutes=-minutes)))


async def date_text(page: Page, expression: str, pattern: str, *, utc: bool = False) -> str:
    return format_date(resolve_date(expression, datetime.now(UTC) if utc else await browser_time(page)), pattern)


async def fill_date(field: Locator, expression: str, *, timeout: float | None = None) -> str:
    """Enter the date in the format that the field asks for, and return what was typed."""
    moment = resolve_date(expression, await browser_time(field.page))
    text = format_date(moment, await _format_of_field(field, timeout))
    await field.fill(text, timeout=timeout)
    if not await took_entry(field, text, "fill"):
        raise mismatch(f"The field did not take the date. {SAY_THE_FORMAT}", text, "something else")
    return text


async def assert_date(
    place: Page | Locator, expression: str, *, negated: bool = False, timeout: float | None = None
) -> None:
    """Check that the date is among those shown, in whatever format. The negation needs some other date to be shown."""
    wanted = resolve_date(expression, await browser_time(place.page if isinstance(place, Locator) else place)).date()

    async def check() -> None:
        page = await conventions_of(place)
        text = await shown_value(place) if isinstance(place, Locator) else page.text
        if not (shown := find_dates(text, page.months)):
            raise failed_check("no date with a day, a month and a year", wanted, negated=negated)
        candidates = [each for each in shown if wanted in each.readings.values()]
        candidates.sort(key=lambda each: each.read(None) is None)
        if any(page.date_of(each) == wanted for each in candidates) == negated:
            raise failed_check(", ".join(each.text for each in shown[:10]), wanted, negated=negated)

    await Deadline(timeout).retry(check)


async def _format_of_field(field: Locator, timeout: float | None) -> str:
    told = await read_element(field, DATE_FIELD, timeout=timeout)
    if stated := FORMAT_BY_INPUT_TYPE.get(told["type"]) or next(filter(None, map(format_in_hint, told["hints"])), None):
        return stated
    page = await conventions_of(field)
    # A pattern such as \d{2}/\d{2}/\d{4} gives the shape of a date, as an example does, but not its order.
    shape = re.sub(r"(?:\\d|\[0-9\])\{(?:\d,)?(\d)\}", lambda digits: "1" * int(digits[1]), told["pattern"])
    examples = [*told["hints"], re.sub(r"[\\^$()]", "", shape)]
    if shaped := next(filter(None, (format_of_example(each, page.date_order) for each in examples)), None):
        return shaped
    if shown := next((each.text for each in find_dates(page.text) if "" not in each.readings), None):
        if shaped := format_of_example(shown, page.date_order):
            return shaped
    elif page.date_format:
        return page.date_format
    why = "Neither the field nor the page's language tells whether the day or the month comes first."
    raise StepFailed(Cause.DATA_ISSUE, f"{why} {SAY_THE_FORMAT}")
