"""What the score pad means for the reports and the result of its table."""

import pytest

from tests.tournaments.services.event import SINGLE, TRAINS, Event, refused, seeds, swiss
from tournaments import selectors, services
from tournaments.accounts.callers import Caller

TWO_HANDS = TRAINS | {"hands": 2}


def write(event, *hands):
    pairing = event.pairing(event.ready()[0])
    for points in hands:
        event.do(services.add_hand, pairing, points, selectors.score_pad(pairing).version)
    return pairing


def test_taking_a_hand_back_withdraws_the_report_and_play_goes_on(cast):
    event = Event(cast, 2, swiss(1), rules={"preset": "block", "target": 200}).start()
    ada, ben = (Caller(player_id=event.player(seed)) for seed in seeds(event.table(1)))
    pairing = write(event, [25, 0], [30, 0], [150, 0])
    report = services.enter_result(ada, pairing, [205, 0])
    services.undo_hand(ada, pairing, 3)
    assert event.table(1).reports == ()
    assert event.log()[-1] == "Round 1, table 1: withdrew the report."
    for confirmer in (ben, event.caller):
        for number in (report.number, report.number + 1):
            with refused("stale"):
                services.confirm_report(confirmer, pairing, number)
    assert services.add_hand(ben, pairing, [15, 0], 4).totals == [70, 0]
    assert not services.enter_result(ben, pairing, [205, 0]).confirmed


def test_a_report_from_before_a_table_was_cleared_cannot_be_confirmed(cast):
    event = Event(cast, 2, SINGLE).start()
    pairing = event.pairing(event.table(1))
    report = services.enter_result(Caller(player_id=event.player(1)), pairing, [100, 0])
    event.do(services.reopen_table, pairing)
    with refused("stale"):
        event.do(services.confirm_report, pairing, report.number)


@pytest.mark.parametrize("stage", [swiss(1), SINGLE], ids=["swiss", "knockout"])
def test_the_pads_hands_break_a_tie_as_mexican_trains_rules_say(cast, stage):
    event = Event(cast, 2, stage, rules=TWO_HANDS, table_size=2).start()
    pairing = write(event, [10, 0], [10, 20])
    assert selectors.score_pad(pairing).complete
    assert event.do(services.enter_result, pairing, [20, 20]).places == [2, 1]


def test_totals_that_are_not_the_pads_stay_a_tie(cast):
    event = Event(cast, 2, swiss(1), rules=TWO_HANDS, table_size=2).start()
    pairing = write(event, [10, 0], [10, 20])
    assert event.do(services.enter_result, pairing, [30, 30]).places == [1, 1]


@pytest.mark.parametrize(
    ("totals", "absent", "places"),
    [
        ([20, 20, 61], None, [2, 1, 3]),
        ([20, 20, 6], None, [3, 2, 1]),
        ([20, 20, 0], [False, False, True], [2, 1, 3]),
        ([20, 20, 20], None, [1, 1, 1]),
    ],
)
def test_a_third_players_total_does_not_undo_the_tie_break(cast, totals, absent, places):
    event = Event(cast, 3, swiss(1), rules=TWO_HANDS, table_size=3).start()
    pairing = write(event, [10, 0, 0], [10, 20, 60])
    assert event.do(services.enter_result, pairing, totals, absent=absent).places == places


def test_a_pad_that_is_short_of_its_hands_is_asked_about_until_time_is_called(cast):
    event = Event(cast, 2, swiss(1), rules=TWO_HANDS, table_size=2).start()
    write(event, [10, 0])

    def slips():
        pairing = event.pairing(event.table(1))
        return list(map(str, selectors.consequences(event.caller, pairing, [10, 0]).slips))

    assert slips() == ["The score pad has 1 of the 2 hands, and time has not been called."]
    event.do(services.call_time, event.round(1))
    assert slips() == []


def test_in_mid_round_of_mexican_train_those_without_a_result_are_not_first(cast):
    event = Event(cast, 6, swiss(1), rules=TRAINS, table_size=3).start()
    done, playing = event.ready()
    event.score(done, [30, 10, 20])
    assert [event.places()[seed] for seed in seeds(done)] == [3, 1, 2]
    assert [event.places()[seed] for seed in seeds(playing)] == [4, 4, 4]
    assert str(event.standings()[3].why) == "Still waiting for a result that the row above has."
