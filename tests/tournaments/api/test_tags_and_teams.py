"""Standings by a player's tag, and by the team that an entry represents."""

import pytest

from tests.tournaments.api.organiser import Organiser
from tests.tournaments.services.event import (
    PARTNERSHIP,
    ROUND_ROBIN,
    SINGLE,
    TRAINS,
    Event,
    seeds,
    swiss,
)
from tournaments import selectors, services
from tournaments.clubs.lists import read_list
from tournaments.clubs.models import Player
from tournaments.services.list_entries import enter_list, read_entries


@pytest.fixture
def api(cast):
    return Organiser(cast.organiser)


def tag(cast, player, *tags):
    return cast.organiser.patch(f"players/{player}/", {"tags": tags})


def represent(cast, event, **teams):
    for name, own in teams.items():
        for seed in own:
            cast.organiser.patch(f"entries/{event.entries[seed]}/", {"represents": name})


def test_a_tag_has_places_and_reasons_of_its_own(cast, api):
    event = Event(cast, 6, ROUND_ROBIN, SINGLE | {"advance": 4}).start().play_out()
    for seed in (2, 3, 4, 6):
        tag(cast, event.player(seed), "Women", *(["70+"] if seed > 3 else []))
    path = f"tournaments/{event.id}/standings/"
    assert [(row["place"], row["decided_by"]) for row in api.rows(path, tag="women")] == [
        *((1, None), (2, "knockout"), (2, None), (4, "stage"))
    ]
    for typed in ("70+", "70 "):
        first, second = api.rows(path, tag=typed, stage=1)
        assert (first["name"], second["place"]) == ("Player 4", 2)
        assert second["why"] == "Wins: 0, against 2 for the row above."
    assert api.rows(path, tag="men") == []
    tag(cast, event.player(4))
    assert len(api.rows(path, tag="women")) == 3


def test_a_pair_has_a_tag_only_if_both_do(cast, api):
    event = Event(cast, 2, swiss(1), rules=PARTNERSHIP)
    one, other = selectors.entrants(event.tournament)
    for player in (one.players[0], *other.players):
        tag(cast, player.id, "women")
    rows = api.rows(f"tournaments/{event.id}/standings/", tag="women")
    assert [row["entry"] for row in rows] == [str(other.id)]


def test_tags_are_checked_merged_and_erased(cast):
    one, other = cast.player("Ana").id, cast.player("Anna").id
    bad = ([""], ["a,b"], ["x" * 41], ["a\x1bb"], [7], list("abcdefghijklmnopqrstu"))
    assert [tag(cast, one, *tags).status_code for tags in bad] == [400] * len(bad)
    assert tag(cast, one, " women ", "Women").json()["tags"] == ["women"]
    tag(cast, other, "70+", "WOMEN")
    caller = cast.organiser.caller
    merged = services.merge_player(caller, Player.objects.get(id=other), one)
    assert merged.tags == ["women", "70+"]
    services.anonymise_player(caller, merged)
    assert [each.tags for each in Player.with_deleted.filter(id__in=[one, other])] == [[], []]


@pytest.mark.parametrize(
    ("text", "tags"),
    [
        ("Name,Sex,Age group,Age\nAda,F,70+,73", [["F", "70+"]]),
        ("Nombre;Categoría;Sexo\nAda;Sénior;-", [["Sénior"]]),
        ('Navn,Kjønn,Tags\nAda,K,"a, b"', [["K", "a", "b"]]),
        ("Player,Sex,Partner,Sex,Category\nAda,F,Ben,M,Mixed", [["F", "Mixed"], ["M", "Mixed"]]),
        ("Player 1,Player 2,Sex 1,Sex 2\nAda,Ben,F,M", [["F"], ["M"]]),
        ("Pair,Category\nAda & Ben,70+", [["70+"], ["70+"]]),
    ],
)
def test_tags_are_read_from_a_list(text, tags):
    assert [player.tags for player in read_list(text.encode()).players] == tags


@pytest.mark.parametrize(
    ("rules", "text"),
    [
        (TRAINS, "Name,Country,Team,Sex\nAda,NO,Quay,F"),
        (PARTNERSHIP, "Team,Name,Partner,Club,Category\nTigers,Ada,Ben,Quay,F"),
    ],
)
def test_a_list_says_whom_an_entry_represents_and_a_copy_keeps_it(cast, rules, text):
    event, ada = Event(cast, 0, swiss(1), rules=rules), cast.player("Ada")
    tag(cast, ada.id, "70+")
    event.do(enter_list, event.tournament, event.do(read_entries, event.tournament, text.encode()))
    copy = event.do(services.copy_tournament, event.tournament, "Again", with_entries=True)
    assert [entry.represents for entry in selectors.entrants(copy)] == ["Quay"]
    assert Player.objects.get(id=ada.id).tags == ["70+", "F"]


@pytest.mark.parametrize("stage", [swiss(1), SINGLE])
def test_a_draw_keeps_a_teams_entries_apart(cast, stage):
    event = Event(cast, 8, stage, auto_pair=False).start()
    one, other = seeds(event.draft().sheet.tables[0])
    represent(cast, event, Quay=[one], QUAY=[other])
    event.start().publish()
    assert {one, other} not in map(set, event.meetings())


def test_teams_are_ranked_on_their_sums_less_the_disqualified(cast, api):
    event = Event(cast, 7, ROUND_ROBIN).start().play_out()
    represent(cast, event, North=[2, 5], South=[3, 4], East=[1, 7], West=[6])
    event.do(services.disqualify_entry, event.entry(1), "Abuse")
    rows = api.rows(f"tournaments/{event.id}/team-standings/")
    assert [(row["place"], row["name"], row["wins"]) for row in rows] == [
        *((1, "North", 7), (1, "South", 7), (3, "West", 1), (4, "East", 0))
    ]
    assert rows[-1] == {
        "place": 4,
        "name": "East",
        "entries": [str(event.entries[7])],
        "wins": 0,
        "points_for": 300,
        "points_against": 600,
    }


def test_where_low_wins_the_lower_team_has_the_better_difference(cast, api):
    event = Event(cast, 3, swiss(1), rules=TRAINS, table_size=3).start().play_out()
    represent(cast, event, High=[3], Low=[2])
    rows = api.rows(f"tournaments/{event.id}/team-standings/")
    assert [row["name"] for row in rows] == ["Low", "High"]
