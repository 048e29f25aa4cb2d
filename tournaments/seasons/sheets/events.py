"""Arranges the rows of one date and event as a tournament's entries, stages and rounds."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date
from operator import gt
from typing import NamedTuple
from uuid import UUID

from games.base.phrases import Phrase, say
from games.base.refusals import Refusal
from games.engine import Rules
from tournaments.clubs.lists.rows import UnreadableList, on_row, unreadable
from tournaments.clubs.names import label
from tournaments.pairing import MAX_ENTRIES
from tournaments.seasons.sheets.games import game_of
from tournaments.seasons.sheets.reader import SheetEvent, SheetTable, Who

MAX_ROUNDS = 10_000
MAX_STAGES = 200
MAX_GRID = 1_000_000  # entries times rounds, which is what ranking an event costs


class PastTable(NamedTuple):
    """`sides` has entries, each by its index in the event's."""

    row: int
    sides: list[list[int]]
    scores: list[int]
    places: list[int]


@dataclass(frozen=True, slots=True)
class PastStage:
    game: Rules
    rounds: defaultdict[int, list[PastTable]] = field(default_factory=lambda: defaultdict(list))


@dataclass(frozen=True, slots=True)
class PastEvent:
    """It has one stage, unless its rows differ in their target."""

    day: date
    name: str
    entries: list[tuple[UUID, ...]]
    stages: list[PastStage]
    notes: list[Phrase]

    @property
    def game(self) -> Rules:
        return self.stages[0].game

    @property
    def tables(self) -> list[PastTable]:
        return [each for stage in self.stages for own in stage.rounds.values() for each in own]


class _Row(NamedTuple):
    table: SheetTable
    sides: list[tuple[UUID, ...]]

    @property
    def players(self) -> list[UUID]:
        return [player for side in self.sides for player in side]


def arrange(event: SheetEvent, ids: Mapping[Who, UUID], preset: str | None) -> PastEvent:
    """Every player's matches keep their order, so that the sheet decides the ratings."""
    rows = [
        _Row(table, [tuple([ids[who] for who in side]) for side in table.sides])
        for table in event.tables
    ]
    _require_one_seat_each(rows, ids)
    entries, rounds = _entries(rows), _rounds(rows)
    entry_of = {player: index for index, entry in enumerate(entries) for player in entry}
    games, stages, reached = _games(event.tables, preset), list[PastStage](), dict[UUID, int]()
    for round, row in sorted(zip(rounds, rows, strict=True), key=lambda each: each[0]):
        game, players = games[_game_key(row.table)], row.players
        stage = _stage_for(game, stages, max([reached.get(player, 0) for player in players]))
        reached.update(dict.fromkeys(players, stage))
        sides = [list(dict.fromkeys([entry_of[player] for player in side])) for side in row.sides]
        table = PastTable(row.table.row, sides, row.table.scores, _places(row.table, game))
        stages[stage].rounds[round].append(table)
        if len(stages) > MAX_STAGES:
            break
    _require_room(event, len(entries), stages)
    return PastEvent(event.day, event.name, entries, stages, [*_repeats(rows), *_clash(rows)])


def _require_one_seat_each(rows: Sequence[_Row], ids: Mapping[Who, UUID]) -> None:
    causes = {}
    for row in rows:
        if len(set(players := row.players)) < len(players):
            named = (who for side in row.table.sides for who in side)
            twice = next(who for who in named if players.count(ids[who]) > 1)
            causes[row.table.row] = say("%(name)s is at this table twice.", name=label(twice.name))
    if causes:
        raise UnreadableList(causes)


def _entries(rows: Sequence[_Row]) -> list[tuple[UUID, ...]]:
    """The pairs if nobody changes partner, and otherwise single players."""
    sides: dict[frozenset[UUID], tuple[UUID, ...]] = {}
    for row in rows:
        for side in row.sides:
            sides.setdefault(frozenset(side), side)
    players = dict.fromkeys(player for side in sides.values() for player in side)
    are_fixed = all(len(side) == 2 for side in sides) and len(players) == 2 * len(sides)
    return list(sides.values()) if are_fixed else [(player,) for player in players]


def _rounds(rows: Sequence[_Row]) -> list[int]:
    """As they are given, or else each table in the round after its players' last."""
    given = [row.table.round for row in rows if row.table.round is not None]
    if len(given) == len(rows):
        return given
    if given:
        cause = say("The round is missing. Give it on every row of an event, or on none.")
        raise UnreadableList({row.table.row: cause for row in rows if row.table.round is None})
    rounds, last = [], dict[UUID, int]()
    for row in rows:
        rounds.append(1 + max([last.get(player, 0) for player in row.players]))
        last.update(dict.fromkeys(row.players, rounds[-1]))
    return rounds


def _game_key(table: SheetTable) -> tuple[object, ...]:
    return table.game, table.target, table.low_wins


def _games(tables: Sequence[SheetTable], preset: str | None) -> dict[tuple[object, ...], Rules]:
    pairs = any(len(table.sides[0]) == 2 for table in tables)
    sides = max(len(table.sides) for table in tables)
    games: dict[tuple[object, ...], Rules] = {}
    for table in tables:
        if (key := _game_key(table)) not in games:
            with _at_row(table):
                games[key] = game_of(table, preset, pairs=pairs, sides=sides)
                if games[key].preset != games[_game_key(tables[0])].preset:
                    raise unreadable(say("An event has one game, and this row names another."))
    return games


@contextmanager
def _at_row(table: SheetTable) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise UnreadableList({table.row: refusal.phrase}) from refusal


def _stage_for(game: Rules, stages: list[PastStage], earliest: int) -> int:
    for index in range(earliest, len(stages)):
        if stages[index].game == game:
            return index
    stages.append(PastStage(game))
    return len(stages) - 1


def _places(table: SheetTable, game: Rules) -> list[int]:
    if not table.places:
        return list(game.places_by_totals(table.scores))
    return [1 + sum(other < own for other in table.places) for own in table.places]


def _require_room(event: SheetEvent, entries: int, stages: Sequence[PastStage]) -> None:
    rounds = sum(len(stage.rounds) for stage in stages)
    sizes = (entries, rounds, len(stages), entries * rounds)
    if any(map(gt, sizes, (MAX_ENTRIES, MAX_ROUNDS, MAX_STAGES, MAX_GRID))):
        cause = say(
            "This event is too large for one tournament, with %(entries)s entries and %(rounds)s "
            "rounds. Give its parts different names.",
            entries=entries,
            rounds=rounds,
        )
        raise UnreadableList({event.tables[0].row: cause})


def _repeats(rows: Sequence[_Row]) -> Iterator[Phrase]:
    """A row may have been pasted twice, but a series can also repeat a score."""
    firsts: dict[object, int] = {}
    for table, sides in rows:
        first = firsts.setdefault((table.round, *sides, *table.scores), table.row)
        if first != table.row:
            yield on_row(
                table.row, say("It is the same as row %(row)s, and counts too.", row=first)
            )


def _clash(rows: Sequence[_Row]) -> Iterator[Phrase]:
    """The first who has two different tables in a round. A row with places is from an export."""
    seated: dict[tuple[int, UUID], _Row] = {}
    for row in rows:
        if (round := row.table.round) is None or row.table.places:
            continue
        for seat, player in enumerate(row.players):
            if (first := seated.setdefault((round, player), row)).sides != row.sides:
                name = label([who for side in row.table.sides for who in side][seat].name)
                cause = say(
                    "%(name)s also plays this round in row %(row)s. Both count.",
                    name=name,
                    row=first.table.row,
                )
                yield on_row(row.table.row, cause)
                return
