"""Writes tables as files that a spreadsheet opens without changing them. Pure."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import date
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from openpyxl import Workbook
from openpyxl.cell import Cell, WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet._write_only import WriteOnlyWorksheet

from tournaments.clubs.lists.escaping import FORMULA, NUMBER_LIKE, escape

Value: TypeAlias = str | int | float | Fraction | date | None

CSV_TYPE = "text/csv; charset=utf-8"
XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
NOT_IN_TITLE = re.compile(r"[\[\]:*?/\\\x00-\x1f]")
MAX_TITLE = 31
MAX_WIDTH = 50


class Worksheet(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Value]]


def write_csv(
    header: Sequence[str], rows: Iterable[Sequence[Value]], *, decimal_comma: bool = False
) -> bytes:
    """UTF-8 with the byte-order mark, without which Excel garbles accents.

    Where decimals are written with a comma, as in Norway and Spain, Excel expects semicolons.
    """
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if decimal_comma else ",")
    writer.writerows([_csv_cell(value, decimal_comma) for value in row] for row in [header, *rows])
    return text.getvalue().encode("utf-8-sig")


def _csv_cell(value: Value, decimal_comma: bool) -> str:
    if value is None:
        return ""
    if isinstance(value, date):
        return value.isoformat()
    if not isinstance(value, str):
        return str(_number(value)).replace(".", "," if decimal_comma else ".")
    return escape(value)


def write_xlsx(
    header: Sequence[str], rows: Iterable[Sequence[Value]], *, title: str = "Boneyard"
) -> bytes:
    return write_workbook([Worksheet(title, header, list(rows))])


def write_workbook(sheets: Iterable[Worksheet]) -> bytes:
    workbook, file = Workbook(write_only=True), io.BytesIO()
    for sheet in sheets:
        _add_sheet(workbook, *sheet)
    workbook.save(file)
    return file.getvalue()


def _add_sheet(
    workbook: Workbook, title: str, header: Sequence[str], table: Sequence[Sequence[Value]]
) -> None:
    """With a bold header that stays in view, and columns as wide as their contents."""
    sheet = workbook.create_sheet(NOT_IN_TITLE.sub(" ", title)[:MAX_TITLE].strip("' ") or None)
    sheet.freeze_panes = "A2"
    for number, column in enumerate(zip(header, *table, strict=True), start=1):
        longest = max(len(str(value or "")) for value in column)
        sheet.column_dimensions[get_column_letter(number)].width = min(longest + 3, MAX_WIDTH)
    headings = [_text_cell(sheet, heading) for heading in header]
    for cell in headings:
        cell.font = Font(name="Calibri", size=11, bold=True)
    sheet.append(headings)
    for row in table:
        sheet.append([_xlsx_cell(sheet, value) for value in row])


def _xlsx_cell(sheet: WriteOnlyWorksheet, value: Value) -> Cell | int | float | date | None:
    if isinstance(value, str):
        return _text_cell(sheet, value) if value else None
    return value if value is None or isinstance(value, date) else _number(value)


def _text_cell(sheet: WriteOnlyWorksheet, text: str) -> Cell:
    cell = WriteOnlyCell(sheet, NOT_IN_XML.sub("", text))
    cell.data_type = "s"  # openpyxl takes anything that starts with = for a formula
    if FORMULA.match(text) or NUMBER_LIKE.fullmatch(text):
        cell.quotePrefix = True  # so that it is still text after someone edits the cell
    return cell


def _number(value: int | float | Fraction) -> int | float:
    if isinstance(value, Fraction):
        value = round(float(value), 3)
    return int(value) if value % 1 == 0 else value
