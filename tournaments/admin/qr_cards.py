"""Players' QR cards. Making one issues a new link, and so revokes the player's old one."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import Http404
from django.utils.translation import get_language, gettext

from tournaments.accounts.callers import Caller, Forbidden
from tournaments.accounts.receipts import Attempt, once
from tournaments.admin.pages import is_unreachable
from tournaments.clubs.identity import CallerRequest
from tournaments.clubs.models import Credential, Player
from tournaments.clubs.names import sort_key
from tournaments.clubs.secret import digest
from tournaments.clubs.selectors import people_of
from tournaments.clubs.services.credentials import Card
from tournaments.matches.services.access import grant
from tournaments.models import Tournament
from tournaments.presenters.qr import qr_code


class CardsForm(forms.Form):
    """The `key` makes a double click or a reload show the same cards, and not revoke them."""

    key = forms.CharField(min_length=32, max_length=64, initial=secrets.token_hex)
    everyone = forms.BooleanField(required=False)


@dataclass(frozen=True, slots=True)
class QrCard:
    player: Player
    link: str

    @property
    def code(self) -> str:
        return qr_code(f"{self.link}?go", gettext("Scan to find your table"))


def ask_or_issue(request: CallerRequest, tournament: Tournament) -> dict[str, Any]:
    """What a POST will do, and on a POST the cards."""
    people = _people(request, tournament)
    lacking = people.exclude(id__in=Credential.objects.ways_in().values("player"))
    form = CardsForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        key, everyone = form.cleaned_data["key"], form.cleaned_data["everyone"]
        attempt = Attempt.of(request.caller, f"{key}/{everyone}", request.get_full_path())
        issued = once(attempt, lambda: _issue(request.caller, people if everyone else lacking, key))
        refused = people.filter(id__in=issued["refused"])
        return {"issued": True, "cards": _cards(list(people), key, issued), "refused": refused}
    return {
        "form": CardsForm(),
        "people": people.count(),
        "lacking": lacking.count(),
        "only": people.first() if "player" in request.GET else None,
        "unreachable": is_unreachable(),
    }


def _people(request: CallerRequest, tournament: Tournament) -> QuerySet[Player]:
    people = people_of(tournament.club)
    if "player" not in request.GET:
        return people.filter(entered__tournament=tournament, entered__entry__withdrawn=False)
    try:
        return people.filter(id=forms.UUIDField().clean(request.GET["player"]))
    except forms.ValidationError:
        raise Http404 from None


def _issue(caller: Caller, players: QuerySet[Player], key: str) -> dict[str, Any]:
    salt, refused = secrets.token_hex(16), []
    for player in players.order_by("id"):
        try:
            grant(caller, player, _card(player, key, salt))
        except Forbidden:
            refused.append(str(player.id))
    return {"salt": salt, "refused": refused}


def _card(player: Player, key: str, salt: str) -> Card:
    """Derive a card's link from a key that only the organiser's browser holds."""
    return Card.derived(f"card/{key}/{salt}/{player.id}")


def _cards(people: Sequence[Player], key: str, issued: dict[str, Any]) -> list[QrCard]:
    """Those of this batch that have been neither scanned nor replaced."""
    links = {player: _card(player, key, issued["salt"]) for player in people}
    working = Credential.objects.working().filter(player__in=people)
    signed_in = working.filter(kind=Credential.Kind.BROWSER).values("player")
    unused = set(working.exclude(player__in=signed_in).values_list("digest", flat=True))
    return [
        QrCard(player, links[player].link)
        for player in sorted(people, key=lambda player: sort_key(player.name, get_language()))
        if digest(links[player].secret) in unused
    ]
