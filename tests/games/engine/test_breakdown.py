"""Every number that a view gives can be checked against the tiles."""

import pytest
from hypothesis import given, settings

from games.engine import HandEnded, HandStarted, decode_event, evolve, view
from games.engine.events import TilePlayed
from games.engine.rules import Rules
from tests.games.engine.tables import Table, finished, played_at_random
from tests.games.engine.test_golden import GOLDEN, read
from tests.games.engine.test_properties import seeds, tables
from tests.games.squares import Squares, registered

PEGS = {3: 1, 5: 1, 6: 2, 10: 2, 9: 3, 12: 4, 20: 4, 18: 6, 15: 8}
IN_PLAY = {"play", "bonus_both_ends", "bonus_double_blank", "bonus_all_pass", "bonus_first_pass"}


class Unexplained(Squares, frozen=True):
    explain = Rules.explain


def check_every_hand(blank, log):
    """The parts add up, `play` is what was scored in play, and a reload tells the same."""
    state, in_play = blank, None
    for event in log:
        if isinstance(event, HandEnded):
            in_play = state.rules.points_in_play(state.hand)
        state = evolve(state, event)
        if in_play and isinstance(event, HandEnded | HandStarted):
            loaded = evolve(blank, event) if isinstance(event, HandStarted) else state
            last = view(loaded, None)["last_hand"]
            for parts, points, played in zip(
                last["breakdown"], last["points"], in_play, strict=True
            ):
                assert sum(part["points"] for part in parts) == points
                assert sum(p["points"] for p in parts if p["reason"] in IN_PLAY) == played
    assert in_play


@given(tables(), seeds)
@settings(max_examples=120)
def test_the_parts_add_up_under_any_rules(table, seed):
    check_every_hand(table.blank, finished(table, seed, 0.005).log)


@pytest.mark.parametrize("path", GOLDEN, ids=lambda path: path.stem)
def test_a_stored_log_has_a_breakdown(path):
    _, blank, rows = read(path)
    check_every_hand(blank, [decode_event(*row) for row in rows])


@pytest.mark.parametrize("seed", range(5))
def test_a_new_game_has_a_breakdown(seed):
    with registered(Squares):
        table = finished(Table("squares"), seed)
        check_every_hand(table.blank, table.log)


def test_a_game_that_explains_nothing_has_one_part():
    with registered(Unexplained):
        table = Table("squares").deal("1-2 2-3", "1-3 6-6").play("1-2", "1-3 left", "2-3 right")
    assert table.view()["last_hand"]["breakdown"] == [[{"reason": "hand", "points": 3}], []]


@pytest.mark.parametrize(
    ("count", "part"),
    [
        ("opponents", {"reason": "opponents_pips", "points": 10, "pips": 8}),
        ("all_hands", {"reason": "all_pips", "points": 10, "pips": 11}),
        ("net", {"reason": "net_pips", "points": 5, "pips": 8, "own_pips": 3}),
    ],
)
def test_the_winner_is_told_the_pips_before_rounding(count, part):
    table = Table("all-fives", count=count).deal("5-5 1-2", "2-6").play("5-5")
    assert table.view()["last_hand"]["breakdown"] == [[part, {"reason": "play", "points": 10}], []]


def test_pips_that_round_to_nothing_are_still_told():
    table = Table("all-fives").deal("6-6", "0-2").play("6-6")
    [[part], []] = table.view()["last_hand"]["breakdown"]
    assert part == {"reason": "opponents_pips", "points": 0, "pips": 2}


def test_mexican_train_tells_the_double_blank_apart():
    table = Table("mexican-train", double_blank=50).deal("1-12", "0-0 3-4").play("1-12 mexican")
    assert table.view()["last_hand"]["breakdown"] == [
        [],
        [
            {"reason": "pips_held", "points": 7, "pips": 7},
            {"reason": "double_blank_held", "points": 50},
        ],
    ]


def test_the_count_leaves_out_a_spinners_bare_arms():
    table = Table("all-fives").deal("6-6 5-6 3-3 0-0", "3-6 1-6 0-1", boneyard="2-2")
    moves = ["6-6", "3-6 left", "5-6 right", "1-6 up", "3-3 left"]
    assert [table.play(move).view()["counted_ends"] for move in moves] == [
        {"left": 6, "right": 6},
        {"left": 3, "right": 12},
        {"left": 3, "right": 5},
        {"left": 3, "right": 5, "up": 1},
        {"left": 6, "right": 5, "up": 1},
    ]


@given(tables(), seeds)
@settings(max_examples=60)
def test_a_count_is_shown_only_where_plays_score_and_never_in_muggins(table, seed):
    rules = table.state.rules
    for _ in played_at_random(table, seed):
        shown, move = table.view(), table.log[-1]
        counted = shown["counted_ends"]
        if not rules.plays_score or rules.announce:
            assert counted is None
        elif isinstance(move, TilePlayed):
            assert all(
                counted[end] in (shown["ends"][end], 2 * shown["ends"][end]) for end in counted
            )
            count = sum(counted.values())
            worth = PEGS.get(count, 0) if rules.exact_target else 0 if count % 5 else count
            assert (move.ignored or move).points == worth
