import pytest
from django.db import DatabaseError, connection, transaction

from tests.tournaments.services.event import PARTNERSHIP, TRAINS, Event, refused, seeds, swiss
from tournaments import selectors, services
from tournaments.accounts.callers import Caller


@pytest.fixture
def event(cast):
    """Table 1 is 1 against 3, and table 2 is 2 against 4."""
    return Event(cast, 4, swiss(1)).start()


def as_seed(event, seed):
    return Caller(player_id=event.player(seed))


def report(event, seed, scores, **options):
    pairing = event.pairing(event.table(1))
    return services.enter_result(as_seed(event, seed), pairing, scores, **options)


def figures(event, seed):
    row = event.row(seed)
    return row.wins, row.ties, row.losses, row.points_for, row.points_against


def test_the_best_score_wins_below_the_target_and_equal_scores_tie(event):
    event.score(event.table(1), [31, 64])
    event.score(event.table(2), [55, 55])
    assert [figures(event, seed) for seed in (3, 2)] == [(1, 0, 0, 64, 31), (0, 1, 0, 55, 55)]


@pytest.mark.parametrize(
    ("entered", "code"),
    [
        ({"scores": [100, -1]}, "invalid_scores"),
        ({"scores": [100]}, "invalid_scores"),
        ({"scores": [10**12, 0]}, "invalid_scores"),
        ({}, "scores_required"),
        ({"absent": [False, False]}, "scores_required"),
        ({"absent": [True]}, "invalid_absent"),
        ({"scores": [1, 0], "reason": "x" * 501}, "bad_reason"),
        ({"scores": [1, 0], "supersedes": 3}, "stale"),
    ],
)
def test_bad_results_store_nothing(event, entered, code):
    with refused(code):
        event.score(event.table(1), **entered)
    assert not selectors.result_history(event.pairing(event.table(1)))


def test_a_repeat_changes_nothing_and_a_correction_names_what_it_supersedes(event):
    table = event.table(1)
    assert [event.score(table, [100, 9]).number for _ in range(2)] == [1, 1]
    with refused("stale"):
        event.score(table, [9, 100])
    assert event.score(table, [9, 100], supersedes=1, reason="Backwards").number == 2
    with refused("stale"):
        event.score(table, [50, 100], supersedes=1)
    assert event.log()[-1] == "Round 1, table 1: corrected to 9–100."


def test_a_report_counts_once_an_opponent_sends_the_same(event):
    assert [report(event, 1, [100, 20]).number for _ in range(2)] == [1, 1]
    assert event.table(1).status == "ready"
    assert report(event, 3, [100, 20]).confirmed
    assert event.table(1).scores == [100, 20]
    with refused("organisers_only"):
        report(event, 3, [20, 100], supersedes=2)


def test_different_reports_are_a_dispute_until_one_gives_way(event):
    report(event, 1, [100, 20])
    report(event, 3, [100, 60])
    assert event.table(1).disputed
    assert selectors.next_step(event.caller, event.tournament).code == "settle_dispute"
    report(event, 1, [100, 60])
    assert (event.table(1).disputed, event.table(1).scores) == (False, [100, 60])


def test_an_organiser_confirms_the_report_that_they_saw(event):
    pairing = event.pairing(event.table(1))
    report(event, 1, [100, 20])
    report(event, 1, [100, 30])
    with refused("stale"):
        services.confirm_report(event.caller, pairing, 1)
    assert [services.confirm_report(event.caller, pairing, 2).number for _ in range(2)] == [3, 3]
    assert event.table(1).scores == [100, 30]


def test_a_partner_cannot_confirm_and_another_table_cannot_report(cast):
    event = Event(cast, 8, swiss(1), rules=PARTNERSHIP, partnering="rotating").start()
    for entry in event.table(1).sides[0]:
        assert not report(event, entry.seed, [200, 0]).confirmed
    with refused("not_your_table"):
        report(event, seeds(event.ready()[1])[0], [200, 0])


def test_a_forfeit_is_a_bye_for_one_and_a_loss_by_the_target_for_the_other(cast):
    event = Event(cast, 2, swiss(1), bye_points=70).start()
    event.score(event.table(1), absent=[True, False])
    assert [figures(event, seed) for seed in (1, 2)] == [(0, 0, 1, 0, 100), (1, 0, 0, 70, 0)]


def test_with_rotating_partners_only_the_absentee_loses(cast):
    event = Event(cast, 4, swiss(1), rules=PARTNERSHIP, partnering="rotating").start()
    event.score(event.table(1), absent_entries=[event.entries[4]])
    assert [figures(event, seed) for seed in (1, 2, 3)] == [(1, 0, 0, 100, 0)] * 3
    assert figures(event, 4) == (0, 0, 1, 0, 200)


@pytest.mark.parametrize("play", ["table", "online"])
def test_a_player_on_a_bye_may_take_an_absentees_seat(cast, play):
    event = Event(cast, 5, swiss(1), rules=PARTNERSHIP, partnering="rotating", play=play).start()
    pairing = event.pairing(event.table(1))
    with refused("not_on_a_bye"):
        event.do(services.take_seat, pairing, event.entries[1], event.entries[2])
    event.do(services.take_seat, pairing, event.entries[1], event.entries[5])
    if play == "online":
        assert pairing.match.seatings.get(number=0, until_seq=None).player_id == event.player(5)
    event.beat(5, 2, by=(210, 30))
    assert [figures(event, seed) for seed in (5, 1)] == [(1, 0, 0, 210, 30), (0, 0, 1, 0, 200)]


def test_at_a_table_of_three_the_others_play_on_and_the_absentee_is_charged_the_worst(cast):
    event = Event(cast, 3, swiss(1), rules=TRAINS).start()
    with refused("scores_required"):
        event.score(event.table(1), absent=[True, False, False])
    event.score(event.table(1), [0, 80, 20], absent=[True, False, False])
    assert event.table(1).places == [3, 2, 1]
    assert [event.row(seed).points_for for seed in seeds(event.table(1))] == [80, 80, 20]


def test_a_cleared_table_is_played_again(event):
    event.play_out()
    event.do(services.reopen_table, event.pairing(event.table(1)), supersedes=1)
    assert (event.status, figures(event, 1)) == ("running", (0, 0, 0, 0, 0))
    event.beat(3, 1)
    assert event.status == "finished"


def test_the_pad_counts_to_the_target_with_undo(event):
    pairing, player = event.pairing(event.table(1)), as_seed(event, 3)
    with refused("nothing_to_undo"):
        services.undo_hand(player, pairing, 0)
    services.add_hand(player, pairing, [60, 0], 0)
    with refused("stale"):
        services.add_hand(event.caller, pairing, [60, 0], 0)
    assert services.add_hand(player, pairing, [41, 0], 1).complete
    with refused("match_won"):
        services.add_hand(player, pairing, [0, 5], 2)
    services.undo_hand(player, pairing, 2)
    pad = services.add_hand(player, pairing, [0, 41], 3)
    assert (pad.hands, pad.totals, pad.complete) == ([[60, 0], [0, 41]], [60, 41], False)


def test_a_penalty_takes_points_but_not_the_win_and_can_be_revoked(event):
    event.beat(1, 3, by=(100, 90))
    with refused("reason_required"):
        event.do(services.give_penalty, event.entry(1), 25, " ")
    penalty = event.do(services.give_penalty, event.entry(1), 25, "Signalling")
    assert (figures(event, 1), figures(event, 3)) == ((1, 0, 0, 75, 90), (0, 0, 1, 90, 100))
    event.do(services.revoke_penalty, event.tournament, penalty.id)
    assert event.row(1).points_for == 100


def test_a_reason_can_be_erased_though_its_result_cannot(event):
    event.score(event.table(1), absent=[True, False], reason="Ada is ill")

    def latest():
        return selectors.log_lines(selectors.log_entries(event.caller, event.tournament)[:2])

    (line, _) = latest()
    assert (line.actor, line.reason) == ("olga", "Ada is ill")
    event.do(services.erase_reason, event.tournament, line.reason_id)
    assert [line.reason for line in latest()] == ["", ""]


@pytest.mark.parametrize("table", ["result", "handscore", "logentry"])
@pytest.mark.parametrize("change", ["UPDATE {} SET number = number + 100", "DELETE FROM {}"])
def test_the_database_refuses_to_rewrite_the_past(event, table, change):
    services.add_hand(event.caller, event.pairing(event.table(1)), [9, 0], 0)
    event.beat(1, 3)
    with pytest.raises(DatabaseError, match="append-only"), transaction.atomic():
        connection.cursor().execute(change.format(f"tournaments_{table}"))


def test_one_entrys_standing_is_its_row_of_the_whole(event):
    event.beat(3, 1)
    assert selectors.standing_of(event.tournament, event.entries[1]) == event.row(1)
    assert selectors.standing_of(event.tournament, event.id) is None


def test_likely_slips_are_pointed_out_beforehand(event):
    found = selectors.consequences(event.caller, event.pairing(event.table(1)), [1000, 20])
    assert [str(slip) for slip in found.slips] == ["1000 is more than twice the target of 100."]


def test_a_table_that_closes_while_the_open_ones_are_read_keeps_its_sides(event):
    closing = [event.table(1)]

    def close_before_the_seats_are_read(execute, sql, *rest):
        if "tournaments_seat" in sql and closing:
            event.score(closing.pop(), [100, 40])
        return execute(sql, *rest)

    with connection.execute_wrapper(close_before_the_seats_are_read):
        listed = event.ready()
    assert (closing, [seeds(table) for table in listed]) == ([], [(1, 3), (2, 4)])
