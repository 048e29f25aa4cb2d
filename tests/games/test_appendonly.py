import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import DatabaseError, connection, transaction

from games.appendonly import AppendOnly, _triggers, lift_triggers
from games.models import MatchEvent
from tests.support.matches import start


def refused(statement):
    with pytest.raises(DatabaseError, match="append-only"), transaction.atomic():
        connection.cursor().execute(statement)
    return True


def test_the_database_refuses_to_change_or_remove_an_event(cast):
    start(cast)
    stored = list(MatchEvent.objects.values())
    assert refused("UPDATE games_matchevent SET payload = '{}'")
    assert refused("DELETE FROM games_matchevent")
    if connection.vendor == "postgresql":
        connection.check_constraints()  # TRUNCATE waits for no deferred check
        assert refused("TRUNCATE games_matchevent")
    else:
        assert refused("INSERT OR REPLACE INTO games_matchevent SELECT * FROM games_matchevent")
    assert list(MatchEvent.objects.values()) == stored


def test_events_results_and_logs_all_have_their_triggers(db):
    guarded = {model.__name__ for model in apps.get_models() if issubclass(model, AppendOnly)}
    assert guarded >= {"MatchEvent", "Result", "LogEntry", "ClubLogEntry"}
    assert len({trigger["table"] for trigger in _triggers(connection, installed=True)}) == len(
        guarded
    )
    assert _triggers(connection, installed=False) == []


def test_migrating_puts_lost_triggers_back(transactional_db):
    lift_triggers()
    assert _triggers(connection, installed=True) == []
    call_command("migrate", verbosity=0)
    assert _triggers(connection, installed=False) == []
