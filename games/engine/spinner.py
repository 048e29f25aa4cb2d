"""The spinner: a hand's first double, which grows two more arms."""

from collections.abc import Sequence

from games.engine.events import Moved, TilePlayed
from games.engine.hand import Ends

ARMS = ("up", "down")


def find(history: Sequence[Moved]) -> TilePlayed | None:
    plays = (move for move in history if type(move) is TilePlayed)
    return next((play for play in plays if play.tile.is_double), None)


def with_arms(ends: Ends, history: Sequence[Moved]) -> Ends:
    """`ends`, with up and down too once tiles lie on both long sides of the spinner."""
    if "up" in ends or (spinner := find(history)) is None:
        return ends
    bare_sides = {spinner.end} if spinner.end else {"left", "right"}
    since = history[history.index(spinner) + 1 :]
    if bare_sides <= {move.end for move in since if type(move) is TilePlayed}:
        return {**ends, **dict.fromkeys(ARMS, spinner.tile.low)}
    return ends
