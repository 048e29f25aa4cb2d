"""A player's card is sent to their phone, and only when there is news for them."""

import json

import pytest
from django.test import Client

from tests.tournaments.services.event import SINGLE, Event, swiss
from tests.tournaments.web.visitors import phone_of
from tournaments import selectors, services
from tournaments.accounts.callers import Caller
from tournaments.clubs.models import Player
from tournaments.selectors import news
from tournaments.web.card_stream import CardChannel, Topic


def first_event(phone, event, language="en"):
    answer = phone.get(f"/me/{event.id}/{language}/stream/")
    return json.loads(answer.text.partition("data: ")[2])


def woken_by(event, change):
    topics = {Topic(event.id, event.player(seed), "en"): seed for seed in event.entries}
    before = CardChannel().versions(topics)
    change()
    after = CardChannel().versions(topics)
    return {seed for topic, seed in topics.items() if before[topic] != after[topic]}


@pytest.fixture
def large(monkeypatch):
    monkeypatch.setattr(news, "MOST_TOLD_OF_EVERY_PLACE", 3)


def test_the_page_listens_for_its_card_in_its_own_language(cast):
    event = Event(cast, 4, SINGLE).start()
    phone = phone_of(event.player(1))
    page = phone.get("/me/", headers={"Accept-Language": "es"}).text
    assert f'data-stream="/me/{event.id}/es/stream/"' in page
    sent = first_event(phone, event, "es")
    assert sent["revision"] == event.tournament.revision
    assert "Mesa 1" in sent["card"]
    assert "csrfmiddlewaretoken" not in sent["card"]


def test_once_the_event_is_over_the_page_is_left_to_read_itself_again(cast):
    event = Event(cast, 2, SINGLE).start().play_out()
    assert first_event(phone_of(event.player(1)), event)["card"] is None


def test_only_the_clubs_players_may_listen(cast):
    event = Event(cast, 2, SINGLE).start()
    outsider = phone_of(Player.objects.create(club=cast.rival.club, name="Di").id)
    assert outsider.get(f"/me/{event.id}/en/stream/").status_code == 404
    assert Client().get(f"/me/{event.id}/en/stream/").status_code == 403
    assert phone_of(event.player(1)).get(f"/me/{event.id}/xx/stream/").status_code == 404


def test_a_change_at_one_table_wakes_those_whom_it_concerns(cast, large):
    event = Event(cast, 8, SINGLE).start()
    pairing, first = event.pairing(event.ready()[0]), Caller(player_id=event.player(1))
    assert woken_by(event, lambda: services.add_hand(first, pairing, [5, 0], 0)) == {1, 8}
    assert woken_by(event, lambda: services.enter_result(first, pairing, [100, 0])) == {1, 8}
    assert woken_by(event, lambda: event.beat(1, 8)) == {1, 8}
    assert woken_by(event, lambda: event.beat(4, 5)) == {1, 4, 5}  # 1 has an opponent now
    assert woken_by(event, lambda: event.beat(5, 4)) == set(range(1, 9))  # a correction


def test_in_a_large_event_everyone_learns_their_place_when_the_round_is_over(cast, large):
    event = Event(cast, 4, swiss(2), auto_pair=False).start()
    event.publish()
    one, other = event.ready()
    assert len(woken_by(event, lambda: event.score(one, [100, 0]))) == 2
    assert len(woken_by(event, lambda: event.score(other, [100, 0]))) == 4


def test_in_a_small_event_every_result_is_news_for_everyone(cast):
    event = Event(cast, 6, swiss(2)).start()
    assert len(woken_by(event, lambda: event.score(event.ready()[0], [100, 0]))) == 6


def test_checking_someone_in_wakes_them_alone(cast):
    event = Event(cast, 4, swiss(2))
    leaving = [event.entries[2]]
    assert woken_by(
        event, lambda: event.do(services.check_in, event.tournament, leaving, present=False)
    ) == {2}


def test_a_substitute_sees_the_entrys_place_before_playing(cast):
    event = Event(cast, 4, swiss(2), auto_pair=False).start()
    event.publish()
    event.play_round()
    row, newcomer = selectors.standings(event.tournament)[0], cast.player("Sub")
    entry = event.tournament.entries.get(id=row.entry.id)
    event.do(services.substitute, entry, row.entry.players[0].id, newcomer.id)
    assert "Your place: 1" in first_event(phone_of(newcomer.id), event)["card"]
