"""Frames on other sites, and what a chat shows of a link."""

import re

import pytest
from django.test import Client
from django.urls import get_resolver

from config.http import embedding
from tests.tournaments.leagues.league import League
from tests.tournaments.services.event import SINGLE, Event
from tests.tournaments.web.visitors import MARKUP, is_escaped, laptop_of, phone_of
from tournaments.clubs.services.clubs import change_club
from tournaments.models import Tournament


def can_be_framed(answer):
    by_policy = "frame-ancestors *" in answer["Content-Security-Policy"]
    assert by_policy == ("X-Frame-Options" not in answer)
    return by_policy


@pytest.fixture
def event(cast):
    return Event(cast, 4, SINGLE).start()


def test_every_page_on_the_list_exists():
    assert embedding.PAGES - set(get_resolver().reverse_dict) == set()


@pytest.mark.parametrize("tab", ["", "standings/", "bracket/"])
def test_a_table_can_be_framed_as_a_stranger_sees_it(cast, event, tab):
    address, organiser = f"/tournaments/{event.id}/{tab}", laptop_of(cast.organiser)
    assert not can_be_framed(organiser.get(address))
    framed = organiser.get(address + "?embed")
    assert can_be_framed(framed)
    assert "Player 1" in framed.text
    assert not re.search("<form|csrf|/admin/", framed.text)
    change_club(cast.organiser.caller, cast.club, private=True)
    assert organiser.get(address + "?embed").status_code == 404


def test_nothing_with_a_form_can_be_framed_even_if_it_is_listed(cast, event, monkeypatch):
    monkeypatch.setattr(embedding, "PAGES", embedding.PAGES | {"admin:login"})
    for address in ("/me/", "/", "/admin/login/"):
        assert not can_be_framed(phone_of(event.player(1)).get(address + "?embed"))


def test_a_link_has_a_preview(event):
    def preview(address):
        return dict(re.findall('"og:(.*?)" content="(.*?)"', Client().get(address).text))

    shown = preview(f"/tournaments/{event.id}/")
    assert shown["title"] == "Friday"
    assert shown["description"].startswith(f"{event.cast.club.name} · Block · ")
    assert Client().get(shown["image"])["Content-Type"] == "image/png"
    assert preview("/clubs/harbour/")["title"] == event.cast.club.name
    Tournament.objects.update(name=MARKUP)
    assert is_escaped(Client().get(f"/tournaments/{event.id}/"))


def test_a_fixtures_preview_names_its_teams(cast):
    page = "/" + League(cast).start().at("AB", "").replace("pairings", "fixtures")
    assert 'og:title" content="A – B"' in Client().get(page).text
