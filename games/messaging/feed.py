"""Tells the streams that something changed. It names the thing; the database has the facts."""

from collections.abc import Callable
from functools import cache, partial
from uuid import UUID

from django.conf import settings
from redis import Redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from games.messaging import best_effort

CHANNEL = "boneyard:feed"

# Without Redis, the streams of this process listen here.
listeners: list[Callable[[str], object]] = []


def announce(kind: str, key: UUID | str, seq: int) -> None:
    """Announce, once the transaction has committed, that a match or tournament is at `seq`."""
    best_effort.after_commit(partial(_publish, f"{kind} {key} {seq}"))


def _publish(message: str) -> None:
    if settings.REDIS_URL:
        redis_client().publish(CHANNEL, message)
    else:
        for listener in listeners:
            listener(message)


def redis_client() -> Redis:
    return _redis(settings.REDIS_URL)


@cache
def _redis(url: str) -> Redis:
    client: Redis = Redis.from_url(
        url, socket_timeout=0.5, socket_connect_timeout=0.5, retry=Retry(NoBackoff(), 0)
    )
    return client
