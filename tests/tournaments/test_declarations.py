"""Every declared setting and option reaches every front end, and does what it declares."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest

from tests.support.shell import Shell
from tests.tournaments.admin.organiser import Organiser as AtTheAdmin
from tests.tournaments.api.organiser import Organiser
from tests.tournaments.services.event import PARTNERSHIP, Event, refused, swiss
from tournaments import services
from tournaments.declarations import (
    Choice,
    HouseRules,
    Moment,
    NumberList,
    NumberRecord,
    Switch,
    WholeNumber,
    Words,
)
from tournaments.formats import DATE_OPTIONS, FORMATS, ROUNDS, stage_options
from tournaments.models import SETTINGS, Action, Tournament

each_setting = pytest.mark.parametrize("setting", SETTINGS.values(), ids=SETTINGS)
# Only a league takes dates, so they are tried in leagues/.
OPTIONS = {name: each for name, each in stage_options().items() if each not in DATE_OPTIONS}
each_option = pytest.mark.parametrize("option", OPTIONS.values(), ids=OPTIONS)


def unusual(setting):
    """A valid value that is not the default."""
    match setting:
        case Switch():
            return not setting.default
        case Choice():
            return next(each for each in setting.choices if each != setting.default)
        case WholeNumber() if setting.names:
            return max(setting.names)
        case HouseRules():
            return {"target": 300}
        case WholeNumber():
            return min(setting.most, 4 if setting.default != 4 else 5)
        case Words():
            return "Hall"
        case Moment():
            return datetime(2027, 3, 5, 19, 30, tzinfo=UTC)
        case NumberList():
            return list(range(len(setting.parts), 0, -1))
        case NumberRecord():
            return {name: number for number, name in enumerate(setting.parts)}


def event_for(cast, setting, entries=0):
    """An event with every default, in which the setting can take its unusual value."""
    game = {"rules": PARTNERSHIP} if setting.name == "partnering" else {}
    defaults = {name: each.default for name, each in SETTINGS.items()}
    return Event(cast, entries, swiss(2, metrics=["wins"]), **game, **defaults)


def change(event, setting):
    event.do(services.change_tournament, event.tournament, **{setting.name: unusual(setting)})


def as_json(value):
    return f"{value:%Y-%m-%dT%H:%M:%SZ}" if isinstance(value, datetime) else value


def as_typed(value):
    if isinstance(value, dict):
        return ",".join(f"{name}={number}" for name, number in value.items())
    return ",".join(map(str, value)) if isinstance(value, list) else value


def filled_in(setting):
    """The form's fields, with the unusual value."""
    value = unusual(setting)
    if not isinstance(setting, NumberList | NumberRecord):
        return {setting.name: in_a_form(value)}
    numbers = value.values() if isinstance(value, dict) else value
    return {f"{setting.name}_{part}": n for part, n in zip(setting.parts, numbers, strict=True)}


def in_a_form(value):
    return {True: "on", False: ""}[value] if isinstance(value, bool) else value


@each_setting
def test_the_api_takes_and_shows_a_setting(cast, setting):
    event, body = event_for(cast, setting), {setting.name: unusual(setting)}
    changed = cast.organiser.patch(f"tournaments/{event.id}/", body).json()
    setup = {"club": "harbour", "name": "New", "rules": changed["rules"], "stages": [swiss(2)]}
    made = Organiser(cast.organiser).send("tournaments/", **setup, **body)
    assert changed[setting.name] == made[setting.name] == as_json(unusual(setting))


@each_setting
@pytest.mark.slow
def test_the_admin_takes_shows_and_logs_a_setting(cast, setting):
    event, admin = event_for(cast, setting), AtTheAdmin(cast.organiser.user)
    page = admin.open("settings", event.id)
    is_group = isinstance(setting, NumberList | NumberRecord)
    label = f'id="id_{setting.name}_label"' if is_group else f'<label for="id_{setting.name}"'
    assert f"{label}>{setting.label}<" in page
    page.press("save", **filled_in(setting)).press("save")
    assert getattr(event.tournament, setting.name) == unusual(setting)
    assert f"Changed the settings: “{setting.label}”." in admin.open("log", event.id)


@each_setting
def test_the_command_line_takes_and_shows_a_setting(cast, capsys, setting):
    boneyard, value = Shell(capsys), as_json(unusual(setting))
    dashed = setting.name.replace("_", "-")
    typed = as_typed(value)
    flag = {True: f"--{dashed}", False: f"--no-{dashed}"}.get(typed, f"--{dashed} {typed}")
    preset = event_for(cast, setting).tournament.rules["preset"]
    changed = boneyard.json(f"tournament change friday {flag}")
    made = boneyard.json(f"tournament add harbour New --preset {preset} --rounds 2 {flag}")
    assert changed[setting.name] == made[setting.name] == value


@each_setting
@pytest.mark.parametrize("copied", [True, False])
def test_a_copy_has_a_setting_if_it_says_so(cast, monkeypatch, setting, copied):
    monkeypatch.setitem(SETTINGS, setting.name, replace(setting, copied=copied))
    event = event_for(cast, setting)
    change(event, setting)
    copy = event.do(services.copy_tournament, event.tournament, "Copy")
    # Left out, auto_pair follows `play`, and online it is on.
    is_kept = copied or setting.name == "auto_pair"
    assert getattr(copy, setting.name) == (unusual(setting) if is_kept else setting.default)


@each_setting
def test_a_setting_is_frozen_by_a_published_round_if_it_says_so(cast, setting):
    event = event_for(cast, setting, entries=4).start()
    event.publish()
    page = AtTheAdmin(cast.organiser.user).open("settings", event.id)
    tag = page.html.partition(f'name="{setting.name}"')[2].partition(">")[0]
    assert (" disabled" in tag) == setting.frozen
    if setting.frozen:
        with refused("rules_frozen"):
            change(event, setting)
    else:
        change(event, setting)
        assert getattr(event.tournament, setting.name) == unusual(setting)


# Partners cannot begin to rotate once there are entries, and so never while there is a draft.
@pytest.mark.parametrize("name", [name for name in SETTINGS if name != "partnering"])
def test_a_setting_redraws_the_draft_if_it_says_so(cast, name):
    event = event_for(cast, SETTINGS[name], entries=4).start()
    change(event, SETTINGS[name])
    assert event.tournament.log.filter(action=Action.DRAFT_DROPPED).exists() == (
        SETTINGS[name].redraws
    )


def test_a_column_that_is_no_setting_cannot_be_set_as_one(cast):
    with pytest.raises(TypeError, match="no setting status"):
        Event(cast, 0, swiss(1), status="finished")
    event = Event(cast, 0, swiss(1))
    with pytest.raises(TypeError, match="no setting closed"):
        event.do(services.change_tournament, event.tournament, closed=True)


@each_option
@pytest.mark.slow
def test_every_front_end_takes_and_shows_a_stages_option(cast, capsys, option):
    format = next(each for each in FORMATS.values() if option in each.all_options())
    given = ({"rounds": 1} if ROUNDS in format.options else {}) | {option.name: unusual(option)}
    stage, boneyard = {"format": format.name} | given, Shell(capsys)

    setup = {"club": "harbour", "name": "API", "rules": {"preset": "draw"}}
    made = Organiser(cast.organiser).send("tournaments/", **setup, stages=[swiss(1), stage])
    assert made["stages"][1][option.name] == unusual(option)
    Organiser(cast.organiser).send(f"tournaments/{made['id']}/copy/", name="Copy")

    rules = given.pop("rules", {})
    parts = given | {f"rules.{name}": value for name, value in rules.items()}
    typed = f"{format.name}:{','.join(f'{k}={v}' for k, v in parts.items())}".lower()
    assert typed in boneyard(f"tournament add harbour CLI --stage swiss:rounds=1 --stage {typed}")

    parts = {"format": format.name} | given | {f"rules-{k}": v for k, v in rules.items()}
    fields = {f"stage2-{name}": in_a_form(value) for name, value in parts.items()}
    first = {"stage1-format": "swiss", "stage1-rounds": 1}
    admin = AtTheAdmin(cast.organiser.user)
    admin.open("new_tournament", "harbour", query="?kind=online").press("save", **first, **fields)

    stored = [each.stages.get(number=2).spec[option.name] for each in Tournament.objects.all()]
    assert stored == [unusual(option)] * 4
