"""Players play each other with no organiser."""

import pytest
from django.test import Client
from django.utils import timezone

from games.models import Match
from tests.support import matches
from tests.support.cast import Actor, refusal
from tests.support.shell import Shell
from tests.tournaments.admin.organiser import Organiser
from tests.tournaments.services.event import Event, swiss
from tests.tournaments.web.visitors import field, phone_of, words
from tournaments import services
from tournaments.offers.models import Offer
from tournaments.web.card_stream import CardChannel, Topic


def offer(cast, *others, preset="draw", **more):
    seats = [cast.ada.player.id, *(each and each.id for each in others)]
    return cast.ada.post(
        "clubs/harbour/offers/", {"rules": {"preset": preset}, "seats": seats} | more
    )


def address(answer):
    assert answer.status_code == 201, answer.content
    return f"offers/{answer.json()['id']}/"


def names(actor, match):
    return [seat["name"] for seat in actor.get(f"matches/{match}/").json()["seats"]]


@pytest.fixture
def cy(cast):
    return Actor.of_player(cast.player("Cy"))


def test_a_challenge_is_for_the_one_who_is_named_and_deals_when_accepted(cast, cy):
    table = address(offer(cast, cast.ben.player, move_seconds=30))
    assert refusal(cy.post(table + "take/")) == (409, "seat_taken")
    first, again = (cast.ben.post(table + "take/").json() for _ in range(2))
    assert (first["status"], again["match"]) == ("dealt", first["match"])
    assert names(cast.ben, first["match"]) == ["Ada", "Ben"]
    assert (Match.objects.get().move_seconds, Match.objects.get().hosting.friendly) == (30, True)
    assert refusal(cast.ben.post(table + "leave/")) == (409, "offer_closed")


def test_people_choose_open_seats_and_bots_fill_the_rest(cast, cy):
    table = address(offer(cast, None, None, None, preset="partnership"))
    cy.post(table + "take/")
    cy.post(table + "leave/")
    assert cast.ben.post(table + "take/", {"seat": 2}).json()["status"] == "open"
    assert refusal(cy.post(table + "take/", {"seat": 2})) == (409, "seat_taken")
    dealt = cast.ada.post(table + "fill/").json()
    assert names(cast.ada, dealt["match"]) == ["Ada", "Greedy 1", "Ben", "Greedy 2"]
    assert refusal(cy.post(table + "take/")) == (409, "offer_closed")


def test_a_bot_that_has_a_seat_does_not_get_a_second(cast):
    table = address(offer(cast, cast.player("Old bot", "greedy"), None))
    dealt = cast.ada.post(table + "fill/").json()
    assert len(set(names(cast.ada, dealt["match"]))) == 3


def test_an_offer_ends_when_it_is_declined_taken_back_or_old(cast):
    declined, cancelled, old = (address(offer(cast, cast.ben.player)) for _ in range(3))
    cast.ben.post(declined + "leave/")
    cast.ada.post(cancelled + "leave/")
    Offer.objects.open().update(expires_at=timezone.now())
    for table, status in [(declined, "declined"), (cancelled, "cancelled"), (old, "expired")]:
        assert cast.ben.get(table).json()["status"] == status
        assert refusal(cast.ben.post(table + "take/")) == (409, "offer_closed")
    assert cast.ben.get("clubs/harbour/offers/").json()["results"] == []


@pytest.mark.parametrize(("seconds", "minutes"), [(60, 30), (3600, 7 * 1440), (None, 7 * 1440)])
def test_a_quick_game_is_not_on_offer_for_long(cast, seconds, minutes):
    offer(cast, None, move_seconds=seconds)
    made = Offer.objects.get()
    assert round((made.expires_at - made.created_at).total_seconds() / 60) == minutes


def test_impossible_tables_and_too_many_are_refused(cast):
    assert refusal(offer(cast, cast.ada.player)) == (422, "two_seats")
    assert "four seats" in offer(cast, None, preset="partnership").json()["detail"]
    for _ in range(5):
        address(offer(cast, None))
    assert refusal(offer(cast, None)) == (409, "too_many_offers")


def test_an_offer_does_not_outlive_one_of_its_players(cast):
    table = address(offer(cast, cast.ben.player))
    services.anonymise_player(cast.organiser.caller, cast.ben.player)
    assert cast.ada.get(table).json()["status"] == "cancelled"


def test_a_rematch_is_one_tap_each_and_is_dealt_once(cast):
    match = matches.start(cast, move_seconds=30)
    assert refusal(cast.ada.post(match + "rematch/")) == (409, "match_in_play")
    cast.ada.post(match + "moves/", {"action": "resign"})
    asked = [actor.post(match + "rematch/").json() for actor in (cast.ben, cast.ben, cast.ada) * 2]
    assert [each["status"] for each in asked] == ["open", "open", *["dealt"] * 4]
    old, new = Match.objects.order_by("created_at")
    assert (new.rules, new.move_seconds) == (old.rules, 30)


def test_a_rematch_against_a_bot_is_dealt_at_once(cast):
    match = matches.start(cast, cast.ada.player, cast.player("Greedy", "greedy"))
    cast.ada.post(match + "moves/", {"action": "resign"})
    answer = phone_of(cast.ada.player.id).post(f"/{match}rematch/")
    assert answer.url == f"/matches/{Match.objects.latest('created_at').id}/" != f"/{match}"


def test_the_pages_take_two_players_from_an_offer_to_whose_turn_it_is(cast):
    ada, ben = phone_of(cast.ada.player.id), phone_of(cast.ben.player.id)
    form = "/clubs/harbour/offer/"
    chosen = {"key": field(ada.get(form), "key"), "game": "draw", "clock": 86400}
    assert "more players than seats" in words(
        ada.post(form, chosen | {"seats": 2, "fourth": cast.ben.player.id})
    )
    (page,) = {ada.post(form, chosen | {"opponent": cast.ben.player.id}).url for _ in range(2)}
    assert page in ben.get("/me/").text
    assert "A day a move Ada, Ben?" in words(ben.get("/clubs/harbour/"))
    assert "Friendly tables" not in words(Client().get("/clubs/harbour/"))

    table = ben.post(page, {"do": "take"}).url
    assert f'href="{table}" data-summons' in ada.get(page).text
    assert table in ben.get("/clubs/harbour/").text
    for phone in (ada, ben):
        phone.get(table)
    mover, waiter = (ada, ben) if Match.objects.get().turn == 0 else (ben, ada)
    assert "Your turn" in words(mover.get("/me/"))
    assert " to play" in words(waiter.get("/me/"))


def test_the_command_line_lists_and_cancels(cast, capsys):
    offer(cast, None)
    (row,) = Shell(capsys).json("match offers harbour")
    Shell(capsys)(f"match cancel-offer {row['id']}")
    assert (row["missing"], Offer.objects.get().status) == (1, "cancelled")


def test_whoever_misses_the_last_seat_is_told_so_and_can_watch(cast, cy):
    table = address(offer(cast, None))
    cast.ben.post(table + "take/")
    page = words(phone_of(cy.player.id).post(f"/{table}", {"do": "take"}, follow=True))
    assert "The match was dealt without you." in page
    assert ("Watch" in page, "Go to the table" in page) == (True, False)


def test_an_offer_that_has_ended_leads_on_to_another(cast):
    table = address(offer(cast, cast.ben.player))
    cast.ben.post(table + "leave/")
    assert "/clubs/harbour/offer/" in phone_of(cast.ada.player.id).get(f"/{table}").text


def test_an_organiser_takes_an_offer_back_in_the_admin(cast):
    made = offer(cast, None)
    page = Organiser(cast.organiser.user).open("club", "harbour")
    page.press(f"cancel_offer:{made.json()['id']}")
    assert cast.ada.get(address(made)).json()["status"] == "cancelled"


def test_a_challenge_reaches_a_phone_that_is_following_a_tournament(cast):
    event = Event(cast, 0, swiss(1))
    event.do(services.add_entry, event.tournament, [cast.ben.player.id])
    topics, phone = [Topic(event.id, cast.ben.player.id, "en")], phone_of(cast.ben.player.id)
    before = CardChannel().versions(topics)
    offer(cast, cast.ben.player)
    assert CardChannel().versions(topics) != before
    assert '"offers":1' in phone.get(f"/me/{event.id}/en/stream/").text
    assert "Ada challenges you" in words(phone.get("/me/"))
    assert "challenges you" not in words(phone_of(cast.ada.player.id).get("/me/"))


def test_my_table_links_to_the_opponent_in_a_friendly(cast):
    cast.ben.post(address(offer(cast, cast.ben.player)) + "take/")
    page = phone_of(cast.ada.player.id).get("/me/")
    assert f'href="/players/{cast.ben.player.id}/">Ben<' in page.text
