from uuid import UUID

from celery import shared_task

from tournaments.seasons.services import history


@shared_task(name="seasons.catch_up")
def catch_up(club_id: str) -> None:
    history.take_a_turn(UUID(club_id))


@shared_task(name="seasons.sweep")
def sweep() -> None:
    history.sweep()
