"""The `dominoes` package's best fair player, as a bot for the partnership game."""

import random
from itertools import islice

import dominoes
from dominoes.players import bota_gorda, double, probabilistic_alphabeta

from games.bots.simple import turn_moves
from games.engine import MoveJson, View, parse_tile
from games.engine.tiles import names, tile_set


class AlphaBetaBot:
    """Searches sampled deals, as many as `effort` pays for at that point in the hand.

    Early on not even one search is affordable. Then, and to break ties, it uses the package's own
    rules of thumb: the heaviest tile, or with `doubles_first` a double before that.
    """

    def __init__(self, effort: int, *, doubles_first: bool = False) -> None:
        self.effort, self.doubles_first = effort, doubles_first

    def choose(self, view: View, rng: random.Random) -> MoveJson:
        moves = turn_moves(view)
        if len(moves) == 1:
            return moves[0]
        random.seed(rng.random())  # the package draws on the global generator
        game = _game(view)
        bota_gorda(game)
        if self.doubles_first:
            double(game)
        if samples := self._samples(sum(map(len, game.hands))):
            probabilistic_alphabeta(sample_size=samples, player=bota_gorda)(game)
        tile, left = game.valid_moves[0]
        end = "left" if left else "right"
        return {"action": "play", "tile": f"{tile.first}-{tile.second}", "end": end}

    def _samples(self, held: int) -> int:
        """A search costs about 1.6 times as much for each further tile that is held."""
        return int(self.effort / 1.6 ** max(held - 10, 0))


def _game(view: View) -> dominoes.Game:
    """The package's game, with the unseen tiles dealt anyhow: its player only counts them."""
    assert view["you"] is not None
    me, mine = view["you"]["seat"], view["you"]["tiles"]
    board, history = dominoes.Board(), [_move(move) for move in view["history"]]
    for move in filter(None, history):
        board.add(*move)
    seen = {*mine, *(move["tile"] for move in view["history"] if "tile" in move)}
    unseen = (name for name in names(tile_set(6)) if name not in seen)
    hands = [
        dominoes.Hand(map(_domino, mine if seat == me else islice(unseen, shown["tile_count"])))
        for seat, shown in enumerate(view["seats"])
    ]
    alike = len(set(view["ends"].values())) == 1
    legal = tuple(_move(m) for m in turn_moves(view) if not (alike and m["end"] == "right"))
    return dominoes.Game(board, hands, history, me, legal, view["leader"], None)


def _move(move: MoveJson) -> tuple[dominoes.Domino, bool] | None:
    return (_domino(move["tile"]), move.get("end") != "right") if "tile" in move else None


def _domino(name: str) -> dominoes.Domino:
    tile = parse_tile(name)
    return dominoes.Domino(tile.low, tile.high)
