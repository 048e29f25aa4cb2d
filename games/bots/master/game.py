"""The games that the master has learned, as the few facts that its model of them needs."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from games.bots.master.grids import SET, Grids, Ints, grid_of
from games.bots.master.known import network_for
from games.engine import Rules
from games.engine.variants import classic, fives_and_threes
from games.engine.variants.classic import ClassicRules

MOST_STEPS = 9  # no play scores as many steps as this
_COUNTS = range(64)  # more than four ends can add up to, even with a tile laid on
_PIPS = range(sum(tile.pips for tile in SET) + 1)


@dataclass(frozen=True, eq=False)
class Game:
    name: str  # of the preset whose network plays it
    seats: int
    hand_size: int
    target: int
    exact_target: bool
    step: int  # every score is a multiple of this
    points: Ints  # what a play scores, by the count that it leaves
    award: Ints  # what the winner of a hand scores, by the pips that the other side holds
    blocks_are_won: bool
    draw: bool = False
    spinner: bool = False
    first_lead: str = "free"
    later_leads: str = "rotate"

    @cached_property
    def plays_score(self) -> bool:
        return bool(self.points.any())

    @cached_property
    def scoring_tiles(self) -> Grids:
        """The tiles that score at least so many steps.

        Look them up by the steps, the count of the other ends, and the number played on.
        """
        tiles = np.zeros((MOST_STEPS + 1, len(_COUNTS), 8), np.uint64)
        for tile in SET:
            for inner in {tile.low, tile.high}:
                added = tile.pips if tile.is_double else tile.other_half(inner)
                for others, points in enumerate(self.points[added:]):
                    tiles[: points // self.step + 1, others, inner] |= grid_of([tile])
        return tiles

    def lead_is_forced(self, hand: int) -> bool:
        return (self.later_leads if hand else self.first_lead) == "highest_double"


@lru_cache(maxsize=64)
def game_for(rules: Rules, seats: int) -> Game:
    """For rules that have a network."""
    name = network_for(rules, seats)
    assert name is not None
    assert rules.target is not None
    table = (name, seats, rules.tiles_each(seats), rules.target, rules.exact_target)
    if not isinstance(rules, ClassicRules):
        points = _tabulated(fives_and_threes.points_for_count, _COUNTS)
        return Game(*table, 1, points, np.ones(len(_PIPS), np.intp), blocks_are_won=False)
    return Game(
        *table,
        step=5 if rules.fives else 1,
        points=_tabulated(classic.points_for_count, _COUNTS) * rules.fives,
        award=_tabulated(rules.rounded, _PIPS),
        blocks_are_won=True,
        draw=rules.draw,
        spinner=rules.spinner,
        first_lead=rules.first_lead,
        later_leads=rules.later_leads,
    )


def _tabulated(function: Callable[[int], int], numbers: range) -> Ints:
    return np.array([function(number) for number in numbers], np.intp)
