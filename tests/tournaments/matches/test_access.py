from urllib.parse import urlsplit

import pytest
from django.test import Client

from games.base.refusals import Conflict
from tests.support.cast import Actor, refusal
from tests.support.matches import legal_move, start
from tournaments.accounts.callers import STRANGER
from tournaments.accounts.models import Receipt
from tournaments.clubs.models import Credential
from tournaments.matches.services.access import claim_player, release_player


def issue(cast, player, key=None):
    return cast.organiser.post(f"players/{player.id}/token/", key=key)


def status_of(token):
    return Actor(STRANGER, token).get("me/").status_code


def test_a_new_token_revokes_the_last_and_is_logged(cast):
    token = issue(cast, cast.ada.player).json()["token"]
    assert (status_of(token), status_of(cast.ada.token)) == (200, 401)
    entry = cast.club.log.last()
    assert (entry.action, entry.actor) == ("token_issued", cast.organiser.user)


def test_a_retry_gets_the_same_token_although_none_is_stored(cast):
    first, again = (issue(cast, cast.ada.player, "k") for _ in range(2))
    assert (again.status_code, again.json()) == (201, first.json())
    assert status_of(first.json()["token"]) == 200
    assert "bny_" not in str([*Credential.objects.values(), *Receipt.objects.values()])


def test_a_link_works_once_by_post_and_revokes_its_token(cast):
    access = issue(cast, cast.ada.player).json()
    link, phone = urlsplit(access["link"]).path, Client()
    assert "Ada" in phone.get(link).text
    assert status_of(access["token"]) == 200
    assert phone.post(link).cookies["boneyard_player"]["httponly"]
    assert phone.get("/api/v1/me/").json()["player"]["name"] == "Ada"
    assert (status_of(access["token"]), Client().post(link).status_code) == (401, 404)


def test_a_browser_needs_its_csrf_token_to_write(cast):
    match = start(cast)
    lead, phone = legal_move(cast.ada, match) | {"seq": None}, Client(enforce_csrf_checks=True)
    phone.post(urlsplit(issue(cast, cast.ada.player).json()["link"]).path)
    url = f"/api/v1/{match}moves/"
    assert refusal(phone.post(url, lead, "application/json")) == (403, "csrf_failed")
    phone.get(f"/{match}")
    headers = {"X-CSRFToken": phone.cookies["csrftoken"].value}
    assert phone.post(url, lead, "application/json", headers=headers).status_code == 201


def test_a_link_is_no_token_and_a_token_is_not_taken_from_the_query(cast):
    access = issue(cast, cast.ada.player).json()
    assert status_of(access["link"].split("/")[-2]) == 401
    assert cast.stranger.get("me/", token=access["token"]).status_code == 401


def test_built_in_bots_get_no_token(cast):
    assert refusal(issue(cast, cast.player("Greta", "greedy"))) == (422, "built_in_bot")
    assert issue(cast, cast.player("Program", "external")).status_code == 201


def test_a_token_issued_during_play_is_announced_at_the_table(cast):
    match = start(cast)
    issue(cast, cast.ben.player)
    assert cast.ada.get(match).json()["notices"] == [{"seat": 1, "kind": "token_reissued"}]


def test_an_organiser_who_plays_has_no_way_to_an_opponents_tiles(cast):
    olga, spare = cast.player("Olga"), cast.player("Spare")
    claim_player(cast.organiser.caller, olga)
    early_link = urlsplit(issue(cast, cast.ada.player).json()["link"]).path
    match = start(cast, olga, cast.ada.player)
    assert cast.organiser.get(match).json()["you"]["seat"] == 0

    assert refusal(issue(cast, cast.ada.player)) == (403, "own_match")
    substitute = cast.organiser.post(match + "seats/1/hand-over/", {"player": str(spare.id)})
    assert refusal(substitute) == (403, "own_match")
    assert cast.organiser.client.post(early_link).status_code == 403
    with pytest.raises(Conflict, match="Olga is playing"):
        release_player(cast.organiser.caller, olga)


def test_an_organiser_cannot_become_a_player_who_is_in_play(cast):
    start(cast)
    with pytest.raises(Conflict, match="Ada is playing"):
        claim_player(cast.organiser.caller, cast.ada.player)
