from django.apps import AppConfig


class OffersConfig(AppConfig):
    name = "tournaments.offers"

    def ready(self) -> None:
        from tournaments.offers.services import on_player_gone
        from tournaments.signals import player_gone

        player_gone.connect(on_player_gone)
