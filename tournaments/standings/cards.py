"""Each entry's score card: one line for what each round gave it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Generic, Literal, NamedTuple, TypeAlias

from tournaments.standings.results import E, Number, Penalty, Result, Scoring, divide, mean

Outcome: TypeAlias = Literal["win", "tie", "loss", "bye", "forfeit", "void", "absent", "sit_out"]

HALF = Fraction(1, 2)
UNPLAYED: frozenset[Outcome] = frozenset({"forfeit", "void", "absent"})


class Line(NamedTuple, Generic[E]):
    """One entry's figures from one table, before penalties.

    `bye` is any win without play, and `forfeit` the absentee's loss. `side` is the entry's
    side in `result`; a round that was missed has no result.
    """

    round: int
    outcome: Outcome
    points_for: int = 0
    points_against: Number = 0
    capped_difference: Number = 0
    table_mean: Number = 0
    result: Result[E] | None = None
    side: int = 0

    @property
    def played(self) -> bool:
        return self.outcome in ("win", "tie", "loss")

    def opponents(self) -> list[E]:
        """Those who came and played against the entry."""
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
class Card(Generic[E]):
    """An entry's lines in the order of their rounds, and its penalties."""

    lines: list[Line[E]] = field(default_factory=list)
    penalties: list[Penalty[E]] = field(default_factory=list)

    def count(self, *outcomes: Outcome) -> int:
        return len([line for line in self.lines if line.outcome in outcomes])

    @property
    def penalty_points(self) -> int:
        return sum(penalty.points for penalty in self.penalties)


def fill_cards(
    entries: Iterable[E],
    results: Iterable[Result[E]],
    penalties: Iterable[Penalty[E]],
    rounds: Iterable[int],
    scoring: Scoring,
) -> dict[E, Card[E]]:
    """A card for each entry, and for anyone else in the results, since they were opponents."""
    cards: defaultdict[E, Card[E]] = defaultdict(Card, {entry: Card() for entry in entries})
    for result in results:
        for entry, line in _lines(result, scoring):
            cards[entry].lines.append(line)
    for penalty in penalties:
        cards[penalty.entry].penalties.append(penalty)
    absences: dict[int, Line[E]] = {number: Line(number, "absent") for number in rounds}
    for card in cards.values():
        card.lines = _completed(card.lines, absences)
    if scoring.low_wins:
        _charge_unplayed_rounds(list(cards.values()), scoring)
    return dict(cards)


def _lines(result: Result[E], scoring: Scoring) -> Iterator[tuple[E, Line[E]]]:
    if result.kind in ("void", "sit_out"):
        outcome: Outcome = "void" if result.kind == "void" else "sit_out"
        yield from ((entry, Line(result.round, outcome)) for side in result.sides for entry in side)
        return
    present = result.present_sides()
    for index in present:
        if result.kind == "played":
            line = _played(result, index, present, scoring)
        else:
            line = _bye(result, index, scoring)
        for entry in result.sides[index]:
            if entry not in result.absent:
                yield entry, line
    for entry in dict.fromkeys(result.absent):
        yield entry, _forfeit(result.round, scoring)


def _forfeit(round: int, scoring: Scoring) -> Line[E]:
    target = scoring.target or 0
    return Line(round, "forfeit", points_against=target, capped_difference=-target)


def _bye(result: Result[E], own: int, scoring: Scoring) -> Line[E]:
    points = scoring.bye_score
    return Line(result.round, "bye", points, 0, scoring.capped(points), result=result, side=own)


def _played(result: Result[E], own: int, present: Sequence[int], scoring: Scoring) -> Line[E]:
    others = [index for index in present if index != own]
    score, against = result.scores[own], [result.scores[index] for index in others]
    margins = [scoring.margin(scoring.capped(score), scoring.capped(other)) for other in against]
    return Line(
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


def _outcome(result: Result[E], own: int, others: Sequence[int], scoring: Scoring) -> Outcome:
    scores, places = result.scores, result.places
    ahead = [index for index in others if places[index] < places[own]]
    if not ahead:
        return "tie" if any(places[index] == places[own] for index in others) else "win"
    # Only leaving the match puts a side behind a worse score, and its low total must not count.
    left = scoring.low_wins and any(scores[index] > scores[own] for index in ahead)
    return "forfeit" if left else "loss"


def _completed(lines: Sequence[Line[E]], absences: Mapping[int, Line[E]]) -> list[Line[E]]:
    """Add the rounds missed. A void table shows only if nothing took its place in that round."""
    counted = [line for line in lines if line.outcome != "void"]
    blanks = {**absences, **{line.round: line for line in lines if line.outcome == "void"}}
    for line in counted:
        blanks.pop(line.round, None)
    return sorted([*counted, *blanks.values()], key=lambda line: line.round)


def _charge_unplayed_rounds(cards: Sequence[Card[E]], scoring: Scoring) -> None:
    """Where low wins, nil is a perfect score, so a round without play needs a stand-in."""
    played: defaultdict[int, list[Line[E]]] = defaultdict(list)
    for card in cards:
        for line in card.lines:
            if line.played:
                played[line.round].append(line)
    stand_ins = {number: _StandIns.of(lines, scoring) for number, lines in played.items()}
    nothing_played = _StandIns(0, 0, scoring.bye_score, 0)
    for card in cards:
        card.lines = [stand_ins.get(line.round, nothing_played).fill(line) for line in card.lines]


@dataclass(frozen=True, slots=True)
class _StandIns:
    """What one round of a low-wins game charges those who did not play it."""

    worst: int
    worst_margin: Number
    bye: int
    mean: Number

    @classmethod
    def of(cls, played: Sequence[Line[E]], scoring: Scoring) -> "_StandIns":
        winning = [line.points_for for line in played if line.outcome != "loss"]
        return cls(
            worst=max(line.points_for for line in played),
            worst_margin=min(line.capped_difference for line in played),
            bye=round(mean(winning)) if scoring.bye_points is None else scoring.bye_points,
            mean=divide(sum(line.points_for for line in played), len(played)),
        )

    def fill(self, line: Line[E]) -> Line[E]:
        if line.outcome in UNPLAYED:
            points, margin = self.worst, self.worst_margin
        elif line.outcome == "bye":
            points, margin = self.bye, max(self.mean - self.bye, 0)
        else:
            return line
        return line._replace(
            points_for=points,
            points_against=points + margin,
            capped_difference=margin,
            table_mean=self.mean,
        )
