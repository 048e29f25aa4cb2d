"""A format that the product has never heard of, with an option of its own, works everywhere."""

import ast
from pathlib import Path

import pytest
from django.core.management import call_command
from django.test import Client

import tournaments
from games.base.phrases import say
from tests.support.cast import refusal
from tests.support.shell import Shell
from tests.tournaments.admin.organiser import Organiser as AtTheAdmin
from tests.tournaments.api.organiser import Organiser
from tests.tournaments.web.visitors import words
from tournaments.declarations import Switch
from tournaments.formats import FORMATS, ROUNDS, RoundByRound, stage_options
from tournaments.models import Stage
from tournaments.pairing import Draw

TOP_RESTS = Switch(name="top_rests", default=False, label=say("The leader has the bye"))


class Ladder(RoundByRound):
    """First meets second, third meets fourth, and so on, however often they have met."""

    name = "ladder"
    title = say("Ladder")
    options = (ROUNDS, TOP_RESTS)

    def draw(self, round, seed, inputs):
        queue = [contender.id for contender in inputs.by_standing.ranked]
        byes = (queue.pop(0 if self[TOP_RESTS] else -1),) if len(queue) % 2 else ()
        pairs = zip(queue[::2], queue[1::2], strict=True)
        return Draw(tuple(((one,), (other,)) for one, other in pairs), byes)

    def describe(self, scoring, tables):
        yield say("You meet your neighbour on the ladder, %(count)s times.", count=self[ROUNDS])


@pytest.fixture
def ladder(monkeypatch):
    monkeypatch.setitem(FORMATS, Ladder.name, Ladder)


def setup_of(*stages):
    return {"club": "harbour", "name": "Rungs", "rules": {"preset": "block"}, "stages": stages}


def test_it_is_played_through_the_api_and_has_a_rules_page(cast, ladder):
    organiser, stage = Organiser(cast.organiser), {"format": "ladder", "rounds": 2}
    setup = setup_of(stage | {"top_rests": True})
    made = organiser.send("tournaments/", **setup, play="table", auto_pair=True)
    assert made["stages"][0]["top_rests"] is True
    event, names = f"tournaments/{made['id']}/", {}

    def enter(name):
        players = [str(cast.player(name).id)]
        names[organiser.send(event + "entries/", players=players, seed=len(names) + 1)["id"]] = name

    def play(*scores):
        tables = organiser.rows(event + "pairings/", status="ready")
        for table, result in zip(tables, scores, strict=True):
            organiser.send(f"pairings/{table['id']}/results/", scores=result)
        return [[names[entry] for (entry,) in table["sides"]] for table in tables]

    for name in ("Ada", "Ben", "Cleo", "Dag"):
        enter(name)
    organiser.send(event + "start/", 202)
    enter("Elin")
    assert play([90, 100], [100, 20]) == [["Ada", "Ben"], ["Cleo", "Dag"]]
    # Cleo leads, and rests. The latecomer's difference of 0 is the best of those with no win.
    assert play([100, 70], [0, 100]) == [["Ben", "Elin"], ["Ada", "Dag"]]

    assert organiser.read(event)["status"] == "finished"
    standings = [row["name"] for row in organiser.rows(event + "standings/")]
    assert standings == ["Cleo", "Ben", "Dag", "Elin", "Ada"]
    rules = words(Client().get(f"/{event}rules/"))
    assert "Ladder You meet your neighbour on the ladder, 2 times. Places go by" in rules


@pytest.mark.parametrize(
    ("stage", "reason"),
    [
        ({"format": "ladder"}, "Say how many rounds"),
        ({"format": "ladder", "rounds": 2, "groups": 2}, "Only a round robin"),
        ({"format": "swiss", "rounds": 2, "top_rests": True}, "no option top_rests"),
    ],
)
def test_its_options_are_checked(cast, ladder, stage, reason):
    answer = cast.organiser.post("tournaments/", setup_of(stage))
    assert refusal(answer) == (422, "invalid_stage")
    assert reason in answer.json()["detail"]


def test_the_admin_and_the_command_line_offer_it(cast, ladder, capsys):
    page = AtTheAdmin(cast.organiser.user).open("new_tournament", "harbour")
    assert 'name="stage1-top_rests" data-formats="ladder"' in page
    page.press("save", **{"stage1-format": "ladder", "stage1-top_rests": "on"})
    shown = Shell(capsys)("tournament add harbour Rungs --stage ladder:top-rests --rounds 4")
    assert "ladder:rounds=4,top_rests=true" in shown
    stored = [(stage.format, stage.options) for stage in Stage.objects.all()]
    assert stored == [("ladder", {"rounds": 4, "top_rests": True})] * 2


def test_it_needs_no_migration(db, ladder):
    call_command("makemigrations", check=True, dry_run=True, verbosity=0)


def test_no_two_formats_mean_different_options_by_one_name():
    for format in FORMATS.values():
        assert all(stage_options()[option.name] is option for option in format.all_options())


def test_nothing_outside_the_formats_compares_a_formats_name():
    root = Path(tournaments.__file__).parent
    found = [
        f"{path.relative_to(root)}:{part.lineno}"
        for path in root.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Compare | ast.MatchValue)
        for part in ast.walk(node)
        if isinstance(part, ast.Constant) and part.value in FORMATS
    ]
    assert found == []
