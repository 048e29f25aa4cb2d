import pytest

from games.base.refusals import Malformed
from games.engine import parse_move
from tests.games.engine.tables import Table


@pytest.mark.parametrize(
    ("held", "seat", "lead"),
    [
        (("5-6 1-1", "0-0 2-2"), 1, "2-2"),
        (("4-5 0-1", "3-6 0-2"), 1, "3-6"),
        (("5-6", "4-6"), 0, "5-6"),
    ],
)
def test_the_highest_double_leads_or_else_the_heaviest_tile(held, seat, lead):
    table = Table("block").deal(*held)
    assert (table.state.turn, table.choices()) == (seat, {lead})


@pytest.mark.parametrize("lead", ["3-5", "5-3 left", "3-5 right"])
def test_the_lead_needs_no_end_and_passes_the_turn(lead):
    table = Table("block", first_lead="free").deal("3-5 5-5", "3-3 1-1").play(lead)
    assert table.view()["ends"] == {"left": 3, "right": 5}
    assert table.refusal("5-5", seat=0).code == "not_your_turn"


def test_two_ends_that_show_the_same_number_are_still_two():
    table = Table("block").deal("6-6 1-1", "3-6 0-0").play("6-6")
    assert table.choices() == {"3-6 left", "3-6 right"}
    assert table.refusal("3-6").code == "end_required"


@pytest.mark.parametrize(
    ("move", "code", "sentence"),
    [
        ("6-6", "tile_not_in_hand", "You do not hold 6-6."),
        ("40-41", "tile_not_in_hand", "You do not hold 40-41."),
        ("3-5 up", "end_not_open", "That end is not open to you. You may play on: left, right."),
        ("0-0", "tile_does_not_fit", "0-0 fits no end that is open to you."),
        ("0-0 left", "tile_does_not_fit", "0-0 does not fit the left end, which shows 2."),
        (
            "3-5 left",
            "tile_does_not_fit",
            "3-5 does not fit the left end, which shows 2. It fits the right end.",
        ),
        ("draw", "must_play", "You hold a tile that can be played, so you must play."),
        ("pass", "must_play", "You hold a tile that can be played, so you must play."),
        ("muggins", "nothing_to_call", "There is no opponent's play that you can call Muggins on."),
    ],
)
def test_an_illegal_move_is_told_why(move, code, sentence):
    table = Table("draw", first_lead="free").deal("2-3 6-6", "3-5 0-0", boneyard="1-1").play("2-3")
    refusal = table.refusal(move)
    assert (refusal.code, str(refusal)) == (code, sentence)


def test_only_the_due_tile_may_be_led():
    table = Table("block").deal("6-6 1-2", "0-0")
    assert table.refusal("1-2 up").code == "must_lead_highest"
    assert table.refusal("6-6 up").code == "end_not_open"
    assert table.refusal("pass").code == "must_play"


def test_a_seat_draws_until_it_can_play():
    table = Table("draw").deal("6-6 1-1", "0-0", boneyard="2-2 2-6 3-6").play("6-6")
    assert table.refusal("pass").code == "must_draw"
    table.play("draw", "draw")
    assert table.choices() == {"2-6 left", "2-6 right"}
    assert table.view(1)["you"]["drawn"] == ["2-2", "2-6"]


def test_there_is_no_drawing_in_block():
    table = Table("block").deal("6-6 1-6", "0-0", boneyard="2-6").play("6-6")
    assert table.refusal("draw").code == "cannot_draw"
    assert table.play("pass").state.turn == 0


def test_drawing_the_last_tile_can_block_the_hand():
    table = Table("draw").deal("6-6 1-1", "0-0", boneyard="2-2").play("6-6", "draw")
    assert table.result == ("blocked", 0, [4, 0])


def test_going_out_wins_even_against_a_lone_blank_and_a_blocked_line():
    assert Table("block").deal("6-6", "0-0").play("6-6").result == ("domino", 0, [0, 0])


def test_the_side_that_goes_out_wins_however_heavy_its_partner():
    table = Table("partnership", 4).deal("0-1", "2-2", "3-3", "1-1").play("0-1")
    assert table.result == ("domino", 0, [6, 0])


@pytest.mark.parametrize(
    ("options", "winner", "points"),
    [
        ({}, 1, [0, 32]),
        ({"blocked_winner": "lowest_hand"}, 0, [19, 0]),
        ({"count": "all_hands"}, 1, [0, 51]),
        ({"count": "net"}, 1, [0, 13]),
        ({"count": "net", "blocked_winner": "lowest_hand"}, 0, [0, 0]),
    ],
)
def test_a_block_with_2_10_30_and_9_pips(options, winner, points):
    table = Table("partnership", 4, **options).deal("0-0 1-1", "4-6", "6-6 5-5 4-4", "4-5")
    assert table.play("0-0").result == ("blocked", winner, points)


@pytest.mark.parametrize(
    ("tie", "blocker_holds", "winner"),
    [("nobody", "1-3", None), ("blocker", "1-3", 0), ("blocker", "5-5", None)],
)
def test_a_tied_block(tie, blocker_holds, winner):
    table = Table("block", 3, blocked_tie=tie).deal(f"6-6 {blocker_holds}", "2-2", "0-4")
    assert table.play("6-6").result[1] == winner


@pytest.mark.parametrize(
    ("later_leads", "first_hand", "moves", "leader"),
    [
        ("rotate", ("0-0", "1-1", "2-2", "3-3"), ["0-0"], 1),
        ("winner", ("0-1 6-6", "0-0 5-5", "1-2", "3-3"), ["0-1", "0-0", "1-2"], 2),
        ("winner", ("0-0 6-6", "2-3", "5-5", "1-1"), ["0-0"], 3),
        ("winner", ("0-0 6-6", "2-2", "5-5", "1-3"), ["0-0"], 1),
        ("winner", ("0-0 6-6", "5-5", "1-1", "2-2"), ["0-0"], 0),
    ],
)
def test_who_leads_the_next_hand(later_leads, first_hand, moves, leader):
    table = Table("partnership", 4, later_leads=later_leads).deal(*first_hand).play(*moves)
    table.deal("0-1 6-6", "0-2 5-5", "0-3 4-4", "0-4 3-3")
    assert (table.state.turn, len(table.choices())) == (leader, 2)


def test_places_go_by_number_and_equal_scores_share_one():
    table = Table("block", 4, first_lead="free", later_leads="rotate", target=20)
    table.deal("0-0", "1-1", "1-2", "2-2").play("0-0")
    table.deal("1-1", "0-0", "1-2", "2-2").play("0-0")
    table.deal("6-6", "5-5", "0-0", "4-4").play("0-0")
    assert (table.state.scores, table.state.places) == ((9, 9, 30, 0), (2, 2, 1, 4))
    assert table.refusal("pass", seat=0).code == "match_over"


@pytest.mark.parametrize(
    "data",
    [
        [],
        {},
        {"action": ["play"]},
        {"action": "forfeit"},
        {"action": "play"},
        {"action": "play", "tile": [3, 5]},
        {"action": "play", "tile": "3-5", "end": 0},
        {"action": "play", "tile": "3-5", "announce": "10"},
        {"action": "play", "tile": "3-5", "announce": True},
        {"action": "play", "tile": "3-5", "announce": -5},
        {"action": "play", "tile": "3-5", "announce": 10**30},
    ],
)
def test_a_move_of_the_wrong_shape_is_malformed(data):
    with pytest.raises(Malformed):
        parse_move(data, 0)


def test_a_client_cannot_say_who_moved():
    move = parse_move({"action": "pass", "by": "timeout", "seat": 3, "seq": 9}, 1)
    assert (move.seat, move.by) == (1, None)
