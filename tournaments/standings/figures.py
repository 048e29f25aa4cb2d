"""The sums that metrics rank by."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Generic

from tournaments.standings.results import E, Number, Scoring, add, divide, mean
from tournaments.standings.tallies import UNOPPOSED, UNPLAYED, RoundScore, Tally


@dataclass(frozen=True)
class Figures(Generic[E]):
    """One stage's tallies, and each figure that can be read from them for an entry."""

    entries: Sequence[E]
    tallies: Mapping[E, Tally[E]]
    scoring: Scoring
    seed: object
    tables_differ: bool

    def wins(self, entry: E) -> Number:
        return divide(self._half_wins[entry], 2)

    def points_for(self, entry: E) -> int:
        tally = self.tallies[entry]
        penalty = tally.penalty_points if self.scoring.low_wins else -tally.penalty_points
        return sum(score.points_for for score in tally.rounds) + penalty

    def points_against(self, entry: E) -> Number:
        return add([score.points_against for score in self.tallies[entry].rounds])

    def difference(self, entry: E) -> Number:
        return self.scoring.margin(self.points_for(entry), self.points_against(entry))

    def capped_difference(self, entry: E) -> Number:
        tally = self.tallies[entry]
        return add([score.capped_difference for score in tally.rounds]) - tally.penalty_points

    def total(self, entry: E) -> Number:
        """All points or, if tables differ in size, the sum of each score over its table's mean.

        Scores run higher at some sizes of table, so plain points would not be comparable.
        """
        if not self.tables_differ:
            return self.points_for(entry)
        tally = self.tallies[entry]
        means = {score.round: score.table_mean for score in tally.rounds}
        penalties = sum(
            Fraction(penalty.points) / (means.get(penalty.round) or self._mean_score or 1)
            for penalty in tally.penalties
        )
        return add([self._relative(score) for score in tally.rounds]) + penalties

    def buchholz(self, entry: E) -> Number:
        """The opponents' wins. A bye counts as an opponent with as many wins as the entry."""
        halves = self._half_wins
        opposition = add(
            [
                halves[entry]
                if score.outcome in UNOPPOSED
                else mean([halves[met] for met in score.opponents()])
                for score in self.tallies[entry].rounds
            ]
        )
        return divide(opposition, 2)

    def head_to_head(self, entry: E, level: Collection[E]) -> Number:
        """Wins against the entries in `level`. One table gives one win at most."""
        return sum(
            mean([share for opponent, share in score.versus() if opponent in level])
            for score in self.tallies[entry].rounds
        )

    def head_to_head_points(self, entry: E, level: Collection[E]) -> int:
        """Points scored at the tables that `head_to_head` counts."""
        return sum(
            score.points_for
            for score in self.tallies[entry].rounds
            if any(opponent in level for opponent, _ in score.versus())
        )

    def league_points(self, entry: E) -> int:
        tally = self.tallies[entry]
        return sum(score.league_points for score in tally.rounds) - tally.deducted

    def shutouts(self, entry: E) -> int:
        return sum(score.shutouts for score in self.tallies[entry].rounds)

    def lot(self, entry: E) -> int:
        return self._lots[entry]

    def _relative(self, score: RoundScore[E]) -> Number:
        if score.outcome in UNPLAYED:
            return self._worst_relative.get(score.round, 0)
        if score.table_mean:
            return Fraction(score.points_for, score.table_mean)
        return 1 if score.played else 0

    @cached_property
    def _played(self) -> list[RoundScore[E]]:
        return [score for tally in self.tallies.values() for score in tally.rounds if score.played]

    @cached_property
    def _mean_score(self) -> Number:
        return mean([score.points_for for score in self._played])

    @cached_property
    def _worst_relative(self) -> dict[int, Number]:
        worst: defaultdict[int, Number] = defaultdict(int)
        for score in self._played:
            worst[score.round] = max(worst[score.round], self._relative(score))
        return worst

    @cached_property
    def _half_wins(self) -> dict[E, int]:
        return {
            entry: 2 * tally.count("win", "bye") + tally.count("tie", "drawn_bye")
            for entry, tally in self.tallies.items()
        }

    @cached_property
    def _lots(self) -> dict[E, int]:
        """Each entry's place by lot. Hashing its id means that a latecomer reorders nobody."""
        drawn = sorted(
            self.entries, key=lambda entry: hashlib.sha256(f"{self.seed}:{entry}".encode()).digest()
        )
        return {entry: number for number, entry in enumerate(drawn, start=1)}
