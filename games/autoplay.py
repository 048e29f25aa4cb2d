"""What the server does unasked: it moves for bots, and for people whose clock has run out."""

import logging
import time
from datetime import datetime, timedelta
from random import Random
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace

from games import clock, engine, selectors, services, store
from games.bots import BOTS
from games.engine import Forfeit, Move, State
from games.messaging import heartbeat, queue
from games.models import Match
from games.store import EventWriter

log = logging.getLogger(__name__)

SWEEP_BATCH = 200  # a sweep each second, so a long queue is never flooded with repeats
REST_PER_WORK = 9


class _Share:
    """Keeps low-priority bots to a tenth of this process's time, while other matches wait."""

    resting_until = 0.0

    def has_worked(self, seconds: float) -> None:
        self.resting_until = time.monotonic() + REST_PER_WORK * seconds

    def must_give_way(self) -> bool:
        waiting = Match.objects.filter(low_priority=False, due_at__lte=timezone.now())
        return time.monotonic() < self.resting_until and waiting.exists()


_low_priority = _Share()


def act(match_id: UUID, seq: int) -> None:
    """Do what is due in a match, unless it has moved on from `seq`."""
    match = selectors.get_match(match_id)
    if match.seq != seq or match.due_at is None or match.turn is None:
        return
    bot = match.bots[match.turn]
    if bot and match.low_priority and _low_priority.must_give_way():
        Match.objects.filter(id=match.id, seq=seq).update(leased_until=None)  # swept again soon
        return
    state, began = selectors.state_of(match), time.monotonic()
    # The bot thinks before the lock is taken, so that it holds up nobody.
    move = _choice(bot, state, match.turn) if bot else None
    if match.low_priority:
        _low_priority.has_worked(time.monotonic() - began)
    with transaction.atomic():
        writer = EventWriter(store.lock(match_id), state)
        if writer.match.seq != seq:
            return
        if move is not None:
            services.commit(writer, move)
        else:
            _watch_clock(writer, match.turn)


def sweep() -> None:
    """Send a task for every match that is overdue, whatever became of the last one."""
    overdue = Match.objects.filter(queue.overdue()).order_by("low_priority", "due_at")
    if not overdue.exists() or queue.is_clogged(queue.BOTS):
        return
    with transaction.atomic():
        free = overdue.select_for_update(no_key=True, skip_locked=True)
        seqs = dict(free.values_list("id", "seq")[:SWEEP_BATCH])
        Match.objects.filter(id__in=seqs).update(leased_until=queue.lease())
        for match_id, seq in seqs.items():
            queue.send("games.act", str(match_id), seq)


def _choice(bot: str, state: State, seat: int) -> Move:
    try:
        move = engine.parse_move(BOTS[bot].choose(engine.view(state, seat), Random()), seat)
        engine.decide(state, move)
    except Exception:
        # A fault in a bot must not stop a tournament.
        log.exception("The %s bot failed; a random move stands in.", bot)
        move = _random_move(state, seat)
    return replace(move, by="bot")


def _random_move(state: State, seat: int) -> Move:
    moves = engine.legal_moves(state, seat)
    return Random().choice([move for move in moves if move.action != "muggins"])


def _watch_clock(writer: EventWriter, seat: int) -> None:
    match = writer.match
    if match.due_at is None or match.due_at > timezone.now():
        return
    if match.deadline is None:  # it is the grace that has run out
        reachable = False if heartbeat.has_reached(match.due_at) else None
    else:
        reachable = _was_reachable(match, match.deadline)
    if reachable is None:
        Match.objects.filter(id=match.id).update(leased_until=None)  # ask again at the next sweep
    elif reachable:
        _time_out(writer, seat)
    else:
        services.commit(writer, rewind=True)  # the grace is over, or there was an outage


def _was_reachable(match: Match, deadline: datetime) -> bool | None:
    return heartbeat.was_up(deadline - timedelta(seconds=match.move_seconds or 0), deadline)


def _time_out(writer: EventWriter, seat: int) -> None:
    """Play the seat's whole turn, which may take several draws and plays."""
    match = writer.match
    match.timeouts[seat] += 1
    if match.timeouts[seat] >= clock.TIMEOUTS_TO_FORFEIT:
        services.commit(writer, Forfeit(seat))
        return
    hand_seq = match.hand_seq
    while writer.state.turn == seat and match.hand_seq == hand_seq:
        writer.run(replace(_random_move(writer.state, seat), by="timeout"))
    match.begun = True
    services.commit(writer, rewind=True)
