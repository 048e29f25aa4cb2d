"""What an organiser prints: seating, score sheets, players' cards, bracket, standings and rules."""

from collections.abc import Callable, Sequence
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import URLPattern, path
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache

from tournaments import selectors
from tournaments.admin import qr_cards
from tournaments.clubs.identity import CallerRequest
from tournaments.clubs.names import sort_key
from tournaments.models import Pairing, Play, Tournament
from tournaments.presenters import query_string
from tournaments.presenters.bracket_pictures import bracket_pictures
from tournaments.presenters.rulebook import game_title, rulebook
from tournaments.presenters.sittings import Sitting
from tournaments.presenters.standings import group_tables, rank_table
from tournaments.selectors import Sheet, Table

Context = dict[str, Any]

HANDS_ON_A_SHEET = 10


def seating_by_table(request: CallerRequest, tournament: Tournament) -> Context:
    return {"sheet": _sheet(request, tournament)}


def seating_by_name(request: CallerRequest, tournament: Tournament) -> Context:
    sheet = _sheet(request, tournament)
    tables = [*sheet.tables, *sheet.byes] if sheet else []
    sittings = [
        Sitting(table, person)
        for table in tables
        for side in table.sides
        for entry in side
        for person in entry.players
    ]
    return {
        "sheet": sheet,
        "sittings": sorted(sittings, key=lambda each: sort_key(each.player.name, get_language())),
        "partners": tournament.game.partners,
    }


def score_sheets(request: CallerRequest, tournament: Tournament) -> Context:
    sheet = _sheet(request, tournament)
    hands = tournament.game.hands or HANDS_ON_A_SHEET
    return {
        "sheet": sheet,
        "tables": _with_real_tiles(sheet.tables) if sheet else [],
        "hands": range(1, hands + 1),
        "whole_page": hands > HANDS_ON_A_SHEET or tournament.table_size > 4,
    }


def _with_real_tiles(tables: Sequence[Table]) -> list[Table]:
    seated = (Pairing.Status.READY, Pairing.Status.FINISHED)
    return [
        table
        for table in tables
        if table.play == Play.TABLE and table.status in seated and len(table.sides) > 1
    ]


def _sheet(request: CallerRequest, tournament: Tournament) -> Sheet | None:
    round = query_string.asked_round(request, tournament)
    return selectors.round_sheet(round) if round else None


def bracket(request: CallerRequest, tournament: Tournament) -> Context:
    stage = query_string.asked_knockout(request, tournament)
    cells = selectors.bracket(stage) if stage else []
    # Four rounds read well across a page. A fifth is squeezed in where it keeps the bracket whole.
    rounds = max((cell.round for cell in cells), default=0)
    return {"figures": bracket_pictures(cells, columns=5 if rounds == 5 else 4)}


def standings(request: CallerRequest, tournament: Tournament) -> Context:
    stage = query_string.asked_stage(request, tournament)
    groups = group_tables(tournament, stage or selectors.current_stage(tournament))
    rows = selectors.standings_slice(tournament, stage.number if stage else None, slice(None))
    return {"rankings": groups or [rank_table(rows)], "round": selectors.current_round(tournament)}


def rules(request: CallerRequest, tournament: Tournament) -> Context:
    return {"chapters": rulebook(tournament)}


def _printout(name: str, read: Callable[[CallerRequest, Tournament], Context]) -> URLPattern:
    def page(request: CallerRequest, tournament_id: UUID) -> HttpResponse:
        organised = selectors.organised_tournaments(request.caller)
        tournament = get_object_or_404(organised, id=tournament_id)
        context = {"tournament": tournament, "game": game_title(tournament.rules)}
        return render(request, f"print/{name}.html", context | read(request, tournament))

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
]
