"""Setting up, the field, and closing."""

from uuid import uuid4

import pytest

from tests.tournaments.services.event import (
    BLOCK,
    PARTNERSHIP,
    ROUND_ROBIN,
    SINGLE,
    TRAINS,
    Event,
    refused,
    swiss,
)
from tournaments import selectors, services
from tournaments.clubs.models import Player
from tournaments.models import Action, Entry, Tournament
from tournaments.selectors.log import SENTENCES


@pytest.mark.parametrize(
    ("stages", "options", "code"),
    [
        ([SINGLE], {"rules": PARTNERSHIP, "partnering": "rotating"}, "impossible_format"),
        ([swiss(3)], {"partnering": "rotating"}, "impossible_format"),
        ([swiss(3)], {"rules": PARTNERSHIP, "table_size": 3}, "impossible_format"),
        ([SINGLE], {"table_size": 3}, "impossible_format"),
        ([swiss(3)], {"table_size": 5}, "bad_rules"),
        ([swiss(3)], {"rules": {"preset": "chess"}}, "bad_rules"),
        ([swiss(201)], {}, "out_of_range"),
        ([swiss(3)], {"round_minutes": 0}, "out_of_range"),
        ([swiss(3)] * 9, {}, "invalid_stage"),
        ([], {}, "invalid_stage"),
        ([{"format": "ladder"}], {}, "invalid_stage"),
        ([swiss(3, round=2)], {}, "invalid_stage"),
        ([swiss(3, metrics=["total"])], {}, "invalid_metrics"),
    ],
)
def test_an_impossible_set_up_is_refused_when_it_is_made(cast, stages, options, code):
    with refused(code):
        Event(cast, 0, *stages, **options)
    assert not Tournament.objects.exists()


def test_what_the_field_cannot_play_is_warned_about_or_stops_the_start(cast):
    long = Event(cast, 4, swiss(5))
    assert "without a rematch" in str(selectors.setup_warnings(long.tournament)[0])
    assert long.start().play_out().status == "finished"
    wide = Event(cast, 4, swiss(1), SINGLE | {"advance": 8})
    assert "cannot advance" in str(selectors.setup_warnings(wide.tournament)[0])
    with refused("too_many_advance"):
        wide.start()


def test_a_cut_that_has_become_too_wide_is_warned_about_and_takes_those_who_are_left(cast):
    event = Event(cast, 4, swiss(1), SINGLE | {"advance": 4}).start()
    event.do(services.withdraw_entry, event.entry(4))
    assert "cannot advance" in str(selectors.setup_warnings(event.tournament)[0])
    assert event.play_out().places(stage=2) == {1: 1, 2: 2, 3: 3}


def test_slugs_are_unique_in_a_club(cast):
    assert [Event(cast, 0, SINGLE).tournament.slug for _ in range(2)] == ["friday", "friday-2"]
    with refused("slug_taken"):
        Event(cast, 0, SINGLE, slug="friday")


def test_a_change_of_game_takes_the_default_metrics_along(cast):
    event = Event(cast, 4, swiss(2))
    event.do(services.change_tournament, event.tournament, rules=TRAINS, table_size=4)
    assert event.tournament.stages.get().metrics[0] == "total"
    with refused("wrong_entry_size"):
        event.do(services.change_tournament, event.tournament, rules=PARTNERSHIP, table_size=2)
    with refused("rules_frozen"):
        event.start().do(services.change_tournament, event.tournament, rules=BLOCK)


def test_a_swiss_can_gain_a_round_a_play_off_and_other_metrics_after_its_end(cast):
    event = Event(cast, 4, swiss(1)).start().play_out()
    with refused("stage_begun"):
        event.do(services.change_tournament, event.tournament, stages=[ROUND_ROBIN])
    stages = [swiss(2, metrics=["wins", "buchholz"]), SINGLE | {"advance": 2}]
    event.do(services.change_tournament, event.tournament, stages=stages)
    assert (event.status, list(event.row(1).metrics)) == ("running", ["wins", "buchholz"])
    assert [(t.stage, t.round) for t in event.play_out().tables()][-2:] == [(1, 2), (2, 1)]


def test_a_copy_has_the_set_up_and_none_of_the_play(cast):
    event = Event(cast, 3, swiss(2), check_in=True, bye_points=10)
    event.do(services.check_in, event.tournament, list(event.entries.values()))
    event.start().play_out()
    copy = event.do(services.copy_tournament, event.tournament, "Next Friday", with_entries=True)
    assert services.stage_specs(copy) == services.stage_specs(event.tournament)
    assert (copy.status, copy.bye_points, copy.rounds.count()) == ("registration", 10, 0)
    assert [(each.seed, each.checked_in) for each in selectors.entrants(copy)] == [
        (seed, False) for seed in (1, 2, 3)
    ]


def test_an_entry_is_the_right_number_of_the_clubs_own_players_each_entered_once(cast):
    event = Event(cast, 1, swiss(1), rules=PARTNERSHIP)
    ada, foreigner = cast.player("Ada").id, Player.objects.create(club=cast.rival.club, name="X").id
    for players, code in [
        ([ada], "wrong_entry_size"),
        ([ada, ada], "named_twice"),
        ([ada, foreigner], "unknown_player"),
        ([ada, uuid4()], "unknown_player"),
        ([ada, event.player(1)], "already_entered"),
    ]:
        with refused(code):
            event.do(services.add_entry, event.tournament, players)


def test_the_ten_thousand_and_first_entry_is_refused(cast):
    event = Event(cast, 0, swiss(1))
    Entry.objects.bulk_create(Entry(tournament_id=event.id, number=n) for n in range(1, 10_000))
    event.enter()
    with refused("too_many_entries"):
        event.enter()


def test_only_those_checked_in_are_drawn_and_too_few_wait(cast):
    event = Event(cast, 3, swiss(2), check_in=True)
    event.do(services.check_in, event.tournament, [event.entries[1], event.entries[2]])
    assert event.start().meetings() == [(1, 2)]
    event.do(services.check_in, event.tournament, [event.entries[2]], present=False)
    event.play_round()
    assert selectors.next_step(event.caller, event.tournament).code == "check_in"
    event.do(services.check_in, event.tournament, [event.entries[3]])
    assert event.meetings(status="ready") == [(1, 3)]


def test_an_entry_that_has_been_drawn_withdraws_and_is_not_removed(cast):
    event = Event(cast, 3, swiss(1), auto_pair=False).start()
    event.do(services.remove_entry, event.entry(3))
    event.publish()
    assert event.meetings() == [(1, 2)]
    with refused("already_drawn"):
        event.do(services.remove_entry, event.entry(2))


def test_seeding_by_rating_puts_the_unrated_last(cast):
    event = Event(cast, 3, SINGLE)
    for seed, rating in [(2, 1400), (3, 1650)]:
        Player.objects.filter(id=event.player(seed)).update(rating=rating)
    event.do(services.seed_by_rating, event.tournament)
    assert [entry.seed for entry in selectors.entrants(event.tournament)] == [None, 2, 1]


def test_a_sign_up_becomes_a_player_only_when_approved(cast):
    event, ada = Event(cast, 0, swiss(1)), cast.player("Ada")
    key = event.do(services.open_sign_up, event.tournament)
    known, again, new, joke = (services.sign_up(key, [n]) for n in ("Ada", " Ada ", "Eve", "Foo"))
    assert (known, Player.objects.count()) == (again, 1)
    for request in (known, new):
        event.do(services.approve_sign_up, event.tournament, request.id)
    event.do(services.decline_sign_up, event.tournament, joke.id)
    with refused("already_answered"):
        event.do(services.approve_sign_up, event.tournament, new.id)
    first, second = selectors.entrants(event.tournament)
    assert (first.players[0].id, second.name, Player.objects.count()) == (ada.id, "Eve", 2)
    event.do(services.close_sign_up, event.tournament)
    with refused("not_found"):
        services.sign_up(key, ["Late"])


def test_closing_early_asks_about_open_tables_and_can_be_taken_back(cast):
    event = Event(cast, 4, swiss(3)).start()
    event.beat(1, 3)
    with refused("tables_open"):
        event.do(services.close_tournament, event.tournament)
    event.do(services.close_tournament, event.tournament, void_open=True)
    event.beat(3, 1)
    assert (event.status, event.table(2).status, event.places()[3]) == ("finished", "void", 1)
    event.do(services.reopen_tournament, event.tournament)
    assert (event.status, event.ready()[0].round) == ("running", 2)


def test_a_closed_tournament_finishes_again_after_a_table_is_replayed(cast):
    event = Event(cast, 2, swiss(3)).start()
    event.do(services.close_tournament, event.tournament, void_open=True)
    event.do(services.reopen_table, event.pairing(event.table(1)), supersedes=1)
    assert event.status == "running"
    event.beat(1, 2)
    assert (event.status, len(event.tables())) == ("finished", 1)


def test_every_action_has_a_sentence_for_the_log():
    assert set(SENTENCES) == set(Action)


def test_a_copy_keeps_apart_those_whom_the_original_did(cast):
    event = Event(cast, 4, swiss(1))
    event.do(services.keep_apart, event.tournament, [event.entries[1], event.entries[3]])
    copy = event.do(services.copy_tournament, event.tournament, "Again", with_entries=True)
    (group,) = selectors.separations(event.caller, copy).values()
    assert {entry.name for entry in group} == {"Player 1", "Player 3"}
