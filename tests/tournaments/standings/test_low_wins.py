from fractions import Fraction

import pytest

from tests.tournaments.standings.tables import TRAIN, by_entry, order, train, values
from tournaments.standings import METRICS, PenaltyInForce, Scoring, TableResult, rank

ROUND_1 = [train(1, A=100, B=200, C=300), train(1, D=140, E=150, F=400)]


def test_the_lowest_total_leads():
    rows = rank("ABCDEF", ROUND_1, TRAIN)
    assert order(rows) == "ADEBCF"
    assert [row.metrics["total"] for row in rows] == [100, 140, 150, 200, 300, 400]
    assert [row.wins for row in rows] == [1, 1, 0, 0, 0, 0]


SUITABLE = {name for name, metric in METRICS.items() if metric.suits(TRAIN)}


@pytest.mark.parametrize("metric", sorted(SUITABLE - {"lot", "buchholz"}))
def test_every_metric_prefers_the_low_score(metric):
    rows = rank("AB", [train(1, A=300, B=100)], TRAIN, metrics=[metric])
    assert [(row.entry, row.place) for row in rows] == [("B", 1), ("A", 2)]


def test_tables_of_different_sizes_are_measured_by_their_means():
    results = [train(1, A=100, B=200, C=300), train(1, D=120, E=280, F=360, G=440)]
    rows = rank("ABCDEFGH", results, TRAIN, rounds=[1], penalties=[PenaltyInForce("B", 1, 50)])
    assert order(rows) == "DAEFBGCH"
    totals = values(rows, "total")
    assert (totals["D"], totals["A"]) == (Fraction(2, 5), Fraction(1, 2))
    assert totals["B"] == Fraction(250, 200)
    assert totals["H"] == totals["C"] == Fraction(3, 2)


def test_a_table_where_nobody_scores_is_level_with_its_mean():
    rows = rank("ABCDE", [train(1, A=0, B=0), train(1, C=1, D=2, E=3)], TRAIN)
    assert values(rows, "total") == {"C": 0.5, "A": 1, "B": 1, "D": 1, "E": 1.5}


@pytest.mark.parametrize(
    "unplayed",
    [[], [TableResult(1, ["G", "H"], "void")], [TableResult(1, ["G", "H"], "forfeit", absent="G")]],
    ids=["missed", "void", "forfeited"],
)
def test_a_round_not_played_is_charged_its_worst_score(unplayed):
    results = [*ROUND_1, *unplayed, train(2, A=90, B=95, G=10)]
    rows = rank("ABG", results, TRAIN, rounds=[1, 2])
    assert values(rows, "total") == {"A": 190, "B": 295, "G": 410}


def test_the_others_play_on_without_an_absentee():
    short = TableResult(
        1, ["G", "H", "I", "J"], "played", [0, 50, 60, 70], [4, 1, 2, 3], absent="G"
    )
    rows = by_entry(rank("GHIJ", [*ROUND_1, short], TRAIN))
    assert (rows["G"].metrics["total"], rows["G"].losses) == (400, 1)
    assert (rows["H"].metrics["total"], rows["H"].points_against) == (50, 65)


def test_a_leader_who_resigns_does_not_keep_the_low_score():
    resigned = TableResult(1, ["G", "H", "I"], "played", [5, 50, 60], [3, 1, 2])
    assert values(rank("GHI", [*ROUND_1, resigned], TRAIN), "total") == {"H": 50, "I": 60, "G": 400}


def test_a_void_table_that_was_played_again_is_not_charged():
    results = [TableResult(1, ["A", "B", "C"], "void"), *ROUND_1]
    assert values(rank("A", results, TRAIN, rounds=[1]), "total") == {"A": 100}


def test_a_round_still_in_play_charges_nobody():
    assert values(rank("G", ROUND_1, TRAIN), "total") == {"G": 0}


def test_a_bye_scores_what_that_rounds_winners_did_unless_set_otherwise():
    results = [*ROUND_1, TableResult(1, ["G"], "bye")]
    (row,) = rank("G", results, TRAIN)
    assert (row.wins, row.points_for) == (1, 120)
    assert rank("G", results, Scoring(None, low_wins=True, bye_points=75))[0].points_for == 75


def test_a_penalty_adds_points():
    rows = by_entry(rank("ABCDEF", ROUND_1, TRAIN, penalties=[PenaltyInForce("A", 1, 45)]))
    assert (rows["A"].place, rows["A"].wins, rows["A"].points_for) == (2, 1, 145)
    assert rows["A"].metrics["difference"] == 250 - 145
