"""Offering a table to clubmates, waiting at it, and asking for a rematch."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from games.base.phrases import say
from games.base.refusals import AgainstRules, Conflict, Malformed
from games.engine import PRESETS, load_rules, resolve_rules
from games.wording import words
from tournaments.accounts.callers import Caller
from tournaments.accounts.receipts import Attempt, once
from tournaments.clubs.identity import CallerRequest
from tournaments.clubs.models import Player
from tournaments.clubs.selectors import alphabetical, get_club, is_organiser, own_player, people_of
from tournaments.offers import services
from tournaments.offers.models import Offer, OfferedSeat
from tournaments.offers.selectors import get_offer
from tournaments.presenters.game_chooser import game_field
from tournaments.presenters.offers import CLOCKS
from tournaments.web.friendlies import STRENGTHS
from tournaments.web.live import Watch, render_live

POLL_SECONDS = 2
MISTAKES = (AgainstRules, Conflict, Malformed)


class OfferForm(forms.Form):
    key = forms.CharField(max_length=64, widget=forms.HiddenInput)
    clock = forms.TypedChoiceField(
        label=_("Time for a move"),
        choices=[(seconds or "", label) for seconds, label in CLOCKS.items()],
        coerce=int,
        empty_value=None,
        required=False,
        initial=60,
    )
    seats = forms.IntegerField(
        label=_("Players"),
        min_value=2,
        required=False,
        help_text=_("Empty: as usual for the game."),
    )
    opponent = forms.TypedChoiceField(label=_("Opponent"), coerce=UUID, required=False)
    partner = forms.TypedChoiceField(label=_("Third seat, or partner"), coerce=UUID, required=False)
    fourth = forms.TypedChoiceField(label=_("Fourth seat"), coerce=UUID, required=False)

    def __init__(self, host: Player, data: Any, opponent: str) -> None:
        initial = {"key": secrets.token_hex(), "opponent": opponent}
        super().__init__(data, initial=initial, label_suffix="")
        self.host, self.fields["game"] = host, game_field(PRESETS.values(), "draw")
        mates = people_of(host.club).exclude(id=host.id)
        choices = [
            ("", gettext("Anyone")),
            *((each.id, each.label) for each in alphabetical(mates)),
        ]
        for name in ("opponent", "partner", "fourth"):
            self.fields[name].choices = choices  # type: ignore[attr-defined]

    def offer(self, caller: Caller) -> str:
        chosen = self.cleaned_data
        rules = {"preset": chosen["game"]}
        named = [
            self.host.id,
            *(chosen[name] or None for name in ("opponent", "partner", "fourth")),
        ]
        needed = max(seat for seat, player in enumerate(named, start=1) if player)
        count = chosen["seats"] or max(needed, resolve_rules(rules).usual_seats)
        if count < needed:
            raise AgainstRules("too_few_seats", say("You have named more players than seats."))
        resolve_rules(rules, count)
        seats = [*named, *[None] * count][:count]
        made = services.offer_table(caller, self.host.club, rules, seats, chosen["clock"])
        return str(made.id)


@never_cache
def new_offer(request: CallerRequest, slug: str) -> HttpResponse:
    club = get_club(request.caller, slug)
    host = own_player(request.caller, club.id)
    if host is None:
        return render(request, "web/nobody.html", status=403)
    sent = request.POST if request.method == "POST" else None
    form = OfferForm(host, sent, request.GET.get("opponent", ""))
    if form.is_valid():
        attempt = Attempt.of(request.caller, "/".join(map(str, form.cleaned_data.values())), None)
        try:
            return redirect("offer", once(attempt, lambda: form.offer(request.caller)))
        except MISTAKES as refusal:
            form.add_error(None, words(refusal.phrase))
    return render(request, "offers/new.html", {"club": club, "form": form})


@dataclass(frozen=True, slots=True)
class Chair:
    """A seat as the page shows it. `side` is 0 in a game without partners, and else from 1."""

    seat: OfferedSeat
    side: int
    is_own: bool


@never_cache
def offer(request: CallerRequest, offer_id: UUID) -> HttpResponse:
    found = get_offer(request.caller, offer_id)
    if request.method == "POST":
        return _tried(request, lambda: _act(request, found), found)
    player = own_player(request.caller, found.club_id)
    game = load_rules(found.rules)
    chairs = [
        Chair(
            seat,
            game.partners and game.side_of(seat.number) + 1,
            bool(player) and seat.player == player,
        )
        for seat in found.seats.all()
    ]
    own = next((chair.seat for chair in chairs if chair.is_own), None)
    context = {
        "club": found.club,
        "offer": found,
        "chairs": chairs,
        "own": own,
        "may_sit": player and not own,
        "may_offer": player and found.status != Offer.Status.OPEN and not (own and found.match_id),
        "is_host": found.host == player,
        "organises": is_organiser(request.caller, found.club_id),
        "strengths": STRENGTHS,
    }
    watch = Watch(poll=POLL_SECONDS if found.status == Offer.Status.OPEN else None)
    return render_live(request, "offers/offer.html", watch, context)


def _act(request: CallerRequest, offer: Offer) -> Offer:
    caller, seat = request.caller, request.POST.get("seat", "")
    match request.POST.get("do"):
        case "take":
            is_number = seat.isascii() and seat.isdecimal() and len(seat) < 3
            services.take_seat(caller, offer, int(seat) if is_number else None)
        case "leave":
            services.leave_offer(caller, offer)
        case "cancel":
            services.cancel_offer(caller, offer)
        case "fill":
            services.fill_with_bots(caller, offer, request.POST.get("bot", ""))
        case _:
            raise Http404
    return get_offer(caller, offer.id)


@require_POST
def rematch(request: CallerRequest, match_id: UUID) -> HttpResponse:
    return _tried(request, lambda: services.ask_rematch(request.caller, match_id))


def _tried(
    request: CallerRequest, action: Callable[[], Offer], before: Offer | None = None
) -> HttpResponse:
    """Go to the match if the action dealt it, and otherwise to the offer."""
    try:
        after = action()
    except MISTAKES as refusal:
        messages.error(request, words(refusal.phrase))
        return redirect("offer", before.id) if before else redirect("me")
    return redirect("table", after.match_id) if after.match_id else redirect("offer", after.id)
