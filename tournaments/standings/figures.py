"""The sums that metrics rank by."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Generic

from tournaments.standings.cards import UNPLAYED, Card, Line
from tournaments.standings.results import E, Number, Scoring, add, divide, mean


@dataclass(frozen=True)
class Figures(Generic[E]):
    """One stage's cards, and each figure that can be read from them for an entry."""

    entries: Sequence[E]
    cards: Mapping[E, Card[E]]
    scoring: Scoring
    seed: object
    tables_differ: bool

    def wins(self, entry: E) -> Number:
        return divide(self._half_wins[entry], 2)

    def points_for(self, entry: E) -> int:
        card = self.cards[entry]
        penalty = card.penalty_points if self.scoring.low_wins else -card.penalty_points
        return sum(line.points_for for line in card.lines) + penalty

    def points_against(self, entry: E) -> Number:
        return add([line.points_against for line in self.cards[entry].lines])

    def difference(self, entry: E) -> Number:
        return self.scoring.margin(self.points_for(entry), self.points_against(entry))

    def capped_difference(self, entry: E) -> Number:
        card = self.cards[entry]
        return add([line.capped_difference for line in card.lines]) - card.penalty_points

    def total(self, entry: E) -> Number:
        """Scores run higher at some sizes of table, so mixed sizes are measured in table means."""
        if not self.tables_differ:
            return self.points_for(entry)
        card = self.cards[entry]
        means = {line.round: line.table_mean for line in card.lines}
        penalties = sum(
            Fraction(penalty.points) / (means.get(penalty.round) or self._mean_score or 1)
            for penalty in card.penalties
        )
        return add([self._relative(line) for line in card.lines]) + penalties

    def buchholz(self, entry: E) -> Number:
        """A win without play counts as meeting an opponent with the entry's own wins."""
        halves = self._half_wins
        opposition = add(
            [
                halves[entry]
                if line.outcome == "bye"
                else mean([halves[met] for met in line.opponents()])
                for line in self.cards[entry].lines
            ]
        )
        return divide(opposition, 2)

    def head_to_head(self, entry: E, level: Collection[E]) -> Number:
        """A table is worth one win at most, however many of those level were opponents at it."""
        return sum(
            mean([share for opponent, share in line.versus() if opponent in level])
            for line in self.cards[entry].lines
        )

    def lot(self, entry: E) -> int:
        return self._lots[entry]

    def _relative(self, line: Line[E]) -> Number:
        if line.outcome in UNPLAYED:
            return self._worst_relative.get(line.round, 0)
        if line.table_mean:
            return Fraction(line.points_for, line.table_mean)
        return 1 if line.played else 0

    @cached_property
    def _played(self) -> list[Line[E]]:
        return [line for card in self.cards.values() for line in card.lines if line.played]

    @cached_property
    def _mean_score(self) -> Number:
        return mean([line.points_for for line in self._played])

    @cached_property
    def _worst_relative(self) -> dict[int, Number]:
        worst: defaultdict[int, Number] = defaultdict(int)
        for line in self._played:
            worst[line.round] = max(worst[line.round], self._relative(line))
        return worst

    @cached_property
    def _half_wins(self) -> dict[E, int]:
        return {
            entry: 2 * card.count("win", "bye") + card.count("tie")
            for entry, card in self.cards.items()
        }

    @cached_property
    def _lots(self) -> dict[E, int]:
        """Each ticket depends on its entry alone, so a latecomer reorders nobody else."""
        drawn = sorted(
            self.entries,
            key=lambda entry: hashlib.sha256(f"{self.seed}:{entry}".encode()).digest(),
        )
        return {entry: number for number, entry in enumerate(drawn, start=1)}
