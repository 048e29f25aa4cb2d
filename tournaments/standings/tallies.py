"""Tallies what each round gave each entry."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Generic, Literal, NamedTuple, TypeAlias

from tournaments.standings.results import (
    E,
    Number,
    PenaltyInForce,
    Scoring,
    TableResult,
    divide,
    mean,
)

RoundOutcome: TypeAlias = Literal[
    "win", "tie", "loss", "bye", "forfeit", "void", "absent", "sit_out"
]

HALF = Fraction(1, 2)
UNPLAYED: frozenset[RoundOutcome] = frozenset({"forfeit", "void", "absent"})


class RoundScore(NamedTuple, Generic[E]):
    """One entry's figures from one table, before penalties.

    `bye` is any win without play, and `forfeit` the absentee's loss. `side` is the entry's
    side in `result`; a round that was missed has no result.
    """

    round: int
    outcome: RoundOutcome
    points_for: int = 0
    points_against: Number = 0
    capped_difference: Number = 0
    table_mean: Number = 0
    result: TableResult[E] | None = None
    side: int = 0

    @property
    def played(self) -> bool:
        return self.outcome in ("win", "tie", "loss")

    def opponents(self) -> list[E]:
        """The entries that were present and played against this one."""
        if self.result is None or not self.played:
            return []
        return [entry for entry, _ in self.versus() if entry not in self.result.absent]

    def versus(self) -> Iterator[tuple[E, Number]]:
        """How the entry did against each opponent, absent or not: 1, a half or 0."""
        if (result := self.result) is None:
            return
        for index, side in enumerate(result.sides):
            for entry in side if index != self.side else ():
                if entry in result.absent:
                    yield entry, 1
                elif result.kind == "played":
                    yield entry, _share(result.places[self.side], result.places[index])


@dataclass(slots=True)
class Tally(Generic[E]):
    """What each round gave an entry, in order, and its penalties."""

    rounds: list[RoundScore[E]] = field(default_factory=list)
    penalties: list[PenaltyInForce[E]] = field(default_factory=list)

    def count(self, *outcomes: RoundOutcome) -> int:
        return len([score for score in self.rounds if score.outcome in outcomes])

    @property
    def penalty_points(self) -> int:
        return sum(penalty.points for penalty in self.penalties)


def tally_results(
    entries: Iterable[E],
    results: Iterable[TableResult[E]],
    penalties: Iterable[PenaltyInForce[E]],
    rounds: Iterable[int],
    scoring: Scoring,
) -> dict[E, Tally[E]]:
    """A tally for each entry, and for anyone else in the results, since they were opponents."""
    tallies: defaultdict[E, Tally[E]] = defaultdict(Tally, {entry: Tally() for entry in entries})
    for result in results:
        for entry, score in _round_scores(result, scoring):
            tallies[entry].rounds.append(score)
    for penalty in penalties:
        tallies[penalty.entry].penalties.append(penalty)
    absences: dict[int, RoundScore[E]] = {number: RoundScore(number, "absent") for number in rounds}
    for tally in tallies.values():
        tally.rounds = _completed(tally.rounds, absences)
    if scoring.low_wins:
        _charge_unplayed_rounds(list(tallies.values()), scoring)
    return dict(tallies)


def _round_scores(result: TableResult[E], scoring: Scoring) -> Iterator[tuple[E, RoundScore[E]]]:
    if result.kind in ("void", "sit_out"):
        outcome: RoundOutcome = "void" if result.kind == "void" else "sit_out"
        yield from (
            (entry, RoundScore(result.round, outcome)) for side in result.sides for entry in side
        )
        return
    present = result.present_sides()
    for index in present:
        if result.kind == "played":
            score = _played(result, index, present, scoring)
        else:
            score = _bye(result, index, scoring)
        for entry in result.sides[index]:
            if entry not in result.absent:
                yield entry, score
    for entry in dict.fromkeys(result.absent):
        yield entry, _forfeit(result.round, scoring)


def _forfeit(round: int, scoring: Scoring) -> RoundScore[E]:
    target = scoring.target or 0
    return RoundScore(round, "forfeit", points_against=target, capped_difference=-target)


def _bye(result: TableResult[E], own: int, scoring: Scoring) -> RoundScore[E]:
    points = scoring.bye_score
    return RoundScore(
        result.round, "bye", points, 0, scoring.capped(points), result=result, side=own
    )


def _played(
    result: TableResult[E], own: int, present: Sequence[int], scoring: Scoring
) -> RoundScore[E]:
    others = [index for index in present if index != own]
    score, against = result.scores[own], [result.scores[index] for index in others]
    margins = [scoring.margin(scoring.capped(score), scoring.capped(other)) for other in against]
    return RoundScore(
        result.round,
        _outcome(result, own, others, scoring),
        points_for=score,
        points_against=mean(against),
        capped_difference=mean(margins),
        table_mean=mean([score, *against]) if scoring.low_wins else 0,
        result=result,
        side=own,
    )


def _share(place: int, other: int) -> Number:
    return HALF if place == other else int(place < other)


def _outcome(
    result: TableResult[E], own: int, others: Sequence[int], scoring: Scoring
) -> RoundOutcome:
    scores, places = result.scores, result.places
    ahead = [index for index in others if places[index] < places[own]]
    if not ahead:
        return "tie" if any(places[index] == places[own] for index in others) else "win"
    # Only leaving the match puts a side behind a worse score, and its low total must not count.
    left = scoring.low_wins and any(scores[index] > scores[own] for index in ahead)
    return "forfeit" if left else "loss"


def _completed(
    rounds: Sequence[RoundScore[E]], absences: Mapping[int, RoundScore[E]]
) -> list[RoundScore[E]]:
    """Add the rounds that were missed. A void table is kept only if its round has nothing else."""
    counted = [score for score in rounds if score.outcome != "void"]
    blanks = {**absences, **{score.round: score for score in rounds if score.outcome == "void"}}
    for score in counted:
        blanks.pop(score.round, None)
    return sorted([*counted, *blanks.values()], key=lambda score: score.round)


def _charge_unplayed_rounds(tallies: Sequence[Tally[E]], scoring: Scoring) -> None:
    """Give a score to each round that was not played. Where low wins, 0 would be the best."""
    played: defaultdict[int, list[RoundScore[E]]] = defaultdict(list)
    for tally in tallies:
        for score in tally.rounds:
            if score.played:
                played[score.round].append(score)
    charges = {number: _Charges.of(scores, scoring) for number, scores in played.items()}
    nothing_played = _Charges(0, 0, scoring.bye_score, 0)
    for tally in tallies:
        tally.rounds = [
            charges.get(score.round, nothing_played).fill(score) for score in tally.rounds
        ]


@dataclass(frozen=True, slots=True)
class _Charges:
    """What one round of a low-wins game charges those who did not play it."""

    worst: int
    worst_margin: Number
    bye: int
    mean: Number

    @classmethod
    def of(cls, played: Sequence[RoundScore[E]], scoring: Scoring) -> "_Charges":
        winning = [score.points_for for score in played if score.outcome != "loss"]
        return cls(
            worst=max(score.points_for for score in played),
            worst_margin=min(score.capped_difference for score in played),
            bye=round(mean(winning)) if scoring.bye_points is None else scoring.bye_points,
            mean=divide(sum(score.points_for for score in played), len(played)),
        )

    def fill(self, score: RoundScore[E]) -> RoundScore[E]:
        if score.outcome in UNPLAYED:
            points, margin = self.worst, self.worst_margin
        elif score.outcome == "bye":
            points, margin = self.bye, max(self.mean - self.bye, 0)
        else:
            return score
        return score._replace(
            points_for=points,
            points_against=points + margin,
            capped_difference=margin,
            table_mean=self.mean,
        )
