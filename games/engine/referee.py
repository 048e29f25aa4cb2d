"""`decide`: the events that a command brings about, or the reason that it is refused."""

from games.base.phrases import say
from games.base.refusals import Conflict
from games.engine import endings, events, muggins
from games.engine.commands import (
    Abandon,
    CallTime,
    Command,
    Deal,
    Forfeit,
    IllegalMove,
    Move,
    Notice,
    Pause,
    Resume,
    Void,
)
from games.engine.deal import SEED_BYTES, Held, share_out, shuffle
from games.engine.events import Event, HandStarted, SeatLeft
from games.engine.state import State
from games.engine.tiles import Tile
from games.engine.turns import take_turn


def decide(state: State, command: Command) -> list[Event]:
    """What happens if `command` is carried out: nothing at all, if it would change nothing."""
    if state.is_over:
        raise IllegalMove("match_over", say("The match is over."))
    if isinstance(command, Deal):
        return [_deal(state, command.seed)]
    return _move(state, command) if isinstance(command, Move) else _direct(state, command)


def tiles_to_deal(state: State) -> tuple[Tile, ...]:
    """The tiles of the next hand: the set, less any hub."""
    return state.rules.tiles_to_deal(len(state.ledger.sheet), state.seats)


def start_hand(
    state: State, deal: Held, boneyard: tuple[Tile, ...], seed: str | None
) -> HandStarted:
    rules, ledger = state.rules, state.ledger
    number = len(ledger.sheet)
    leader, lead = rules.lead(ledger, deal)
    hub = rules.hub(number, state.seats)
    return HandStarted(number, seed, deal, boneyard, leader, ledger, lead, hub)


def _deal(state: State, seed: bytes) -> HandStarted:
    if not state.needs_deal:
        raise Conflict("no_deal_due", say("The match is not waiting for a deal."))
    if len(seed) != SEED_BYTES:
        raise ValueError(f"A seed is {SEED_BYTES} bytes, not {len(seed)}.")
    tiles, size = shuffle(tiles_to_deal(state), seed), state.rules.tiles_each(state.seats)
    return start_hand(state, *share_out(tiles, state.seats, size), seed.hex())


def _move(state: State, move: Move) -> list[Event]:
    """Resigning and calling Muggins need no turn, and a seat may resign during a pause."""
    if state.status == "paused" and move.action != "resign":
        raise Conflict("paused", say("The match is paused until an organiser resumes it."))
    if move.action == "muggins":
        return [_call_muggins(state, move)]
    if state.hand is None:
        raise IllegalMove("not_your_turn", say("The next hand has not been dealt yet."))
    if move.action == "resign":
        return _leave(state, SeatLeft(move.seat, "resigned", move.by))
    if move.seat != state.hand.turn:
        raise IllegalMove("not_your_turn", say("It is not your turn."))
    event = take_turn(state.hand, move)
    return [event, *endings.after_turn(state, state.hand.after(event))]


def _call_muggins(state: State, move: Move) -> events.MugginsCalled:
    called = muggins.open_play(state.hand) if state.hand else None
    if called is None or move.seat not in state.callers:
        raise IllegalMove(
            "nothing_to_call", say("There is no opponent's play that you can call Muggins on.")
        )
    return events.MugginsCalled(move.seat, called.seat, muggins.points_lost(called), move.by)


def _direct(
    state: State, command: Pause | Resume | Notice | Abandon | CallTime | Forfeit | Void
) -> list[Event]:
    match command:
        case Pause():
            return [events.Paused()] if state.status == "playing" else []
        case Resume():
            return [events.Resumed()] if state.status == "paused" else []
        case Notice():
            _check_seat(state, command.seat)
            return [events.NoticeGiven(command.seat, command.kind, state.hand_number)]
        case Abandon():
            return _abandon(state)
    return _ruling(state, command)


def _abandon(state: State) -> list[Event]:
    if state.hand is None or not state.leavers:
        raise IllegalMove(
            "cannot_abandon", say("A match is abandoned only during a hand, once a seat has left.")
        )
    return endings.abandoning(state, state.hand)


def _ruling(state: State, command: CallTime | Forfeit | Void) -> list[Event]:
    if state.hand is None and not state.ledger.sheet:
        # A record keeps a ruling among the moves of a hand, so there must be one.
        raise Conflict("not_dealt", say("The first hand has not been dealt yet."))
    if isinstance(command, Forfeit):
        return _leave(state, SeatLeft(command.seat, "forfeit"))
    if isinstance(command, Void):
        return endings.voiding(state)
    if state.ledger.time_called:
        return []
    return [events.TimeCalled(), *endings.after_time_called(state)]


def _leave(state: State, left: SeatLeft) -> list[Event]:
    _check_seat(state, left.seat)
    return [] if left.seat in state.leavers else [left, *endings.after_leaving(state, left)]


def _check_seat(state: State, seat: int) -> None:
    if seat not in range(state.seats):
        raise IllegalMove("no_such_seat", say("This match has no seat %(seat)s.", seat=seat))
