import pytest

from games.engine import Deal
from tests.games.engine.tables import Table


def trains(*held, boneyard="", **options):
    table = Table("mexican-train", len(held), **{"set": 6, **options})
    return table.deal(*held, boneyard=boneyard)


def test_a_seat_plays_on_its_own_train_the_mexican_and_marked_trains():
    table = trains("0-0 1-2", "1-6 2-6 3-3", "4-6 5-5", boneyard="4-4 1-1").play("draw")
    assert table.refusal("draw").code == "cannot_draw"
    table.play("pass")
    ends = ("train-0", "train-1", "mexican")
    assert table.choices() == {f"{tile} {end}" for tile in ("1-6", "2-6") for end in ends}
    assert table.refusal("1-6 train-2").code == "end_not_open"
    table.play("1-6 train-0", "4-6 mexican")
    assert table.view()["markers"] == [0]
    assert table.play("1-2 train-0").view()["markers"] == []


def test_a_drawn_tile_that_fits_must_be_played():
    table = trains("0-0", "1-1", boneyard="2-6 3-6").play("draw")
    assert table.refusal("pass").code == "must_play"


def with_an_open_double(first_holds, second_holds, boneyard):
    table = trains(f"1-6 1-1 {first_holds}", f"2-6 {second_holds}", boneyard=boneyard)
    return table.play("1-6 train-0", "2-6 train-1", "1-1 train-0")


def test_whoever_lays_a_double_must_cover_it_and_then_it_is_closed():
    table = with_an_open_double("1-3 4-6", "2-2", "")
    assert (table.state.turn, table.view()["open_double"]) == (0, "train-0")
    assert table.refusal("4-6 mexican").code == "must_cover_double"
    assert table.refusal("4-6").code == "must_cover_double"
    assert table.refusal("4-6 train-0").code == "tile_does_not_fit"
    assert table.refusal("4-6 train-1").code == "end_not_open"
    table.play("1-3")
    assert (table.state.turn, table.view()["open_double"]) == (1, None)


def test_the_duty_to_cover_goes_round():
    table = with_an_open_double("4-6", "2-3", "0-0 0-2 1-5").play("draw", "pass")
    assert table.choices() == {"draw"}
    table.play("draw", "pass", "draw", "1-5")
    assert (table.state.turn, table.view()["markers"]) == (1, [1])


def test_a_double_that_was_drawn_gives_a_fresh_right_to_draw():
    table = trains("1-6 0-0", "2-6 3-3", boneyard="1-1 1-4").play("1-6 train-0", "2-6 train-1")
    assert table.play("draw", "1-1").choices() == {"draw"}


@pytest.mark.parametrize(("other_lays", "open_double"), [("4-12", None), ("4-5", "train-1")])
def test_a_double_is_dead_only_when_every_tile_of_its_number_is_down(other_lays, open_double):
    pairs = [(0, 1), (2, 3), (5, 6), (7, 8), (9, 10), (11, 13), (14, 16), (15, 17)]
    run = ["12-18", *(tile for a, b in pairs for tile in (f"{a}-12", f"{a}-{b}", f"{b}-12"))]
    table = trains(
        f"4-18 {other_lays} 0-0", " ".join([*run, "12-12", "1-1"]), set=18, opening="chain"
    )
    table.play("4-18", other_lays, *run, "12-12")
    assert (table.view()["open_double"], table.state.turn) == (open_double, 1 if open_double else 0)


def test_a_chain_runs_on_its_own_train_until_nothing_fits():
    table = trains("1-6 1-2 3-6", "4-6 0-0", boneyard="5-5", opening="chain")
    assert table.refusal("1-6 mexican").code == "end_not_open"
    table.play("1-6", "1-2")
    assert (table.state.turn, table.view()["markers"]) == (1, [])
    assert table.play("4-6").choices() == {"3-6 mexican"}


def test_a_chain_goes_on_after_a_drawn_start_or_a_drawn_cover():
    table = trains("1-1 2-3 0-0", "4-6", boneyard="1-6 1-2", opening="chain")
    assert table.play("draw", "1-6", "1-1", "draw", "1-2").choices() == {"2-3 train-0"}


def test_a_chain_that_cannot_start_is_spent():
    table = trains("0-0", "4-6 5-5", boneyard="2-2 1-6", opening="chain")
    table.play("draw", "pass", "4-6", "draw")
    assert table.choices() == {"1-6 train-0", "1-6 mexican"}


def test_a_turn_that_begins_with_a_double_to_cover_is_not_a_first_turn():
    table = trains("1-6 1-1 0-0", "1-2 2-3 4-6 4-5 3-3", opening="chain")
    assert table.play("1-6", "1-1", "pass", "1-2").state.turn == 0
    assert table.play("pass").choices() == {"4-6 train-1"}
    assert table.play("4-6").choices() == {"4-5 train-1"}


def test_a_seat_may_go_out_on_a_double():
    table = trains("1-6 1-1", "2-6 3-4").play("1-6 train-0", "2-6 train-1", "1-1")
    assert table.result == ("domino", 0, [0, 7])


def test_a_hand_is_blocked_only_once_every_train_is_marked():
    table = trains("1-1", "2-3").play("pass")
    assert table.result is None
    assert table.play("pass").result == ("blocked", None, [2, 5])


@pytest.mark.parametrize(("cost", "points"), [(0, 23), (50, 73)])
def test_the_cost_of_the_double_blank(cost, points):
    table = trains("1-12", "0-0 11-12", set=12, double_blank=cost).play("1-12 mexican")
    assert table.state.scores == (0, points)


def scored(*hands, **options):
    """A match of blocked hands in which each seat is left the tile given."""
    table = Table("mexican-train", set=6, **{"hands": len(hands), **options})
    for held in hands:
        table.deal(*held).play("pass", "pass")
    return table


@pytest.mark.parametrize(
    ("hands", "places"),
    [
        ([("1-1", "0-1"), ("0-1", "3-3")], (1, 2)),
        ([("1-1", "0-0"), ("1-1", "2-2")], (2, 1)),
        ([("1-1", "0-1"), ("1-1", "1-2")], (2, 1)),
        ([("1-1", "0-1"), ("0-1", "1-1")], (1, 1)),
    ],
)
def test_the_lowest_total_wins_then_most_zeros_then_the_lowest_hand(hands, places):
    assert scored(*hands).state.places == places


def test_the_hub_counts_down_and_a_tie_break_starts_again_from_the_top():
    table = Table("mexican-train", set=6, must_have_winner=True)
    for held in [("1-2", "0-3")] * 3 + [("4-6", "5-5")] * 4:
        table.deal(*held).play("pass", "pass")
    table.do(Deal(bytes(32)))
    starts = [event for event in table.log if hasattr(event, "hub")]
    assert [start.hub.low for start in starts] == [6, 5, 4, 3, 2, 1, 0, 6]
    assert [start.leader for start in starts] == [0, 1] * 4
