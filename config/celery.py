"""The Celery application, shared by the worker, the scheduler and whoever sends tasks."""

from celery import Celery
from celery.signals import task_prerun
from django.db import close_old_connections

app = Celery("boneyard")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()


@task_prerun.connect
def check_connection(**_: object) -> None:
    """Let a worker that keeps its connection outlive a restart of the database."""
    close_old_connections()
