"""A column of a table or a grid: its sum, how many values it has, and their order."""

import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise
from typing import Any

from playwright.async_api import Frame, Locator, Page

from engine.model.errors import Cause, StepFailed
from engine.portable.dates import find_dates
from engine.portable.number_bounds import is_within_bound
from engine.portable.numbers import (
    CURRENCY_SIGN,
    NotANumber,
    is_related,
    require_one_currency,
    words_around_number,
    write_number,
)
from engine.portable.page_values import conventions_of, given_number, read_numbers, shown_number
from engine.portable.readers import TABLE_READER
from engine.portable.texts import failed_check, mismatch, quoted, quoted_list
from engine.portable.waiting import Deadline, Waiter
from engine.probe import evaluate

BLANK_CELL = re.compile(r"[-–—\s]*")
TOTAL_CAPTION = re.compile(
    r"(?:(?:grand|sub|page|order|net|gross)[ -]?)?(?:totals?|sum|summe|gesamt|totale|totaal)"
    r"(?: (?:amount|due|price|cost))?(?: \(.*\))? ?:?",
    re.IGNORECASE,
)
TIME_OF_DAY = re.compile(r"(\d\d?):(\d\d)(?::(\d\d))? ?(?:([ap])\.?m)?", re.IGNORECASE)
IS_ALPHABETICAL = """(texts) => [false, true].some((numeric) => {
  let collator = new Intl.Collator("en", { numeric, sensitivity: "accent" });
  try {
    collator = new Intl.Collator(document.documentElement.lang, { numeric, sensitivity: "accent" });
  } catch {}
  return texts.every((text, place) => !place || collator.compare(texts[place - 1], text) <= 0);
})"""


@dataclass(frozen=True)
class TableColumn:
    frame: Frame
    cells: list[str]
    """Those that are not blank, and not in a header, a footer or a row of totals. There is at least one."""
    is_partial: bool
    """Its grid has more rows than it draws."""
    has_blanks: bool = False

    @property
    def all_cells(self) -> list[str]:
        if self.is_partial:
            raise StepFailed(Cause.DATA_ISSUE, "The grid draws only some of its rows, so they cannot all be read.")
        return self.cells

    async def total(self) -> Decimal:
        try:
            require_one_currency(*self.cells)
            return sum(await read_numbers(self.frame, self.all_cells), Decimal(0))
        except NotANumber as error:
            raise failed_check(error, "a number in each cell") from None

    async def has_values(self, what: str, text: str) -> bool:
        """Whether the text is an "entry" in some cell, or the "value", a "part" or the "bound" of every one."""
        words = r"\s+".join(map(re.escape, text.split()))
        if not words:
            raise StepFailed(Cause.DATA_ISSUE, "The value to look for in the column is empty.")
        whole = re.compile(rf"(?<!\w)(?<!\d[.,]){words}(?!\w|[.,]\d)", re.IGNORECASE)
        if what == "entry":
            return any(map(whole.search, self.all_cells))
        if self.has_blanks:
            return False
        if what == "bound":
            try:
                return all(is_within_bound(each, text) for each in await read_numbers(self.frame, self.all_cells))
            except NotANumber as error:
                raise failed_check(error, "a number in each cell") from None
        return all(map(whole.fullmatch if what == "value" else whole.search, self.all_cells))

    async def is_sorted(self, *, descending: bool) -> bool:
        cells = self.cells[::-1] if descending else self.cells
        keys: Sequence[Any] | None = await self._as_moments(cells) or await self._as_numbers(cells)
        if keys:
            return all(earlier <= later for earlier, later in pairwise(keys))
        return bool(await evaluate(self.frame, IS_ALPHABETICAL, cells))

    async def _as_moments(self, cells: list[str]) -> list[Any] | None:
        page = await conventions_of(self.frame)
        dates = [find_dates(cell, page.months) for cell in cells]
        if not any(dates):
            return None
        if any(len(each) != 1 for each in dates):
            raise failed_check(f"dates among other things: {quoted_list(cells)}", "one date in each cell")
        return [(page.date_of(each[0]), _time_in(cell)) for each, cell in zip(dates, cells, strict=True)]

    async def _as_numbers(self, cells: list[str]) -> list[Decimal] | None:
        """Return numbers if the cells differ only in those. As texts, 100 would come before 20."""
        wordings = {re.sub(rf"{CURRENCY_SIGN}|s$", "", words_around_number(cell)) for cell in cells}
        if len(wordings) > 1 and all(re.match(rf"[-(]?{CURRENCY_SIGN}?\d", cell) for cell in cells):
            raise failed_check(f"numbers in several units: {quoted_list(cells)}", "one unit")
        if len(wordings) > 1 or re.search(r"[^\W\d_]-\d", cells[0]):
            return None
        try:
            return await read_numbers(self.frame, cells)
        except NotANumber:
            return None


async def read_column(page: Page, name: str, table: str = "") -> TableColumn:
    """Find the column by its heading. Raises AssertionError unless just one table has it, with a value in it."""
    tables = [(frame, each) for frame in page.frames for each in await evaluate(frame, TABLE_READER)]
    tables = [(frame, each) for frame, each in tables if not table or _is_called(table, each["names"])]
    for is_exact in (True, False):
        found = [
            (frame, each, place)
            for frame, each in tables
            for place, headings in enumerate(each["headings"])
            if _is_called(name, headings, is_exact=is_exact)
        ]
        if found:
            break
    else:
        headings = [each[-1] for _, one in tables for each in one["headings"] if each]
        raise failed_check(f"the columns {quoted_list(headings)}" if headings else "no such table", name)
    frame, first, place = found[0]
    places = [other for _, each, other in found if each is first]
    is_one_heading = all(first["heading_ids"][other] == first["heading_ids"][place] for other in places)
    if len(places) < len(found) or not is_one_heading:
        raise failed_check(f"{len(found)} columns called {quoted(name)}: say which table", "one column")
    texts = _cells_at(first["rows"], places)
    if not (cells := [text for text in texts if not BLANK_CELL.fullmatch(text)]):
        raise failed_check("an empty column", "values")
    return TableColumn(frame, cells, first["is_partial"], has_blanks=len(cells) < len(texts))


async def column_sum(waiter: Waiter, name: str, *, table: str = "") -> str:
    return write_number(await _once_settled(waiter, name, table, TableColumn.total))


async def column_count(waiter: Waiter, name: str, *, table: str = "") -> str:
    async def count(column: TableColumn) -> Decimal:
        return Decimal(len(column.all_cells))

    return str(await _once_settled(waiter, name, table, count))


async def assert_column(
    page: Page, name: str, what: str, text: str, *, table: str = "", negated: bool = False, timeout: float | None = None
) -> None:
    """Check its "sum", "count", "order" or values. A missing or empty column fails the negated check too."""
    if what == "order" and text not in ("ascending", "descending"):
        raise StepFailed(Cause.DATA_ISSUE, 'An order is "ascending" or "descending".', found=text)

    async def check() -> None:
        column = await read_column(page, name, table)
        if what == "order":
            found, holds = quoted_list(column.cells), await column.is_sorted(descending=text == "descending")
        elif what in ("entry", "value", "part", "bound"):
            found = quoted_list(column.cells) + " and blank cells" * column.has_blanks
            holds = await column.has_values(what, text)
        else:
            number = await column.total() if what == "sum" else Decimal(len(column.all_cells))
            found, holds = f"{number:f}", number == await given_number(page, text)
        if holds == negated:
            raise failed_check(found, text, negated=negated)

    await Deadline(timeout).retry(check)


async def assert_column_total(
    element: Locator,
    name: str,
    *,
    table: str = "",
    tolerance: float = 0,
    negated: bool = False,
    is_described: bool = False,
    timeout: float | None = None,
) -> None:
    """Check that the element shows the column's sum. Both are read again at each try."""

    async def check() -> None:
        column = await read_column(element.page, name, table)
        total = await column.total()
        shown = await shown_number(element, column.cells[0], is_described=is_described)
        if is_related(shown, "==", total, tolerance) == negated:
            raise failed_check(f"{shown:f}, and the column adds up to {total:f}", total, negated=negated)

    await Deadline(timeout).retry(check)


async def _once_settled(
    waiter: Waiter, name: str, table: str, measure: Callable[[TableColumn], Awaitable[Decimal]]
) -> Decimal:
    """Measure the column when no more rows are on their way, since what is remembered is not tried again."""
    results = []

    async def attempt() -> None:
        if not await waiter.has_settled():
            raise failed_check("a page that is still loading", "a table")
        results.append(await measure(await read_column(waiter.page, name, table)))

    try:
        await waiter.retry(attempt)
    except StepFailed:
        raise
    except AssertionError as error:
        found = str(error).splitlines()[0].removeprefix("Actual value: ")
        raise mismatch(f"The column {quoted(name)} could not be read.", "a column with values", found) from None
    return results[0]


def _is_called(name: str, captions: Sequence[str], *, is_exact: bool = False) -> bool:
    """Compare words, since a heading may have an arrow. Unless exact, what is in brackets does not count either."""

    def words(text: str) -> list[str]:
        return re.findall(r"\w+|[#%]", (text if is_exact else re.sub(r"\(.*?\)", "", text)).casefold())

    wanted = re.findall(r"\w+|[#%]", name.casefold())
    return bool(wanted) and any(words(each) == wanted for each in (*captions, " ".join(captions)))


def _cells_at(rows: Sequence[Sequence[dict[str, Any] | None]], places: Sequence[int]) -> list[str]:
    """Return each row's text under a heading. A cell that reaches beyond it, like a group's title, is no value."""
    cells = []
    for row in rows:
        first = next((cell["text"] for cell in row if cell and cell["text"]), "")
        own = [cell for cell in row if cell and cell["is_new"] and set(cell["places"]) <= set(places)]
        text = " ".join(cell["text"] for cell in own).strip()
        if own and first and not TOTAL_CAPTION.fullmatch(first):
            cells.append(text)
    return cells


def _time_in(text: str) -> tuple[int, int, int]:
    if not (found := TIME_OF_DAY.search(text)):
        return 0, 0, 0
    hour = int(found[1]) % 12 + 12 * (found[4].lower() == "p") if found[4] else int(found[1])
    return hour, int(found[2]), int(found[3] or 0)
