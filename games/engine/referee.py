"""`decide`: the events that a command brings about, or the reason that it is refused."""

from games.base.phrases import say
from games.base.refusals import Conflict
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
from games.engine.events import Event, HandStarted, Passed, SeatLeft, TileDrawn, TilePlayed
from games.engine.state import State
from games.engine.tiles import Tile, tile_set
from games.engine.turns import IllegalMove, draw_or_pass, play
from games.engine.variants import variant


def decide(state: State, command: Command) -> list[Event]:
    """What happens if `command` is carried out: nothing at all, if it would change nothing."""
    hand = state.hand
    # Nearly every command is a turn, so that case comes first and calls as little as it can.
    if type(command) is Move and hand and command.seat == hand.turn and state.status == "playing":
        event: TilePlayed | TileDrawn | Passed
        if command.action == "play":
            event = play(hand, command)
        elif command.action in ("draw", "pass"):
            event = draw_or_pass(hand, command)
        else:
            return _out_of_turn(state, command)
        return [event] if hand.surely_goes_on(event) else [event, *endings.after_turn(state, event)]
    if state.is_over:
        raise IllegalMove("match_over", say("The match is over."))
    if isinstance(command, Deal):
        return [_deal(state, command.seed)]
    return _out_of_turn(state, command) if isinstance(command, Move) else _direct(state, command)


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


def _out_of_turn(state: State, move: Move) -> list[Event]:
    """Resigning and calling Muggins need no turn. Any other move that comes here is refused."""
    if state.status == "paused" and move.action != "resign":
        raise Conflict("paused", say("The match is paused until an organiser resumes it."))
    if move.action == "muggins":
        return [_call_muggins(state, move)]
    if state.hand is None:
        raise IllegalMove("not_your_turn", say("The next hand has not been dealt yet."))
    if move.action == "resign":
        return _leave(state, SeatLeft(move.seat, "resigned", move.by))
    raise IllegalMove("not_your_turn", say("It is not your turn."))


def _call_muggins(state: State, move: Move) -> events.MugginsCalled:
    called = muggins.open_play(state.hand) if state.hand else None
    if called is None or move.seat not in state.callers:
        raise IllegalMove(
            "nothing_to_call", say("There is no opponent's play that you can call Muggins on.")
        )
    return events.MugginsCalled(move.seat, called.seat, muggins.points_lost(called), move.by)


def _direct(
    state: State, command: Pause | Resume | Notice | CallTime | Forfeit | Void
) -> list[Event]:
    match command:
        case Pause():
            return [events.Paused()] if state.status == "playing" else []
        case Resume():
            return [events.Resumed()] if state.status == "paused" else []
        case Notice():
            _check_seat(state, command.seat)
            return [events.NoticeGiven(command.seat, command.kind, state.hand_number)]
    return _ruling(state, command)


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
