"""Tiles, the sets that they come in, and racks of them."""

import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from operator import attrgetter
from typing import NoReturn, TypeAlias

from games.base.phrases import say
from games.base.refusals import Malformed

Rack: TypeAlias = int
"""Some tiles, as the sum of their bits. So `rack & SUITS[6]` is those of them that bear a six."""

_NAME = re.compile(r"([0-9]{1,2})-([0-9]{1,2})")
_PIPS, _BIT = attrgetter("pips"), attrgetter("bit")
_tiles: dict[str, "Tile"] = {}


class Tile:
    """One domino. `parse_tile` makes each only once, so tiles compare and hash by identity."""

    __slots__ = ("bit", "high", "is_double", "low", "name", "pips")
    low: int
    high: int
    pips: int
    is_double: bool
    name: str
    bit: Rack

    def __init__(self, low: int, high: int) -> None:
        bit = 1 << (high * (high + 1) // 2 + low)
        facts = (bit, high, low == high, low, f"{low}-{high}", low + high)
        for slot, fact in zip(self.__slots__, facts, strict=True):
            object.__setattr__(self, slot, fact)

    def fits(self, number: int) -> bool:
        return number == self.low or number == self.high

    def other_half(self, number: int) -> int:
        """What the end shows once this tile is laid against `number`."""
        return self.pips - number

    def __lt__(self, other: "Tile") -> bool:
        return (self.low, self.high) < (other.low, other.high)

    def __repr__(self) -> str:
        return self.name

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A tile cannot be changed.")

    def __reduce__(self) -> tuple[Callable[[str], "Tile"], tuple[str]]:
        return parse_tile, (self.name,)


def parse_tile(text: object) -> Tile:
    """The tile that is written "3-5" or "5-3"."""
    if isinstance(text, str):
        if text in _tiles:
            return _tiles[text]
        if halves := _NAME.fullmatch(text):
            tile = Tile(*sorted(map(int, halves.groups())))
            return _tiles.setdefault(tile.name, tile)
    raise Malformed(
        "malformed", say('A tile is written as two numbers and a hyphen, such as "3-5".')
    )


@cache
def tile_set(top: int) -> tuple[Tile, ...]:
    """Every tile of the double-`top` set, in order."""
    numbers = range(top + 1)
    return tuple(parse_tile(f"{low}-{high}") for low in numbers for high in numbers[low:])


def double(number: int) -> Tile:
    return parse_tile(f"{number}-{number}")


def count_pips(tiles: Iterable[Tile]) -> int:
    return sum(map(_PIPS, tiles))


def names(tiles: Iterable[Tile]) -> list[str]:
    return [tile.name for tile in tiles]


def rack_of(tiles: Iterable[Tile]) -> Rack:
    return sum(map(_BIT, tiles))


@lru_cache(maxsize=4096)  # racks at the end of a hand are small, and recur
def tiles_in(rack: Rack) -> tuple[Tile, ...]:
    tiles = []
    while rack:
        lowest = rack & -rack
        tiles.append(_BY_BIT[lowest])
        rack ^= lowest
    return tuple(tiles)


_BY_BIT = {tile.bit: tile for tile in tile_set(18)}
SUITS = tuple(rack_of(tile for tile in tile_set(18) if tile.fits(n)) for n in range(19))
"""For each number, the tiles that bear it."""
