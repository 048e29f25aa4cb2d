"""What the holder of a seat does."""

from typing import Any
from uuid import UUID

from django.db import transaction

from games import engine, store
from games import services as games
from games.base.phrases import say
from games.selectors import state_of
from tournaments.accounts import receipts
from tournaments.accounts.callers import Caller, Forbidden, require_known
from tournaments.accounts.receipts import Attempt
from tournaments.matches.selectors import SeatedMatch, get_match, get_table, table_of
from tournaments.matches.services.reading import witness


def make_move(
    caller: Caller,
    match_id: UUID,
    move: object,
    seen_seq: int | None = None,
    attempt: Attempt | None = None,
) -> dict[str, Any]:
    """Store the caller's move, given as JSON, and return their view after it."""
    require_known(caller)
    with transaction.atomic():
        table = witness(caller, table_of(store.lock(match_id)))
        seat = _own_seat(caller, table)
        if attempt and (receipt := receipts.recall(attempt)):
            return table.view(state_of(table.match, receipt.created), seat, receipt.created)
        state = games.play(table.match, engine.parse_move(move, seat), seen_seq)
        if attempt:
            receipts.keep(attempt, table.match.seq)
    return table.view(state, seat)


def open_table(caller: Caller, match_id: UUID) -> tuple[SeatedMatch, int | None]:
    """The table and the caller's seat at it. Looking counts as arriving, for the clock."""
    table = get_table(caller, match_id)
    seat = table.seat_of(caller)
    if seat is not None and seat in table.match.awaited and table.match.is_live:
        with transaction.atomic():
            table = table_of(store.lock(match_id))
            games.arrive(table.match, seat)
    return witness(caller, table), table.seat_of(caller)


def _own_seat(caller: Caller, table: SeatedMatch) -> int:
    seat = table.seat_of(caller)
    if seat is None:
        get_match(caller, table.match.id)  # those who may not read it learn nothing of it
        raise Forbidden("not_seated", say("You have no seat in this match."))
    return seat
