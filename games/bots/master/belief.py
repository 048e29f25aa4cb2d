"""How likely each fitting deal is, given the plays that the other seats chose."""

from typing import NamedTuple

import numpy as np

from games.bots.master.deals import Deals, fitting_deals
from games.bots.master.features import features
from games.bots.master.following import Position, Seen, distinct_plays
from games.bots.master.grids import Flags, Floats, Grids
from games.bots.master.network import learned
from games.bots.master.playout import Taste, rated, shares
from games.bots.master.tables import Plays, Tables

# Nobody plays just as the network does. Without these, a beginner's plays would fit hardly a deal.
SOFTENING = 2.5
SLIPS = 0.15  # the share of plays that are taken to be made at random


class Belief(NamedTuple):
    """The last axis of each array is the deal."""

    table: Tables
    racks: Grids  # by seat
    chances: Floats
    greed: Floats  # by seat: the chance that it plays as `greedy` does

    @property
    def effective_deals(self) -> float:
        """How many equally likely deals would say as much."""
        return float(1 / np.square(self.chances).sum())

    def sample(self, count: int, rng: np.random.Generator) -> tuple[Tables, Flags]:
        """Tables, each as likely as the next, and by seat whether it is greedy at each."""
        marks = (np.arange(count) + rng.random()) / count
        which = self.chances.cumsum()[:-1].searchsorted(marks)
        tables = self.table.afresh(np.zeros_like(which))
        tables.racks = self.racks[:, which]
        tables.stack(rng)
        return tables, rng.random(tables.racks.shape) < self.greed[:, which]


def shrewdly(after: Tables, plays: Plays) -> Floats:
    return learned(after.game.name).policy(features(after, plays))


def greedily(after: Tables, plays: Plays) -> Floats:
    liking: Floats = 60.0 * after.scored + 4 * (plays.inner + plays.outer)
    return liking


def believe(position: Position, work: int, greed: float, rng: np.random.Generator) -> Belief:
    """Weigh deals until the network has judged `work` racks. `greed` is the chance at the deal."""
    deals = _affordable(fitting_deals(position, work, rng), work)
    if_shrewd, if_greedy = np.ones((2, *deals.racks.shape))
    for seen, racks in deals.plays:
        distinct, which = np.unique(racks, return_inverse=True)
        seat = seen.move["seat"]
        if_shrewd[seat] *= _chance_of(seen, distinct, shrewdly)[which]
        if greed:
            if_greedy[seat] *= _chance_of(seen, distinct, greedily)[which]
    priors = greed * (np.arange(len(deals.racks)) != position.table.turn)[:, None]
    explained = (1 - priors) * if_shrewd + priors * if_greedy
    weights = deals.weights * explained.prod(axis=0)
    chances = weights / weights.sum()
    return Belief(position.table, deals.racks, chances, priors * if_greedy / explained)


def _affordable(deals: Deals, work: int) -> Deals:
    """The first deals, with no more than `work` different racks behind their plays."""
    firsts = [np.unique(racks, return_index=True)[1] for _, racks in deals.plays]
    if sum(map(len, firsts)) <= work:
        return deals
    return deals.only(np.arange(np.sort(np.concatenate(firsts))[work]))


def _chance_of(seen: Seen, racks: Grids, taste: Taste) -> Floats:
    """That the play would have been chosen, from each of these racks."""
    tables = seen.before.afresh(np.zeros(len(racks), np.intp))
    tables.racks[tables.turn] = racks
    plays, (made, _) = tables.plays(), distinct_plays(seen.before, [seen.move])
    is_made = (plays.end == made.end) & (plays.inner == made.inner) & (plays.outer == made.outer)
    chances = shares(plays.table, rated(tables, plays, taste) / SOFTENING)[is_made]
    slipping: Floats = (1 - SLIPS) * chances + SLIPS / np.bincount(plays.table)
    return slipping
