"""Checks what a downloaded file holds, and reads values from it. A missing row or column fails a negated check too."""

import re
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.async_api import Download

from engine.model.errors import Cause, StepFailed
from engine.portable.download_files import (
    MAX_DOWNLOAD_BYTES,
    SheetRows,
    file_rows,
    file_text,
    table_in,
    unreadable_file,
)
from engine.portable.number_bounds import is_within_bound, plain_number
from engine.portable.step_tab import StepTab, content_matches
from engine.portable.texts import TextOrPattern, expectation, mismatch, quoted_list
from engine.redact.redaction import mask_secrets

SHOWN_OF_FILE = 600


class DownloadedFile:
    """A download's content, which is parsed once however many steps ask."""

    def __init__(self, content: bytes) -> None:
        self.text, self.rows = cache(partial(file_text, content)), cache(partial(file_rows, content))

    def table(self, sheet: str | None) -> SheetRows:
        return table_in(self.rows(sheet))


class DownloadedFiles(dict[Download, DownloadedFile]):
    pass


async def _downloaded_file(tab: StepTab, name: str | None) -> DownloadedFile:
    """Return the latest file that a step has waited for, of those with this name."""
    downloads = tab.session.downloaded
    if not downloads:
        raise StepFailed(Cause.DATA_ISSUE, 'No step has waited for a download. Put "a file is downloaded" before this.')
    named = [each for each in downloads if name in (None, each.suggested_filename)]
    if not named:
        raise mismatch("Another file was downloaded.", str(name), downloads[-1].suggested_filename)
    files = tab.session.state(DownloadedFiles)
    if named[-1] not in files:
        with TemporaryDirectory() as folder:
            await named[-1].save_as(path := Path(folder, "download"))
            files[named[-1]] = DownloadedFile(_content_of(path))
    return files[named[-1]]


def _content_of(path: Path) -> bytes:
    if path.stat().st_size > MAX_DOWNLOAD_BYTES:
        raise unreadable_file(f"it is larger than {MAX_DOWNLOAD_BYTES // 2**20} MB")
    return path.read_bytes()


async def _cell_is(tab: StepTab, cell: str, wanted: TextOrPattern) -> bool:
    """A workbook keeps 250.50 as 250.5, so numbers are compared as numbers. A code such as 007 is text."""
    if isinstance(wanted, str) and not any(re.match(r"0\d", each) for each in (cell, wanted)):
        number = plain_number(cell)
        if number is not None and number == plain_number(wanted):
            return True
    return await content_matches(tab, cell, wanted)


def _require_of_file(tab: StepTab, holds: bool, negated: bool, subject: str, wanted: object, found: str) -> None:
    if holds == negated:
        shown = mask_secrets(found[: SHOWN_OF_FILE * 20], tab.session.secrets, weak="ignore")
        shown = shown[:SHOWN_OF_FILE] + "…" * (len(shown) > SHOWN_OF_FILE)
        message = f"The downloaded file's {subject} is not as expected."
        raise mismatch(message, expectation(wanted, negated=negated), shown or "nothing")


async def read_download_text(tab: StepTab, *, file: str | None = None, sheet: str | None = None) -> str:
    return (await _downloaded_file(tab, file)).text(sheet)


async def read_download_row_count(
    tab: StepTab, *, header: bool = False, file: str | None = None, sheet: str | None = None
) -> str:
    """Count the rows that are not empty. The first is the header, which counts only with `header`."""
    rows = (await _downloaded_file(tab, file)).table(sheet)
    return str(len(rows if header else rows[1:]))


async def read_download_cell(tab: StepTab, cell: str, *, file: str | None = None, sheet: str | None = None) -> str:
    """Read a cell such as B2, as a spreadsheet names it."""
    found = re.fullmatch("([A-Z]{1,3})([1-9][0-9]{0,6})", cell.strip().upper())
    if not found:
        raise StepFailed(Cause.DATA_ISSUE, "Name a cell as a spreadsheet does, such as B2.", found=cell)
    rows, row = (await _downloaded_file(tab, file)).rows(sheet), int(found[2]) - 1
    column = sum((ord(letter) - ord("A") + 1) * 26**power for power, letter in enumerate(found[1][::-1])) - 1
    width = max(map(len, rows), default=0)
    if row >= len(rows) or column >= width:
        raise mismatch("The downloaded file has no such cell.", cell, f"{len(rows)} rows and {width} columns")
    return "".join(rows[row][column : column + 1])


async def read_download_field(
    tab: StepTab, column: str, row: str, *, file: str | None = None, sheet: str | None = None
) -> str:
    """Read the cell under a heading. The row is "#1" for the first after the header, "#-1" for the last, or a cell."""
    position, rows = _column_in((await _downloaded_file(tab, file)).table(sheet), column)
    if numbered := re.fullmatch("#(-?[1-9][0-9]{0,6})", row):
        number = int(numbered[1])
        chosen = [rows[number - (number > 0)]] if abs(number) <= len(rows) else []
    else:
        chosen = [each for each in rows if row in each]
    if len(chosen) != 1:
        found = f"{len(chosen)} among {len(rows)} rows"
        raise mismatch("The downloaded file does not have just one such row.", f"one row for {row}", found)
    return "".join(chosen[0][position : position + 1])


def _column_in(rows: SheetRows, heading: str) -> tuple[int, SheetRows]:
    """Return the column's position, and the rows under the header."""
    header = rows[0] if rows else []
    positions = [at for at, name in enumerate(header) if name.casefold() == heading.strip().casefold()]
    if len(positions) != 1:
        raise mismatch("The downloaded file does not have just one such column.", heading, quoted_list(header))
    return positions[0], rows[1:]


async def download_contains(
    tab: StepTab, wanted: TextOrPattern, *, file: str | None = None, sheet: str | None = None, negated: bool = False
) -> None:
    text = await read_download_text(tab, file=file, sheet=sheet)
    part = re.sub(r"\r\n?", "\n", wanted) if isinstance(wanted, str) else wanted
    _require_of_file(tab, await content_matches(tab, text, part, contains=True), negated, "text", wanted, text)


async def download_is_empty(
    tab: StepTab, *, file: str | None = None, sheet: str | None = None, negated: bool = False
) -> None:
    text = await read_download_text(tab, file=file, sheet=sheet)
    _require_of_file(tab, not text.strip(), negated, "text", "empty", text)


async def download_has_row(
    tab: StepTab,
    *cells: TextOrPattern,
    header: bool = False,
    file: str | None = None,
    sheet: str | None = None,
    negated: bool = False,
) -> None:
    """Look for a row that has each of the cells, in any order. With `header`, only the first row counts."""
    if not cells:
        raise StepFailed(Cause.DATA_ISSUE, "Say which cells the row has.")
    download = await _downloaded_file(tab, file)
    rows = download.table(sheet)[:1] if header else download.rows(sheet)
    holds = False
    for row in rows:
        if holds := await _row_has(tab, row, cells):
            rows = [row]
            break
    wanted = ", ".join(expectation(cell, negated=False) for cell in cells)
    found = "\n".join(", ".join(row) for row in rows[:SHOWN_OF_FILE])
    _require_of_file(tab, holds, negated, "header" if header else "list of rows", f"a row with {wanted}", found)


async def _row_has(tab: StepTab, row: list[str], cells: tuple[TextOrPattern, ...]) -> bool:
    left = list(row)
    for wanted in cells:
        for cell in left:
            if await _cell_is(tab, cell, wanted):
                left.remove(cell)
                break
        else:
            return False
    return True


async def download_row_count(
    tab: StepTab,
    bound: str,
    *,
    header: bool = False,
    file: str | None = None,
    sheet: str | None = None,
    negated: bool = False,
) -> None:
    count = await read_download_row_count(tab, header=header, file=file, sheet=sheet)
    found = f"{count}, {'with' if header else 'without'} the header"
    _require_of_file(tab, is_within_bound(int(count), bound), negated, "number of rows", bound, found)


async def download_cell(
    tab: StepTab,
    cell: str,
    wanted: TextOrPattern,
    *,
    file: str | None = None,
    sheet: str | None = None,
    negated: bool = False,
) -> None:
    found = await read_download_cell(tab, cell, file=file, sheet=sheet)
    holds = await _cell_is(tab, found, wanted)
    _require_of_file(tab, holds, negated, f"cell {cell}", wanted, found)


async def download_field(
    tab: StepTab,
    column: str,
    row: str,
    wanted: TextOrPattern,
    *,
    file: str | None = None,
    sheet: str | None = None,
    negated: bool = False,
) -> None:
    found = await read_download_field(tab, column, row, file=file, sheet=sheet)
    holds = await _cell_is(tab, found, wanted)
    _require_of_file(tab, holds, negated, f"{column} in the row {row}", wanted, found)


async def download_column_has(
    tab: StepTab,
    column: str,
    wanted: TextOrPattern,
    *,
    file: str | None = None,
    sheet: str | None = None,
    negated: bool = False,
) -> None:
    position, rows = _column_in((await _downloaded_file(tab, file)).table(sheet), column)
    cells = [cell for row in rows for cell in row[position : position + 1]]
    holds = any([await _cell_is(tab, cell, wanted) for cell in dict.fromkeys(cells)])
    _require_of_file(tab, holds, negated, f"column {column}", wanted, quoted_list(cells))
