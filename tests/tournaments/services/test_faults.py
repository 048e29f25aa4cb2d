"""Faults that other tournament tools have shipped, each with its right answer."""

import pytest

from tests.support.work import run_task
from tests.tournaments.services.event import (
    DOUBLE,
    ROUND_ROBIN,
    SINGLE,
    Event,
    arrange,
    refused,
    seeds,
    swiss,
)
from tournaments import selectors, services
from tournaments.accounts.callers import Caller


def test_a_loser_who_meets_a_bye_moves_on_with_no_action_from_anyone(cast):
    event = Event(cast, 7, DOUBLE).start()
    event.beat(4, 5)
    own = [(table.key, table.status) for table in event.tables() if 5 in seeds(table)]
    assert [status for _, status in own] == ["finished", "bye", "waiting"]
    assert [key[:2] for key, _ in own] == ["W1", "L1", "L2"]


def test_a_slot_fed_by_a_bye_and_an_undecided_match_stays_undecided(cast):
    event = Event(cast, 7, DOUBLE).start()
    (first_of_losers,) = event.tables(key="L1-1")
    assert (first_of_losers.status, seeds(first_of_losers)) == ("waiting", ())
    assert event.table(1).status == "waiting"


@pytest.mark.parametrize(("finals", "matches"), [([1], 6), ([2, 1], 7), ([2, 2], 7)])
def test_a_double_elimination_of_four_has_a_second_final_only_if_needed(cast, finals, matches):
    event = Event(cast, 4, DOUBLE).start()
    for winner, loser in [(1, 4), (2, 3), (1, 2), (3, 4), (2, 3)]:
        event.beat(winner, loser)
    for winner in finals:
        (final,) = event.ready()
        event.score(final, [100 * (seed == winner) for seed in seeds(final)])
    assert event.status == "finished"
    assert [table.status for table in event.tables()] == ["finished"] * matches
    assert event.places() == {finals[-1]: 1, 3 - finals[-1]: 2, 3: 3, 4: 4}


def test_with_both_sides_of_one_semi_final_absent_the_other_winner_is_champion(cast):
    event = Event(cast, 4, SINGLE).start()
    event.score(event.table(1, 4), absent=[True, True])
    event.beat(3, 2)
    assert event.status == "finished"
    assert event.places() == {3: 1, 1: 3, 2: 3, 4: 3}


def test_one_who_withdraws_from_a_double_elimination_gives_each_opponent_a_walkover(cast):
    event = Event(cast, 4, DOUBLE).start()
    event.do(services.withdraw_entry, event.entry(1))
    event.play_out()
    kinds = [table.result.kind for table in event.tables() if 1 in seeds(table)]
    assert kinds == ["forfeit", "forfeit"]
    assert (event.status, event.places()) == ("finished", {2: 1, 3: 2, 4: 3, 1: 4})


def test_swapping_two_unplayed_seeds_leaves_the_other_results(cast):
    event = Event(cast, 7, SINGLE).start()
    event.beat(4, 5)
    event.do(services.swap_seeds, event.tournament, event.entries[1], event.entries[6])
    assert event.meetings(status="ready") == [(2, 7), (3, 1), (6, 4)]
    assert event.table(4, 5).scores == [100, 40]
    with refused("already_begun"):
        event.do(services.swap_seeds, event.tournament, event.entries[4], event.entries[2])
    assert event.play_out().places()[1] == 1


def test_a_swiss_that_has_run_out_of_new_opponents_takes_one_rematch_and_says_so(cast):
    event = Event(cast, 6, swiss(4), auto_pair=False).start()
    for shift in range(3):
        arrange(event, *[(top, 4 + (top + shift) % 3) for top in (1, 2, 3)])
        event.play_round()
    sheet = event.draft().sheet
    assert sum(min(seeds(table)) <= 3 < max(seeds(table)) for table in sheet.tables) == 1
    assert [note.code for note in sheet.notes].count("rematch") == 1


def test_the_pairing_task_run_twice_draws_one_round(cast):
    event = Event(cast, 4, swiss(3))
    services.start_tournament(event.caller, event.tournament)
    for _ in range(2):
        run_task("tournaments.catch_up", [str(event.id)])
    assert event.tournament.rounds.count() == 1


def test_a_tournament_with_one_table_open_is_not_finished(cast):
    event = Event(cast, 4, swiss(1)).start()
    first, second = event.ready()
    event.score(first, [100, 0])
    event.score(event.tables()[0], [100, 10])
    services.catch_up(event.id)
    assert event.status == "running"
    event.score(second, [100, 0])
    assert event.status == "finished"


@pytest.mark.parametrize("stage", [swiss(3), ROUND_ROBIN, SINGLE, DOUBLE])
def test_when_everyone_has_withdrawn_there_are_no_pairings(cast, stage):
    event = Event(cast, 4, stage, auto_pair=False).start()
    for seed in event.entries:
        event.do(services.withdraw_entry, event.entry(seed))
    assert (event.tables(), event.draft(), event.status) == ([], None, "finished")


def test_level_records_meet(cast):
    event = Event(cast, 8, swiss(3), auto_pair=False).start()
    for meetings in ([(1, 5), (2, 6), (3, 7), (4, 8)], [(1, 3), (2, 4), (5, 7), (6, 8)]):
        arrange(event, *meetings)
        event.play_round()
    assert [event.row(seed).wins for seed in (1, 2, 7, 8)] == [2, 2, 0, 0]
    drawn = [set(seeds(table)) for table in event.draft().sheet.tables]
    assert {1, 2} in drawn
    assert {7, 8} in drawn


def test_one_who_joins_in_round_two_was_absent_from_round_one(cast):
    event = Event(cast, 4, swiss(2)).start()
    event.enter()
    event.play_round()
    first = event.row(5).rounds[0]
    assert (first.round, first.outcome, first.points_for) == (1, "absent", 0)
    assert event.table(5).round == 2
    assert event.row(5).losses == 0


def test_an_unconfirmed_report_affects_neither_the_draw_nor_the_standings(cast, settle):
    event = Event(cast, 2, swiss(2)).start()
    before = event.standings()
    services.enter_result(Caller(player_id=event.player(1)), event.pairing(event.table(1)), [9, 0])
    settle()
    assert event.standings() == before
    assert selectors.published_rounds(event.tournament).count() == 1


def test_a_circle_of_wins_goes_to_the_mini_table_and_then_the_next_metric(cast):
    event = Event(cast, 4, ROUND_ROBIN | {"metrics": ["wins", "head_to_head", "difference"]})
    scores = {(1, 2): 90, (2, 3): 10, (3, 1): 50, (1, 4): 0, (2, 4): 0, (3, 4): 0}
    event.start()
    while ready := event.ready():
        for (winner, loser), lost_with in scores.items():
            if {winner, loser} in [set(seeds(table)) for table in ready]:
                event.beat(winner, loser, by=(100, lost_with))
    rows = [(row.entry.seed, row.decided_by) for row in event.standings()]
    assert rows == [(2, None), (1, "difference"), (3, None), (4, "wins")]


def test_a_play_off_between_two_tied_entries_does_not_reorder_their_group(cast):
    metrics = ["wins", "head_to_head"]
    event = Event(cast, 2, ROUND_ROBIN | {"metrics": metrics}, SINGLE | {"advance": 2}).start()
    event.score(event.table(1, 2), [80, 80])
    first, second = order = list(event.places(stage=1))
    assert event.row(second, stage=1).decided_by == "lot"
    event.beat(second, first)
    assert list(event.places(stage=1)) == order
    assert list(event.places()) == [second, first]


def test_a_table_that_nobody_comes_to_is_made_void_and_the_next_round_is_drawn(cast):
    event = Event(cast, 4, swiss(2)).start()
    played, empty = event.ready()
    event.score(played, [100, 0])
    event.do(services.void_table, event.pairing(empty))
    assert [table.round for table in event.ready()] == [2, 2]
    assert [(event.row(seed).wins, event.row(seed).losses) for seed in seeds(empty)] == [(0, 0)] * 2


def test_level_entries_who_miss_the_cut_share_a_place(cast):
    event = Event(cast, 6, swiss(1), SINGLE | {"advance": 2}).start().play_out()
    rows = event.standings()
    assert [row.place for row in rows] == [1, 2, 3, 4, 4, 4]
    assert [row.decided_by for row in rows[2:]] == ["stage", "wins", None, None]
