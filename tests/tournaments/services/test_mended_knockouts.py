"""The migration that mends what the first release stored of a knockout."""

from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.db import connection

from tests.tournaments.services.event import SINGLE, Event
from tests.tournaments.services.test_closing import after_five_matches, reopen, standings
from tournaments.accounts.callers import OPERATOR
from tournaments.models import Action, Pairing, Result
from tournaments.selectors.verdicts import void
from tournaments.services import result_store
from tournaments.services.locking import locked
from tournaments.services.log import log

ORGANISER = result_store.Author(Result.Source.ORGANISER)


def migrate():
    Pairing.objects.update(table=None)
    migration = import_module("tournaments.migrations.0007_mend_knockouts")
    migration.mend(apps, SimpleNamespace(connection=connection))


def void_as_released(event, table, *, by_hand=False):
    with locked(event.id) as tournament:
        if by_hand:
            log(
                tournament,
                OPERATOR,
                Action.VOIDED,
                stage=1,
                round=table.round,
                table=table.position,
            )
        result_store.settle(tournament, {event.pairing(table): void(table.side_ids)}, ORGANISER)


def close_as_released(event, *, reopened=False):
    while ready := event.ready():
        void_as_released(event, ready[0])
    with locked(event.id) as tournament:
        tournament.status, tournament.closed = "finished", not reopened
        log(tournament, OPERATOR, Action.CLOSED)


def test_matches_in_play_stay_at_their_tables_unless_two_were_sent_to_one(cast):
    event = Event(cast, 20, SINGLE).start()
    migrate()
    assert [table.number for table in event.ready()] == [2, 6, 10, 14, 1, 4, 3, 8]
    assert not any(table.has_table for table in event.tables() if not table.is_open)


def test_the_byes_that_a_closing_gave_are_taken_back(cast):
    event = after_five_matches(cast)
    before = standings(event), event.meetings(status="waiting"), event.meetings(status="ready")
    close_as_released(event, reopened=True)
    assert standings(event) != before[0]
    migrate()
    after = standings(event), event.meetings(status="waiting")
    assert (*after, reopen(event).meetings(status="ready")) == before


def test_a_match_that_an_organiser_made_void_stays_so(cast):
    event = Event(cast, 4, SINGLE).start()
    void_as_released(event, event.table(2, 3), by_hand=True)
    close_as_released(event)
    migrate()
    assert reopen(event).meetings(status="ready") == [(1, 4)]


def test_an_event_that_was_played_on_after_its_closing_is_left_alone(cast):
    event = Event(cast, 4, SINGLE).start()
    close_as_released(event)
    event.beat(1, 4)
    before = standings(event)
    migrate()
    assert standings(event) == before
