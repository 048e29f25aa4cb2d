from textwrap import dedent

import pytest

from games.text_view import view_as_text
from tests.games.engine.tables import ENGINE_PRESETS, Table, played_at_random, short_match


def test_a_line_with_a_spinner():
    table = Table("all-fives").deal("5-5 4-5 1-5 0-0", "3-5 3-6 2-2", boneyard="1-1")
    view = table.play("5-5", "3-5 left", "4-5 right", "3-6 left", "1-5 up").view(1)
    view["seats"][0]["name"], view["seq"] = "Ada\x1b", 6
    assert view_as_text(view) == dedent("""\
        All Fives to 100, hand 1, playing, seq 6

          0  Ada       10 points   1 tile   domino!
        > 1  Seat 1    10 points   1 tile   domino!

        Line      [6|3] [3|5] [5|5] [5|4]
        Spinner   5-5
        Up        [5|1]
        Boneyard: 1

        Last move: Ada  played 1-5 on up
        Your tiles: 2-2""")


def test_trains_with_a_marker_and_an_open_double():
    table = Table("mexican-train", set=6).deal("1-6 1-1 0-0 4-4", "2-3 1-2")
    assert view_as_text(table.play("1-6 train-0", "pass", "1-1").view()).splitlines()[5:9] == [
        "Hub       [6|6]",
        "train-0   [6|1] [1|1] (cover this)",
        "train-1   (marker)",
        "mexican   -",
    ]


@pytest.mark.parametrize("preset", ENGINE_PRESETS)
def test_every_position_fits_a_terminal(preset):
    table = short_match(preset)
    assert "No tile has been laid." in view_as_text(table.view())
    for _ in played_at_random(table, seed=2):
        text = view_as_text(table.view(0))
        assert max(map(len, text.splitlines())) <= 88
    assert "place 1" in text


def test_a_tree_with_an_open_foot():
    table = Table("chickenfoot", set=6).deal("1-6 3-6 2-2 2-4", "2-6 4-6 2-3 0-0")
    table.play("1-6 a", "2-6 b", "3-6 c", "4-6 d", "2-2 b", "2-3 b2")
    assert view_as_text(table.view()).splitlines()[5:12] == [
        "Hub       [6|6]",
        "a         [6|1]",
        "b         [6|2] [2|2]",
        "b1        (needs 2)",
        "b2        [2|3]",
        "b3        (needs 2)",
        "c         [6|3]",
    ]


def test_bonuses_and_ignored_points_are_named():
    table = Table("dominican", 4).deal("6-6 5-6", "0-1", "0-2", "0-3").play("6-6", "pass")
    assert view_as_text(table.view()).endswith("passed\n  Seat 0: +25 (pase de salida)")
    assert "  Side 0: +25 (capicúa)" in view_as_text(table.play("pass", "pass", "5-6 left").view())
    table = Table("fives-and-threes", target=3).deal("6-6 0-0", "5-6").play("6-6")
    assert view_as_text(table.view()).endswith("played 6-6; 4 ignored (past the target)")
