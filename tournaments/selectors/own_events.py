"""A player's own tournaments, and what has happened to their entry in one."""

from collections.abc import Collection, Sequence
from uuid import UUID

from django.db.models import F, Max, OuterRef, Q, QuerySet, Subquery

from tournaments.accounts.callers import Caller
from tournaments.clubs.models import Player
from tournaments.clubs.selectors import own_players
from tournaments.models import Appearance, Member, Penalty, Result, Tournament
from tournaments.selectors.tournaments import coming_up


def own_tournaments(players: Sequence[Player]) -> QuerySet[Tournament]:
    """Those that the players are entered in or have played in, the last played first."""
    played = Appearance.objects.filter(player__in=players)
    entered = Member.objects.filter(player__in=players).values("tournament")
    here = played.filter(entry__tournament=OuterRef("id")).values("entry__tournament")
    last = here.annotate(last=Max("result__created_at")).values("last")
    own = Tournament.objects.filter(
        Q(id__in=entered) | Q(id__in=played.values("entry__tournament"))
    )
    return (
        own.select_related("club")
        .annotate(last_played=Subquery(last))
        .order_by(F("last_played").desc(nulls_last=True), "starts_at", "-created_at")
    )


def next_at_own_clubs(players: Sequence[Player]) -> QuerySet[Tournament]:
    """What is coming up at the players' clubs without them, soonest first."""
    entered = Member.objects.filter(player__in=players).values("tournament")
    clubs = Tournament.objects.filter(club__in=[player.club_id for player in players])
    return coming_up(clubs.exclude(id__in=entered)).select_related("club")


def own_entry_id(caller: Caller, tournament: Tournament) -> UUID | None:
    members = Member.objects.filter(tournament=tournament, player__in=own_players(caller))
    return members.values_list("entry", flat=True).first()


def penalties_in_force(entry_id: UUID) -> QuerySet[Penalty]:
    return Penalty.objects.filter(entry=entry_id, revoked=False).order_by("created_at")


def corrected_results(results: Collection[Result]) -> dict[UUID, Result]:
    """For each of these that corrected an earlier result, that result, by the pairing's id."""
    latest = {result.pairing_id: result.number for result in results if result.number > 1}
    earlier = Result.objects.filter(pairing__in=latest, confirmed=True).order_by("number")
    before = {each.pairing_id: each for each in earlier if each.number < latest[each.pairing_id]}
    return {pairing: result for pairing, result in before.items() if not result.reopens}
