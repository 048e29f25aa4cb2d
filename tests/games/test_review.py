from functools import cache
from random import Random

import numpy as np
import psutil
import pytest

from games import review_process
from games.bots import BOTS
from games.bots.arena import has_a_choice
from games.engine import CallTime, Deal, Move, Void, export_record, parse_move, replay_record, view
from games.review import chances
from games.review.findings import review_record
from games.review.performance import performance
from games.review_process import ProcessFailed, review_apart
from tests.games.bots.master.positions import game_of
from tests.games.bots.master.test_master import (
    choices_in,
    fives_and_threes,
    with_other_hidden_tiles,
)
from tests.games.engine.tables import Table, finished


@pytest.fixture
def _hasty(monkeypatch):
    for name in ("RACKS", "FEWEST_DEALS", "MOST_DEALS", "FACE_UP_PLAY_OUTS"):
        monkeypatch.setattr(chances, name, 40)


def record_of(table):
    return export_record(table.state.rules, table.state.seats, False, table.log)


@cache
def reviewed(preset, seats, target):
    table = finished(Table(preset, seats, target=target), seed=4)
    return table, review_record(record_of(table))


def judged(seen, preset):
    found = chances.judge(seen, game_of(preset), np.random.default_rng(0))
    return {move["tile"]: (chance, margin) for move, chance, _, margin in zip(*found, strict=True)}


@pytest.mark.usefixtures("_hasty")
@pytest.mark.parametrize("game", [("partnership", 4, 30), ("draw", 2, 40), ("block", 2, 20)])
def test_every_real_choice_lists_each_legal_play_with_the_one_that_was_made(game):
    table, findings = reviewed(*game)
    expected, before = [], None
    for move, state in replay_record(record_of(table)):
        if move and has_a_choice(seen := view(before, move["seat"])):
            legal = sorted((m["tile"], m.get("end")) for m in seen["you"]["legal_moves"])
            expected.append((before.hand_number, len(seen["history"]), move["tile"], legal))
        before = state
    assert expected == [
        (
            choice["hand"],
            choice["move"],
            choice["plays"][choice["played"]]["tile"],
            sorted((play["tile"], play.get("end")) for play in choice["plays"]),
        )
        for choice in findings["choices"]
    ]
    for choice in findings["choices"]:
        listed = [play["chance"] for play in choice["plays"]]
        gap = listed[0] - listed[choice["played"]]
        assert listed == sorted(listed, reverse=True)
        assert (choice["better"] == 0) == (gap > max(choice["margin"], 0.01))


@pytest.mark.usefixtures("_hasty")
def test_the_chart_runs_without_a_break_from_even_to_the_result():
    table, findings = reviewed("draw", 2, 40)
    hands, record = findings["hands"], record_of(table)
    assert [len(hand["chances"]) for hand in hands] == [
        len(h["moves"]) + 1 for h in record["hands"]
    ]
    assert [hand["before"] for hand in hands] == [0.5, *(h["chances"][-1] for h in hands[:-1])]
    assert hands[-1]["chances"][-1] == (table.state.places[0] == 1)
    assert findings["turning_points"]
    for point in findings["turning_points"]:
        frame = 0 if point["move"] is None else point["move"] + 1
        assert hands[point["hand"]]["chances"][frame] == point["after"]


@pytest.mark.usefixtures("_hasty")
def test_luck_is_what_the_deals_and_draws_did():
    table, findings = reviewed("draw", 2, 40)
    for hand, recorded in zip(findings["hands"], record_of(table)["hands"], strict=True):
        changes = np.diff([hand["before"], *hand["chances"]])
        by_chance = [True, *(move["action"] == "draw" for move in recorded["moves"])]
        assert hand["luck"] == pytest.approx(changes[by_chance].sum(), abs=1e-4)
    first, second = (performance([], findings["hands"], side) for side in (0, 1))
    assert first["luck"] == -second["luck"] != 0
    assert first["accuracy"] is None


def test_a_deal_that_cannot_be_lost_is_all_luck():
    table = Table("block", target=1).deal(
        "6-6 5-6 5-5 4-5 4-4 4-6 3-4", "0-0 0-1 0-2 1-1 1-2 2-2 0-3"
    )
    game = game_of("block", target=1)
    assert chances.at_the_start(game) == 0.5
    assert chances.face_up(table.state, game, np.random.default_rng(0)) > 0.85


@pytest.mark.usefixtures("_hasty")
@pytest.mark.parametrize("preset", ["partnership", "all-fives"])
def test_a_choice_is_judged_without_the_tiles_that_its_seat_could_not_see(preset):
    for state in choices_in(preset, seed=2, most=4):
        other = with_other_hidden_tiles(state, Random(0))
        assert other.tiles != state.tiles
        assert judged(view(state, state.turn), preset) == judged(view(other, state.turn), preset)


def test_a_play_that_wins_the_match_is_certain_and_clearly_the_best():
    found = judged(fives_and_threes(57).view(0), "fives-and-threes")
    (best, _), (other, margin) = found["3-3"], found["0-6"]
    assert best == 1
    assert 0 < margin < best - other


@pytest.mark.usefixtures("_hasty")
@pytest.mark.parametrize(
    ("ending", "last"), [([Move(0, "resign")], 0), ([CallTime(), Move(1, "resign")], 1)]
)
def test_a_match_that_was_cut_short_ends_at_its_result(ending, last):
    table = Table("block").do(Deal(bytes(32)), *ending)
    findings = review_record(record_of(table))
    assert findings["hands"][0]["chances"][-1] == last
    assert findings["turning_points"][-1]["action"] == "resign"


@pytest.mark.usefixtures("_hasty")
def test_a_void_match_ends_where_it_stood():
    [hand] = review_record(record_of(Table("block").do(Deal(bytes(32)), Void())))["hands"]
    assert 0 < hand["chances"][0] == hand["chances"][1] < 1


@pytest.mark.slow
def test_the_master_reviews_better_than_greedy_and_greedy_than_random():
    choices = {name: [] for name in ("master", "greedy", "random")}
    for seed, bots in enumerate([("master", "greedy"), ("greedy", "random"), ("random", "master")]):
        table, rng = Table("fives-and-threes"), Random(seed)
        while not table.state.is_over:
            seat = table.state.turn
            move = seat is not None and BOTS[bots[seat]].choose(table.view(seat), rng)
            table.do(parse_move(move, seat) if move else Deal(rng.randbytes(32)))
        for choice in review_record(record_of(table))["choices"]:
            choices[bots[choice["seat"]]].append(choice)
    master, greedy, random = (performance(each, [], 0)["accuracy"] for each in choices.values())
    assert master > greedy > random


def test_a_process_of_its_own_finds_the_same_at_a_lower_priority(monkeypatch):
    monkeypatch.setattr(review_process, "NICENESS", psutil.Process().nice() + 1)  # or it starves
    record, shares, priorities = record_of(finished(Table("block", target=1), seed=1)), [], set()

    def tell(done):
        shares.append(done)
        children = psutil.Process().children() if len(shares) == 1 else []
        priorities.update(c.nice() for c in children if "games.review_process" in c.cmdline())

    assert review_apart(record, tell) == review_record(record)
    assert (priorities, shares[-1], shares) == ({review_process.NICENESS}, 1, sorted(shares))


def test_a_process_that_fails_says_so(monkeypatch):
    monkeypatch.setattr(review_process, "NICENESS", psutil.Process().nice())
    with pytest.raises(ProcessFailed, match="status 1"):
        review_apart({"rules": {"preset": "block"}}, print)
