from typing import Annotated

from django.db import connection
from django_typer.management import TyperCommand
from typer import BadParameter, Option

from config.celery import app, require_redis
from config.server.background import QUEUES


class Command(TyperCommand):
    help = "Run a Celery worker, which plays the bots and draws the rounds. Needs REDIS_URL."

    def handle(
        self,
        queues: Annotated[str, Option(help="The queues to work on.")] = ",".join(QUEUES),
        concurrency: Annotated[
            int | None, Option(min=1, help="Worker processes; one for each core by default.")
        ] = None,
    ) -> None:
        require_redis()
        if not set(queues.split(",")) <= set(QUEUES):
            raise BadParameter(f"the queues are {' and '.join(QUEUES)}.", param_hint="--queues")
        connection.close()  # forked processes must not share it
        self.stdout.write(f"Working on {queues}.")
        self.stdout.flush()
        alone = ["--without-heartbeat", "--without-mingle", "--without-gossip"]
        processes = [f"--concurrency={concurrency}"] if concurrency else []
        app.start(["--quiet", "worker", f"--queues={queues}", *alone, *processes])
