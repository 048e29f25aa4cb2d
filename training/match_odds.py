"""Learns who wins a match from each score, out of single hands that the policy plays.

The chance before a hand is moved towards the chance after it, so certainty at the target spreads
back to the start.
"""

import numpy as np

from games.bots.master.features import features
from games.bots.master.game import Game
from games.bots.master.grids import Ints
from games.bots.master.network import Network
from games.bots.master.odds import match_chances, next_lead, odds_features
from games.bots.master.playout import play_out
from training.dealing import deal
from training.descent import Soap, gradients, untrained

HIDDEN = (24, 24)
BATCH = 1024
PASSES = 12  # through all the hands
RATE = 3e-3
LONGEST = 3  # times the usual target
CLOSE_FINISHES = 0.35  # the share of hands that begin nearer the target, where each point tells


def learn_odds(game: Game, policy: Network, hands: int, rng: np.random.Generator) -> Network:
    batches = [_hands(game, policy, rng) for _ in range(max(hands // BATCH, 1))]
    before, after = np.concatenate(batches, axis=2)
    odds = untrained([len(odds_features(game, before[:2, :1], before[2, :1])), *HIDDEN], rng)
    climber, steps = Soap(odds), PASSES * len(batches)
    for step in range(steps):
        which = rng.integers(before.shape[1], size=BATCH)
        needs, lead = before[:2, which], before[2, which]
        later = match_chances(odds, game, after[:2, which], after[2, which])
        error = later - match_chances(odds, game, needs, lead)
        both_sides = odds_features(game, np.hstack([needs, needs[::-1]]), np.r_[lead, -lead])
        slopes = gradients(odds, odds.activations(both_sides), np.r_[error, -error])
        climber.climb(slopes, RATE * min((step + 1) / 20, 1 - step / steps))
    return odds


def _hands(game: Game, policy: Network, rng: np.random.Generator) -> Ints:
    """Before each hand and after it: what the two sides need, and who leads."""
    longest = game.target * LONGEST ** rng.uniform(-1, 1, BATCH)
    longest **= np.where(rng.random(BATCH) < CLOSE_FINISHES, rng.random(BATCH), 1)
    needs = np.ceil(longest * rng.random((2, BATCH))).astype(np.intp).clip(1)
    forced = rng.random(BATCH) < (0.75 if game.lead_is_forced(hand=1) else 0.25)
    outcomes = play_out(deal(game, needs, forced, rng), lambda *play: policy(features(*play)))
    return np.array([[*needs, ~forced], [*outcomes.needs, next_lead(game, 0, outcomes)]])
