import pytest
from hypothesis import given, settings

from games.engine import Forfeit
from games.engine.variants.fives_and_threes import points_for_count
from tests.games.engine.tables import Table, played_at_random
from tests.games.engine.test_properties import seeds, tables


def pub(seats=2, **options):
    return Table("fives-and-threes", seats, **options)


def test_what_each_count_pegs():
    pegs = {count: points_for_count(count) for count in range(23) if points_for_count(count)}
    assert pegs == {3: 1, 5: 1, 6: 2, 10: 2, 9: 3, 12: 4, 20: 4, 18: 6, 15: 8, 21: 7}


def test_a_double_at_an_end_counts_both_halves():
    table = pub().deal("6-6 3-3 0-0", "3-6 1-6").play("6-6", "3-6 left", "3-3 left")
    assert [move["points"] for move in table.view()["history"]] == [4, 8, 6]


def test_points_that_would_pass_the_target_are_all_ignored():
    table = pub(target=5).deal("6-6 0-0", "3-6").play("6-6", "3-6 left")
    last = table.view()["last_hand"]
    assert last["last_move"]["ignored"] == {"reason": "overshoot", "points": 8}
    assert last["breakdown"] == [
        [{"reason": "play", "points": 4}],
        [{"reason": "went_out", "points": 1}, {"reason": "overshoot", "points": 0, "ignored": 8}],
    ]


@pytest.mark.parametrize(
    ("options", "result"),
    [
        ({"target": 4}, ("target", 0, [4, 0])),
        ({"target": 5}, ("domino", 0, [5, 0])),
        ({"target": 5, "out_point": 0}, ("domino", 0, [4, 0])),
    ],
)
def test_the_last_tile_scores_before_the_point_for_going_out(options, result):
    table = pub(**options).deal("6-6", "1-1").play("6-6")
    assert (table.result, table.state.is_over) == (result, result[2][0] == options["target"])


def test_a_block_has_no_winner_and_the_lead_rotates():
    table = pub().deal("6-6 0-1", "5-5").play("6-6")
    assert table.result == ("blocked", None, [4, 0])
    assert table.deal("6-6", "0-1 0-2").choices() == {"0-1", "0-2"}


def test_a_seat_that_is_out_is_skipped_until_its_partner_is_too():
    held = ("0-1", "1-1 5-5", "0-2 2-4", "6-6 5-6")
    assert pub(4, partners=True, both_out=False).deal(*held).play("0-1").result[0] == "domino"
    table = pub(4, partners=True).deal(*held).play("0-1", "1-1", "0-2", "pass")
    assert table.state.turn == 1
    assert table.play("pass", "2-4").result == ("domino", 0, [3, 0])


def test_a_side_that_has_left_does_not_pass_the_target_while_the_others_play_off():
    table = pub(3, target=4, must_have_winner=True).deal("6-6 0-0", "1-1", "2-2").do(Forfeit(0))
    table.play("6-6").deal("0-1", "1-1 2-2", "4-4").play("1-1", "pass", "0-1 left")
    assert (table.result, table.view()["last_hand"]["breakdown"]) == (
        ("domino", 0, [0, 0, 0]),
        [[], [], []],
    )


@given(tables(["fives-and-threes"]), seeds)
@settings(max_examples=40)
def test_a_match_ends_when_and_only_when_a_side_is_on_the_target(table, seed):
    for _ in played_at_random(table, seed):
        best, target = max(table.state.scores), table.state.rules.target
        assert best == target if table.state.is_over else best < target
