"""Shows a seat its tiles. Every way to them comes through `witness`, which may tell the table."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from games import selectors as games
from tournaments.accounts.callers import Caller
from tournaments.clubs.selectors import is_organiser
from tournaments.matches.models import SeatHolder
from tournaments.matches.selectors import Holder, SeatedMatch, get_match, get_table, table_of

READ_BY_ORGANISER, SECOND_DEVICE = "read_by_organiser", "second_device"


def match_view(caller: Caller, match_id: UUID, seq: int | None = None) -> dict[str, Any]:
    """What the caller may see now, or could see at `seq`."""
    match = get_match(caller, match_id)
    seq = None if seq is None else max(1, min(seq, match.seq))
    table = witness(caller, table_of(match, seq))
    return table.view(games.state_of(match, seq), table.seat_of(caller), seq)


def match_events(caller: Caller, match_id: UUID, after: int, limit: int) -> list[dict[str, Any]]:
    table = witness(caller, get_table(caller, match_id))
    return games.visible_events(table.match, table.seat_of(caller), after, limit)


def witness(caller: Caller, table: SeatedMatch) -> SeatedMatch:
    """Note that the caller is about to see their seat's tiles. Returns the table, with any notice.

    A copy of a card, or a link sent to an address that an organiser typed, cannot be told from the
    player's own. But the player looks too, so it shows as a second reader.
    """
    seat = table.seat_of(caller)
    if seat is None or not table.match.is_live:
        return table
    holder = table.holders[seat]
    if holder.notice == READ_BY_ORGANISER:
        return table
    if _is_organisers(caller, table, holder):
        return _tell(table, seat, READ_BY_ORGANISER)
    if holder.notice or _is_first_reader(caller, table, seat):
        return table
    return _tell(table, seat, SECOND_DEVICE)


def _is_organisers(caller: Caller, table: SeatedMatch, holder: Holder) -> bool:
    """Whether an organiser's browser asks, or a token that was shown to one who has played here."""
    if caller.user and caller.user.pk != holder.user_id:
        return is_organiser(caller, table.match.hosting.club_id)
    issuer = caller.proofs[0].issuer_id if caller.proofs else None  # a token comes alone
    if issuer in (None, holder.user_id):
        return False
    if any(each.since_seq for each in table.holders):  # somebody has left
        return table.match.seatings.filter(player__user=issuer).exists()
    return any(each.user_id == issuer for each in table.holders)


def _is_first_reader(caller: Caller, table: SeatedMatch, seat: int) -> bool:
    holder = table.holders[seat]
    proofs = (each.credential_id for each in caller.proofs if each.player_id == holder.player_id)
    reader = next(proofs, caller.user.pk if caller.user else None)
    if reader is None or holder.first_reader:
        return reader in (None, holder.first_reader)
    held = _holdings(table, seat).filter(player=holder.player_id)
    is_first = held.filter(first_reader=None).update(first_reader=reader) > 0
    return is_first or held.filter(first_reader=reader).exists()  # a twin request may have won


def _tell(table: SeatedMatch, seat: int, notice: str) -> SeatedMatch:
    _holdings(table, seat).exclude(notice=READ_BY_ORGANISER).update(notice=notice)
    holders = list(table.holders)
    holders[seat] = holders[seat]._replace(notice=notice)
    return replace(table, holders=holders)


def _holdings(table: SeatedMatch, seat: int) -> QuerySet[SeatHolder]:
    return SeatHolder.objects.filter(match=table.match.id, number=seat)
