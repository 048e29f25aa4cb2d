"""The sign-up link. A member taps once; for anyone else, a name is enough."""

from datetime import timedelta
from functools import cached_property
from typing import Any
from uuid import uuid4

from django import forms
from django.conf import settings
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from games.base.refusals import Refusal
from games.wording import words
from tournaments import selectors, services
from tournaments.accounts.callers import Caller
from tournaments.clubs.identity import CallerRequest, browser_of, remember_players
from tournaments.clubs.models import Credential
from tournaments.clubs.names import MAX_NAME
from tournaments.clubs.secret import digest
from tournaments.clubs.selectors import own_player
from tournaments.clubs.services import devices
from tournaments.clubs.services.credentials import derived_secret
from tournaments.models import SignUp, Tournament
from tournaments.presenters.rulebook import game_title
from tournaments.selectors.entries import entry_of
from tournaments.selectors.tournaments import tournament_of_link
from tournaments.services.own_entries import may_withdraw
from tournaments.services.sign_ups import Sender, sign_up_in_browser, why_too_late
from tournaments.web.links import own_table
from tournaments.web.live import Watch, is_refetch, render_live

COOKIE = "boneyard_sign_up"
COOKIE_LIFE = timedelta(days=90)
POLL_SECONDS = 5
MOST_SHOWN = 20


class NamesForm(forms.Form):
    name = forms.CharField(
        label=_("Your name"), max_length=MAX_NAME, widget=forms.TextInput({"autocomplete": "name"})
    )
    partner = forms.CharField(label=_("Your partner's name"), max_length=MAX_NAME)

    def __init__(self, tournament: Tournament, data: Any, **options: Any) -> None:
        super().__init__(data, label_suffix="", **options)
        if tournament.entry_size == 1:
            del self.fields["partner"]


class FriendForm(NamesForm):
    name = forms.CharField(label=_("Their name"), max_length=MAX_NAME)
    partner = forms.CharField(label=_("Their partner's name"), max_length=MAX_NAME)


class MemberForm(NamesForm):
    name = None  # type: ignore[assignment]


class Visit:
    """One browser at one link. Its cookie stands for a secret, which approval may make good."""

    def __init__(self, request: CallerRequest, key: str) -> None:
        self.request, self.caller, self.key = request, request.caller, key
        self.tournament = tournament_of_link(key)
        self.player = own_player(self.caller, self.tournament.club_id)
        self.mark = request.get_signed_cookie(COOKIE, default="") or str(uuid4())
        self.secret = derived_secret(Credential.Kind.BROWSER, f"{self.mark}/{self.tournament.id}")
        self.refusal = ""

    @cached_property
    def sent(self) -> list[SignUp]:
        """Newest first. A cookie from an earlier version holds its sign-up's id."""
        own = Q(browser=digest(self.secret)) | Q(id=self.mark)
        found = self.tournament.sign_ups.filter(own | Q(player=self.player) if self.player else own)
        return list(
            found.select_related("entry").order_by("for_friend", "-created_at")[:MOST_SHOWN]
        )

    @cached_property
    def forms(self) -> dict[str, NamesForm]:
        kinds = {"own": NamesForm, "friend": FriendForm, "enter": MemberForm}
        return {
            do: kind(
                self.tournament, self.request.POST if do == self.do else None, auto_id=f"{do}-%s"
            )
            for do, kind in kinds.items()
        }

    @cached_property
    def do(self) -> str | None:
        if self.request.method != "POST":
            return None
        do = self.request.POST.get("do", "own")
        return "friend" if do == "own" and self.player else do

    def answer(self) -> HttpResponse:
        # Read first and kept, so an approval that comes too late to collect still shows as waiting.
        waits = any(each.status == SignUp.Status.PENDING for each in self.sent)
        try:
            if self._act():
                return redirect("sign_up", self.key)
            if secrets := devices.collect(self.secret, browser_of(self.request)):
                return self._move_on(secrets)
        except Refusal as refusal:
            self.refusal = words(refusal.phrase)
        watch = Watch(poll=POLL_SECONDS if waits else None)
        return render_live(self.request, "web/sign_up.html", watch, self._context())

    def _act(self) -> bool:
        form = self.forms.get(self.do or "")
        if self.do == "withdraw":
            services.withdraw_self(self.caller, self.tournament)
        elif form is None or not form.is_valid():
            return False
        elif self.do == "enter":
            services.enter_self(self.caller, self.tournament, **form.cleaned_data)
        else:
            sender = Sender(digest(self.secret), for_friend=self.do == "friend")
            sign_up_in_browser(self.caller, self.key, list(form.cleaned_data.values()), sender)
        return True

    def _move_on(self, secrets: list[str]) -> HttpResponse:
        if is_refetch(self.request):
            return HttpResponse()  # with nothing to show, the page loads itself again
        player_id = devices.proofs_of(secrets)[self.secret].player_id
        response = redirect(own_table(Caller(player_id=player_id)))
        remember_players(response, secrets)
        return response

    def _context(self) -> dict[str, object]:
        tournament, too_late = self.tournament, why_too_late(self.tournament)
        own = next((each for each in self.sent if not each.for_friend), None)
        entry = entry_of(tournament, self.player.id) if self.player else own and own.entry
        is_open = tournament.sign_up_key == self.key
        return {
            "tournament": tournament,
            "game": game_title(tournament.rules),
            "player": self.player,
            "own": own,
            "is_entered": entry and not entry.withdrawn,
            "friends": [
                (each, each.entry and not each.entry.withdrawn and selectors.entrant(each.entry))
                for each in self.sent
                if each.for_friend
            ],
            "forms": self.forms,
            "refusal": self.refusal,
            "is_open": is_open,
            # A private club may have closed its link because it got about.
            "is_named": is_open or self.sent or self.player or not tournament.club.private,
            "too_late": too_late and words(too_late),
            "may_withdraw": self.player and may_withdraw(tournament),
            "sends_mail": settings.SENDS_MAIL,
        }


@never_cache
def sign_up(request: CallerRequest, key: str) -> HttpResponse:
    visit = Visit(request, key)
    response = visit.answer()
    # Set before the form is sent, so that a browser which misses the answer is still known.
    response.set_signed_cookie(
        COOKIE,
        visit.mark,
        max_age=COOKIE_LIFE,
        path=request.path,
        secure=settings.HTTPS,
        httponly=True,
        samesite="Lax",
    )
    return response
