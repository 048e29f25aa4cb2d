from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class TournamentsConfig(AppConfig):
    name = "tournaments"
    verbose_name = _("Tournaments")

    def ready(self) -> None:
        from games.signals import match_ended, time_skipped
        from tournaments.services.progress import on_match_ended
        from tournaments.services.skipped_time import on_time_skipped

        match_ended.connect(on_match_ended)
        time_skipped.connect(on_time_skipped)
