"""Pages about one club or one tournament. To all but its organisers, they do not exist."""

from contextlib import AbstractContextManager

from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from tournaments import selectors
from tournaments.admin.pages import AdminPage, Context, at, fingerprint
from tournaments.clubs.selectors import organised_clubs
from tournaments.models import Tournament
from tournaments.services.locking import locked


class ClubPage(AdminPage):
    def load(self) -> None:
        self.club = get_object_or_404(organised_clubs(self.caller), slug=self.kwargs["slug"])
        self.zone = self.club.zone

    def frame(self) -> Context:
        return {"club": self.club}


class TournamentPage(AdminPage):
    tab = ""
    # The name of the page that a league has in this one's place.
    in_a_league = ""

    def load(self) -> None:
        organised = selectors.organised_tournaments(self.caller)
        self.tournament: Tournament = get_object_or_404(organised, id=self.kwargs["tournament_id"])
        self.zone = self.tournament.club.zone

    def get(self, request: HttpRequest) -> HttpResponse:
        if self.in_a_league and self.tournament.is_league:
            return redirect(at(self.in_a_league, *self.kwargs.values()))
        return super().get(request)

    def lock(self) -> AbstractContextManager[object]:
        return locked(self.tournament.id)

    def frame(self) -> Context:
        tournament = self.tournament
        return {
            "pulse": self.pulse(),
            "club": tournament.club,
            "tournament": tournament,
            "tab": self.tab,
            "winners": selectors.winners(tournament),
            "has_bracket": any(stage.is_knockout for stage in tournament.stages.all()),
        }

    def pulse(self) -> str:
        """Changes whenever a page about the tournament might. Read before the page's content."""
        tournament = self.tournament
        logged = tournament.log.aggregate(last=Max("number"))["last"]
        state = (tournament.revision, tournament.draft_version, tournament.due_at is None)
        return fingerprint((state, logged, tournament.club.names_revision))
