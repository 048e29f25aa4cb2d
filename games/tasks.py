from uuid import UUID

from celery import shared_task

from games import autoplay


@shared_task(name="games.act")
def act(match_id: str, seq: int) -> None:
    autoplay.act(UUID(match_id), seq)


@shared_task(name="games.sweep")
def sweep() -> None:
    autoplay.sweep()
