"""How hands and matches end."""

from operator import add

from games.engine.events import (
    Event,
    HandEnded,
    Ledger,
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


def after_turn(state: State, move: TilePlayed | TileDrawn | Passed) -> list[Event]:
    """The end of the hand, and perhaps of the match, if `move` brings it about."""
    hand = evolve(state, move).hand
    assert hand is not None
    if type(move) is TilePlayed and _reaches_target(state, move):
        result = _cut_short(hand, "target", state.rules.side_of(move.seat))
    elif not hand.racks[move.seat]:
        result = _played_out(hand, "domino", went_out=move.seat)
    elif hand.is_blocked():
        result = _played_out(hand, "blocked", went_out=None)
    else:
        return []
    return [result, *_finish_if_decided(state, state.ledger.adding(result.points))]


def after_time_called(state: State) -> list[Event]:
    """Between hands there is none to finish first."""
    return [] if state.hand else _finish_if_decided(state, evolve(state, TimeCalled()).ledger)


def after_leaving(state: State, left: SeatLeft) -> list[Event]:
    """The match goes on for as long as two sides remain."""
    state = evolve(state, left)
    remaining = set(_sides(state)) - _sides_that_left(state)
    if len(remaining) > 1:
        return []
    result = [_cut_short(state.hand, left.how, remaining.pop())] if state.hand else []
    return [*result, MatchFinished(_places(state, state.ledger))]


def voiding(state: State) -> list[Event]:
    result = [_cut_short(state.hand, "void", None)] if state.hand else []
    return [*result, MatchVoided()]


def _reaches_target(state: State, play: TilePlayed) -> bool:
    if not play.points or state.rules.target is None:
        return False
    score = state.scores[state.rules.side_of(play.seat)]
    return score < state.rules.target <= score + play.points


def _played_out(hand: Hand, end: HandEnd, went_out: int | None) -> HandEnded:
    held = hand.held()
    winner, award = hand.outcome(held, went_out)
    return HandEnded(end, winner, tuple(map(add, hand.points(), award)), held, hand.start.seed)


def _cut_short(hand: Hand, end: HandEnd, winner: int | None) -> HandEnded:
    """The tiles left in hand score nothing."""
    return HandEnded(end, winner, hand.points(), hand.held(), hand.start.seed)


def _finish_if_decided(state: State, ledger: Ledger) -> list[Event]:
    if not (ledger.time_called or variant(state.rules).has_run_its_course(state.rules, ledger)):
        return []
    places = _places(state, ledger)
    plays_on = places.count(1) > 1 and (state.must_have_winner or ledger.time_called)
    return [] if plays_on else [MatchFinished(places)]


def _places(state: State, ledger: Ledger) -> Points:
    """Equal sides share a place (1, 2, 2, 4). Those that left share the last."""
    left, standing = _sides_that_left(state), variant(state.rules).standing
    ranks = [(1,) if side in left else (0, *standing(ledger, side)) for side in _sides(state)]
    return tuple(1 + sum(other < rank for other in ranks) for rank in ranks)


def _sides(state: State) -> range:
    return range(state.rules.side_count(state.seats))


def _sides_that_left(state: State) -> set[int]:
    return {state.rules.side_of(seat) for seat in state.leavers}
