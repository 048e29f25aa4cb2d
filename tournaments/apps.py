from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class TournamentsConfig(AppConfig):
    name = "tournaments"
    verbose_name = _("Tournaments")

    def ready(self) -> None:
        from games.signals import match_ended
        from tournaments.services.progress import on_match_ended

        match_ended.connect(on_match_ended)
