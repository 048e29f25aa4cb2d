"""The sign-up link, where a name is enough."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from games.base.refusals import Refusal
from tournaments import selectors, services
from tournaments.clubs.names import MAX_NAME
from tournaments.models import SignUp, Tournament
from tournaments.presenters.rulebook import game_title

COOKIE = "boneyard_sign_up"


class SignUpForm(forms.Form):
    name = forms.CharField(
        label=_("Your name"), max_length=MAX_NAME, widget=forms.TextInput({"autocomplete": "name"})
    )
    partner = forms.CharField(label=_("Your partner's name"), max_length=MAX_NAME)

    def __init__(self, tournament: Tournament, data: Any) -> None:
        super().__init__(data, label_suffix="")
        if tournament.entry_size == 1:
            del self.fields["partner"]


@never_cache
def sign_up(request: HttpRequest, key: str) -> HttpResponse:
    tournament = selectors.tournament_for_sign_up(key)
    form = SignUpForm(tournament, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            sent = services.sign_up(key, list(form.cleaned_data.values()))
        except Refusal as refusal:
            form.add_error(None, refusal.phrase.render(gettext))
        else:
            response = redirect("sign_up", key)
            response.set_signed_cookie(
                COOKIE, str(sent.id), path=request.path, httponly=True, samesite="Lax"
            )
            return response
    context = {
        "tournament": tournament,
        "game": game_title(tournament.rules),
        "form": form,
        "sent": _sent_from(request, tournament),
    }
    return render(request, "web/sign_up.html", context)


def _sent_from(request: HttpRequest, tournament: Tournament) -> SignUp | None:
    """This browser's last sign-up, so that it can come back for the answer."""
    sent = request.get_signed_cookie(COOKIE, default=None)
    return tournament.sign_ups.filter(id=sent).first() if sent else None
