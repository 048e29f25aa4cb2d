"""The rules state every setting, wherever they are read."""

import pytest

from tests.support.shell import Shell
from tests.tournaments.admin.organiser import Organiser
from tests.tournaments.services.event import ROUND_ROBIN, SINGLE, Event, swiss
from tests.tournaments.test_declarations import change, event_for
from tournaments.models import SETTINGS


@pytest.mark.parametrize("setting", SETTINGS.values(), ids=SETTINGS)
def test_each_setting_changes_what_the_rules_say(cast, capsys, setting):
    event, boneyard = event_for(cast, setting), Shell(capsys)
    before = boneyard("tournament rules friday")
    change(event, setting)
    assert boneyard("tournament rules friday") != before


def test_the_page_and_the_printout_give_the_figures(cast):
    league = {"win": 3, "draw": 2, "close_loss": 1, "close_margin": 10}
    settings = {"forfeit_score": [40, 20], "bye_result": "draw", "league_points": league}
    event, admin = Event(cast, 0, swiss(2), **settings), Organiser(cast.organiser.user)
    for page in (
        admin.visit(f"/tournaments/{event.id}/rules/"),
        admin.open("print_rules", event.id),
    ):
        assert "Those who came win a forfeit 40–20." in page
        assert "A bye counts as a tie, and scores 50." in page
        assert "A win is worth 3, a tie 2 and a loss 0." in page
        assert "A loss by 10 or less is worth 1 instead." in page


def test_a_stage_with_a_target_of_its_own_has_its_own_forfeit(cast, capsys):
    Event(cast, 0, swiss(2), SINGLE | {"rules": {"target": 300}})
    first, second = Shell(capsys)("tournament rules friday").split("Stage 2")
    assert ("counts as 50–0" in first, "counts as 150–0" in second) == (True, True)


@pytest.mark.parametrize("groups", [1, 2])
def test_a_cut_after_groups_goes_by_the_places_in_them(cast, capsys, groups):
    Event(cast, 0, ROUND_ROBIN | {"groups": groups}, SINGLE | {"advance": 4})
    rules = Shell(capsys)("tournament rules friday")
    assert ("The groups' winners come first" in rules) == (groups > 1)


@pytest.mark.parametrize("stage", [swiss(2), swiss(2, best_of=3), SINGLE | {"final_best_of": 3}])
def test_league_points_say_what_the_score_of_a_series_is(cast, capsys, stage):
    Event(cast, 0, stage, league_points={"win": 2, "each_score": 1})
    rules = Shell(capsys)("tournament rules friday")
    assert ("In a series, your score is the matches" in rules) == (stage != swiss(2))
