"""How seats play in a play-out: by rules of thumb that look at their own tiles only."""

from collections.abc import Iterator
from operator import attrgetter
from random import Random

from games.bots.expert.kernel import Holding, Turn, Wish
from games.bots.expert.line import ImaginedEnd
from games.bots.expert.worlds import Worlds, some, without
from games.engine import Tile


def by_habit(turn: Turn, greedy: Worlds, rng: Random) -> None:
    """Pick for a seat that is greedy in some worlds, laying its heaviest tile, and else shrewd.

    A shrewd seat scores if it can; else it lays a double; else it leaves a number that it can
    follow, at best on two ends; and of such plays it too takes the heaviest.
    """
    if not turn.undecided:
        return
    held, ends = turn.playable(), turn.imagined.line.ends
    tiles = _heaviest_first(held)
    if shrewd := without(turn.undecided, greedy):
        for wanted, wish in _shrewd_wishes(turn, tiles):
            turn.pick(wanted, ends, shrewd, wish)
    # Ties between tiles and between ends go one way in half of the worlds, and then the other.
    turn.pick(tiles, ends, some(turn.undecided, 0.5, rng))
    turn.pick(_heaviest_first(held[::-1]), ends[::-1], turn.undecided)


def _heaviest_first(tiles: list[Tile]) -> list[Tile]:
    return sorted(tiles, key=attrgetter("pips"), reverse=True)


def _shrewd_wishes(turn: Turn, tiles: list[Tile]) -> Iterator[tuple[list[Tile], Wish | None]]:
    follows = _holds_two(turn.holding, len(turn.showing))
    squares = [can & shown for can, shown in zip(follows, turn.showing, strict=True)]
    if turn.imagined.rules.fives:
        yield tiles, _to_score(turn)
    yield [tile for tile in tiles if tile.is_double], None
    yield tiles, lambda end, inner, outer: squares[outer]
    yield tiles, lambda end, inner, outer: follows[outer]


def _holds_two(holding: Holding, numbers: int) -> list[Worlds]:
    """For each number, the worlds in which at least two of the tiles bear it."""
    one, two = [0] * numbers, [0] * numbers
    for tile, worlds in holding.items():
        for number in {tile.low, tile.high}:
            two[number] |= one[number] & worlds
            one[number] |= worlds
    return two


def _to_score(turn: Turn) -> Wish:
    over = [0] * 5  # by how far the count is over a multiple of five
    for count, worlds in turn.imagined.line.count().cases(turn.undecided):
        over[count % 5] |= worlds

    def scores(end: ImaginedEnd, inner: int, outer: int) -> Worlds:
        added = 2 * outer if inner == outer else outer
        return (
            end.once & over[(inner - added) % 5]
            | end.twice & over[(2 * inner - added) % 5]
            | without(over[-added % 5], end.once | end.twice)
        )

    return scores
