"""Writes a tournament's log. The caller holds the tournament's lock."""

from collections.abc import Iterable, Sequence
from typing import Any
from uuid import UUID

from games.base.phrases import say
from games.base.refusals import Malformed
from tournaments.accounts.callers import Caller
from tournaments.clubs.names import has_controls
from tournaments.models import Action, LogEntry, Pairing, Remark, Round, Tournament
from tournaments.models.log import MAX_REMARK, PUBLIC_ACTIONS
from tournaments.selectors.entries import player_ids
from tournaments.services.online import BATCH
from tournaments.signals import logged


def log(
    tournament: Tournament,
    caller: Caller,
    action: Action,
    at: Round | Pairing | None = None,
    remark: Remark | None = None,
    **facts: object,
) -> None:
    append(tournament, [line(caller.in_club(tournament.club_id), action, at, remark, **facts)])


def line(
    caller: Caller,
    action: Action,
    at: Round | Pairing | None = None,
    remark: Remark | None = None,
    **facts: object,
) -> LogEntry:
    """A line for `append`. Whatever is done to a draft is for organisers only."""
    if isinstance(at, Pairing):
        facts |= {"table": at.table or at.key or at.position, "pairing": str(at.id)}
        at = at.round
    if at is not None:
        facts |= {"stage": at.stage.number, "round": at.number, "round_id": str(at.id)}
    return LogEntry(
        action=action,
        facts=facts,
        public=action in PUBLIC_ACTIONS and not (at and at.status == Round.Status.DRAFT),
        user=caller.user,
        player_id=caller.player_id,
        remark=remark,
    )


def append(tournament: Tournament, lines: Sequence[LogEntry]) -> None:
    if not lines:
        return
    last = tournament.log.order_by("-number").values_list("number", flat=True).first()
    for number, entry in enumerate(lines, start=(last or 0) + 1):
        entry.tournament, entry.number = tournament, number
    LogEntry.objects.bulk_create(lines, BATCH)
    logged.send(LogEntry, entries=lines)


def about(*entries: UUID) -> dict[str, Any]:
    """The facts of a line that names these entries' players."""
    return {"entries": as_text(entries), "who": player_ids(entries)}


def about_two(one: UUID, other: UUID) -> dict[str, Any]:
    """The facts of a line that sets one entry against another."""
    return about(one) | {"entries": as_text([one, other]), "other": player_ids([other])}


def as_text(ids: Iterable[UUID]) -> list[str]:
    return [str(each) for each in ids]


def keep_reason(tournament: Tournament, reason: str) -> Remark | None:
    text = reason.strip()
    if len(text) > MAX_REMARK or has_controls("".join(text.split())):
        raise Malformed(
            "bad_reason",
            say("A reason is plain text of up to %(most)s characters.", most=MAX_REMARK),
        )
    return Remark.objects.create(tournament=tournament, text=text) if text else None
