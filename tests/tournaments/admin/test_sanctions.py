"""Sanctions, tags and teams, as an organiser meets them on pages and in a terminal."""

from django.test import Client

from tests.support.shell import Shell
from tests.tournaments.admin.organiser import address
from tests.tournaments.services.event import ROUND_ROBIN, SINGLE, Event, swiss
from tournaments.clubs.lists import read_list
from tournaments.clubs.models import Player


def entry_page(admin, event, seed):
    return admin.open("entry", event.id, event.entries[seed])


def test_a_card_needs_no_points_and_shows_in_the_standings(cast, admin):
    event = Event(cast, 2, swiss(1), league_points={"win": 2}).start()
    page = entry_page(admin, event, 1)
    assert "Give points, a card, or both." in page.press("penalise", reason="Late")
    page = page.press("penalise", card="yellow", reason="Late")
    assert "Round 1: a yellow card." in page
    assert page.press("penalise", card="yellow", reason="Later").question
    page.press("penalise", league_points=1, reason="No shirt")
    standings = admin.visit(f"/tournaments/{event.id}/standings/")
    assert ("Yellow card" in standings, "League points deducted: 1" in standings) == (True, True)


def test_the_next_bye_is_offered_only_while_a_swiss_can_give_it(cast, admin):
    event = Event(cast, 3, swiss(1), SINGLE).start()
    assert "Give the next bye" in entry_page(admin, event, 1)
    event.play_round()
    assert "Give the next bye" not in entry_page(admin, event, 1)


def test_a_chosen_order_gains_and_loses_league_points_with_their_boxes(cast, admin):
    event = Event(cast, 0, swiss(1, metrics=["wins", "buchholz"]))
    admin.open("settings", event.id).press("save", league_points_win=2)
    assert event.tournament.stages.get().metrics == ["league_points", "wins", "buchholz"]
    page = admin.open("settings", event.id)
    page.press("save", **{name: "" for name in page.typed("save") if "league_points" in name})
    assert event.tournament.stages.get().metrics == ["wins", "buchholz"]


def test_the_preview_of_a_list_says_that_it_will_keep_clubs_apart(cast, admin):
    typed = {"pasted": "Name,Club\nAda,Quay\nBen,Pier", "tournament": Event(cast, 0, swiss(1)).id}
    assert "draws will keep" in admin.open("import", "harbour").press("preview", **typed)


def test_disqualifying_and_annulling_ask_first_and_can_be_taken_back(cast, admin):
    event = Event(cast, 4, ROUND_ROBIN).start().play_out()
    asked = entry_page(admin, event, 1).press("disqualify", **{"disqualify-reason": "Abuse"})
    assert event.places()[1] == 1
    asked.agree()
    entry_page(admin, event, 2).press("annul").agree()
    assert event.places() == {3: 1, 4: 2, 1: 3}
    assert "Disqualified" in admin.open("standings", event.id)
    for seed in (1, 2):
        entry_page(admin, event, seed).press("reinstate")
    assert list(event.places()) == [1, 2, 3, 4]


def test_a_tag_and_the_teams_have_a_page_and_a_printout(cast, admin):
    event = Event(cast, 3, ROUND_ROBIN).start().play_out()
    admin.open("player", event.player(2)).press("save", tags="women; 70+")
    assert admin.open("player", event.player(2)).typed("save")["tags"] == ["women, 70+"]
    entry_page(admin, event, 3).press("save", represents="Quay")
    public = Client().get(f"/tournaments/{event.id}/standings/").content.decode()
    assert ('href="?tag=70%2B"' in public, 'href="?teams=1"' in public) == (True, True)
    for query, shown in (("?tag=70%2B", "Player 2"), ("?teams=1", "Player 3")):
        pages = [
            admin.open(name, event.id, query=query) for name in ("standings", "print_standings")
        ]
        for page in (*pages, admin.visit(f"/tournaments/{event.id}/standings/{query}")):
            table = page.html.partition("<table")[2]
            assert [name for name in ("Player 1", "Player 2", "Player 3") if name in table] == [
                shown
            ]


def test_the_exports_have_them_and_a_list_of_players_reads_back(cast, admin):
    event = Event(cast, 3, ROUND_ROBIN).start().play_out()
    admin.open("player", event.player(2)).press("save", tags="women, 70+")
    entry_page(admin, event, 2).press("save", represents="Quay").press(
        "penalise", card="red", reason="Late"
    )

    def exported(name, subject, query=""):
        return admin.client.get(address(name, subject, "csv") + query).content

    _, row = exported("export_standings", event.id, "?tag=women").decode().splitlines()
    assert (row[:11], row[-14:]) == ("1,Player 2,", ",Quay,Red card")
    assert b"1,Quay,1,0,150,150,Player 2" in exported("export_standings", event.id, "?teams=1")
    players = read_list(exported("export_players", "harbour")).players
    assert [each.tags for each in players if each.tags] == [["women", "70+"]]


def test_the_command_line_has_them_all(cast, capsys):
    event, boneyard = Event(cast, 4, ROUND_ROBIN).start().play_out(), Shell(capsys)
    boneyard("tournament change friday --league-points win=3,loss=1 --forfeit-score 40-20")
    boneyard("player change harbour 'Player 3' --tags women,70+")
    boneyard("tournament change-entry friday 'Player 3' --represents Quay")
    assert "a red card" in boneyard("tournament penalise friday 'Player 3' 0 Late --card red")
    boneyard("tournament disqualify friday 'Player 1' Abuse")
    boneyard("tournament withdraw friday 'Player 2' --annul")
    (row,) = boneyard.json("tournament standings friday --tag women")
    assert (row["place"], row["played"], row["cards"]) == (1, 2, ["red"])
    assert row["metrics"]["league_points"] == 4
    assert "Quay" in boneyard("tournament team-standings friday")
    assert "disqualified" in boneyard("tournament standings friday")
    assert Player.objects.get(id=event.player(3)).tags == ["women", "70+"]
