"""What the policy network is told of a play: the table that it leaves, as its player sees it.

Nothing here reads another seat's rack or the boneyard. A change to any of it needs `make train`.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.bots.master import grids
from games.bots.master.game import MOST_STEPS
from games.bots.master.grids import COLUMN, DOUBLES, ROW, Floats, Grids, Ints, count_tiles, union
from games.bots.master.tables import Plays, Tables

_PIPS = np.uint64(sum(((1 << number) - 1) << 8 * number for number in range(7)))
_END_COLUMNS = COLUMN[:4, None]
_THREATS = (1, 2, 3, 4, 6)  # in steps


def features(after: Tables, plays: Plays) -> Floats:
    """A column for each play, which has been made at its own table of `after`."""
    seats = np.roll(np.arange(after.game.seats), -after.turn)  # the player first
    rack = after.racks[after.turn]
    unseen = grids.EVERY_TILE & ~(rack | after.laid)
    may_hold = unseen & ~after.lacks[seats[1:]]
    numbers = _of_numbers(after, plays, seats, unseen, may_hold)
    others = [*_of_play(after, plays), *_of_seats(after, seats, unseen, may_hold)]
    if after.game.plays_score:
        others += _of_replies(after, seats[1], may_hold[0])
    columns = np.empty((len(numbers) + len(others), len(after)), np.float32)
    columns[: len(numbers)] = numbers
    for row, values in zip(columns[len(numbers) :], others, strict=True):
        row[:] = values
    return columns


def _of_numbers(
    after: Tables, plays: Plays, seats: Ints, unseen: Grids, may_hold: Grids
) -> NDArray[np.uint8]:
    """The same counts for each of seven numbers, so that what is learned of one serves for all."""
    rack, leading_on = after.racks[after.turn], union(COLUMN[after.ends])
    showing = union(ROW[after.ends] & _END_COLUMNS[: len(after.ends)])
    counted = np.vstack(
        [
            *(showing, rack, unseen, np.full_like(rack, _PIPS)),
            *(rack & DOUBLES, unseen & DOUBLES, rack & leading_on, unseen & leading_on),
            after.lacks[seats] & DOUBLES,
            *(after.opened[seats], after.covered[seats], after.spared[seats]),
        ]
    )
    counts = np.bitwise_count(grids.rows(counted))
    order = _in_order(after, plays, showing=counts[0], held=counts[1])
    cells = order + 8 * np.arange(len(after))
    return counts.reshape(len(counts), -1).take(cells, axis=1).reshape(-1, len(after))


def _in_order(
    after: Tables, plays: Plays, showing: NDArray[np.uint8], held: NDArray[np.uint8]
) -> Ints:
    """The number left open, the other end, the number covered, and four more, best held first."""
    table = np.arange(len(after))
    first = np.stack([plays.outer, after.ends[plays.end ^ 1, table], plays.inner])
    rank: NDArray[np.int32] = 8 * (1 + held + 16 * showing).astype(np.int32)
    rank += np.arange(8, dtype=np.int32)
    rank[table, first] = rank[:, grids.NONE] = 0
    rank.sort()
    return np.vstack([first, rank[:, :3:-1].T & 7])


def _of_play(after: Tables, plays: Plays) -> Iterator[NDArray[Any]]:
    game, side = after.game, after.turn % 2
    yield plays.inner == plays.outer
    yield after.scored / game.step
    yield after.stock / 4
    yield after.needs[side] <= 0
    for needs in after.needs[[side, 1 - side]] / game.step:
        yield 4 / (3 + needs.clip(1))
        yield 30 / (30 + needs.clip(1))


def _of_seats(after: Tables, seats: Ints, unseen: Grids, may_hold: Grids) -> Iterator[NDArray[Any]]:
    rack, fitting = after.racks[after.turn], after.fitting()
    sizes, pips = after.sizes[seats], grids.count_pips(rack)
    held = grids.rows(rack) > 0
    held_rows = (held.view(np.uint8) * np.uint8(0xFF)).view("<u8")[:, 0]
    yield from sizes / 2
    yield from sizes == 1
    yield pips / 10
    yield count_tiles(rack & fitting)
    yield rack & fitting == 0
    yield np.bitwise_count(held_rows) / 16
    yield np.bitwise_count(rack & DOUBLES)
    yield np.bitwise_count(may_hold[0] & union(COLUMN[after.ends]) & ~held_rows)
    pool = count_tiles(may_hold).clip(1)
    their_pips = grids.count_pips(may_hold) / pool * sizes[1:]
    yield from their_pips / 10
    yield from _chance_of_any(may_hold & fitting, pool, sizes[1:])
    lighter_by = their_pips[::2].sum(axis=0) - their_pips[1::2].sum(axis=0) - pips
    blocks = (rack | unseen) & fitting == 0
    yield blocks
    yield blocks * np.tanh(lighter_by / 8) * 2


def _of_replies(after: Tables, seat: int, may_hold: Grids) -> Iterator[NDArray[Any]]:
    """How likely the next seat is to score, or to win the match, with its reply."""
    game, others = after.game, after.counts.sum(axis=0) - after.counts
    places = 8 * others + after.ends
    scoring = game.scoring_tiles.reshape(MOST_STEPS + 1, -1)
    needed = (-(-after.needs[seat % 2] // game.step)).clip(1, MOST_STEPS - 1)
    allowed = ~scoring[needed + 1, places] if game.exact_target else grids.EVERY_TILE
    tiles = np.stack([union(scoring[steps, places] & allowed) for steps in (*_THREATS, needed)])
    pool = count_tiles(may_hold).clip(1)
    yield from 2 * _chance_of_any(tiles & may_hold, pool, after.sizes[seat])
    yield from count_tiles(tiles & after.racks[after.turn])
    yield after.counts.sum(axis=0) / 10
    yield after.bare.sum(axis=0) > 0


def _chance_of_any(tiles: Grids, pool: NDArray[np.uint8], size: Ints) -> Floats:
    """That one of `tiles` is among `size` tiles from a pool."""
    chance: Floats = _ANY[count_tiles(tiles), pool, size]
    return chance


def _chances_of_any() -> Floats:
    wanted, pool, taken = np.ogrid[:29, :29, :28]
    missed = (1 - wanted / (pool - taken).clip(1)).clip(0)
    none = np.concatenate([np.ones((29, 29, 1)), missed.cumprod(axis=2)], axis=2)
    return (1 - none).astype(np.float32)


_ANY = _chances_of_any()
