"""Results written as on a score sheet. An entry is a letter, and a side is a word."""

from games.engine import resolve_rules
from tournaments.standings import Scoring, TableResult

TO_200 = Scoring(target=200)
TRAIN = Scoring(target=None, low_wins=True)


def game_of(scoring):
    return resolve_rules({"preset": "mexican-train" if scoring.low_wins else "partnership"})


def places_from(scores, scoring):
    return game_of(scoring).places_by_totals(scores)


def played(round, scoring=TO_200, /, **sides):
    scores = list(sides.values())
    return TableResult(round, list(sides), "played", scores, places_from(scores, scoring))


def train(round, /, **sides):
    return played(round, TRAIN, **sides)


def order(rows):
    return "".join(row.entry for row in rows)


def by_entry(rows):
    return {row.entry: row for row in rows}


def values(rows, metric):
    return {row.entry: row.metrics[metric] for row in rows}


def record(row):
    return (row.wins, row.ties, row.losses, row.points_for, row.points_against)
