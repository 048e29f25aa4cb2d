"""Teams, clubs or countries, ranked on the sums of the entries that represent them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from tournaments.clubs.names import label, name_key
from tournaments.models import Tournament
from tournaments.selectors.entries import Entrant
from tournaments.selectors.places import Standing
from tournaments.selectors.standings_cache import ranked
from tournaments.standings import Scoring


@dataclass(frozen=True, slots=True)
class TeamStanding:
    """The names in `entries` may be old, as in the cached standings."""

    place: int
    name: str
    entries: Sequence[Entrant]
    wins: int
    points_for: int
    points_against: int | float
    difference: int | float

    @property
    def label(self) -> str:
        return label(self.name)


def has_teams(tournament: Tournament) -> bool:
    return any(row.entry.represents for row in ranked(tournament).rows)


def team_standings(tournament: Tournament, stage: int | None = None) -> list[TeamStanding]:
    """By wins, and then plain difference. The disqualified count for nothing."""
    rows = defaultdict(list)
    for row in ranked(tournament, stage).rows:
        if row.entry.represents and not row.entry.disqualified:
            rows[name_key(row.entry.represents)].append(row)
    scoring = tournament.scoring
    teams = [_summed(rows[key], scoring) for key in sorted(rows)]
    places: dict[tuple[int, float], int] = {}
    return [
        replace(team, place=places.setdefault(_merit(team), place))
        for place, team in enumerate(sorted(teams, key=_merit, reverse=True), start=1)
    ]


def _merit(team: TeamStanding) -> tuple[int, float]:
    return team.wins, team.difference


def _summed(rows: Sequence[Standing], scoring: Scoring) -> TeamStanding:
    points_for = sum(row.points_for for row in rows)
    against = _total(row.points_against for row in rows)
    return TeamStanding(
        place=0,
        name=min(rows, key=lambda row: row.entry.number).entry.represents,
        entries=[row.entry for row in rows],
        wins=sum(row.wins for row in rows),
        points_for=points_for,
        points_against=against,
        difference=_total([against, -points_for] if scoring.low_wins else [points_for, -against]),
    )


def _total(figures: Iterable[int | float]) -> int | float:
    """To three decimals, as the rows have them, and whole where it can be."""
    total = round(sum(figures), 3)
    return int(total) if total == int(total) else total
