"""Pairings as people read them: with names, the result that counts and the reports that wait."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, TypeAlias
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.base.phrases import say
from games.base.refusals import Conflict, NotFound
from tournaments.accounts.callers import Caller
from tournaments.clubs.selectors import is_organiser, own_players, readable_clubs
from tournaments.models import Appearance, Member, Pairing, Result, Round, Seat, Stage, Tournament
from tournaments.selectors.entries import ENTRANT_COLUMNS, Entrant, Person, entrant_from

# Entry ids by side, as results store them and the pure code takes them.
Sides: TypeAlias = list[list[str]]
# For a pairing and an entry, the players whom a substitute has since replaced, by position.
Replaced: TypeAlias = Mapping[tuple[UUID, UUID], Mapping[int, Person]]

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
    sides: tuple[tuple[Entrant, ...], ...]
    result: Result | None
    reports: tuple[Result, ...]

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
        """By side."""
        return [[player.id for entry in side for player in entry.players] for side in self.sides]

    @property
    def scores(self) -> list[int] | None:
        return (self.result and self.result.scores) or None

    @property
    def played_scores(self) -> list[int | None]:
        """By side, to show: None where nothing was played, as at a forfeit or for an absentee."""
        result = self.result
        if result is None or result.kind != Result.Kind.PLAYED:
            return [None] * len(self.sides)
        pairs = zip(result.sides, result.scores, strict=True)
        return [None if set(side) & set(result.absent) else score for side, score in pairs]

    @property
    def places(self) -> list[int] | None:
        return (self.result and self.result.places) or None

    @property
    def disputed(self) -> bool:
        return len({(tuple(report.scores), tuple(report.absent)) for report in self.reports}) > 1


def published_pairings(tournament: Tournament) -> QuerySet[Pairing]:
    """In the order of play, less the places in a bracket that nobody reaches."""
    pairings = Pairing.objects.filter(tournament=tournament).published()
    return in_order(pairings.exclude(status=Pairing.Status.UNUSED))


def in_order(pairings: QuerySet[Pairing]) -> QuerySet[Pairing]:
    return pairings.order_by("stage__number", "round__number", "position")


def tables(pairings: QuerySet[Pairing]) -> list[Table]:
    """These pairings, which may be a slice, in their order. Four queries however many."""
    rows = list(
        pairings.values_list(
            *("id", "tournament_id", "stage__number", "round__number", "position", "key"),
            *("group", "play", "status", "match_id", "table", "ends_at", "time_called"),
            "result_id",
        )
    )
    # A table may stop matching `pairings` between the queries, as an open one does with its result.
    if len(rows) <= MOST_BY_ID:
        pairings = Pairing.objects.filter(id__in=[row[0] for row in rows])
    sides = _entrants_by_side(pairings, _since_replaced(pairings))
    results = defaultdict(list)
    for result in Result.objects.filter(pairing__in=pairings.values("id")).order_by("number"):
        results[result.pairing_id].append(result)
    return [_table(row, sides[row[0]], results[row[0]]) for row in rows]


def table(pairing: Pairing) -> Table:
    return tables(Pairing.objects.filter(id=pairing.id))[0]


def _table(row: Sequence[Any], sides: dict[int, list[Entrant]], results: Sequence[Result]) -> Table:
    *columns, result_id = row
    in_bracket, status = columns[5], columns[8]
    waiting = in_bracket and status == Pairing.Status.WAITING
    return Table(  # type: ignore[misc]
        *columns,
        sides=tuple(tuple(sides.get(side, ())) for side in ((0, 1) if waiting else sorted(sides))),
        result=next((result for result in results if result.id == result_id), None),
        reports=standing_reports(results),
    )


def _since_replaced(pairings: QuerySet[Pairing]) -> Replaced:
    still = Member.objects.filter(
        entry=OuterRef("entry"), position=OuterRef("position"), player=OuterRef("player")
    )
    gone = Appearance.objects.filter(~Exists(still), result__in=pairings.values("result"))
    replaced: defaultdict[tuple[UUID, UUID], dict[int, Person]] = defaultdict(dict)
    for pairing, entry, position, player, name, bot, tag in gone.values_list(
        "result__pairing",
        "entry",
        "position",
        "player",
        "player__name",
        "player__bot",
        "player__tag",
    ):
        replaced[pairing, entry][position] = Person(player, name, bot or None, tag)
    return replaced


def _entrants_by_side(
    pairings: QuerySet[Pairing], replaced: Replaced
) -> defaultdict[UUID, dict[int, list[Entrant]]]:
    seats = Seat.objects.filter(pairing__in=pairings.values("id"))
    rows = defaultdict(list)
    for pairing, side, position, *row in seats.order_by(
        "position", "entry__members__position"
    ).values_list("pairing_id", "side", "position", *(f"entry__{c}" for c in ENTRANT_COLUMNS)):
        rows[pairing, side, position].append(row)
    sides: defaultdict[UUID, dict[int, list[Entrant]]] = defaultdict(dict)
    for (pairing, side, _), own in rows.items():
        entrant = entrant_from(own)
        if then := replaced.get((pairing, entrant.id)):
            players = tuple(then.get(at, player) for at, player in enumerate(entrant.players))
            entrant = replace(entrant, players=players)
        sides[pairing].setdefault(side, []).append(entrant)
    return sides


def standing_reports(results: Iterable[Result]) -> tuple[Result, ...]:
    """Each side's last report, unless settled or withdrawn since. `results` are in order."""
    reports: dict[int | None, Result] = {}
    for result in results:
        if result.confirmed or result.reopens:
            reports.clear()
        else:
            reports[result.reporting_side] = result
    return tuple(reports.values())


def seated(pairings: QuerySet[Pairing]) -> defaultdict[UUID, Sides]:
    """Who is at each pairing, leaving out sides that are not known yet."""
    seats = Seat.objects.filter(pairing__in=pairings.values("id")).order_by("side", "position")
    sides: defaultdict[UUID, Sides] = defaultdict(list)
    for pairing, position, entry in seats.values_list("pairing_id", "position", "entry_id"):
        if position == 0:
            sides[pairing].append([])
        sides[pairing][-1].append(str(entry))
    return sides


def players_at(pairings: QuerySet[Pairing]) -> defaultdict[str, list[UUID]]:
    """Who plays now for each entry at these pairings."""
    entries = Seat.objects.filter(pairing__in=pairings.values("id")).values("entry")
    members = Member.objects.filter(entry__in=entries).order_by("position")
    players = defaultdict(list)
    for entry, player in members.values_list("entry", "player"):
        players[str(entry)].append(player)
    return players


def sides_of(pairing: Pairing) -> Sides:
    return seated(Pairing.objects.filter(id=pairing.id))[pairing.id]


def get_pairing(caller: Caller, pairing_id: UUID) -> Pairing:
    """A published pairing, or for an organiser one in the draft too."""
    readable = Pairing.objects.filter(tournament__club__in=readable_clubs(caller))
    found = readable.select_related("tournament__club", "stage", "round").filter(id=pairing_id)
    pairing = found.exclude(round__status=Round.Status.WITHDRAWN).first()
    if pairing is None or (
        pairing.round.status == Round.Status.DRAFT
        and not is_organiser(caller, pairing.tournament.club_id)
    ):
        raise NotFound("not_found", say("There is no such table."))
    return pairing


def find_pairing(round: Round, number: int, *, settled: bool = False) -> Pairing:
    """The round's match at this table: the open one, or if `settled` one with a result, first.

    A table may have had several, and then they have to be told apart by key or id.
    """
    there = list(round.pairings.filter(table=number).order_by("position"))
    there = [each for each in there if (each.result_id is not None) == settled] or there
    if len(there) > 1:
        phrase = say(
            "Table %(table)s has had several matches in round %(round)s. Name one: %(keys)s.",
            table=number,
            round=round.number,
            keys=", ".join(each.key or str(each.id) for each in there),
        )
        raise Conflict("several_matches", phrase)
    # What has no table goes by its position, and so does a round's table that had to move.
    drawn = round.pairings.filter(Q(table=None) | Q(key=""), position=number)
    pairing = there[0] if there else drawn.first()
    if pairing is None:
        raise NotFound(
            "not_found",
            say("Round %(round)s has no table %(table)s.", round=round.number, table=number),
        )
    return pairing


def last_settled_at(stage: Stage, number: int) -> Pairing | None:
    """The stage's match at this table that got its result most lately."""
    there = Pairing.objects.filter(stage=stage, table=number).published().exclude(result=None)
    return there.select_related("result").order_by("result__created_at").last()


def result_history(pairing: Pairing) -> QuerySet[Result]:
    return pairing.results.select_related("user", "player", "remark").order_by("number")


def own_side(caller: Caller, pairing: Pairing) -> tuple[int, UUID] | None:
    """The side that the caller plays on at this table, and as which player."""
    seats = pairing.seats.filter(entry__members__player__in=own_players(caller))
    return seats.values_list("side", "entry__members__player_id").first()


def own_tables(caller: Caller, tournament: Tournament | None = None) -> list[Table]:
    """The caller's tables in one tournament, or in all that are running, in the order of play."""
    members = Member.objects.filter(player__in=own_players(caller))
    if tournament is None:
        members = members.filter(tournament__status=Tournament.Status.RUNNING)
    else:
        members = members.filter(tournament=tournament)
    seats = Seat.objects.filter(entry__in=members.values("entry"))
    pairings = Pairing.objects.filter(id__in=seats.values("pairing")).published()
    return tables(in_order(pairings.exclude(status=Pairing.Status.UNUSED)))


def current_tables(caller: Caller) -> list[Table]:
    """Where the caller is now in each running tournament: the open table, or else the latest."""
    own = sorted(own_tables(caller), key=lambda table: table.is_open)
    return list({table.tournament_id: table for table in own}.values())
