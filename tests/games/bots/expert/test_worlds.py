from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.bots.expert.worlds import Tally, first, share, some, union

MANY = first(20_000)


def tally(numbers):
    return Tally.of((number, 1 << world) for world, number in enumerate(numbers))


def numbers(tally, count):
    return [tally.total(1 << world) for world in range(count)]


@settings(max_examples=40)
@given(st.lists(st.tuples(st.integers(0, 300), st.integers(0, 40)), min_size=1, max_size=12))
def test_a_tally_does_in_every_world_what_integers_do(pairs):
    big, small = (tally(column) for column in zip(*pairs, strict=True))
    count, worlds = len(pairs), first(len(pairs))
    assert numbers(big + small, count) == [a + b for a, b in pairs]
    assert numbers(big.less(small), count) == [max(a - b, 0) for a, b in pairs]
    assert numbers(small.less(big), count) == [max(b - a, 0) for a, b in pairs]
    assert numbers(big.map(lambda a: a % 7, worlds), count) == [a % 7 for a, _ in pairs]
    assert [big.below(small) >> world & 1 for world in range(count)] == [a < b for a, b in pairs]
    assert len(set(numbers(big + big.inverted(worlds), count))) == 1


def test_a_tally_adds_the_numbers_that_share_a_world():
    assert numbers(Tally.of([(7, 0b011), (9, 0b110), (0, 0b111)]), 4) == [7, 16, 9, 0]


def test_a_coarse_tally_keeps_its_mean_in_proportion():
    coarse = Tally.of([(0b1010110, MANY)]).coarse(2, MANY, Random(0))
    assert coarse.total(MANY) / 20_000 * 32 == pytest.approx(0b1010110, abs=0.5)


@pytest.mark.parametrize("chance", [0, 0.25, 0.5, 0.8125, 1])
def test_some_worlds_are_picked_with_the_chance_asked_for(chance):
    assert some(MANY, chance, Random(0)).bit_count() / 20_000 == pytest.approx(chance, abs=0.01)


def test_shares_cover_the_worlds_once_and_about_evenly():
    sizes = [part.bit_count() for part in share(MANY, 5, Random(0))]
    assert union(share(MANY, 5, Random(0))) == MANY
    assert sum(sizes) == 20_000
    assert all(3_500 < size < 4_500 for size in sizes)
