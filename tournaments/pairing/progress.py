"""How far a knockout has come, worked out afresh from its seeding and results."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic

from tournaments.pairing.brackets import (
    FINAL,
    RESET,
    THIRD_PLACE,
    BracketMatch,
    BracketShape,
    Feed,
    Section,
    Seed,
    WinnerOf,
)
from tournaments.pairing.draws import E


class FixtureState(StrEnum):
    UNDECIDED = "undecided"  # waits for an earlier match
    READY = "ready"
    BYE = "bye"  # only one side can ever come
    WALKOVER = "walkover"  # one side has withdrawn
    EMPTY = "empty"  # no side can come, or both have withdrawn
    DECIDED = "decided"
    NOT_NEEDED = "not_needed"  # a reset that the first final made pointless


_OPEN = frozenset({FixtureState.UNDECIDED, FixtureState.READY})


@dataclass(frozen=True)
class Outcome(Generic[E]):
    """A result. With no winner, as when both are absent or the table is void, neither goes on."""

    sides: tuple[E, E]
    winner: E | None


@dataclass(frozen=True)
class Fixture(Generic[E]):
    """A match of the bracket as it stands. A side is `None` if it is unknown or nobody."""

    match: BracketMatch
    state: FixtureState
    sides: tuple[E | None, E | None] = (None, None)
    winner: E | None = None

    @property
    def loser(self) -> E | None:
        if self.winner is None:
            return None
        return self.sides[1] if self.winner == self.sides[0] else self.sides[0]


@dataclass(frozen=True)
class Progress(Generic[E]):
    """`places` holds the entries that have no more to play.

    `stale` names the outcomes that were ignored because their sides no longer meet in that match.
    """

    matches: Mapping[str, Fixture[E]]
    places: Mapping[E, int]
    champion: E | None
    stale: tuple[str, ...]

    @property
    def finished(self) -> bool:
        return not any(fixture.state in _OPEN for fixture in self.matches.values())


def resolve(
    bracket: BracketShape,
    seeding: Sequence[E],
    outcomes: Mapping[str, Outcome[E]],
    withdrawn: Collection[E] = (),
) -> Progress[E]:
    """The state of every match, and the places. Byes and walkovers are worked out, not given."""
    gone = frozenset(withdrawn)
    last_played = {
        side: match.round
        for key, match in bracket.matches.items()
        if key in outcomes
        for side in outcomes[key].sides
    }
    fixtures: dict[str, Fixture[E]] = {}
    for key, match in bracket.matches.items():
        fixture = resolve_match(match, fixtures, seeding, outcomes.get(key), gone)
        fixtures[key] = _keeping_walkover(fixture, last_played)
    is_reset = RESET in fixtures and fixtures[RESET].state is not FixtureState.NOT_NEEDED
    champion = fixtures[RESET if is_reset else FINAL].winner
    decided = {key for key, fixture in fixtures.items() if fixture.state is FixtureState.DECIDED}
    stale = tuple(key for key in fixtures if key in outcomes and key not in decided)
    return Progress(fixtures, _places(fixtures, champion), champion, stale)


def resolve_match(
    match: BracketMatch,
    earlier: Mapping[str, Fixture[E]],
    seeding: Sequence[E],
    outcome: Outcome[E] | None = None,
    withdrawn: Collection[E] = (),
) -> Fixture[E]:
    """One step of `resolve`. `earlier` need hold only the matches that feed this one."""
    if match.key == RESET and _settles_it(earlier[FINAL]):
        return Fixture(match, FixtureState.NOT_NEEDED)
    upper, lower = match.feeds
    sides = _arrival(upper, earlier, seeding), _arrival(lower, earlier, seeding)
    if any(not isinstance(feed, Seed) and earlier[feed.key].state in _OPEN for feed in match.feeds):
        return Fixture(match, FixtureState.UNDECIDED, sides)
    present = [side for side in sides if side is not None]
    staying = [side for side in present if side not in withdrawn]
    # An entry that withdraws keeps its byes, except one in a final or for third place.
    if len(present) == 1 and (staying or match.section in (Section.WINNERS, Section.LOSERS)):
        return Fixture(match, FixtureState.BYE, sides, present[0])
    if outcome and set(outcome.sides) == set(present):
        return Fixture(match, FixtureState.DECIDED, sides, outcome.winner)
    if len(staying) == 1:
        return Fixture(match, FixtureState.WALKOVER, sides, staying[0])
    return Fixture(match, FixtureState.READY if staying else FixtureState.EMPTY, sides)


def _arrival(feed: Feed, earlier: Mapping[str, Fixture[E]], seeding: Sequence[E]) -> E | None:
    if isinstance(feed, Seed):
        return seeding[feed.number - 1] if feed.number <= len(seeding) else None
    return earlier[feed.key].winner if isinstance(feed, WinnerOf) else earlier[feed.key].loser


def _settles_it(final: Fixture[E]) -> bool:
    """Whether the first final is the last. It is, unless the losers' champion wins it."""
    return final.state not in _OPEN and (final.loser is None or final.loser != final.sides[0])


def _keeping_walkover(fixture: Fixture[E], last_played: Mapping[E, int]) -> Fixture[E]:
    """Keep the walkover of an entry that went on to play a later match, and withdrew after it."""
    if fixture.state is FixtureState.EMPTY:
        for side in fixture.sides:
            if side is not None and last_played.get(side, 0) > fixture.match.round:
                return Fixture(fixture.match, FixtureState.WALKOVER, fixture.sides, side)
    return fixture


def _places(fixtures: Mapping[str, Fixture[E]], champion: E | None) -> dict[E, int]:
    latest = {
        side: fixture for fixture in fixtures.values() for side in fixture.sides if side is not None
    }
    places = {
        entry: fixture.match.place
        for entry, fixture in latest.items()
        if fixture.state not in _OPEN
    }
    if THIRD_PLACE in fixtures and (third := fixtures[THIRD_PLACE].winner) is not None:
        places[third] = 3
    if champion is not None:
        places[champion] = 1
    return places
