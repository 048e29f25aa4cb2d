"""Results written as on a score sheet. An entry is a letter, and a side is a word."""

from tournaments.standings import Result, Scoring, places_from

TO_200 = Scoring(target=200)
TRAIN = Scoring(target=None, low_wins=True)


def played(round, scoring=TO_200, /, **sides):
    scores = list(sides.values())
    return Result(round, list(sides), "played", scores, places_from(scores, scoring))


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
