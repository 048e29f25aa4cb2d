"""Reads teams as a secretary keeps them: a row for each, with its venue and its division."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from games.base.phrases import say
from games.base.refusals import Malformed
from tournaments.clubs.lists.cells import is_nothing, is_number
from tournaments.clubs.lists.files import rows_of
from tournaments.clubs.lists.headings import MAX_TITLE_ROWS, TEAM, letters_of
from tournaments.clubs.lists.rows import (
    Expected,
    TextRow,
    UnreadableList,
    check_width,
    tidy,
    unreadable,
)
from tournaments.clubs.lists.titles import without_asides, without_list_numbers
from tournaments.clubs.names import label

MAX_TEAMS = 500

DIVISION = r"(?:div(?:isi[oó]n|isjon)?|group|grupo|avdeling|pulje)"
NUMBERED = re.compile(rf"(?:{DIVISION}\.?\s*)?(\d{{1,4}})(?:[.,]0+)?:?", re.IGNORECASE)
NAMED = re.compile(r"(?:\w+ )?divis(?:i[oó]n|jon)(?: \w+)?:?", re.IGNORECASE)
TITLE = re.compile(r"\b(?:league|teams|liga|equipos|\w*serien?|(?:19|20)\d\d)\b|^#", re.IGNORECASE)
# As `letters_of` leaves them.
HEADINGS = {
    "name": re.compile(f"{TEAM}(?:name|na[vm]n)?|nombredel{TEAM}"),
    "venue": re.compile(
        "(?:home)?(?:venue|pub|ground)|address|postcode|town|sede|local|lugar|direccion"
        "|(?:spille)?sted|(?:hjemme)?bane|lokale|adresse"
    ),
    "division": re.compile(DIVISION),
    "captain": re.compile("(?:team)?captain(?:s?name)?|capitana?|(?:lag)?kaptein|lagleder"),
}
BARE_NAME = {"name": re.compile("name|nombre|na[vm]n")}


@dataclass(frozen=True, slots=True)
class PastedTeam:
    """What a row leaves out is None. `row` counts from 1."""

    row: int
    name: str
    venue: str | None
    division: int | None
    captain: str | None = None


def read_teams(data: bytes) -> Iterator[PastedTeam]:
    """From text or a workbook. A row such as “Division 2” holds for the teams below it."""
    expected = Expected(_find_header, MAX_TEAMS, above=MAX_TITLE_ROWS)
    rows = [row for row in map(_on_commas, rows_of(data, expected)) if row.filled]
    header = _find_header(rows)
    teams = {row.number: row for row in _team_rows(rows, header)}
    division = None
    for row in rows:
        try:
            if _heads_a_division(row):
                division = _division(row.filled[0])
            elif own := teams.get(row.number):
                team = _headed(own, header) if header else _unheaded(own)
                if team.division is None:
                    team = replace(team, division=division)
                elif header:  # a blank is then the one above, as in merged cells
                    division = team.division
                yield team
        except Malformed as refusal:
            raise UnreadableList({row.number: refusal.phrase}) from None


def _on_commas(row: TextRow) -> TextRow:
    """A list of players keeps “Ruiz, Ana” whole, but here a comma parts a team from its venue."""
    if row.cells[1:]:
        return row
    cells = next(csv.reader([" ".join(row.cells[0][:1000].split())], skipinitialspace=True), [])
    return TextRow(row.number, list(map(tidy, cells)))


def _roles(header: TextRow) -> list[str | None]:
    """A bare “Name” is the team's, unless another column is."""
    headings = list(map(letters_of, header.cells))
    known = HEADINGS if any(map(HEADINGS["name"].fullmatch, headings)) else HEADINGS | BARE_NAME
    return [
        next((role for role in known if known[role].fullmatch(each)), None) for each in headings
    ]


def _find_header(rows: Sequence[TextRow]) -> TextRow | None:
    """“Team 1” and “Team A” are teams, and “Teams” over several columns is only a title."""
    is_wide = any(row.filled[1:] for row in rows)
    for row in rows[:MAX_TITLE_ROWS]:
        names = [cell for cell, role in zip(row.cells, _roles(row), strict=True) if role == "name"]
        if names and not re.search(r"\d| \w$", names[0]) and (row.filled[1:] or not is_wide):
            return row
    return None


def _heads_a_division(row: TextRow) -> bool:
    text, *others = row.filled
    is_numbered = NUMBERED.fullmatch(text) and not is_number(text)
    return not others and bool(is_numbered or NAMED.fullmatch(text))


def _team_rows(rows: Sequence[TextRow], header: TextRow | None) -> Sequence[TextRow]:
    """Less the titles, the header, a total and the numbers of a list."""
    body = [row for row in rows if not _heads_a_division(row)]
    if header:
        return without_asides(body[body.index(header) + 1 :], header)
    top = next((row.number for row in body if row.filled[1:]), 0)
    body = [row for row in body if row.number >= top or not TITLE.search(row.filled[0])]
    return without_list_numbers(without_asides(body, None), 0, headed=False)


def _headed(row: TextRow, header: TextRow) -> PastedTeam:
    """Columns with other headings are left out, so that no phone number ends up in a venue."""
    roles = _roles(header)
    if "venue" not in roles:
        check_width(row, header)
    elif any(row.cells[len(roles) :]):  # the commas of an address, typed without quotation marks
        at = roles.index("venue")
        roles[at:at] = ["venue"] * (len(row.cells) - len(roles))

    def cells(role: str) -> list[str]:
        found = (cell for cell, own in zip(row.cells, roles, strict=False) if own == role)
        return [cell for cell in found if cell and not is_nothing(cell)]

    return PastedTeam(
        row.number,
        _name(row.cell(roles.index("name"))),
        ", ".join(cells("venue")) or None,
        next(map(_division, cells("division")), None),
        next(iter(cells("captain")), None),
    )


def _unheaded(row: TextRow) -> PastedTeam:
    """The division may stand before the venue or after it, and an address may have commas."""
    name, rest = _name(row.cell(0)), [cell for cell in row.cells[1:] if cell]
    ends = (
        cell for cell in rest[-1:] + rest[:1] if NUMBERED.fullmatch(cell) or NAMED.fullmatch(cell)
    )
    if division := next(ends, None):
        rest.remove(division)
    if stray := next(filter(is_number, rest), None):
        raise unreadable(
            say(
                "It is not clear what “%(text)s” is. Head the columns Team, Venue and Division.",
                text=label(stray),
            )
        )
    return PastedTeam(
        row.number, name, ", ".join(rest) or None, _division(division) if division else None
    )


def _name(cell: str) -> str:
    if not cell:
        raise unreadable(say("The team's name is missing. Put it first, or head its column Team."))
    return cell


def _division(cell: str) -> int:
    if numbered := NUMBERED.fullmatch(cell):
        return int(numbered[1])
    phrase = say(
        "“%(text)s” is not a division's number. Number them from 1, the highest.",
        text=label(cell[:60]),
    )
    raise unreadable(phrase)
