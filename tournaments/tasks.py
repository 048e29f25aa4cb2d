from uuid import UUID

from celery import shared_task

from tournaments.services import progress


@shared_task(name="tournaments.catch_up")
def catch_up(tournament_id: str) -> None:
    progress.catch_up(UUID(tournament_id))


@shared_task(name="tournaments.collect")
def collect(match_id: str) -> None:
    progress.collect_match(UUID(match_id))


@shared_task(name="tournaments.sweep")
def sweep() -> None:
    progress.sweep()
