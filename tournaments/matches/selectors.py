"""Who may see which match, and what they see of it."""

from bisect import bisect_right
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias
from uuid import UUID

from django.db.models import IntegerField, Prefetch, Q, QuerySet

from games import engine
from games import selectors as games
from games.engine import State
from games.models import LIVE, Match
from games.prepared import Blank, Prepared
from tournaments.accounts.callers import Caller, require_known
from tournaments.clubs.models import Club, Player
from tournaments.clubs.names import label
from tournaments.clubs.selectors import OWN_PLAYERS, member_clubs, own_players, whose
from tournaments.matches.models import SeatHolder

LATEST = 8
MOST_LIVE = 200

_SEQ = Blank("seq", IntegerField())
_HOLDERS = Prepared(
    SeatHolder.objects.filter(Q(until_seq=None) | Q(until_seq__gt=_SEQ), since_seq__lte=_SEQ)
    .filter(match=games.MATCH_ID)
    .order_by("number")
    .values_list(
        "player",
        "player__name",
        "player__suffix",
        "player__bot",
        "player__user",
        "since_seq",
        "first_reader",
        "notice",
    )
)

_OWN_SEATS = SeatHolder.objects.filter(player__in=OWN_PLAYERS, until_seq=None)
_OWN = Match.objects.filter(id__in=_OWN_SEATS.values("match")).order_by("-created_at", "id")
_LIVE = Prepared(_OWN.filter(status__in=LIVE)[:MOST_LIVE])
_PLAYED = Prepared(_OWN.exclude(status__in=LIVE).filter(begun=True)[:LATEST])


class Holder(NamedTuple):
    player_id: UUID
    name: str
    suffix: str
    bot: str
    user_id: UUID | None
    since_seq: int
    first_reader: UUID | None
    notice: str

    @property
    def label(self) -> str:
        return label(self.name, self.suffix)


Seatings: TypeAlias = list[list[list[Holder]]]
"""For each hand, who sat at the table at its deal and at each of its recorded moves."""


@dataclass(frozen=True, slots=True)
class SeatedMatch:
    """A match and the people around it, by seat."""

    match: Match
    holders: list[Holder]

    def seat_of(self, caller: Caller) -> int | None:
        for seat, holder in enumerate(self.holders):
            if caller.plays_as(holder.player_id, holder.user_id):
                return seat
        return None

    def view(self, state: State, seat: int | None, seq: int | None = None) -> dict[str, Any]:
        """The engine's view with the names added; `seq` is given if `state` is an earlier one."""
        match, view = self.match, engine.view(state, seat)
        is_current = seq in (None, match.seq)
        seats = [
            {"player": holder.player_id, "name": holder.name, "display_name": holder.label}
            | {"bot": bot or holder.bot or None}
            | dict(seen)
            for holder, bot, seen in zip(self.holders, match.bots, view["seats"], strict=True)
        ]
        told = [
            {"seat": n, "kind": each.notice} for n, each in enumerate(self.holders) if each.notice
        ]
        return {
            "id": match.id,
            "seq": match.seq if is_current else seq,
            **view,
            "seats": seats,
            "notices": [*view["notices"], *told],
            "move_seconds": match.move_seconds,
            "deadline": match.deadline if is_current else None,
            "your_timeouts": match.timeouts[seat] if is_current and seat is not None else 0,
        }


def readable_matches(caller: Caller) -> QuerySet[Match]:
    public = Q(hosting__friendly=False, hosting__club__private=False)
    return Match.objects.filter(public | Q(hosting__club__in=member_clubs(caller)))


def get_match(caller: Caller, match_id: UUID) -> Match:
    match = readable_matches(caller).select_related("hosting__club").filter(id=match_id).first()
    if match is None:
        raise games.no_such_match()
    return match


def table_of(match: Match, seq: int | None = None) -> SeatedMatch:
    """The table now, or as it was at `seq`."""
    rows = _HOLDERS.rows(match=match.id, seq=match.seq if seq is None else seq)
    return SeatedMatch(match, [Holder(*row) for row in rows])


def holders_by_hand(match: Match) -> Seatings:
    changes = sorted(set(match.seatings.values_list("since_seq", flat=True)))
    tables = [table_of(match, seq).holders for seq in changes]
    hands = games.recorded_seqs(match)
    return [[tables[bisect_right(changes, seq) - 1] for seq in hand] for hand in hands]


def get_table(caller: Caller, match_id: UUID) -> SeatedMatch:
    return table_of(get_match(caller, match_id))


def match_record(caller: Caller, match_id: UUID) -> dict[str, Any]:
    return games.record_of(get_match(caller, match_id))


def with_seats(matches: QuerySet[Match]) -> QuerySet[Match]:
    """Newest first, each with its club and, as `seated`, the seats as they are held now."""
    seats = SeatHolder.objects.filter(until_seq=None).select_related("player").order_by("number")
    seated = Prefetch("seatings", seats, to_attr="seated")
    matches = matches.select_related("hosting__club").prefetch_related(seated)
    return matches.order_by("-created_at", "id")


def own_seats(caller: Caller) -> QuerySet[SeatHolder]:
    require_known(caller)
    return SeatHolder.objects.filter(player__in=own_players(caller), until_seq=None)


def own_matches(caller: Caller) -> QuerySet[Match]:
    return with_seats(Match.objects.filter(id__in=own_seats(caller).values("match")))


def own_live_matches(caller: Caller) -> list[SeatedMatch]:
    return [table_of(match) for match in _LIVE.all(**whose(caller))]


def latest_played(caller: Caller) -> list[SeatedMatch]:
    return [table_of(match) for match in _PLAYED.all(**whose(caller))]


def club_matches(caller: Caller, club: Club) -> QuerySet[Match]:
    return with_seats(readable_matches(caller).filter(hosting__club=club))


def live_seats(player: Player) -> QuerySet[SeatHolder]:
    return seats_known_to(player).filter(until_seq=None)


def seats_known_to(player: Player) -> QuerySet[SeatHolder]:
    """The player's seats in live matches. One that they have left still shows them its tiles."""
    return player.seats.filter(match__status__in=LIVE)
