"""Time called, leaving, pausing and voiding."""

import pytest

from games.base.refusals import Conflict
from games.engine import (
    Abandon,
    CallTime,
    Forfeit,
    IllegalMove,
    Notice,
    Pause,
    Resume,
    Void,
    decide,
    legal_moves,
)
from tests.games.engine.tables import Table


def under_way(seats=2, preset="block", **options):
    return Table(preset, seats, **options).deal(*["6-6", "1-1", "2-2", "3-3"][:seats])


def test_when_time_is_called_the_hand_is_finished_and_the_best_score_wins():
    table = under_way().do(CallTime())
    assert (table.state.status, decide(table.state, CallTime())) == ("playing", [])
    assert table.play("6-6").state.places == (1, 2)


def test_a_tie_for_first_plays_on_after_time_is_called():
    table = Table("block").deal("6-6", "0-0").do(CallTime()).play("6-6")
    assert table.state.needs_deal
    assert table.deal("1-2", "6-6").play("6-6").state.places == (2, 1)


def test_time_called_between_hands_ends_the_match_at_once():
    assert under_way().play("6-6").do(CallTime()).state.places == (1, 2)


def test_with_two_sides_the_other_side_wins_whatever_the_score():
    table = under_way().play("6-6").deal("6-6", "1-1").play("resign", seat=0)
    assert (table.result, table.state.scores) == (("resigned", 1, [0, 0]), (2, 0))
    assert table.state.places == (2, 1)


def test_a_forfeit_loses_for_the_partner_too():
    table = under_way(4, "partnership").do(Forfeit(3))
    assert (table.result[0], table.state.places) == ("forfeit", (1, 2))


def test_with_more_sides_play_goes_on_and_the_seat_is_placed_last():
    table = under_way(3, target=5).play("resign", seat=0)
    assert (table.state.leavers, table.view()["seats"][0]["left"]) == ((0,), "resigned")
    assert decide(table.state, Forfeit(0)) == []
    table.play("6-6")
    assert (table.state.scores, table.state.places) == ((6, 0, 0), (3, 1, 1))


def test_a_knockout_plays_on_when_those_who_stayed_are_tied():
    table = under_way(3, target=5, must_have_winner=True).do(Forfeit(0)).play("6-6")
    assert table.deal("0-1", "0-2", "6-6").play("6-6").state.places == (3, 2, 1)


def test_the_last_side_at_the_table_wins():
    assert under_way(3).do(Forfeit(0), Forfeit(2)).state.places == (2, 1, 2)


def test_nobody_moves_while_the_match_is_paused():
    table = under_way().do(Pause())
    assert isinstance(table.refusal("6-6"), Conflict)
    assert table.refusal("muggins", seat=1).code == "paused"
    assert legal_moves(table.state, 0) == decide(table.state, Pause()) == []
    assert table.do(Resume()).choices() == {"6-6"}
    assert decide(table.state, Resume()) == []


def test_a_paused_match_can_still_be_ended():
    assert under_way().do(Pause()).play("resign").state.status == "finished"
    assert under_way().do(Pause(), Forfeit(1)).state.status == "finished"
    assert under_way().do(Pause(), CallTime()).view()["time_called"]


def test_a_void_match_has_no_places_and_takes_no_more_commands():
    table = under_way().do(Pause(), Void())
    assert (table.state.status, table.state.places) == ("void", None)
    assert table.result == ("void", None, [0, 0])
    for command in (Void(), Resume(), CallTime(), Forfeit(0)):
        with pytest.raises(IllegalMove, match="over"):
            table.do(command)


def test_a_ruling_needs_a_hand_and_a_real_seat():
    with pytest.raises(Conflict, match="not been dealt"):
        Table("block").do(Void())
    with pytest.raises(IllegalMove, match="no seat 2"):
        under_way().do(Forfeit(2))


def test_a_notice_shows_for_the_rest_of_its_hand_and_the_next():
    table, shown = under_way().do(Notice(1, "handed_to_bot")), []
    for _ in range(3):
        shown.append(table.view()["notices"])
        table.play("6-6").deal("6-6", "1-1")
    assert shown == [[{"seat": 1, "kind": "handed_to_bot"}]] * 2 + [[]]


def test_an_abandoned_match_places_those_who_stayed_by_their_scores():
    table = Table("all-fives", 3).deal("0-1 0-2", "1-2 1-3", "5-5 2-3", boneyard="4-4").play("5-5")
    with pytest.raises(IllegalMove, match="once a seat has left"):
        table.do(Abandon())
    table.play("resign", seat=0).do(Abandon())
    assert (table.result, table.state.places) == (("resigned", None, [0, 0, 10]), (3, 2, 1))
