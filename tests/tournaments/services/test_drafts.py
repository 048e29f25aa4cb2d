import pytest
from django.db import connection

from tests.tournaments.services.event import SINGLE, Event, arrange, refused, seeds, swiss
from tournaments import selectors, services
from tournaments.accounts.callers import STRANGER


@pytest.fixture
def event(cast):
    return Event(cast, 5, swiss(3), auto_pair=False).start()


def drafted(event):
    sheet = event.draft().sheet
    return [seeds(table) for table in sheet.tables + sheet.byes]


def swap(event, one, other, version=None):
    version = version or event.draft().version
    entries = event.entries[one], event.entries[other]
    return event.do(services.swap_in_draft, event.tournament, version, *entries)


def test_nothing_about_a_draft_reaches_the_public(event):
    revision = event.tournament.revision
    swap(event, 1, 5)
    event.do(services.redraw, event.tournament, event.draft().version)
    table = event.draft().sheet.tables[0]
    assert (event.tournament.revision, event.tables()) == (revision, [])
    with refused("not_found"):
        selectors.get_pairing(STRANGER, table.id)
    with refused("not_published"):
        event.score(table, [100, 0])


def test_a_swap_can_hand_the_bye_to_someone_else(event):
    assert drafted(event) == [(1, 3), (2, 4), (5,)]
    swap(event, 1, 5)
    event.publish()
    assert event.meetings() == [(5, 3), (2, 4), (1,)]
    assert (event.row(1).wins, event.row(1).points_for) == (1, 50)


def test_a_volunteer_gets_the_next_bye_only(event):
    event.do(services.offer_bye, event.entry(2))
    assert drafted(event)[-1] == (2,)
    event.publish()
    event.play_round()
    assert drafted(event)[-1] != (2,)


def test_work_on_a_draft_that_has_changed_is_stale(event):
    seen = event.draft().version
    swap(event, 1, 2)
    with refused("stale"):
        swap(event, 3, 4, seen)
    for service in (services.publish_draft, services.redraw):
        with refused("stale"):
            event.do(service, event.tournament, seen)
    seen = event.draft().version
    event.publish()
    with refused("stale"):
        event.do(services.publish_draft, event.tournament, seen)


def test_a_swap_that_makes_a_rematch_is_noted(cast):
    event = Event(cast, 4, swiss(2), auto_pair=False).start()
    event.publish()
    event.play_round()
    arrange(event, (1, 3))
    notes = [str(note.phrase) for note in selectors.round_sheet(event.round(2)).notes]
    assert "Table 1 is a rematch: Player 1 and Player 3 have met before." in notes


def test_a_correction_redraws_an_untouched_draft_and_flags_an_edited_one(cast):
    event = Event(cast, 4, swiss(2), auto_pair=False).start()
    event.publish()
    event.play_round()
    event.beat(3, 1)
    assert {2, 3} in map(set, drafted(event))
    swap(event, 1, 2)
    edited = drafted(event)
    event.beat(1, 3)
    assert (drafted(event), event.draft().sheet.round.outdated) == (edited, True)


def test_a_latecomer_is_in_the_draft_however_it_was_edited(event):
    swap(event, 1, 2)
    event.enter()
    services.catch_up(event.id)
    assert sorted(sum(drafted(event), ())) == [1, 2, 3, 4, 5, 6]


def test_entries_kept_apart_do_not_meet(event):
    separation = event.do(services.keep_apart, event.tournament, [event.entries[n] for n in (1, 3)])
    assert {1, 3} not in map(set, drafted(event))
    event.do(services.allow_to_meet, event.tournament, separation.id)
    assert (1, 3) in drafted(event)


@pytest.mark.parametrize("stage", [swiss(2), SINGLE])
def test_a_withdrawn_round_returns_as_a_draft_even_with_auto_pair(cast, stage):
    event = Event(cast, 3, stage, play="online").start()
    (table,) = event.ready()
    event.do(services.withdraw_round, event.round(1))
    assert (event.tables(), {row.wins for row in event.standings()}) == ([], {0})
    assert event.tournament.pairings.get(id=table.id).match.status == "void"
    event.enter()
    services.catch_up(event.id)
    event.publish()
    event.play_round()
    assert (event.draft(), event.ready()[0].round) == (None, 2)


def test_a_round_that_has_begun_or_been_followed_stands(cast):
    event = Event(cast, 4, swiss(3)).start()
    event.play_round()
    with refused("not_latest"):
        event.do(services.withdraw_round, event.round(1))
    event.score(event.ready()[0], [100, 0])
    with refused("already_begun"):
        event.do(services.withdraw_round, event.round(2))


def test_a_draft_that_is_drawn_while_a_page_is_read_can_be_published_from_that_page(cast):
    event = Event(cast, 4, swiss(2), auto_pair=False)
    services.start_tournament(event.caller, event.tournament)
    tournament, to_draw = event.tournament, [event.id]

    def draw_before_the_rounds_are_read(execute, sql, *arguments):
        if 'FROM "tournaments_round"' in sql and to_draw:
            services.catch_up(to_draw.pop())
        return execute(sql, *arguments)

    with connection.execute_wrapper(draw_before_the_rounds_are_read):
        shown = selectors.draft(event.caller, tournament)
    assert services.publish_draft(event.caller, tournament, shown.version).number == 1
