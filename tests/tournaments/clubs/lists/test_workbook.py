import io
import struct
import zipfile

import pytest
from openpyxl import Workbook

from games.base.refusals import Malformed, TooLarge
from tests.tournaments.clubs.lists.files import (
    SHEET,
    details,
    edited,
    names,
    saved,
    workbook,
)

TWO = workbook([["Name"], ["Ana"], ["Bo"]])


def test_numbers_are_read_as_excel_shows_them():
    book = Workbook()
    book.active.append(["Name", "Member number", "Rating"])
    book.active.append(["Ana", 17, 1.512, None, "has paid"])
    book.active["B2"].number_format = "0000"
    assert details(saved(book)) == [("Ana", "0017", "", 1.512)]


def test_the_visible_sheet_with_a_header_is_read():
    book = Workbook()
    book.active.append(["Bring your own tiles"])
    for title, name in [("Last year", "Cy"), ("This year", "Ana")]:
        sheet = book.create_sheet(title)
        sheet.append(["Name"])
        sheet.append([name])
    book["Last year"].sheet_state = "hidden"
    assert names(saved(book)) == ["Ana"]


@pytest.mark.parametrize("size", [b"A1:A1", b"A1:XFD1048576"])
def test_the_size_that_a_sheet_declares_is_ignored(size):
    assert names(edited(TWO, b"A1:A3", size)) == ["Ana", "Bo"]


def test_a_row_far_down_is_refused():
    with pytest.raises(TooLarge, match="20000 rows"):
        names(edited(TWO, b'<row r="3"', b'<row r="2000000000"'))


@pytest.mark.parametrize(("filler", "times"), [(b" ", 21 * 2**20), (b"<row/>", 10**6)])
def test_a_workbook_that_expands_hugely_is_refused(filler, times):
    data = edited(TWO, b"</sheetData>", filler * times + b"</sheetData>")
    assert len(data) < 50_000
    with pytest.raises(TooLarge, match="unpacks to more than 20 MB"):
        names(data)


def test_a_workbook_that_understates_its_size_is_damaged():
    data = bytearray(edited(TWO, b"</sheetData>", b" " * 2**20 + b"</sheetData>"))
    directory_entry = data.rindex(SHEET.encode()) - 46
    struct.pack_into("<I", data, directory_entry + 24, 500)
    with pytest.raises(Malformed, match="damaged"):
        names(bytes(data))


def test_other_zips_and_broken_workbooks_are_refused():
    document = io.BytesIO()
    with zipfile.ZipFile(document, "w") as archive:
        archive.writestr("content.xml", "<office/>")
    entities = edited(TWO, b"<worksheet", b'<!DOCTYPE w [<!ENTITY a "aaaa">]><worksheet')
    for data in (document.getvalue(), TWO[:-100], edited(TWO, b"</sheetData>", b""), entities):
        with pytest.raises(Malformed, match="not an XLSX workbook"):
            names(data)


def test_a_formula_gives_its_result_or_if_it_never_had_one_its_text():
    book = Workbook()
    book.active.append(["=La Mula="])
    assert names(saved(book)) == ["=La Mula="]
    formula = b'<c r="A3" t="str"><f>UPPER(A2)</f><v>ANA</v></c></row></sheetData>'
    assert names(edited(TWO, b"</row></sheetData>", formula)) == ["Ana", "ANA"]


def sharing_one_string(length, count):
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    listed = f'<Override PartName="/strings.xml" ContentType="{kind}"/></Types>'
    file = io.BytesIO(edited(TWO, b"</Types>", listed.encode(), "[Content_Types].xml"))
    with zipfile.ZipFile(file, "a") as archive:
        space = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
        archive.writestr(
            "strings.xml", f'<sst xmlns="{space}"><si><t>{"x" * length}</t></si></sst>'
        )
    data = file.getvalue()
    numbers = range(100, 100 + count)
    rows = "".join(f'<row r="{n}"><c r="A{n}" t="s"><v>0</v></c></row>' for n in numbers)
    return edited(data, b"</sheetData>", rows.encode() + b"</sheetData>")


def test_rows_that_share_one_long_string_count_it_each_time():
    with pytest.raises(TooLarge, match="unpacks to more than"):
        names(sharing_one_string(30_000, 1000))


def test_a_sheet_that_is_named_many_times_is_opened_once(monkeypatch):
    opened, open_part = [], zipfile.ZipFile.open

    def counted(archive, name, *arguments, **options):
        opened.append(name)
        return open_part(archive, name, *arguments, **options)

    again = "".join(f'<sheet name="S{n}" sheetId="{n}" r:id="rId1"/>' for n in range(2, 200))
    data = edited(
        workbook([["Ana"]]), b"</sheets>", again.encode() + b"</sheets>", "xl/workbook.xml"
    )
    monkeypatch.setattr(zipfile.ZipFile, "open", counted)
    assert names(data) == ["Ana"]
    assert opened.count(SHEET) == 2  # for its size, and for its rows


def test_a_hidden_sheet_may_have_a_print_area():
    book = Workbook()
    book.active.append(["Cy"])
    book.active.print_area, book.active.sheet_state = "A1:B2", "hidden"
    for name in ("Ana", "Bo"):
        book.create_sheet().append([name])
        book.worksheets[-1].print_area = "A1:B2"
    book.active = 1
    assert names(saved(book)) == ["Ana"]
