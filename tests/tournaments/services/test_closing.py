"""Closing early leaves things as they are, and reopening goes on from there."""

import pytest

from tests.tournaments.services.event import DOUBLE, SINGLE, Event, swiss
from tournaments import selectors, services


def close(event):
    event.do(services.close_tournament, event.tournament, void_open=True)
    return event


def reopen(event):
    event.do(services.reopen_tournament, event.tournament)
    return event


def standings(event):
    return [(row.entry.seed, row.place, row.still_in, row.wins) for row in event.standings()]


def after_five_matches(cast, **options):
    event = Event(cast, 6, DOUBLE, **options).start()
    for _ in range(5):
        event.score(event.ready()[0], [100, 40])
    return event


def test_closing_a_knockout_changes_no_place_and_gives_no_bye(cast):
    event = after_five_matches(cast)
    before, byes = standings(event), event.meetings(status="bye")
    close(event)
    assert (event.status, event.ready()) == ("finished", [])
    assert selectors.current_round(event.tournament).number == 3
    assert (standings(event), event.meetings(status="bye")) == (before, byes)


@pytest.mark.parametrize("play", ["table", "online"])
def test_reopening_a_knockout_opens_the_same_matches(cast, play):
    event = after_five_matches(cast, play=play)
    before = [(table.key, table.number, table.names) for table in event.ready()]
    assert reopen(close(event)).status == "running"
    assert [(table.key, table.number, table.names) for table in event.ready()] == before
    assert all(bool(table.match_id) == (play == "online") for table in event.ready())
    assert event.play_out().places()[1] == 1


def test_a_closing_by_mistake_loses_no_hand_from_a_pad(cast):
    event = Event(cast, 2, SINGLE).start()
    final = event.pairing(event.table(1))
    event.do(services.add_hand, final, [30, 0], 0)
    reopen(close(event))
    assert selectors.score_pad(final).totals == [30, 0]


def test_a_match_that_was_void_before_the_closing_stays_void(cast):
    event = Event(cast, 4, SINGLE).start()
    event.do(services.void_table, event.pairing(event.table(2, 3)))
    assert reopen(close(event)).meetings(status="ready") == [(1, 4)]


def test_a_late_sheet_counts_in_a_closed_knockout_and_gives_no_bye(cast):
    event = close(Event(cast, 4, SINGLE).start())
    event.beat(1, 4)
    assert (event.status, event.tables(key="F1")[0].status) == ("finished", "waiting")


@pytest.mark.parametrize(("rounds", "in_play"), [(2, 2), (1, 1)])
def test_a_reopened_swiss_draws_its_next_round_or_else_finishes_its_last(cast, rounds, in_play):
    event = reopen(close(Event(cast, 4, swiss(rounds)).start()))
    assert [table.round for table in event.ready()] == [in_play] * 2


@pytest.mark.parametrize("stages", [[SINGLE], [DOUBLE], [swiss(1), SINGLE]])
def test_an_event_has_a_winner_only_once_it_is_played_to_its_end(cast, stages):
    event = Event(cast, 4, *stages).start()
    event.play_round()
    assert selectors.winners(event.tournament) == selectors.winners(close(event).tournament) == []
    assert selectors.winners(reopen(event).play_out().tournament)


def test_a_club_night_that_is_cut_short_is_won_by_its_leader(cast):
    event = Event(cast, 2, swiss(3)).start()
    event.beat(2, 1)
    assert [entry.seed for entry in selectors.winners(close(event).tournament)] == [2]


def test_closing_before_the_match_for_third_place_leaves_the_champion(cast):
    event = Event(cast, 4, SINGLE | {"third_place": True}).start()
    event.play_round()
    event.beat(2, 1)
    assert [entry.seed for entry in selectors.winners(close(event).tournament)] == [2]


def test_byes_alone_make_no_champion(cast):
    event = Event(cast, 3, SINGLE).start()
    event.do(services.void_table, event.pairing(event.table(2, 3)))
    assert (event.status, selectors.winners(event.tournament)) == ("finished", [])
