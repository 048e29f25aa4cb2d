from django.apps import AppConfig

from games import signals


class MatchesConfig(AppConfig):
    name = "tournaments.matches"

    def ready(self) -> None:
        from tournaments.matches.services.leaving import end_deserted_friendly

        signals.seat_left.connect(end_deserted_friendly)
