"""The spelling of a merged duplicate makes no second duplicate."""

import pytest

from tests.support.shell import Shell
from tests.tournaments.admin.organiser import Organiser
from tests.tournaments.services.event import Event, swiss
from tournaments import selectors, services
from tournaments.accounts.callers import OPERATOR
from tournaments.clubs.services.imports import import_players
from tournaments.clubs.services.players import add_player


@pytest.fixture
def tom(cast):
    slip = add_player(OPERATOR, cast.club, "Tom Bakr", member_number="7")
    return services.merge_player(OPERATOR, slip, cast.player("Tom Baker").id)


def entered(event):
    return [entry.name for entry in selectors.entrants(event.tournament)]


def test_at_the_door_it_is_the_player_who_stayed(cast, tom):
    event = Event(cast, 0, swiss(1))
    event.do(services.add_walk_in, event.tournament, ["tom bakr"])
    assert entered(event) == ["Tom Baker"]


def test_it_follows_a_second_merge(cast, tom):
    services.merge_player(OPERATOR, tom, cast.player("Thomas Baker").id)
    event = Event(cast, 0, swiss(1))
    event.do(services.add_walk_in, event.tournament, ["Tom Bakr"])
    assert entered(event) == ["Thomas Baker"]


def test_somebody_who_really_has_that_name_comes_first(cast, tom):
    event, real = Event(cast, 0, swiss(1)), cast.player("Tom Bakr")
    event.do(services.add_walk_in, event.tournament, ["tom bakr"])
    assert entered(event) == ["Tom Bakr"]
    assert import_players(OPERATOR, cast.club, b"Tom Bakr").players == [real]


def test_anonymising_forgets_it(cast, tom):
    services.anonymise_player(OPERATOR, tom)
    assert import_players(OPERATOR, cast.club, b"Tom Bakr").rows[0].status == "new"


@pytest.mark.parametrize(
    ("rows", "statuses"),
    [
        ("Tom Bakr,", ["existing"]),
        ("Tom Bakr,7", ["existing"]),
        ("Tom Baker,\nTOM BAKR,", ["existing", "repeated"]),
        ("Tom Baker,7\nTom Bakr,7", ["existing", "repeated"]),
    ],
)
def test_an_old_list_neither_adds_nor_renames(cast, tom, rows, statuses):
    done = import_players(OPERATOR, cast.club, f"Name,Member number\n{rows}".encode())
    assert [row.status for row in done.rows] == statuses
    assert [(each.id, each.name) for each in done.players] == [(tom.id, "Tom Baker")]


def test_the_admin_asks_before_adding_it(cast, tom):
    page = Organiser(cast.organiser.user).open("new_player", "harbour")
    asked = page.press("save", name="Tom Bakr")
    assert asked.question == ["The club already has a player called Tom Baker."]


def test_a_command_enters_by_it_but_does_not_delete_by_it(cast, tom, capsys):
    event, boneyard = Event(cast, 0, swiss(1)), Shell(capsys)
    assert "no player" in boneyard.refused("player delete harbour --yes", "Tom Bakr")
    boneyard("tournament enter friday", "Tom Bakr")
    assert entered(event) == ["Tom Baker"]
