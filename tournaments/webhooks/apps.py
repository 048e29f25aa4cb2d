from django.apps import AppConfig


class WebhooksConfig(AppConfig):
    name = "tournaments.webhooks"

    def ready(self) -> None:
        from tournaments.signals import logged
        from tournaments.webhooks.services.delivering import queue_news

        logged.connect(queue_news)
