"""Pages that only a league has."""

from django.http import Http404

from tournaments.admin.pages import Context
from tournaments.admin.scopes import TournamentPage


class LeaguePage(TournamentPage):
    in_a_league = ""

    def load(self) -> None:
        super().load()
        if not self.tournament.is_league:
            raise Http404

    def frame(self) -> Context:
        return super().frame() | {"admin": True}  # a listed fixture then links to the admin
