"""What a secretary prints: the fixture list, blank cards and the averages."""

from collections import defaultdict
from typing import Any

from tournaments.clubs.identity import CallerRequest
from tournaments.models import Tournament
from tournaments.presenters.leagues.nights import nights_of
from tournaments.presenters.leagues.tables import division_title
from tournaments.presenters.query_string import asked_number
from tournaments.selectors.leagues import averages as counted
from tournaments.selectors.leagues.fixtures import by_date, season
from tournaments.selectors.leagues.teams import require_league, teams_of

Context = dict[str, Any]


def fixtures(request: CallerRequest, tournament: Tournament) -> Context:
    """Each division's on a sheet of its own, to pin up in its pubs."""
    require_league(tournament)
    divisions = defaultdict(list)
    for fixture in season(tournament):
        if not fixture.is_annulled:
            divisions[fixture.group].append(fixture)
    teams = sorted(teams_of(tournament).values(), key=lambda team: team.name)
    return {
        "divisions": [
            (
                division_title(group) if len(divisions) > 1 else "",
                nights_of(own, tournament.club.zone),
                [
                    team
                    for team in teams
                    if team.venue and (team.group == group or len(divisions) == 1)
                ],
            )
            for group, own in sorted(divisions.items())
        ]
    }


def match_cards(request: CallerRequest, tournament: Tournament) -> Context:
    """With `?round=`, one for each of its open fixtures. Otherwise one that names no teams."""
    require_league(tournament)
    unplayed = [each for each in by_date(season(tournament)) if each.is_open]
    round = asked_number(request, "round")
    stages = {stage.number: tournament.boards_in(stage) for stage in tournament.stages.all()}
    named = [(each, stages[each.stage]) for each in unplayed if each.round == round]
    return {
        "rounds": sorted({each.round for each in unplayed}),
        "round": round,
        "cards": named or [(None, stages[1])],
    }


def averages(request: CallerRequest, tournament: Tournament) -> Context:
    rows, teams = counted.averages(tournament), teams_of(tournament)
    return {"rows": [(row, teams[row.entry]) for row in rows]}
