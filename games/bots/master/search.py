"""Tries plays in deals that are believed in, and chooses the one that does most for the match."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from games.bots.master.belief import Belief, believe, greedily, shrewdly
from games.bots.master.following import Position, distinct_plays, position_of
from games.bots.master.game import game_for
from games.bots.master.grids import Flags, Floats
from games.bots.master.odds import chances_after
from games.bots.master.playout import Taste, play_out, rated
from games.bots.master.tables import Plays, Tables
from games.engine import MoveJson, View, load_rules

# The work for one choice. It is counted, not timed, so that a seeded game repeats.
RACKS = 5000  # that the network judges, to weigh the deals
TILES = (7000, 12000)  # still to be played, in all the play-outs of the first round and the second
MOST_DEALS = 1000  # in a round

MOST_PLAYS = 5
GREED = 0.25  # the chance, at the deal, that another seat plays as `greedy` does
WHIM = 0.3  # how far a seat in a play-out strays from its best play; at 1, as far as in training
HAND_WORTH = 0.04  # in chances of the match. It decides close calls, and matches as good as over.
TRUST = 6  # how much the network's own liking counts beside the play-outs


class Trials(NamedTuple):
    """How each play went in each deal, for the side that made it."""

    match: Floats  # its chance of the match once the hand had ended
    hand: Floats  # 1 if it won the hand, and -1 if it lost


def best_move(view: View, moves: Sequence[MoveJson], rng: Random) -> MoveJson:
    position = position_of(view, game_for(load_rules(view["rules"]), len(view["seats"])))
    plays, which = distinct_plays(position.table, moves)
    if len(plays.table) == 1:
        return moves[0]
    best = _best_play(position, plays, np.random.default_rng(rng.getrandbits(64)))
    return moves[which.index(best)]


def _best_play(position: Position, plays: Plays, rng: np.random.Generator) -> int:
    """Which of `plays` to make. Only those that the first round leaves in doubt get a second."""
    liking = rated(position.table, plays, shrewdly)
    rivals = np.argsort(-liking, kind="stable")[:MOST_PLAYS]
    belief = believe(position, RACKS, GREED, rng)
    worths = np.empty((len(rivals), 0))
    for tiles in TILES:
        deals = min(tiles // (len(rivals) * tiles_to_come(position.table)), MOST_DEALS)
        trials = try_plays(position, belief, plays.only(rivals), deals, rng)
        worths = np.hstack([worths, trials.match + HAND_WORTH * trials.hand])
        totals = worths.sum(axis=1) + (TRUST * worths.std() + 1e-6) * liking[rivals]
        best = totals.argmax()
        doubt = (worths - worths[best]).std(axis=1) * worths.shape[1] ** 0.5
        close = np.flatnonzero(totals + 2 * doubt >= totals[best])
        close = close[np.argsort(-totals[close], kind="stable")]
        rivals, worths = rivals[close], worths[close]
        if len(rivals) == 1:
            break
    return int(rivals[0])


def tiles_to_come(table: Tables) -> int:
    """A measure of the work in one play-out. A tile costs more with four ends to play it on."""
    return int(table.sizes.sum() + table.stock.sum() // 2) * len(table.ends) // 2


def try_plays(
    position: Position, belief: Belief, plays: Plays, deals: int, rng: np.random.Generator
) -> Trials:
    """All the plays are tried in the same deals, so that luck cancels out."""
    tables, greedy = belief.sample(deals, rng)
    play, deal = np.divmod(np.arange(len(plays.table) * deals), deals)
    taste = taste_of(greedy[:, deal], WHIM, rng)
    outcomes = play_out(tables.afresh(deal), taste, first=plays.only(play))
    game, leader = position.table.game, position.table.leader
    match = chances_after(game, leader, position.is_last_hand, outcomes).reshape(-1, deals)
    hand = outcomes.hands_won(np.array(position.needs_at_deal)[:, None]).reshape(-1, deals)
    return Trials(1 - match, -hand) if position.table.turn % 2 else Trials(match, hand)


def taste_of(greedy: Flags, whim: float, rng: np.random.Generator) -> Taste:
    """Each seat plays as the network does, but at the tables where it is `greedy`."""

    def taste(after: Tables, plays: Plays) -> Floats:
        is_greedy = greedy[after.turn, after.origin]
        liking = np.where(is_greedy, greedily(after, plays), shrewdly(after, plays))
        return liking + whim * rng.gumbel(size=len(liking))

    return taste
