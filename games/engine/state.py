"""The state of a match, and how each event changes it."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from games.engine import events, muggins
from games.engine.deal import Held
from games.engine.events import (
    Event,
    HandEnded,
    HandStarted,
    LastHand,
    Ledger,
    Moved,
    Points,
)
from games.engine.hand import Hand
from games.engine.resolving import seated
from games.engine.rules import Rules
from games.engine.views import Status


class State(Struct, frozen=True, gc=False):
    """The whole truth about a match. Show a player only `view(state, seat)`."""

    rules: Rules
    seats: int
    must_have_winner: bool
    ledger: Ledger
    status: Status = "playing"
    hand: Hand | None = None  # the one in play
    places: Points | None = None

    @property
    def turn(self) -> int | None:
        return None if self.hand is None else self.hand.turn

    @property
    def is_over(self) -> bool:
        return self.status in ("finished", "void")

    @property
    def needs_deal(self) -> bool:
        return self.hand is None and self.status == "playing"

    @property
    def hand_number(self) -> int:
        """The hand in play, or else the last one, counted from 0."""
        ended = len(self.ledger.sheet)
        return ended if self.hand else max(ended - 1, 0)

    @property
    def scores(self) -> Points:
        """The true scores, with the points of a play that Muggins may yet be called on."""
        return self.hand.scores() if self.hand else self.ledger.scores

    @property
    def tiles(self) -> Held:
        """What every seat holds, or held when the last hand ended."""
        if self.hand:
            return self.hand.held()
        return self.ledger.last_hand.result.tiles if self.ledger.last_hand else ((),) * self.seats

    @property
    def leavers(self) -> tuple[int, ...]:
        """The seats that have resigned or forfeited."""
        return tuple(left.seat for left in self.ledger.leavers)

    @property
    def callers(self) -> tuple[int, ...]:
        """The seats that may call Muggins now."""
        return muggins.callers(self.hand) if self.hand and self.status == "playing" else ()


def new_match(rules: Rules, seats: int, *, must_have_winner: bool = False) -> State:
    """A match that waits for its first deal. Raises BadRules if it could not be dealt."""
    return blank_match(seated(rules, seats), seats, must_have_winner)


def blank_match(rules: Rules, seats: int, must_have_winner: bool) -> State:
    """Like `new_match` with nothing checked, to begin the replay of a stored match."""
    return State(rules, seats, must_have_winner, Ledger(scores=(0,) * rules.side_count(seats)))


def evolve(state: State, event: Event) -> State:
    """The state after `event`. Nothing is checked, so an old log replays the same for ever."""
    hand = state.hand
    if hand is not None:
        if isinstance(event, Moved):
            return replace(state, hand=hand.after(event))
        if type(event) is HandEnded:
            return replace(state, hand=None, ledger=_entered(state.ledger, hand, event))
    match event:
        case HandStarted():
            return _begin_hand(state, event)
        case events.MatchFinished():
            return replace(state, status="finished", places=event.places)
        case events.MatchVoided():
            return replace(state, status="void")
        case events.Paused():
            return replace(state, status="paused")
        case events.Resumed():
            return replace(state, status="playing")
        case events.TimeCalled():
            return _noting(state, time_called=True)
        case events.SeatLeft():
            return _noting(state, leavers=(*state.ledger.leavers, event))
        case events.NoticeGiven():
            return _noting(state, notices=(*state.ledger.notices, event))
    raise ValueError(f"{events.event_type(event)} comes before any hand has started.")


def _begin_hand(state: State, start: HandStarted) -> State:
    # A full replay keeps the ledger that it has worked out itself, so that comparing it with
    # a replay from here really checks the one that the event carries.
    ledger = state.ledger if state.ledger.sheet else start.ledger
    if ledger.notices:
        recent = tuple(notice for notice in ledger.notices if notice.hand >= start.number - 1)
        ledger = replace(ledger, notices=recent)
    return replace(state, ledger=ledger, hand=state.rules.hand_type.begin(state.rules, start))


def _entered(ledger: Ledger, hand: Hand, result: HandEnded) -> Ledger:
    last_move = hand.history[-1] if hand.history else None
    last_hand = LastHand(result, hand.start.leader, hand.layout(), last_move, hand.notable_moves())
    return replace(ledger.adding(result.points), last_hand=last_hand)


def _noting(state: State, **changes: Any) -> State:
    return replace(state, ledger=replace(state.ledger, **changes))
