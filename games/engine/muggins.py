"""Muggins: points that were not announced can be taken back, if an opponent notices."""

from games.engine.events import TilePlayed
from games.engine.hand import Hand


def open_play(hand: Hand) -> TilePlayed | None:
    """The play that can be called on: the last, until someone plays, draws, passes or calls."""
    if hand.rules.announce and hand.history and type(last := hand.history[-1]) is TilePlayed:
        return last
    return None


def callers(hand: Hand) -> tuple[int, ...]:
    """The opponents of the open play's seat, whether or not a call would succeed."""
    if (play := open_play(hand)) is None:
        return ()
    side_of = hand.rules.side_of
    return tuple(seat for seat in range(len(hand.racks)) if side_of(seat) != side_of(play.seat))


def points_lost(play: TilePlayed) -> int:
    return 0 if play.announce == play.points else play.points
