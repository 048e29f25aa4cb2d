"""Fives: a line game in which the open ends score whenever they add up to a multiple of five."""

from games.engine.events import Layout
from games.engine.hand import Ends
from games.engine.line import SIDES, LineHand
from games.engine.tiles import Tile


class FivesHand(LineHand, frozen=True):
    def points_for(self, tile: Tile, end: str | None) -> int:
        return points_for_count(count_after(self.layout(), self.ends, tile, end))

    def points_for_pips(self, pips: int) -> int:
        return 5 * round(pips / 5)


def points_for_count(count: int) -> int:
    return count if count % 5 == 0 else 0


def count_after(layout: Layout, ends: Ends, tile: Tile, end: str | None) -> int:
    """The total of the open ends once `tile` is laid on `end`.

    The lead counts its pips once. After that an end counts its outer half, or both halves of a
    double, and an arm of the spinner counts only once a tile lies there.
    """
    if end is None or layout.centre is None:
        return tile.pips
    outermost = dict.fromkeys(SIDES, layout.centre)
    outermost |= {name: arm[-1] for name, arm in layout.arms.items() if arm}
    outermost[end] = tile
    shown = {**ends, end: tile.other_half(ends[end])}
    return sum(last.pips if last.is_double else shown[name] for name, last in outermost.items())
