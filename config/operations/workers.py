"""Each worker's own heartbeat, so that one which is alive cannot hide another that has died."""

import os
import socket
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.models import Heartbeat

SILENCE = timedelta(seconds=10)  # a process that says nothing for longer is down
REMEMBERED = timedelta(hours=1)


def own_names(queues: Sequence[str]) -> list[str]:
    """Such as `bots@hall-1:4711`."""
    return [f"{_here(queue)}{os.getpid()}" for queue in queues]


def take_over(queues: Sequence[str]) -> None:
    """Forget the silent workers of this machine and these queues: this one is their successor."""
    for queue in queues:
        _silent_since(timezone.now() - SILENCE).filter(process__startswith=_here(queue)).delete()


def sign_off(queues: Sequence[str]) -> None:
    Heartbeat.objects.filter(process__in=own_names(queues)).delete()


def missing(queue: str) -> list[str]:
    """The workers of a queue that have fallen silent lately, without being stopped."""
    now = timezone.now()
    gone = _silent_since(now - SILENCE).filter(
        process__startswith=f"{queue}@", seen_at__gte=now - REMEMBERED
    )
    return sorted(name.partition("@")[2] for name in gone.values_list("process", flat=True))


def forgotten() -> QuerySet[Heartbeat]:
    return _silent_since(timezone.now() - REMEMBERED).filter(process__contains="@")


def _silent_since(moment: datetime) -> QuerySet[Heartbeat]:
    return Heartbeat.objects.filter(seen_at__lt=moment)


def _here(queue: str) -> str:
    return f"{queue}@{socket.gethostname()[:64]}:"
