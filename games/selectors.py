"""Reads matches back from their events."""

from collections.abc import Iterable
from functools import reduce
from typing import Any
from uuid import UUID

from django.db.models import IntegerField, UUIDField

from games import engine
from games.base.phrases import say
from games.base.refusals import NotFound
from games.engine import Event, Rules, State
from games.engine.records.exporting import recorded_move
from games.engine.state import blank_match
from games.models import Match, MatchEvent
from games.prepared import Blank, Prepared

HAND_STARTED = "hand_started"
MATCH_ID = Blank("match", UUIDField())

_MATCH = Prepared(Match.objects.filter(id=MATCH_ID))
_EVENTS = Prepared(
    MatchEvent.objects.filter(match=MATCH_ID)
    .filter(seq__gte=Blank("first", IntegerField()), seq__lte=Blank("last", IntegerField()))
    .order_by("seq")
    .values_list("type", "version", "payload")
)


def no_such_match() -> NotFound:
    return NotFound("not_found", say("There is no such match."))


def get_match(match_id: UUID) -> Match:
    match = _MATCH.first(match=match_id)
    if match is None:
        raise no_such_match()
    return match


def rules_of(match: Match) -> Rules:
    return engine.load_rules(match.rules)


def events(match: Match, first: int = 1, last: int | None = None) -> list[Event]:
    """Events by `seq`, up to the one that the row knows of, so the two always agree."""
    rows = _EVENTS.rows(match=match.id, first=first, last=match.seq if last is None else last)
    return [engine.decode_event(*row) for row in rows]


def replay(match: Match, log: Iterable[Event]) -> State:
    start = blank_match(rules_of(match), match.seats, match.must_have_winner)
    return reduce(engine.evolve, log, start)


def state_of(match: Match, seq: int | None = None) -> State:
    """The state now, or at `seq`, replayed from the start of its hand."""
    return replay(match, events(match, _hand_start(match, seq), seq))


def visible_events(match: Match, seat: int | None, after: int, limit: int) -> list[dict[str, Any]]:
    """Up to `limit` events after `after`, as `seat` may see them."""
    first = min(after + 1, match.hand_seq)
    log = events(match, first)
    state = replay(match, log[match.hand_seq - first :])
    shown = engine.visible_events(log[after + 1 - first :], state, seat)[:limit]
    return [{"seq": seq} | event for seq, event in enumerate(shown, after + 1)]


def record_of(match: Match) -> dict[str, Any]:
    return engine.export_record(rules_of(match), match.seats, match.must_have_winner, events(match))


def recorded_seqs(match: Match) -> list[list[int]]:
    """For each hand, the `seq` of its deal and of each move that the record has for it."""
    hands: list[list[int]] = []
    for seq, event in enumerate(events(match), 1):
        if isinstance(event, engine.HandStarted):
            hands.append([seq])
        elif recorded_move(event):
            hands[-1].append(seq)
    return hands


def _hand_start(match: Match, seq: int | None) -> int:
    if seq is None or seq >= match.hand_seq:
        return match.hand_seq
    starts = MatchEvent.objects.filter(match=match.id, type=HAND_STARTED, seq__lte=seq)
    return starts.order_by("-seq").values_list("seq", flat=True).first() or 1
