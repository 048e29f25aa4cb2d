from django.apps import AppConfig
from django.db.models.signals import post_migrate


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.appendonly import install_triggers

        post_migrate.connect(install_triggers, sender=self)
