"""The Celery application, shared by the worker, the scheduler and whoever sends tasks."""

from celery import Celery
from celery.signals import task_prerun
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import close_old_connections

app = Celery("boneyard")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()


@task_prerun.connect
def check_connection(**_: object) -> None:
    """Let a worker that keeps its connection outlive a restart of the database."""
    close_old_connections()


def require_redis() -> None:
    if not settings.REDIS_URL:
        raise ImproperlyConfigured(
            "This needs REDIS_URL. Without it, `boneyard serve` runs the worker and the sweeper."
        )
