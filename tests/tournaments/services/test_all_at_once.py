"""A round robin whose rounds are all open from the start."""

from itertools import combinations

import pytest

from games.base.refusals import AgainstRules, Refusal
from tests.tournaments.services.event import ANY_ORDER, SINGLE, Event, refused, seeds, swiss
from tournaments import selectors, services
from tournaments.accounts.callers import Caller
from tournaments.formats import FORMATS, TableShape, check_entries


def test_every_round_is_published_together_with_its_own_tables_and_no_clock(cast):
    event = Event(cast, 5, ANY_ORDER, auto_pair=False, round_minutes=30).start()
    assert [len(sheet.tables) for sheet in event.draft().opening] == [2] * 5
    event.publish()
    tables = event.ready()
    assert sorted(sorted(seeds(each)) for each in tables) == [
        *map(list, combinations(range(1, 6), 2))
    ]
    assert [each.number for each in tables] == [1, 2] * 5
    assert {each.ends_at for each in tables} == {None}


def test_tables_are_settled_in_any_order_and_the_next_stage_waits_for_the_last(cast):
    event = Event(cast, 4, ANY_ORDER, SINGLE | {"advance": 2}).start()
    first, *others = event.ready()
    for table in reversed(others):
        event.beat(*sorted(seeds(table)))
    assert [each.id for each in event.ready()] == [first.id]
    event.beat(*sorted(seeds(first)))
    assert event.meetings(stage__number=2) == [(1, 2)]


def test_a_swap_in_the_draft_reaches_every_round(cast):
    event = Event(cast, 4, ANY_ORDER, auto_pair=False).start()

    def drafted():
        return [seeds(table) for sheet in event.draft().opening for table in sheet.tables]

    before, swap = drafted(), {1: 3, 3: 1}
    entries = (event.entries[1], event.entries[3])
    event.do(services.swap_in_draft, event.tournament, event.draft().version, *entries)
    assert drafted() == [tuple(swap.get(seed, seed) for seed in table) for table in before]


def test_the_rounds_are_taken_back_together_until_any_table_has_begun(cast):
    event = Event(cast, 4, ANY_ORDER).start()
    event.do(services.withdraw_round, event.round(1))
    assert (event.tables(), len(event.draft().opening)) == ([], 3)
    event.publish()
    event.score(event.ready()[-1], [100, 0])
    with refused("already_begun"):
        event.do(services.withdraw_round, event.round(1))


def test_a_withdrawal_gives_walkovers_everywhere_and_reinstating_takes_them_back(cast):
    event = Event(cast, 4, ANY_ORDER).start()
    event.beat(1, 2)
    event.score(event.table(1, 3), absent_entries=[event.entries[1]])
    event.do(services.withdraw_entry, event.entry(1))
    assert [event.table(1, n).result.kind for n in (2, 3, 4)] == ["played", "forfeit", "forfeit"]
    event.do(services.reinstate_entry, event.entry(1))
    assert [event.table(1, n).is_open for n in (2, 3, 4)] == [False, False, True]


def test_those_who_are_checked_out_keep_all_their_tables(cast):
    event = Event(cast, 4, swiss(1), ANY_ORDER).start()
    away = [event.entries[1], event.entries[2]]
    event.do(services.check_in, event.tournament, away, present=False)
    event.play_round()
    assert len(event.ready()) == 6


def test_a_latecomer_is_refused_even_by_an_odd_field(cast):
    event = Event(cast, 3, ANY_ORDER).start()
    with pytest.raises(Refusal, match="no free place"):
        event.enter()


def test_online_a_match_is_dealt_once_both_sides_are_ready(cast):
    event = Event(cast, 4, ANY_ORDER, play="online").start()
    table = event.ready()[-1]

    def say(own, **options):
        player = Caller(player_id=table.player_ids[own][0])
        services.say_ready(player, event.pairing(table), **options)
        return [each.id for each in event.ready() if each.match_id]

    assert say(0) == say(0) == say(0, ready=False) == say(1) == say(1, side=0) == []
    assert say(0) == say(1) == [table.id]
    (current,) = selectors.current_tables(Caller(player_id=table.player_ids[0][0]))
    assert current.id == table.id
    with refused("already_begun"):
        say(0, ready=False)


def test_a_bot_is_always_ready(cast):
    event = Event(cast, 1, ANY_ORDER, play="online")
    event.enter(bot="greedy")
    table = event.start().table(1)
    assert table.awaits_sides
    services.say_ready(Caller(player_id=event.player(1)), event.pairing(table))
    assert event.table(1).match_id


def test_a_field_that_would_open_too_many_tables_is_refused():
    check_entries([FORMATS["round_robin"](all_at_once=True)], 140, TableShape())
    with pytest.raises(AgainstRules, match="all_at_once"):
        check_entries([FORMATS["round_robin"](all_at_once=True)], 150, TableShape())
