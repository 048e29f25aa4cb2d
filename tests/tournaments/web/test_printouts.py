import re

import pytest
from django.test import Client
from django.urls import reverse

from tests.tournaments.admin.world import ONLY_A_LEAGUES
from tests.tournaments.leagues.league import League
from tests.tournaments.services.event import PARTNERSHIP, SINGLE, Event, swiss
from tests.tournaments.web.visitors import MARKUP, field, is_escaped, laptop_of, phone_of, words
from tournaments.admin.printouts import urlpatterns
from tournaments.clubs.models import Club, Credential, Player
from tournaments.clubs.names import sort_key
from tournaments.matches.services.access import claim_player
from tournaments.models import Tournament

NAMES = [pattern.name for pattern in urlpatterns]


@pytest.fixture(params=["knockout", "league"])
def printed(request, cast):
    """An event before its draw, and the printouts that it has."""
    if request.param == "league":
        return League(cast), [name for name in NAMES if name in ONLY_A_LEAGUES]
    return Event(cast, 3, SINGLE), [name for name in NAMES if name not in ONLY_A_LEAGUES]


def at(event, name):
    return reverse(f"admin:{name}", args=[event.id])


def make_cards(laptop, address, **choice):
    return laptop.post(address, {"key": field(laptop.get(address), "key")} | choice)


def links(answer):
    return re.findall(r'class="address">(.*?)<', answer.text)


@pytest.fixture
def laptop(cast):
    return laptop_of(cast.organiser)


def test_only_the_clubs_organisers_print(cast, laptop, printed):
    event, names = printed
    event.start()
    player, rival = phone_of(cast.ada.player.id), laptop_of(cast.rival)
    issued = Credential.objects.count()
    for address in (at(event, name) for name in names):
        assert laptop.get(address).status_code == 200
        for method, body in (("get", {}), ("post", {"key": "k" * 32, "everyone": "true"})):
            assert getattr(rival, method)(address, body).status_code == 404
            for client in (Client(), player):
                assert getattr(client, method)(address, body).url.startswith("/admin/login/")
    assert Credential.objects.count() == issued


def test_names_are_text_before_and_after_the_draw(laptop, printed):
    event, names = printed
    for model in (Player, Club, Tournament):
        model.objects.update(name=MARKUP)
    for step in (lambda: None, event.start):
        step()
        for name in names:
            assert is_escaped(laptop.get(at(event, name))), name
    assert is_escaped(make_cards(laptop, at(event, "print_cards")))


def test_a_draft_is_not_printed(cast, laptop):
    event = Event(cast, 4, swiss(2), auto_pair=False).start()
    for name in ("print_seating_by_table", "print_seating_by_name", "print_score_sheets"):
        assert "No round has been published" in words(laptop.get(at(event, name)))


def test_seating_by_name_lists_everyone_whatever_their_accents(cast, laptop):
    event = Event(cast, 5, swiss(2), rules=PARTNERSHIP, partnering="rotating").start()
    for seed, name in enumerate(["Zoe", "Íñigo", "ada", "Jon", "Hal"], start=1):
        Player.objects.filter(id=event.player(seed)).update(name=name)
    answer = laptop.get(at(event, "print_seating_by_name"))
    assert re.findall(r'"row">(\w+)', answer.text) == ["ada", "Hal", "Íñigo", "Jon", "Zoe"]
    assert words(answer).count("Not playing this round") == 1


@pytest.mark.parametrize(
    ("language", "order"),
    [
        ("en", "Åse Muñoz Murillo Muzo Ørn Zoe"),
        ("nb", "Muñoz Murillo Muzo Zoe Ørn Åse"),
        ("es", "Åse Munuera Muñoz Ørn"),
    ],
)
def test_names_follow_the_readers_alphabet(language, order):
    shuffled = order.split()[::-1]
    assert sorted(shuffled, key=lambda name: sort_key(name, language)) == order.split()


def test_each_table_of_the_round_asked_for_gets_a_score_sheet(cast, laptop):
    event = Event(cast, 5, swiss(2)).start()
    event.play_round()
    for query, round in (("", "2"), ("?round=1", "1")):
        page = words(laptop.get(at(event, "print_score_sheets") + query))
        assert re.findall(r"Round (\d), table (\d)", page) == [(round, "1"), (round, "2")]


def test_cards_go_by_default_only_to_people_with_no_way_in(cast, laptop):
    event = Event(cast, 3, swiss(1))
    event.enter(bot="external")
    phone, address = phone_of(event.player(1)), at(event, "print_cards")
    assert "no working card or phone (2)" in words(laptop.get(address))
    assert not Credential.objects.filter(kind="link").exists()
    cards = links(make_cards(laptop, address))
    assert [
        words(Client().get(link)).count(f"Welcome, Player {n}") for n, link in enumerate(cards, 2)
    ] == [1, 1]
    assert "Play a bot" in words(phone.get("/me/"))
    assert links(make_cards(laptop, address)) == []

    assert len(links(make_cards(laptop, address, everyone="true"))) == 3
    assert "Scan your card" in words(phone.get("/me/"))
    assert Client().get(cards[0]).status_code == 404


@pytest.mark.parametrize("everyone", ["false", "true"])
def test_a_double_click_shows_the_same_cards_less_those_used_since(cast, laptop, everyone):
    address = at(Event(cast, 2, swiss(1)), "print_cards")
    body = {"key": field(laptop.get(address), "key"), "everyone": everyone}
    first, second = links(laptop.post(address, body))
    assert links(laptop.post(address, body)) == [first, second]
    assert Client().post(first).status_code == 302
    assert links(laptop.post(address, body)) == [second]


def test_one_player_of_this_club_can_be_given_a_new_card(cast, laptop):
    event = Event(cast, 2, swiss(1))
    address = f"{at(event, 'print_cards')}?player="
    (link,) = links(make_cards(laptop, f"{address}{event.player(2)}", everyone="true"))
    assert "Welcome, Player 2" in words(Client().get(link))
    foreigner = Player.objects.create(club=cast.rival.club, name="Di")
    assert links(make_cards(laptop, f"{address}{foreigner.id}", everyone="true")) == []


def test_an_organiser_gets_no_card_for_their_own_opponent(cast, laptop):
    event = Event(cast, 2, swiss(1), play="online")
    claim_player(event.caller, Player.objects.get(id=event.player(1)))
    answer = make_cards(laptop, at(event.start(), "print_cards"))
    assert "Player 2 is in a match with you" in words(answer)
    assert len(links(answer)) == 1


def test_the_organisers_page_and_the_sheets_name_each_tables_group(cast, laptop):
    event = Event(cast, 4, {"format": "round_robin", "groups": 2}, auto_pair=False).start()
    assert "Group 2" in words(laptop.get(at(event, "control")))
    event.publish()
    for name in ("control", "standings", "print_seating_by_table", "print_score_sheets"):
        assert "Group 2" in words(laptop.get(at(event, name))), name
