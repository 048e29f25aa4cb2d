"""Cards, second devices, and one phone in several clubs."""

from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.utils import timezone

from tests.support.matches import row, start
from tests.tournaments.services.event import BLOCK, Event, swiss
from tests.tournaments.web.visitors import laptop_of, phone_of, queries, words
from tournaments import services
from tournaments.accounts.callers import OPERATOR
from tournaments.clubs.identity import PLAYER_COOKIE, identify
from tournaments.clubs.models import Credential
from tournaments.clubs.selectors import MOST_CLUBS
from tournaments.clubs.services.clubs import add_club
from tournaments.clubs.services.credentials import MOST_BROWSERS, Card
from tournaments.clubs.services.players import add_player, house_bots
from tournaments.matches.channels import OwnMatchesChannel
from tournaments.matches.services.access import grant
from tournaments.matches.services.seating import start_friendly
from tournaments.models import HandScore

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) Version/17.0 Mobile Safari/604.1"


def card_of(player):
    grant(OPERATOR, player, card := Card())
    return urlsplit(card.link).path


def scan(path, phone=None):
    phone = phone or Client(headers={"User-Agent": IPHONE})
    assert phone.post(path).status_code == 302
    return phone


def names(phone):
    return [each["name"] for each in phone.get("/api/v1/me/").json().get("players", [])]


def device_link(phone, player):
    return urlsplit(phone.post("/me/devices/", {"add": player.id}).context["link"]).path


def test_a_printed_card_works_again_until_it_is_replaced(cast):
    event = Event(cast, 1, swiss(1))
    form = {"key": "k" * 32, "everyone": True}
    printed = laptop_of(cast.organiser).post(f"/admin/tournaments/{event.id}/print/cards/", form)
    (card,) = printed.context["cards"]
    path = urlsplit(card.link).path
    scanner, browser = scan(path), scan(path)
    assert names(scanner) == names(browser) == ["Player 1"]
    assert browser.get(path).url == "/me/"
    new = cast.organiser.post(f"players/{card.player.id}/card/").json()["link"]
    assert (Client().post(path).status_code, names(browser)) == (404, [])
    assert names(scan(urlsplit(new).path)) == ["Player 1"]


def test_one_browser_too_many_signs_the_oldest_out(cast):
    path = card_of(cast.ada.player)
    first, second, *_ = (scan(path) for _ in range(MOST_BROWSERS + 1))
    assert (names(first), names(second)) == ([], ["Ada"])


def test_a_second_device_is_added_once_seen_and_signed_out(cast):
    phone = phone_of(cast.ada.player.id)
    link = device_link(phone, cast.ada.player)
    assert phone.post(link).url == "/me/"  # opening it here by mistake does not spend it
    tablet = scan(link)
    assert Client().post(link).status_code == 404
    assert names(phone) == names(tablet) == ["Ada"]
    assert "Safari, iPhone From another device" in words(phone.get("/me/devices/"))
    listed = cast.ada.get(f"players/{cast.ada.player.id}/access/").json()["credentials"]
    assert [each["kind"] for each in listed] == ["token", "link", "browser", "browser"]
    for _ in range(2):
        assert phone.post("/me/devices/", {"revoke": listed[-1]["id"]}).status_code == 302
    assert (names(phone), names(tablet)) == (["Ada"], [])


def test_links_for_devices_are_few_and_brief(cast):
    phone = phone_of(cast.ada.player.id)
    oldest, *_, newest = (device_link(phone, cast.ada.player) for _ in range(4))
    assert (Client().get(oldest).status_code, Client().get(newest).status_code) == (404, 200)
    invites = Credential.objects.filter(kind="invite")
    assert invites.last().expires_at <= timezone.now() + timedelta(minutes=10)
    invites.update(expires_at=timezone.now())
    assert Client().post(newest).status_code == 404


def test_a_clubmates_card_asks_before_it_takes_the_phone_over(cast):
    phone, path = scan(card_of(cast.ada.player)), card_of(cast.ben.player)
    assert "data-send-at-once" in Client().get(path + "?go").text
    asked = phone.get(path + "?go")
    assert "stop playing as Ada" in words(asked)
    assert "data-send-at-once" not in asked.text
    assert names(scan(path, phone)) == ["Ben"]
    assert not cast.ada.player.credentials.working().filter(kind="browser").exists()


@pytest.fixture
def abroad(cast):
    return add_player(OPERATOR, cast.rival.club, "Ada abroad")


def test_one_phone_plays_in_two_clubs_and_is_on_record_as_the_right_player(cast, abroad):
    event = Event(cast, 2, swiss(1)).start()
    home, pairing = cast.club.players.get(id=event.player(1)), event.pairing(event.table(1))
    phone = scan(card_of(home), scan(card_of(abroad)))
    assert sorted(names(phone)) == ["Ada abroad", "Player 1"]
    assert "Player 2" in words(phone.get("/me/"))
    hand = {"version": 0, "points": [12, 0]}
    phone.post(f"/api/v1/pairings/{pairing.id}/hands/", hand, "application/json")
    logged = event.tournament.log.get(action="hand_scored")
    assert HandScore.objects.get().player == logged.player == home
    assert phone.get(f"/me/{event.id}/en/stream/").status_code == 200

    card_of(abroad)
    assert names(phone) == ["Player 1"]


def test_it_moves_in_its_second_club_and_hears_of_both(cast, abroad):
    phone = scan(card_of(cast.ada.player), scan(card_of(abroad)))
    match = start(cast, cast.ada.player, cast.ben.player)
    seats = [abroad.id, house_bots(abroad.club, "greedy", 1)[0].id]
    other = start_friendly(OPERATOR, abroad.club, BLOCK, seats)
    seen = phone.get(f"/api/v1/{match}")
    move = seen.json()["you"]["legal_moves"][0]
    assert phone.post(f"/api/v1/{match}moves/", move, "application/json").status_code == 201
    caller = identify(seen.wsgi_request)
    heard = OwnMatchesChannel().versions([caller])[caller]
    assert {each for each, _ in heard} == {row(match).id, other.id}

    alone = phone_of(cast.ben.player.id)
    alone.get(f"/api/v1/{match}")
    assert queries(phone, f"/api/v1/{match}") == queries(alone, f"/api/v1/{match}")
    phone.post("/me/sign-out/")
    assert not Credential.objects.working().filter(kind="browser").exclude(player=cast.ben.player)


def test_a_cookie_is_one_player_in_a_club(cast):
    both = (phone_of(each.player.id).cookies[PLAYER_COOKIE].value for each in (cast.ada, cast.ben))
    phone = Client()
    phone.cookies[PLAYER_COOKIE] = ".".join(["rubbish", *both])
    assert names(phone) == ["Ada"]


def test_one_club_too_many_is_refused_and_signs_out_of_none(cast):
    phone = Client()
    for number in range(MOST_CLUBS):
        scan(card_of(add_player(OPERATOR, add_club(OPERATOR, f"Club {number}"), "Ada")), phone)
    answer = phone.post(card_of(cast.ada.player))
    assert (answer.status_code, len(names(phone))) == (409, MOST_CLUBS)


def test_anonymising_ends_the_card_and_forgets_the_devices(cast):
    phone = scan(path := card_of(cast.ada.player))
    services.anonymise_player(OPERATOR, cast.ada.player)
    assert (Client().post(path).status_code, names(phone)) == (404, [])
    assert not Credential.objects.exclude(device="").exists()
