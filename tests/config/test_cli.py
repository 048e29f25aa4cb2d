import json
import re
from importlib.metadata import version
from pathlib import Path

import pytest
from django.core.management import get_commands, load_command_class
from typer.main import get_command

from config.cli import OURS
from tests.support.programs import eventually
from tests.support.shell import Shell
from tests.support.stack import Stack

MANUAL = (Path(__file__).parents[2] / "docs" / "commands.md").read_text("utf-8")


@pytest.fixture
def boneyard(db, capsys):
    return Shell(capsys)


def test_the_first_screen_lists_all_of_our_commands(boneyard):
    ours = {
        name for name, app in get_commands().items() if app in ("config", "games", "tournaments")
    }
    ours.remove("makemessages")  # Django's own, with one more keyword
    assert set(re.findall(r"^  (\w+)", boneyard(""), re.MULTILINE)) == ours
    assert boneyard("") == boneyard("--help") == boneyard("help")
    assert boneyard("--version") == f"boneyard {version('boneyard')}\n"


@pytest.mark.parametrize("name", sorted(OURS))
def test_a_command_has_help_without_djangos_options_and_is_in_the_manual(boneyard, name):
    text = boneyard("help", name)
    assert f"boneyard {name}" in text
    assert "--pythonpath" not in text
    assert re.search(f"(`|## ){name}\\b", MANUAL)
    command = get_command(load_command_class(get_commands()[name], name).typer_app)
    section = MANUAL.partition(f"\n## {name}\n")[2].partition("\n## ")[0]
    subcommands = getattr(command, "commands", ())
    assert [each for each in subcommands if not re.search(f"`{each}[` ]", section)] == []


def test_a_subcommand_explains_its_arguments(boneyard):
    text = boneyard("player import -h")
    assert all(word in text for word in ("CLUB", "XLSX", "--dry-run", "--json"))


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("clbu", "There is no command “clbu”. Did you mean club?"),
        ("--frobnicate", "`boneyard --help` lists the commands."),
        ("club", "Say what to do: add, list,"),
        ("club ad", "No such command 'ad'."),
        ("club add", "See `boneyard club add --help`."),
        ("club list --jsno", "--json"),
        ("replay", "Missing argument"),
        ("match list harbour --limit many", "'many' is not a valid"),
        ("check --frobnicate", "unrecognized arguments: --frobnicate"),
    ],
)
def test_bad_usage_gets_one_line(boneyard, line, answer):
    assert answer in boneyard.refused(line)


def test_djangos_commands_work_too(boneyard):
    assert "0001_initial" in boneyard("showmigrations games --skip-checks")
    assert "migrate" in boneyard("help --commands").split()


def test_rules_are_printed_in_plain_words(boneyard):
    assert "reach 150 points" in boneyard("rules all-fives --option target=150")
    assert boneyard.json("rules block -o draw=yes")["rules"]["draw"] is True
    assert "opening=one_tile" in boneyard("rules mexican-train --options")
    assert "cuban" in boneyard("rules")
    assert 'no option "spinner"' in boneyard.refused("rules mexican-train -o spinner=no")


def test_rules_need_no_database(tmp_path):
    stack = Stack(tmp_path, database_url="postgres:///no-such-database")
    assert stack.run("rules", "cuban").stdout.startswith("Cuban, with a double-9 set")
    assert list(tmp_path.iterdir()) == []


def test_a_running_server_plays_what_a_command_started(stack):
    slug, players = stack.organiser.new_club("greedy", "random")
    dealt = stack.run("match", "add", slug, *players, "-o", "target=5", "--json")
    match = f"matches/{json.loads(dealt.stdout)['id']}/"
    assert eventually(lambda: stack.organiser.read(match)["places"]) in ([1, 2], [2, 1])
