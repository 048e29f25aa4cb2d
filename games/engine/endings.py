"""How hands and matches end."""

from operator import add

from games.engine.events import (
    Event,
    HandEnded,
    Ledger,
    MatchFinished,
    MatchVoided,
    Points,
    SeatLeft,
    TilePlayed,
    TimeCalled,
)
from games.engine.hand import Hand
from games.engine.state import State, evolve
from games.engine.views import HandEnd


def after_turn(state: State, hand: Hand) -> list[Event]:
    """The end of the hand, and perhaps of the match, if the last move of `hand` brings it about."""
    result = hand_result(hand)
    if result is None:
        return []
    return [result, *_finish_if_decided(state, state.ledger.adding(result.points))]


def hand_result(hand: Hand) -> HandEnded | None:
    """How the hand ends, if its last move ends it."""
    rules, move = hand.rules, hand.history[-1]
    if type(move) is TilePlayed and rules.reaches_target(hand, move):
        return _cut_short(hand, "target", rules.side_of(move.seat))
    if rules.goes_out(hand, move.seat):
        return played_out(hand, went_out=move.seat)
    return played_out(hand, went_out=None) if hand.is_blocked() else None


def played_out(hand: Hand, went_out: int | None) -> HandEnded:
    """The result once a seat is out, or with None, once the hand is blocked."""
    winner, award = hand.rules.settle(hand, went_out)
    points = list(map(add, hand.rules.points_in_play(hand), award))
    adjustments = hand.rules.adjustments(hand, winner)
    for adjustment in adjustments:
        points[adjustment.side] += adjustment.points
    end: HandEnd = "blocked" if went_out is None else "domino"
    return HandEnded(end, winner, tuple(points), hand.held(), hand.start.seed, adjustments)


def after_time_called(state: State) -> list[Event]:
    """End the match now, unless a hand is still in play or first place is tied."""
    return [] if state.hand else _finish_if_decided(state, evolve(state, TimeCalled()).ledger)


def after_leaving(state: State, left: SeatLeft) -> list[Event]:
    """The end of the hand and of the match, if only one side remains."""
    state = evolve(state, left)
    remaining = set(range(len(state.scores))) - _sides_that_left(state)
    if len(remaining) > 1:
        return []
    result = [_cut_short(state.hand, left.how, remaining.pop())] if state.hand else []
    return [*result, MatchFinished(_places(state, state.ledger))]


def abandoning(state: State, hand: Hand) -> list[Event]:
    """Nobody wins the hand. It ends as the last seat left, and the scores place the others."""
    result = _cut_short(hand, state.ledger.leavers[-1].how, None)
    return [result, MatchFinished(_places(state, state.ledger.adding(result.points)))]


def voiding(state: State) -> list[Event]:
    result = [_cut_short(state.hand, "void", None)] if state.hand else []
    return [*result, MatchVoided()]


def _cut_short(hand: Hand, end: HandEnd, winner: int | None) -> HandEnded:
    """The result of a hand that stops early. Only the points scored in play count."""
    return HandEnded(end, winner, hand.rules.points_in_play(hand), hand.held(), hand.start.seed)


def _finish_if_decided(state: State, ledger: Ledger) -> list[Event]:
    if not (ledger.time_called or state.rules.is_complete(ledger.sheet)):
        return []
    places = _places(state, ledger)
    needs_winner = state.must_have_winner or state.rules.needs_winner or ledger.time_called
    return [] if needs_winner and places.count(1) > 1 else [MatchFinished(places)]


def _places(state: State, ledger: Ledger) -> Points:
    return state.rules.places(ledger.sheet, len(ledger.scores), _sides_that_left(state))


def _sides_that_left(state: State) -> set[int]:
    return {state.rules.side_of(seat) for seat in state.leavers}
