from django.apps import AppConfig


class MailConfig(AppConfig):
    name = "tournaments.mail"

    def ready(self) -> None:
        from tournaments.mail.services import occasions, subscribing
        from tournaments.signals import challenged, logged, player_gone

        challenged.connect(occasions.on_challenged)
        logged.connect(occasions.on_logged)
        player_gone.connect(subscribing.on_player_gone)
