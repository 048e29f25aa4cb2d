"""The ratings beside Elo and OpenSkill, on simulated clubs and on matches that bots really play.

Run with `python -m benchmarks.ratings [simulated] [bots]`.
"""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date, timedelta
from functools import partial, reduce
from math import exp, log, sqrt, tanh
from random import Random
from statistics import NormalDist, correlation, fmean
from typing import Protocol

from openskill.models import PlackettLuce

from games import engine
from games.bots import BOTS
from tournaments.seasons import formula
from tournaments.seasons.formula import NEWCOMER, RatedMatch

SEED = 2026
"""Kept for these figures. Tune the formula on other seeds."""

CLUBS, PLAYERS, NIGHTS, ROUNDS, TARGET = 30, 40, 12, 4, 200
SPREAD = 0.3  # of skill, in the log-odds of winning a hand
HAND = (2.5, 12.0)  # the gamma distribution of a hand's points, with a mean of 30

Sides = Sequence[Sequence[str]]
Nights = list[tuple[date, list[RatedMatch]]]


class System(Protocol):
    def chance(self, sides: Sides, day: date) -> float:
        """That the first side wins."""

    def learn(self, match: RatedMatch, day: date) -> None: ...

    def rating(self, player: str) -> float: ...


class Boneyard:
    def __init__(self) -> None:
        self.skills: dict[str, formula.Skill] = {}

    def chance(self, sides: Sides, day: date) -> float:
        one, other = (fmean(map(self.rating, side)) for side in sides)
        doubt = sum(
            self.skills.get(player, NEWCOMER).variance_on(day) / (len(side) * formula.SCALE) ** 2
            for side in sides
            for player in side
        )
        expected = tanh((one - other) / formula.SCALE)
        return NormalDist().cdf(expected / sqrt(doubt + 2 * formula.LUCK))

    def learn(self, match: RatedMatch, day: date) -> None:
        formula.rate(self.skills, [match], day)

    def rating(self, player: str) -> float:
        return self.skills.get(player, NEWCOMER).rating


class Elo:
    def __init__(self, k: float) -> None:
        self.k, self.ratings = k, defaultdict[str, float](lambda: 1500.0)

    def chance(self, sides: Sides, day: date) -> float:
        one, other = (fmean(map(self.rating, side)) for side in sides)
        return 1 / (1 + 10 ** ((other - one) / 400))

    def learn(self, match: RatedMatch, day: date) -> None:
        gain = self.k * ((match.places[0] == 1) - self.chance(match.sides, day))
        for side, sign in zip(match.sides, (1, -1), strict=True):
            for player in side:
                self.ratings[player] += sign * gain

    def rating(self, player: str) -> float:
        return self.ratings[player]


class OpenSkill:
    def __init__(self, betas: float) -> None:
        self.model = PlackettLuce(beta=betas * 25 / 6)
        self.ratings = defaultdict(self.model.rating)

    def _teams(self, sides: Sides) -> list[list[object]]:
        return [[self.ratings[player] for player in side] for side in sides]

    def chance(self, sides: Sides, day: date) -> float:
        return self.model.predict_win(self._teams(sides))[0]

    def learn(self, match: RatedMatch, day: date) -> None:
        teams = self.model.rate(self._teams(match.sides), ranks=list(match.places))
        for side, team in zip(match.sides, teams, strict=True):
            self.ratings.update(zip(side, team, strict=True))

    def rating(self, player: str) -> float:
        return self.ratings[player].mu


SYSTEMS: dict[str, Callable[[], System]] = {
    "Elo, K = 32": partial(Elo, 32),
    "OpenSkill, as it comes": partial(OpenSkill, 1),
    "OpenSkill, six times the beta": partial(OpenSkill, 6),
    "Boneyard": Boneyard,
}


def club_nights(players: list[str], play: Callable[[Sides], list[int]], rng: Random) -> Nights:
    """Weekly nights, with new partners by lot in each round."""

    def tables() -> Iterator[RatedMatch]:
        for _ in range(ROUNDS):
            order = rng.sample(players, len(players))
            for at in range(0, len(order), 4):
                sides = [order[at : at + 2], order[at + 2 : at + 4]]
                scores = play(sides)
                yield RatedMatch(sides, scores, [1, 2] if scores[0] > scores[1] else [2, 1], TARGET)

    return [(date(2026, 1, 2) + timedelta(weeks=week), list(tables())) for week in range(NIGHTS)]


def simulated_club(rng: Random) -> tuple[dict[str, float], Nights]:
    """A match is a race of hands. Skill decides who is likelier to win one, and luck its points."""
    skills = {str(number): rng.gauss(0, SPREAD) for number in range(PLAYERS)}

    def play(sides: Sides) -> list[int]:
        one, other = (fmean(skills[player] for player in side) for side in sides)
        chance, scores = 1 / (1 + exp(other - one)), [0, 0]
        while max(scores) < TARGET:
            scores[rng.random() >= chance] += round(rng.gammavariate(*HAND))
        return scores

    return skills, club_nights(list(skills), play, rng)


def bot_club(rng: Random) -> tuple[dict[str, float], Nights]:
    """Each player makes the expert's move a known share of the time, and otherwise any move."""
    shares = {str(number): number / 7 for number in range(8)}
    rules = engine.resolve_rules({"preset": "partnership", "target": TARGET})

    def play(sides: Sides) -> list[int]:
        seats, state = [sides[seat % 2][seat // 2] for seat in range(4)], engine.new_match(rules, 4)
        while not state.is_over:
            if (seat := state.turn) is None:
                command = engine.Deal(rng.randbytes(32))
            else:
                bot = BOTS["expert" if rng.random() < shares[seats[seat]] else "random"]
                command = engine.parse_move(bot.choose(engine.view(state, seat), rng), seat)
            state = reduce(engine.evolve, engine.decide(state, command), state)
        return list(state.scores)

    return shares, club_nights(list(shares), play, rng)


def judge(system: System, truth: Mapping[str, float], nights: Nights) -> tuple[float, float]:
    """The rank correlation with true skill, and the log loss of foretelling each match."""
    losses = []
    for day, matches in nights:
        for match in matches:
            chance = system.chance(match.sides, day)
            losses.append(-log(chance if match.places[0] == 1 else 1 - chance))
            system.learn(match, day)
    found = {player: system.rating(player) for player in truth}
    return correlation(_ranks(truth), _ranks(found)), fmean(losses)


def _ranks(values: Mapping[str, float]) -> list[int]:
    order = sorted(values, key=values.__getitem__)
    return [order.index(player) for player in values]


def compare(clubs: Sequence[tuple[dict[str, float], Nights]]) -> dict[str, tuple[float, ...]]:
    return {
        name: tuple(map(fmean, zip(*(judge(make(), *club) for club in clubs), strict=True)))
        for name, make in SYSTEMS.items()
    }


def report(title: str, clubs: Sequence[tuple[dict[str, float], Nights]], aim: str = "") -> None:
    figures = compare(clubs)
    print(title)
    for name, (ranks, loss) in figures.items():
        print(f"  {name:<30} rank correlation {ranks:.3f}, log loss {loss:.3f}")
    ranks, loss = figures.pop("Boneyard")
    lead = ranks - max(each[0] for each in figures.values())
    saved = min(each[1] for each in figures.values()) - loss
    print(f"  Ahead of the best by {lead:.3f}{aim} and by {saved:.3f}", flush=True)


def main(names: Sequence[str]) -> None:
    rng = Random(SEED)
    if not names or "simulated" in names:
        title = f"{CLUBS} simulated clubs of {PLAYERS}, over {NIGHTS} nights"
        report(title, [simulated_club(rng) for _ in range(CLUBS)], " (target 0.03)")
    if not names or "bots" in names:
        title = f"4 clubs of 8 bots of known strength, over {NIGHTS} nights of real matches"
        report(title, [bot_club(Random(SEED + club)) for club in range(4)])


if __name__ == "__main__":
    main(sys.argv[1:])
