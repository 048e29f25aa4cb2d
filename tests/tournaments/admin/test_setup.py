import pytest

from tests.tournaments.services.event import TRAINS, Event, swiss
from tournaments import services
from tournaments.admin.setup_presets import SETUP_PRESETS
from tournaments.models import Tournament


@pytest.mark.parametrize("kind", SETUP_PRESETS)
@pytest.mark.slow
def test_each_kind_makes_a_tournament_that_saves_again_unchanged(admin, kind):
    control = admin.open("new_tournament", "harbour", query=f"?kind={kind}").press("save")
    tournament = Tournament.objects.get()
    assert ("Add the teams." if kind == "league" else "Add the entries.") in control
    assert tournament.rules["preset"] == SETUP_PRESETS[kind].game
    assert [stage.format for stage in tournament.stages.all()] == [
        stage["format"] for stage in SETUP_PRESETS[kind].stages
    ]
    assert admin.open("settings", tournament.id).press("save").setback is None
    assert tournament.log.count() == 1


def test_house_rules_stages_and_metrics_are_ordinary_fields(admin):
    typed = {
        "partnering": "fixed",
        "rules-target": "150",
        "rules-draw": "True",
        "rules-set": "9",
        "rules-opening": "chain",  # of another game, and so left out
        "stage1-format": "round_robin",
        "stage1-groups": "2",
        "stage1-metric_1": "head_to_head",
        "stage1-metric_2": "",
        "stage1-metric_3": "lot",
        "stage2-format": "single_elimination",
        "stage2-advance": "4",
        "stage2-third_place": "on",
    }
    admin.open("new_tournament", "harbour").press("save", **typed)
    tournament = Tournament.objects.get()
    groups, knockout = services.stage_specs(tournament)
    assert [tournament.rules[name] for name in ("target", "draw", "set")] == [150, True, 9]
    assert (groups["groups"], groups["rounds"]) == (2, None)
    assert groups["metrics"] == ["wins", "head_to_head", "lot"]
    assert (knockout["advance"], knockout["third_place"]) == (4, True)
    assert admin.open("settings", tournament.id).typed("save")["rules-target"] == ["150"]


@pytest.mark.parametrize(
    ("field", "value", "reason"),
    [
        ("stage1-rounds", "", "Say how many rounds to play."),
        ("rules-target", "2000", "less than or equal to 1000"),
        ("stage1-format", "single_elimination", "A knockout cannot have rotating partners"),
        ("stage1-metric_1", "wins", "“Wins” is listed twice."),
    ],
)
def test_a_mistake_is_named_and_what_was_typed_stays(admin, field, value, reason):
    page = admin.open("new_tournament", "harbour").press("save", name="Cup", **{field: value})
    assert reason in page
    assert (page.typed("save")["name"], page.typed("save")[field]) == (["Cup"], [value])
    assert not Tournament.objects.exists()


def test_the_usual_metrics_follow_a_change_of_game(cast, admin):
    event = Event(cast, 0, swiss(2))
    admin.open("settings", event.id).press("save", **{"rules-preset": "mexican-train"})
    assert event.tournament.stages.get().metrics == ["points_for", "wins", "difference"]


def test_the_log_names_settings_as_the_form_does(cast, admin):
    event = Event(cast, 0, swiss(2))
    admin.open("settings", event.id).press("save", check_in="on", round_minutes=40)
    assert "settings: “Check people in”, “Minutes in a round”." in admin.open("log", event.id)


def test_a_round_can_be_added_once_the_rules_are_fixed(cast, admin):
    event = Event(cast, 4, swiss(1), rules=TRAINS).start()
    page = admin.open("settings", event.id)
    assert "rules-preset" not in page.typed("save")
    assert "cannot play 3 rounds" in page.press("save", **{"stage1-rounds": 3})
    assert event.tournament.stages.get().spec["rounds"] == 3


def test_seeds_are_reordered_by_number_or_by_arrow(cast, admin):
    event = Event(cast, 4, swiss(1))

    def seeds():
        return [event.entry(was).seed for was in (1, 2, 3, 4)]

    page = admin.open("entries", event.id).press("seed", **{f"seed-{event.entries[1]}": "3"})
    assert seeds() == [3, 1, 2, 4]
    page = page.press(f"raise:{event.entries[4]}")
    assert seeds() == [4, 1, 2, 3]
    page = page.press(f"lower:{event.entries[1]}")
    assert seeds() == [None, 1, 2, 3]
    assert "“x” is not a seed" in page.press("seed", **{f"seed-{event.entries[1]}": "x"}).error


def test_a_warning_that_is_also_the_next_step_is_shown_once(cast, admin):
    page = admin.open("control", Event(cast, 1, swiss(1)).id)
    assert page.html.count("It needs at least 2 entries") == 1
