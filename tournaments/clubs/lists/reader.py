"""From a file's bytes to the players and entries on it."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from openpyxl.utils import get_column_letter

from games.base.phrases import Phrase, say
from games.base.refusals import Malformed
from tournaments.clubs.lists.columns import Choice, Column, Layout, Role, Roles, fault_in
from tournaments.clubs.lists.contents import SAMPLE, mostly, values_in
from tournaments.clubs.lists.entries import (
    ListedEntry,
    ListedPlayer,
    RowReader,
    by_team,
    require_pairs,
    two_by_two,
)
from tournaments.clubs.lists.files import rows_of
from tournaments.clubs.lists.groupings import grouping_roles
from tournaments.clubs.lists.guessing import guessed_roles, unknown_header
from tournaments.clubs.lists.headed import headed_roles
from tournaments.clubs.lists.headings import find_header, names_a_column
from tournaments.clubs.lists.rows import (
    TextRow,
    UnclearColumns,
    UnreadableList,
    check_width,
    tidy,
    unreadable,
)
from tournaments.clubs.lists.titles import title_count, without_asides, without_list_numbers
from tournaments.clubs.names import label

EXAMPLES = 3
LEADING = (Role.TEAM, Role.PAIR, Role.NAME, Role.FIRST_NAME)


@dataclass(frozen=True, slots=True)
class SkippedRow:
    """A title or a total. The preview shows it, in case it was somebody after all."""

    row: int
    text: str


@dataclass(frozen=True, slots=True)
class PlayerList:
    """`two_by_two` says that the pairs come only from the order of the rows."""

    entries: Sequence[ListedEntry]
    skipped: Sequence[SkippedRow]
    warnings: Sequence[Phrase]
    layout: Layout
    two_by_two: bool

    @property
    def players(self) -> list[ListedPlayer]:
        return [player for entry in self.entries for player in entry.players]


@dataclass(frozen=True, slots=True)
class Grid:
    """A list's header, if it has one, and the rows that should hold players."""

    header: TextRow | None
    body: Sequence[TextRow]
    is_understood: bool = True

    @property
    def width(self) -> int:
        return max(len(row.cells) for row in self.body)


def read_list(
    data: bytes,
    choice: Choice | None = None,
    *,
    entry_size: int | None = None,
    is_member: Callable[[str], bool] = lambda name: False,
) -> PlayerList:
    """Everyone in a CSV, TSV, plain text or XLSX file, or a refusal that names row and cause.

    `entry_size` is that of the tournament which the list is for, if any. `is_member` knows the
    club's names, which tells “Ana,Ruiz” from a pair.
    """
    rows = rows_of(data)
    grid = _grid(rows) if choice is None else _chosen_grid(rows, choice)
    with _showing(grid, choice.roles if choice else ()):
        roles = _chosen(grid, choice) if choice else _roles(grid, entry_size, is_member)
    with _showing(grid, roles):
        reader = RowReader(roles, grid.body)
        entries = _entries(grid, roles, reader)
        used = {entry.row for entry in entries} | {grid.header and grid.header.number}
        is_by_order = entry_size == 2 and not reader.has_pairs and not _has_teams(entries)
        return PlayerList(
            entries=_sized(entries, entry_size, reader.has_pairs),
            skipped=_skipped([row for row in rows if row.number not in used]),
            warnings=[
                *_about_teams(entries),
                *(warning for row in grid.body for warning in reader.warnings(row)),
            ],
            layout=_layout(grid, roles),
            two_by_two=is_by_order,
        )


def _grid(rows: Sequence[TextRow]) -> Grid:
    header = find_header(rows)
    body = _body(rows[rows.index(header) + 1 if header else title_count(rows) :], header)
    # A lone heading may be a title after all, such as "Players" over several columns.
    if header and (len(header.filled) > 1 or _is_one_column(body) or names_a_column(header)):
        return Grid(header, body)
    if header := unknown_header(body):
        return Grid(header, _body(body[body.index(header) + 1 :], header), is_understood=False)
    return Grid(None, body)


def _chosen_grid(rows: Sequence[TextRow], choice: Choice) -> Grid:
    if choice.first_row is None:
        grid = _grid(rows)
    else:
        above = [row for row in rows if row.number < choice.first_row]
        header = above[-1] if above and len(above[-1].filled) > 1 else None
        grid = Grid(header, _body(rows[len(above) :], header))
    return _on_commas(grid) if grid.width == 1 and choice.roles[1:] else grid


def _body(rows: Sequence[TextRow], header: TextRow | None) -> list[TextRow]:
    if not (body := without_asides(rows, header)):
        raise _no_players()
    return body


def _is_one_column(body: Sequence[TextRow]) -> bool:
    return 2 * sum(len(row.filled) == 1 for row in body) > len(body)


def _on_commas(grid: Grid) -> Grid:
    """Text such as “Ada, Ben” is one column until somebody says that it is two."""
    rows = [TextRow(row.number, list(map(tidy, row.cells[0].split(",")))) for row in grid.body]
    return Grid(None, rows)


def _chosen(grid: Grid, choice: Choice) -> Roles:
    fault = fault_in(choice.roles)
    if any(choice.roles[grid.width :]):
        fault = say("More columns are chosen than the list has.")
    if fault:
        raise UnclearColumns(grid.body[0].number, fault)
    return choice.roles


def _roles(grid: Grid, entry_size: int | None, is_member: Callable[[str], bool]) -> Roles:
    pairs = entry_size == 2
    if grid.header is None:
        roles = guessed_roles(grid.body, pairs=pairs, is_member=is_member)
    elif grid.is_understood:
        roles = headed_roles(grid.header, grid.body, pairs=pairs)
        roles |= grouping_roles(grid.header, roles, entering=entry_size is not None)
        if entry_size == 0:  # in a league, the team that a player represents is the entry
            roles = {at: Role.TEAM if own is Role.REPRESENTS else own for at, own in roles.items()}
    else:
        headings = label(", ".join(grid.header.filled)[:100])
        cause = say("The headings “%(headings)s” are not understood.", headings=headings)
        raise UnclearColumns(grid.header.number, cause)
    has_commas = mostly(lambda cell: cell.count(",") == 1, values_in(grid.body, 0))
    if pairs and roles == {0: Role.NAME} and grid.width == 1 and has_commas:
        cause = say("A comma could part two partners, or a last name from a first.")
        raise UnclearColumns(grid.body[0].number, cause, _layout(_on_commas(grid), ()))
    return [roles.get(column) for column in range(max(roles) + 1)]


def _entries(grid: Grid, roles: Roles, reader: RowReader) -> list[ListedEntry]:
    leading = next((at for at, role in enumerate(roles) if role in LEADING), 0)
    rows = grid.body
    if roles[leading] is not Role.TEAM or reader.has_pairs:
        rows = without_list_numbers(rows, leading, headed=grid.header is not None)
    entries, causes = [], {}
    for row in rows:
        try:
            check_width(row, grid.header)
            if entry := reader.entry(row):
                entries.append(entry)
        except Malformed as refusal:
            causes[row.number] = refusal.phrase
    if causes:
        raise UnreadableList(causes)
    if not entries:
        raise _no_players()
    return entries


def _sized(
    entries: list[ListedEntry], entry_size: int | None, has_pairs: bool
) -> list[ListedEntry]:
    if entry_size == 0 and not has_pairs:
        return by_team(entries)
    if entry_size == 2:
        if not has_pairs:
            entries = by_team(entries) if _has_teams(entries) else two_by_two(entries)
        require_pairs(entries)
    elif entry_size and (pair := next((each for each in entries if each.players[1:]), None)):
        raise UnclearColumns(pair.row, say("This is a pair, but an entry here is one player."))
    return entries


def _has_teams(entries: Sequence[ListedEntry]) -> bool:
    return any(entry.team for entry in entries)


def _about_teams(entries: Sequence[ListedEntry]) -> Iterator[Phrase]:
    """A column for the club may be there for another reason, and reading it changes the draws."""
    if len({entry.represents for entry in entries}) > 1:
        yield say(
            "The list says whom entries represent, so draws will keep those of one team, club or "
            "country apart. If that is not wanted, choose the columns."
        )


def _skipped(rows: Sequence[TextRow]) -> list[SkippedRow]:
    skipped = [SkippedRow(row.number, " ".join(row.filled)[:200]) for row in rows]
    return [row for row in skipped if re.search(r"[^\W\d]", row.text)]


def _layout(grid: Grid, roles: Roles) -> Layout:
    columns = [
        Column(
            title=label((grid.header and grid.header.cell(at)[:60]) or get_column_letter(at + 1)),
            examples=[label(cell[:40]) for cell in values_in(grid.body[:SAMPLE], at)[:EXAMPLES]],
            role=roles[at] if at < len(roles) else None,
        )
        for at in range(grid.width)
    ]
    return Layout(columns, grid.body[0].number)


@contextmanager
def _showing(grid: Grid, roles: Roles) -> Iterator[None]:
    """Give a refusal the list's layout, so that the organiser can choose another."""
    try:
        yield
    except UnreadableList as refusal:
        refusal.layout = refusal.layout or _layout(grid, roles)
        raise


def _no_players() -> Malformed:
    return unreadable(say("There are no players in this file."))
