"""Naming a league, its teams and its fixtures."""

from typing import Annotated

from django.core.management import CommandError
from typer import Argument, Option

from tournaments import selectors
from tournaments.accounts.callers import OPERATOR
from tournaments.management.naming import Candidate, Directory, find_tournament
from tournaments.models import Pairing, Tournament
from tournaments.selectors.leagues.fixtures import season
from tournaments.selectors.leagues.teams import Team, require_league, teams_of

LeagueName = Annotated[str, Argument(metavar="LEAGUE", help="A slug, a name, an id, or CLUB/SLUG.")]
Home = Annotated[str, Argument(metavar="HOME", help="The team at home.")]
Away = Annotated[str, Argument(metavar="AWAY", help="The team that visits.")]
OneTeam = Annotated[str | None, Option("--team", help="Only this team's.")]


def find_league(typed: str) -> Tournament:
    league = find_tournament(typed)
    require_league(league)
    return league


def find_team(league: Tournament, typed: str) -> Team:
    candidates = (
        Candidate(team, team.id, [], [team.plain_name], team.name)
        for team in teams_of(league).values()
    )
    return Directory("team", candidates, by_word=True).find(typed)


def find_fixture(league: Tournament, home: str, away: str) -> Pairing:
    """If they have met so in several stages, it is the latest."""
    teams = (find_team(league, home), find_team(league, away))
    found = [each for each in season(league, teams[0].id) if each.teams == teams]
    if not found:
        raise CommandError(f"{teams[0].name} has no fixture at home to {teams[1].name}.")
    return selectors.get_pairing(OPERATOR, found[-1].id)
