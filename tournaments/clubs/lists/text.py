"""CSV, TSV and plain text: which encoding, and which separator."""

import codecs
import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from games.base.phrases import say
from tournaments.clubs.lists.cells import is_email, is_number
from tournaments.clubs.lists.escaping import unescape
from tournaments.clubs.lists.headings import heading_count
from tournaments.clubs.lists.legacy_text import decode_legacy
from tournaments.clubs.lists.rows import (
    MAX_COLUMNS,
    Expected,
    TextRow,
    UnreadableList,
    tidy,
    too_many_rows,
    unreadable,
    within_limit,
)

# UTF-32 comes first because its little-endian mark begins with that of UTF-16.
MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
UTF8_ACCENT = re.compile(rb"\xc3[\x80-\xbf]")
LINE_END = re.compile(r"\r{0,2}\n|\r")
SEP_LINE = re.compile(r'"?sep=([^"\s]|\t)"?[,;\t ]*', re.IGNORECASE)
QUOTED = re.compile(r'"((?:[^"]|"")*)"')
SEPARATORS = ("\t", ";", ",", "|")
SAMPLE_LINES = 100
LINES_A_ROW = 10  # blank lines are allowed, but not without end


def text_rows(data: bytes, expected: Expected) -> list[TextRow]:
    most = LINES_A_ROW * expected.rows
    lines = LINE_END.split(decoded(data).rstrip("\x1a\r\n"), maxsplit=most)
    if len(lines) > most:
        raise too_many_rows(expected.rows)
    lines = ["" if line.startswith("```") else line for line in lines]  # pasted from a chat
    if declared := SEP_LINE.fullmatch(lines[0].lstrip("\ufeff ")):
        return within_limit(_split(["", *lines[1:]], declared[1]), expected)
    separator = _separator([line for line in lines if line.strip()][:SAMPLE_LINES], expected)
    return within_limit(_split(lines, separator) if separator else _one_column(lines), expected)


def decoded(data: bytes) -> str:
    marked = next((encoding for mark, encoding in MARKS if data.startswith(mark)), None)
    if marked is None and data[:1000].count(0) > 2:
        raise unreadable(say("This file is not readable text. Save the list as CSV UTF-8 or XLSX."))
    try:
        return data.decode(marked or "utf-8")
    except UnicodeDecodeError as error:
        # Part of it is UTF-8, which Windows-1252 would silently turn into "SÃ¸lvi".
        if marked or UTF8_ACCENT.search(data):
            raise _undecodable(data[: error.start].decode(marked or "utf-8", "replace")) from error
    text = decode_legacy(data)
    if text is None:
        raise _undecodable(data.decode("ascii", "replace").partition("\ufffd")[0])
    return text


def _undecodable(before: str) -> UnreadableList:
    cause = say("A letter is damaged or in another encoding. Save the list as CSV UTF-8 or XLSX.")
    return UnreadableList({len(LINE_END.findall(before)) + 1: cause})


def _split(lines: Sequence[str], separator: str, *, strict: bool = True) -> Iterator[TextRow]:
    ended = (line.rstrip(" ") + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=strict)
    number = 0
    try:
        for number, cells in enumerate(reader, start=1):
            yield TextRow(number, [unescape(tidy(cell)) for cell in cells[:MAX_COLUMNS]])
    except csv.Error as error:
        cause = say("A cell that opens with a quotation mark must close with one.")
        if "field limit" in str(error):
            cause = say("A cell is far too long. Look for a quotation mark that is not closed.")
        raise UnreadableList({number + 1: cause}) from error


def _one_column(lines: Sequence[str]) -> Iterator[TextRow]:
    """Not read as CSV, so that a nickname in quotation marks keeps them."""
    for number, line in enumerate(map(tidy, lines), start=1):
        quoted = QUOTED.fullmatch(line[:1000])
        yield TextRow(number, [unescape(tidy(quoted[1].replace('""', '"')) if quoted else line)])


def _separator(lines: Sequence[str], expected: Expected) -> str | None:
    """The one that reveals the best header, or else the first that makes columns."""
    samples = {separator: _sample(lines, separator) for separator in SEPARATORS}
    headers = {each: row for each in SEPARATORS if (row := expected.find_header(samples[each]))}
    if not headers:
        return next(
            (each for each in SEPARATORS if _makes_columns(samples[each], lines, each)), None
        )
    best = max(headers, key=lambda each: (heading_count(headers[each]), len(headers[each].cells)))
    if len(headers[best].cells) > 1:
        return best
    # A lone heading, such as "Players", may be a title over several columns.
    return next((each for each in SEPARATORS if _has_details(samples[each])), None)


def _sample(lines: Sequence[str], separator: str) -> list[TextRow]:
    rows = []
    with suppress(UnreadableList):  # reported, with its row, when the whole file is read
        for row in _split(lines, separator, strict=False):
            rows.append(row)
    return [row for row in rows if any(row.cells)]


def _has_details(rows: Sequence[TextRow]) -> bool:
    cells = [cell for row in rows if len(row.filled) > 1 for cell in row.cells]
    return any(is_email(cell) or is_number(cell) for cell in cells)


def _makes_columns(rows: Sequence[TextRow], lines: Sequence[str], separator: str) -> bool:
    """A comma and a space between words is part of a name: "Ruiz, Ana"."""
    if _has_details(rows):
        return True
    if separator == "," and not any(re.search(",(?! )", line) for line in lines):
        return False
    return 2 * sum(len(row.cells) > 1 for row in rows) > len(rows)
