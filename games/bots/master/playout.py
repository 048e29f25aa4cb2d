"""Plays hands out to their ends, and says how each went."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np

from games.bots.master import grids
from games.bots.master.grids import Flags, Floats, Ints, union
from games.bots.master.tables import Plays, Tables

NOBODY = -1

Taste: TypeAlias = Callable[[Tables, Plays], Floats]
"""How much the seat in turn likes each play, given the table that it leaves. It makes the best."""


class Outcomes(NamedTuple):
    """How the hand ended at each table."""

    needs: Ints  # by side; nothing or less, for a side that has won the match
    winner: Ints  # the side that went out, won the block or reached the target, or NOBODY

    def hands_won(self, needs_at_deal: Ints) -> Floats:
        """1 where side 0 made more of the hand, and -1 where side 1 did."""
        points = needs_at_deal - self.needs
        margin = points[0] - points[1] + 0.5 * (self.winner == 0) - 0.5 * (self.winner == 1)
        won: Floats = np.sign(margin)
        return won


def play_out(tables: Tables, taste: Taste, first: Plays | None = None) -> Outcomes:
    """Finish the hand at every table, beginning with the plays in `first` if they are given."""
    outcomes = Outcomes(np.empty_like(tables.needs), np.empty(len(tables), np.intp))
    while len(tables):
        tables.draw()
        tables.make(first or _choices(tables, taste))
        first = None
        if (over := _is_over(tables)).any():
            ended = tables.only(np.flatnonzero(over))
            outcomes.needs[:, ended.origin], outcomes.winner[ended.origin] = _settled(ended)
            tables = tables.only(np.flatnonzero(~over))
        tables.pass_turn()
    return outcomes


def rated(tables: Tables, plays: Plays, taste: Taste) -> Floats:
    """What `taste` makes of each play. It is not asked where there is no choice."""
    liking = np.zeros(len(plays.table), np.float32)
    choices = np.flatnonzero(np.bincount(plays.table)[plays.table] > 1)
    if len(choices):
        plays = plays.only(choices)
        after = tables.only(plays.table)
        after.make(plays)
        liking[choices] = taste(after, plays)
    return liking


def best_at_each(table: Ints, liking: Floats) -> Ints:
    """Where in `liking` each table has its highest, table by table."""
    highest = np.full(table[-1] + 1, -np.inf, liking.dtype)
    np.maximum.at(highest, table, liking)
    best = np.flatnonzero(liking == highest[table])
    return best[np.diff(table[best], prepend=-1) > 0]


def shares(table: Ints, liking: Floats) -> Floats:
    """The chance of each play at its table, if it is in proportion to e to the `liking`."""
    highest = np.full(table[-1] + 1, -np.inf, liking.dtype)
    np.maximum.at(highest, table, liking)
    weights = np.exp(liking - highest[table])
    chances: Floats = weights / np.bincount(table, weights)[table]
    return chances


def _choices(tables: Tables, taste: Taste) -> Plays:
    plays = tables.plays()
    return plays.only(best_at_each(plays.table, rated(tables, plays, taste)))


def _is_over(tables: Tables) -> Flags:
    blocked = (union(tables.racks) & tables.fitting() == 0) & (tables.stock == 0)
    over: Flags = blocked | (tables.sizes[tables.turn] == 0) | (tables.needs[tables.turn % 2] <= 0)
    return over


def _settled(tables: Tables) -> Outcomes:
    game, side = tables.game, tables.turn % 2
    pips = grids.count_pips(tables.racks).reshape(-1, 2, len(tables)).sum(axis=0)
    reached, went_out = tables.needs[side] <= 0, tables.sizes[tables.turn] == 0
    lighter = np.where(game.blocks_are_won & (pips[0] != pips[1]), pips.argmin(axis=0), NOBODY)
    winner = np.where(reached | went_out, side, lighter)
    awarded = (winner == np.arange(2)[:, None]) & ~reached
    return Outcomes(tables.needs - awarded * game.award[pips[::-1]], winner)
