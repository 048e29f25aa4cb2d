"""A player's own tournaments, and their entry in one. A whole hall asks, so most is prepared."""

from collections.abc import Iterable, Sequence
from uuid import UUID

from django.db.models import F, Max, OuterRef, Q, QuerySet, Subquery

from games.prepared import Prepared
from tournaments.accounts.callers import Caller
from tournaments.clubs.models import Player
from tournaments.clubs.selectors import OWN_PLAYERS, own_players, whose
from tournaments.models import Appearance, Member, Penalty, Tournament
from tournaments.selectors.tournaments import coming_up

FINISHED_LISTED = 30
COMING_LISTED = 3

_ENTERED = Member.objects.filter(player__in=OWN_PLAYERS).values("tournament")


def _last_played_first() -> QuerySet[Tournament]:
    played = Appearance.objects.filter(player__in=OWN_PLAYERS)
    here = played.filter(entry__tournament=OuterRef("id")).values("entry__tournament")
    last = Subquery(here.annotate(last=Max("result__created_at")).values("last"))
    own = Q(id__in=_ENTERED) | Q(id__in=played.values("entry__tournament"))
    events = Tournament.objects.filter(own).alias(last_played=last)
    return events.order_by(F("last_played").desc(nulls_last=True), "starts_at", "-created_at")


_UNFINISHED = Prepared(_last_played_first().exclude(status=Tournament.Status.FINISHED))
_FINISHED = Prepared(
    _last_played_first().filter(status=Tournament.Status.FINISHED)[:FINISHED_LISTED]
)
_AT_OWN_CLUBS = Tournament.objects.filter(club__in=OWN_PLAYERS.values("club"))
_COMING = Prepared(coming_up(_AT_OWN_CLUBS.exclude(id__in=_ENTERED))[:COMING_LISTED])


def own_tournaments(caller: Caller, players: Sequence[Player]) -> list[Tournament]:
    """Those that the caller's players are entered in or have played in, the finished ones last.

    Otherwise the last played comes first.
    """
    return _at_clubs(players, _UNFINISHED.all(**whose(caller)) + _FINISHED.all(**whose(caller)))


def next_at_own_clubs(caller: Caller, players: Sequence[Player]) -> list[Tournament]:
    """What is coming up at the clubs of the caller's players without them, soonest first."""
    return _at_clubs(players, _COMING.all(**whose(caller)))


def _at_clubs(players: Iterable[Player], tournaments: list[Tournament]) -> list[Tournament]:
    clubs = {player.club_id: player.club for player in players}
    own = [each for each in tournaments if each.club_id in clubs]
    for tournament in own:
        tournament.club = clubs[tournament.club_id]
    return own


def own_entry_number(caller: Caller, tournament: Tournament) -> int | None:
    members = Member.objects.filter(tournament=tournament, player__in=own_players(caller))
    return members.values_list("entry__number", flat=True).first()


def penalties_in_force(entry_id: UUID) -> QuerySet[Penalty]:
    return Penalty.objects.filter(entry=entry_id, revoked=False).order_by("created_at")
