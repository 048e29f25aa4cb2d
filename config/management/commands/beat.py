from django_typer.management import TyperCommand

from config.celery import app, require_redis


class Command(TyperCommand):
    help = "Run Celery's scheduler, which has the workers sweep every second. Needs REDIS_URL."

    def handle(self) -> None:
        require_redis()
        self.stdout.write("Sweeping every second.")
        self.stdout.flush()
        app.start(["--quiet", "beat", "--scheduler=config.operations.scheduler:SweepScheduler"])
