from contextlib import suppress
from uuid import UUID

from celery import shared_task

from games.base.refusals import NotFound
from tournaments.services import progress


@shared_task(name="tournaments.catch_up")
def catch_up(tournament_id: str) -> None:
    with suppress(NotFound):  # deleted since the task was sent
        progress.catch_up(UUID(tournament_id))


@shared_task(name="tournaments.collect")
def collect(match_id: str) -> None:
    progress.collect_match(UUID(match_id))


@shared_task(name="tournaments.sweep")
def sweep() -> None:
    progress.sweep()
