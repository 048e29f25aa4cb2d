"""What can be asked of a match: a seat's moves, and the acts of whoever runs the table."""

from collections.abc import Mapping
from typing import TypeAlias, get_args

from msgspec import Struct

from games.base.phrases import Phrase, say
from games.base.refusals import AgainstRules, Malformed
from games.engine.tiles import Tile, parse_tile
from games.engine.views import Action, By, MoveJson, NoticeKind

_ACTIONS: tuple[Action, ...] = get_args(Action)
_MOST_ANNOUNCED = 9999


class Move(Struct, frozen=True, gc=False):
    seat: int
    action: Action
    tile: Tile | None = None
    end: str | None = None
    announce: int | None = None
    by: By | None = None


class IllegalMove(AgainstRules):
    """The rules do not allow this now. The sentence tells only of what the seat can see."""


class Deal(Struct, frozen=True):
    """Start the next hand from 32 random bytes."""

    seed: bytes


class CallTime(Struct, frozen=True):
    """Make the hand in play the last, unless it leaves a tie for first."""


class Forfeit(Struct, frozen=True):
    seat: int


class Void(Struct, frozen=True):
    """End the match with no result."""


class Abandon(Struct, frozen=True):
    """End the match as it stands, because the seats that have left were all that it was for."""


class Pause(Struct, frozen=True):
    pass


class Resume(Struct, frozen=True):
    pass


class Notice(Struct, frozen=True):
    """Tell the table something about a seat. It changes no play."""

    seat: int
    kind: NoticeKind


Command: TypeAlias = Move | Deal | CallTime | Forfeit | Void | Abandon | Pause | Resume | Notice


def parse_move(data: object, seat: int) -> Move:
    """The move that a client sent for `seat`. Other keys, `by` among them, are ignored."""
    if not isinstance(data, Mapping):
        raise _malformed(say('A move must be an object, such as {"action": "pass"}.'))
    action = data.get("action")
    if action not in _ACTIONS:
        actions = ", ".join(_ACTIONS)
        raise _malformed(say("A move needs an action, one of: %(actions)s.", actions=actions))
    if action != "play":
        return Move(seat, action)
    if data.get("tile") is None:
        raise _malformed(say('A play needs a tile, such as "3-5".'))
    tile = parse_tile(data["tile"])
    return Move(seat, "play", tile, _end(data.get("end")), _announce(data.get("announce")))


def move_json(move: Move) -> MoveJson:
    """The move as a client sends it."""
    data: MoveJson = {"action": move.action}
    if move.tile is not None:
        data["tile"] = move.tile.name
    if move.end is not None:
        data["end"] = move.end
    if move.announce is not None:
        data["announce"] = move.announce
    return data


def _end(value: object) -> str | None:
    if value is None or isinstance(value, str):
        return value
    raise _malformed(say('end must be the name of an end, such as "left" or "train-0".'))


def _announce(value: object) -> int | None:
    if value is None or (type(value) is int and 0 <= value <= _MOST_ANNOUNCED):
        return value
    raise _malformed(
        say("announce must be a whole number from 0 to %(most)s.", most=_MOST_ANNOUNCED)
    )


def _malformed(phrase: Phrase) -> Malformed:
    return Malformed("malformed", phrase)
