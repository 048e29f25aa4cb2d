"""One person is one player, however their name is typed."""

import pytest

from tests.support.cast import refusal
from tests.tournaments.services.event import PARTNERSHIP, Event, refused, swiss
from tournaments import selectors, services
from tournaments.models import Entry


@pytest.fixture
def event(cast):
    return Event(cast, 0, swiss(2), check_in=True, auto_pair=False)


@pytest.fixture
def pairs(cast):
    return Event(cast, 0, swiss(2), rules=PARTNERSHIP, check_in=True)


def enter(event, *names, **details):
    players = [event.cast.player(name).id for name in names]
    return event.do(services.add_entry, event.tournament, players, **details)


def walk_in(event, *names, **body):
    body["names"] = names
    return event.cast.organiser.post(f"tournaments/{event.id}/walk-ins/", body)


def field(event):
    return [(entry.name, entry.is_playing) for entry in selectors.entrants(event.tournament)]


@pytest.mark.parametrize("typed", ["Jose Garcia", " JOSÉ  garcía", "José García"])
def test_someone_who_is_entered_is_checked_in_however_often_they_are_typed(cast, event, typed):
    entry = enter(event, "José García")
    for answer in (walk_in(event, typed), walk_in(event, typed)):
        assert answer.status_code == 201
        assert (answer.json()["id"], answer.json()["already_entered"]) == (str(entry.id), True)
    assert (field(event), cast.club.players.count()) == ([("José García", True)], 1)


def test_a_member_is_entered_and_one_who_withdrew_comes_back(cast, event):
    member = cast.player("Åse Sørensen")
    made = walk_in(event, "ase sorensen").json()
    assert (made["players"][0]["id"], made["already_entered"]) == (str(member.id), False)
    event.do(services.withdraw_entry, Entry.objects.get())
    walk_in(event, "Ase Sorensen")
    assert field(event) == [("Åse Sørensen", True)]


def test_a_namesake_needs_new_and_is_then_told_apart(event):
    walk_in(event, "Ana Ruiz")
    second = walk_in(event, "Ana Ruiz", new=True).json()
    assert (second["name"], second["display_name"]) == ("Ana Ruiz", "Ana Ruiz (2)")
    assert field(event) == [("Ana Ruiz (1)", True), ("Ana Ruiz (2)", True)]


def test_several_matches_are_listed_and_an_exact_one_wins(cast, event):
    players = [cast.player(name) for name in ("Ana Ruiz", "Ana Ruiz", "Ana Ruíz")]
    answer = walk_in(event, "ana ruiz")
    assert (refusal(answer), field(event)) == ((409, "namesakes"), [])
    assert [each["id"] for each in answer.json()["players"]] == [str(each.id) for each in players]
    assert len(walk_in(event, "Ana Ruiz").json()["players"]) == 2
    walk_in(event, "Ana Ruíz")
    walk_in(event, "ana ruiz (2)")
    assert field(event) == [("Ana Ruíz (3)", True), ("Ana Ruiz (2)", True)]


def test_a_pair_is_found_in_either_order_and_nobody_has_two_partners(cast, pairs):
    enter(pairs, "Ada", "Ben")
    walk_in(pairs, "ben", "ada")
    assert refusal(walk_in(pairs, "Cleo", "ada")) == (409, "already_entered")
    assert refusal(walk_in(pairs, "Jon Smith", "jon smith")) == (422, "named_twice")
    assert (field(pairs), cast.club.players.count()) == ([("Ada & Ben", True)], 2)


def test_new_does_not_duplicate_a_partner_who_is_a_member(cast, pairs):
    enter(pairs, "Ada", "Ben")
    for name in ("Cleo", "Dan", "Eve", "Jon"):
        cast.player(name)
    assert walk_in(pairs, "Ada", "Cleo", new=True).json()["display_name"] == "Ada (2) & Cleo"
    assert walk_in(pairs, "Jon", "Jon", new=True).json()["display_name"] == "Jon (1) & Jon (2)"
    assert refusal(walk_in(pairs, "Dan", "Eve", new=True)) == (409, "which_is_new")


def test_a_sign_up_of_someone_who_is_entered_makes_no_second_entry(cast, event):
    entry, key = enter(event, "Ada Marlow"), event.do(services.open_sign_up, event.tournament)

    def approve(**body):
        waiting = services.sign_up(key, ["ada marlow"])
        assert services.sign_up(key, ["ADA MARLÓW"]) == waiting
        path = f"tournaments/{event.id}/sign-ups/{waiting.id}/approve/"
        return cast.organiser.post(path, body).json()

    assert (approve()["id"], field(event)) == (str(entry.id), [("Ada Marlow", False)])
    assert approve(new=True)["display_name"] == "ada marlow (2)"


def test_one_who_is_entered_and_not_checked_in_can_be_a_substitute(event):
    ada, ben = (enter(event, name, checked_in=True) for name in ("Ada", "Ben"))
    enter(event, "Cleo")
    event.start().publish()
    players = {player.name: player.id for player in event.cast.club.players.all()}
    event.do(services.check_in, event.tournament, [ben.id], present=False)
    with refused("already_entered"):  # he has played
        event.do(services.substitute, ada, players["Ada"], players["Ben"])
    event.do(services.substitute, ada, players["Ada"], players["Cleo"])
    assert field(event) == [("Cleo", True), ("Ben", False)]


def test_a_team_name_is_used_once_in_an_event(pairs):
    first = enter(pairs, "Ada", "Ben", team_name="Los Leones")
    second = enter(pairs, "Cleo", "Dan")
    with refused("team_name_taken"):
        enter(pairs, "Eve", "Finn", team_name="los  leónes")
    with refused("team_name_taken"):
        pairs.do(services.change_entry, second, seed=None, team_name="LOS LEONES")
    pairs.do(services.change_entry, first, seed=None, team_name="Los leones")


def test_team_names_that_an_earlier_version_let_repeat_block_nothing(pairs):
    first, _ = enter(pairs, "Ada", "Ben"), enter(pairs, "Cleo", "Dan")
    Entry.objects.update(team_name="Mulas")
    pairs.do(services.change_entry, first, seed=2, team_name="Mulas")
    copy = pairs.do(services.copy_tournament, pairs.tournament, "Next", with_entries=True)
    assert [entry.name for entry in selectors.entrants(copy)] == ["Mulas", "Cleo & Dan"]
