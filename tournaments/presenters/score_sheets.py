"""The rows of a score sheet, on paper or on the pad, as the game has them."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.engine import Rules

USUAL_ROWS = 10
LONG_ROWS = 20
LONG_TARGET = 250  # points, beyond which a match often outlasts the usual rows


@dataclass(frozen=True, slots=True)
class HandRow:
    """A hand, counted from 1, with its double if hands are known by theirs."""

    number: int
    double: str
    points: Sequence[int] = ()

    @property
    def is_wipe(self) -> bool:
        return any(each < 0 for each in self.points)


def hand_row(game: Rules, number: int, points: Sequence[int] = ()) -> HandRow:
    hub = game.hub(number - 1, game.usual_seats) if game.has_hubs else None
    return HandRow(number, hub.name if hub else "", points)


def written_rows(game: Rules, hands: Sequence[Sequence[int]]) -> list[HandRow]:
    return [hand_row(game, number, points) for number, points in enumerate(hands, start=1)]


def blank_rows(game: Rules, usual: int = USUAL_ROWS) -> list[HandRow]:
    count = game.hands or (LONG_ROWS if _runs_long(game) else usual)
    return [hand_row(game, number) for number in range(1, count + 1)]


def _runs_long(game: Rules) -> bool:
    target = game.target or 0
    if game.hand_worth([]) is not None:
        return 2 * target > USUAL_ROWS
    return target > LONG_TARGET
