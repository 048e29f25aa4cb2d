"""A player's own page."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID

from django.conf import settings
from django.contrib.auth import logout
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from games.base.refusals import NotFound
from games.wording import words
from tournaments import selectors
from tournaments.accounts.callers import Caller
from tournaments.clubs.identity import PLAYER_COOKIE, CallerRequest
from tournaments.clubs.models import Player
from tournaments.clubs.selectors import own_players_with_clubs
from tournaments.clubs.services import devices
from tournaments.models import Tournament
from tournaments.offers.selectors import own_offers
from tournaments.seasons.selectors.evenings import Evening, evening_of
from tournaments.selectors import own_events
from tournaments.web import friendlies
from tournaments.web.friendlies import BotForm
from tournaments.web.live import Watch, render_live
from tournaments.web.pad import PAD_FORMS, PadForm
from tournaments.web.participations import Participation, participations


@never_cache
def me(request: CallerRequest, pairing_id: UUID | None = None) -> HttpResponse:
    """With a `pairing_id` it shows that table, of several that are open at once."""
    players = own_players_with_clubs(request.caller)
    if not players:
        status = 403 if request.method == "POST" else 200
        return render(
            request, "web/nobody.html", {"sends_mail": settings.SENDS_MAIL}, status=status
        )
    if request.method != "POST":
        return _page(request, players, at=pairing_id)
    if request.POST.get("do") == "play":
        form = BotForm(players, request.POST)
        match_id = form.start(request.caller)
        return redirect("table", match_id) if match_id else _page(request, players, bots=form)
    return _score(request, players)


def _score(request: CallerRequest, players: Sequence[Player]) -> HttpResponse:
    try:
        kind, table_id = PAD_FORMS[request.POST["do"]], UUID(request.POST["table"])
    except (KeyError, ValueError):
        raise Http404 from None
    try:
        pairing = selectors.get_pairing(request.caller, table_id)
    except NotFound as refusal:
        return _page(request, players, refusal=words(refusal.phrase))
    # An organiser who plays is only a player here: their report, too, waits for an opponent.
    player = next((each for each in players if each.club_id == pairing.tournament.club_id), None)
    if player is None:
        raise Http404
    form = kind(selectors.table(pairing), request.POST)
    if form.submit(Caller(player_id=player.id), pairing):
        return redirect(f"{request.path}#pad-{pairing.id}")
    return _page(request, players, sent=form, at=pairing.id)


def _page(
    request: CallerRequest,
    players: Sequence[Player],
    *,
    at: UUID | None = None,
    sent: PadForm | None = None,
    bots: BotForm | None = None,
    refusal: str = "",
) -> HttpResponse:
    own, earlier = participations(request.caller, players, sent, at)
    pads = [each.scoring for each in own if each.scoring]
    shown = [pad.hand for pad in pads if pad.takes_hands]
    shown += [pad.totals for pad in pads]
    unplaced = sent.non_field_errors() if sent and sent not in shown else []
    context = {
        "player": players[0],
        "players": players,
        "participations": own,
        "has_team": any(each.team for each in own),
        "unplaced_errors": [refusal] if refusal else unplaced,
        "evening": (evening := _evening(own, players)),
        "earlier": earlier,
        "coming": own_events.next_at_own_clubs(request.caller, players),
        "matches": friendlies.live_matches(request.caller),
        "offers": own_offers(request.caller),
        "recent": friendlies.recent_matches(request.caller),
        "bots": bots,
        "usual_bots": friendlies.usual_choices(),
        "sends_mail": settings.SENDS_MAIL,
        "key": secrets.token_hex(),
    }
    # The stream of cards knows nothing of the table that was chosen.
    is_chosen = bool(own) and request.path != reverse("me")
    watch = Watch.of(own[0].tournament) if is_chosen else _watch(own)
    if evening and evening.is_pending:
        watch = replace(watch, poll=5)
    return render_live(request, "web/me.html", watch, context)


def _evening(own: Sequence[Participation], players: Sequence[Player]) -> Evening | None:
    """What the latest event did, unless the player is in the middle of another."""
    if not own or (latest := own[0].tournament).status != Tournament.Status.FINISHED:
        return None
    return evening_of(next(each for each in players if each.club_id == latest.club_id), latest)


def _watch(own: Sequence[Participation]) -> Watch:
    """One stream tells of the nearest tournament, and a slow poll of anything else."""
    unfinished = [each for each in own if each.tournament.status != Tournament.Status.FINISHED]
    if not unfinished:
        return Watch("me/stream/", poll=15)
    nearest = unfinished[0].tournament
    watch = Watch.of(nearest, poll=20 if len(unfinished) > 1 else 120)
    return replace(watch, stream=reverse("card_stream", args=[nearest.id, get_language()]))


@require_POST
def sign_out(request: CallerRequest) -> HttpResponse:
    if request.caller.proofs:
        devices.sign_out(request.caller)
    else:
        logout(request)
    response = redirect("front")
    response.delete_cookie(PLAYER_COOKIE, samesite="Lax")
    return response
