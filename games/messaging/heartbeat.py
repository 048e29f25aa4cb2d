"""Knows whether players could reach the service, so that an outage costs nobody a time-out."""

from datetime import datetime, timedelta

from django.db.models import Case, F, Value, When
from django.utils import timezone

from games.models import Heartbeat

WEB = "web"
EVERY = timedelta(seconds=1)
OUTAGE = timedelta(seconds=3)  # a longer silence is a break


def beat(process: str, *, after_break: bool = False) -> None:
    now = timezone.now()
    up_since = Case(When(seen_at__lt=now - OUTAGE, then=Value(now)), default=F("up_since"))
    known = Heartbeat.objects.filter(process=process).update(
        seen_at=now, up_since=now if after_break else up_since
    )
    if not known:
        Heartbeat.objects.get_or_create(process=process, defaults={"up_since": now, "seen_at": now})


def was_up(start: datetime, end: datetime) -> bool | None:
    """Whether a web process ran all through that time; None if the next beat will tell."""
    web = Heartbeat.objects.filter(process=WEB).first()
    if web is None or web.up_since > start:
        return False
    if web.seen_at >= end:
        return True
    return None if web.seen_at > timezone.now() - OUTAGE else False
