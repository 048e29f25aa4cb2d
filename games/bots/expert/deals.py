"""Imagine the tiles that a seat cannot see, in thousands of ways that fit the evidence."""

from collections.abc import Mapping, Sequence, Set
from itertools import cycle
from random import Random
from typing import NamedTuple

from games.bots.expert.kernel import Boneyard, Holding
from games.bots.expert.worlds import Worlds, share, some
from games.engine import Tile

LAYERS = 16


class Pile(NamedTuple):
    """Face-down tiles of which the same is known."""

    size: int
    impossible: Set[Tile]
    doubted: Mapping[Tile, Worlds]  # the worlds in which it should not have each tile


def deal(
    tiles: Sequence[Tile], piles: Sequence[Pile], worlds: Worlds, rng: Random
) -> list[Holding]:
    """Share `tiles` among `piles` at random in each of `worlds`.

    Every world starts from one possible deal. Then, again and again, tiles change places in pairs
    in a random choice of worlds, unless one would land where it must not be. The first deal
    ignores doubts, so those that cannot be met stay unmet.
    """
    start = one_deal(rng.sample(tiles, len(tiles)), piles)
    lies = {
        tile: [worlds if start[tile] == at else 0 for at in range(len(piles))] for tile in tiles
    }
    barred = {tile: _bars(tile, piles, worlds) for tile in tiles}
    order = list(tiles)
    # Random bits are slow to make, so a few sets of worlds that skip a swap are used in turn.
    resting = cycle([some(worlds, 0.25, rng) for _ in range(31)])
    for _ in range(_shuffles(len(tiles))):
        rng.shuffle(order)
        for one, other in zip(order[::2], order[1::2], strict=False):
            refused = _meets(lies[other], barred[one]) | _meets(lies[one], barred[other])
            _swap(lies[one], lies[other], worlds ^ (refused | next(resting)))
    return [{tile: lies[tile][at] for tile in tiles if lies[tile][at]} for at in range(len(piles))]


def stack(pile: Holding, rng: Random) -> Boneyard:
    """Put a pile in an order for drawing that differs from world to world.

    Each world sends each tile to one of a few layers. A layer is the one before it backwards,
    so that no tile is early in most worlds.
    """
    layered = {tile: share(held, LAYERS, rng) for tile, held in pile.items()}
    boneyard, order = [], list(pile)
    for layer in range(LAYERS):
        order = order[::-1] if layer % 2 else rng.sample(order, len(order))
        boneyard += [(tile, layered[tile][layer]) for tile in order]
    return boneyard


def _shuffles(tiles: int) -> int:
    """How often to mix. Few tiles mix slowly, as the evidence bars many swaps; many cost more."""
    return 20 if tiles <= 55 else 8


def _bars(tile: Tile, piles: Sequence[Pile], worlds: Worlds) -> list[tuple[int, Worlds]]:
    bars = (worlds if tile in pile.impossible else pile.doubted.get(tile, 0) for pile in piles)
    return [(at, where) for at, where in enumerate(bars) if where]


def _meets(lies: list[Worlds], bars: list[tuple[int, Worlds]]) -> Worlds:
    """The worlds in which one tile lies in a pile that another is barred from."""
    met = 0
    for at, where in bars:
        met |= lies[at] & where
    return met


def _swap(here: list[Worlds], there: list[Worlds], worlds: Worlds) -> None:
    for at, (one, other) in enumerate(zip(here, there, strict=True)):
        if differ := (one ^ other) & worlds:
            here[at] = one ^ differ
            there[at] = other ^ differ


def one_deal(tiles: Sequence[Tile], piles: Sequence[Pile]) -> dict[Tile, int]:
    """A pile for each tile, found by moving earlier tiles aside (augmenting paths)."""
    contents: list[list[Tile]] = [[] for _ in piles]

    def place(tile: Tile, tried: set[int]) -> bool:
        for at, (pile, held) in enumerate(zip(piles, contents, strict=True)):
            if at in tried or tile in pile.impossible:
                continue
            tried.add(at)
            if len(held) == pile.size:
                moved = next((other for other in held if place(other, tried)), None)
                if moved is None:
                    continue
                held.remove(moved)
            held.append(tile)
            return True
        return False

    for tile in tiles:
        if not place(tile, set()):
            raise ValueError(f"No deal fits this view: nobody can hold {tile}.")
    return {tile: at for at, held in enumerate(contents) for tile in held}
