"""Tallies what each round gave each entry."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Generic, Literal, NamedTuple, TypeAlias

from tournaments.standings.results import (
    E,
    LeaguePoints,
    Number,
    PenaltyInForce,
    Scoring,
    TableResult,
    divide,
    mean,
)

RoundOutcome: TypeAlias = Literal[
    "win", "tie", "loss", "bye", "drawn_bye", "forfeit", "void", "absent", "sit_out"
]

HALF = Fraction(1, 2)
UNPLAYED: frozenset[RoundOutcome] = frozenset({"forfeit", "void", "absent"})
UNOPPOSED: frozenset[RoundOutcome] = frozenset({"bye", "drawn_bye"})
NO_LEAGUE = LeaguePoints()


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
    stayed_away: bool = False
    league_points: int = 0

    @property
    def played(self) -> bool:
        return self.outcome in ("win", "tie", "loss")

    @property
    def had_a_table(self) -> bool:
        """Played, or won or lost by forfeit."""
        return self.result is not None and self.result.kind != "bye"

    @property
    def shutouts(self) -> int:
        """The matches won in which no opponent scored."""
        if self.result is None or not self.played:
            return 0
        matches = self.result.matches or ([self.result.scores] if self.outcome == "win" else [])
        if places := self.result.match_places:
            matches = [own for own, at in zip(matches, places, strict=False) if at[self.side] == 1]
        return sum(0 < scores[self.side] == sum(scores) for scores in matches)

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
                if self.stayed_away:
                    if entry not in result.absent:
                        yield entry, 0
                elif entry in result.absent:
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
    def deducted(self) -> int:
        return sum(penalty.league_points for penalty in self.penalties)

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
    if result.kind == "bye" and scoring.bye_result == "nothing":
        return
    present = result.present_sides()
    for index in present:
        if result.kind == "played":
            score = _played(result, index, present, scoring)
        else:
            score = _unopposed(result, index, scoring)
        for entry in result.sides[index]:
            if entry not in result.absent:
                yield entry, score
    for index, side in enumerate(result.sides) if result.absent else ():
        yield from (
            (entry, _absent(result, index, scoring)) for entry in side if entry in result.absent
        )


def _absent(result: TableResult[E], own: int, scoring: Scoring) -> RoundScore[E]:
    against, points = scoring.forfeit_score or (scoring.target or 0, 0)
    margin = scoring.margin(scoring.capped(points), scoring.capped(against))
    return RoundScore(
        result.round, "forfeit", points, against, margin, result=result, side=own, stayed_away=True
    )


def _unopposed(result: TableResult[E], own: int, scoring: Scoring) -> RoundScore[E]:
    """A bye, or a forfeit for those who came."""
    is_bye, league = result.kind == "bye", scoring.league_points or NO_LEAGUE
    is_draw = is_bye and scoring.bye_result == "draw"
    points, against = (not is_bye and scoring.forfeit_score) or (scoring.bye_score, 0)
    return RoundScore(
        result.round,
        "drawn_bye" if is_draw else "bye",
        points_for=points,
        points_against=against,
        capped_difference=scoring.margin(scoring.capped(points), scoring.capped(against)),
        result=result,
        side=own,
        league_points=league.for_draw(points) if is_draw else league.for_win(points),
    )


def _played(
    result: TableResult[E], own: int, present: Sequence[int], scoring: Scoring
) -> RoundScore[E]:
    others = [index for index in present if index != own]
    outcome, matches = _outcome(result, own, others, scoring), result.matches or [result.scores]
    totals = [sum(side) for side in zip(*matches, strict=True)]
    capped = [sum(map(scoring.capped, side)) for side in zip(*matches, strict=True)]
    score, against = totals[own], [totals[index] for index in others]
    return RoundScore(
        result.round,
        outcome,
        points_for=score,
        points_against=mean(against),
        capped_difference=mean([scoring.margin(capped[own], capped[index]) for index in others]),
        table_mean=mean([score, *against]) if scoring.low_wins else 0,
        result=result,
        side=own,
        league_points=_league_points(result, own, outcome, scoring),
    )


def _league_points(
    result: TableResult[E], own: int, outcome: RoundOutcome, scoring: Scoring
) -> int:
    """Only a table of two sides has them."""
    if (league := scoring.league_points) is None:
        return 0
    score, other = result.scores[own], result.scores[1 - own]
    if outcome in ("win", "tie"):
        return league.for_win(score) if outcome == "win" else league.for_draw(score)
    # More matches won is better, even in a game where the low score wins each.
    return league.for_loss(score, other - score if result.matches else scoring.margin(other, score))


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
    is_low = scoring.low_wins and not result.matches
    left = is_low and any(scores[index] > scores[own] for index in ahead)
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
    nothing = _Charges(0, 0, scoring.bye_score, 0)
    for tally in tallies:
        tally.rounds = [
            score if _is_set(score, scoring) else charges.get(score.round, nothing).fill(score)
            for score in tally.rounds
        ]


def _is_set(score: RoundScore[E], scoring: Scoring) -> bool:
    """Whether the tournament says itself what this round scores."""
    return bool(scoring.forfeit_score and score.result and score.result.kind == "forfeit")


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
        elif score.outcome in UNOPPOSED:
            points, margin = self.bye, max(self.mean - self.bye, 0)
        else:
            return score
        return score._replace(
            points_for=points,
            points_against=points + margin,
            capped_difference=margin,
            table_mean=self.mean,
        )
