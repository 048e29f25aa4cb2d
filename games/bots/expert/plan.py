"""The bot's own next choices, tried side by side in the worlds of one play-out.

At each such turn the worlds are sorted by what the bot would see there, and each group is shared
among the plays that it has. Afterwards the best play of each group stands for the whole group. So
the bot counts on choosing well later, but never on knowing more than it will.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from random import Random

from games.bots.expert.kernel import Turn
from games.bots.expert.line import ImaginedEnd
from games.bots.expert.worlds import Tally, Worlds, share, union
from games.engine import Tile


@dataclass(slots=True)
class PlanNode:
    """The worlds in which the bot has seen and done the same so far."""

    worlds: Worlds
    tiles: Sequence[Tile]  # that it still holds
    forks: list[list["PlanNode"]] = field(default_factory=list)  # a node for each play it has

    def expects(self, outcome: Tally) -> tuple[float, int]:
        """The mean outcome if the best play is made at every fork, and the number of worlds."""
        unforked = self.worlds ^ union(node.worlds for fork in self.forks for node in fork)
        total: float = outcome.total(unforked)
        count = unforked.bit_count()
        for fork in self.forks:
            means, sizes = zip(*(node.expects(outcome) for node in fork), strict=True)
            total += max(means) * sum(sizes)
            count += sum(sizes)
        return total / max(count, 1), count


class Plan:
    def __init__(self, nodes: list[PlanNode], turns: int, rng: Random) -> None:
        self._tips, self._turns_left, self._rng = nodes, turns, rng

    def explore(self, turn: Turn) -> None:
        """Pick the bot's plays in `turn`, unless that lies beyond the turns that are planned."""
        if not self._turns_left:
            return
        self._turns_left -= 1
        shares = cache(partial(share, turn.can_play, rng=self._rng))
        for tip in self._tips:
            self._grow(tip, turn, shares)
        self._tips = [node for tip in self._tips for fork in tip.forks for node in fork]

    def _grow(self, tip: PlanNode, turn: Turn, shares: Callable[[int], list[Worlds]]) -> None:
        for shown, worlds in turn.imagined.line.positions(tip.worlds & turn.imagined.playing):
            plays = _plays(tip.tiles, shown)
            if len(plays) < 2 and not self._turns_left:
                continue  # nothing to choose, now or later
            fork = []
            for (tile, end), part in zip(plays, shares(len(plays)) if plays else (), strict=True):
                if tried := worlds & part:
                    turn.put(tile, end, shown[end], tried)
                    fork.append(PlanNode(tried, [held for held in tip.tiles if held is not tile]))
            tip.forks.append(fork or [PlanNode(worlds, tip.tiles)])


def _plays(tiles: Sequence[Tile], shown: dict[ImaginedEnd, int]) -> list[tuple[Tile, ImaginedEnd]]:
    """Each tile with each end that it fits. Ends that show the same number count as one."""
    ends = {number: end for end, number in shown.items()}
    return [(tile, end) for number, end in ends.items() for tile in tiles if tile.fits(number)]
