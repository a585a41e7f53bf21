"""Reads a downloaded file as text, or as the rows of a CSV file or an xlsx workbook."""

import codecs
import csv
import re
import warnings
from collections.abc import Iterable, Iterator
from datetime import datetime
from io import BytesIO, StringIO
from itertools import islice
from zipfile import ZipFile

from engine.model.errors import Cause, StepFailed
from engine.portable.texts import quoted_list

MAX_DOWNLOAD_BYTES = 20 * 2**20
MAX_UNPACKED_BYTES = 30 * 2**20
MAX_CELLS = 500_000
MOST_TITLE_ROWS = 10
DELIMITERS = ",;\t|"
BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}

SheetRows = list[list[str]]


def unreadable_file(why: str) -> StepFailed:
    return StepFailed(Cause.DATA_ISSUE, f"The downloaded file cannot be read: {why}.")


def is_workbook(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def file_text(content: bytes, sheet: str | None = None) -> str:
    """Return the text, with line feeds for line ends. A workbook's has a line a row, and commas between cells."""
    if is_workbook(content):
        sheets = _workbook_rows(content, sheet, every=sheet is None)
        return "".join(",".join(row) + "\n" for rows in sheets for row in rows)
    if sheet is not None:
        raise unreadable_file("it is no workbook, so it has no sheets")
    encoding = next((name for mark, name in BYTE_ORDER_MARKS.items() if content.startswith(mark)), None)
    try:
        text = content.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        text = content.decode(encoding or "cp1252", "replace")
    if text.startswith("%PDF-") or re.search(r"[\0-\x08]", text):
        raise unreadable_file("only text, CSV and xlsx files can be")
    return re.sub(r"\r\n?", "\n", text)


def file_rows(content: bytes, sheet: str | None = None) -> SheetRows:
    """Return the rows, empty ones included, of the CSV file or of a workbook's sheet, by default its first."""
    if is_workbook(content):
        return _workbook_rows(content, sheet, every=False)[0]
    text = file_text(content, sheet)
    if re.match(r"\s*<(?:!doctype|html|\?xml)", text, re.IGNORECASE):
        raise unreadable_file("it is a web page or XML, and not CSV")
    declared = re.match(r'"?sep=([^\n"])"?\n', text)
    text = text[declared.end() :] if declared else text
    try:
        rows = csv.reader(StringIO(text), delimiter=declared[1] if declared else _delimiter_of(text), strict=True)
        return list(_limited_rows(([cell.strip() for cell in row] for row in rows), [0]))
    except (csv.Error, ValueError) as error:
        raise unreadable_file(f"it is not valid CSV ({error})") from None


def table_in(rows: SheetRows) -> SheetRows:
    """Return the header and the rows under it, without empty ones. A title above a table fills only one cell."""
    filled = [row for row in rows if any(row)]
    widths = [sum(map(bool, row)) for row in filled[:MOST_TITLE_ROWS]]
    start = next((position for position, width in enumerate(widths) if width > 1), 0)
    return filled[start:] if filled and (filled[0][0] or widths[start] > 2) else filled


def _delimiter_of(text: str) -> str:
    """Return the delimiter that gives most of the first rows the same number of cells, and then the most cells."""

    def evenness(delimiter: str) -> tuple[int, int]:
        try:
            rows = islice(filter(None, csv.reader(StringIO(text), delimiter=delimiter, strict=True)), 50)
            widths = [len(row) for row in rows]
        except csv.Error:
            return -1, 0
        # One column of amounts such as 1,50 has a header without a comma, while a title is followed by a header.
        if not widths or (widths[0] == 1 and max(widths) < 3):
            return 0, 0
        return max(((widths.count(width), width) for width in widths if width > 1), default=(0, 0))

    # Where two fit alike, a comma is more likely a decimal mark than a semicolon is text.
    best = max(reversed(DELIMITERS), key=evenness)
    return best if evenness(best)[0] > 0 else next((d for d in DELIMITERS if d not in text), ",")


def _limited_rows(rows: Iterable[list[str]], cells: list[int]) -> Iterator[list[str]]:
    """Pass the rows on, adding to the count in `cells`. An empty row counts as one."""
    for row in rows:
        cells[0] += len(row) or 1
        if cells[0] > MAX_CELLS:
            raise unreadable_file(f"it has more than {MAX_CELLS:,} cells")
        yield row


def _workbook_rows(content: bytes, sheet: str | None, *, every: bool) -> list[SheetRows]:
    from openpyxl import load_workbook

    try:
        # A member is never read past the size that it declares.
        if sum(member.file_size for member in ZipFile(BytesIO(content)).infolist()) > MAX_UNPACKED_BYTES:
            raise unreadable_file(f"it unpacks to more than {MAX_UNPACKED_BYTES // 2**20} MB")
        with warnings.catch_warnings(action="ignore"):
            sheets = load_workbook(BytesIO(content), read_only=True, data_only=True, keep_links=False).worksheets
            named = [each for each in sheets if sheet is None or each.title.casefold() == sheet.casefold()]
            if not named:
                raise unreadable_file(f"it has no such sheet, only {quoted_list([each.title for each in sheets])}")
            found, cells = [], [0]
            for each in named if every else named[:1]:
                each.reset_dimensions()  # Many programs declare the wrong ones.
                found.append(list(_limited_rows((list(map(_cell_text, row)) for row in each.values), cells)))
            return found
    except StepFailed:
        raise
    except Exception:  # A damaged workbook makes openpyxl raise errors of any kind.
        raise unreadable_file("it is a damaged workbook, or another kind of archive") from None


def _cell_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else str(value).strip()
