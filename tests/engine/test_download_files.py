import io
import zipfile
from datetime import date

import pytest
from openpyxl import Workbook

from engine.model.errors import StepFailed
from engine.portable.download_files import MAX_UNPACKED_BYTES, file_rows, file_text, table_in

SHEET = "xl/worksheets/sheet1.xml"


def workbook(sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


def with_sheet_changed(change):
    source, content = zipfile.ZipFile(io.BytesIO(workbook({"One": [[1]]}))), io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            target.writestr(name, change(source.read(name)) if name == SHEET else source.read(name))
    return content.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t|")
def test_csv_is_read_in_any_usual_form(encoding, delimiter):
    text = 'Name¦Note\r\nCafé¦"one, two; ""three""\nfour"\r\n'.replace("¦", delimiter)
    assert file_rows(text.encode(encoding)) == [["Name", "Note"], ["Café", 'one, two; "three"\nfour']]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("Acme;1,50\nGlobex;2,75", [["Acme", "1,50"], ["Globex", "2,75"]]),
        ("Amount\n1,50\n2,75", [["Amount"], ["1,50"], ["2,75"]]),
        ("sep=;\na,b;c", [["a,b", "c"]]),
        ("a,b\rc,d", [["a", "b"], ["c", "d"]]),
        ("", []),
    ],
)
def test_the_delimiter_is_the_one_that_makes_even_rows(text, rows):
    assert file_rows(text.encode()) == rows


def test_a_title_above_the_header_is_no_row():
    assert table_in(file_rows(b"Report,,\n\nName,Amount,Due\nAcme,,\n")) == [
        ["Name", "Amount", "Due"],
        ["Acme", "", ""],
    ]
    assert table_in([["", "Q1"], ["Acme", "1"]])[0] == ["", "Q1"]


def test_a_workbooks_cells_are_text():
    content = workbook({"One": [["Due", 0.1 + 0.2, True], [], [date(2031, 1, 2), None, 3]], "Two": [["Acme"]]})
    assert file_rows(content) == [["Due", "0.3", "TRUE"], [], ["2031-01-02", "", "3"]]
    assert file_rows(content, "two") == [["Acme"]]
    assert file_text(content).endswith("2031-01-02,,3\nAcme\n")


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda: b"%PDF-1.7 Acme", "only text, CSV and xlsx"),
        (lambda: b"\x1f\x8b\x08\x00", "only text, CSV and xlsx"),
        (lambda: b"<!DOCTYPE html><p>Sign in", "a web page"),
        (lambda: b'a,b\n"c,d\n', "not valid CSV"),
        (lambda: b"," * 600_000, "500,000 cells"),
        (lambda: workbook({"One": [[1]]})[:-30], "damaged"),
        (lambda: with_sheet_changed(lambda xml: xml + b" " * MAX_UNPACKED_BYTES), "unpacks to more"),
        (lambda: with_sheet_changed(lambda xml: xml.replace(b'r="1"', b'r="999999999"')), "500,000 cells"),
        (lambda: with_sheet_changed(lambda xml: b'<!DOCTYPE a [<!ENTITY e "e">]>' + xml), "damaged"),
    ],
    ids=range(9),
)
def test_a_file_that_cannot_be_read_fails_and_says_why(make, why):
    with pytest.raises(StepFailed, match=why):
        file_rows(make())
