import pytest
from hypothesis import given, settings

from games.engine import Deal, HandEnded
from games.engine.tiles import double
from tests.games.engine.tables import Table, finished
from tests.games.engine.test_properties import seeds, tables


def won_by(table, *winners):
    """A hand for each winner, who holds 6-6 alone. None is a tied block."""
    for winner in winners:
        held = ["0-3", "1-2", "4-4", "4-5"][: table.state.seats]
        if winner is None:
            leader = table.state.rules.lead(table.state.ledger, ((double(6),),) * 2)[0]
            held[leader] += " 6-6"
            table.deal(*held).play("6-6")
            continue
        last = table.view()["last_hand"]
        held[winner] = "6-6"
        if last and last["winner"] not in (None, winner) and min(last["points"]) == 0:
            held[last["winner"]] += " 5-6"
            table.deal(*held).play("5-6")
            while table.state.turn != winner:
                table.play("pass")
        else:
            table.deal(*held)
        table.play("6-6")
    return table


def test_six_hands_running_win():
    table = won_by(Table("cut-throat"), *[0] * 5)
    assert table.state.status == "playing"
    assert (won_by(table, 0).state.scores, table.state.places) == ((6, 0), (1, 2))


def test_a_wipe_is_named_and_the_hand_keeps_its_winner():
    table = won_by(Table("cut-throat"), 0, 0, 0, 1)
    assert (table.result, table.state.scores) == (("domino", 1, [-3, 0]), (0, 0))
    last = table.view()["last_hand"]
    assert last["adjustments"] == [
        {"reason": "wipe", "side": 0, "points": -3},
        {"reason": "wipe", "side": 1, "points": -1},
    ]
    assert last["breakdown"][1] == [
        {"reason": "hand_won", "points": 1},
        {"reason": "wipe", "points": -1},
    ]


def test_nothing_is_wiped_while_a_side_has_no_point_or_without_the_option():
    assert won_by(Table("cut-throat", 3), 0, 1, 1).state.scores == (1, 2, 0)
    assert won_by(Table("cut-throat", wipe=False), 0, 1).state.scores == (1, 1)


@pytest.mark.parametrize(
    ("winners", "scores"),
    [
        ((0, 1, 1), (0, 2)),
        ((0, 1, None, 0), (2, 0)),
        ((0, 1, 1, 1), (0, 3)),
        ((0, 0, 1, 1), (0, 1)),
    ],
)
def test_one_all_play_two(winners, scores):
    assert won_by(Table("cut-throat", one_all_play_two=True), *winners).state.scores == scores


def test_a_block_goes_to_the_lightest_single_hand():
    table = Table("six-love", 4).deal("6-6 0-1", "0-2", "5-5", "0-3").play("6-6")
    assert table.result == ("blocked", 0, [1, 0])


@pytest.mark.parametrize(
    ("winners", "poses"),
    [((), {"6-6"}), ((0,), {"1-2", "1-3"}), ((0, None), {"6-6"}), ((1, 0), {"6-6"})],
)
def test_who_poses(winners, poses):
    assert won_by(Table("cut-throat"), *winners).deal("1-2 1-3", "6-6 4-4").choices() == poses


def test_three_players_leave_out_the_double_blank():
    hand = Table("cut-throat", 3).do(Deal(bytes(32))).state.hand
    assert (hand.boneyard, hand.layout().centre) == ((), None)
    assert not any(double(0) in tiles for tiles in hand.held())


@given(tables(["six-love", "cut-throat"]), seeds)
@settings(max_examples=40)
def test_a_score_pad_that_knows_only_the_winners_keeps_the_same_sheet(table, seed):
    state, sheet = finished(table, seed).state, []
    rules, sides = state.rules, range(len(state.scores))
    for result in (event for event in table.log if isinstance(event, HandEnded)):
        won = [rules.hand_worth(sheet) * (side == result.winner) for side in sides]
        sheet.append(rules.sheet_row(sheet, won))
    assert tuple(sheet) == state.ledger.sheet
    assert min(state.scores) == 0 or not rules.wipe
