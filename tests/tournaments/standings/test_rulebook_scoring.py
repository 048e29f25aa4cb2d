"""Set forfeit scores, byes that are no win, league points, series and the metrics of rulebooks."""

from dataclasses import replace

import pytest

from tests.tournaments.services.event import refused
from tests.tournaments.standings.tables import (
    TO_200,
    TRAIN,
    by_entry,
    order,
    played,
    record,
    train,
    values,
)
from tournaments.standings import LeaguePoints, PenaltyInForce, TableResult, rank

RUGBY = replace(TO_200, league_points=LeaguePoints(4, 2, 0, close_loss=1, close_margin=20))
BYE = TableResult(1, ["A"], "bye")


def forfeit(round, *sides, absent):
    return TableResult(round, sides, "forfeit", absent=absent)


def series(*matches, won, places=(1, 2)):
    return TableResult(1, ["A", "B"], "played", won, places, matches=matches)


def test_a_set_forfeit_score_is_mirrored_and_a_partner_who_came_wins():
    scoring = replace(TO_200, forfeit_score=[40, 20])
    rows = by_entry(rank("ABCD", [forfeit(1, "AB", "CD", absent="D")], scoring))
    assert [record(rows[each]) for each in "ACD"] == [
        (1, 0, 0, 40, 20),
        (1, 0, 0, 40, 20),
        (0, 0, 1, 20, 40),
    ]
    assert [rows[each].metrics["capped_difference"] for each in "AD"] == [20, -20]


def test_where_low_wins_a_set_forfeit_score_replaces_the_rounds_worst():
    results = [forfeit(1, "A", "B", absent="B"), train(1, C=10, D=300)]
    rows = rank("ABCD", results, replace(TRAIN, forfeit_score=[0, 100]))
    assert values(rows, "total") == {"A": 0, "C": 10, "B": 100, "D": 300}


@pytest.mark.parametrize(
    ("result", "figures", "wins", "points"),
    [
        ("win", (1, 0, 0, 100, 0), 1, 4),
        ("draw", (0, 1, 0, 100, 0), 0.5, 2),
        ("nothing", (0, 0, 0, 0, 0), 0, 0),
    ],
)
def test_a_bye_counts_as_its_result_and_is_not_played(result, figures, wins, points):
    scoring = replace(RUGBY, bye_result=result)
    (row,) = rank("A", [BYE], scoring, rounds=[1], metrics=["wins", "league_points"])
    assert (record(row), row.played) == (figures, 0)
    assert row.metrics == {"wins": wins, "league_points": points}


def test_where_low_wins_a_bye_worth_nothing_is_charged_like_a_missed_round():
    scoring = replace(TRAIN, bye_result="nothing")
    rows = rank("ABCD", [BYE, train(1, B=10, C=90)], scoring, rounds=[1])
    assert values(rows, "total") == {"B": 10, "C": 90, "A": 90, "D": 90}


def test_a_close_loss_earns_its_points_up_to_the_margin():
    results = [played(1, A=200, B=180), played(1, C=200, D=179), played(1, E=90, F=90)]
    rows = rank("ABCDEF", results, RUGBY)
    assert values(rows, "league_points") == {"A": 4, "B": 1, "C": 4, "D": 0, "E": 2, "F": 2}
    assert list(rows[0].metrics) == ["league_points", "difference", "points_for"]


def test_an_absentee_and_a_sit_out_get_no_league_points():
    league = LeaguePoints(win=3, draw=2, loss=1, each_score=1)
    scoring = replace(TO_200, forfeit_score=[40, 20], league_points=league)
    results = [forfeit(1, "A", "B", absent="B"), TableResult(1, ["C"], "sit_out")]
    rows = rank("ABC", results, scoring)
    assert values(rows, "league_points") == {"A": 43, "B": 0, "C": 0}
    assert {row.entry: row.played for row in rows} == {"A": 1, "B": 1, "C": 0}


def test_a_deduction_and_a_card_change_no_other_figure():
    results, sanction = [played(1, A=200, B=190)], PenaltyInForce("A", 1, 0, 5, "red")
    rows = rank("AB", results, RUGBY, penalties=[sanction])
    assert (order(rows), rows[1].cards) == ("BA", ["red"])
    assert rows[1].metrics == {"league_points": -1, "difference": 10, "points_for": 200}


def test_a_series_is_one_win_and_each_match_is_capped_apart():
    scoring = replace(TO_200, league_points=LeaguePoints(win=2, each_score=1))
    result = series([260, 0], [0, 230], [200, 150], won=[2, 1])
    metrics = ["capped_difference", "shutouts", "league_points"]
    first, second = rank("AB", [result], scoring, metrics=metrics)
    assert (record(first), record(second)) == ((1, 0, 0, 460, 380), (0, 0, 1, 380, 460))
    assert (list(first.metrics.values()), list(second.metrics.values())) == (
        [50, 1, 4],
        [-50, 1, 1],
    )


def test_where_low_wins_losing_a_series_is_no_forfeit():
    rows = rank("AB", [series([10, 50], [20, 60], won=[2, 0])], TRAIN)
    assert [(row.points_for, row.rounds[0].outcome) for row in rows] == [(30, "win"), (110, "loss")]


def test_where_low_wins_a_series_is_close_by_its_matches():
    scoring = replace(TRAIN, league_points=LeaguePoints(win=3, close_loss=1, close_margin=1))
    rows = rank("AB", [series([10, 50], [70, 5], [20, 60], won=[2, 1])], scoring)
    assert values(rows, "league_points") == {"A": 3, "B": 1}


def test_a_bye_and_a_forfeit_each_keep_to_their_own_setting():
    scoring = replace(TO_200, forfeit_score=[40, 20], bye_result="draw")
    rows = rank("ABC", [BYE, forfeit(1, "B", "C", absent="C")], scoring)
    records = {row.entry: record(row) for row in rows}
    assert records == {"A": (0, 1, 0, 100, 0), "B": (1, 0, 0, 40, 20), "C": (0, 0, 1, 20, 40)}


def test_a_shutout_is_played():
    results = [played(1, A=200, B=0), played(2, A=200, B=5), forfeit(3, "A", "B", absent="B"), BYE]
    assert values(rank("AB", results, TO_200, metrics=["shutouts"]), "shutouts") == {"A": 1, "B": 0}


def test_head_to_head_points_count_only_tables_among_the_level_and_no_penalty():
    results = [
        *(played(1, A=200, B=150), played(2, B=200, C=10), forfeit(3, "C", "A", absent="A")),
        *(played(number, **{name: 999, "D": 0}) for number, name in enumerate("ABC", start=4)),
    ]
    rows = rank(
        "ABCD",
        results,
        replace(TO_200, forfeit_score=[40, 20]),
        penalties=[PenaltyInForce("B", 1, 300)],
        metrics=["wins", "head_to_head", "head_to_head_points"],
    )
    assert values(rows, "head_to_head_points") == {"B": 350, "A": 220, "C": 50, "D": 0}


@pytest.mark.parametrize(("metric", "scoring"), [("league_points", TO_200), ("shutouts", TRAIN)])
def test_a_metric_that_could_only_be_0_is_refused(metric, scoring):
    with refused("invalid_metrics"):
        rank("AB", [], scoring, metrics=[metric])
