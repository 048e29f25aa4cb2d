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


class MatchupState(StrEnum):
    UNDECIDED = "undecided"  # waits for an earlier match
    READY = "ready"
    BYE = "bye"  # only one side can ever come
    WALKOVER = "walkover"  # one side has withdrawn
    EMPTY = "empty"  # no side can come, or both have withdrawn
    DECIDED = "decided"
    NOT_NEEDED = "not_needed"  # a reset that the first final made pointless


_OPEN = frozenset({MatchupState.UNDECIDED, MatchupState.READY})


@dataclass(frozen=True)
class Outcome(Generic[E]):
    """A result. With no winner, as when both are absent or the table is void, neither goes on."""

    sides: tuple[E, E]
    winner: E | None


@dataclass(frozen=True)
class Matchup(Generic[E]):
    """A match of the bracket as it stands. A side is `None` if it is unknown or nobody."""

    match: BracketMatch
    state: MatchupState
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

    matches: Mapping[str, Matchup[E]]
    places: Mapping[E, int]
    champion: E | None
    stale: tuple[str, ...]

    @property
    def finished(self) -> bool:
        return not any(matchup.state in _OPEN for matchup in self.matches.values())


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
    matchups: dict[str, Matchup[E]] = {}
    for key, match in bracket.matches.items():
        matchup = resolve_match(match, matchups, seeding, outcomes.get(key), gone)
        matchups[key] = _keeping_walkover(matchup, last_played)
    is_reset = RESET in matchups and matchups[RESET].state is not MatchupState.NOT_NEEDED
    champion = matchups[RESET if is_reset else FINAL].winner
    decided = {key for key, matchup in matchups.items() if matchup.state is MatchupState.DECIDED}
    stale = tuple(key for key in matchups if key in outcomes and key not in decided)
    return Progress(matchups, _places(matchups, champion), champion, stale)


def resolve_match(
    match: BracketMatch,
    earlier: Mapping[str, Matchup[E]],
    seeding: Sequence[E],
    outcome: Outcome[E] | None = None,
    withdrawn: Collection[E] = (),
) -> Matchup[E]:
    """One step of `resolve`. `earlier` need hold only the matches that feed this one."""
    if match.key == RESET and _settles_it(earlier[FINAL]):
        return Matchup(match, MatchupState.NOT_NEEDED)
    upper, lower = match.feeds
    sides = _arrival(upper, earlier, seeding), _arrival(lower, earlier, seeding)
    if any(not isinstance(feed, Seed) and earlier[feed.key].state in _OPEN for feed in match.feeds):
        return Matchup(match, MatchupState.UNDECIDED, sides)
    present = [side for side in sides if side is not None]
    staying = [side for side in present if side not in withdrawn]
    # An entry that withdraws keeps its byes, except one in a final or for third place.
    if len(present) == 1 and (staying or match.section in (Section.WINNERS, Section.LOSERS)):
        return Matchup(match, MatchupState.BYE, sides, present[0])
    if outcome and set(outcome.sides) == set(present):
        return Matchup(match, MatchupState.DECIDED, sides, outcome.winner)
    if len(staying) == 1:
        return Matchup(match, MatchupState.WALKOVER, sides, staying[0])
    return Matchup(match, MatchupState.READY if staying else MatchupState.EMPTY, sides)


def _arrival(feed: Feed, earlier: Mapping[str, Matchup[E]], seeding: Sequence[E]) -> E | None:
    if isinstance(feed, Seed):
        return seeding[feed.number - 1] if feed.number <= len(seeding) else None
    before = earlier[feed.key]
    if isinstance(feed, WinnerOf):
        return before.winner
    return before.loser if feed.side is None or before.loser == before.sides[feed.side] else None


def _settles_it(final: Matchup[E]) -> bool:
    """Whether the first final is the last. It is, unless the losers' champion wins it."""
    return final.state not in _OPEN and (final.loser is None or final.loser != final.sides[0])


def _keeping_walkover(matchup: Matchup[E], last_played: Mapping[E, int]) -> Matchup[E]:
    """Keep the walkover of an entry that went on to play a later match, and withdrew after it."""
    if matchup.state is MatchupState.EMPTY:
        for side in matchup.sides:
            if side is not None and last_played.get(side, 0) > matchup.match.round:
                return Matchup(matchup.match, MatchupState.WALKOVER, matchup.sides, side)
    return matchup


def _places(matchups: Mapping[str, Matchup[E]], champion: E | None) -> dict[E, int]:
    placing = (each for each in matchups.values() if each.match.section is not Section.CONSOLATION)
    latest = {side: matchup for matchup in placing for side in matchup.sides if side is not None}
    places = {
        entry: matchup.match.place
        for entry, matchup in latest.items()
        if matchup.state not in _OPEN
    }
    if THIRD_PLACE in matchups and (third := matchups[THIRD_PLACE].winner) is not None:
        places[third] = 3
    if champion is not None:
        places[champion] = 1
    return places
