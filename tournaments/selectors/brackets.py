"""A knockout's bracket, and how far a result reaches in it."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet

from tournaments import pairing as pure
from tournaments.accounts.callers import Caller
from tournaments.clubs.selectors import require_organiser
from tournaments.formats import Knockout
from tournaments.models import Pairing, Round, Seat, Stage, Tournament
from tournaments.pairing import (
    BracketShape,
    LoserOf,
    Matchup,
    MatchupState,
    Outcome,
    Seed,
    WinnerOf,
)
from tournaments.selectors.entries import Entrant
from tournaments.selectors.table_rows import Table, tables
from tournaments.selectors.tournaments import draft_rounds

STATES: Mapping[str, MatchupState] = {
    Pairing.Status.WAITING: MatchupState.UNDECIDED,
    Pairing.Status.READY: MatchupState.READY,
    Pairing.Status.BYE: MatchupState.BYE,
    Pairing.Status.FINISHED: MatchupState.DECIDED,
    Pairing.Status.VOID: MatchupState.DECIDED,
    Pairing.Status.UNUSED: MatchupState.EMPTY,
}


@dataclass(frozen=True, slots=True)
class Slot:
    """One side of a match, and where it comes from. `entry` is None if unknown, or nobody."""

    feed: Seed | WinnerOf | LoserOf
    entry: Entrant | None
    seed: int | None
    score: int | None
    won: bool


@dataclass(frozen=True, slots=True)
class Cell:
    """A match of the bracket. `section` is the value of its `Section`."""

    key: str
    section: str
    round: int
    position: int
    slots: tuple[Slot, Slot]
    table: Table


@dataclass(frozen=True, slots=True)
class Shift:
    """A pairing whose sides or state must change, and what it becomes."""

    pairing: Pairing
    matchup: Matchup[str]


def shape_of(stage: Stage) -> BracketShape:
    plan = stage.plan
    assert isinstance(plan, Knockout), "Only a knockout has a bracket."
    return plan.bracket(stage.size)


def winner_of(sides: Sequence[Sequence[str]], places: Sequence[int]) -> str | None:
    """The entry in first place, or None if the table is void or both sides forfeit."""
    return sides[places.index(1)][0] if 1 in places else None


def bracket(stage: Stage) -> list[Cell]:
    """Every match by round and position, unused ones too. Empty until it is published."""
    return _cells(stage, Pairing.objects.filter(stage=stage).published())


def draft_bracket(caller: Caller, tournament: Tournament) -> list[Cell]:
    require_organiser(caller, tournament.club_id)
    first = draft_rounds(tournament).first()
    if first is None:
        return []
    return _cells(first.stage, first.stage.pairings.filter(round__status=Round.Status.DRAFT))


def knockout_places(stage: Stage) -> Mapping[str, int]:
    """The places of those who have no more to play."""
    return _progress(stage, _seeding(stage)).places


def _seeding(stage: Stage) -> list[str]:
    return [str(entry) for entry in stage.berths.order_by("seed").values_list("entry", flat=True)]


def _progress(stage: Stage, seeding: Sequence[str]) -> pure.Progress[str]:
    settled = Pairing.objects.filter(stage=stage, suspended=False).published().exclude(result=None)
    outcomes = {
        key: Outcome((sides[0][0], sides[1][0]), winner_of(sides, places))
        for key, sides, places in settled.values_list("key", "result__sides", "result__places")
    }
    return pure.resolve(shape_of(stage), seeding, outcomes)


def _cells(stage: Stage, pairings: QuerySet[Pairing]) -> list[Cell]:
    by_key = {table.key: table for table in tables(pairings.exclude(key=""))}
    if not by_key:
        return []
    seeding = _seeding(stage)
    seeds = {entry: seed for seed, entry in enumerate(seeding, start=1)}
    matchups = _progress(stage, seeding).matches
    return [_cell(matchup, by_key[key], seeds) for key, matchup in matchups.items()]


def _cell(matchup: Matchup[str], table: Table, seeds: Mapping[str, int]) -> Cell:
    named = {str(entry.id): entry for side in table.sides for entry in side}
    scores: Sequence[int | None] = table.scores or (None, None)
    upper, lower = (
        Slot(feed, named.get(entry or ""), seeds.get(entry or ""), score, _won(matchup, entry))
        for feed, entry, score in zip(matchup.match.feeds, matchup.sides, scores, strict=True)
    )
    match = matchup.match
    return Cell(match.key, match.section.value, match.round, match.position, (upper, lower), table)


def _won(matchup: Matchup[str], entry: str | None) -> bool:
    return entry is not None and entry == matchup.winner


def knock_on(stage: Stage, outcomes: Mapping[str, Outcome[str] | None]) -> list[Shift]:
    """What these outcomes, by key, change further on. `None` reopens a match.

    It reads only the matches that it reaches, a round at a time, so that a result in a bracket
    of thousands costs no more than in one of eight.
    """
    shape = shape_of(stage)
    matchups = {key: _given(shape.matches[key], outcome) for key, outcome in outcomes.items()}
    reached = {later for key in outcomes for later in shape.next_after(key)}
    shifts = []
    while reached:
        round = min(shape.matches[key].round for key in reached)
        matches = [shape.matches[key] for key in reached if shape.matches[key].round == round]
        feeders = {f.key for match in matches for f in match.feeds if not isinstance(f, Seed)}
        stored = _stored(stage, shape, feeders.union(match.key for match in matches))
        matchups = {key: matchup for key, (_, matchup) in stored.items()} | matchups
        for match in matches:
            reached.remove(match.key)
            pairing, before = stored[match.key]
            if after := _changed(before, pure.resolve_match(match, matchups, ())):
                matchups[match.key] = after
                shifts.append(Shift(pairing, after))
                reached.update(shape.next_after(match.key))
    return shifts


def _given(match: pure.BracketMatch, outcome: Outcome[str] | None) -> Matchup[str]:
    if outcome is None:
        return Matchup(match, MatchupState.READY)
    return Matchup(match, MatchupState.DECIDED, outcome.sides, outcome.winner)


def _changed(before: Matchup[str], after: Matchup[str]) -> Matchup[str] | None:
    """`after`, if it differs from `before`. A match with the same sides keeps its result."""
    state = {MatchupState.DECIDED: MatchupState.READY, MatchupState.NOT_NEEDED: MatchupState.EMPTY}
    same_state = state.get(before.state, before.state) == state.get(after.state, after.state)
    return None if same_state and before.sides == after.sides else after


def _stored(
    stage: Stage, shape: BracketShape, keys: Collection[str]
) -> dict[str, tuple[Pairing, Matchup[str]]]:
    pairings = Pairing.objects.filter(stage=stage, key__in=keys).published()
    sides: defaultdict[UUID, dict[int, str]] = defaultdict(dict)
    seats = Seat.objects.filter(pairing__in=pairings.values("id"))
    for pairing_id, side, entry in seats.values_list("pairing_id", "side", "entry_id"):
        sides[pairing_id][side] = str(entry)
    return {
        pairing.key: (pairing, _matchup(shape.matches[pairing.key], pairing, sides[pairing.id]))
        for pairing in pairings.select_related("result")
    }


def _matchup(match: pure.BracketMatch, pairing: Pairing, sides: Mapping[int, str]) -> Matchup[str]:
    state, winner = STATES[pairing.status], None
    if pairing.suspended:
        state = MatchupState.READY
    elif pairing.result:
        winner = winner_of(pairing.result.sides, pairing.result.places)
    elif pairing.status == Pairing.Status.BYE:
        (winner,) = sides.values()
    return Matchup(match, state, (sides.get(0), sides.get(1)), winner)
