"""`decide`: the events that a command brings about, or the reason that it is refused."""

from typing import assert_never

from games.engine import endings, events, muggins
from games.engine.commands import (
    CallTime,
    Command,
    Deal,
    Forfeit,
    Move,
    Notice,
    Pause,
    Resume,
    Void,
)
from games.engine.deal import SEED_BYTES, Held, share_out, shuffle
from games.engine.events import Event, HandStarted, SeatLeft
from games.engine.state import State
from games.engine.tiles import Tile, tile_set
from games.engine.turns import IllegalMove, take_turn
from games.engine.variants import variant
from games.phrases import say
from games.refusals import Conflict


def decide(state: State, command: Command) -> list[Event]:
    """What happens if `command` is carried out: nothing at all, if it would change nothing."""
    if type(command) is Move and state.status == "playing":
        return _move(state, command)
    if state.is_over:
        raise IllegalMove("match_over", say("The match is over."))
    match command:
        case Deal():
            return [_deal(state, command.seed)]
        case Move(action="resign"):
            return _move(state, command)
        case Move():
            raise Conflict("paused", say("The match is paused until an organiser resumes it."))
        case Pause():
            return [events.Paused()] if state.status == "playing" else []
        case Resume():
            return [events.Resumed()] if state.status == "paused" else []
        case Notice():
            _check_seat(state, command.seat)
            return [events.NoticeGiven(command.seat, command.kind, state.hand_number)]
        case CallTime() | Forfeit() | Void():
            return _ruling(state, command)
    assert_never(command)


def tiles_to_deal(state: State) -> tuple[Tile, ...]:
    """The tiles of the next hand: the set, less any hub."""
    tiles = tile_set(state.rules.set)
    hub = variant(state.rules).hub(state.rules, len(state.ledger.sheet))
    return tuple(tile for tile in tiles if tile is not hub) if hub else tiles


def start_hand(
    state: State, deal: Held, boneyard: tuple[Tile, ...], seed: str | None
) -> HandStarted:
    rules, ledger = state.rules, state.ledger
    game, number = variant(rules), len(ledger.sheet)
    leader, lead = game.lead(rules, ledger, deal)
    return HandStarted(number, seed, deal, boneyard, leader, ledger, lead, game.hub(rules, number))


def _deal(state: State, seed: bytes) -> HandStarted:
    if not state.needs_deal:
        raise Conflict("no_deal_due", say("The match is not waiting for a deal."))
    if len(seed) != SEED_BYTES:
        raise ValueError(f"A seed is {SEED_BYTES} bytes, not {len(seed)}.")
    assert state.rules.hand_size is not None
    tiles = shuffle(tiles_to_deal(state), seed)
    return start_hand(state, *share_out(tiles, state.seats, state.rules.hand_size), seed.hex())


def _move(state: State, move: Move) -> list[Event]:
    hand = state.hand
    if move.action == "muggins":
        return [_call_muggins(state, move)]
    if hand is None:
        raise IllegalMove("not_your_turn", say("The next hand has not been dealt yet."))
    if move.action == "resign":
        return _leave(state, SeatLeft(move.seat, "resigned", move.by))
    if move.seat != hand.turn:
        raise IllegalMove("not_your_turn", say("It is not your turn."))
    event = take_turn(hand, move)
    return [event, *endings.after_turn(state, hand, event)]


def _call_muggins(state: State, move: Move) -> events.MugginsCalled:
    play = state.hand and muggins.open_play(state.hand)
    if play is None or move.seat not in state.callers:
        raise IllegalMove(
            "nothing_to_call", say("There is no opponent's play that you can call Muggins on.")
        )
    return events.MugginsCalled(move.seat, play.seat, muggins.points_lost(play), move.by)


def _ruling(state: State, command: CallTime | Forfeit | Void) -> list[Event]:
    if state.hand is None and not state.ledger.sheet:
        # A record has nowhere but a hand to keep a ruling.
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
