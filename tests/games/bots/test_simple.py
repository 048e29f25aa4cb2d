from itertools import pairwise
from random import Random

import pytest

from games.bots import BOTS
from games.engine import Deal, parse_move
from games.engine.events import MugginsCalled, TilePlayed
from tests.games.engine.tables import ENGINE_PRESETS, Table, short_match


def choice(name, table, seat):
    return BOTS[name].choose(table.view(seat), Random(0))


def played_out(table, names, seed):
    rng = Random(seed)
    while not table.state.is_over:
        if table.state.needs_deal:
            table.do(Deal(rng.randbytes(32)))
        for seat in (*table.state.callers, table.state.turn):
            if move := BOTS[names[seat]].choose(table.view(seat), rng):
                table.do(parse_move(move, seat))
                break
    return table


@pytest.mark.parametrize("preset", ENGINE_PRESETS)
def test_the_bots_finish_a_match_and_a_seed_repeats_it(preset):
    first, second = (
        played_out(short_match(preset), ["greedy", "random"] * 2, seed=1) for _ in range(2)
    )
    assert first.state.status == "finished"
    assert first.log == second.log


def test_greedy_lays_its_heaviest_tile_that_fits():
    table = Table("block", first_lead="free").deal("1-2 0-0", "1-1 2-5 6-6").play("1-2")
    assert choice("greedy", table, 1) == {"action": "play", "tile": "2-5", "end": "right"}


@pytest.mark.parametrize(
    ("preset", "target", "tile"),
    [("fives-and-threes", 61, "3-6"), ("fives-and-threes", 7, "0-6"), ("all-fives", 100, "3-6")],
)
def test_greedy_takes_the_most_points_that_would_count(preset, target, tile):
    table = Table(preset, target=target).deal("6-6 0-0", "5-6 3-6 0-6").play("6-6")
    assert choice("greedy", table, 1)["tile"] == tile


def test_random_plays_every_choice_in_time():
    table = Table("block", first_lead="free").deal("1-2 0-0 3-4", "1-1")
    moves = [BOTS["random"].choose(table.view(0), Random(seed)) for seed in range(30)]
    assert {move["tile"] for move in moves} == {"0-0", "1-2", "3-4"}


@pytest.mark.parametrize(("lead", "move"), [("5-5", {"action": "muggins"}), ("5-5 10", None)])
def test_out_of_turn_greedy_calls_only_when_it_would_succeed(lead, move):
    table = Table("muggins", 3).deal("5-5 0-0", "0-5 1-1", "2-2").play(lead)
    assert choice("greedy", table, 2) == move
    assert choice("random", table, 2) is None


@pytest.mark.parametrize("spinner", [False, True])
def test_greedy_announces_every_point_and_catches_every_miss(spinner):
    log = played_out(Table("muggins", target=400, spinner=spinner), ["greedy", "random"], 5).log
    plays = [event for event in log if isinstance(event, TilePlayed) and event.seat == 0]
    assert [play.announce or 0 for play in plays] == [play.points for play in plays]
    calls = [event for event in log if isinstance(event, MugginsCalled)]
    assert calls
    assert all(call.points for call in calls)
    for event, following in pairwise(log):
        if isinstance(event, TilePlayed) and event.seat == 1 and event.points:
            assert isinstance(following, MugginsCalled) or hasattr(following, "winner")
