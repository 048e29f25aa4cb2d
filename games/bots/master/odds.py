"""The chance of winning the match, from the scores between two hands."""

import numpy as np

from games.bots.master.game import Game
from games.bots.master.grids import Floats, Ints
from games.bots.master.network import Network, learned
from games.bots.master.playout import NOBODY, Outcomes

_CLOSE = np.arange(1, 9)[:, None]  # so near the target, each step is a case of its own


def chances_after(game: Game, leader: int, is_last_hand: bool, outcomes: Outcomes) -> Floats:
    """Side 0's chance of the match, once a hand has ended in each of these ways."""
    needs, lead = outcomes.needs, next_lead(game, leader, outcomes)
    if is_last_hand:
        ahead: Floats = 0.5 + 0.5 * np.sign(needs[1] - needs[0])
        return ahead
    return match_chances(learned(game.name).odds, game, needs, lead)


def match_chances(odds: Network, game: Game, needs: Ints, lead: Ints) -> Floats:
    """For side 0. `lead` is 1 if it leads next, -1 if side 1 does, and 0 if the tiles decide."""
    edge = odds(odds_features(game, needs, lead)) - odds(odds_features(game, needs[::-1], -lead))
    return np.select([needs[0] <= 0, needs[1] <= 0], [1, 0], 0.5 + 0.5 * np.tanh(edge / 4))


def next_lead(game: Game, leader: int, outcomes: Outcomes) -> Ints:
    """Who leads after a hand that the seat `leader` led, as `match_chances` takes it."""
    winner = outcomes.winner
    match game.later_leads:
        case "rotate":
            return np.full_like(winner, 1 if leader % 2 else -1)
        case "winner":
            return np.where(np.where(winner == NOBODY, leader % 2, winner), -1, 1)
    return np.zeros_like(winner)


def odds_features(game: Game, needs: Ints, lead: Ints) -> Floats:
    """All but the first level off far from the target, so they serve for a match of any length."""
    steps = np.ceil(needs.clip(1) / game.step)
    own, other = steps
    length = np.sqrt(own + other)
    rows = [(other - own) / length / 4, lead, 4 * lead / length, 1 / np.sqrt(steps)]
    rows += [np.exp(-steps / 10), np.exp(-steps / 40), own == _CLOSE, other == _CLOSE]
    return np.vstack(rows).astype(np.float32)
