from django.apps import AppConfig


class MailConfig(AppConfig):
    name = "tournaments.mail"

    def ready(self) -> None:
        from tournaments.mail.services import occasions, subscribing
        from tournaments.signals import logged, player_gone

        logged.connect(occasions.on_logged)
        player_gone.connect(subscribing.on_player_gone)
