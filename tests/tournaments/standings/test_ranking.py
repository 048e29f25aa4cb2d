from fractions import Fraction
from uuid import UUID

from tests.tournaments.standings.tables import TO_200, by_entry, order, played, record, values
from tournaments.standings import PenaltyInForce, Scoring, TableResult, explain, rank, rounded

CYCLE = [
    played(1, A=200, B=150),
    played(1, C=200, D=0),
    played(2, B=200, C=100),
    played(2, A=200, D=190),
    played(3, C=200, A=180),
    played(3, B=200, D=190),
]


def why(row, above):
    return explain(row.decided_by, row.metrics, above.metrics)


def test_each_row_names_the_metric_that_parts_it_from_the_row_above():
    results = [
        played(1, A=200, H=100),
        played(1, B=215, G=140),
        played(1, C=200, F=140),
        played(1, D=200, E=140),
    ]
    rows = rank("ABCDEFGH", results, TO_200)
    assert [(row.entry, row.place, row.decided_by) for row in rows] == [
        ("A", 1, None),
        ("B", 2, "capped_difference"),
        ("C", 3, "points_for"),
        ("D", 3, None),
        ("E", 5, "wins"),
        ("F", 5, None),
        ("G", 5, None),
        ("H", 8, "capped_difference"),
    ]
    assert str(why(rows[1], rows[0])) == "Capped difference: 60, against 100 for the row above."
    assert str(why(rows[3], rows[2])) == "Level with the row above on every metric."


def test_215_to_140_in_a_match_to_200():
    metrics = ["difference", "capped_difference", "points_for", "points_against"]
    winner, loser = rank("AB", [played(1, A=215, B=140)], TO_200, metrics=metrics)
    assert list(winner.metrics.values()) == [75, 60, 215, 140]
    assert list(loser.metrics.values()) == [-75, -60, 140, 215]


def test_fewer_points_against_rank_first():
    assert order(rank("AB", [played(1, A=10, B=200)], TO_200, metrics=["points_against"])) == "BA"


def test_a_tie_is_half_a_win():
    rows = rank("AB", [played(1, A=120, B=120)], TO_200)
    assert [record(row) for row in rows] == [(0, 1, 0, 120, 120)] * 2
    assert rounded(rows[0].metrics["wins"]) == 0.5


def test_a_leader_who_resigns_has_lost():
    rows = rank("AB", [TableResult(1, ["A", "B"], "played", [150, 20], [2, 1])], TO_200)
    assert [(row.entry, *record(row)) for row in rows] == [
        ("B", 1, 0, 0, 20, 150),
        ("A", 0, 0, 1, 150, 20),
    ]


def test_at_three_sides_only_first_place_wins_and_the_others_are_averaged():
    rows = rank("ABC", [played(1, A=210, B=101, C=50)], TO_200)
    assert [record(row) for row in rows] == [
        (1, 0, 0, 210, Fraction(151, 2)),
        (0, 0, 1, 101, 130),
        (0, 0, 1, 50, Fraction(311, 2)),
    ]
    assert values(rows, "capped_difference")["B"] == 101 - 125


def test_thirds_that_add_up_to_the_same_share_a_place():
    results = [played(number, A=1, W=0, X=0, Y=1) for number in range(10)]
    results += [played(0, B=10, W=0, X=0, Y=10)]
    rows = rank("AB", results, TO_200, metrics=["difference"])
    assert [row.place for row in rows] == [1, 1]


def test_both_partners_get_the_result():
    rows = by_entry(rank("ABCD", [played(1, AB=200, CD=90)], TO_200))
    assert record(rows["A"]) == record(rows["B"]) == (1, 0, 0, 200, 90)
    assert record(rows["C"]) == record(rows["D"]) == (0, 0, 1, 90, 200)


def test_a_bye_is_a_win_by_half_the_target_unless_set_otherwise():
    bye = [TableResult(1, ["A"], "bye")]
    assert record(rank("A", bye, TO_200)[0]) == (1, 0, 0, 100, 0)
    assert record(rank("A", bye, Scoring(200, bye_points=0))[0]) == (1, 0, 0, 0, 0)


def test_a_sit_out_scores_nothing():
    (row,) = rank("A", [TableResult(1, ["A"], "sit_out")], TO_200, rounds=[1])
    assert record(row) == (0, 0, 0, 0, 0)
    assert [each.outcome for each in row.rounds] == ["sit_out"]


def test_with_rotating_partners_only_the_absentee_loses_a_forfeit():
    rows = rank("ABCD", [TableResult(1, ["AB", "CD"], "forfeit", absent="B")], TO_200)
    assert order(rows) == "ACDB"
    assert [record(row) for row in rows] == [(1, 0, 0, 100, 0)] * 3 + [(0, 0, 1, 0, 200)]


def test_both_sides_can_forfeit():
    rows = rank("AB", [TableResult(1, ["A", "B"], "forfeit", absent="AB")], TO_200)
    assert [record(row) for row in rows] == [(0, 0, 1, 0, 200)] * 2


def test_a_penalty_comes_off_after_capping_and_touches_nobody_else():
    rows = rank(
        "ABCD",
        [played(1, AB=260, CD=190)],
        TO_200,
        penalties=[PenaltyInForce("A", 1, 25), PenaltyInForce("A", 1, 50)],
        metrics=["wins", "difference", "capped_difference", "points_for"],
    )
    assert [(row.entry, *row.metrics.values()) for row in rows[:3]] == [
        ("B", 1, 70, 10, 260),
        ("A", 1, -5, -65, 185),
        ("C", 0, -70, -10, 190),
    ]
    assert (rows[1].penalty_points, rows[2].points_against) == (75, 260)


def test_buchholz_is_the_mean_of_two_opponents_and_a_bye_is_ones_own_wins():
    results = [
        played(1, AB=200, CD=0),
        TableResult(1, ["E"], "bye"),
        played(2, AC=200, BE=0),
        TableResult(2, ["D"], "forfeit", absent="D"),
    ]
    rows = rank("ABCDE", results, TO_200, metrics=["buchholz"])
    assert values(rows, "buchholz") == {"A": 1.5, "B": 2, "C": 2.5, "D": 1.5, "E": 2.5}


def test_head_to_head_counts_only_those_still_level():
    results = [played(1, B=200, A=190), played(2, A=200, C=0), played(3, C=200, D=0)]
    rows = rank("ABD", results, TO_200, metrics=["wins", "head_to_head", "difference"])
    assert [(row.entry, row.decided_by) for row in rows] == [
        ("B", None),
        ("A", "head_to_head"),
        ("D", "wins"),
    ]


def test_head_to_head_leaves_out_matches_as_partners():
    results = [played(1, AB=200, CD=0), played(2, BC=200, AD=0)]
    rows = rank("AB", results, TO_200, metrics=["head_to_head"])
    assert values(rows, "head_to_head") == {"B": 1, "A": 0}


def test_a_forfeit_counts_head_to_head():
    rows = rank(
        "AB", [TableResult(1, ["A", "B"], "forfeit", absent="A")], TO_200, metrics=["head_to_head"]
    )
    assert values(rows, "head_to_head") == {"B": 1, "A": 0}


def test_a_cut_draws_lots_only_among_those_who_would_share_a_place():
    rows = rank("ABCD", [played(1, AB=200, CD=0)], TO_200, seed=7, strict=True)
    assert set(order(rows[:2])) == {"A", "B"}
    assert [row.place for row in rows] == [1, 2, 3, 4]
    assert [row.decided_by for row in rows] == [None, "lot", "wins", "lot"]


def test_the_lot_is_the_same_for_ever_and_a_latecomer_reorders_nobody():
    def drawn(entries, seed):
        return order(rank(entries, [], TO_200, metrics=["lot"], seed=seed))

    assert drawn("ABCDEF", 1) == drawn("FEDCBA", 1) == "ADBFEC"
    assert drawn("ABCDEFG", 1).replace("G", "") == drawn("ABCDEF", 1)
    assert drawn("ABCDEF", 2) != drawn("ABCDEF", 1)


def test_entries_may_be_uuids():
    one, two = UUID(int=1), UUID(int=2)
    result = TableResult(1, [[one], [two]], "played", [0, 200], [2, 1])
    assert [row.entry for row in rank([one, two], [result], TO_200, strict=True)] == [two, one]


class TestFaultsOfOtherTools:
    def test_everyone_has_withdrawn(self):
        assert rank([], [], TO_200, rounds=[1], strict=True) == []
        assert rank([], CYCLE, TO_200) == []

    def test_an_entry_that_joins_in_round_2_was_absent_from_round_1(self):
        results = [played(1, A=200, B=0), played(2, C=200, A=50)]
        latecomer = by_entry(rank("ABC", results, TO_200, rounds=[1, 2]))["C"]
        assert [each.outcome for each in latecomer.rounds] == ["absent", "win"]
        assert record(latecomer) == (1, 0, 0, 200, 50)

    def test_a_table_with_no_confirmed_result_is_neither_scored_nor_missed(self):
        rows = by_entry(rank("ABCD", [played(1, A=200, B=0)], TO_200))
        assert (record(rows["C"]), rows["C"].rounds) == ((0, 0, 0, 0, 0), [])

    def test_three_who_beat_each_other_go_to_the_next_metric(self):
        rows = rank("ABCD", CYCLE, TO_200, metrics=["wins", "head_to_head", "difference"])
        assert [(row.entry, row.place, row.decided_by) for row in rows] == [
            ("C", 1, None),
            ("B", 2, "difference"),
            ("A", 3, "difference"),
            ("D", 4, "wins"),
        ]
        assert values(rows[:3], "head_to_head") == {"A": 1, "B": 1, "C": 1}

    def test_a_void_table_counts_for_nobody(self):
        rows = rank(
            "AB", [TableResult(1, ["A", "B"], "void", [200, 0], [1, 2])], TO_200, rounds=[1]
        )
        assert [(row.place, *record(row)) for row in rows] == [(1, 0, 0, 0, 0, 0)] * 2
        assert [each.outcome for each in rows[0].rounds] == ["void"]
