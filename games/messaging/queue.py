"""Queues work for the Celery worker, by task name."""

from datetime import datetime, timedelta
from functools import partial

from celery import current_app
from django.conf import settings
from django.db.models import Q
from django.utils import timezone
from redis import RedisError

from games.messaging import best_effort
from games.messaging.feed import redis_client

PAIRING, BOTS = "pairing", "bots"
CLOGGED = 2000  # tasks in one queue
LEASE = timedelta(seconds=5)
_worker_in_process = False


def use_worker_in_process() -> None:
    global _worker_in_process
    _worker_in_process = True


def reaches_worker() -> bool:
    """Whether a task sent from this process can reach a worker.

    It cannot from a command beside an embedded server. The server's sweeper finds that work.
    """
    return bool(settings.REDIS_URL) or _worker_in_process


def send(task_name: str, *args: object) -> None:
    """Queue a task once the transaction has committed."""
    if reaches_worker():
        best_effort.after_commit(partial(_publish, task_name, args))


def lease() -> datetime | None:
    """The time until which the sweeper waits for a task that is sent now, before resending it."""
    return timezone.now() + LEASE if reaches_worker() else None


def is_clogged(name: str) -> bool:
    """Whether so many tasks wait in Redis that sending them again would only fill it."""
    try:
        return bool(settings.REDIS_URL) and redis_client().llen(name) >= CLOGGED
    except (RedisError, OSError):
        return False  # sending will fail in its own way


def unleased() -> Q:
    """A filter for rows that are due, and whose last task has had its time or was never sent."""
    return Q(leased_until=None) | Q(leased_until__lte=timezone.now())


def overdue() -> Q:
    return Q(due_at__lte=timezone.now()) & unleased()


def _publish(task_name: str, args: tuple[object, ...]) -> None:
    current_app.send_task(task_name, args, retry=False, ignore_result=True)
