"""The shape of what a seat, or an onlooker, may know of a match. All of it is plain JSON."""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

Status: TypeAlias = Literal["playing", "paused", "finished", "void"]
Action: TypeAlias = Literal["play", "draw", "pass", "muggins", "resign"]
By: TypeAlias = Literal["bot", "timeout"]
Leaving: TypeAlias = Literal["resigned", "forfeit"]
HandEnd: TypeAlias = Literal["domino", "blocked", "target", "resigned", "forfeit", "void"]
NoticeKind: TypeAlias = Literal[
    "token_reissued", "handed_to_bot", "handed_to_substitute", "read_by_organiser", "second_device"
]

LineView: TypeAlias = dict[str, Any]
"""The tiles on the table: "centre", then one list for each arm, from the centre outwards.

The centre is the lead (null until it is laid) or the hub. The arms are "left" and "right", with
"up" and "down" under the spinner rule, which grow from the spinner wherever it lies; or else
"train-0", "train-1", … and "mexican". A lead shows its lower half to the left.

A tree has the arms "a" to "d". One that ends in a double has three more growing from it, named
with a digit more: "b" has "b1", "b2" and "b3".
"""


class MoveJson(TypedDict):
    action: Action
    tile: NotRequired[str]
    end: NotRequired[str]
    announce: NotRequired[int]


class BonusView(TypedDict):
    """Points that a move brought to the side of `seat`. docs/api.md lists the reasons."""

    reason: str
    seat: int
    points: int


class IgnoredView(TypedDict):
    """Points that a play would have scored, and why it did not."""

    reason: str
    points: int


class AdjustmentView(TypedDict):
    """Points that the end of a hand gave a side or took from it, apart from the usual ones."""

    reason: str
    side: int
    points: int


class PublicMove(MoveJson):
    """A move as the table saw it. A play names its `end`, unless it is a line's lead."""

    seat: int
    by: NotRequired[By]
    points: NotRequired[int]  # scored by a play (withheld while a call is open), or taken back
    domino: NotRequired[bool]  # the play left its seat one tile
    ignored: NotRequired[IgnoredView]
    bonuses: NotRequired[list[BonusView]]  # they are no part of `points`


class SeatView(TypedDict):
    side: int
    tile_count: int
    domino: bool  # down to one tile, in a hand that is being played
    left: Leaving | None


class NoticeView(TypedDict):
    seat: int
    kind: NoticeKind


class CallView(TypedDict):
    """The play that Muggins may be called on, and by whom."""

    seat: int
    announce: int | None
    callers: list[int]


class ScorePart(TypedDict):
    """Some of what a side scored in a hand, and why. docs/api.md lists the reasons."""

    reason: str
    points: int
    pips: NotRequired[int]  # those that were counted, before any rounding
    own_pips: NotRequired[int]  # those that were taken off them
    ignored: NotRequired[int]  # points that plays would have scored, but for this reason


class LastHandView(TypedDict):
    hand: int
    end: HandEnd
    winner: int | None  # a side
    points: list[int]  # by side: all that the hand added
    breakdown: list[list[ScorePart]]  # by side: the parts that add up to its `points`
    adjustments: NotRequired[list[AdjustmentView]]  # they are part of `points`
    tiles: list[list[str]]  # by seat: what was left in hand
    seed: str | None
    commitment: str | None
    line: LineView
    spinner: str | None
    counted_ends: dict[str, int] | None
    last_move: PublicMove | None


class You(TypedDict):
    seat: int
    tiles: list[str]  # sorted
    drawn: list[str]  # in this hand, in order: one for each of your draws in `history`
    legal_moves: list[MoveJson]


class View(TypedDict):
    status: Status
    rules: dict[str, Any]  # every option, resolved
    must_have_winner: bool
    time_called: bool
    seats: list[SeatView]
    scores: list[int]  # by side, less the points of a play that Muggins may be called on
    score_sheet: list[list[int]]  # the points of each hand that has ended, by side
    places: list[int] | None  # by side, once the match is finished
    hand: int  # from 0
    hand_worth: int | None  # what its winner scores, if that does not depend on the play
    leader: int | None
    turn: int | None
    ends: dict[str, int]  # what each end shows; empty before a line's lead
    open_ends: list[str]  # those of them that the seat in turn may play on
    counted_ends: dict[str, int] | None  # what each adds to the count, if the game shows one
    layout_kind: str  # how to draw `line`: "line", "trains" or "tree"
    line: LineView
    spinner: str | None  # the tile, once it is laid
    markers: list[int]  # the seats whose trains anyone may play on
    open_double: str | None  # the arm, such as "train-2", whose double must be covered
    chaining: bool  # the seat in turn is in its first turn, under `opening: chain`
    call: CallView | None
    boneyard_count: int
    history: list[PublicMove]  # this hand's plays, draws, passes and calls
    commitment: str | None
    notices: list[NoticeView]
    last_hand: LastHandView | None
    you: You | None
