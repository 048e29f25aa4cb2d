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
