"""One hand at many tables at once. The same seat is in turn at all of them.

The last axis of every array is the table. A turn is all of a seat's draws, and then its play or
its pass. tests/games/bots/master/test_tables.py has the engine follow such hands move by move.
"""

from dataclasses import dataclass, fields, replace
from typing import NamedTuple, Self

import numpy as np

from games.bots.master import grids
from games.bots.master.game import Game
from games.bots.master.grids import (
    CELL,
    COLUMN,
    EMPTY,
    NONE,
    ROW,
    SET,
    SUIT,
    TILE,
    Flags,
    Grids,
    Ints,
    union,
)
from games.engine.line import lead_rank

END_NAMES = ("left", "right", "up", "down")

LEAD_ORDER = sorted(SET, key=lead_rank)
"""Where the lead is forced, it is the last of these that anybody holds."""

_OUTRANKED_BY = np.zeros((8, 8), np.uint64)
for _rank, _tile in enumerate(LEAD_ORDER):
    _OUTRANKED_BY[_tile.low, _tile.high] = grids.grid_of(LEAD_ORDER[_rank + 1 :])


class Plays(NamedTuple):
    """Plays, in the order of their tables. A lead has its low half as `inner`."""

    table: Ints
    end: Ints
    inner: Ints  # the number that is covered
    outer: Ints  # the number that is left open

    def only(self, which: Ints) -> "Plays":
        return Plays(*(column[which] for column in self))


@dataclass(slots=True)
class Tables:
    game: Game
    pile: Grids  # every table's boneyard, one after another
    leader: int
    turn: int
    has_lead: bool

    origin: Ints  # the number that each table began with, whichever have been left out since
    racks: Grids  # by seat
    next_draw: Ints  # where in `pile`

    # The rest is in plain sight.
    forced_lead: Flags
    needs: Ints  # by side: the points that it lacks to win the match
    scored: Ints  # by the last play
    sizes: Ints  # by seat: how many tiles it holds
    stock: Ints  # how many tiles can still be drawn
    drawn: Ints  # how many have been in this turn
    laid: Grids
    ends: Ints  # by end: the number that it shows
    counts: Ints  # by end: what it adds to the count after the next play elsewhere
    bare: Flags  # by end: whether it is a long side of the spinner
    spinner: Ints
    # By seat. The rows of the first three count how often it did that with each number.
    opened: Grids
    covered: Grids
    spared: Grids  # it left the number showing, and played elsewhere
    lacks: Grids  # the tiles that it cannot hold

    @classmethod
    def dealt(cls, game: Game, racks: Grids, needs: Ints, leader: int, forced: Flags) -> Self:
        """Tables before the lead. Where there is drawing, `stack` their boneyards next."""
        count = racks.shape[1]
        ends = (4 if game.spinner else 2, count)
        stock = (len(SET) - game.seats * game.hand_size) * game.draw
        return cls(
            game=game,
            pile=np.zeros(0, np.uint64),
            leader=leader,
            turn=leader,
            has_lead=False,
            origin=np.arange(count),
            racks=racks,
            next_draw=np.zeros(count, np.intp),
            forced_lead=forced,
            needs=needs,
            scored=np.zeros(count, np.intp),
            sizes=np.full(racks.shape, game.hand_size),
            stock=np.full(count, stock),
            drawn=np.zeros(count, np.intp),
            laid=np.zeros(count, np.uint64),
            ends=np.full(ends, NONE),
            counts=np.zeros(ends, np.intp),
            bare=np.zeros(ends, np.bool_),
            spinner=np.full(count, NONE),
            opened=np.zeros_like(racks),
            covered=np.zeros_like(racks),
            spared=np.zeros_like(racks),
            lacks=np.zeros_like(racks),
        )

    def __len__(self) -> int:
        return len(self.origin)

    def only(self, which: Ints) -> Self:
        """Copies of some of the tables. One may be named many times."""
        return replace(self, **{name: getattr(self, name).take(which, -1) for name in _BY_TABLE})

    def afresh(self, which: Ints) -> Self:
        """Like `only`, with the copies numbered from 0."""
        return replace(self.only(which), origin=np.arange(len(which)))

    def stack(self, rng: np.random.Generator) -> None:
        """Shuffle what is neither held nor laid into each table's boneyard."""
        if self.game.draw and self.stock.any():
            spare = grids.TILE_GRIDS & ~(union(self.racks) | self.laid)[:, None]
            self.pile = rng.permuted(spare[spare > 0].reshape(len(self), -1), axis=1).ravel()
            self.next_draw = np.arange(len(self)) * self.stock

    def fitting(self) -> Grids:
        return union(SUIT[self.ends])

    def draw(self) -> None:
        """The seat in turn draws until it can play, or the boneyard is empty."""
        if not (self.game.draw and self.has_lead):
            return
        rack, fitting = self.racks[self.turn], self.fitting()
        while len(stuck := np.flatnonzero((rack & fitting == 0) & (self.stock > 0))):
            rack[stuck] |= self.pile[self.next_draw[stuck]]
            self.next_draw[stuck] += 1
            self.note_draw(stuck)

    def note_draw(self, which: Ints) -> None:
        self.sizes[self.turn, which] += 1
        self.stock[which] -= 1
        self.drawn[which] += 1

    def first_alike(self) -> Ints:
        """For each end, the first that it makes no difference to play on in its place."""
        state = self.ends + 8 * self.bare + 16 * self.counts
        first = np.empty_like(self.ends)
        for end in reversed(range(len(state))):
            first[state == state[end]] = end
        return first

    def plays(self) -> Plays:
        """The different plays of the seat in turn at each table, or else its pass."""
        if not self.has_lead:
            return self._leads()
        is_first = self.first_alike() == np.arange(len(self.ends))[:, None]
        rows = self.racks[self.turn] >> (8 * self.ends).astype(np.uint64)
        outers = (rows.astype(np.uint8) & 0x7F) * is_first
        outers[0, ~outers.any(axis=0)] = 1 << NONE
        found = np.flatnonzero(np.unpackbits(outers.T.ravel(), bitorder="little").view(np.bool_))
        (table, end), outer = np.divmod(found >> 3, len(self.ends)), found & 7
        return Plays(table, end, np.where(outer == NONE, NONE, self.ends[end, table]), outer)

    def _leads(self) -> Plays:
        rack = self.racks[self.turn]
        cells = np.unpackbits(grids.rows(rack & grids.LOW_HALVES), bitorder="little")
        table, low, high = np.nonzero(cells.reshape(-1, 8, 8))
        outranked = self.forced_lead[table] & (rack[table] & _OUTRANKED_BY[low, high] > 0)
        return Plays(table, np.ones_like(table), low, high).only(np.flatnonzero(~outranked))

    def make(self, plays: Plays) -> None:
        """Make one play or pass at each table. The turn does not move on until `pass_turn`."""
        _, end, inner, outer = plays
        seat, tile, passes = self.turn, TILE[inner, outer], outer == NONE
        self._note_what_it_shows(plays, passes)
        self.racks[seat] &= ~tile
        self.sizes[seat] -= ~passes
        self.laid |= tile
        on = (np.arange(len(self.ends))[:, None] == end) & ~passes
        if not self.has_lead:
            self.ends[0] = inner
            on[0] = inner == outer  # a double that is led lies at both ends
        self.ends = np.where(on, outer, self.ends)
        if self.game.plays_score:
            self._score(plays, on, passes)
        if self.game.spinner:
            self._spin(plays, on)
        self.has_lead = True

    def pass_turn(self) -> None:
        self.turn = (self.turn + 1) % self.game.seats

    def _note_what_it_shows(self, plays: Plays, passes: Flags) -> None:
        seat, (_, _, inner, outer) = self.turn, plays
        self.opened[seat] |= CELL[outer, inner]
        if not self.has_lead:
            self.opened[seat] |= CELL[inner, outer]
            self.lacks |= np.where(self.forced_lead, _OUTRANKED_BY[inner, outer], EMPTY)
            return
        self.covered[seat] |= CELL[inner, outer]
        self.spared[seat] |= union(ROW[self.ends]) & ~ROW[inner] & COLUMN[outer]
        # What it lacked earlier says nothing of a tile that it has now drawn and kept.
        self.lacks[seat, self.drawn > ~passes] = EMPTY
        self.lacks[seat] |= np.where(passes | (self.drawn > 0), self.fitting(), EMPTY)
        self.drawn[:] = 0

    def _score(self, plays: Plays, on: Flags, passes: Flags) -> None:
        _, _, inner, outer = plays
        if not self.has_lead:
            self.counts[0] = inner
        self.counts = np.where(on, np.where(inner == outer, 2 * outer, outer), self.counts)
        count = self.counts.sum(axis=0) if self.has_lead else inner + outer
        needs = self.needs[self.turn % 2]
        self.scored = self.game.points[count] * ~passes
        if self.game.exact_target:
            self.scored *= self.scored <= needs
        needs -= self.scored

    def _spin(self, plays: Plays, on: Flags) -> None:
        is_first_double = (plays.inner == plays.outer) & (self.spinner == NONE)
        self.spinner = np.where(is_first_double, plays.outer, self.spinner)
        self.bare = np.where(on, is_first_double, self.bare)
        opens = ~self.bare.any(axis=0) & (self.ends[2] == NONE)
        self.ends[2:] = np.where(opens, self.spinner, self.ends[2:])


_BY_TABLE = [field.name for field in fields(Tables)][5:]
