"""A result keeps the players who sat at the table, whoever takes their places later."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from tests.tournaments.services.event import PARTNERSHIP, SINGLE, Event, swiss
from tests.tournaments.web.visitors import phone_of, words
from tournaments import selectors, services
from tournaments.accounts.callers import OPERATOR, Caller
from tournaments.matches.services.refereeing import forfeit_seat
from tournaments.models import Appearance


@pytest.fixture
def event(cast):
    return Event(cast, 2, swiss(3), rules=PARTNERSHIP).start()


def put_in(event, name, seed=1, position=0):
    players = event.cast.club.players
    coming = players.filter(name=name).first() or event.cast.player(name)
    leaving = selectors.entrant(event.entry(seed)).players[position].id
    event.do(services.substitute, event.entry(seed), leaving, coming.id)
    return coming


def names(event, seed=1):
    sides = [side for table in event.tables() for side in table.sides]
    return [entry.name for side in sides for entry in side if entry.seed == seed]


def test_earlier_rounds_keep_their_players(event):
    event.play_round()
    put_in(event, "Nora")
    event.play_round()
    put_in(event, "Otto", position=1)
    assert names(event) == ["Player 1 & Player 1b", "Nora & Player 1b", "Nora & Otto"]
    assert event.row(1).entry.name == "Nora & Otto"


def test_a_correction_keeps_the_players_and_a_replay_takes_the_new_ones(event):
    event.play_round()
    put_in(event, "Nora")
    event.score(event.tables()[0], [7, 200])
    assert names(event)[0] == "Player 1 & Player 1b"
    event.do(services.reopen_table, event.pairing(event.tables()[0]), supersedes=2)
    event.score(event.tables()[0], [200, 7])
    assert names(event)[0] == "Nora & Player 1b"


def test_a_report_that_is_confirmed_after_a_substitution_is_still_the_leavers(event):
    pairing = event.pairing(event.table(1))
    services.enter_result(Caller(player_id=event.player(1)), pairing, [200, 7])
    put_in(event, "Nora")
    event.do(services.confirm_report, pairing, 1)
    assert names(event) == ["Player 1 & Player 1b", "Nora & Player 1b"]


def test_an_online_match_that_has_just_ended_is_still_the_leavers(cast):
    event = Event(cast, 2, SINGLE, play="online").start()
    forfeit_seat(OPERATOR, event.table(1).match_id, 1)  # and no worker has collected it yet
    put_in(event, "Nora")
    assert (names(event), event.status) == (["Player 1"], "finished")


def test_the_api_and_the_pages_show_who_sat_there(event, cast, client):
    leaver = event.player(1)
    event.play_round()
    event.do(services.substitute, event.entry(1), leaver, cast.ada.player.id)
    first, second = cast.stranger.get(f"tournaments/{event.id}/pairings/").json()["results"]
    assert str(leaver) in [player for side in first["players"] for player in side]
    assert "Ada & Player 1b" in second["names"]
    assert "Ada" not in client.get(f"/tournaments/{event.id}/?round=1").text
    assert "Ada" in client.get(f"/tournaments/{event.id}/?round=2").text
    own_page = words(phone_of(cast.ada.player.id).get("/me/"))
    assert "Round 2" in own_page
    assert "Round 1" not in own_page


def test_the_migration_recovers_them_from_the_log(cast):
    event = Event(cast, 5, swiss(4), rules=PARTNERSHIP)
    put_in(event, "Nora", seed=5)
    event.do(services.remove_entry, event.entry(5))
    event.start().play_round()
    put_in(event, "Nora")
    event.play_round()
    put_in(event, "Otto")
    put_in(event, "Nora", seed=2, position=1)
    event.score(event.tables(status="finished")[0], [7, 200])
    event.play_round()
    put_in(event, "Player 1")
    event.play_round()
    stored = Appearance.objects.values_list("result", "entry", "position", "player__name")
    expected = set(stored)
    assert {"Player 1", "Nora", "Otto", "Player 2b"} <= {name for *_, name in expected}
    Appearance.objects.all().delete()
    name = "0003_recover_appearances"
    apps = MigrationLoader(connection).project_state(("tournaments", name)).apps
    editor = SimpleNamespace(connection=connection)
    import_module(f"tournaments.migrations.{name}").recover(apps, editor)
    assert set(stored.all()) == expected
