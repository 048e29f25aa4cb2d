"""Sets of double-6 tiles as grids of 8 by 8 bits, which NumPy can work on by the thousand.

Row n is one byte, with a bit for each half that shows n. The column is the tile's other half, and
a double's second half is in the last column. So the bits of a row count the halves of a number,
and name the numbers that can be left open by playing on it.
"""

from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.engine.tiles import Tile, tile_set

Grids: TypeAlias = NDArray[np.uint64]
Ints: TypeAlias = NDArray[np.intp]
Floats: TypeAlias = NDArray[np.floating]
Flags: TypeAlias = NDArray[np.bool_]

NONE = 7
"""In place of a number: what a closed end shows, and both halves of a pass."""

EMPTY = np.uint64(0)
SET = tuple(sorted(tile_set(6), key=lambda tile: tile.bit))


def _cell(row: int, column: int) -> int:
    return 1 << (8 * row + column)


def grid_of(tiles: Iterable[Tile]) -> np.uint64:
    return np.uint64(
        sum(_cell(t.low, t.high) | _cell(t.high, NONE if t.is_double else t.low) for t in tiles)
    )


def _by_number(grids: Iterable[int | np.uint64]) -> Grids:
    return np.array([*grids, 0], np.uint64)


TILE_GRIDS = np.array([grid_of([tile]) for tile in SET])
EVERY_TILE = grid_of(SET)
DOUBLES = np.uint64(sum(_cell(number, number) for number in range(7)))
LOW_HALVES = np.uint64(sum(_cell(tile.low, tile.high) for tile in SET))

# Each of these is looked up by numbers, and is empty for NONE.
ROW = _by_number(0xFF << 8 * number for number in range(7))
COLUMN = _by_number(sum(_cell(row, number) for row in range(7)) for number in range(7))
SUIT = _by_number(grid_of(tile for tile in SET if tile.fits(number)) for number in range(7))
CELL = ROW[:, None] & COLUMN
TILE = CELL | CELL.T | np.diag(_by_number(_cell(number, NONE) for number in range(7)))

_ROWS_WORTH = {pips: np.bitwise_or.reduce(ROW[np.arange(8) & pips > 0]) for pips in (1, 2, 4)}


def union(grids: Grids) -> Grids:
    """Those along the first axis, put together."""
    joined: Grids = np.bitwise_or.reduce(grids)
    return joined


def rows(grids: Grids) -> NDArray[np.uint8]:
    """The eight rows of each grid, along a new last axis."""
    return grids.astype("<u8", order="C", copy=False)[..., None].view(np.uint8)


def count_tiles(grids: Grids) -> NDArray[np.uint8]:
    return np.bitwise_count(grids) >> np.uint8(1)


def count_pips(grids: Grids) -> Ints:
    ones, twos, fours = (np.bitwise_count(grids & worth) for worth in _ROWS_WORTH.values())
    pips: Ints = (ones + 2 * twos + 4 * fours).astype(np.intp)
    return pips
