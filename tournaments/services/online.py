"""The matches behind online tables."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from uuid import UUID

from django.db.models import QuerySet

from games.base.refusals import Conflict
from games.engine import Rules
from games.models import LIVE, Match, Status
from games.selectors import state_of
from tournaments.accounts.callers import OPERATOR, Caller
from tournaments.clubs.models import Player
from tournaments.matches.models import SeatHolder
from tournaments.matches.services.refereeing import forfeit_seat, void_match
from tournaments.matches.services.seating import hand_over_seat, open_matches
from tournaments.models import Member, Pairing, Play, Result, Seat, Stage, Tournament
from tournaments.selectors.pairings import seated
from tournaments.selectors.table_rows import Sides
from tournaments.selectors.verdicts import Verdict, forfeit, void

BATCH = 500


def send_bots_online(pairings: QuerySet[Pairing]) -> None:
    """Play these tables online if a bot sits at them, as it cannot pick up real tiles."""
    seats = Seat.objects.filter(pairing__in=pairings.filter(play=Play.TABLE).values("id"))
    with_bot = seats.filter(entry__members__player__bot__gt="").values("pairing")
    Pairing.objects.filter(id__in=with_bot).update(play=Play.ONLINE)


def deal(tournament: Tournament, pairings: QuerySet[Pairing]) -> None:
    """Open a match for each of these that is online and ready, and has none.

    Where all the rounds are open at once, a table waits until its sides have asked for the deal.
    """
    undealt = pairings.filter(status=Pairing.Status.READY, play=Play.ONLINE, match=None)
    rows = list(undealt.select_related("stage"))
    if not rows:
        return
    sides, players = seated(undealt), _players(undealt)
    by_stage = defaultdict(list)
    for pairing in rows:
        if not pairing.stage.plan.all_at_once or _all_ready(pairing, sides[pairing.id], players):
            by_stage[pairing.stage].append(pairing)
    for stage, own in by_stage.items():
        matches = open_matches(
            tournament.club,
            tournament.game_in(stage),
            [_in_seat_order(sides[pairing.id], players) for pairing in own],
            move_seconds=tournament.move_seconds,
            grace_minutes=tournament.grace_minutes,
            must_have_winner=own[0].needs_winner,
        )
        for pairing, match in zip(own, matches, strict=True):
            pairing.match = match
        Pairing.objects.bulk_update(own, ["match"], BATCH)


def _all_ready(pairing: Pairing, sides: Sides, players: Mapping[str, Sequence[Player]]) -> bool:
    """A side of built-in bots always is."""
    return all(
        index in pairing.ready_sides
        or all(player.built_in_bot for entry in side for player in players[entry])
        for index, side in enumerate(sides)
    )


def _players(pairings: QuerySet[Pairing]) -> Mapping[str, list[Player]]:
    entries = Seat.objects.filter(pairing__in=pairings.values("id")).values("entry")
    players = defaultdict(list)
    members = Member.objects.filter(entry__in=entries).select_related("player")
    for member in members.order_by("position"):
        players[str(member.entry_id)].append(member.player)
    return players


def _in_seat_order(sides: Sides, players: Mapping[str, Sequence[Player]]) -> list[Player]:
    """Partners sit opposite each other, so the sides take the seats in turn."""
    by_side = [[player for entry in side for player in players[entry]] for side in sides]
    return [player for across in zip(*by_side, strict=True) for player in across]


def _entry_in_seat(sides: Sides, seat: int) -> str:
    position, side = divmod(seat, len(sides))
    return sides[side][position % len(sides[side])]


def verdict_of(tournament: Tournament, stage: Stage, match: Match, sides: Sides) -> Verdict:
    """What an ended match comes to. The places are the match's, as a leader may have resigned."""
    if match.status == Status.VOID:
        return void(sides)
    absent = [
        _entry_in_seat(sides, seat) for seat in _forfeiting_seats(tournament.game_in(stage), match)
    ]
    if absent and len(sides) - len(absent) < 2:
        return forfeit(sides, absent, tournament.scoring_in(stage))
    return Verdict(Result.Kind.PLAYED, sides, match.scores, match.places or [], absent)


def _forfeiting_seats(game: Rules, match: Match) -> Sequence[int]:
    """The seats that forfeited. In some games, so did all who left, if that ended the match."""
    if game.ending_early_forfeits:
        leavers = state_of(match).leavers
        if match.seats - len(leavers) < 2:
            return leavers
    return list(match.forfeits)


def while_live(match_ids: Iterable[UUID | None], order: Callable[[Caller, UUID], None]) -> None:
    """Give an order to each match that is in play. One may end on its own at any moment."""
    live = Match.objects.filter(id__in=[key for key in match_ids if key], status__in=LIVE)
    for match_id in live.values_list("id", flat=True):
        try:
            order(OPERATOR, match_id)
        except Conflict as conflict:
            if conflict.code != "match_over":
                raise


def abandon(pairings: Iterable[Pairing]) -> None:
    while_live((pairing.match_id for pairing in pairings), void_match)


def forfeit_entry(pairing: Pairing, sides: Sides, entry: str) -> None:
    """At a table of three or more the others play on, and a bot plays the seat out."""
    seat = sides.index([entry])
    while_live([pairing.match_id], lambda caller, key: _forfeit_once(caller, key, seat))


def _forfeit_once(caller: Caller, match_id: UUID, seat: int) -> None:
    if seat not in Match.objects.get(id=match_id).forfeits:
        forfeit_seat(caller, match_id, seat)


def replace_player(caller: Caller, pairing: Pairing, leaving: UUID, coming: Player) -> None:
    held = SeatHolder.objects.filter(match=pairing.match_id, player=leaving, until_seq=None)
    for seat in held.filter(match__status__in=LIVE):
        try:
            hand_over_seat(caller, seat.match_id, seat.number, player=coming)
        except Conflict as conflict:
            # With nothing left to take over here, the newcomer begins in the next match.
            if conflict.code not in ("seat_left", "match_over"):
                raise
