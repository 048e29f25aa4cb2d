"""Put entries in order, one metric at a time, and remember what parted them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic

from games.base.phrases import Phrase, say
from tournaments.standings.figures import Figures
from tournaments.standings.metrics import METRICS, Metric, check_metrics, default_metrics
from tournaments.standings.results import E, Number, PenaltyInForce, Scoring, TableResult
from tournaments.standings.tallies import RoundScore, Tally, tally_results

# What parts two rows in mid-round, where low wins and only the upper one has its result.
RESULTS_IN = "results_in"


@dataclass(frozen=True, slots=True)
class RankedEntry(Generic[E]):
    """One entry's standing.

    `played` counts tables and forfeits, but not byes.
    `wins` counts whole wins, byes included; the metric of that name adds half for each tie.
    `metrics` holds the value of each metric ranked by, in order. `decided_by` names the one
    that separates this row from the row above: `None` at the top, or if they share a place.
    """

    entry: E
    place: int
    played: int
    wins: int
    ties: int
    losses: int
    points_for: int
    points_against: Number
    penalty_points: int
    deducted: int  # league points
    cards: Sequence[str]
    metrics: Mapping[str, Number]
    decided_by: str | None
    rounds: Sequence[RoundScore[E]]


@dataclass(frozen=True, slots=True)
class _Level(Generic[E]):
    """Entries that no metric has parted yet, and the metric that put them below the last."""

    entries: Sequence[E]
    decided_by: str | None


def rank(
    entries: Iterable[E],
    results: Iterable[TableResult[E]],
    scoring: Scoring,
    *,
    penalties: Iterable[PenaltyInForce[E]] = (),
    rounds: Iterable[int] = (),
    metrics: Sequence[str] | None = None,
    seed: object = 0,
    strict: bool = False,
) -> list[RankedEntry[E]]:
    """The standings of one stage or group, best first. Level rows keep the order of `entries`.

    `rounds` are the rounds with no table still open: an entry with no result in one of them
    missed it. With `strict`, as for a cut, the lot parts entries that would share a place.
    """
    names = default_metrics(scoring) if metrics is None else check_metrics(metrics, scoring)
    if strict and "lot" not in names:
        names = (*names, "lot")
    field, tables = list(dict.fromkeys(entries)), list(results)
    tallies = tally_results(field, tables, penalties, rounds, scoring)
    figures = Figures(field, tallies, scoring, seed, _differ_in_size(tables))
    values: dict[E, dict[str, Number]] = {entry: {} for entry in field}
    levels = _by_results_in(field, tallies) if scoring.low_wins else [_Level(field, None)]
    for name in names:
        levels = [part for level in levels for part in _part(level, METRICS[name], figures, values)]
    rows: list[RankedEntry[E]] = []
    for level in levels:
        rows.extend(_rows(level, len(rows) + 1, figures, values))
    return rows


def _by_results_in(field: Sequence[E], tallies: Mapping[E, Tally[E]]) -> list[_Level[E]]:
    """Put those who still wait for a result last, as their totals are low for that reason alone."""
    parts: defaultdict[int, list[E]] = defaultdict(list)
    for entry in field:
        parts[len(tallies[entry].rounds)].append(entry)
    counts = sorted(parts, reverse=True)
    return [_Level(parts[count], RESULTS_IN if at else None) for at, count in enumerate(counts)]


def _differ_in_size(results: Iterable[TableResult[E]]) -> bool:
    sizes = {len(result.present_sides()) for result in results if result.kind == "played"}
    return len(sizes) > 1


def _part(
    level: _Level[E], metric: Metric, figures: Figures[E], values: Mapping[E, dict[str, Number]]
) -> Iterator[_Level[E]]:
    """Split level entries by one metric, noting each one's value in `values`."""
    members = frozenset(level.entries)
    parts: defaultdict[Number, list[E]] = defaultdict(list)
    for entry in level.entries:
        value = values[entry][metric.name] = metric.measure(figures, entry, members)
        parts[value].append(entry)
    for position, value in enumerate(sorted(parts, reverse=not metric.low_first(figures.scoring))):
        yield _Level(parts[value], metric.name if position else level.decided_by)


def _rows(
    level: _Level[E], place: int, figures: Figures[E], values: Mapping[E, Mapping[str, Number]]
) -> Iterator[RankedEntry[E]]:
    for position, entry in enumerate(level.entries):
        tally = figures.tallies[entry]
        yield RankedEntry(
            entry=entry,
            place=place,
            played=sum(score.had_a_table for score in tally.rounds),
            wins=tally.count("win", "bye"),
            ties=tally.count("tie", "drawn_bye"),
            losses=tally.count("loss", "forfeit"),
            points_for=figures.points_for(entry),
            points_against=figures.points_against(entry),
            penalty_points=tally.penalty_points,
            deducted=tally.deducted,
            cards=[penalty.card for penalty in tally.penalties if penalty.card],
            metrics=values[entry],
            decided_by=None if position else level.decided_by,
            rounds=tally.rounds,
        )


def explain(decided_by: str | None, own: Mapping[str, float], above: Mapping[str, float]) -> Phrase:
    """Why a row is where it is, given the metrics of that row and of the one above it."""
    if decided_by is None:
        return say("Level with the row above on every metric.")
    if decided_by == "play_off":
        return say("Level with the row above, and placed below it after a play-off.")
    if decided_by == RESULTS_IN:
        return say("Still waiting for a result that the row above has.")
    return say(
        "%(metric)s: %(own)s, against %(above)s for the row above.",
        metric=METRICS[decided_by].label,
        own=own[decided_by],
        above=above[decided_by],
    )
