"""From a file's bytes to the tables on it, by date and event."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import NamedTuple

from games.base.phrases import Phrase, printable, say
from games.base.refusals import Malformed
from tournaments.clubs.lists import cells
from tournaments.clubs.lists.entries import NO_PARTNER
from tournaments.clubs.lists.files import rows_of
from tournaments.clubs.lists.pairs import hold_pairs, read_pair
from tournaments.clubs.lists.reader import SkippedRow
from tournaments.clubs.lists.rows import (
    MEGABYTE,
    Expected,
    TextRow,
    UnreadableList,
    check_width,
    on_row,
    too_many_rows,
    unreadable,
)
from tournaments.clubs.names import clean_name, fold, name_key
from tournaments.seasons.sheets.dates import is_day_first, read_date
from tournaments.seasons.sheets.dittos import filled_down
from tournaments.seasons.sheets.headings import (
    OF_THE_TABLE,
    PARTNERS,
    SIDES,
    Columns,
    Heading,
    columns_of,
    find_header,
)
from tournaments.standings import MAX_SCORE

MAX_ROWS = 200_000
MAX_BYTES = 40 * MEGABYTE
RESULTS_SHEET = Expected(
    find_header, MAX_ROWS, MAX_BYTES, unpacked=300 * MEGABYTE, elements=15_000_000, above=30
)
ROUND = re.compile(r"(?:r|rd|round|ronda|runde)?\W*([0-9]{1,5})(?:\.|st|nd|rd|th|a|o)?")
NOT_WHOLE = {
    Heading.SCORE: say("The score “%(text)s” is not a whole number from %(least)s to %(most)s."),
    Heading.PLACE: say("The place “%(text)s” is not a whole number from %(least)s to %(most)s."),
    Heading.TARGET: say("The target “%(text)s” is not a whole number from %(least)s to %(most)s."),
}
BYES = frozenset(
    {"bye", "walkover", "wo", "w/o", "w.o.", "descanso", "descansa", "libre", "frirunde", "fri"}
)
YES, NO = ("yes", "si", "ja", "true", "x", "1"), ("no", "nei", "false", "0", "")


class Who(NamedTuple):
    name: str
    member_number: str = ""


class SheetTable(NamedTuple):
    """One row. What it leaves open is blank or None."""

    row: int
    round: int | None
    sides: list[list[Who]]
    scores: list[int]
    places: list[int]
    game: str
    target: int | None
    low_wins: bool


@dataclass(frozen=True, slots=True)
class SheetEvent:
    day: date
    name: str
    tables: list[SheetTable]


@dataclass(frozen=True, slots=True)
class ResultsSheet:
    """The events are in the order of their dates, and then as they come on the sheet."""

    events: list[SheetEvent]
    skipped: list[SkippedRow]
    notes: list[Phrase]


def read_sheet(data: bytes, *, day_first: bool | None = None) -> ResultsSheet:
    """Every table in a CSV or XLSX file, or a refusal that names each row at fault."""
    if not (rows := rows_of(data, RESULTS_SHEET)):
        raise _no_results()
    reader = _Reader(columns_of(rows))
    tables = {row.number for row in rows if reader.is_table(row)}
    # A date or a round may have a row to itself, above its tables.
    typed = [row for row in rows if row.number in tables or reader.is_caption(row)]
    filled = filled_down(typed, reader.when)
    body = [row for row in filled if row.number in tables]
    if not body:
        raise _no_results()
    if len(body) > MAX_ROWS:
        raise too_many_rows(MAX_ROWS)
    events = reader.events(body, day_first)
    if reader.causes:
        raise UnreadableList(reader.causes)
    header = reader.columns.header
    aside = (row for row in rows if not (row.number in tables or row.cells == header.cells))
    skipped = [SkippedRow(row.number, printable(" ".join(row.filled)[:200])) for row in aside]
    notes = [*_notes(reader.columns, events), *_as_above(typed, filled, tables)]
    return ResultsSheet(events, skipped, notes)


class _Reader:
    """A sheet repeats its names and numbers many times, so each is read once."""

    def __init__(self, columns: Columns) -> None:
        self.columns, self.causes = columns, dict[int, Phrase]()
        self.date, self.event, self.round, self.game, self.target, self.low_wins = map(
            columns.at, OF_THE_TABLE
        )
        self.when = [at for at in (self.date, self.event, self.round) if at is not None]
        of_a_side = (Heading.SIDE, Heading.NUMBER, *PARTNERS)
        sides = range(columns.sides)
        self.sides = [[columns.at(heading, side) for heading in of_a_side] for side in sides]
        self.scores = [columns.at(Heading.SCORE, side) for side in sides]
        self.places = [columns.at(Heading.PLACE, side) for side in sides]
        self.has_partners = columns.at(Heading.PARTNER, 0) is not None
        self.read_side, self.read_date = cache(_side), cache(read_date)
        self.read_whole, self.read_event = cache(_whole), cache(_event)
        self.read_round = cache(_round)

    def is_table(self, row: TextRow) -> bool:
        """Titles, totals, notes and byes are not, nor is the header when it comes again."""
        if not self._is_below_header(row):
            return False
        named = [name for at, *_ in self.sides if (name := row.cell(at))]
        if len(named) > 1:
            # Bye is a surname too, so a row that gives places, as an export does, was played.
            return BYES.isdisjoint(map(str.lower, named)) or any(map(row.cell, self.places))
        is_dated = any(map(str.isdigit, row.cell(self.date)))
        return is_dated and bool(named or any(map(row.cell, self.scores)))

    def is_caption(self, row: TextRow) -> bool:
        numbered = row.cell(self.date) + row.cell(self.round)
        return self._is_below_header(row) and any(map(str.isdigit, numbered))

    def _is_below_header(self, row: TextRow) -> bool:
        header = self.columns.header
        return row.number > header.number and row.cells != header.cells

    def events(self, body: Sequence[TextRow], day_first: bool | None) -> list[SheetEvent]:
        if day_first is None:
            first_rows: dict[str, int] = {}
            for row in body:
                first_rows.setdefault(row.cell(self.date), row.number)
            day_first = is_day_first(first_rows)
        names, rows = dict[tuple[date, str], str](), defaultdict(list)
        for row in body:
            try:
                check_width(row, self.columns.header)
                day = self.read_date(row.cell(self.date), day_first)
                name, key = self.read_event(row.cell(self.event) or day.isoformat())
            except Malformed as refusal:
                self.causes[row.number] = refusal.phrase
            else:
                names.setdefault((day, key), name)
                rows[day, key].append(row)
        events = [SheetEvent(key[0], names[key], self._tables(own)) for key, own in rows.items()]
        return sorted(events, key=lambda event: event.day)

    def _tables(self, rows: Sequence[TextRow]) -> list[SheetTable]:
        named = [name for row in rows for at, *_ in self.sides if (name := row.cell(at))]
        in_one_cell = not self.has_partners and hold_pairs(named, expected=True)
        tables = []
        for row in rows:
            try:
                tables.append(self._table(row, in_one_cell))
            except Malformed as refusal:
                self.causes[row.number] = refusal.phrase
        return tables

    def _table(self, row: TextRow, in_one_cell: bool) -> SheetTable:
        sides = [self.read_side(in_one_cell, *map(row.cell, side)) for side in self.sides]
        scores, places = ([row.cell(at) for at in each] for each in (self.scores, self.places))
        seated = [at for at, side in enumerate(sides) if side or scores[at] or at < 2]
        for at in seated:
            _check_side(sides[at], scores[at], at)
        if len({len(sides[at]) for at in seated}) > 1:
            raise unreadable(
                say("One side is a pair and another is not. Put “&” between partners.")
            )
        target = row.cell(self.target)
        return SheetTable(
            row.number,
            self.read_round(row.cell(self.round)),
            [sides[at] for at in seated],
            [self.read_whole(scores[at], Heading.SCORE, 0, MAX_SCORE) for at in seated],
            [self.read_whole(places[at], Heading.PLACE, 1, 10) for at in seated if any(places)],
            row.cell(self.game),
            None
            if cells.is_nothing(target)
            else self.read_whole(target, Heading.TARGET, 1, MAX_SCORE),
            _is_yes(row.cell(self.low_wins)),
        )


def _event(cell: str) -> tuple[str, str]:
    return clean_name(cell), name_key(cell)


def _side(
    in_one_cell: bool, name: str, number: str, partner: str, partners_number: str
) -> list[Who]:
    names = read_pair(name)[1] if in_one_cell and name else [name, partner]
    if len(names) == 2 and in_one_cell and "&" in number:
        number, _, partners_number = map(str.strip, number.partition("&"))
    return [
        Who(cells.read_name(name), cells.read_member_number(number))
        for name, number in zip(names, (number, partners_number), strict=False)
        if name not in NO_PARTNER and name
    ]


def _check_side(players: Sequence[Who], score: str, side: int) -> None:
    if not players:
        phrase = say("Side %(side)s has no names. Add them, or delete the row.", side=SIDES[side])
        raise unreadable(phrase)
    if not score:
        phrase = say("Side %(side)s has no score. Add it, or delete the row.", side=SIDES[side])
        raise unreadable(phrase)


def _whole(cell: str, heading: Heading, least: int, most: int) -> int:
    number = cells.number_in(cell)
    if number is not None and cells.AMBIGUOUS.fullmatch(cell):
        number = float(re.sub("[.,]", "", cell))  # a score has no decimals, so these are thousands
    if number is None or number % 1 or not least <= number <= most:
        values = {"text": printable(cell[:40]), "least": least, "most": most}
        raise unreadable(Phrase(NOT_WHOLE[heading].template, values))
    return int(number)


def _round(cell: str) -> int | None:
    if cells.is_nothing(cell):
        return None
    if (number := cells.number_in(cell)) is not None and number % 1 == 0:
        return int(number)
    if found := ROUND.fullmatch(fold(cell[:40])):
        return int(found[1])
    raise unreadable(say("The round “%(text)s” is not a number.", text=printable(cell[:40])))


def _is_yes(cell: str) -> bool:
    word = cell and fold(cell[:40])
    if word not in YES and word not in NO:
        raise unreadable(say("“%(text)s” is neither yes nor no.", text=printable(cell[:40])))
    return word in YES


def _notes(columns: Columns, events: Sequence[SheetEvent]) -> Iterator[Phrase]:
    if columns.is_two_by_two:
        yield say("Players 1 and 2 are partners, against players 3 and 4.")
    if ignored := columns.ignored:
        yield say("These columns are ignored: %(columns)s", columns=", ".join(ignored))
    named = {event.day for event in events if event.name != event.day.isoformat()}
    for event in events:
        if event.day in named and event.name == event.day.isoformat():
            cause = say("No event is named, so this is not part of the others of its date.")
            yield on_row(event.tables[0].row, cause)


def _as_above(
    typed: Sequence[TextRow], filled: Sequence[TextRow], tables: set[int]
) -> list[Phrase]:
    pairs = zip(typed, filled, strict=True)
    first = next((row for row, now in pairs if row is not now and row.number in tables), None)
    cause = say("Here and below, a date, event or round that is left out is the one above it.")
    return [on_row(first.number, cause)] if first else []


def _no_results() -> Malformed:
    return unreadable(say("There are no results in this file."))
