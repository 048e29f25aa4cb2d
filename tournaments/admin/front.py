"""The front page, and the organiser's own account."""

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from games.wording import words
from tournaments import selectors
from tournaments.accounts.callers import require_user
from tournaments.admin.pages import AdminPage, Context, as_id
from tournaments.clubs.models import Club, Credential
from tournaments.clubs.selectors import alphabetical, organised_clubs, revocable_credentials
from tournaments.clubs.services.credentials import issue_user_token, revoke_credential
from tournaments.models import Tournament
from tournaments.presenters.query_string import asked_page

SHOWN = 8


class Front(AdminPage):
    template = "front"

    def get(self, request: HttpRequest) -> HttpResponse:
        if not organised_clubs(self.caller).exists():
            return redirect("admin:new_club")
        return super().get(request)

    def context(self) -> Context:
        by_name = alphabetical(organised_clubs(self.caller))
        clubs = asked_page(self.request, sorted(by_name, key=lambda club: club.archived), SHOWN)
        return {"page": clubs, "clubs": [self._overview(club) for club in clubs]}

    def _overview(self, club: Club) -> Context:
        own = selectors.organised_tournaments(self.caller).filter(club=club)
        dated = selectors.latest_first(own)
        running = dated.filter(status=Tournament.Status.RUNNING)[:SHOWN]
        current = [*running, *selectors.coming_up(own)[:SHOWN]][:SHOWN]
        return {
            "club": club,
            "players": club.players.count(),
            "current": [
                (each, words(selectors.next_step(self.caller, each).phrase)) for each in current
            ],
            "finished": dated.filter(status=Tournament.Status.FINISHED)[:SHOWN],
            "latest": own.first(),
        }


class SignedIn(AdminPage):
    """Polled by pages that have no tournament to watch, to learn that they are cut off."""

    def get(self, request: HttpRequest) -> HttpResponse:
        return HttpResponse(content_type="text/plain")


class Account(AdminPage):
    template = "account"

    def context(self) -> Context:
        return {"tokens": self._tokens()}

    def _tokens(self) -> QuerySet[Credential]:
        return revocable_credentials(self.caller).filter(user=require_user(self.caller))

    def do_token(self) -> None:
        self.revealed = {"token": issue_user_token(require_user(self.caller))}

    def do_revoke(self) -> None:
        revoke_credential(self.caller, as_id(self.argument))
        self.done(_("The token no longer works."))
