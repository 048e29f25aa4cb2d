"""How hands and matches end."""

from collections.abc import Sequence
from operator import add

from games.engine.events import (
    Event,
    HandEnded,
    MatchFinished,
    MatchVoided,
    Passed,
    Points,
    SeatLeft,
    TileDrawn,
    TilePlayed,
    TimeCalled,
)
from games.engine.hand import Hand
from games.engine.state import State, evolve
from games.engine.variants import variant
from games.engine.views import HandEnd


def after_turn(state: State, hand: Hand, move: TilePlayed | TileDrawn | Passed) -> list[Event]:
    """The end of the hand, and perhaps of the match, if `move` brings it about."""
    if hand.surely_goes_on(move):
        return []
    state_after = evolve(state, move)
    hand = state_after.hand or hand
    if type(move) is TilePlayed and _reaches_target(state, move):
        result = _result(hand, "target", state.rules.side_of(move.seat))
    elif not hand.held[move.seat]:
        result = _result(hand, "domino", *hand.outcome(went_out=move.seat))
    elif hand.is_blocked():
        result = _result(hand, "blocked", *hand.outcome(went_out=None))
    else:
        return []
    return [result, *_finish_if_decided(evolve(state_after, result))]


def after_time_called(state: State) -> list[Event]:
    """Between hands there is none to finish first."""
    return [] if state.hand else _finish_if_decided(evolve(state, TimeCalled()))


def after_leaving(state: State, left: SeatLeft) -> list[Event]:
    """The match goes on for as long as two sides remain."""
    state = evolve(state, left)
    remaining = set(_sides(state)) - _sides_that_left(state)
    if len(remaining) > 1:
        return []
    cut_short = [_result(state.hand, left.how, remaining.pop())] if state.hand else []
    return [*cut_short, MatchFinished(_places(state))]


def voiding(state: State) -> list[Event]:
    cut_short = [_result(state.hand, "void", None)] if state.hand else []
    return [*cut_short, MatchVoided()]


def _reaches_target(state: State, play: TilePlayed) -> bool:
    if not play.points or state.rules.target is None:
        return False
    score = state.scores[state.rules.side_of(play.seat)]
    return score < state.rules.target <= score + play.points


def _result(hand: Hand, end: HandEnd, winner: int | None, award: Sequence[int] = ()) -> HandEnded:
    points = tuple(map(add, hand.points(), award)) if award else hand.points()
    return HandEnded(end, winner, points, hand.held, hand.start.seed)


def _finish_if_decided(state: State) -> list[Event]:
    ledger = state.ledger
    if not (ledger.time_called or variant(state.rules).has_run_its_course(state.rules, ledger)):
        return []
    places = _places(state)
    plays_on = places.count(1) > 1 and (state.must_have_winner or ledger.time_called)
    return [] if plays_on else [MatchFinished(places)]


def _places(state: State) -> Points:
    """Equal sides share a place (1, 2, 2, 4). Those that left share the last."""
    left, standing = _sides_that_left(state), variant(state.rules).standing
    ranks = [(1,) if side in left else (0, *standing(state.ledger, side)) for side in _sides(state)]
    return tuple(1 + sum(other < rank for other in ranks) for rank in ranks)


def _sides(state: State) -> range:
    return range(state.rules.side_count(state.seats))


def _sides_that_left(state: State) -> set[int]:
    return {state.rules.side_of(seat) for seat in state.leavers}
