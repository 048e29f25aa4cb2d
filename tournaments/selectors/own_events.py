"""A player's own tournaments, and their entry in one. A whole hall asks, so most is prepared."""

from collections.abc import Iterable, Sequence
from uuid import UUID

from django.db.models import Max, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from games.prepared import Prepared
from tournaments.accounts.callers import Caller
from tournaments.clubs.models import Player
from tournaments.clubs.selectors import OWN_PLAYERS, own_players, whose
from tournaments.models import Appearance, Member, Penalty, Tournament
from tournaments.selectors.tournaments import coming_up

FINISHED_LISTED = 30
COMING_LISTED = 3

_ENTERED = Member.objects.filter(player__in=OWN_PLAYERS).values("tournament")
_PLAYED = Appearance.objects.filter(player__in=OWN_PLAYERS)
_OWN = Tournament.objects.filter(Q(id__in=_ENTERED) | Q(id__in=_PLAYED.values("entry__tournament")))


def _last_played_first(events: QuerySet[Tournament]) -> QuerySet[Tournament]:
    here = _PLAYED.filter(entry__tournament=OuterRef("id")).values("entry__tournament")
    entered = _ENTERED.filter(tournament=OuterRef("id"))
    # By the entry where there is one, since `here` reads the whole event.
    last = Coalesce(
        Subquery(
            entered.annotate(last=Max("entry__appearances__result__created_at")).values("last")
        ),
        Subquery(here.annotate(last=Max("result__created_at")).values("last")),
    )
    return events.order_by(last.desc(nulls_last=True), "starts_at", "-created_at")


_UNFINISHED = Prepared(_last_played_first(_OWN.exclude(status=Tournament.Status.FINISHED)))
_LATEST = _OWN.filter(status=Tournament.Status.FINISHED).order_by("-finished_at")[:FINISHED_LISTED]
_FINISHED = Prepared(_last_played_first(Tournament.objects.filter(id__in=_LATEST)))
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
