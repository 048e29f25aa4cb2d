import pytest
from hypothesis import given, settings

from games.engine import parse_tile
from tests.games.engine.tables import Table, played_at_random
from tests.games.engine.test_properties import seeds, tables

HUB_FILLED = ("1-6 a", "2-6 b", "3-6 c", "4-6 d")


def opened(first, second, boneyard=""):
    """A hand in which the hub has its four tiles, and seat 0 is in turn."""
    table = Table("chickenfoot", set=6)
    return table.deal(f"1-6 3-6 {first}", f"2-6 4-6 {second}", boneyard=boneyard).play(*HUB_FILLED)


def test_the_hub_is_filled_before_any_end_is_extended():
    table = Table("chickenfoot", set=6).deal("1-6 0-0", "1-2 2-6").play("1-6 a")
    assert table.choices() == {"2-6 b", "2-6 c", "2-6 d"}
    assert table.refusal("1-2 a").code == "must_cover_double"
    assert table.view()["open_double"] is None


def test_a_double_closes_its_end_and_opens_three_toes():
    table = opened("2-2 2-4 0-0", "2-3 2-5 1-4").play("2-2 b", "2-3 b2")
    shown = table.view()
    assert shown["ends"] == {"a": 1, "c": 3, "d": 4, "b1": 2, "b2": 3, "b3": 2}
    assert (shown["open_ends"], shown["open_double"]) == (["b1", "b3"], "b")
    assert [shown["line"][end] for end in ("b", "b1", "b2")] == [["2-6", "2-2"], [], ["2-3"]]
    shown = table.play("2-4 b1", "2-5").view()
    assert (len(shown["open_ends"]), shown["open_double"]) == (6, None)


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ("2-3 b", "end_not_open"),
        ("2-3 a1", "end_not_open"),
        ("2-3 c", "must_cover_double"),
        ("1-4 a", "must_cover_double"),
        ("1-4 b1", "must_cover_double"),
        ("1-4", "must_cover_double"),
        ("2-3", "end_required"),
    ],
)
def test_refusals_while_a_foot_is_open(move, code):
    assert opened("2-2 0-0", "2-3 1-4").play("2-2 b").refusal(move).code == code


def test_one_tile_is_drawn_and_played_if_it_fits():
    table = opened("0-0", "5-5", boneyard="0-5 1-5 0-1").play("draw")
    assert table.choices() == {"pass"}
    assert table.play("pass", "draw").choices() == {"1-5 a"}


def test_a_foot_that_cannot_be_filled_blocks_the_hand_once_the_boneyard_is_empty():
    table = opened("2-2 0-0", "1-4", boneyard="1-3").play("2-2 b")
    assert table.result is None
    assert table.play("draw").result == ("blocked", None, [50, 9])


def test_a_double_may_be_the_last_tile():
    assert opened("2-2", "2-3").play("2-2 b").result == ("domino", 0, [0, 5])


@given(tables(["chickenfoot"]), seeds)
@settings(max_examples=25)
def test_the_tree_joins_up_and_its_tips_are_the_ends(table, seed):
    for _ in played_at_random(table, seed):
        shown = table.view()
        line = shown["line"]
        tips = {"": parse_tile(line.pop("centre")).low}
        for end, arm in line.items():
            tips[end] = tips[end[:-1]]
            for tile in map(parse_tile, arm):
                assert tile.fits(tips[end])
                tips[end] = tile.other_half(tips[end])
        if table.state.hand:
            assert shown["ends"] == {end: tips[end] for end in line if f"{end}1" not in line}
            bare = {end for end in line if not line[end]}
            assert set(shown["open_ends"]) == (bare or set(shown["ends"]))
