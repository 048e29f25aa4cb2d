"""A game that is one class works everywhere, once it is registered."""

import json

import pytest
from django.core.management import call_command
from django.urls import reverse

from games import audit
from games.engine import check_record
from games.models import Match
from tests.games.squares import Squares, registered
from tests.support.cast import refusal
from tests.support.matches import move, row, start
from tests.tournaments.admin.organiser import Organiser
from tests.tournaments.services.event import SINGLE, Event
from tournaments import selectors, services
from tournaments.models import Pairing

RULES = {"preset": "squares", "square": 3}
SENTENCE = "Making both ends alike scores 3."


@pytest.fixture(autouse=True)
def _squares():
    with registered(Squares):
        yield


def admin_page(cast, event, name):
    address = reverse(f"admin:{name}", args=[event.id])
    return Organiser(cast.organiser.user).client.get(address).text


def test_it_is_played_through_the_api_against_the_expert(cast, settle, caplog):
    match = start(cast, cast.ada.player, cast.player("Eve", "expert"), rules=RULES)
    while (view := cast.ada.get(match).json())["status"] == "playing":
        if view["turn"] == 0:
            move(cast.ada, match)
        settle()
    assert (view["rules"], view["layout_kind"], len(view["score_sheet"])) == (RULES, "line", 3)
    assert view["places"] == [1 + (own < max(view["scores"])) for own in view["scores"]]
    assert "bot failed" not in caplog.text
    assert check_record(cast.ada.get(match + "record/").json())["scores"] == view["scores"]
    assert list(audit.differences(row(match))) == []
    for page in ("", "replay/"):
        assert SENTENCE in cast.ada.client.get(f"/{match}{page}").text
    assert "Highest score wins" in cast.ada.client.get(f"/{match}").text


def test_the_table_and_the_replay_are_told_the_rules_that_are_not_options(cast):
    match = start(cast, cast.ada.player, cast.player("Eve", "expert"), rules=RULES)
    constants = {"hands": 3, "target": None, "partners": False, "draw": False}
    constants |= {"exact_target": False, "lead_word": "lead"}
    assert cast.ada.client.get(f"/{match}").context["constants"] == constants
    cast.ada.post(match + "moves/", {"action": "resign"})
    assert cast.ada.client.get(f"/{match}replay/").context["hand"]["rules"] == RULES | constants


def test_the_api_lists_it_and_checks_its_option(cast):
    listed = {each["name"]: each for each in cast.ada.get("presets/").json()["results"]}
    assert [option["name"] for option in listed["squares"]["options"]] == ["square"]
    assert SENTENCE in cast.ada.post("rules/", {"rules": RULES}).json()["description"]
    for wrong in ({"square": 10}, {"set": 9}):
        assert refusal(cast.ada.post("rules/", {"rules": RULES | wrong})) == (422, "bad_rules")


def test_the_commands_know_it(capsys):
    call_command("rules", "squares", "-o", "square=3")
    assert SENTENCE in capsys.readouterr().out
    call_command("rules", "squares", "--options")
    assert "Points for a square: 1 to 9" in capsys.readouterr().out
    call_command("arena", "--preset=squares", "--bots=expert,greedy", "--hands=2", "--json")
    assert json.loads(capsys.readouterr().out)["hands"] == 2


def test_a_tournament_of_it_has_a_rules_page_and_a_champion(cast):
    event = Event(cast, 2, SINGLE, rules=RULES, bot="greedy", play="online")
    assert SENTENCE in cast.ada.client.get(f"/tournaments/{event.id}/rules/").text
    assert event.start().status == "finished"
    assert Match.objects.get().rules == RULES


def test_the_forms_offer_it(cast):
    event = Event(cast, 2, SINGLE, rules=RULES)
    assert 'value="squares"' in cast.ada.client.get("/me/").text
    settings = admin_page(cast, event, "settings")
    assert 'value="squares" selected' in settings
    assert "Points for a square" in settings


def test_the_score_pad_and_the_score_sheets_follow_its_ending(cast):
    event = Event(cast, 2, SINGLE, rules=RULES).start()
    pairing = Pairing.objects.get()
    for version, complete in enumerate([False, False, True]):
        event.do(services.add_hand, pairing, [4, 1], version)
        assert selectors.score_pad(pairing).complete == complete
    sheets = admin_page(cast, event, "print_score_sheets")
    assert "Highest after 3 hands" in sheets
