"""A deal that anyone can check once its seed is revealed."""

from collections.abc import Iterable
from typing import TypeAlias

from games.engine.tiles import Tile

try:  # Python 3.11's own SHA-256 is a third quicker than OpenSSL's on messages this short.
    from _sha256 import sha256  # type: ignore[import-not-found]
except ImportError:
    from hashlib import sha256

SEED_BYTES = 32
_BLOCK_BYTES = 64
_INNER_PAD = bytes(byte ^ 0x36 for byte in range(256))
_OUTER_PAD = bytes(byte ^ 0x5C for byte in range(256))

Held: TypeAlias = tuple[tuple[Tile, ...], ...]
"""The tiles in hand, by seat."""


def commitment(seed: str | None) -> str | None:
    """What is published of a hexadecimal seed while its hand is in play."""
    return None if seed is None else str(sha256(bytes.fromhex(seed)).hexdigest())


def shuffle(tiles: Iterable[Tile], seed: bytes) -> tuple[Tile, ...]:
    """The tiles in order of HMAC-SHA256(key = seed, message = the tile's name).

    The HMAC is spelt out, as in RFC 2104, to key it once for the whole set. The `hmac` module
    takes over twice as long, which makes dealing a third of the cost of a hand.
    """
    key = seed.ljust(_BLOCK_BYTES, b"\0")
    keyed_inner = sha256(key.translate(_INNER_PAD))
    keyed_outer = sha256(key.translate(_OUTER_PAD))
    by_digest = {}
    for tile in tiles:
        inner, outer = keyed_inner.copy(), keyed_outer.copy()
        inner.update(tile.name.encode())
        outer.update(inner.digest())
        by_digest[outer.digest()] = tile
    return tuple(map(by_digest.__getitem__, sorted(by_digest)))


def share_out(tiles: tuple[Tile, ...], seats: int, size: int) -> tuple[Held, tuple[Tile, ...]]:
    """Each seat's tiles, taken from the front in seat order, and the boneyard."""
    held = tuple([tiles[seat * size : (seat + 1) * size] for seat in range(seats)])
    return held, tiles[seats * size :]
