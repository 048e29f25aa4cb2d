"""The only writer of events."""

import secrets
from collections.abc import Sequence
from typing import Any, Self
from uuid import UUID

from games import engine, prepared, selectors
from games.engine import Command, Deal, Event, HandStarted, State
from games.engine.viewing import public_scores
from games.models import Match, MatchEvent
from games.prepared import Prepared

CHANGING = (
    *("bots", "seq", "hand_seq", "status", "turn", "scores", "places"),
    *("begun", "forfeits", "ended_at"),
    *("awaited", "deadline", "timeouts", "due_at", "leased_until"),
)
_LOCK = Prepared(Match.objects.select_for_update(no_key=True).filter(id=selectors.MATCH_ID))


def lock(match_id: UUID) -> Match:
    """Lock the match's row until the transaction ends, so that one writer adds events at a time."""
    match = _LOCK.first(match=match_id)
    if match is None:
        raise selectors.no_such_match()
    return match


def summary(state: State) -> dict[str, Any]:
    """What a match's row repeats of its state. Anyone may be shown it."""
    return {
        "status": state.status,
        "turn": state.turn,
        "scores": public_scores(state),
        "places": None if state.places is None else list(state.places),
    }


class EventWriter:
    """Runs commands on a match that is locked or new, and holds their events until saved."""

    def __init__(self, match: Match, state: State) -> None:
        self.match = match
        self.state = state
        self.unsaved: list[MatchEvent] = []

    @classmethod
    def of(cls, match: Match) -> Self:
        return cls(match, selectors.state_of(match))

    def run(self, command: Command) -> None:
        for event in engine.decide(self.state, command):
            self._append(event)
        self.deal()

    def deal(self) -> None:
        if self.state.needs_deal:
            self.run(Deal(secrets.token_bytes(32)))

    def save(self) -> None:
        self._summarise()
        prepared.insert(self.unsaved)
        prepared.update(self.match, CHANGING)
        self.unsaved = []

    @staticmethod
    def save_new(writers: Sequence["EventWriter"]) -> None:
        for writer in writers:
            writer._summarise()
        Match.objects.bulk_create([writer.match for writer in writers], batch_size=500)
        rows = [row for writer in writers for row in writer.unsaved]
        MatchEvent.objects.bulk_create(rows, batch_size=500)

    def _append(self, event: Event) -> None:
        self.state = engine.evolve(self.state, event)
        self.match.seq += 1
        if isinstance(event, HandStarted):
            self.match.hand_seq = self.match.seq
        name, version, payload = engine.encode_event(event)
        self.unsaved.append(
            MatchEvent(
                match_id=self.match.id,
                seq=self.match.seq,
                type=name,
                version=version,
                payload=payload,
            )
        )

    def _summarise(self) -> None:
        for column, value in summary(self.state).items():
            setattr(self.match, column, value)
