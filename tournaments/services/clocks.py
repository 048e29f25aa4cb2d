"""The time that tables have to play in. The caller holds the tournament's lock.

Each table has a clock. A round's tables share a time if they open together, but a knockout's open
one by one. The round's own clock is the last to run out, so it starts by itself only once
none of its tables is waiting.
"""

from datetime import datetime, timedelta

from django.db.models import Max, Min, Q, QuerySet
from django.utils import timezone

from games.messaging import heartbeat
from tournaments.accounts.callers import OPERATOR, Caller
from tournaments.matches.services import refereeing
from tournaments.models import Action, Pairing, Round, Tournament
from tournaments.selectors.tournaments import round_minutes
from tournaments.services import online
from tournaments.services.locking import remind, show
from tournaments.services.log import append, line, log
from tournaments.services.skipped_time import played_online


def start_clocks(tournament: Tournament, opening: QuerySet[Pairing]) -> None:
    """Give the full time to those of these tables that have no clock yet."""
    fresh = opening.filter(status=Pairing.Status.READY, ends_at=None, time_called=False)
    now = timezone.now()
    for round in Round.objects.filter(id__in=fresh.values("round")).select_related("stage"):
        usual = None if round.stage.plan.all_at_once else round_minutes(tournament, round.stage)
        minutes = usual or round.minutes
        if not (minutes or round.time_called):
            continue
        tables = fresh.filter(round=round) if round.stage.is_knockout else _begun(round)
        _wind(tournament, tables, _after(now, minutes))
        if round.ends_at or not round.pairings.filter(status=Pairing.Status.WAITING).exists():
            running = _running(tournament).filter(round=round)
            _wind_round(round, running.aggregate(last=Max("ends_at"))["last"])


def restart_clocks(tournament: Tournament, round: Round, minutes: int | None) -> None:
    """Give every table that has begun `minutes` from now, or with None no limit."""
    # A few minutes more for those in play must not shorten the matches that are still to open.
    round.minutes = minutes and max(minutes, round.minutes or 0)
    ends_at = _after(timezone.now(), minutes)
    _wind(tournament, _begun(round), ends_at)
    _wind_round(round, ends_at)


def forget_clocks(rounds: QuerySet[Round]) -> None:
    """Stop the clocks that still run, so that tables which open again get their full time."""
    Pairing.objects.filter(round__in=rounds, time_called=False).update(ends_at=None)
    rounds.filter(time_called=False).update(ends_at=None)


def end_time(tournament: Tournament, caller: Caller, round: Round) -> None:
    """Call time at every table of the round that has begun."""
    _call(_begun(round))
    if not round.time_called:
        round.time_called = True
        round.ends_at = min(round.ends_at or timezone.now(), timezone.now())
        round.save(update_fields=["ends_at", "time_called"])
        log(tournament, caller, Action.TIME_CALLED, round)
        show(tournament)


def end_expired(tournament: Tournament) -> None:
    """Call time wherever a clock has run out."""
    running = _running(tournament)
    expired = running.filter(ends_at__lte=timezone.now())
    for round in Round.objects.filter(id__in=expired.values("round")).select_related("stage"):
        over = expired.filter(round=round).select_related("round__stage").order_by("table")
        due = list(over)
        if _may_be_extended(round, due):
            continue
        if round.ends_at and round.pairings.ready().filter(time_called=False).count() == len(due):
            end_time(tournament, OPERATOR, round)
        else:
            _call(Pairing.objects.filter(id__in=[pairing.id for pairing in due]))
            append(tournament, [line(OPERATOR, Action.TABLE_TIME_CALLED, each) for each in due])
            show(tournament)


def next_expiry(tournament: Tournament) -> datetime | None:
    first: datetime | None = _running(tournament).aggregate(first=Min("ends_at"))["first"]
    return first


def _running(tournament: Tournament) -> QuerySet[Pairing]:
    return tournament.pairings.ready().filter(time_called=False, ends_at__isnull=False)


def _begun(round: Round) -> QuerySet[Pairing]:
    return round.pairings.exclude(status=Pairing.Status.WAITING)


def _after(now: datetime, minutes: int | None) -> datetime | None:
    return now + timedelta(minutes=minutes) if minutes else None


def _wind(tournament: Tournament, tables: QuerySet[Pairing], ends_at: datetime | None) -> None:
    tables.update(ends_at=ends_at, time_called=False)
    if ends_at:
        remind(tournament, ends_at)


def _wind_round(round: Round, ends_at: datetime | None) -> None:
    round.ends_at, round.time_called = ends_at, False
    round.save(update_fields=["ends_at", "time_called", "minutes"])


def _call(tables: QuerySet[Pairing]) -> None:
    in_play = tables.filter(status=Pairing.Status.READY)
    online.while_live(in_play.values_list("match_id", flat=True), refereeing.call_time)
    now = timezone.now()
    tables.filter(Q(ends_at=None) | Q(ends_at__gt=now)).update(ends_at=now)
    tables.update(time_called=True)


def _may_be_extended(round: Round, due: list[Pairing]) -> bool:
    """Whether an online round may have run out during a break that is still to be given back."""
    is_online = played_online(Round.objects.filter(id=round.id)).exists()
    moments = {pairing.ends_at for pairing in due if pairing.ends_at}
    return is_online and not heartbeat.has_reached(max(moments))
