"""Mexican Train: keep a long run of tiles for one's own train, and shed the rest elsewhere."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from games.engine import MoveJson, Tile, View, parse_tile
from games.engine.tiles import double
from games.engine.variants.mexican_train import TrainRules, train_of

STEPS = 3000
"""How many ways of going on with a run are tried for one decision."""

# What things are worth, in pips.
IN_RUN = 12  # a tile that has its place in the run, and so saves a draw
UNMARKED = 30  # taking the marker off one's own train
EXTRA_PLAY = 20  # covering one's own double, which sheds two tiles in a turn
FADE = 0.95  # the chance that the hand lasts for one more tile of the run


@dataclass(frozen=True, slots=True)
class Position:
    costs: dict[Tile, int]  # of each tile in hand, if it is still there at the end
    own_end: int
    marked: bool

    def after(self, tile: Tile, on_own_train: bool) -> "Position":
        costs = {held: cost for held, cost in self.costs.items() if held is not tile}
        if on_own_train:
            return Position(costs, tile.other_half(self.own_end), marked=False)
        return replace(self, costs=costs)


def best_play(view: View, rules: TrainRules, plays: Sequence[MoveJson]) -> MoveJson:
    assert view["you"] is not None
    seat, tiles = view["you"]["seat"], map(parse_tile, view["you"]["tiles"])
    costs = {tile: rules.double_blank if tile is double(0) else tile.pips for tile in tiles}
    own, steps = train_of(seat), STEPS // len(plays)
    position = Position(costs, view["ends"][own], marked=seat in view["markers"])
    return max(plays, key=lambda p: _worth(position, parse_tile(p["tile"]), p["end"] == own, steps))


def _worth(position: Position, tile: Tile, on_own_train: bool, steps: int) -> float:
    """The pips that a play sheds, and the worth of what it leaves."""
    after = position.after(tile, on_own_train)
    gain = position.costs[tile] + (UNMARKED if position.marked and not after.marked else 0)
    if tile.is_double and (covers := [held for held in after.costs if held.fits(tile.low)]):
        each = steps // len(covers)
        return gain + EXTRA_PLAY + max(_worth(after, held, on_own_train, each) for held in covers)
    return gain + _best_run(after, steps)


def _best_run(position: Position, steps: int) -> float:
    """The worth of the best run from the own train's end, searched depth first."""
    suits: dict[int, list[Tile]] = {}
    for tile in sorted(position.costs, key=lambda tile: (not tile.is_double, -tile.pips)):
        for number in {tile.low, tile.high}:
            suits.setdefault(number, []).append(tile)
    laid: set[Tile] = set()

    def extend(number: int) -> float:
        nonlocal steps
        best = 0.0
        for tile in suits.get(number, ()):
            if tile in laid:
                continue
            steps -= 1
            laid.add(tile)
            best = max(best, IN_RUN + position.costs[tile] + extend(tile.other_half(number)))
            laid.remove(tile)
            if steps <= 0:  # a run that is under way is still followed to its end
                break
        return best * FADE

    return extend(position.own_end)
