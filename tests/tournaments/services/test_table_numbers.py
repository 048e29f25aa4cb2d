"""A match takes the lowest free table when it opens."""

import pytest

from tests.tournaments.services.event import DOUBLE, PARTNERSHIP, SINGLE, Event, refused, swiss
from tournaments import selectors, services


def numbers(tables):
    return {table.key: table.number for table in tables}


def test_twenty_pairs_open_at_tables_one_to_eight(cast):
    event = Event(cast, 20, SINGLE, rules=PARTNERSHIP).start()
    assert [table.number for table in event.ready()] == [1, 2, 3, 4, 5, 6, 7, 8]
    assert [table.round for table in event.ready()] == [1, 1, 1, 1, 2, 2, 2, 2]
    assert not any(table.has_table for table in event.tables() if not table.is_open)


@pytest.mark.parametrize("stage", [SINGLE, DOUBLE])
def test_each_match_takes_the_lowest_table_that_is_free_and_nobody_is_moved(cast, stage):
    event = Event(cast, 11, stage).start()
    while ready := event.ready():
        ending = ready[len(ready) // 2]
        staying = numbers(table for table in ready if table != ending)
        event.score(ending, [100, 40])
        now = numbers(event.ready())
        free = [number for number in range(1, 12) if number not in staying.values()]
        opened = [number for key, number in now.items() if key not in staying]
        assert staying.items() <= now.items()
        assert opened == free[: len(opened)]
    assert event.status == "finished"


def test_a_cleared_match_keeps_its_table_unless_others_sit_there(cast):
    event = Event(cast, 4, swiss(2)).start()
    event.play_round()
    event.score(event.ready()[0], [100, 0])
    for table in event.tables(round__number=1)[::-1]:
        event.do(services.reopen_table, event.pairing(table), supersedes=1)
    assert [(table.round, table.number) for table in event.ready()] == [(1, 3), (1, 1), (2, 2)]


def test_a_match_that_has_to_wait_again_gives_its_table_up(cast):
    event = Event(cast, 4, SINGLE).start()
    event.play_round()
    event.do(services.reopen_table, event.pairing(event.table(1, 4)), supersedes=1)
    assert numbers(event.ready()) == {"W1-1": 1}
    assert not event.tables(key="F1")[0].has_table


def test_a_table_that_had_two_matches_in_a_round_needs_a_key(cast):
    event = Event(cast, 6, SINGLE).start()
    for winner, loser in [(4, 5), (1, 4), (3, 6)]:
        event.beat(winner, loser)
    second = event.round(2)
    assert selectors.find_pairing(second, 1).key == "W2-2"
    assert selectors.find_pairing(second, 1, settled=True).key == "W2-1"
    event.beat(2, 3)
    with refused("several_matches") as caught:
        selectors.find_pairing(second, 1)
    assert str(caught.value).endswith("Name one: W2-1, W2-2.")


def test_a_note_on_the_draw_names_the_table_and_not_the_position(cast):
    event = Event(cast, 3, SINGLE)
    event.do(services.keep_apart, event.tournament, [event.entries[2], event.entries[3]])
    (note,) = selectors.round_sheet(event.start().round(1)).notes
    assert (note.code, note.table) == ("not_kept_apart", 1)
