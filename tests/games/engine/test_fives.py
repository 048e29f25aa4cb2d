import pytest

from games.engine import Move, Pause, parse_tile, visible_events
from games.engine.line import count_after
from tests.games.engine.tables import Table


def laid(*moves, **options):
    """The count and the points of each play, when two seats lay these tiles in turn."""
    names = [move.split()[0] for move in moves]
    table = Table("all-fives", first_lead="free", set=9, **options)
    table.deal(" ".join([*names[::2], "9-9"]), " ".join([*names[1::2], "8-8"]), boneyard="7-7")
    counts, points = [], []
    for move in moves:
        tile, end = [*move.split(), None][:2]
        hand, before = table.state.hand, sum(table.state.scores)
        counts.append(count_after(hand.layout(), parse_tile(tile), end))
        points.append(sum(table.play(move).state.scores) - before)
    return counts, points


@pytest.mark.parametrize(
    ("moves", "points"),
    [
        (["5-5", "0-5 left", "0-0 left", "5-6 right", "0-4 left"], [10, 10, 10, 0, 10]),
        (["2-4", "3-4 right"], [0, 5]),
        (["2-4", "4-4 right"], [0, 10]),
        (["4-6"], [10]),
        (["0-0"], [0]),
    ],
)
def test_points_without_a_spinner(moves, points):
    assert laid(*moves, spinner=False)[1] == points


def test_a_spinner_stops_counting_once_both_sides_are_covered():
    counts, points = laid("5-5", "3-5 left", "4-5 right", "3-6 left")
    assert (counts, points) == ([10, 13, 7, 10], [10, 0, 0, 10])


def test_an_arm_of_the_spinner_counts_once_a_tile_lies_there():
    line = ("4-4", "3-4 left", "0-4 right", "0-3 left")
    counts, _ = laid(*line, "1-4 up", "1-3 up", "4-6 down", "1-6 down")
    assert counts == [8, 11, 3, 0, 1, 3, 9, 4]


def test_a_spinner_laid_later_opens_once_covered_and_keeps_its_arms():
    table = Table("all-fives", first_lead="free")
    table.deal("1-2 2-3 1-4 6-6", "2-2 1-1 2-5 0-0", boneyard="5-5").play("1-2", "2-2 right")
    assert (table.view()["spinner"], table.view()["ends"]) == ("2-2", {"left": 1, "right": 2})
    table.play("2-3 right", "1-1 left", "1-4 left", "2-5 up")
    assert table.view()["ends"] == {"left": 4, "right": 3, "up": 5, "down": 2}
    assert table.view()["line"] == {
        "centre": "1-2",
        "left": ["1-1", "1-4"],
        "right": ["2-2", "2-3"],
        "up": ["2-5"],
        "down": [],
    }


def test_a_led_spinner_opens_only_after_both_sides_and_not_in_the_next_hand():
    table = Table("all-fives").deal("6-6 1-2 4-6", "1-6 3-6 0-0").play("6-6", "1-6 left", "1-2")
    assert table.refusal("3-6 up").code == "end_not_open"
    table.play("3-6 right", "4-6 up").deal("1-2 5-5", "2-3 4-4").play("1-2")
    assert (table.view()["spinner"], table.view()["ends"]) == (None, {"left": 1, "right": 2})


@pytest.mark.parametrize(
    ("losers", "points"),
    [(["1-2"], 5), (["1-1"], 0), (["3-4", "2-5"], 15), (["6-6"], 10), (["6-6 0-1"], 15)],
)
def test_pips_are_summed_and_then_rounded_to_five(losers, points):
    table = Table("all-fives", 1 + len(losers), first_lead="free").deal("0-2", *losers)
    assert table.play("0-2").state.scores[0] == points


@pytest.mark.parametrize("held", ["5-5", "5-5 1-2"])
def test_reaching_the_target_ends_the_match_with_no_points_for_the_hand(held):
    table = Table("muggins", target=10).deal(held, "4-4 5-6").play("5-5")
    assert (table.result, table.state.places) == (("target", 0, [10, 0]), (1, 2))


def muggins_table(seats=2, **options):
    held = ["5-5 0-0 1-5", "0-5 1-1", "2-5 2-2", "3-5 3-3"][:seats]
    return Table("muggins", seats, **options).deal(*held, boneyard="4-4")


@pytest.mark.parametrize(
    ("lead", "kept"), [("5-5", 0), ("5-5 5", 0), ("5-5 15", 0), ("5-5 10", 10)]
)
def test_muggins_takes_back_points_that_were_not_announced_exactly(lead, kept):
    table = muggins_table().play(lead).play("muggins", seat=1)
    assert (table.state.scores, table.state.turn) == ((kept, 0), 1)
    assert table.refusal("muggins", seat=1).code == "nothing_to_call"


def test_points_that_nobody_calls_on_are_kept():
    table = muggins_table().play("5-5", "0-5 left").play("muggins", seat=0)
    assert table.view()["scores"] == [10, 0]


def test_only_opponents_call_and_they_need_no_turn():
    table = muggins_table(4, partners=True).play("5-5")
    assert table.state.callers == (1, 3)
    assert table.refusal("muggins", seat=2).code == "nothing_to_call"
    assert table.play("muggins", seat=3).state.turn == 1


def test_a_draw_closes_the_call():
    table = Table("muggins").deal("5-5 0-0", "1-1", boneyard="4-4 4-5").play("5-5", "draw")
    assert table.refusal("muggins", seat=1).code == "nothing_to_call"


def test_nothing_shown_tells_whether_an_open_call_would_succeed():
    table = muggins_table().play("5-5 5")
    for command in (None, Pause()):
        table.do(*filter(None, [command]))
        for seat in (0, 1, None):
            shown = {"seat": 0, "action": "play", "tile": "5-5", "announce": 5}
            assert (table.view(seat)["scores"], table.view(seat)["history"]) == ([0, 0], [shown])
            events = visible_events(table.log[1:], table.state, seat)
            assert events[0] == {"type": "tile_played", **shown}
    assert table.state.scores == (10, 0)


def test_an_announcement_is_ignored_without_the_option():
    table = (
        Table("all-fives")
        .deal("5-5 0-0", "0-5 1-1")
        .do(Move(0, "play", parse_tile("5-5"), None, 5))
    )
    assert table.view()["history"] == [
        {"seat": 0, "action": "play", "tile": "5-5", "points": 10, "domino": True}
    ]
