"""The page that runs the evening leaves out what the browser says that it has."""

import re

import pytest

from tests.tournaments.admin.organiser import address
from tests.tournaments.services.event import SINGLE, Event, swiss
from tournaments import services
from tournaments.clubs.models import Player
from tournaments.clubs.services.players import change_player


def state(html):
    return {"Boneyard-Shown": re.search('data-shown="([^"]+)"', html)[1]}


def rows_drawn(html):
    return [int(number) for number in re.findall(r'class="score-row[^>]*data-table="(\d+)"', html)]


@pytest.fixture
def after(admin):
    def after(event, change, **headers):
        url = address("control", event.id)
        shown = state(admin.client.get(url).text)
        change()
        return admin.client.get(url, headers=shown | headers).text

    return after


def test_a_result_brings_its_own_row_and_no_names(cast, after):
    event = Event(cast, 8, swiss(2)).start()
    html = after(event, lambda: event.score(event.ready()[2], [100, 4]))
    assert rows_drawn(html) == [3]
    assert html.count("data-unchanged") == 3 + 2
    assert "person-" not in html
    assert "Enter the results: 3 still to come." in html


def test_a_knockouts_result_brings_the_match_that_it_opens(cast, after):
    event = Event(cast, 8, SINGLE).start()
    event.beat(1, 8)
    assert rows_drawn(after(event, lambda: event.beat(4, 5))) == [2, 1]


@pytest.mark.parametrize("what", ["name", "clock", "language", "nonsense"])
def test_what_may_show_in_any_row_brings_them_all(cast, after, what):
    event = Event(cast, 4, swiss(2)).start()

    def change():
        if what == "name":
            change_player(event.caller, Player.objects.get(id=event.player(1)), "Una")
        elif what == "clock":
            event.do(services.set_clock, event.round(1), 20)

    headers = {"language": {"Accept-Language": "nb"}, "nonsense": {"Boneyard-Shown": "².²"}}
    html = after(event, change, **headers.get(what, {}))
    assert rows_drawn(html) == [1, 2]
    assert "data-unchanged" not in html


def test_a_refusal_comes_whole(cast, admin):
    event = Event(cast, 4, swiss(2)).start()
    page = admin.open("control", event.id)
    fields = page.typed("score") | {"do": page.button("score"), "score": ["x", "4"]}
    html = admin.client.post(page.url, fields, headers=state(page.html)).text
    assert rows_drawn(html) == [1, 2]
