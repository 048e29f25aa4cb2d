"""The shape of a review. All of it is plain JSON, and every chance is from 0 to 1.

Hands, and the moves of a hand, are numbered from 0 as the record lists them.
"""

from typing import Literal, NotRequired, TypedDict

from games.engine.views import By

DIGITS = 4


class ReviewedPlay(TypedDict):
    tile: str
    end: NotRequired[str]  # a lead has none
    on: NotRequired[int]  # the number that the end showed
    chance: float  # that its side wins the match
    hand_chance: float  # that its side wins the hand; a tie counts half


class ReviewedChoice(TypedDict):
    """A turn with plays that differ, judged only by what its seat could know."""

    hand: int
    move: int
    seat: int
    by: NotRequired[By]
    plays: list[ReviewedPlay]  # every legal one, the best first
    played: int  # which of them
    better: int | None  # the best, if the one that was played is clearly worse
    margin: float  # the gap between those two that sampling alone could explain


class ReviewedHand(TypedDict):
    """How the match stood for side 0, with every seat's tiles face up."""

    before: float
    chances: list[float]  # after the deal, and after each move
    luck: float  # the change that the deal and the draws made


class TurningPoint(TypedDict):
    """A deal or a move that changed much. The chances are side 0's."""

    hand: int
    move: int | None  # None for the deal
    action: Literal["deal", "play", "draw", "resign", "forfeit"]
    seat: int | None
    tile: str | None  # that was played
    before: float
    after: float


class Findings(TypedDict):
    hands: list[ReviewedHand]
    choices: list[ReviewedChoice]
    turning_points: list[TurningPoint]


class Performance(TypedDict):
    """How well someone chose, and apart from that, how the tiles fell for their side."""

    choices: int
    mistakes: int  # the choices that had a clearly better play
    given_away: float  # the chances of the best plays, less those of the plays that were made
    accuracy: float | None  # 1 for always the best play and 0 for the worst; None with no choice
    luck: float
    good_hands: int  # those whose deal and draws favoured their side
