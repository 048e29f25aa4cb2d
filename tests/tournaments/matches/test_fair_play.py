"""Olga organises and plays. Her opponent's tiles are either closed to her, or the table is told."""

from importlib import import_module
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from django.apps import apps
from django.db import connection

from games.base.refusals import Conflict, Refusal
from tests.support.cast import Actor, refusal
from tests.support.matches import legal_move, row, start
from tests.tournaments.web.visitors import laptop_of, phone_of
from tournaments import services
from tournaments.accounts.callers import OPERATOR, STRANGER, Caller
from tournaments.clubs.models import Credential
from tournaments.matches.services.access import claim_player, release_player
from tournaments.matches.services.seating import hand_over_seat

HELD = [{"seat": 1, "kind": "read_by_organiser"}]
TWICE = [{"seat": 1, "kind": "second_device"}]


@pytest.fixture
def olga(cast):
    claim_player(cast.organiser.caller, player := cast.player("Olga"))
    return player


def seat(cast, match, number, player):
    return cast.organiser.post(f"{match}seats/{number}/hand-over/", {"player": str(player.id)})


def issue(cast, player):
    return cast.organiser.post(f"players/{player.id}/token/")


def told(cast, match):
    return cast.ben.get(match).json()["notices"]


def test_giving_up_her_seat_lifts_no_bar(cast, olga):
    match = start(cast, olga, cast.ada.player)
    assert seat(cast, match, 0, cast.player("Spare")).status_code == 200
    assert refusal(seat(cast, match, 1, cast.player("Other"))) == (403, "own_match")
    assert refusal(issue(cast, cast.ada.player)) == (403, "own_match")
    for unlink in (release_player, services.anonymise_player):
        with pytest.raises(Conflict, match="Olga is playing"):
            unlink(cast.organiser.caller, olga)
    assert seat(cast, match, 0, olga).status_code == 200


def test_another_players_cookie_does_not_hide_her_seat(cast, olga):
    match = start(cast, olga, cast.ada.player)
    disguised = Caller(cast.organiser.user, cast.ben.player.id)
    with pytest.raises(Refusal, match="another organiser"):
        hand_over_seat(disguised, row(match).id, 1, player=cast.player("Spare"))


def test_an_opponent_who_has_left_still_has_tiles_to_show(cast, olga):
    match = start(cast, olga, cast.ada.player)
    hand_over_seat(OPERATOR, row(match).id, 1, player=cast.player("Spare"))
    assert refusal(issue(cast, cast.ada.player)) == (403, "own_match")
    with pytest.raises(Conflict, match="Ada is playing"):
        services.merge_player(cast.organiser.caller, cast.ada.player, cast.ben.player.id)


@pytest.mark.parametrize("way", ["api/v1/{}", "api/v1/{}?seq=1", "api/v1/{}events/", "{}"])
def test_the_table_is_told_of_a_token_that_she_issued_before_the_deal(cast, olga, way):
    kept = Actor(STRANGER, issue(cast, cast.ada.player).json()["token"])
    match = start(cast, olga, cast.ada.player)
    seq = row(match).seq
    assert told(cast, match) == []
    assert kept.client.get("/" + way.format(match)).status_code == 200
    assert (told(cast, match), row(match).seq) == (HELD, seq)


def test_it_is_told_after_she_has_given_up_her_seat(cast, olga):
    kept = Actor(STRANGER, issue(cast, cast.ada.player).json()["token"])
    match = start(cast, olga, cast.ada.player)
    seat(cast, match, 0, cast.player("Spare"))
    kept.get(match)
    assert HELD[0] in told(cast, match)


def test_a_move_shows_tiles_too(cast):
    match = start(cast, cast.ada.player, cast.captain.player)
    move = legal_move(cast.ada, match)
    phone_of(cast.ada.player.id).post(f"/api/v1/{match}moves/", move, "application/json")
    assert told(cast, match) == [{"seat": 0, "kind": "second_device"}]


def test_it_is_told_of_a_link_that_an_organisers_browser_opened(cast):
    laptop = laptop_of(cast.organiser)
    laptop.post(urlsplit(issue(cast, cast.ada.player).json()["link"]).path)
    match = start(cast, cast.captain.player, cast.ada.player)
    assert laptop.post(f"/api/v1/{match}pause/").json()["you"]["seat"] == 1
    assert told(cast, match) == HELD


def test_it_is_told_when_her_account_stands_for_her_opponent(cast):
    claim_player(cast.organiser.caller, cast.ada.player)
    match = start(cast, cast.captain.player, cast.ada.player)
    cast.organiser.get(match)
    assert told(cast, match) == []
    cast.ada.get(match)
    assert told(cast, match) == TWICE


def test_an_honest_match_has_no_notice(cast, olga):
    phone = phone_of(cast.ada.player.id)
    program = Actor(STRANGER, issue(cast, cast.captain.player).json()["token"])
    hers = start(cast, olga, cast.ada.player)
    theirs = start(cast, cast.captain.player, cast.ada.player)
    for match in (hers, theirs) * 2:
        phone.get(f"/{match}"), program.get(match), cast.organiser.get(match)
        assert told(cast, match) == []


def test_a_token_from_an_earlier_version_gets_its_issuer_from_the_log(cast, olga):
    kept = Actor(STRANGER, issue(cast, cast.ada.player).json()["token"])
    Credential.objects.update(issuer=None)
    migration = import_module("tournaments.clubs.migrations.0009_find_issuers")
    migration.find_issuers(apps, SimpleNamespace(connection=connection))
    assert kept.get(start(cast, olga, cast.ada.player)).json()["notices"] == HELD
