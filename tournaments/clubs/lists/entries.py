"""Reads the people on each row of a list, and makes entries of them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from games.base.phrases import Phrase, say
from tournaments.clubs.lists import cells
from tournaments.clubs.lists.columns import PersonColumns, Role, Roles, column_of, person_columns
from tournaments.clubs.lists.pairs import read_pair
from tournaments.clubs.lists.rows import TextRow, UnreadableList, on_row
from tournaments.clubs.names import clean_name, clean_tags, label, name_key, typed_tags

NAME_AND_EMAIL = re.compile(r"(.+?)[\s,:–-]+[<(]?([^\s<(]+@[^\s>)]+\.\w+)[>)]?")
NO_PARTNER = ("-", "--", "–", "—", "?", "??", "n/a", "N/A", "TBD", "TBA")


@dataclass(frozen=True, slots=True, eq=False)
class ListedPlayer:
    """Never equal to another, since one row can give one name twice."""

    row: int
    name: str
    member_number: str = ""
    email: str = ""
    rating: float | None = None
    tags: list[str] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class ListedEntry:
    players: Sequence[ListedPlayer]
    team: str = ""
    represents: str = ""

    @property
    def row(self) -> int:
        return self.players[0].row

    @property
    def team_name(self) -> str:
        """Blank where the list only numbers its pairs."""
        return "" if self.team.isascii() and cells.is_number(self.team) else self.team


class RowReader:
    def __init__(self, roles: Roles, rows: Sequence[TextRow]) -> None:
        self.people = (person_columns(roles), person_columns(roles, partner=True))
        self.pair, self.team = column_of(roles, Role.PAIR), column_of(roles, Role.TEAM)
        self.represents = column_of(roles, Role.REPRESENTS)
        self.has_pairs = self.pair is not None or bool(self.people[1].name)
        ratings = (row.cell(person.rating) for row in rows for person in self.people)
        self.scale = cells.rating_scale(ratings)

    def entry(self, row: TextRow) -> ListedEntry | None:
        """None for a row with only a list number or a remark: an empty place, and no fault."""
        team, names = "", [person.name_in(row) for person in self.people]
        if both := row.cell(self.pair):
            team, names = read_pair(both)
        if not names[1:] or names[1] in NO_PARTNER:
            names = [names[0], ""]
        players = [
            self._player(row, name, person)
            for name, person in zip(names, self.people, strict=True)
            if name or person.has_details(row)
        ]
        team = team if cells.is_nothing(row.cell(self.team)) else row.cell(self.team)
        if not players:
            return None
        represents = _text(row.cell(self.represents))
        return ListedEntry(
            players, team and cells.read_name(team), represents and clean_name(represents)
        )

    def warnings(self, row: TextRow) -> Iterator[Phrase]:
        details = (column for person in self.people for column in (person.rating, person.email))
        for cell in filter(cells.is_spreadsheet_error, map(row.cell, details)):
            cause = say("“%(text)s” is a spreadsheet's error, and is left out.", text=cell)
            yield on_row(row.number, cause)

    def _player(self, row: TextRow, name: str, columns: PersonColumns) -> ListedPlayer:
        email = row.cell(columns.email)
        if columns.email is None and len(name) < 400 and (both := NAME_AND_EMAIL.fullmatch(name)):
            name, email = both.groups()
        return ListedPlayer(
            row.number,
            cells.read_name(name),
            cells.read_member_number(row.cell(columns.member_number)),
            cells.read_email(email),
            cells.read_rating(row.cell(columns.rating), self.scale),
            clean_tags([tag for at in columns.tags for tag in typed_tags(_text(row.cell(at)))]),
        )


def _text(cell: str) -> str:
    return "" if cells.is_nothing(cell) or cells.is_spreadsheet_error(cell) else cell


def _together(singles: Sequence[ListedEntry]) -> ListedEntry:
    represents = next((single.represents for single in singles if single.represents), "")
    return ListedEntry([single.players[0] for single in singles], singles[0].team, represents)


def two_by_two(singles: Sequence[ListedEntry]) -> list[ListedEntry]:
    return [_together(singles[at : at + 2]) for at in range(0, len(singles), 2)]


def by_team(singles: Sequence[ListedEntry]) -> list[ListedEntry]:
    """Pairs from a row for each player. A blank team is the one above, as in merged cells."""
    teams: defaultdict[str, list[ListedEntry]] = defaultdict(list)
    key = ""
    for single in singles:
        key = name_key(single.team) or key
        teams[key].append(single)
    return list(map(_together, teams.values()))


def require_pairs(entries: Sequence[ListedEntry]) -> None:
    causes = {}
    for entry in entries:
        if len(entry.players) == 1:
            causes[entry.row] = say("%(name)s has no partner.", name=label(entry.players[0].name))
        elif len(entry.players) > 2:
            cause = say("The team “%(team)s” has more than two players.", team=label(entry.team))
            causes[entry.players[2].row] = cause
    if causes:
        raise UnreadableList(causes)
