"""One fixture: its card for all to read, and the page on which a captain fills it in.

Their buttons go through the API, so that they wait out a poor signal.
"""

import json
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from tournaments import selectors
from tournaments.clubs.identity import CallerRequest
from tournaments.clubs.selectors import is_organiser
from tournaments.models import Entry, Pairing, Result, Round
from tournaments.presenters.leagues.cards import boards_to_fill, shown_cards
from tournaments.selectors.leagues.fixtures import Fixture, fixture_of
from tournaments.selectors.leagues.teams import require_league
from tournaments.selectors.pairings import no_such_table, own_side
from tournaments.services.results import require_scorer
from tournaments.web.live import Watch, render_live


def _found(request: CallerRequest, pairing_id: UUID) -> tuple[Pairing, Fixture, dict[str, Any]]:
    pairing = selectors.get_pairing(request.caller, pairing_id)
    tournament = pairing.tournament
    require_league(tournament)
    if pairing.status == Pairing.Status.UNUSED or pairing.round.status != Round.Status.PUBLISHED:
        raise no_such_table()
    fixture, seat = fixture_of(pairing), own_side(request.caller, pairing)
    context = {
        "tournament": tournament,
        "fixture": fixture,
        "side": seat[0] if seat else None,
        "organises": is_organiser(request.caller, tournament.club_id),
    }
    return pairing, fixture, context


@require_safe
@never_cache
def fixture(request: CallerRequest, pairing_id: UUID) -> HttpResponse:
    pairing, found, context = _found(request, pairing_id)
    context["cards"] = shown_cards(found, [pairing.result] if pairing.result else found.reports)
    return render_live(request, "leagues/fixture.html", Watch.of(pairing.tournament), context)


# Not `never_cache`: a phone that has dropped the tab can then bring it back with no signal.
@require_safe
@cache_control(private=True, no_cache=True)
def card(request: CallerRequest, pairing_id: UUID) -> HttpResponse:
    pairing, found, context = _found(request, pairing_id)
    organises = require_scorer(request.caller, pairing)
    if not all(found.teams) or not (found.is_open or organises):
        return redirect("fixture", pairing.id)
    basis = pairing.result or _to_amend(found, context["side"])
    boards = pairing.tournament.boards_in(pairing.stage)
    context |= {
        "boards": boards_to_fill(found, boards, _squads(found), basis.card if basis else ()),
        "basis": basis,
        "corrects": pairing.result,
    }
    return render(request, "leagues/card.html", context)


@require_safe
@cache_control(no_cache=True)
def card_worker(request: CallerRequest) -> HttpResponse:
    """A service worker reaches only the pages below its own address, so /static/ will not do."""
    script = f"importScripts({json.dumps(static('leagues/offline.js'))});"
    return HttpResponse(script, "text/javascript")


def _to_amend(fixture: Fixture, side: int | None) -> Result | None:
    """The captain's own report, or else the other's, which may need only one board changing."""
    with_cards = (report for report in fixture.reports if report.card)
    return min(with_cards, key=lambda report: report.reporting_side != side, default=None)


def _squads(fixture: Fixture) -> list[dict[UUID, str]]:
    ids = [team.id for team in fixture.teams if team]
    players = {
        each.id: each.players for each in selectors.entrants_among(Entry.objects.filter(id__in=ids))
    }
    return [{player.id: player.name for player in players[team]} for team in ids]
