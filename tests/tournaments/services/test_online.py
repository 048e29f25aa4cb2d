"""Tables played as matches, the round clock, and the sweeper behind them."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from games import services as games
from games.engine import Move
from games.messaging import queue
from games.models import Match
from tests.support.work import run_task, sent_tasks, sweep
from tests.tournaments.services.event import PARTNERSHIP, SINGLE, TRAINS, Event, refused, swiss
from tournaments import selectors, services
from tournaments.accounts.callers import OPERATOR, Caller
from tournaments.matches.services.refereeing import forfeit_seat, void_match
from tournaments.models import Pairing, Round, Tournament


def match_of(table):
    return Match.objects.get(id=table.match_id)


def players_of(table):
    seats = match_of(table).seatings.filter(until_seq=None).order_by("number")
    return [seat.player.name for seat in seats]


def test_partners_sit_opposite_and_a_knockout_match_must_have_a_winner(cast):
    (table,) = Event(cast, 2, SINGLE, rules=PARTNERSHIP, play="online").start().ready()
    assert players_of(table) == ["Player 1", "Player 2", "Player 1b", "Player 2b"]
    assert (match_of(table).must_have_winner, match_of(table).move_seconds) == (True, 60)


def test_the_signals_task_collects_a_result_once_and_the_places_are_the_matchs(cast):
    event = Event(cast, 2, SINGLE, play="online").start()
    (table,) = event.ready()
    with sent_tasks() as sent:
        games.play(match_of(table), Move(0, "resign"))
    for task in sent * 2:
        run_task(*task)
    result = event.table(1).result
    assert (result.number, result.scores, result.places) == (1, [0, 0], [2, 1])
    assert (event.status, event.places()) == ("finished", {2: 1, 1: 2})


def test_the_sweeper_finds_a_match_whose_signal_was_lost(cast, settle):
    event = Event(cast, 2, swiss(1), play="online").start()
    void_match(OPERATOR, event.table(1).match_id)
    settle()
    assert (event.table(1).status, event.status) == ("void", "finished")
    assert sweep() == []


def test_the_sweeper_trusts_a_task_for_its_lease_and_then_sends_it_again(cast, monkeypatch):
    monkeypatch.setattr(queue, "LEASE", timedelta(minutes=1))
    event = Event(cast, 2, swiss(1))
    with sent_tasks() as lost:
        services.start_tournament(event.caller, event.tournament)
    assert sweep() == []
    Tournament.objects.update(leased_until=timezone.now())
    assert (sweep(), sweep()) == (lost, [])


def test_a_seat_that_forfeits_is_an_absentee_and_its_partner_is_not(cast, settle):
    event = Event(cast, 4, swiss(1), rules=PARTNERSHIP, partnering="rotating", play="online")
    (table,) = event.start().ready()
    leaver = players_of(table)[3]
    forfeit_seat(OPERATOR, table.match_id, 3)
    settle()
    assert [row.entry.name for row in event.standings() if row.losses] == [leaver]


def test_an_organisers_result_ends_the_match_and_a_players_is_refused(cast):
    event = Event(cast, 2, swiss(1), play="online").start()
    with refused("played_online"):
        services.enter_result(
            Caller(player_id=event.player(1)), event.pairing(event.table(1)), [100, 0]
        )
    event.beat(2, 1)
    assert (match_of(event.table(1)).status, event.places()[2]) == ("void", 1)


def test_an_organiser_does_not_overwrite_a_match_that_has_just_ended(cast):
    event = Event(cast, 2, swiss(1), play="online").start()
    table = event.table(1)
    games.play(match_of(table), Move(0, "resign"))
    with refused("stale"):
        event.score(table, [100, 0])


def test_one_table_can_move_online_and_back(cast):
    event = Event(cast, 4, swiss(1)).start()
    pairing = event.pairing(event.table(1))
    event.do(services.set_play, pairing, "online")
    assert [bool(table.match_id) for table in event.ready()] == [True, False]
    Match.objects.update(begun=True)
    with refused("already_begun"):
        event.do(services.set_play, pairing, "table")
    event.do(services.set_play, pairing, "table", abandon=True)
    assert (event.table(1).match_id, Match.objects.get().status) == (None, "void")


def test_a_bot_fills_an_odd_field_and_its_table_is_always_online(cast):
    event = Event(cast, 3, swiss(1), auto_pair=False)
    assert len(event.do(services.fill_with_bots, event.tournament)) == 1
    assert event.do(services.fill_with_bots, event.tournament) == []
    people, with_bot = event.start().draft().sheet.tables
    assert (people.play, with_bot.play) == ("table", "online")
    with refused("bot_at_table"):
        event.do(services.set_play, event.pairing(with_bot), "table")


def test_a_substitute_takes_over_the_seat_in_play(cast):
    event = Event(cast, 2, swiss(1), play="online").start()
    event.do(services.substitute, event.entry(2), event.player(2), cast.player("Sue").id)
    assert players_of(event.table(1)) == event.table(1).names == ["Player 1", "Sue"]


def test_a_substitute_for_one_who_has_forfeited_begins_in_the_next_match(cast):
    event = Event(cast, 3, swiss(2), rules=TRAINS, play="online").start()
    table = event.table(2)
    forfeit_seat(OPERATOR, table.match_id, players_of(table).index("Player 2"))
    event.do(services.substitute, event.entry(2), event.player(2), cast.player("Sue").id)
    assert "Sue" not in players_of(table)
    event.play_round()
    assert "Sue" in players_of(event.table(2))


@pytest.mark.parametrize(("entries", "status"), [(2, "finished"), (3, "ready")])
def test_withdrawing_ends_an_online_match_unless_others_can_play_on(cast, entries, status):
    event = Event(cast, entries, swiss(1), rules=TRAINS, play="online").start()
    services.withdraw_entry(event.caller, event.entry(2))
    assert event.table(1).status == status
    assert match_of(event.table(1)).forfeits == ([1] if status == "ready" else [])


def test_the_round_clock_calls_time_on_every_match(cast, settle):
    event = Event(cast, 4, swiss(1), play="online", round_minutes=30).start()
    assert event.round(1).ends_at - timezone.now() > timedelta(minutes=29)
    assert not event.round(1).time_called
    for timed in (Round, Pairing):
        timed.objects.update(ends_at=F("ends_at") - timedelta(minutes=30))
    Tournament.objects.update(due_at=F("due_at") - timedelta(minutes=30))
    settle()
    assert event.round(1).time_called
    assert [match_of(table).events.latest("seq").type for table in event.ready()] == [
        "time_called"
    ] * 2
    assert event.tournament.due_at is None


def test_a_knockout_rounds_clock_waits_for_its_last_table(cast):
    event = Event(cast, 5, SINGLE, round_minutes=30).start()
    assert [event.round(number).ends_at is None for number in (1, 2)] == [False, True]
    event.beat(4, 5)
    assert event.round(2).ends_at is not None


def test_a_players_current_table_is_the_open_one_or_else_the_latest(cast):
    event = Event(cast, 4, swiss(2)).start()
    player = Caller(player_id=event.player(1))
    event.beat(1, 3)
    assert [(t.round, t.status) for t in selectors.current_tables(player)] == [(1, "finished")]
    event.play_round()
    assert [(t.round, t.status) for t in selectors.current_tables(player)] == [(2, "ready")]


@pytest.mark.parametrize("size", [2, 3])
def test_resigning_mexican_train_early_earns_nobody_a_total_of_nil(cast, settle, size):
    event = Event(cast, 2 * size, swiss(1), rules=TRAINS, play="online", table_size=size).start()
    cut_short, played = event.ready()
    for seat in range(1, size):
        games.play(match_of(cut_short), Move(seat, "resign"))
    settle()
    event.score(played, [20, 60, 40][:size])
    stayed, *resigned = (event.row(side[0].seed) for side in cut_short.sides)
    assert (stayed.wins, stayed.points_for) == (1, 20)
    assert {(row.losses, row.points_for) for row in resigned} == {(1, 60)}


def test_a_table_that_moves_online_deals_nobody_in_who_has_withdrawn(cast):
    event = Event(cast, 2, swiss(1)).start()
    event.do(services.withdraw_entry, event.entry(1))
    event.do(services.set_play, event.pairing(event.table(1, 2)), "online")
    assert (Match.objects.count(), event.status, event.places()) == (0, "finished", {2: 1, 1: 2})
