"""What happened in a match, and how it is stored.

Logs are kept for ever, so a type's name and fields never change. A field may be added if it is
left out under all earlier rules. Any other new shape is a new version, with a decoder of its own
beside the old one.
"""

from collections.abc import Mapping
from operator import add
from typing import Any, ClassVar, TypeAlias

import msgspec
from msgspec import Struct

from games.base.refusals import Malformed
from games.engine.deal import Held
from games.engine.tiles import Tile, parse_tile
from games.engine.views import By, HandEnd, Leaving, NoticeKind

Points: TypeAlias = tuple[int, ...]
"""A number for each side."""


class _Fact(Struct, frozen=True, omit_defaults=True, gc=False):
    pass


class Bonus(_Fact, frozen=True):
    """Points that a move brings to a seat's side, apart from what a play scores."""

    reason: str
    seat: int
    points: int


class Ignored(_Fact, frozen=True):
    """Points that a play would have scored, but for a rule."""

    reason: str
    points: int


class Adjustment(_Fact, frozen=True):
    """Points that the end of a hand gives a side or takes from it, apart from the usual ones."""

    reason: str
    side: int
    points: int


class TilePlayed(_Fact, frozen=True, tag="tile_played"):
    seat: int
    tile: Tile
    end: str | None = None  # a line's lead has none
    points: int = 0
    domino: bool = False  # the seat has one tile left
    announce: int | None = None
    by: By | None = None
    ignored: Ignored | None = None
    bonuses: tuple[Bonus, ...] = ()


class TileDrawn(_Fact, frozen=True, tag="tile_drawn"):
    seat: int
    tile: Tile
    by: By | None = None
    bonuses: ClassVar[tuple[Bonus, ...]] = ()


class Passed(_Fact, frozen=True, tag="passed"):
    seat: int
    by: By | None = None
    bonuses: tuple[Bonus, ...] = ()


class MugginsCalled(_Fact, frozen=True, tag="muggins_called"):
    seat: int
    against: int  # the seat that played
    points: int = 0  # taken back from its side
    by: By | None = None
    bonuses: ClassVar[tuple[Bonus, ...]] = ()


Moved: TypeAlias = TilePlayed | TileDrawn | Passed | MugginsCalled


class SeatLeft(_Fact, frozen=True, tag="seat_left"):
    seat: int
    how: Leaving
    by: By | None = None


class TimeCalled(_Fact, frozen=True, tag="time_called"):
    pass


class Paused(_Fact, frozen=True, tag="paused"):
    pass


class Resumed(_Fact, frozen=True, tag="resumed"):
    pass


class NoticeGiven(_Fact, frozen=True, tag="notice_given"):
    seat: int
    kind: NoticeKind
    hand: int


class HandEnded(_Fact, frozen=True, tag="hand_ended"):
    end: HandEnd
    winner: int | None
    points: Points  # all that the hand added, in play and at its end
    tiles: Held
    seed: str | None
    adjustments: tuple[Adjustment, ...] = ()  # they are part of `points`


class MatchFinished(_Fact, frozen=True, tag="match_finished"):
    places: Points


class MatchVoided(_Fact, frozen=True, tag="match_voided"):
    pass


class Layout(_Fact, frozen=True):
    """The tiles on the table. Each arm runs outwards, and is named after its end."""

    centre: Tile | None
    arms: Mapping[str, tuple[Tile, ...]]
    spinner: Tile | None = None


class LastHand(_Fact, frozen=True):
    result: HandEnded
    leader: int
    layout: Layout
    last_move: Moved | None
    notable: tuple[Moved, ...] = ()  # the moves that brought a bonus, or whose points were ignored


class Ledger(_Fact, frozen=True):
    """What a match keeps from one hand to the next: scores, leavers and notices."""

    scores: Points  # from the hands that have ended
    sheet: tuple[Points, ...] = ()  # what each of them added
    last_hand: LastHand | None = None
    leavers: tuple[SeatLeft, ...] = ()
    notices: tuple[NoticeGiven, ...] = ()
    time_called: bool = False

    def adding(self, points: Points) -> "Ledger":
        """The ledger with one more hand on its sheet."""
        scores = tuple(map(add, self.scores, points))
        return msgspec.structs.replace(self, scores=scores, sheet=(*self.sheet, points))


class HandStarted(_Fact, frozen=True, tag="hand_started"):
    """A deal. It carries the ledger, so that a replay can begin here."""

    number: int
    seed: str | None  # hexadecimal; a record may give a deal without one
    deal: Held
    boneyard: tuple[Tile, ...]
    leader: int
    ledger: Ledger
    lead: Tile | None = None  # the tile that must be led
    hub: Tile | None = None


Event: TypeAlias = (
    HandStarted
    | Moved
    | SeatLeft
    | TimeCalled
    | Paused
    | Resumed
    | NoticeGiven
    | HandEnded
    | MatchFinished
    | MatchVoided
)

_VERSION = 1
_ENCODER = msgspec.json.Encoder(enc_hook=lambda tile: tile.name)
_DECODERS: dict[int, msgspec.json.Decoder[Any]] = {
    1: msgspec.json.Decoder(Event, dec_hook=lambda _, name: parse_tile(name)),
}


def event_type(event: Event | type[Event]) -> str:
    return str(event.__struct_config__.tag)


def encode_event(event: Event) -> tuple[str, int, str]:
    """The event's type name, version and JSON text."""
    return event_type(event), _VERSION, _ENCODER.encode(event).decode()


def decode_event(type: str, version: int, text: str) -> Event:
    """The inverse of `encode_event`. Raises ValueError for what that cannot have written."""
    if version not in _DECODERS:
        raise ValueError(f"{type} version {version} was written by a newer Boneyard.")
    try:
        event: Event = _DECODERS[version].decode(text)
    except (msgspec.DecodeError, Malformed) as error:
        raise ValueError(f"A stored {type} event is damaged: {error}") from error
    if event.__struct_config__.tag != type:
        raise ValueError(f"A stored {type} event holds a {event_type(event)}.")
    return event
