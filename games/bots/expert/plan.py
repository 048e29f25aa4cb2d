"""The bot's own next choices, tried side by side in the worlds of one play-out.

At each such turn the worlds are sorted by what the bot would see there, and each group is shared
among the plays that it has. Afterwards the best play of each group stands for the whole group. So
the bot counts on choosing well later, but never on knowing more than it will.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from random import Random
from typing import TypeAlias

from games.bots.expert.line import End
from games.bots.expert.table import Turn
from games.bots.expert.worlds import Tally, Worlds, share
from games.engine import Tile

Play: TypeAlias = tuple[Tile, End, int]  # with the number that it is laid against


@dataclass(slots=True)
class Branch:
    """The worlds in which the bot has seen and done the same so far."""

    worlds: Worlds
    tiles: Sequence[Tile]
    forks: list[list["Branch"]] = field(default_factory=list)

    def worth(self, outcome: Tally) -> tuple[float, int]:
        """The sum of `outcome` if the best play is made at every fork, and of how many worlds."""
        rest, total, count = self.worlds, 0.0, 0
        for fork in self.forks:
            worths = [branch.worth(outcome) for branch in fork]
            size = sum(tried for _, tried in worths)
            total += size * max(worth / tried for worth, tried in worths)
            count += size
            for branch in fork:
                rest ^= branch.worlds
        return total + outcome.total(rest), count + rest.bit_count()


class Plan:
    def __init__(self, branches: list[Branch], turns: int, rng: Random) -> None:
        self._tips, self._turns, self._rng = branches, turns, rng

    def explore(self, turn: Turn) -> None:
        """Pick the bot's plays in `turn`, unless that lies beyond the turns that are planned."""
        if not self._turns:
            return
        self._turns -= 1
        shares = cache(partial(share, turn.undecided, rng=self._rng))
        self._tips = [tip for branch in self._tips for tip in _grow(branch, turn, shares)]


def _grow(branch: Branch, turn: Turn, shares: Callable[[int], list[Worlds]]) -> list[Branch]:
    for shown, worlds in turn.table.line.positions(branch.worlds & turn.undecided):
        plays = _plays(branch.tiles, shown)
        if not plays:
            branch.forks.append([Branch(worlds, branch.tiles)])
            continue
        fork = []
        for (tile, end, inner), part in zip(plays, shares(len(plays)), strict=True):
            if tried := worlds & part:
                turn.put(tile, end, inner, tried)
                fork.append(Branch(tried, [other for other in branch.tiles if other is not tile]))
        branch.forks.append(fork)
    return [tip for fork in branch.forks for tip in fork]


def _plays(tiles: Sequence[Tile], shown: dict[End, int]) -> list[Play]:
    """Ends that show the same number are taken for one."""
    ends = {number: end for end, number in shown.items()}
    return [(tile, end, n) for n, end in ends.items() for tile in tiles if tile.fits(n)]
