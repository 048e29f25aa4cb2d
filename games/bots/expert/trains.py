"""Mexican Train: keep a long run of tiles for one's own train, and shed the rest elsewhere."""

from collections.abc import Sequence

from games.engine import MoveJson, Tile, View, parse_tile
from games.engine.rules import TrainRules
from games.engine.tiles import double
from games.engine.trains import train_of

STEPS = 3000
"""How many partial runs are looked at for one decision."""

IN_RUN = 12.0
FADE = 0.95
MARKER = 15.0
COVERED = 20.0
UNCOVERED = 0.0
SHED = 1.0
DOUBLE = 0.0


def best_play(view: View, rules: TrainRules, plays: Sequence[MoveJson]) -> MoveJson:
    return max(plays, key=lambda play: _worth(view, rules, play, STEPS // len(plays)))


def _worth(view: View, rules: TrainRules, play: MoveJson, steps: int) -> float:
    assert view["you"] is not None
    seat, tile = view["you"]["seat"], parse_tile(play["tile"])
    costs = {held: _cost(held, rules) for held in map(parse_tile, view["you"]["tiles"])}
    worth = SHED * costs.pop(tile)
    own = train_of(seat)
    number = view["ends"][own]
    if play["end"] == own:
        number = tile.other_half(number)
        if seat in view["markers"]:
            worth += MARKER
    if tile.is_double:
        covers = [t for t in costs if t.fits(tile.low)]
        if covers:
            best = 0
            for c in covers:
                rest = {t: v for t, v in costs.items() if t is not c}
                n = c.other_half(number) if play["end"] == own else number
                best = max(best, SHED * costs[c] + _best_run(n, rest, steps // len(covers)))
            return worth + COVERED + best
        worth += UNCOVERED
    return worth + _best_run(number, costs, steps)


def _cost(tile: Tile, rules: TrainRules) -> int:
    return rules.double_blank if tile is double(0) else tile.pips + DOUBLE * tile.is_double


def _best_run(start: int, costs: dict[Tile, int], steps: int) -> float:
    suits: dict[int, list[Tile]] = {}
    for tile in sorted(costs, key=lambda tile: (not tile.is_double, -tile.pips)):
        for number in {tile.low, tile.high}:
            suits.setdefault(number, []).append(tile)
    laid: set[Tile] = set()

    def extend(number: int) -> float:
        nonlocal steps
        best = 0.0
        for tile in suits.get(number, ()):
            if tile not in laid and (steps > 0 or not best):
                steps -= 1
                laid.add(tile)
                best = max(best, IN_RUN + costs[tile] + extend(tile.pips - number))
                laid.remove(tile)
        return best * FADE

    return extend(start)
