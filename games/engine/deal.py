"""A deal that anyone can check once its seed is revealed."""

import hmac
from collections.abc import Iterable
from hashlib import sha256
from typing import TypeAlias

from games.engine.tiles import Tile

SEED_BYTES = 32

Held: TypeAlias = tuple[tuple[Tile, ...], ...]
"""The tiles in hand, by seat."""


def commitment(seed: str | None) -> str | None:
    """What is published of a hexadecimal seed while its hand is in play."""
    return None if seed is None else sha256(bytes.fromhex(seed)).hexdigest()


def shuffle(tiles: Iterable[Tile], seed: bytes) -> tuple[Tile, ...]:
    """The tiles in order of HMAC-SHA256(key = seed, message = the tile's name)."""
    return tuple(sorted(tiles, key=lambda tile: hmac.digest(seed, tile.name.encode(), "sha256")))


def share_out(tiles: tuple[Tile, ...], seats: int, size: int) -> tuple[Held, tuple[Tile, ...]]:
    """Each seat's tiles, taken from the front in seat order, and the boneyard."""
    held = tuple(tiles[seat * size : (seat + 1) * size] for seat in range(seats))
    return held, tiles[seats * size :]
