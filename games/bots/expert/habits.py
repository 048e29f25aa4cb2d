"""How seats play in a play-out: by rules of thumb that look at their own tiles only."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from games.bots.expert.line import End
from games.bots.expert.table import Hand, Table, Turn, Wish
from games.bots.expert.worlds import Worlds, some, without
from games.engine import Tile


class Habits:
    """A seat is greedy in some worlds, where it lays its heaviest tile, and shrewd in the rest.

    A shrewd seat scores if it can; else it lays a double; else it leaves a number that it can
    follow, at best on two ends; and of such plays it too takes the heaviest.
    """

    def __init__(self, table: Table, greedy: Sequence[Worlds], rng: Random) -> None:
        self._greedy, self._rng = greedy, rng
        in_play = [tile for hand in table.hands for tile in hand]
        self._tiles = list(dict.fromkeys([*in_play, *(tile for tile, _ in table.boneyard)]))
        self._coin = some(table.worlds, 0.5, rng)

    def __call__(self, turn: Turn) -> None:
        tiles = [tile for tile in self._tiles if turn.hand.get(tile)]
        tiles.sort(key=lambda tile: -tile.pips - self._rng.random())
        if shrewd := without(turn.undecided, self._greedy[turn.seat]):
            for wanted, wish in _shrewd_wishes(turn, tiles):
                turn.pick(wanted, shrewd, wish)
        turn.pick(tiles, turn.table.worlds)


def play_out(table: Table, seat: int, turns: int, choose: Callable[[Turn], None]) -> None:
    """Play on from `seat` until the hand is over in every world, or for at most `turns`."""
    seats, passes = len(table.hands), 0
    for step in range(turns):
        turn = Turn(table, (seat + step) % seats)
        choose(turn)
        passes = 0 if turn.lay() else passes + 1
        if passes == seats or not table.playing:
            return


def _shrewd_wishes(turn: Turn, tiles: list[Tile]) -> Iterator[tuple[list[Tile], Wish | None]]:
    follows = _holds_two(turn.hand, len(turn.showing))
    squares = [can & shown for can, shown in zip(follows, turn.showing, strict=True)]
    if turn.table.rules.fives:
        yield tiles, _to_score(turn)
    yield [tile for tile in tiles if tile.is_double], None
    yield tiles, lambda end, inner, outer: squares[outer]
    yield tiles, lambda end, inner, outer: follows[outer]


def _holds_two(hand: Hand, numbers: int) -> list[Worlds]:
    """For each number, the worlds in which at least two of the tiles bear it."""
    one, two = [0] * numbers, [0] * numbers
    for tile, worlds in hand.items():
        for number in {tile.low, tile.high}:
            two[number] |= one[number] & worlds
            one[number] |= worlds
    return two


def _to_score(turn: Turn) -> Wish:
    over = [0] * 5  # by how far the count is over a multiple of five
    for count, worlds in turn.table.line.count().cases(turn.undecided):
        over[count % 5] |= worlds

    def scores(end: End, inner: int, outer: int) -> Worlds:
        added = 2 * outer if inner == outer else outer
        return (
            end.once & over[(inner - added) % 5]
            | end.twice & over[(2 * inner - added) % 5]
            | without(over[-added % 5], end.once | end.twice)
        )

    return scores
