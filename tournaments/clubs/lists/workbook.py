"""XLSX: a zip of XML, and so able to be far larger than it looks."""

import io
import re
import warnings
from collections.abc import Iterator
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from openpyxl.reader.excel import ExcelReader

from games.base.phrases import say
from games.base.refusals import Refusal
from tournaments.clubs.lists.rows import (
    MAX_COLUMNS,
    MEGABYTE,
    Expected,
    TextRow,
    tidy,
    too_large,
    too_many_rows,
    unreadable,
    within_limit,
)

MAX_PARTS = 1_000
MAX_SHEETS = 10
CALCULATED = re.compile(rb"[/:]f>\s*<(?:\w+:)?v>[^<]|t=\"str\"")
LINES_A_ROW = 5  # blank rows are allowed, but not without end


def workbook_rows(data: bytes, expected: Expected) -> list[TextRow]:
    """The first visible sheet that has a header, or else the first with anything on it."""
    try:
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            file = _unpacked(data, expected)
            # A file that no spreadsheet has calculated holds "=La Mula=" only as a formula.
            calculated = CALCULATED.search(file.getvalue()) is not None
            reader = _Reader(file, read_only=True, data_only=calculated, keep_links=False)
            reader.read()
            return _best_sheet(reader.wb, expected)
    except Refusal:
        raise
    except Exception as error:  # openpyxl passes on whatever zipfile or its XML parser raises
        raise unreadable(
            say("This file is damaged or is not an XLSX workbook. Save the list as XLSX or CSV.")
        ) from error


class _Reader(ExcelReader):
    def read_worksheets(self) -> None:
        """Open only the first visible sheets, each once: a workbook can name one many times."""
        parts: dict[str, Any] = {}
        for sheet, part in self.parser.find_sheets():
            if sheet.state == "visible":
                parts.setdefault(part.target, sheet)
        self.parser.sheets = list(parts.values())[:MAX_SHEETS]
        super().read_worksheets()


def _unpacked(data: bytes, expected: Expected) -> io.BytesIO:
    """A copy made with bounded reads, since a zip can understate its own size."""
    copy, elements = io.BytesIO(), 0
    with ZipFile(io.BytesIO(data)) as source, ZipFile(copy, "w") as target:
        parts = source.infolist()
        if len(parts) > MAX_PARTS or sum(part.file_size for part in parts) > expected.unpacked:
            raise _expands_too_far(expected)
        for part in parts:
            if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise ValueError("XLSX allows no other compression")
            with source.open(part) as file:
                content = file.read(part.file_size)
            elements += content.count(b"<") - content.count(b"</")
            if elements > expected.elements:
                raise _expands_too_far(expected)
            target.writestr(part.filename, content)
    return copy


def _expands_too_far(expected: Expected) -> Refusal:
    return too_large(
        say(
            "This workbook unpacks to more than %(most)s MB, or has too many cells. "
            "Copy the rows to a new one, or save them as CSV.",
            most=expected.unpacked // MEGABYTE,
        )
    )


def _best_sheet(workbook: Any, expected: Expected) -> list[TextRow]:
    first: list[TextRow] = []
    for sheet in workbook.worksheets:
        rows = within_limit(_rows(sheet, expected), expected)
        first = first or rows
        if expected.find_header(rows):
            return _rectangular(rows)
    return _rectangular(first)


def _rows(sheet: Any, expected: Expected) -> Iterator[TextRow]:
    sheet.reset_dimensions()  # the size that a sheet declares is often wrong
    room = expected.unpacked  # for text, since any number of cells can share one long string
    for number, cells in enumerate(sheet.iter_rows(max_col=MAX_COLUMNS), start=1):
        if number > LINES_A_ROW * expected.rows:
            raise too_many_rows(expected.rows)
        room -= sum(len(cell.value) for cell in cells if isinstance(cell.value, str))
        if room < 0:
            raise _expands_too_far(expected)
        if filled := {at: _text(cell) for at, cell in enumerate(cells) if cell.value is not None}:
            yield TextRow(number, [filled.get(at, "") for at in range(max(filled) + 1)])


def _rectangular(rows: list[TextRow]) -> list[TextRow]:
    width = max((len(row.cells) for row in rows), default=0)
    return [TextRow(row.number, [row.cell(at) for at in range(width)]) for row in rows]


def _text(cell: Any) -> str:
    """The cell as Excel shows it, where that matters: 17 in the format 0000 is 0017."""
    value = cell.value
    if not isinstance(value, int | float):
        return tidy(str(value))
    if value % 1:
        return f"{value:.6f}"  # never three decimals, which could be read as thousands
    zeros = re.fullmatch("0{1,40}", cell.number_format)
    return str(int(value)).zfill(len(zeros[0]) if zeros else 0)
