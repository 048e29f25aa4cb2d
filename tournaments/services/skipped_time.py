"""Moves the clocks on after a break in the service, so that they keep the time they had left."""

from datetime import datetime, timedelta

from django.db.models import F, Q, QuerySet

from games import clock
from games.models import LIVE
from tournaments.clubs.models import Club
from tournaments.clubs.services.clubs import lock_club
from tournaments.matches.models import ClubMatch
from tournaments.models import Pairing, Play, Round, Tournament
from tournaments.services.locking import locked, show, wake


def on_time_skipped(since: datetime, by: timedelta, **_: object) -> None:
    """`by` is negative if the machine's clock was set back."""
    ticking = Q(time_called=False, ends_at__gt=since)
    timed = Pairing.objects.filter(ticking)
    running = Round.objects.filter(status=Round.Status.PUBLISHED, id__in=timed.values("round"))
    if by > timedelta(0):  # real tiles were played on meanwhile
        running = played_online(running)
    waiting = Tournament.objects.filter(due_at__isnull=False) if by < timedelta(0) else []
    affected = {*running.values_list("tournament", flat=True), *(each.id for each in waiting)}
    for tournament_id in sorted(affected):
        with locked(tournament_id) as tournament:
            rounds = running.filter(tournament=tournament)
            rounds.filter(ticking).update(ends_at=F("ends_at") + by)
            timed.filter(round__in=rounds).update(ends_at=F("ends_at") + by)
            show(tournament)
            wake(tournament)
    # Whoever locks several of a club's matches takes the club's lock first.
    hosts = ClubMatch.objects.filter(match__status__in=LIVE).values("club")
    for club in Club.objects.filter(id__in=hosts).order_by("id"):
        lock_club(club)
    clock.shift(since, by)


def played_online(rounds: QuerySet[Round]) -> QuerySet[Round]:
    online = Pairing.objects.filter(status=Pairing.Status.READY, play=Play.ONLINE)
    return rounds.filter(id__in=online.values("round"))
