"""The public pages of a season, of the ratings and of a player."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournaments.clubs.identity import CallerRequest
from tournaments.clubs.models import Club
from tournaments.clubs.selectors import get_club, is_organiser, own_player
from tournaments.presenters.downloads import download, languages
from tournaments.presenters.query_string import asked_page
from tournaments.seasons.formula import is_provisional
from tournaments.seasons.presenters.chart import Reading, chart_of
from tournaments.seasons.presenters.exports import export_season
from tournaments.seasons.presenters.grid import cells_of
from tournaments.seasons.selectors import players
from tournaments.seasons.selectors.ratings import is_being_worked_out, ratings
from tournaments.seasons.selectors.seasons import get_season, named_rows, seasons_of, table_of
from tournaments.seasons.services.history import catch_up_for_reader
from tournaments.web.live import Watch, render_live

EVENTS_ACROSS = 60
EVENTS_LISTED = 20
POLL_SECONDS, HURRIED_POLL_SECONDS = 120, 3


def _catch_up(club: Club) -> bool:
    """Whether the club is still behind. Ask before reading its figures.

    Otherwise a worker that finishes meanwhile makes the old ones look final.
    """
    catch_up_for_reader(club)
    return is_being_worked_out(club)


def _render(
    request: CallerRequest, name: str, club: Club, is_behind: bool, **context: Any
) -> HttpResponse:
    watch = Watch(poll=HURRIED_POLL_SECONDS if is_behind else POLL_SECONDS)
    shared = {"club": club, "organises": is_organiser(request.caller, club.id), "behind": is_behind}
    return render_live(request, f"seasons/{name}.html", watch, shared | context)


@require_safe
@never_cache
def season_page(request: CallerRequest, season_id: UUID) -> HttpResponse:
    season = get_season(request.caller, season_id)
    is_behind = _catch_up(season.club)
    table = table_of(season)
    page = asked_page(request, named_rows(season, table))
    latest_first = asked_page(request, table.events[::-1], EVENTS_ACROSS, "events")
    events = list(latest_first)[::-1]
    ids = [event.id for event in events]
    return _render(
        request,
        "season",
        season.club,
        is_behind,
        season=season,
        seasons=seasons_of(season.club),
        page=page,
        events_page=latest_first,
        events=events,
        own=own_player(request.caller, season.club_id),
        rows=[(row, player, cells_of(row.events, ids)) for row, player in page],
    )


@require_safe
@never_cache
def season_file(request: CallerRequest, season_id: UUID, kind: str) -> HttpResponse:
    return download(export_season(get_season(request.caller, season_id), kind, languages(request)))


@require_safe
@never_cache
def ratings_page(request: CallerRequest, slug: str) -> HttpResponse:
    club = get_club(request.caller, slug)
    is_behind = _catch_up(club)
    page, own = asked_page(request, ratings(club)), own_player(request.caller, club.id)
    return _render(request, "ratings", club, is_behind, page=page, own=own)


@require_safe
@never_cache
def player_page(request: CallerRequest, player_id: UUID) -> HttpResponse:
    player = players.readable_player(request.caller, player_id, or_merged=True)
    if player.merged_into_id:
        return redirect("player", player.merged_into_id)
    club = player.club
    is_behind = _catch_up(club)
    page = asked_page(request, players.placings_of(player), EVENTS_LISTED)
    changes = players.rating_changes(player, [each.tournament_id for each in page])
    chart = chart_of([Reading(*each) for each in players.rating_history(player)])
    return _render(
        request,
        "player",
        club,
        is_behind,
        player=player,
        chart=chart,
        provisional=chart and is_provisional(chart.last.uncertainty),
        is_playing_on=players.is_rated_in_unfinished_event(player),
        company=players.company_of(player),
        events_won=player.placings.filter(won_event=True).count(),
        page=page,
        placings=[(each, changes.get(each.tournament_id)) for each in page],
    )


urlpatterns = [
    path("clubs/<slug:slug>/ratings/", ratings_page, name="ratings"),
    path("players/<uuid:player_id>/", player_page, name="player"),
    path("seasons/<uuid:season_id>/", season_page, name="season"),
    path("seasons/<uuid:season_id>/standings.<slug:kind>", season_file, name="season_file"),
]
