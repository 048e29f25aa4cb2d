"""Everything that can happen to a match. Callers hold its lock, and have checked who asks."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.utils import timezone

from games import clock, engine, selectors, signals
from games.base.phrases import say
from games.base.refusals import Conflict, Malformed
from games.bots import BOTS
from games.engine import Command, Forfeit, Move, Notice, Rules, State
from games.engine.resolving import seated
from games.messaging import feed, queue
from games.models import GRACE_MINUTES, MAX_MOVE_SECONDS, Match
from games.store import EventWriter

STAND_IN = "greedy"  # plays out the seat of someone who has left


@dataclass(frozen=True, slots=True)
class Terms:
    """What a match is played under, besides the rules of the game."""

    move_seconds: int | None = None
    grace_minutes: int = GRACE_MINUTES
    must_have_winner: bool = False
    low_priority: bool = False

    def __post_init__(self) -> None:
        if self.move_seconds is not None and not 1 <= self.move_seconds <= MAX_MOVE_SECONDS:
            raise Malformed("bad_clock", say("A move clock runs for a second to a week."))


def start_matches(rules: Rules, tables: Sequence[list[str | None]], terms: Terms) -> list[Match]:
    """Deal a match for each table, which names the built-in bot, or None, in each seat."""
    sized = {seats: seated(rules, seats) for seats in {len(bots) for bots in tables}}
    writers = [_dealt(sized[len(bots)], bots, terms) for bots in tables]
    EventWriter.save_new(writers)
    for writer in writers:
        _spread_news(writer.match)
    return [writer.match for writer in writers]


def play(match: Match, move: Move, seen_seq: int | None = None) -> State:
    """A move by whoever holds the seat, made on the match as it was at `seen_seq`."""
    if seen_seq is None and move.action == "muggins":
        raise Malformed("seq_required", say("A call needs the seq of the play that it is about."))
    if seen_seq is not None and seen_seq != match.seq:
        raise Conflict(
            "stale",
            say("The match has moved on. Look at it again before you move."),
            seq=match.seq,
        )
    if match.is_live and match.bots[move.seat]:
        raise Conflict("seat_handed_over", say("A bot is playing this seat now."))
    writer = EventWriter.of(match)
    match.timeouts[move.seat] = 0
    _arrive(match, move.seat)
    return commit(writer, move)


def command(match: Match, order: Command) -> State:
    """Pause, resume, call time, void, forfeit a seat or make an announcement."""
    _require_live(match)
    return commit(EventWriter.of(match), order)


def hand_over(match: Match, seat: int, bot: str | None) -> State:
    """Give a seat to a built-in bot, or with None to a person."""
    _require_live(match)
    if bot is not None and bot not in BOTS:
        raise Malformed("bad_bot", say("A bot is one of: %(bots)s.", bots=", ".join(BOTS)))
    writer = EventWriter.of(match)
    if seat in writer.state.leavers:
        raise Conflict("seat_left", say("That seat has resigned or forfeited."))
    match.bots[seat], match.timeouts[seat] = bot, 0
    _arrive(match, seat)
    if seat == match.turn:
        clock.wind(match, writer.state)
    return commit(writer, Notice(seat, "handed_to_bot" if bot else "handed_to_substitute"))


def arrive(match: Match, seat: int) -> None:
    """Note that a seat's holder has opened the match. The clock starts once all of them have."""
    _arrive(match, seat)
    commit(EventWriter.of(match))


def commit(writer: EventWriter, *commands: Command, rewind: bool = False) -> State:
    """Run the commands, set the clock, save, and notify the streams. Every change ends here."""
    match = writer.match
    for each in commands:
        _run(writer, each)
    for seat in writer.state.leavers:
        match.bots[seat] = match.bots[seat] or (STAND_IN if writer.state.places is None else None)
    if rewind or any(map(_is_turn, commands)) or _clock_is_outdated(match, writer.state):
        clock.wind(match, writer.state)
    _lease(match)
    ends_now = match.ended_at is None and writer.state.status in ("finished", "void")
    if ends_now:
        match.ended_at = timezone.now()
    writer.save()
    _spread_news(match)
    if ends_now:
        ended = partial(signals.match_ended.send_robust, Match, match_id=match.id)
        transaction.on_commit(ended)
    return writer.state


def _dealt(rules: Rules, bots: list[str | None], terms: Terms) -> EventWriter:
    match = Match(
        rules=engine.rules_json(rules),
        rules_version=engine.RULES_VERSION,
        must_have_winner=terms.must_have_winner,
        move_seconds=terms.move_seconds,
        low_priority=terms.low_priority,
        bots=list(bots),
        timeouts=[0] * len(bots),
    )
    if terms.move_seconds is not None:
        match.awaited = [seat for seat, bot in enumerate(bots) if not bot]
        match.grace_ends_at = match.created_at + timedelta(minutes=terms.grace_minutes)
    writer = EventWriter(match, selectors.replay(match, []))
    writer.deal()
    clock.wind(match, writer.state)
    _lease(match)
    return writer


def _run(writer: EventWriter, order: Command) -> None:
    gone = len(writer.state.leavers)
    writer.run(order)
    _take_note(writer.match, order)
    if len(writer.state.leavers) > gone and not writer.state.is_over:
        signals.seat_left.send(Match, writer=writer, seat=writer.state.leavers[-1])


def _take_note(match: Match, done: Command) -> None:
    if isinstance(done, Move):
        match.begun = True
    if isinstance(done, Forfeit) and done.seat not in match.forfeits:
        match.forfeits.append(done.seat)
        _arrive(match, done.seat)


def _is_turn(done: Command) -> bool:
    return isinstance(done, Move) and done.action in ("play", "draw", "pass")


def _clock_is_outdated(match: Match, state: State) -> bool:
    """Whether the clock must be set again. A Muggins call or a notice leaves it running."""
    if (match.status, match.turn) != (state.status, state.turn):
        return True
    if state.turn is not None and match.bots[state.turn]:
        return match.deadline is not None or match.due_at in (None, match.grace_ends_at)
    return match.deadline is None


def _arrive(match: Match, seat: int) -> None:
    match.awaited = [other for other in match.awaited if other != seat]


def _lease(match: Match) -> None:
    is_due = match.due_at is not None and match.due_at <= timezone.now()
    match.leased_until = queue.lease() if is_due else None


def _spread_news(match: Match) -> None:
    feed.announce("match", match.id, match.seq)
    if match.leased_until:
        queue.send("games.act", str(match.id), match.seq)


def _require_live(match: Match) -> None:
    if not match.is_live:
        raise Conflict("match_over", say("The match is over."))
