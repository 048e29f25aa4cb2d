"""A league's tables, and its grids of results."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext, pgettext

from tournaments.models import Stage, Tournament
from tournaments.selectors import Standing
from tournaments.selectors.leagues.fixtures import Fixture
from tournaments.selectors.leagues.teams import Team
from tournaments.selectors.standings_cache import ranked

RECENT = 5
FORM = {"win": "won", "bye": "won", "tie": "drawn", "loss": "lost", "forfeit": "lost"}


@dataclass(frozen=True, slots=True)
class TableRow:
    """`form` has a class and a letter for each recent fixture, the latest last."""

    place: int
    standing: Standing
    points: int
    form: list[tuple[str, str]]


@dataclass(frozen=True, slots=True)
class LeagueTable:
    group: int
    title: str
    rows: list[TableRow]


@dataclass(frozen=True, slots=True)
class Grid:
    """Each row is a home team, with its fixtures against each of `teams`."""

    title: str
    teams: list[Team]
    rows: list[tuple[Team, list[Sequence[Fixture] | None]]]


def division_title(group: int) -> str:
    return gettext("Division %(division)s") % {"division": group}


def has_table(tournament: Tournament, stage: Stage) -> bool:
    return tournament.is_league and not stage.is_knockout


def league_tables(tournament: Tournament, stage: Stage) -> list[LeagueTable]:
    """One for each division. A team's name is the tournament's, and so is never out of date."""
    letters = {
        "won": pgettext("short for won", "W"),
        "drawn": pgettext("short for drawn", "D"),
        "lost": pgettext("short for lost", "L"),
    }
    divisions = defaultdict(list)
    for standing in ranked(tournament, stage.number).rows:
        divisions[standing.group or 1].append(_row(standing, letters))
    return [
        LeagueTable(group, division_title(group) if len(divisions) > 1 else "", rows)
        for group, rows in sorted(divisions.items())
    ]


def _row(standing: Standing, letters: dict[str, str]) -> TableRow:
    played = [each for each in standing.rounds if each.had_a_table and each.outcome in FORM]
    form = [FORM[each.outcome] for each in played[-RECENT:]]
    points = sum(each.league_points for each in standing.rounds) - standing.deducted
    return TableRow(
        standing.group_place or standing.place,
        standing,
        points,
        form=[(each, letters[each]) for each in form],
    )


def grids(found: Iterable[Fixture]) -> list[Grid]:
    """One for each division of one stage."""
    divisions = defaultdict(list)
    for fixture in found:
        if not fixture.is_free_week and not fixture.is_annulled:
            divisions[fixture.group].append(fixture)
    return [
        _grid(division_title(group) if len(divisions) > 1 else "", own)
        for group, own in sorted(divisions.items())
    ]


def _grid(title: str, found: Sequence[Fixture]) -> Grid:
    met = defaultdict(list)
    for fixture in found:
        met[fixture.teams].append(fixture)
    teams = sorted({team for pair in met for team in pair if team}, key=lambda team: team.name)
    rows: list[tuple[Team, list[Sequence[Fixture] | None]]] = [
        (home, [None if away == home else met[home, away] for away in teams]) for home in teams
    ]
    return Grid(title, teams, rows)
