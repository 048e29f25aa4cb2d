"""Standings as a table for people, with the tie-breaks and the reason for each place."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from games.wording import words
from tournaments.clubs.models import Club
from tournaments.models import Penalty, Stage, Tournament
from tournaments.presenters.regions import figure, has_decimal_comma
from tournaments.presenters.seating import group_title
from tournaments.selectors import Standing, group_standings
from tournaments.standings import METRICS


@dataclass(frozen=True, slots=True)
class Column:
    label: str
    explanation: str


@dataclass(frozen=True, slots=True)
class StandingRow:
    """`figures` has a value for each column, and whether it parts this row from the one above."""

    standing: Standing
    figures: list[tuple[str, bool]]
    why: str
    needs_reason: bool  # the first figure does not show why it is below the row above

    @property
    def cards(self) -> list[Penalty.Card]:
        return list(map(Penalty.Card, self.standing.cards))


@dataclass(frozen=True, slots=True)
class Ranking:
    title: str
    columns: list[Column]
    rows: list[StandingRow]

    @property
    def has_ties(self) -> bool:
        return any(row.standing.ties for row in self.rows)

    @property
    def shows_played(self) -> bool:
        """As a league table does."""
        return any("league_points" in row.standing.metrics for row in self.rows)


def rank_table(club: Club, standings: Sequence[Standing], title: str = "") -> Ranking:
    """The `ranking` of web/_standings.html."""
    names, comma = metrics_in(standings), has_decimal_comma(club)
    return Ranking(title, columns_of(names), [_row(row, names, comma) for row in standings])


def reason_for(standing: Standing | None, decimal_comma: bool) -> str:
    """Why it is below the row above, with the figures written as in the columns."""
    if standing is None or standing.why is None:
        return ""
    values = {
        name: figure(value, decimal_comma) if isinstance(value, float) else value
        for name, value in standing.why.values.items()
    }
    return words(replace(standing.why, values=values))


def metrics_in(standings: Sequence[Standing]) -> list[str]:
    """The metrics that any row is ranked by, in order. Rows of different stages may differ."""
    return list(dict.fromkeys(name for standing in standings for name in standing.metrics))


def columns_of(metrics: Sequence[str]) -> list[Column]:
    return [
        Column(words(METRICS[name].label), words(METRICS[name].explanation)) for name in metrics
    ]


def group_tables(tournament: Tournament, stage: Stage) -> list[Ranking]:
    """One for each group, or none if the stage has not been drawn in groups."""
    groups = group_standings(tournament, stage) if stage.groups > 1 else {}
    return [
        rank_table(tournament.club, rows, group_title(tournament, group))
        for group, rows in groups.items()
        if len(groups) > 1
    ]


def _row(standing: Standing, names: Sequence[str], comma: bool) -> StandingRow:
    return StandingRow(
        standing,
        figures=[(_figure(standing, name, comma), name == standing.decided_by) for name in names],
        why=reason_for(standing, comma),
        needs_reason=standing.decided_by not in (None, *list(standing.metrics)[:1]),
    )


def _figure(standing: Standing, name: str, comma: bool) -> str:
    value = standing.metrics.get(name)
    if value is None:
        return ""
    return signed(value, comma, plus=name.endswith("difference"))


def signed(value: int | float, comma: bool, *, plus: bool = True) -> str:
    return "+" * (plus and value > 0) + figure(value, comma).replace("-", "−")
