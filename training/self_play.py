"""Learns a policy by playing it against itself, with a plain policy gradient.

Each deal is played several times, and a play is made more likely if its hand went better than
the others of that deal. So the luck of the deal teaches nothing.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from games.bots.master.features import features
from games.bots.master.game import Game
from games.bots.master.grids import Floats, Ints
from games.bots.master.network import Network
from games.bots.master.playout import Outcomes, best_at_each, play_out, shares
from games.bots.master.tables import Plays, Tables
from training.dealing import deal
from training.descent import Soap, gradients, untrained

HIDDEN = (96, 48)
DEALS, REPEATS = 128, 8  # for one step
RATE = 5e-3
# What doubt is worth, at the start and at the end. Without it, the policy stops trying other plays.
CURIOSITY = (0.06, 0.02)
UNUSUAL_LEADS = 0.12  # the share of hands that are led by the other rule than the preset's
FRESH_SCORES = 0.4  # the share of sides that begin at 0


class _Turn(NamedTuple):
    """The choices of one seat at all the tables, with a column for each play."""

    side: int
    table: Ints
    origin: Ints
    activations: list[Floats]
    made: Ints


def learn_policy(
    game: Game, hands: int, rng: np.random.Generator, tell: Callable[[float], None]
) -> Network:
    policy = untrained([_inputs(game, rng), *HIDDEN], rng)
    climber, steps = Soap(policy), max(hands // (DEALS * REPEATS), 1)
    for step in range(steps):
        done = step / steps
        curiosity = float(np.interp(done, (0, 1), CURIOSITY))
        rate = RATE * min((step + 1) / 20, 1 - done)
        climber.climb(_gradient(policy, _deals(game, rng), curiosity, rng), rate)
        tell(done)
    return policy


def _inputs(game: Game, rng: np.random.Generator) -> int:
    tables = _deals(game, rng)
    plays = tables.plays()
    after = tables.only(plays.table)
    after.make(plays)
    return len(features(after, plays))


def _deals(game: Game, rng: np.random.Generator) -> Tables:
    needs = rng.integers(1, game.target + 1, (2, DEALS))
    needs[rng.random(needs.shape) < FRESH_SCORES] = game.target
    forced = (rng.random(DEALS) < UNUSUAL_LEADS) != game.lead_is_forced(hand=1)
    return deal(game, needs, forced, rng).afresh(np.arange(DEALS).repeat(REPEATS))


def _gradient(
    policy: Network, tables: Tables, curiosity: float, rng: np.random.Generator
) -> list[Floats]:
    turns, needs = [], tables.needs.copy()

    def try_something(after: Tables, plays: Plays) -> Floats:
        activations = policy.activations(features(after, plays))
        liking: Floats = activations[-1][0] + rng.gumbel(size=len(after)).astype(np.float32)
        made = best_at_each(plays.table, liking)
        turns.append(_Turn(after.turn % 2, plays.table, after.origin, activations, made))
        return liking

    rewards = _rewards(play_out(tables, try_something), needs).reshape(DEALS, REPEATS)
    gains = (rewards - rewards.mean(axis=1, keepdims=True)).ravel()
    by_turn = [gradients(policy, t.activations, _slope(t, gains, curiosity)) for t in turns]
    return [np.sum(layer, axis=0) for layer in zip(*by_turn, strict=True)]


def _rewards(outcomes: Outcomes, needs: Ints) -> Floats:
    """For side 0: the hand, the points that count towards the target, and the match."""
    points = needs - outcomes.needs.clip(0)
    margin = points[0] - points[1]
    match = 1.0 * (outcomes.needs[0] <= 0) - (outcomes.needs[1] <= 0)
    rewards: Floats = (outcomes.hands_won(needs) + margin / np.abs(margin).mean() + match) / 2
    return rewards


def _slope(turn: _Turn, gains: Floats, curiosity: float) -> Floats:
    """Of the reward and of the policy's entropy, by its liking for each play."""
    chances = shares(turn.table, turn.activations[-1][0])
    towards_made = -chances
    towards_made[turn.made] += 1
    surprise = -np.log(chances + 1e-12)
    entropy = np.bincount(turn.table, chances * surprise)[turn.table]
    gain = gains[turn.origin] * (1 - 2 * turn.side)
    slope: Floats = gain * towards_made + curiosity * chances * (surprise - entropy)
    return slope
