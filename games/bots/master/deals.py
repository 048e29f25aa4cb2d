"""Deals that fit every lead, draw and pass of a hand.

Each tile that came to another seat, dealt or drawn, is a place to be filled. The tiles that the
seat has played go to places that could have held them, and the unseen tiles to the rest. A deal
is weighted by how many ways were open at each step, which makes all that fit equally likely.
"""

from dataclasses import dataclass, field
from itertools import compress
from typing import NamedTuple

import numpy as np

from games.bots.master.following import Position, Seen
from games.bots.master.grids import EMPTY, SET, TILE_GRIDS, Floats, Grids, Ints, union
from games.bots.master.tables import LEAD_ORDER
from games.engine import Tile, parse_tile
from games.engine.tiles import SUITS, Rack, rack_of

MOST_TRIES = 50
_HALF = 14  # bits of a rack
_SET_BITS = np.argsort(
    ~np.arange(1 << _HALF)[:, None] >> np.arange(_HALF) & 1, kind="stable"
).astype(np.uint8)


class Deals(NamedTuple):
    """The last axis of each array is the deal."""

    weights: Floats
    racks: Grids  # by seat, as they are now
    plays: list[tuple[Seen, Grids]]  # each of the other seats', with the rack that it came from

    def only(self, which: Ints) -> "Deals":
        plays = [(seen, racks[which]) for seen, racks in self.plays]
        return Deals(self.weights[which], self.racks[:, which], plays)


def fitting_deals(position: Position, count: int, rng: np.random.Generator) -> Deals:
    """Up to `count` deals, as the seat in turn may imagine them. Some tries lead nowhere."""
    for _ in range(MOST_TRIES):
        deals = _Dealer(position, count, rng).deal()
        if deals.weights.any():
            return deals.only(np.flatnonzero(deals.weights))
    raise ValueError("No deal fits the moves of this hand.")


@dataclass
class _Places:
    """One seat's, in the order that it got them."""

    free: Ints  # a bit for each that has no tile yet
    barred: list[Rack] = field(default_factory=list)  # the tiles that each cannot hold
    tiles: list[Grids] = field(default_factory=list)

    def add(self) -> None:
        self.free |= 1 << len(self.tiles)
        self.barred.append(0)
        self.tiles.append(np.zeros(len(self.free), np.uint64))

    def bar(self, tiles: Rack) -> None:
        self.barred = [barred | tiles for barred in self.barred]

    def open_to(self, tile: Tile) -> Ints:
        return self.free & sum(1 << n for n, bar in enumerate(self.barred) if not bar & tile.bit)

    def fill(self, place: Ints, tile: Tile) -> None:
        self.free &= ~(1 << place)
        for number, tiles in enumerate(self.tiles):
            tiles[place == number] = TILE_GRIDS[SET.index(tile)]


class _Dealer:
    def __init__(self, position: Position, count: int, rng: np.random.Generator) -> None:
        self.position, self.rng, self.weights = position, rng, np.ones(count)
        table = position.table
        others = [seat for seat in range(table.game.seats) if seat != table.turn]
        self.places = {seat: _Places(np.zeros(count, np.intp)) for seat in others}
        for places in self.places.values():
            for _ in range(table.game.hand_size):
                places.add()

    def deal(self) -> Deals:
        table = self.position.table
        plays = self._place_played_tiles()
        self._place_unseen_tiles()
        racks = table.racks.repeat(len(self.weights), axis=1)
        held = {seat: np.array(places.tiles) for seat, places in self.places.items()}
        for seat, tiles in held.items():
            racks[seat] = union(tiles) & ~table.laid
        came_from = [
            (seen, union(held[seen.move["seat"]][:so_far]) & ~seen.before.laid)
            for seen, so_far in plays
        ]
        return Deals(self.weights, racks, came_from)

    def _place_played_tiles(self) -> list[tuple[Seen, int]]:
        """Returns the other seats' plays, each with how many tiles had come to its seat by then."""
        plays = []
        for seen in self.position.history:
            move, before = seen
            if not before.has_lead and before.forced_lead[0]:
                higher = LEAD_ORDER[LEAD_ORDER.index(parse_tile(move["tile"])) + 1 :]
                for each in self.places.values():
                    each.bar(rack_of(higher))
            if (places := self.places.get(move["seat"])) is None:
                continue
            if move["action"] == "play":
                tile = parse_tile(move["tile"])
                places.fill(self._pick(places.open_to(tile)), tile)
                plays.append((seen, len(places.tiles)))
                continue
            for number in before.ends[:, 0].tolist():
                places.bar(SUITS[number] & rack_of(SET))
            if move["action"] == "draw":
                places.add()
        return plays

    def _place_unseen_tiles(self) -> None:
        """The places that can hold least are filled first, so that few tries lead nowhere."""
        table = self.position.table
        is_unseen = TILE_GRIDS & (table.laid | table.racks[table.turn]) == 0
        unseen = rack_of(compress(SET, is_unseen))
        pool = np.full(len(self.weights), unseen)
        every = [(each, n) for each in self.places.values() for n in range(len(each.tiles))]
        every.sort(key=lambda place: (unseen & ~place[0].barred[place[1]]).bit_count())
        for places, number in every:
            is_free = places.free >> number & 1
            picked = self._pick(np.where(is_free, pool & ~places.barred[number], 1))
            pool &= ~(is_free << picked)
            places.tiles[number] |= np.where(is_free, TILE_GRIDS[picked], EMPTY)

    def _pick(self, options: Ints) -> Ints:
        """The place of one bit of each, at random."""
        count, low = np.bitwise_count(options), options & (1 << _HALF) - 1
        self.weights *= count
        which, in_low = (self.rng.random(len(count)) * count).astype(np.intp), np.bitwise_count(low)
        is_high = which >= in_low
        half = np.where(is_high, options >> _HALF, low)
        picked: Ints = _SET_BITS[half, which - in_low * is_high] + _HALF * is_high
        return picked
