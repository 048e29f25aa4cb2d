"""How each part of an installation is doing."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any, Literal

from django.conf import settings
from django.db import DatabaseError, InterfaceError, connection
from django.db.models import Count, Min, QuerySet
from django.utils import timezone
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from config.operations import workers
from config.operations.logs import first_line
from games.messaging.heartbeat import WEB
from games.models import Heartbeat, Match
from tournaments.models import Pairing, Tournament
from tournaments.services.result_store import awaiting_result

BEAT = "beat"


@dataclass(frozen=True, slots=True)
class Part:
    state: Literal["up", "partly", "down", "unknown", "unused"]
    detail: str
    # For a queue: how many matches or tournaments wait for a worker, and the longest wait.
    waiting: int | None = None
    behind_seconds: float | None = None

    @property
    def is_well(self) -> bool:
        return self.state in ("up", "unused")


def parts() -> dict[str, Part]:
    database = _database()
    found = {"database": database, "redis": _redis()}
    for name in (WEB, BEAT, *BACKLOGS):
        found[name] = _process(name) if database.is_well else Part("unknown", "needs the database")
    return found


def ping_redis() -> None:
    _client(settings.REDIS_URL).ping()


@cache
def _client(url: str) -> Redis:
    client: Redis = Redis.from_url(
        url, socket_timeout=2, socket_connect_timeout=2, retry=Retry(NoBackoff(), 0)
    )
    return client


def _database() -> Part:
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite" and not Path(name).exists():
        return Part("down", f"there is no {name}")
    try:
        if Heartbeat._meta.db_table not in connection.introspection.table_names():
            return Part("down", f"{name} has no tables; `boneyard serve` makes them")
    except (DatabaseError, InterfaceError) as error:
        return Part("down", first_line(error))
    return Part("up", f"{connection.display_name}, {name}")


def _redis() -> Part:
    if not settings.REDIS_URL:
        return Part("unused", "REDIS_URL is not set")
    try:
        ping_redis()
    except (RedisError, OSError) as error:
        return Part("down", str(error))
    return Part("up", "answers")


def _process(name: str) -> Part:
    now = timezone.now()
    last = Heartbeat.objects.filter(process=name).values_list("seen_at", flat=True).first()
    state: Literal["up", "partly", "down"] = (
        "up" if last and now - last <= workers.SILENCE else "down"
    )
    detail = f"seen {max(0, (now - last).total_seconds()):.0f} s ago" if last else "never seen"
    if name not in BACKLOGS:
        return Part(state, detail)
    if state == "up" and (missing := workers.missing(name)):
        state, detail = "partly", f"{detail}; silent: {', '.join(missing)}"
    backlog = BACKLOGS[name](now)
    waiting = sum(each["count"] for each in backlog)
    behind = (now - min(each["oldest"] or now for each in backlog)).total_seconds()
    return Part(state, f"{detail}; {waiting} waiting, {behind:.1f} s behind", waiting, behind)


def _due(rows: QuerySet[Any], since: str, now: datetime) -> dict[str, Any]:
    return rows.filter(**{f"{since}__lte": now}).aggregate(count=Count("*"), oldest=Min(since))


# The rows say what is due, so these hold even when Redis has lost the tasks.
BACKLOGS: dict[str, Callable[[datetime], list[dict[str, Any]]]] = {
    "bots": lambda now: [_due(Match.objects.all(), "due_at", now)],
    "pairing": lambda now: [
        _due(Tournament.objects.all(), "due_at", now),
        _due(awaiting_result(Pairing.objects.all()), "match__ended_at", now),
    ],
}
