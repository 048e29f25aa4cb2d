import pytest
from hypothesis import given, settings

from games.engine.events import TileDrawn
from tests.games.engine.tables import Table, finished, played_at_random
from tests.games.engine.test_properties import seeds, tables


def test_a_hand_is_one_chalk_whatever_the_pips():
    table = Table("block", count="hands", target=2).deal("6-6", "5-5").play("6-6")
    assert table.view()["last_hand"]["breakdown"] == [[{"reason": "hand_won", "points": 1}], []]
    assert (table.view()["hand_worth"], table.state.status) == (1, "playing")
    assert table.deal("6-6", "0-0").play("6-6").state.places == (1, 2)


def test_only_the_blocker_and_the_next_seat_are_compared():
    table = Table("block", 3, blocked_winner="blocker_and_next")
    assert table.deal("6-6 4-5", "3-4", "0-1").play("6-6").result == ("blocked", 1, [0, 10, 0])


@pytest.mark.parametrize(
    ("blocked_tie", "leader_keeps", "winner"),
    [("leader", "1-2", 0), ("blocker", "1-2", 1), ("nobody", "1-2", None), ("leader", "4-4", None)],
)
def test_a_tied_block(blocked_tie, leader_keeps, winner):
    table = Table("block", 3, first_lead="free", blocked_tie=blocked_tie)
    third = "0-4" if leader_keeps == "1-2" else "1-2"
    table.deal(f"5-6 {leader_keeps}", "6-6 0-3", third).play("5-6", "6-6")
    assert table.result[:2] == ("blocked", winner)


def test_the_reserve_is_never_drawn():
    table = Table("draw", reserve=2).deal("6-6 5-6", "0-1", boneyard="0-2 1-6 2-6")
    table.play("6-6")
    assert table.refusal("pass").code == "must_draw"
    assert table.play("draw").choices() == {"pass"}
    assert "never drawn" in str(table.refusal("draw"))


@given(tables(["draw", "all-fives"], hand_size=6), seeds)
@settings(max_examples=30)
def test_no_draw_digs_into_the_reserve(table, seed):
    for _ in played_at_random(table, seed):
        if isinstance(table.log[-1], TileDrawn):
            assert len(table.state.hand.boneyard) >= table.state.rules.reserve


@pytest.mark.parametrize(
    ("held", "points"), [("5-6", (10, 15, 10)), ("4-5", (10, 10, 5)), ("4-6", (10, 10, 10))]
)
def test_rounding(held, points):
    played = (
        Table("all-fives", rounding=way).deal("6-6", held).play("6-6")
        for way in ("nearest", "up", "down")
    )
    assert tuple(table.state.scores[0] for table in played) == points


def test_a_first_score_must_be_large_enough_and_later_ones_need_not():
    table = Table("all-fives", spinner=False, first_score=15)
    table.deal("5-5 4-5 0-1 1-1", "0-5 4-6 2-2", boneyard="3-3").play("5-5")
    assert table.view()["history"][-1]["ignored"] == {"reason": "first_score", "points": 10}
    assert table.state.scores == (0, 0)
    table = Table("all-fives", first_score=15).deal("6-6", "5-6").play("6-6")
    assert table.state.scores == (10, 0)  # the end of a hand always scores
    assert table.deal("0-5 1-1", "0-0 2-2").play("0-5").state.scores == (15, 0)


@pytest.mark.parametrize("seed", range(3))
def test_options_that_do_not_apply_change_nothing(seed):
    idle = Table("block", reserve=4, rounding="up", first_score=20)
    assert finished(idle, seed).log == finished(Table("block"), seed).log


@pytest.mark.parametrize("preset", ["mexican-train", "chickenfoot"])
def test_hubs_count_down_from_the_first_and_go_round(preset):
    assert Table(preset, set=6, first_hub=1).state.rules.hands == 2
    rules = Table(preset, set=6, first_hub=1, hands=4).state.rules
    assert [rules.hub(number, 2).name for number in range(4)] == ["1-1", "0-0", "6-6", "5-5"]
