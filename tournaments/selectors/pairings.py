"""Which pairings there are, and who sits at them."""

from collections import defaultdict
from collections.abc import Iterable
from uuid import UUID

from django.db.models import Q, QuerySet

from games.base.phrases import say
from games.base.refusals import Conflict, NotFound
from tournaments.accounts.callers import Caller
from tournaments.clubs.selectors import is_organiser, own_players, readable_clubs
from tournaments.models import Entry, Member, Pairing, Play, Result, Round, Seat, Stage, Tournament
from tournaments.models.rounds import PairingQuerySet
from tournaments.selectors.table_rows import Sides, Table, in_order, tables


def published_pairings(tournament: Tournament) -> PairingQuerySet:
    """In the order of play."""
    return in_order(Pairing.objects.filter(tournament=tournament).shown())


def disputed_tables(tournament: Tournament) -> list[Table]:
    twice_reported = tournament.pairings.ready().filter(last_number__gte=2)
    return [table for table in tables(in_order(twice_reported)) if table.disputed]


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


def open_tables_of(entry: Entry) -> QuerySet[Pairing]:
    return Pairing.objects.of_entry(entry.id).ready()


def lost_by_leaving(entry: Entry) -> PairingQuerySet:
    """The entry's open matches that its withdrawal settles.

    A table with real tiles is left for the organiser, as its sheet may just not have been typed in
    yet. That is not so if it cannot count, or where all the rounds are drawn at once.
    """
    whole = [stage for stage in entry.tournament.stages.all() if stage.plan.is_drawn_whole]
    at_once = Q() if entry.annulled else Q(play=Play.ONLINE) | Q(stage__in=whole)
    return Pairing.objects.of_entry(entry.id).open().filter(at_once)


def stand_ins(pairing: Pairing) -> QuerySet[Seat]:
    """The seats of those who have a bye in its round and group, and so can replace an absentee."""
    byes = pairing.round.pairings.filter(result__kind=Result.Kind.BYE, group=pairing.group)
    return Seat.objects.filter(pairing__in=byes, entry__withdrawn=False)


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
        raise no_such_table()
    return pairing


def no_such_table() -> NotFound:
    return NotFound("not_found", say("There is no such table."))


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
    """The side that the caller plays on at this table, and as which player.

    At a fixture, only a captain has one.
    """
    if pairing.tournament.is_league:
        led = pairing.seats.filter(entry__captain__in=own_players(caller))
        return led.values_list("side", "entry__captain").first()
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
    pairings = Pairing.objects.filter(id__in=seats.values("pairing"))
    return tables(in_order(pairings.shown()))


def current_tables(caller: Caller) -> list[Table]:
    """Where the caller is now in each running tournament: the open table, or else the latest."""
    by_tournament = defaultdict(list)
    for table in own_tables(caller):
        by_tournament[table.tournament_id].append(table)
    return [next_to_play(own) or own[-1] for own in by_tournament.values()]


def next_to_play(own: Iterable[Table]) -> Table | None:
    """Of one player's open tables, one that has begun, or else the first."""
    ready = (table for table in own if table.is_open)
    return min(ready, key=lambda table: (not table.match_id, not table.reports), default=None)
