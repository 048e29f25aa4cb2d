"""Arithmetic on thousands of imagined deals at once.

Each imagined deal is a *world*, and a set of worlds is an integer with one bit for each. A fact
such as "seat 2 holds 3-5" is the set of worlds in which it is true, so a single `&` asks a
question of them all. That is what makes play-outs fast in pure Python.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, reduce
from itertools import zip_longest
from operator import or_
from random import Random
from typing import TypeAlias

Worlds: TypeAlias = int


def first(count: int) -> Worlds:
    """Worlds 0 to `count` - 1."""
    return (1 << count) - 1


def union(sets: Iterable[Worlds]) -> Worlds:
    return reduce(or_, sets, 0)


def without(worlds: Worlds, others: Worlds) -> Worlds:
    """The same as `worlds & ~others`, which is slower because it makes a negative number."""
    return worlds ^ (worlds & others)


def some(worlds: Worlds, chance: float, rng: Random) -> Worlds:
    """Each of `worlds` with the given chance, to the nearest sixteenth."""
    sixteenths = round(chance * 16)
    if sixteenths in (0, 16):
        return worlds if sixteenths else 0
    picked = 0
    for digit in range(4):
        if sixteenths >> digit & 1:
            picked |= rng.getrandbits(worlds.bit_length())
        elif picked:
            picked &= rng.getrandbits(worlds.bit_length())
    return picked & worlds


def share(worlds: Worlds, parts: int, rng: Random) -> list[Worlds]:
    """`worlds` split at random into about equal parts."""
    if parts == 1:
        return [worlds]
    half = parts // 2
    picked = some(worlds, half / parts, rng)
    return share(picked, half, rng) + share(worlds ^ picked, parts - half, rng)


@dataclass(frozen=True, slots=True)
class Tally:
    """A whole number in every world: `digits[k]` is the worlds where its binary digit k is 1."""

    digits: tuple[Worlds, ...] = ()

    @classmethod
    def of(cls, cases: Iterable[tuple[int, Worlds]]) -> "Tally":
        """In each world, the sum of the numbers whose worlds it is among."""
        digits: dict[int, Worlds] = defaultdict(int)
        for number, worlds in cases:
            for power in _ones(number):
                k, carry = power, worlds
                while carry:
                    digits[k], carry = digits[k] ^ carry, digits[k] & carry
                    k += 1
        return cls(tuple(digits[k] for k in range(max(digits, default=-1) + 1)))

    def __add__(self, other: "Tally") -> "Tally":
        digits, carry = [], 0
        for mine, theirs in zip_longest(self.digits, other.digits, fillvalue=0):
            either = mine ^ theirs
            digits.append(either ^ carry)
            carry = mine & theirs | either & carry
        return Tally((*digits, carry) if carry else tuple(digits))

    def less(self, other: "Tally") -> "Tally":
        """The difference, never below 0."""
        digits, borrow = [], 0
        for mine, theirs in zip_longest(self.digits, other.digits, fillvalue=0):
            either = mine ^ theirs
            digits.append(either ^ borrow)
            borrow = either & theirs | without(borrow, either)
        return Tally(tuple(without(digit, borrow) for digit in digits))

    def below(self, other: "Tally") -> Worlds:
        """The worlds in which this is the smaller number."""
        smaller = 0
        for mine, theirs in zip_longest(self.digits, other.digits, fillvalue=0):
            smaller ^= (smaller ^ theirs) & (mine ^ theirs)
        return smaller

    def inverted(self, worlds: Worlds) -> "Tally":
        """Each number taken from the same constant, which is at least the largest of them."""
        return Tally(tuple(worlds ^ digit for digit in self.digits))

    def within(self, worlds: Worlds) -> "Tally":
        """The same in `worlds`, and 0 in the rest."""
        return Tally(tuple(digit & worlds for digit in self.digits))

    def cases(self, worlds: Worlds) -> list[tuple[int, Worlds]]:
        """Each number that occurs in `worlds`, and where."""
        cases = [(0, worlds)]
        for k, digit in enumerate(self.digits):
            split = []
            for number, where in cases:
                if ones := where & digit:
                    split.append((number | 1 << k, ones))
                if zeros := where ^ ones:
                    split.append((number, zeros))
            cases = split
        return cases

    def map(self, rule: Callable[[int], int], worlds: Worlds) -> "Tally":
        """`rule` applied in each of `worlds`, and 0 in the rest."""
        return Tally.of((rule(number), where) for number, where in self.cases(worlds))

    def coarse(self, digits: int, worlds: Worlds, rng: Random) -> "Tally":
        """Only the leading digits, rounded at random so that means stay in proportion."""
        dropped = max(len(self.digits) - digits, 0)
        noise = Tally(tuple(some(worlds, 0.5, rng) for _ in range(dropped)))
        return Tally((self + noise).digits[dropped:])

    def total(self, worlds: Worlds) -> int:
        """The sum over `worlds`."""
        return sum((digit & worlds).bit_count() << k for k, digit in enumerate(self.digits))


@cache
def _ones(number: int) -> tuple[int, ...]:
    """Which binary digits of `number` are 1."""
    return tuple(k for k in range(number.bit_length()) if number >> k & 1)
