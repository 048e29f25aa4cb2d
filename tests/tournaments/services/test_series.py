"""Tables that play the best of three, five or seven."""

import pytest

from games.models import Match
from games.selectors import state_of
from tests.support.work import settle
from tests.tournaments.seasons.club import versus
from tests.tournaments.services.event import DOUBLE, SINGLE, TRAINS, Event, refused, swiss
from tournaments import selectors, services
from tournaments.accounts.callers import OPERATOR, Caller
from tournaments.matches.services import playing, reading, refereeing

THREE = {"best_of": 3}
WON_IN_THREE = [[100, 80], [30, 120], [100, 55]]
SHORT = {"preset": "draw", "target": 10}


def series(cast, stage=None, **settings):
    event = Event(cast, 2, (stage or swiss(1)) | THREE, **settings).start()
    return event, event.table(1)


def seed_on(table, side):
    return table.sides[side][0].seed


def test_a_series_is_one_win_and_its_points_add_up(cast):
    event, table = series(cast)
    event.score(table, matches=WON_IN_THREE)
    settled, winner = event.table(1), event.row(seed_on(table, 0))
    assert (settled.scores, settled.matches, settled.places) == ([2, 1], WON_IN_THREE, [1, 2])
    assert (winner.wins, winner.losses, winner.points_for, winner.points_against) == (
        1,
        0,
        230,
        255,
    )
    assert winner.metrics["capped_difference"] == 20 - 70 + 45


@pytest.mark.parametrize(
    ("entered", "reason"),
    [
        ({"scores": [2, 1]}, "best of 3"),
        ({"matches": []}, "best of 3"),
        ({"matches": [[100, 80]]}, "Nobody has won 2"),
        ({"matches": [[100, 80], [90, 90], [100, 0]]}, "Match 2 is level"),
        ({"matches": [[100, 80], [100, 0], [0, 100]]}, "won before match 3"),
        ({"matches": [[100, 80], [100]]}, "one score for each"),
        ({"matches": WON_IN_THREE, "scores": [1, 2]}, "matches won"),
    ],
)
def test_a_list_that_is_no_whole_series_is_refused(cast, entered, reason):
    event, table = series(cast)
    with refused("invalid_scores") as caught:
        event.score(table, **entered)
    assert reason in str(caught.value)


def test_a_single_match_takes_no_list(cast):
    event = Event(cast, 2, swiss(1)).start()
    with refused("invalid_scores"):
        event.score(event.table(1), matches=[[100, 0]])


def test_once_time_is_called_it_may_end_early_and_level_except_in_a_knockout(cast):
    night, table = series(cast)
    night.do(services.call_time, night.round(1))
    night.score(table, matches=[[100, 80], [20, 35]])
    assert (night.table(1).scores, night.row(1).ties) == ([1, 1], 1)

    cup, final = series(cast, SINGLE)
    cup.do(services.call_time, cup.round(1))
    with refused("tie_not_allowed"):
        cup.score(final, matches=[[100, 80], [20, 35]])
    cup.score(final, matches=[[20, 35]])
    assert cup.places() == {2: 1, 1: 2}


def test_where_low_wins_each_match_most_matches_still_win_the_series(cast):
    event, table = series(cast, rules=TRAINS, table_size=2)
    event.score(table, matches=[[5, 40], [0, 12]])
    assert (event.table(1).scores, event.table(1).places) == ([2, 0], [1, 2])


def test_reports_differ_and_corrections_count_by_their_matches(cast):
    event, table = series(cast)
    other = [[100, 80], [30, 120], [100, 56]]
    for side, matches in enumerate([WON_IN_THREE, other]):
        player = Caller(player_id=event.player(seed_on(table, side)))
        report = services.enter_result(player, event.pairing(table), matches=matches)
    assert event.table(1).disputed
    event.do(services.confirm_report, event.pairing(table), report.number)
    assert event.table(1).matches == other
    event.score(event.table(1), matches=WON_IN_THREE)
    assert event.table(1).matches == WON_IN_THREE


def test_a_forfeit_is_scored_once(cast):
    event, table = series(cast, forfeit_score=[40, 20])
    event.score(table, absent=[False, True])
    assert (event.table(1).scores, event.table(1).matches) == ([40, 20], None)
    assert event.row(seed_on(table, 0)).points_for == 40


def test_only_the_finals_take_final_best_of(cast):
    event = Event(cast, 4, DOUBLE | {"best_of": 3, "final_best_of": 5}).start()
    lengths = {pairing.key: pairing.best_of for pairing in event.tournament.pairings.all()}
    assert {key for key, most in lengths.items() if most == 5} == {"F1", "F2"}
    assert set(lengths.values()) == {3, 5}


def test_the_match_for_third_place_is_no_final(cast):
    event = Event(cast, 4, SINGLE | {"third_place": True, "final_best_of": 3}).start()
    lengths = dict(event.tournament.pairings.values_list("key", "best_of"))
    assert lengths == {"W1-1": 1, "W1-2": 1, "T": 1, "F1": 3}


def test_the_pad_turns_the_page_after_each_match_and_back_again(cast):
    event, table = series(cast)

    def write(service, *points):
        version = selectors.score_pad(event.pairing(table)).version
        return event.do(service, event.pairing(table), *points, version)

    write(services.add_hand, [0, 30])
    pad = write(services.add_hand, [105, 0])
    assert (pad.matches, pad.hands, pad.complete) == ([[105, 30]], [], False)
    pad = write(services.undo_hand)
    assert (pad.matches, pad.hands) == ([[0, 30]], [[0, 30]])
    write(services.add_hand, [100, 0])
    pad = write(services.add_hand, [100, 0])
    assert (pad.matches, pad.complete) == ([[100, 30], [100, 0]], True)
    with refused("match_won"):
        write(services.add_hand, [5, 0])


def test_bots_play_each_series_to_its_end(cast):
    event = Event(cast, 4, SINGLE | THREE, rules=SHORT, bot="greedy", play="online").start()
    assert event.status == "finished"
    for table in event.tables():
        ids = [*(match for match, _ in table.earlier), table.match_id]
        assert table.matches == [Match.objects.get(id=each).scores for each in ids]
        assert (max(table.scores), sum(table.scores)) == (2, len(ids))


def resign(event, side):
    table = event.table(1)
    player = Caller(player_id=table.player_ids[side][0])
    playing.make_move(player, table.match_id, {"action": "resign"})
    settle()


def test_online_a_resignation_loses_one_match_and_the_next_deals_itself(cast):
    event, first = series(cast, play="online")
    resign(event, 0)
    second = event.table(1)
    assert second.is_open
    assert [match for match, _ in second.earlier] == [first.match_id] != [second.match_id]
    with refused("already_begun"):
        event.do(services.withdraw_round, event.round(1))
    resign(event, 0)
    assert event.table(1).scores == [0, 2]


def play_until_a_side_scores(event):
    """The side that has, with the other still on 0."""
    table = event.table(1)
    players = [Caller(player_id=side[0]) for side in table.player_ids]
    view = reading.match_view(players[0], table.match_id)
    while not any(view["scores"]):
        player = players[view["turn"]]
        moves = reading.match_view(player, table.match_id)["you"]["legal_moves"]
        playing.make_move(player, table.match_id, moves[0])
        view = reading.match_view(player, table.match_id)
    return view["scores"].index(max(view["scores"]))


def test_online_a_match_resigned_while_ahead_is_rated_as_lost_and_is_no_shutout(cast):
    stage = swiss(1, metrics=["wins", "shutouts"])
    event, table = series(cast, stage, play="online", rules={"preset": "block", "target": 500})
    ahead = play_until_a_side_scores(event)
    resign(event, ahead)
    resign(event, ahead)
    loser, winner = seed_on(table, ahead), seed_on(table, 1 - ahead)
    assert event.row(loser).metrics == {"wins": 0, "shutouts": 0}
    assert versus(cast, f"Player {winner}", f"Player {loser}")[0] == (2, 2, 0)

    event.score(event.table(1), matches=[[500, 0], [500, 9]])
    assert event.row(seed_on(table, 0)).metrics == {"wins": 1, "shutouts": 1}


def test_online_a_forfeit_ends_the_series_and_clearing_begins_it_again(cast):
    event, _ = series(cast, play="online")
    resign(event, 0)
    refereeing.forfeit_seat(OPERATOR, event.table(1).match_id, 1)
    settle()
    lost = event.table(1)
    assert (lost.result.kind, lost.places) == ("forfeit", [1, 2])
    event.do(services.reopen_table, event.pairing(lost), supersedes=lost.result.number)
    assert (event.table(1).earlier, event.table(1).matches) == ([], None)


@pytest.mark.parametrize(("stage", "scores"), [(swiss(1), [1, 1]), (SINGLE, None)])
def test_online_time_ends_a_level_series_unless_it_needs_a_winner(cast, stage, scores):
    event, _ = series(cast, stage, play="online")
    resign(event, 0)
    event.do(services.call_time, event.round(1))
    resign(event, 1)
    assert event.table(1).scores == scores
    if scores is None:
        assert state_of(Match.objects.get(id=event.table(1).match_id)).ledger.time_called
