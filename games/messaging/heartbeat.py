"""Knows whether players could reach the service, so that an outage costs nobody a time-out."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games import signals
from games.models import Heartbeat

WEB = "web"
EVERY = timedelta(seconds=1)
OUTAGE = timedelta(seconds=3)  # a longer silence is a break


def beat(process: str, *, after_break: bool = False) -> None:
    now = timezone.now()
    own = Heartbeat.objects.filter(process=process)
    steady = own.filter(seen_at__range=(now - OUTAGE, now + OUTAGE))
    if not steady.update(seen_at=now, up_since=now if after_break else F("up_since")):
        _begin_again(process)


@transaction.atomic
def _begin_again(process: str) -> None:
    """Start, or carry on after a break: the machine slept, say, or its clock was set."""
    rows, now = Heartbeat.objects.select_for_update(), timezone.now()
    row, is_new = rows.get_or_create(process=process, defaults={"up_since": now, "seen_at": now})
    if not is_new and abs(now - row.seen_at) > OUTAGE:
        if process == WEB:
            signals.time_skipped.send(Heartbeat, since=row.seen_at, by=now - row.seen_at)
        row.up_since = row.seen_at = now
        row.save()


def has_reached(moment: datetime) -> bool:
    """Whether a wait that ends at this moment has been made longer for any break before it."""
    return not Heartbeat.objects.filter(process=WEB, seen_at__lt=moment).exists()


def was_up(start: datetime, end: datetime) -> bool | None:
    """Whether a web process ran all through that time; None if the next beat will tell."""
    web = Heartbeat.objects.filter(process=WEB).first()
    if web is None or web.up_since > start:
        return False
    if web.seen_at >= end:
        return True
    return None if web.seen_at > timezone.now() - OUTAGE else False
