"""The links that let someone in. Each acts on POST alone, since chat programs preview links."""

from django import forms
from django.contrib.auth import login
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.debug import sensitive_post_parameters

from games.base.refusals import Conflict, Malformed
from games.models import LIVE
from games.wording import words
from tournaments.accounts.callers import Caller
from tournaments.clubs.identity import CallerRequest, browser_of, remember_players
from tournaments.clubs.models import Credential
from tournaments.clubs.selectors import own_players
from tournaments.clubs.services import devices, invitations
from tournaments.matches.selectors import own_seats
from tournaments.matches.services.access import join_by_link
from tournaments.selectors import current_tables


@csrf_exempt  # the secret in the address is the proof
@never_cache
def join(request: CallerRequest, secret: str) -> HttpResponse:
    if devices.is_in_already(request.caller, secret):
        return redirect(own_table(request.caller))
    link, player = devices.find_link(secret)
    if request.method != "POST":
        replaced = own_players(request.caller).filter(club=player.club_id).exclude(id=player.id)
        context = {"player": player, "link": link, "replaced": replaced.first()}
        return render(request, "web/join.html", context | {"go": "go" in request.GET})
    secrets = join_by_link(request.caller, secret, browser_of(request))
    has_lost_one = link.origin == Credential.Origin.MAIL
    response = redirect("devices" if has_lost_one else own_table(Caller(player_id=player.id)))
    remember_players(response, secrets)
    return response


def own_table(caller: Caller) -> str:
    """The online match that waits for the caller, a tournament's first, or else their own page."""
    seats = own_seats(caller).filter(match__status__in=LIVE)
    seat = seats.order_by("match__hosting__friendly", "-match__created_at").first()
    if seat is None or (seat.match.hosting.friendly and _has_open_table(caller)):
        return reverse("me")
    return reverse("table", args=[seat.match_id])


def _has_open_table(caller: Caller) -> bool:
    """A league's fixture does not count, since it is open for months before its date."""
    return any(table.is_open and not table.starts_at for table in current_tables(caller))


class AccountForm(forms.Form):
    name = forms.CharField(
        label=_("User name"),
        help_text=_("One word, with no spaces."),
        max_length=150,
        widget=forms.TextInput({"autocomplete": "username", "autofocus": True}),
    )
    password = forms.CharField(
        label=_("Password"),
        help_text=_("At least 8 characters."),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )


@sensitive_post_parameters("password")
@never_cache
def invitation(request: CallerRequest, secret: str) -> HttpResponse:
    club = invitations.open_invitation(secret).club
    form = AccountForm(request.POST if request.method == "POST" else None)
    if request.method == "POST" and request.caller.user:
        invitations.accept_as_user(secret, request.caller.user)
        return redirect("admin:index")
    if form.is_valid():
        try:
            user = invitations.accept_as_new_user(secret, **form.cleaned_data)
        except (Malformed, Conflict) as refusal:
            form.add_error(None, words(refusal.phrase))
        else:
            login(request, user, "django.contrib.auth.backends.ModelBackend")
            return redirect("admin:index")
    return render(request, "web/invitation.html", {"club": club, "form": form})
