"""Checks a stored match against the rules, from its first event."""

from collections.abc import Iterator
from functools import reduce

from django.db.models import F

from games import engine, selectors, store
from games.base.refusals import Refusal
from games.engine import Command, Event, State
from games.engine import events as facts
from games.models import Match, MatchEvent


def differences(match: Match) -> Iterator[str]:
    """Every way in which a match's events, or its row, differ from what the rules give."""
    try:
        log = selectors.events(match)
        if len(log) != match.seq or _has_stray_events(match):
            yield f"its events are not numbered 1 to {match.seq}"
            return
        state = _decided_again(match, log)
        if selectors.state_of(match) != state:
            yield "a replay from the start of its hand differs from a full replay"
    except (ValueError, Refusal) as error:
        yield str(error)
        return
    for column, value in store.summary(state).items():
        if getattr(match, column) != value:
            yield f"{column} is stored as {getattr(match, column)} and replays as {value}"


def _has_stray_events(match: Match) -> bool:
    # One query, since the match may be in play.
    return MatchEvent.objects.filter(match=match, seq__gt=F("match__seq")).exists()


def _decided_again(match: Match, log: list[Event]) -> State:
    """Replay the log, asking the rules at each step whether they would write the same."""
    state, done = selectors.replay(match, []), 0
    while done < len(log):
        try:
            expected = engine.decide(state, _cause(log[done]))
        except (ValueError, Refusal) as error:
            raise ValueError(f"event {done + 1} is against the rules: {error}") from error
        if not expected or expected != log[done : done + len(expected)]:
            raise ValueError(f"event {done + 1}, or what it led to, is not what the rules give")
        state = reduce(engine.evolve, expected, state)
        done += len(expected)
    return state


def _cause(event: Event) -> Command:
    """The command whose first event this is."""
    match event:
        case facts.HandStarted(seed=str(seed)):
            return engine.Deal(bytes.fromhex(seed))
        case facts.TilePlayed():
            return engine.Move(event.seat, "play", event.tile, event.end, event.announce, event.by)
        case facts.TileDrawn():
            return engine.Move(event.seat, "draw", by=event.by)
        case facts.Passed():
            return engine.Move(event.seat, "pass", by=event.by)
        case facts.MugginsCalled():
            return engine.Move(event.seat, "muggins", by=event.by)
        case facts.SeatLeft(how="resigned"):
            return engine.Move(event.seat, "resign", by=event.by)
        case facts.SeatLeft():
            return engine.Forfeit(event.seat)
        case facts.NoticeGiven():
            return engine.Notice(event.seat, event.kind)
        case facts.TimeCalled():
            return engine.CallTime()
        case facts.Paused():
            return engine.Pause()
        case facts.Resumed():
            return engine.Resume()
        case facts.HandEnded(end="void") | facts.MatchVoided():
            return engine.Void()
        case facts.HandEnded(end="resigned" | "forfeit"):
            return engine.Abandon()
    raise ValueError("Nothing brought it about.")
