"""Counts what each player has played, won and lost: in all, with whom and against whom. Pure."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from tournaments.seasons.formula import RatedMatch

# Played, won and lost, under OVERALL, or under WITH or AGAINST and the other player's id.
Counts: TypeAlias = dict[str, list[int]]
OVERALL, WITH, AGAINST = "all", "+", "-"
PLAYED, WON, LOST = range(3)


class Record(NamedTuple):
    played: int = 0
    won: int = 0
    lost: int = 0

    @property
    def tied(self) -> int:
        return self.played - self.won - self.lost


def counted(gained: Iterable[RatedMatch], gone: Iterable[RatedMatch] = ()) -> dict[str, Counts]:
    """What some matches add to each player's counts, less what others take away."""
    counts: defaultdict[str, Counts] = defaultdict(lambda: defaultdict(lambda: [0, 0, 0]))
    for matches, step in ((gained, 1), (gone, -1)):
        for match in matches:
            for player, key, outcome in _outcomes(match):
                record = counts[player][key]
                record[PLAYED] += step
                if outcome:
                    record[outcome] += step
    return counts


def _outcomes(match: RatedMatch) -> Iterable[tuple[str, str, int | None]]:
    """A side wins a match if it is first alone, and beats whoever it is placed above."""
    for own, side in enumerate(match.sides):
        place = match.places[own]
        rivals = [(match.sides[at], each) for at, each in enumerate(match.places) if at != own]
        overall = _outcome(place, min(each for _, each in rivals))
        for player in side:
            yield player, OVERALL, overall
            for partner in side:
                if partner != player:
                    yield player, WITH + partner, overall
            for opponents, their_place in rivals:
                for opponent in opponents:
                    yield player, AGAINST + opponent, _outcome(place, their_place)


def _outcome(place: int, other: int) -> int | None:
    return None if place == other else WON if place < other else LOST


def added(counts: Counts, changes: Counts) -> Counts:
    total = dict(counts)
    for key, (played, won, lost) in changes.items():
        before = total.pop(key, (0, 0, 0))
        if played := played + before[PLAYED]:
            total[key] = [played, won + before[WON], lost + before[LOST]]
    return total


def record(counts: Counts, key: str) -> Record:
    return Record(*counts.get(key, ()))


def best_partners(counts: Counts, most: int) -> list[tuple[str, Record]]:
    """By the share won, with two wins and two losses added so that one lucky match is not best."""

    def merit(key: str) -> tuple[float, int, str]:
        played, won, _ = counts[key]
        return -(won + 2) / (played + 4), -played, key

    keys = sorted((key for key in counts if key[0] == WITH and counts[key][WON]), key=merit)
    return [(key[1:], record(counts, key)) for key in keys[:most]]


def most_met(counts: Counts, most: int) -> list[tuple[str, Record]]:
    met = sorted((-own[PLAYED], key) for key, own in counts.items() if key[0] == AGAINST)
    return [(key[1:], record(counts, key)) for _, key in met[:most]]
