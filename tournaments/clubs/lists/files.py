"""Tells what kind of file a list is, and refuses the kinds that cannot be read."""

import re

from games.base.phrases import say
from tournaments.clubs.lists.headings import find_header
from tournaments.clubs.lists.rows import MEGABYTE, Expected, TextRow, too_large, unreadable
from tournaments.clubs.lists.text import text_rows
from tournaments.clubs.lists.workbook import workbook_rows

ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8")
MARKUP = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*(?:<(?:!doctype|html|\?xml|table)|\{\\rtf|[\[{]\s*[\"{])", re.I
)
PLAYER_LIST = Expected(find_header)


def rows_of(data: bytes, expected: Expected = PLAYER_LIST) -> list[TextRow]:
    if len(data) > expected.size:
        most = expected.size // MEGABYTE
        raise too_large(say("A list can be %(most)s MB at most. Split the file.", most=most))
    if data.startswith(OLD_OFFICE):
        raise unreadable(
            say(
                "This is an old Office file (.xls or .doc), or one with a password. "
                "Save the list as XLSX or CSV, with no password."
            )
        )
    if data.startswith((b"%PDF", *PICTURES)):
        raise unreadable(
            say(
                "A PDF or a picture cannot be read. Use the spreadsheet it came from, "
                "or a text file of names."
            )
        )
    if MARKUP.match(data[:200]):
        raise unreadable(
            say(
                "This is a web page or a formatted document. "
                "Save the list as XLSX, CSV or plain text."
            )
        )
    return (workbook_rows if data.startswith(ZIP) else text_rows)(data, expected)
