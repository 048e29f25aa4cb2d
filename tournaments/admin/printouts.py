"""What an organiser prints: seating, score sheets, players' cards, bracket, standings and rules."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import URLPattern, path
from django.views.decorators.cache import never_cache

from tournaments import selectors
from tournaments.admin import qr_cards
from tournaments.admin.leagues import printouts as league
from tournaments.clubs.identity import CallerRequest
from tournaments.models import Pairing, Play, Tournament
from tournaments.presenters import query_string, seating
from tournaments.presenters.bracket_pictures import bracket_pictures
from tournaments.presenters.leagues.tables import has_table, league_tables
from tournaments.presenters.rulebook import game_title, rulebook, scoring_notes
from tournaments.presenters.score_sheets import USUAL_ROWS, blank_rows
from tournaments.presenters.standings_lists import asked_standings
from tournaments.selectors import Sheet, Table
from tournaments.selectors.tournaments import draft_rounds

Context = dict[str, Any]


def seating_by_table(request: CallerRequest, tournament: Tournament) -> Context:
    return {"sheets": _sheets(request, tournament)}


def seating_by_name(request: CallerRequest, tournament: Tournament) -> Context:
    sheets = _sheets(request, tournament)
    return {
        "sheets": sheets,
        "sittings": seating.by_name(sheets),
        "partners": tournament.game.partners,
        "has_groups": any(sheet.has_groups for sheet in sheets),
    }


def score_sheets(request: CallerRequest, tournament: Tournament) -> Context:
    sheets = _sheets(request, tournament)
    game = tournament.game_in(sheets[0].round.stage) if sheets else tournament.game
    hands = blank_rows(game)
    return {
        "sheets": sheets,
        "tables": [
            (sheet, each, number)
            for sheet in sheets
            for each in filter(_needs_one, sheet.by_table)
            for number in range(1, each.best_of + 1)
        ],
        "hands": hands,
        "rules": game,
        "notes": scoring_notes(game),
        "whole_page": len(hands) > USUAL_ROWS or tournament.table_size > 4,
    }


def _needs_one(table: Table) -> bool:
    """A finished match of a knockout gets no score sheet, since another may be at its table."""
    is_over = table.status == Pairing.Status.FINISHED and not table.key
    return table.play == Play.TABLE and (table.is_open or is_over) and len(table.sides) > 1


def _sheets(request: CallerRequest, tournament: Tournament) -> list[Sheet]:
    """The round that is named, or all that is in play.

    While a draft waits there is none: it may still change, and the last round's would mislead.
    """
    if "round" not in request.GET and draft_rounds(tournament).exists():
        return []
    return selectors.sheets_of(query_string.asked_rounds(request, tournament))


def bracket(request: CallerRequest, tournament: Tournament) -> Context:
    stage = query_string.asked_knockout(request, tournament)
    cells = selectors.bracket(stage) if stage else []
    # Four rounds read well across a page. A fifth is squeezed in where it keeps the bracket whole.
    rounds = max((cell.round for cell in cells), default=0)
    return {"figures": bracket_pictures(cells, columns=5 if rounds == 5 else 4)}


def standings(request: CallerRequest, tournament: Tournament) -> Context:
    stage = query_string.asked_stage(request, tournament)
    if has_table(tournament, shown := stage or selectors.current_stage(tournament)):
        return {"template": "league_table", "tables": league_tables(tournament, shown)}
    context = {"sheets": selectors.sheets_of(selectors.rounds_in_play(tournament)[:1])}
    return context | asked_standings(request, tournament, stage, whole=True)


def rules(request: CallerRequest, tournament: Tournament) -> Context:
    return {"chapters": rulebook(tournament)}


def _printout(name: str, read: Callable[[CallerRequest, Tournament], Context]) -> URLPattern:
    def page(request: CallerRequest, tournament_id: UUID) -> HttpResponse:
        organised = selectors.organised_tournaments(request.caller)
        tournament = get_object_or_404(organised, id=tournament_id)
        context = {
            "tournament": tournament,
            "game": game_title(tournament.rules),
            "winners": selectors.winners(tournament),
            "has_begun": selectors.published_rounds(tournament).exists,
        }
        context |= read(request, tournament)
        return render(request, f"print/{context.get('template', name)}.html", context)

    route = f"<uuid:tournament_id>/print/{name.replace('_', '-')}/"
    return path(route, never_cache(login_required(page)), name=f"print_{name}")


urlpatterns = [
    _printout("seating_by_table", seating_by_table),
    _printout("seating_by_name", seating_by_name),
    _printout("score_sheets", score_sheets),
    _printout("cards", qr_cards.ask_or_issue),
    _printout("bracket", bracket),
    _printout("standings", standings),
    _printout("rules", rules),
    _printout("fixtures", league.fixtures),
    _printout("match_cards", league.match_cards),
    _printout("averages", league.averages),
]
