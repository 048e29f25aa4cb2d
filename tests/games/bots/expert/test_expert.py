from random import Random

import pytest

from games.bots import BOTS
from games.bots.arena import report
from games.bots.expert.plan import PlanNode
from games.bots.expert.worlds import Tally
from games.engine import Deal, legal_moves, parse_move
from games.engine.tiles import tile_set
from tests.games.bots.test_arena import contest
from tests.games.engine.tables import ENGINE_PRESETS, Table, tiles

EXPERT = BOTS["expert"]


def unnamed(names):
    return [tile.name for tile in tile_set(6) if tile not in tiles(names)]


def dealt(preset, *held, **options):
    """A double-six match in which the tiles that are not named lie in the boneyard."""
    match = Table(preset, len(held), set=6, hand_size=len(held[0].split()), **options)
    taken = " ".join([*held, "6-6" if preset == "mexican-train" else ""])
    return match.deal(*held, boneyard=" ".join(unnamed(taken)))


def choice(match, seat=None):
    seen = match.view(match.state.turn if seat is None else seat)
    move = EXPERT.choose(seen, Random(0))
    return move and (" ".join(map(str, list(move.values())[1:])) or move["action"])


@pytest.mark.parametrize(
    ("preset", "seats", "options"),
    [
        *((name, 4, {}) for name in ENGINE_PRESETS),
        ("block", 2, {}),
        ("block", 2, {"fives": True, "first_lead": "free", "target": 5}),
        ("block", 10, {"set": 18, "hand_size": 3}),
        ("draw", 2, {"hand_size": 14, "first_lead": "free"}),
        ("muggins", 7, {"set": 9, "spinner": True}),
        ("mexican-train", 10, {"set": 18, "opening": "chain", "double_blank": 50}),
        ("mexican-train", 2, {"hand_size": 45}),
    ],
)
def test_it_plays_a_hand_of_every_game_by_the_rules(preset, seats, options):
    rng = Random(1)
    match = Table(preset, seats, **options).do(Deal(rng.randbytes(32)))
    while (seat := match.state.turn) is not None:
        bot = BOTS["random"] if seat else EXPERT
        match.do(parse_move(bot.choose(match.view(seat), rng), seat))
    assert match.result[0] in ("domino", "blocked", "target")


def test_the_same_seed_gives_the_same_game():
    bout = contest("draw", EXPERT, EXPERT)
    once, again = ([game.margin for game in bout.play(0)] for _ in range(2))
    assert once == again


def test_it_does_not_think_over_a_forced_move():
    match, rng = dealt("block", "6-6 0-1", "3-6 1-1").play("6-6"), Random(0)
    assert len(legal_moves(match.state, 1)) == 2
    assert EXPERT.choose(match.view(1), rng)["tile"] == "3-6"
    assert rng.getstate() == Random(0).getstate()


def test_it_leaves_the_numbers_that_the_opponent_passed_on():
    match = dealt("block", "1-2 1-6 2-6 1-1", "4-4 4-5 5-5 5-6", first_lead="free")
    assert choice(match.play("1-2", "pass")) == "1-1 left"


def test_it_takes_the_points_that_win_the_match():
    match = dealt("all-fives", "4-4 0-0 1-1", "4-6 2-4 3-3", target=10).play("4-4")
    assert choice(match).startswith("2-4")


def test_in_fives_and_threes_it_hits_the_target_and_does_not_pass_it():
    match = Table("fives-and-threes", target=2, hand_size=3)
    match.deal("1-6 0-0 0-2", "6-6 5-6 1-3", boneyard=" ".join(unnamed("1-6 0-0 0-2 6-6 5-6 1-3")))
    assert choice(match.play("1-6")) == "5-6 right"


def test_in_muggins_it_announces_its_points():
    assert choice(dealt("muggins", "5-5 0-1", "0-5 1-1")) == "5-5 10"


@pytest.mark.parametrize(
    ("lead", "in_turn", "out_of_turn"),
    [("5-5", "muggins", "muggins"), ("5-5 5", "muggins", "muggins"), ("5-5 10", "draw", None)],
)
def test_in_muggins_it_calls_only_what_was_missed(lead, in_turn, out_of_turn):
    match = dealt("muggins", "5-5 0-1", "0-2 1-1", "0-3 2-2").play(lead)
    assert (choice(match, 1), choice(match, 2)) == (in_turn, out_of_turn)


def test_in_mexican_train_it_sheds_a_spare_tile_and_keeps_its_run():
    match = dealt("mexican-train", "5-6 4-5 3-4 0-6", "1-1 1-2 2-2 0-1")
    assert choice(match) == "0-6 mexican"


def test_in_mexican_train_it_opens_a_chain_with_its_longest_run():
    match = dealt("mexican-train", "5-6 1-6 1-2 2-3 3-4", "0-0 0-1 0-2 0-3 0-4", opening="chain")
    assert choice(match) == "1-6 train-0"


def test_a_plan_counts_on_the_best_play_of_each_fork_and_no_more():
    outcome = Tally.of((number, 1 << world) for world, number in enumerate([9, 1, 4, 4, 0]))
    gamble, steady = PlanNode(0b00011, []), PlanNode(0b01100, [])
    assert PlanNode(0b11111, [], [[gamble, steady]]).expects(outcome) == (4 * 5 / 5, 5)


@pytest.mark.parametrize(("preset", "rivals", "hands"), [("draw", 1, 40), ("mexican-train", 3, 40)])
def test_it_beats_greedy(preset, rivals, hands):
    bout = contest(preset, EXPERT, *[BOTS["greedy"]] * rivals)
    assert report(map(bout.play, bout.deals_for(hands))).interval[0] > 1 / (rivals + 1)
