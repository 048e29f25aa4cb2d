"""Rules that were stored under other options than today's."""

from dataclasses import replace

import pytest

from games import audit
from games.engine import BadRules, load_rules, resolve_rules
from games.engine.variants import OPTIONS
from games.engine.variants.classic import ClassicRules
from games.models import Match
from tests.support.matches import play_until, row, start
from tests.tournaments.admin.organiser import Organiser
from tests.tournaments.services.event import Event, refused, swiss
from tournaments import services
from tournaments.models import Tournament

RULES = {"preset": "block", "target": 900, "first_lead": "free"}


@pytest.fixture(params=["added", "narrowed"])
def change_an_option(request, monkeypatch):
    def add():
        """As if `blocked_tie` had been added since: stored rules do not mention it."""
        for stored in (*Match.objects.all(), *Tournament.objects.all()):
            del stored.rules["blocked_tie"]
            stored.save(update_fields=["rules"])

    def narrow():
        target = replace(OPTIONS["target"], maximum=500)
        options = [target if each.name == "target" else each for each in ClassicRules.options]
        monkeypatch.setattr(ClassicRules, "options", options)
        monkeypatch.setitem(OPTIONS, "target", target)
        with pytest.raises(BadRules, match="from 1 to 500"):
            resolve_rules(RULES)

    return add if request.param == "added" else narrow


def test_a_match_is_still_played_shown_and_replayed(cast, change_an_option):
    match = start(cast, rules=RULES)
    change_an_option()
    view = play_until(lambda view: view["last_hand"], match, cast.ada, cast.ben)
    assert (view["rules"]["target"], view["rules"]["blocked_tie"]) == (900, "nobody")
    for page in (f"/{match}", f"/{match}replay/", f"/api/v1/{match}record/", "/me/"):
        assert cast.ada.client.get(page).status_code == 200
    assert list(audit.differences(row(match))) == []


def test_a_running_event_keeps_its_rules_and_saves_its_settings(cast, change_an_option):
    event = Event(cast, 2, swiss(2), rules=RULES).start()
    change_an_option()
    for minutes, rules in enumerate([RULES, event.tournament.rules], 30):
        event.do(services.change_tournament, event.tournament, rules=rules, round_minutes=minutes)
        assert event.tournament.round_minutes == minutes
    with refused("rules_frozen"):
        event.do(services.change_tournament, event.tournament, rules=RULES | {"target": 400})
    assert event.play_out().status == "finished"


def test_the_settings_page_of_a_running_event_saves(cast, change_an_option):
    event = Event(cast, 2, swiss(2), rules=RULES).start()
    change_an_option()
    Organiser(cast.organiser.user).open("settings", event.id).press("save", round_minutes=45)
    assert (event.tournament.round_minutes, event.tournament.game.target) == (45, 900)


def test_an_online_event_goes_on_dealing(cast, change_an_option):
    event = Event(cast, 2, swiss(1), rules=RULES, play="online")
    change_an_option()
    event.start()
    assert Match.objects.get().rules["target"] == 900


@pytest.mark.parametrize("stored", [{"preset": "chess"}, {"preset": "block", "castling": True}])
def test_rules_from_a_newer_boneyard_are_refused_and_not_guessed_at(stored):
    with pytest.raises(BadRules):
        load_rules(stored)
