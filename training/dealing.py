"""Fresh deals to learn from, at any score."""

import numpy as np

from games.bots.master import grids
from games.bots.master.game import Game
from games.bots.master.grids import Flags, Ints
from games.bots.master.tables import LEAD_ORDER, Tables

_TILES = np.array([grids.grid_of([tile]) for tile in LEAD_ORDER])


def deal(game: Game, needs: Ints, forced_lead: Flags, rng: np.random.Generator) -> Tables:
    """Seat 0 leads at every table, so where the lead is forced it gets the rack that has it."""
    count = len(forced_lead)
    shuffled = rng.permuted(np.tile(np.arange(len(_TILES)), (count, 1)), axis=1)
    dealt = shuffled[:, : game.seats * game.hand_size].reshape(count, game.seats, -1)
    leader = dealt.max(axis=2).argmax(axis=1) * forced_lead
    seats = (np.arange(game.seats)[:, None] + leader) % game.seats
    racks = _TILES[dealt].sum(axis=2)[np.arange(count), seats]
    tables = Tables.dealt(game, racks, needs.copy(), 0, forced_lead)
    tables.stack(rng)
    return tables
