"""The part of a league's fixture list that an address asks for, for leagues/_listing.html."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.http import HttpRequest

from tournaments.models import Tournament
from tournaments.presenters.leagues.nights import nights_of
from tournaments.presenters.leagues.tables import division_title
from tournaments.presenters.query_string import asked_number, asked_page
from tournaments.selectors.leagues.fixtures import Fixture
from tournaments.selectors.leagues.teams import Team, teams_of

FIXTURES_SHOWN = 120  # or thereabouts, as a night is never split


def asked_division(request: HttpRequest, teams: Iterable[Team]) -> dict[str, Any]:
    numbers = sorted({team.group for team in teams})
    return {
        "division": asked_number(request, "division"),
        "divisions": [(each, division_title(each)) for each in numbers if len(numbers) > 1],
    }


def listing(
    request: HttpRequest, tournament: Tournament, found: Sequence[Fixture], *, whole: bool = False
) -> dict[str, Any]:
    """What is still to play, soonest first, or with `?results` what was played, latest first.

    A draft is listed `whole`, even if some of its dates have gone by.
    """
    teams = sorted(teams_of(tournament).values(), key=lambda team: (team.group, team.name))
    context = asked_division(request, teams) | {"teams": teams, "is_drawn": bool(found)}
    division = asked_number(request, "division")
    found = [each for each in found if _is_listed(each, division)]
    shows_results = not whole and ("results" in request.GET or not any(map(_is_to_come, found)))
    wanted = [
        each for each in found if whole or each.is_free_week or _is_to_come(each) != shows_results
    ]
    nights = [
        night
        for night in nights_of(wanted, tournament.club.zone)
        if not all(each.is_free_week for each in night.fixtures)
    ]
    widest = max((len(night.fixtures) for night in nights), default=1)
    in_order = nights[::-1] if shows_results else nights
    return context | {
        "shows_results": shows_results,
        "page": asked_page(request, in_order, max(FIXTURES_SHOWN // widest, 1)),
    }


def _is_listed(fixture: Fixture, division: int | None) -> bool:
    groups = {team.group for team in fixture.teams if team}
    return not fixture.is_annulled and (division is None or division in groups)


def _is_to_come(fixture: Fixture) -> bool:
    """One whose night has gone by is listed with the results, as waiting for its card."""
    return fixture.kind is None and not (fixture.is_overdue or fixture.is_free_week)
