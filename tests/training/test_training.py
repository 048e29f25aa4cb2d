import subprocess
import sys

import numpy as np
import pytest

from games.bots.master.belief import greedily
from games.bots.master.features import features
from games.bots.master.network import Network, learned
from games.bots.master.playout import play_out
from tests.games.bots.master.positions import game_of
from training.dealing import deal
from training.descent import gradients
from training.self_play import learn_policy


def test_gradients_are_the_slopes_of_the_output():
    rng = np.random.default_rng(0)
    network = Network([rng.normal(size=shape) for shape in ((5, 4), (3, 6), (1, 4))])
    inputs, slope = rng.normal(size=(3, 20)), rng.normal(size=20)
    found, level = gradients(network, network.activations(inputs), slope), network(inputs) @ slope
    for layer, expected in zip(network.layers, found, strict=True):
        for place in np.ndindex(layer.shape):
            layer[place] += 1e-6
            assert (network(inputs) @ slope - level) / 1e-6 == pytest.approx(
                expected[place], abs=1e-3
            )
            layer[place] -= 1e-6


def test_a_few_seconds_of_self_play_learn_to_beat_greedy_play():
    game, rng = game_of("block"), np.random.default_rng(0)
    policy, won = learn_policy(game, 50_000, rng, lambda _: None), 0
    for side in (0, 1):

        def taste(after, plays, side=side):
            return policy(features(after, plays)) if after.turn == side else greedily(after, plays)

        needs = np.full((2, 3000), game.target)
        tables = deal(game, needs, np.ones(3000, bool), np.random.default_rng(1))
        won += play_out(tables, taste).hands_won(needs).mean() * (1 - 2 * side) / 2
    assert won > 0.1


def test_the_same_seed_writes_the_same_weights_in_the_shape_that_is_shipped(tmp_path):
    def train(folder, seed):
        options = ["--share=0.0005", f"--seed={seed}", f"--into={tmp_path / folder}"]
        subprocess.run([sys.executable, "-m", "training", "draw", *options], check=True)
        with np.load(tmp_path / folder / "draw.npz") as arrays:
            return {name: (array.shape, array.tobytes()) for name, array in arrays.items()}

    first = train("first", seed=1)
    assert train("again", seed=1) == first != train("other", seed=2)
    shipped = {name: array.shape for name, array in learned("draw").arrays().items()}
    assert {name: shape for name, (shape, _) in first.items()} == shipped
