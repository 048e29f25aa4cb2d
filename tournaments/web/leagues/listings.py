"""The contexts of a league's public pages, which are the same for every visitor."""

from typing import Any

from django.http import Http404, HttpRequest

from tournaments import selectors
from tournaments.models import Stage, Tournament
from tournaments.presenters.leagues.calendar_links import calendar_links
from tournaments.presenters.leagues.listing import asked_division, listing
from tournaments.presenters.leagues.tables import grids, has_table, league_tables
from tournaments.presenters.query_string import asked_number, asked_page, asked_stage
from tournaments.selectors.leagues import averages as counted
from tournaments.selectors.leagues.fixtures import by_date, fixtures, season
from tournaments.selectors.leagues.teams import require_league, teams_of

Context = dict[str, Any]

AVERAGES_SHOWN = 100


def fixture_list(request: HttpRequest, tournament: Tournament) -> Context:
    context = {"template": "leagues/fixtures.html", "calendar": calendar_links(tournament)}
    return context | listing(request, tournament, season(tournament))


def table(tournament: Tournament, stage: Stage) -> Context:
    return {"template": "leagues/table.html", "tables": league_tables(tournament, stage)}


def grid(request: HttpRequest, tournament: Tournament) -> Context:
    require_league(tournament)
    stage = asked_stage(request, tournament) or selectors.get_stage(tournament, 1)
    context = asked_division(request, teams_of(tournament).values())
    pairings = stage.pairings.published().filter(key="")
    if context["divisions"] and stage.divisions:
        context["division"] = context["division"] or context["divisions"][0][0]
        pairings = pairings.filter(group=context["division"])
    return context | {
        "template": "leagues/grid.html",
        "grids": grids(fixtures(tournament, pairings)),
    }


def averages(request: HttpRequest, tournament: Tournament) -> Context:
    players = asked_number(request, "players")
    if players not in (None, 1, 2):
        raise Http404
    rows, teams = counted.averages(tournament, players), teams_of(tournament)
    context = asked_division(request, teams.values())
    if division := context["division"]:
        rows = counted.placed_afresh(row for row in rows if teams[row.entry].group == division)
    page = asked_page(request, rows, AVERAGES_SHOWN)
    return context | {
        "template": "leagues/averages.html",
        "players": players,
        "has_both": len({item["players"] for item in tournament.boards or ()}) > 1,
        "page": page,
        "rows": [(row, teams[row.entry]) for row in page],
    }


def team(request: HttpRequest, tournament: Tournament) -> Context:
    require_league(tournament)
    assert request.resolver_match
    found = teams_of(tournament).get(request.resolver_match.kwargs["entry_id"])
    if found is None:
        raise Http404
    (entrant,) = selectors.entrants_among(tournament.entries.filter(id=found.id))
    records = {row.player.id: row for row in counted.averages(tournament)}
    own = [each for each in by_date(season(tournament, found.id)) if not each.is_free_week]
    first = selectors.get_stage(tournament, 1)
    tables = league_tables(tournament, first) if has_table(tournament, first) else []
    return {
        "template": "leagues/team.html",
        "team": found,
        "squad": [(player, records.get(player.id)) for player in entrant.players],
        "fixtures": own,
        "tables": [
            each for each in tables if any(row.standing.entry.id == found.id for row in each.rows)
        ],
        "calendar": calendar_links(tournament, found.id),
    }
