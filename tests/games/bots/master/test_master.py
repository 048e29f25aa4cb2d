import subprocess
import sys
import zipfile
from importlib.resources import files
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from games.bots import BOTS
from games.bots.arena import Contest, has_a_choice, report
from games.bots.master import search
from games.bots.master.belief import greedily, shrewdly
from games.bots.master.known import network_for
from games.bots.master.network import learned
from games.bots.master.odds import match_chances
from games.bots.master.playout import play_out
from games.bots.simple import turn_moves
from games.engine import CallTime, Deal, load_rules, view
from games.engine.tiles import rack_of
from games.review.chances import face_up
from tests.games.bots.master.positions import GAMES, game_of, states_of
from tests.games.engine.tables import Table
from training.dealing import deal

MASTER, EXPERT = BOTS["master"], BOTS["expert"]


@pytest.fixture
def _hasty(monkeypatch):
    monkeypatch.setattr(search, "RACKS", 200)
    monkeypatch.setattr(search, "MOST_DEALS", 20)


def choices_in(preset, seed, most, **options):
    states = (state for state in states_of(preset, seed, **options) if state.hand)
    return [state for state in states if has_a_choice(view(state, state.turn))][:most]


def with_other_hidden_tiles(state, rng):
    """The same position for the seat in turn, with all that it cannot see dealt again."""
    hand, held = state.hand, state.tiles
    others = [seat for seat in range(state.seats) if seat != state.turn]
    hidden = [*hand.boneyard, *(tile for seat in others for tile in held[seat])]
    rng.shuffle(hidden)
    racks = list(hand.racks)
    for seat in others:
        racks[seat] = rack_of(hidden.pop() for _ in held[seat])
    return replace(state, hand=replace(hand, racks=tuple(racks), boneyard=tuple(hidden)))


@pytest.mark.usefixtures("_hasty")
@pytest.mark.parametrize("preset", GAMES)
def test_its_play_is_legal_and_does_not_depend_on_a_hidden_tile(preset):
    for state in choices_in(preset, seed=1, most=8):
        seen, other = view(state, state.turn), with_other_hidden_tiles(state, Random(1))
        move = MASTER.choose(seen, Random(0))
        assert move in turn_moves(seen)
        assert MASTER.choose(view(other, state.turn), Random(0)) == move


@pytest.mark.parametrize("preset", GAMES)
def test_no_seat_of_a_play_out_is_told_anothers_tiles_or_the_boneyard(preset):
    game, rng = game_of(preset), np.random.default_rng(0)

    def taste(after, plays):
        liking, blind = shrewdly(after, plays), after.only(np.arange(len(after)))
        blind.racks[np.arange(game.seats) != after.turn] = 0
        blind.pile = blind.pile[:0]
        assert (shrewdly(blind, plays) == liking).all()
        return liking

    play_out(deal(game, np.full((2, 30), game.target), np.zeros(30, bool), rng), taste)


@pytest.mark.parametrize(
    ("rules", "seats", "network"),
    [
        ({"preset": "partnership", "target": 77, "later_leads": "winner"}, 4, "partnership"),
        ({"preset": "block", "partners": True}, 4, "partnership"),
        ({"preset": "block", "draw": True, "hand_size": 7}, 2, "draw"),
        ({"preset": "fives-and-threes", "target": 121}, 2, "fives-and-threes"),
        ({"preset": "draw"}, 3, None),
        ({"preset": "draw", "reserve": 2}, 2, None),
        ({"preset": "draw", "set": 9}, 2, None),
        ({"preset": "partnership", "count": "all_hands"}, 4, None),
        ({"preset": "fives-and-threes", "partners": True}, 4, None),
        ({"preset": "muggins"}, 2, None),
        ({"preset": "mexican-train"}, 4, None),
    ],
)
def test_a_network_serves_only_the_rules_that_it_learned(rules, seats, network):
    assert network_for(load_rules(rules), seats) == network


@pytest.mark.parametrize("preset", ["muggins", "dominican", "mexican-train"])
def test_without_a_network_it_plays_as_the_expert(preset):
    contests = [
        Contest(load_rules({"preset": preset}), [bot, BOTS["greedy"]], 0, lambda: 0)
        for bot in (MASTER, EXPERT)
    ]
    assert contests[0].play(0) == contests[1].play(0)


def fives_and_threes(own_score):
    """The ends show 6 and 3, so 3-3 would peg four and 0-6 one."""
    table = Table("fives-and-threes")
    table.state = replace(
        table.state, ledger=table.state.ledger.adding((own_score, 0)).adding((0, 0))
    )
    mine, theirs = "1-3 3-3 0-6 1-1 2-2 2-4 1-4 4-4 0-0", "1-6 0-1 0-2 0-3 0-4 0-5 1-2 1-5 2-3"
    return table.deal(mine, theirs).play("1-3", "1-6 left")


def test_it_takes_the_points_that_win_the_match_and_not_the_most():
    early, late = (MASTER.choose(fives_and_threes(n).view(0), Random(0)) for n in (0, 60))
    assert (early["tile"], late["tile"]) == ("3-3", "0-6")


def test_once_time_is_called_only_the_lead_at_the_end_of_the_hand_counts():
    table, game, rng = Table("block"), game_of("block"), np.random.default_rng(0)
    table.state = replace(table.state, ledger=table.state.ledger.adding((45, 0)))
    assert face_up(table.do(Deal(bytes(32))).state, game, rng) < 0.95
    assert face_up(table.do(CallTime()).state, game, rng) > 0.99


@pytest.mark.parametrize("preset", GAMES)
def test_its_network_alone_beats_greedy_play(preset):
    game, margins = game_of(preset), []
    for side in (0, 1):
        rng, needs = np.random.default_rng(0), np.full((2, 600), game.target)

        def taste(after, plays, side=side):
            return (shrewdly if after.turn % 2 == side else greedily)(after, plays)

        outcomes = play_out(deal(game, needs, np.zeros(600, bool), rng), taste)
        margins.append(outcomes.hands_won(needs).mean() * (1 - 2 * side))
    assert np.mean(margins) > 0.12


@pytest.mark.parametrize("preset", GAMES)
def test_the_odds_of_a_match_are_fair_and_follow_the_score_at_any_target(preset):
    game = game_of(preset)
    for target in (game.target, 1000):
        own = np.linspace(20, target, 6).astype(np.intp)
        needs, level = np.array([own, np.full(6, target)]), np.zeros(6, np.intp)
        chances = match_chances(learned(preset).odds, game, needs, level)
        assert chances[0] > 0.8
        assert (np.diff(chances) < 1e-3).all()
        assert chances[-1] == pytest.approx(0.5)


@pytest.mark.parametrize("preset", ["partnership", "fives-and-threes"])
def test_the_odds_with_one_point_to_go_are_what_the_lead_is_worth(preset):
    game, needs = game_of(preset), np.ones((2, 2000), np.intp)
    left = play_out(
        deal(game, needs, np.zeros(2000, bool), np.random.default_rng(0)), shrewdly
    ).needs
    won, lost = (left <= 0).sum(axis=1)
    [chance] = match_chances(learned(preset).odds, game, needs[:, :1], needs[0, :1])
    assert chance == pytest.approx(won / (won + lost), abs=0.04)


@pytest.mark.slow
def test_it_beats_greedy_in_the_arena():
    contest = Contest(load_rules({"preset": "partnership"}), [MASTER, BOTS["greedy"]], 0, lambda: 0)
    assert report(map(contest.play, contest.deals_for(40))).win_rate > 0.6


@pytest.mark.parametrize("preset", GAMES)
def test_its_weights_are_a_small_file_of_plain_numbers(preset):
    path = files("games.bots.master") / "weights" / f"{preset}.npz"
    with zipfile.ZipFile(path) as archive:
        kinds = {np.load(archive.open(name)).dtype for name in archive.namelist()}
    assert kinds == {np.dtype(np.float16)}
    assert path.stat().st_size < 100_000


THREADS = """
import sys, config, psutil
from random import Random
from games.bots import BOTS
from tests.games.engine.tables import Deal, Table
assert "numpy" not in sys.modules
BOTS["master"].choose(Table("partnership", 4).do(Deal(bytes(32))).view(0), Random(0))
print("numpy" in sys.modules, psutil.Process().num_threads())
"""


def test_the_program_loads_numpy_only_when_the_master_plays_and_keeps_it_to_one_thread():
    done = subprocess.run([sys.executable, "-c", THREADS], capture_output=True, text=True, env={})
    assert done.stdout.split() == ["True", "1"], done.stderr
