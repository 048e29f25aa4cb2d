import random
from itertools import pairwise

import pytest

from tests.tournaments.standings.tables import TO_200, TRAIN, places_from
from tournaments.standings import METRICS, PenaltyInForce, TableResult, rank

ROUNDS = [1, 2, 3]


def random_table(rng, number, sides, scoring):
    kind = rng.choice(["played"] * 5 + ["forfeit", "void"]) if len(sides) > 1 else "bye"
    scores = [rng.choice([0, 100, 150, 200, 250]) for _ in sides]
    absent = sides[0][:1] if kind == "forfeit" else []
    return TableResult(number, sides, kind, scores, places_from(scores, scoring), absent)


def random_results(rng, entries, scoring):
    partners, table_size = rng.choice([(1, 2), (2, 2), (1, 3), (1, 4)])
    for number in ROUNDS:
        present = rng.sample(entries, len(entries) - rng.randrange(2))
        sides = [present[at : at + partners] for at in range(0, len(present), partners)]
        for at in range(0, len(sides), table_size):
            yield random_table(rng, number, sides[at : at + table_size], scoring)


@pytest.mark.parametrize("scoring", [TO_200, TRAIN], ids=["high", "low"])
def test_any_evening_is_ranked_as_its_rows_say_whatever_the_order_of_the_input(scoring):
    rng = random.Random(1)
    suitable = [name for name in METRICS if METRICS[name].suits(scoring) and name != "lot"]
    for _ in range(150):
        entries = list(range(rng.randint(2, 13)))
        results = list(random_results(rng, entries, scoring))
        metrics = rng.sample(suitable, rng.randint(1, 4))
        options = {"metrics": metrics, "rounds": ROUNDS, "penalties": [PenaltyInForce(0, 2, 50)]}
        rows = rank(entries, results, scoring, **options)

        assert sorted(row.entry for row in rows) == entries
        assert all([each.round for each in row.rounds] == ROUNDS for row in rows)
        for position, (above, row) in enumerate(pairwise(rows), start=2):
            first = next((m for m in metrics if above.metrics[m] != row.metrics[m]), None)
            assert row.decided_by == first
            assert row.place == (position if first else above.place)
            if first:
                lower = above.metrics[first] < row.metrics[first]
                assert lower == METRICS[first].low_first(scoring)

        cut = rank(entries, results, scoring, strict=True, **options)
        assert cut == rank(entries[::-1], results[::-1], scoring, strict=True, **options)
        shared = {row.entry: row.place for row in rows}
        assert [shared[row.entry] for row in cut] == [row.place for row in rows]
