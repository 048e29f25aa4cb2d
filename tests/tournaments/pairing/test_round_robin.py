import json
from collections import Counter
from itertools import combinations, product
from pathlib import Path

import pytest

from tournaments.pairing import Draw, round_robin_draw, round_robin_rounds, snake_groups

BERGER = json.loads((Path(__file__).parents[2] / "cases" / "berger.json").read_text())


def seeds(entries):
    return list(range(1, entries + 1))


def schedule(groups, withdrawn=(), **options):
    rounds = seeds(round_robin_rounds(groups, **options))
    return [round_robin_draw(groups, n, withdrawn=withdrawn, **options) for n in rounds]


def tables_of(draws):
    return [table for draw in draws for table in draw.tables]


def everyone_in(draw):
    return sorted(
        [*draw.byes, *(entry for table in draw.tables for side in table for entry in side)]
    )


@pytest.mark.parametrize("entries", BERGER)
def test_agrees_with_the_berger_tables(entries):
    draws = schedule([seeds(int(entries))])
    assert [[[a, b] for (a,), (b,) in draw.tables] for draw in draws] == BERGER[entries]


@pytest.mark.parametrize("entries", range(2, 16))
def test_everyone_meets_once_and_an_odd_field_sits_out_in_turn(entries):
    draws = schedule([seeds(entries)])
    met = sorted(tuple(sorted(a + b)) for a, b in tables_of(draws))
    assert met == list(combinations(seeds(entries), 2))
    assert all(everyone_in(draw) == seeds(entries) for draw in draws)
    assert sorted(entry for draw in draws for entry in draw.byes) == seeds(entries) * (entries % 2)


def test_the_second_cycle_changes_sides():
    draws = schedule([seeds(4)], cycles=2)
    assert tables_of(draws[3:]) == [table[::-1] for table in tables_of(draws[:3])]


def test_groups_are_snake_seeded():
    assert snake_groups(seeds(10), 3) == [[1, 6, 7], [2, 5, 8], [3, 4, 9, 10]]


def test_groups_play_among_themselves_and_a_small_one_finishes_early():
    small, large = groups = snake_groups(seeds(9), 2)[::-1]
    draws = schedule(groups)
    assert [everyone_in(draw) for draw in draws] == [seeds(9)] * 3 + [large] * 2
    assert all((a in small) == (b in small) for (a,), (b,) in tables_of(draws))


def test_the_opponent_of_a_withdrawn_entry_sits_out():
    assert round_robin_draw([seeds(4)], 1, withdrawn=[4]) == Draw((((2,), (3,)),), byes=(1,))


@pytest.mark.parametrize("gone", [[1], [1, 2], [2, 5, 7], [1, 2, 3, 4], seeds(12)])
def test_rotating_players_fill_what_tables_they_can_after_withdrawals(gone):
    for draw in schedule([seeds(12)], withdrawn=gone, rotating=True):
        assert everyone_in(draw) == [entry for entry in seeds(12) if entry not in gone]
        assert len(draw.byes) == -len(gone) % 4


@pytest.mark.parametrize(("entries", "rotating"), [(0, False), (1, False), (2, True), (3, True)])
def test_too_few_for_a_table_play_no_rounds(entries, rotating):
    assert round_robin_rounds([seeds(entries)], rotating=rotating) == 0
    assert round_robin_draw([seeds(entries)], 1, rotating=rotating) == Draw()


@pytest.mark.parametrize("players", [*range(4, 22), 24, 33])
def test_rotating_partners_never_repeat_and_opponents_are_spread(players):
    draws = schedule([seeds(players)], rotating=True)
    assert all(everyone_in(draw) == seeds(players) for draw in draws)
    partners = [tuple(sorted(side)) for table in tables_of(draws) for side in table]
    assert len(set(partners)) == len(partners)
    matches = Counter(player for side in partners for player in side)
    missed = {0: 0, 1: 0, 2: 1, 3: 2}[players % 4]
    assert matches == dict.fromkeys(seeds(players), players - 1 - missed)

    opposed = Counter(frozenset(pair) for table in tables_of(draws) for pair in product(*table))
    times = {opposed[frozenset(pair)] for pair in combinations(seeds(players), 2)}
    assert times <= ({2} if not missed and players < 24 else {1, 2, 3})


def test_a_rotating_schedule_never_changes_under_a_running_tournament():
    assert round_robin_draw([seeds(10)], 2, rotating=True) == Draw(
        (((4, 8), (3, 10)), ((7, 9), (5, 6))), byes=(1, 2)
    )
