"""From a view to the master's own table, with all that the hand's moves have shown."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from games.bots.master.game import Game
from games.bots.master.grids import NONE, grid_of
from games.bots.master.tables import END_NAMES, Plays, Tables
from games.engine import MoveJson, View, parse_tile
from games.engine.rules import totals_of
from games.engine.views import PublicMove


class Seen(NamedTuple):
    move: PublicMove
    before: Tables


class Position(NamedTuple):
    """A hand as one seat, or an onlooker, knows it. The racks that it cannot see are empty."""

    table: Tables  # just one
    history: list[Seen]
    needs_at_deal: tuple[int, ...]
    is_last_hand: bool  # time has been called


def position_of(view: View, game: Game) -> Position:
    assert view["leader"] is not None
    needs = tuple(game.target - score for score in totals_of(view["score_sheet"]) or (0, 0))
    racks, forced = np.zeros((game.seats, 1), np.uint64), game.lead_is_forced(view["hand"])
    table = Tables.dealt(game, racks, np.array(needs)[:, None], view["leader"], np.array([forced]))
    history = []
    for move in view["history"]:
        history.append(Seen(move, table))
        table = table.only(table.origin)
        if move["action"] == "draw":
            table.note_draw(table.origin)
        else:
            table.make(plays_of(table, [move]))
            table.pass_turn()
    if you := view["you"]:
        table.racks[you["seat"]] = grid_of(map(parse_tile, you["tiles"]))
    return Position(table, history, needs, view["time_called"])


def plays_of(table: Tables, moves: Sequence[MoveJson]) -> Plays:
    """Plays or passes at a single table."""
    return Plays(*np.array([(0, *_play_of(table, move)) for move in moves]).T)


def distinct_plays(table: Tables, moves: Sequence[MoveJson]) -> tuple[Plays, list[int]]:
    """The different plays among `moves`, as `table.plays()` has them, and which each move is."""
    plays = plays_of(table, moves)
    if table.has_lead:
        plays = plays._replace(end=table.first_alike()[plays.end, 0])
    distinct, which = np.unique(np.array(plays), axis=1, return_inverse=True)
    return Plays(*distinct), which.ravel().tolist()


def _play_of(table: Tables, move: MoveJson) -> tuple[int, int, int]:
    if "tile" not in move:
        return 0, NONE, NONE
    tile = parse_tile(move["tile"])
    if not table.has_lead:
        return 1, tile.low, tile.high
    end = END_NAMES.index(move["end"])
    inner = int(table.ends[end, 0])
    return end, inner, tile.other_half(inner)
