"""Pairings as people read them: with names, the result that counts and the reports that wait."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from typing import Any, TypeAlias, TypeVar
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet, UUIDField

from games.prepared import Blank, Prepared
from tournaments.formats import FORMATS
from tournaments.leagues.boards import walkover_score
from tournaments.leagues.cards import Card, players_on
from tournaments.models import (
    Appearance,
    EarlierMatch,
    Member,
    Pairing,
    Play,
    Result,
    Seat,
    Tournament,
)
from tournaments.models.cards import load_cards
from tournaments.selectors.entries import ENTRANT_COLUMNS, Entrant, Person, entrant_from
from tournaments.selectors.leagues.fixtures import is_overdue, moves_asked
from tournaments.selectors.reports import are_disputed, standing_reports
from tournaments.standings.scores import forfeit_scores

# Entry ids by side, as results store them and the pure code takes them.
Sides: TypeAlias = list[list[str]]
Rows: TypeAlias = Iterable[Sequence[Any]]
# For a pairing and an entry, the players whom a substitute has since replaced, by position.
Replaced: TypeAlias = Mapping[tuple[UUID, UUID], Mapping[int, Person]]

Pairings = TypeVar("Pairings", bound=QuerySet[Pairing])

MOST_BY_ID = 10_000  # SQLite limits a statement's parameters


@dataclass(frozen=True, slots=True)
class Table:
    """A pairing. In a bracket, a side that is not known yet is empty.

    Once there is a result, its entries have the players who sat there then. Show `number` to
    people only if it `has_table`: a bye, or a match that is not open yet, goes by its position.
    """

    id: UUID
    tournament_id: UUID
    stage: int
    round: int
    position: int
    key: str
    group: int
    play: str
    status: str
    match_id: UUID | None
    played_at: int | None
    ends_at: datetime | None
    time_called: bool
    best_of: int
    ready_sides: list[int]
    own_rules: Mapping[str, Any] | None  # the options that differ in its stage
    format: str
    starts_at: datetime | None
    own_venue: str
    moves_asked: Sequence[Mapping[str, Any]]
    sides: tuple[tuple[Entrant, ...], ...]
    result: Result | None
    reports: tuple[Result, ...]
    corrected: Result | None  # the result that this one replaced
    forfeits_are_scored: bool  # the tournament has a `forfeit_score`
    # In an online series: the id and the scores of each match before `match_id`.
    earlier: Sequence[tuple[UUID, list[int]]] = ()

    @property
    def has_table(self) -> bool:
        return self.played_at is not None

    @property
    def number(self) -> int:
        return self.played_at or self.position

    @property
    def is_bye(self) -> bool:
        return self.status == Pairing.Status.BYE

    @property
    def is_open(self) -> bool:
        return self.status == Pairing.Status.READY

    @property
    def is_annulled(self) -> bool:
        """It has an annulled entry in a round robin, and so counts as a sit-out."""
        has_one = any(entry.annulled for side in self.sides for entry in side)
        return has_one and FORMATS[self.format].can_annul

    @property
    def names(self) -> list[str]:
        """One for each side."""
        return [" & ".join(entry.name for entry in side) for side in self.sides]

    @property
    def plain_names(self) -> list[str]:
        return [" & ".join(entry.plain_name for entry in side) for side in self.sides]

    @property
    def side_ids(self) -> Sides:
        return [[str(entry.id) for entry in side] for side in self.sides]

    @property
    def player_ids(self) -> list[list[UUID]]:
        """By side. Of a fixture with a card, those who are on it."""
        if card := self.card:
            return [players_on(card, side) for side in (0, 1)]
        return [[player.id for entry in side for player in entry.players] for side in self.sides]

    @property
    def scores(self) -> list[int] | None:
        return (self.result and self.result.scores) or None

    @property
    def matches(self) -> list[list[int]] | None:
        """Of a series: each match's scores, in its result or else online so far."""
        return (self.result.matches if self.result else [own for _, own in self.earlier]) or None

    @property
    def awaits_sides(self) -> bool:
        """It is online, and is dealt once both sides have said that they are ready."""
        return self.is_open and self.play == Play.ONLINE and self.match_id is None

    @property
    def played_scores(self) -> list[int | None]:
        """By side, to show: None where nothing was played, unless a forfeit has a set score."""
        result = self.result
        if result and result.kind == Result.Kind.FORFEIT and self.forfeits_are_scored:
            return list(result.scores)
        if result is None or result.kind != Result.Kind.PLAYED:
            return [None] * len(self.sides)
        pairs = zip(result.sides, result.scores, strict=True)
        return [None if set(side) & set(result.absent) else score for side, score in pairs]

    @property
    def places(self) -> list[int] | None:
        return (self.result and self.result.places) or None

    @property
    def absentees(self) -> list[Entrant]:
        absent = self.result.absent if self.result else ()
        return [entry for side in self.sides for entry in side if str(entry.id) in absent]

    @property
    def disputed(self) -> bool:
        return are_disputed(self.reports)

    @property
    def card(self) -> Card | None:
        return (self.result and self.result.card) or None

    @property
    def venue(self) -> str:
        """A fixture's, which is its home team's unless it has been moved."""
        hosts = self.sides[0] if self.sides and not self.is_bye else ()
        return self.own_venue or "".join(team.venue for team in hosts)

    @property
    def is_overdue(self) -> bool:
        return is_overdue(self.status, self.starts_at)

    @property
    def move_requests(self) -> list[dict[str, object]]:
        teams = [side[0].id if side else None for side in self.sides] if self.moves_asked else ()
        asked = moves_asked(self.moves_asked, teams)
        return [{"side": side, **asdict(move)} for side, move in sorted(asked.items())]


def in_order(pairings: Pairings) -> Pairings:
    return pairings.order_by("stage__number", "round__number", "position")


def tables(pairings: QuerySet[Pairing]) -> list[Table]:
    """These pairings, which may be a slice, in their order. Four queries however many,
    and one more if there is an online series among them.
    """
    rows = list(_columns(pairings))
    if not rows:
        return []
    # A table may stop matching `pairings` between the queries, as an open one does with its result.
    if len(rows) <= MOST_BY_ID:
        pairings = Pairing.objects.filter(id__in=[row[0] for row in rows])
    return _assemble(rows, _seats(pairings), _since_replaced(pairings), _results(pairings))


def table(pairing: Pairing) -> Table:
    return tables(Pairing.objects.filter(id=pairing.id))[0]


def tables_of_entry(entry_id: UUID) -> list[Table]:
    """Its published tables, in the order of play."""
    rows = _ENTRY_COLUMNS.rows(entry=entry_id)
    if not rows:
        return []
    seats, replaced = _ENTRY_SEATS.rows(entry=entry_id), _ENTRY_REPLACED.rows(entry=entry_id)
    return _assemble(rows, seats, replaced, _ENTRY_RESULTS.all(entry=entry_id))


def as_it_counts(result: Result, forfeit_score: Sequence[int] | None, bye_result: str) -> Result:
    """A forfeit or a Swiss bye, with the scores that the tournament's settings now give it.

    They reach earlier rounds, and results never change, so each is stored as if neither were set.
    """
    if result.kind == Result.Kind.FORFEIT and forfeit_score:
        result = copy(result)
        result.scores = forfeit_scores(result.places, forfeit_score)
    elif result.kind == Result.Kind.BYE and bye_result == "nothing":
        result = copy(result)
        result.scores, result.places = [], []
    return result


def as_they_count(tournament: Tournament, results: Iterable[Result]) -> list[Result]:
    forfeit_score = tournament.scoring.forfeit_score
    return [as_it_counts(each, forfeit_score, tournament.bye_result) for each in results]


def _columns(pairings: QuerySet[Pairing]) -> QuerySet[Pairing, Any]:
    return pairings.values_list(
        *("id", "tournament_id", "stage__number", "round__number", "position", "key"),
        *("group", "play", "status", "match_id", "table", "ends_at", "time_called"),
        *("best_of", "ready_sides", "stage__options__rules", "stage__format"),
        *("starts_at", "venue", "move_requests"),
        *("result_id", "tournament__forfeit_score", "tournament__bye_result", "tournament__boards"),
    )


def _seats(pairings: QuerySet[Pairing]) -> QuerySet[Seat, Any]:
    seats = Seat.objects.filter(pairing__in=pairings.values("id"))
    return seats.order_by("position", "entry__members__position").values_list(
        "pairing_id", "side", "position", *(f"entry__{column}" for column in ENTRANT_COLUMNS)
    )


def _since_replaced(pairings: QuerySet[Pairing]) -> QuerySet[Appearance, Any]:
    # Naming the tournament finds one row by its index, and not all that the player has entered.
    still = Member.objects.filter(
        tournament=OuterRef("entry__tournament"),
        entry=OuterRef("entry"),
        position=OuterRef("position"),
        player=OuterRef("player"),
    )
    gone = Appearance.objects.filter(~Exists(still), result__in=pairings.values("result"))
    person = ("player", "player__name", "player__bot", "player__suffix")
    return gone.values_list("result__pairing", "entry", "position", *person)


def _results(pairings: QuerySet[Pairing]) -> QuerySet[Result]:
    return Result.objects.filter(pairing__in=pairings.values("id")).order_by("number")


_OF_ENTRY = Pairing.objects.of_entry(Blank("entry", UUIDField()))
_ENTRY_COLUMNS = Prepared(_columns(in_order(_OF_ENTRY.shown())))
_ENTRY_SEATS = Prepared(_seats(_OF_ENTRY))
_ENTRY_REPLACED = Prepared(_since_replaced(_OF_ENTRY))
_ENTRY_RESULTS = Prepared(_results(_OF_ENTRY))


def _assemble(rows: Rows, seats: Rows, gone: Rows, results: Iterable[Result]) -> list[Table]:
    results = list(results)
    load_cards(results)
    with_cards = {result.pairing_id for result in results if result.boards}
    replaced: defaultdict[tuple[UUID, UUID], dict[int, Person]] = defaultdict(dict)
    for pairing, entry, position, player, name, bot, suffix in gone:
        if pairing not in with_cards:  # whose players do not go by their places in the squad
            replaced[pairing, entry][position] = Person(player, name, bot or None, suffix)
    sides, history = _entrants_by_side(seats, replaced), defaultdict(list)
    for result in results:
        history[result.pairing_id].append(result)
    return _with_earlier_matches([_table(row, sides[row[0]], history[row[0]]) for row in rows])


def _with_earlier_matches(found: list[Table]) -> list[Table]:
    series = [table.id for table in found if table.best_of > 1 and table.match_id]
    if not series:
        return found
    rows = EarlierMatch.objects.filter(pairing__in=series).order_by("number")
    earlier = defaultdict(list)
    for pairing, match, scores in rows.values_list("pairing", "match", "match__scores"):
        earlier[pairing].append((match, scores))
    return [replace(table, earlier=earlier[table.id]) for table in found]


def _table(row: Sequence[Any], sides: dict[int, list[Entrant]], results: Sequence[Result]) -> Table:
    *columns, result_id, forfeit_score, bye_result, boards = row
    forfeit_score = forfeit_score or (boards and walkover_score(boards))
    results = [as_it_counts(result, forfeit_score, bye_result) for result in results]
    in_bracket, status = columns[5], columns[8]
    waiting = in_bracket and status == Pairing.Status.WAITING
    result = next((result for result in results if result.id == result_id), None)
    return Table(  # type: ignore[misc]
        *columns,
        sides=tuple(tuple(sides.get(side, ())) for side in ((0, 1) if waiting else sorted(sides))),
        result=result,
        reports=standing_reports(results),
        corrected=_corrected_by(result, results) if result else None,
        forfeits_are_scored=bool(forfeit_score),
    )


def _corrected_by(result: Result, results: Sequence[Result]) -> Result | None:
    earlier = [each for each in results if each.confirmed and each.number < result.number]
    return earlier[-1] if earlier and not earlier[-1].reopens else None


def _entrants_by_side(
    seats: Rows, replaced: Replaced
) -> defaultdict[UUID, dict[int, list[Entrant]]]:
    rows = defaultdict(list)
    for pairing, side, position, *row in seats:
        rows[pairing, side, position].append(row)
    sides: defaultdict[UUID, dict[int, list[Entrant]]] = defaultdict(dict)
    for (pairing, side, _), own in rows.items():
        entrant = entrant_from(own)
        if then := replaced.get((pairing, entrant.id)):
            players = tuple(then.get(at, player) for at, player in enumerate(entrant.players))
            entrant = replace(entrant, players=players)
        sides[pairing].setdefault(side, []).append(entrant)
    return sides
