"""The expert under rules that its fast models do not know."""

from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings
from msgspec.structs import replace

from games.bots import BOTS
from games.bots.arena import report
from games.bots.expert import any_game, modelled
from games.bots.expert.modelled import is_modelled, same_hand
from games.bots.expert.sampling import sample_hands
from games.engine import PRESETS, load_rules, parse_tile, resolve_rules, view
from games.engine.options import Preset
from games.engine.tiles import rack_of
from games.engine.turns import turn_moves
from games.engine.variants.classic import ClassicRules
from tests.games.bots.expert.test_expert import dealt
from tests.games.bots.test_arena import contest
from tests.games.engine.tables import played_at_random
from tests.games.engine.test_properties import seeds, tables
from tests.games.squares import Squares, registered

EXPERT = BOTS["expert"]


class Misere(ClassicRules, frozen=True):
    """It has every option of Block, so only its class says that it is another game."""

    low_wins = True
    presets = (Preset("misere", PRESETS["block"].title, "line", PRESETS["block"].defaults),)


@given(tables(["block", "all-fives", "dominican", "puerto-rican", "mexican-train"]))
def test_every_option_of_the_pip_games_and_mexican_train_is_modelled(table):
    assert is_modelled(table.state.rules)


def test_a_new_game_a_subclass_and_a_new_value_are_not():
    with registered(Squares), registered(Misere):
        assert not is_modelled(resolve_rules({"preset": "squares"}))
        assert not is_modelled(resolve_rules({"preset": "misere"}))
    assert not is_modelled(load_rules({"preset": "block", "count": "tiles"}))


@given(tables(["six-love", "cut-throat"]), seeds)
@settings(max_examples=25)
def test_a_hand_of_six_love_goes_as_its_model_says(table, seed):
    for _ in played_at_random(table, seed):
        if (hand := table.state.hand) and hand.history:
            model = same_hand(table.view(), hand.rules)
            assert is_modelled(model) == (len(table.state.scores) == 2)
            twin = replace(hand, rules=model)
            assert turn_moves(twin) == turn_moves(hand)
            assert model.settle(twin, None) == hand.rules.settle(hand, None)


def test_an_option_that_no_model_knows_matters_only_when_it_is_in_use(monkeypatch):
    scope = modelled._SCOPES[ClassicRules]
    unaware = scope._replace(any_value=scope.any_value - {"spinner"})
    monkeypatch.setitem(modelled._SCOPES, ClassicRules, unaware)
    assert is_modelled(resolve_rules({"preset": "muggins"}))
    assert not is_modelled(resolve_rules({"preset": "all-fives"}))


@given(tables(), seeds)
@settings(max_examples=80)
def test_every_sampled_hand_gives_the_seat_the_view_that_it_has(table, seed):
    for _ in islice(played_at_random(table, seed), 0, 90, 7):
        state = table.state
        if state.hand is None or not state.hand.history:
            continue
        seen = view(state, state.turn)
        unlaid = sum(state.hand.racks) + rack_of(state.hand.boneyard)
        for hand in sample_hands(seen, state.rules, 2, Random(seed)):
            sampled = view(replace(state, hand=hand), state.turn)
            assert sampled | {"commitment": seen["commitment"]} == seen
            assert sum(hand.racks) + rack_of(hand.boneyard) == unlaid


def held_by(match, seat):
    """Every tile that `seat` holds in some sampled hand."""
    hands = sample_hands(match.view(match.state.turn), match.state.rules, 64, Random(0))
    return {tile for hand in hands for tile in hand.held()[seat]}


def test_a_seat_that_passed_is_dealt_nothing_that_fitted():
    match = dealt("block", "1-2 1-6 2-6 1-1", "4-4 4-5 5-5 5-6", first_lead="free")
    held = held_by(match.play("1-2", "pass"), 1)
    assert len(held) == 15
    assert not any(tile.fits(1) or tile.fits(2) for tile in held)


def test_nobody_is_dealt_a_double_above_a_forced_lead():
    held = held_by(dealt("block", "3-3 0-1 0-2", "3-4 3-5 0-0").play("3-3"), 0)
    assert {tile.name for tile in held if tile.is_double} == {"1-1", "2-2"}
    assert parse_tile("5-6") in held


@pytest.mark.parametrize(("preset", "moves"), [("squares", 1200), ("misere", 400)])
def test_it_beats_greedy_at_games_that_it_has_never_seen(preset, moves, monkeypatch):
    monkeypatch.setattr(any_game, "MOVES", moves)
    with registered(Squares), registered(Misere):
        bout = contest(preset, EXPERT, BOTS["greedy"])
        assert report(map(bout.play, bout.deals_for(100))).interval[0] > 0.5
