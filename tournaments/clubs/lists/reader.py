"""From a file's bytes to the players on it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from games.base.phrases import Phrase, say
from games.base.refusals import Malformed
from tournaments.clubs.lists import cells
from tournaments.clubs.lists.columns import Columns, guessed_columns, headed_columns
from tournaments.clubs.lists.headings import find_header, names_a_column
from tournaments.clubs.lists.rows import (
    MAX_BYTES,
    MEGABYTE,
    TextRow,
    UnreadableList,
    too_large,
    unreadable,
)
from tournaments.clubs.lists.text import text_rows
from tournaments.clubs.lists.titles import title_count, without_asides, without_list_numbers
from tournaments.clubs.lists.workbook import workbook_rows

ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8")
MARKUP = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*(?:<(?:!doctype|html|\?xml|table)|\{\\rtf|[\[{]\s*[\"{])", re.I
)
NAME_AND_EMAIL = re.compile(r"(.+?)[\s,:–-]+[<(]?([^\s<(]+@[^\s>)]+\.\w+)[>)]?")


@dataclass(frozen=True, slots=True)
class ListedPlayer:
    row: int
    name: str
    member_number: str = ""
    email: str = ""
    rating: float | None = None


@dataclass(frozen=True, slots=True)
class SkippedRow:
    """A title or a total. The preview shows it, in case it was somebody after all."""

    row: int
    text: str


@dataclass(frozen=True, slots=True)
class PlayerList:
    players: Sequence[ListedPlayer]
    skipped: Sequence[SkippedRow]


def read_list(data: bytes) -> PlayerList:
    """Everyone in a CSV, TSV, plain text or XLSX file, or a refusal that names row and cause."""
    rows = _rows(data)
    header = find_header(rows)
    top = rows.index(header) + 1 if header else title_count(rows)
    body = without_asides(rows[top:], header)
    if (
        header
        and len(header.filled) == 1
        and not _is_one_column(body)
        and not names_a_column(header)
    ):
        header = None  # a title after all, such as "Players" over several columns
    players = _players(header, body) if body else []
    if not players:
        raise unreadable(say("There are no players in this file."))
    used = {player.row for player in players} | {header and header.number}
    skipped = [
        SkippedRow(row.number, " ".join(row.filled)[:200]) for row in rows if row.number not in used
    ]
    return PlayerList(players, [row for row in skipped if re.search(r"[^\W\d]", row.text)])


def _rows(data: bytes) -> list[TextRow]:
    if len(data) > MAX_BYTES:
        most = MAX_BYTES // MEGABYTE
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
    return workbook_rows(data) if data.startswith(ZIP) else text_rows(data)


def _is_one_column(body: Sequence[TextRow]) -> bool:
    return 2 * sum(len(row.filled) == 1 for row in body) > len(body)


def _players(header: TextRow | None, body: Sequence[TextRow]) -> list[ListedPlayer]:
    columns = headed_columns(header, body) if header else guessed_columns(body)
    rows = without_list_numbers(body, columns.name[0], headed=header is not None)
    scale = cells.rating_scale(row.cell(columns.rating) for row in rows)
    players: list[ListedPlayer] = []
    causes: dict[int, Phrase] = {}
    for row in rows:
        try:
            _check_width(row, header)
            if _has_player(row, columns):
                players.append(_player(row, columns, scale))
        except Malformed as refusal:
            causes[row.number] = refusal.phrase
    if header is None and body[0].number in causes and len(causes) == 1 and len(body) > 2:
        causes[body[0].number] = say(
            "%(cause)s If this row is a header, put “Name” over the names.",
            cause=causes[body[0].number],
        )
    if causes:
        raise UnreadableList(causes)
    return players


def _check_width(row: TextRow, header: TextRow | None) -> None:
    if header and any(row.cells[len(header.cells) :]):
        raise unreadable(
            say(
                "There are more cells here than in the header. "
                "Put quotation marks around any cell that holds the separator."
            )
        )


def _has_player(row: TextRow, columns: Columns) -> bool:
    """A row with only a list number or a remark is an empty place, and no fault."""
    known = (*columns.name, columns.member_number, columns.email, columns.rating)
    return any(row.cell(column) for column in known)


def _player(row: TextRow, columns: Columns, scale: float | None) -> ListedPlayer:
    name = " ".join(part for column in columns.name if (part := row.cell(column)))
    email = row.cell(columns.email)
    if columns.email is None and len(name) < 400 and (both := NAME_AND_EMAIL.fullmatch(name)):
        name, email = both.groups()
    return ListedPlayer(
        row.number,
        cells.read_name(name),
        cells.read_member_number(row.cell(columns.member_number)),
        cells.read_email(email),
        cells.read_rating(row.cell(columns.rating), scale),
    )
