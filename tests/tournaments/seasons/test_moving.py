"""Moving a club's results in and out."""

import io

import pytest
from django.utils import translation
from openpyxl import load_workbook

from tests.support.shell import Shell
from tests.support.work import settle
from tests.tournaments.admin.organiser import Organiser
from tests.tournaments.seasons.club import (
    duel,
    history,
    id_of,
    listed,
    new_season,
    night,
    ratings,
    totals,
    verified,
)
from tests.tournaments.services.event import PARTNERSHIP, SINGLE, TRAINS
from tests.tournaments.web.visitors import phone_of, words
from tournaments import selectors, services
from tournaments.accounts.callers import OPERATOR
from tournaments.clubs.services.players import add_player, change_player
from tournaments.models import Result
from tournaments.seasons.presenters.exports import export_club
from tournaments.seasons.services.imports import import_sheet
from tournaments.seasons.sheets.reader import read_sheet

SHEET = """Date,Event,Round,Side A,Side B,Score A,Score B
2025-03-14,Mixer,1,Ada & Ben,Cleo & Dan,120,200
2025-03-14,Mixer,2,Ada & Cleo,Ben & Dan,90,210
2025-03-07,Pairs,2,Cleo & Dan,ben & ADA,150,200
2025-03-07,Pairs,1,Ada & Ben,Cleo & Dan,204,88
2025-03-21,,,Ada,Eve,100,100
"""


@pytest.fixture
def boneyard(cast, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "past.csv").write_text(SHEET)
    return Shell(capsys)


def test_a_sheet_becomes_finished_tournaments_in_a_season(cast, boneyard):
    cast.player("Cléo")
    preview = boneyard("club import-results harbour past.csv --season 2025 --dry-run")
    assert "3 events, 5 results, 4 new players" in preview
    assert not cast.club.tournaments.exists()
    boneyard("club import-results harbour past.csv --season 2025")
    events = listed(cast, "tournaments/")
    made = {
        each["name"]: cast.organiser.get(f"tournaments/{each['id']}/").json() for each in events
    }
    assert {
        name: (each["status"], each["rules"]["preset"], each["entry_size"], each["partnering"])
        for name, each in made.items()
    } == {
        "Pairs": ("finished", "partnership", 2, "fixed"),
        "Mixer": ("finished", "partnership", 1, "rotating"),
        "2025-03-21": ("finished", "block", 1, "fixed"),
    }
    assert history(cast, "Ada") == [
        ("2025-03-21", 1, 0),
        ("2025-03-14", 4, 0),
        ("2025-03-07", 1, 2),
    ]
    assert totals(cast, made["Pairs"]["season"])[:3] == [
        (1, "Ben", 3),
        (2, "Ada", 2),
        (2, "Dan", 2),
    ]
    assert "Ben" in boneyard("season standings harbour 2025").splitlines()[2]
    assert verified(cast.club)

    again = boneyard.json("club import-results harbour past.csv --season Other")
    assert (again["results"], len(again["skipped_events"]), again["id"]) == (0, 3, None)
    assert (Result.objects.count(), cast.club.seasons.count()) == (5, 1)


def test_an_imported_past_does_not_push_last_night_off_a_players_page(cast, boneyard):
    duel(cast, "03-06", "Ada Ben")
    boneyard("club import-results harbour past.csv")
    assert listed(cast, "tournaments/")[0]["name"] == "Friday"
    assert "After Friday" in words(phone_of(id_of(cast, "Ada")).get("/me/"))


def test_an_imported_score_can_be_corrected(cast, boneyard):
    boneyard("club import-results harbour past.csv")
    event = cast.club.tournaments.get(name="2025-03-21")
    services.enter_result(OPERATOR, selectors.published_pairings(event)[0], [0, 100], supersedes=1)
    assert verified(cast.club)
    assert history(cast, "Eve") == [("2025-03-21", 1, 1)]
    assert ratings(cast)["Eve"] > 1550


@pytest.mark.parametrize(
    ("row", "flags", "message"),
    [
        ("2025-04-01,,,Zoe,zoë,1,2", "", "Row 7: Zoe is at this table twice."),
        ("2025-04-01,,,Twin,Zoe,1,2", "", "Row 7: There is more than one Twin."),
        ("2025-03-14,Mixer,,Ada & Dan,Ben & Cleo,1,2", "", "Row 7: The round is missing."),
        ("1/4/2025,,,Ada,Zoe,1,2", "", "Add --day-first or --month-first."),
        ("", "--preset cuban", "Row 6: cuban is played in pairs."),
        ("", "--preset poker", "There is no game “poker”."),
    ],
)
def test_one_fault_stops_it_all(cast, boneyard, tmp_path, row, flags, message):
    cast.player("Twin"), cast.player("Twin")
    (tmp_path / "past.csv").write_text(SHEET + row)
    assert message in boneyard.refused(f"club import-results harbour past.csv {flags}")
    assert (cast.club.players.count(), cast.club.tournaments.count()) == (2, 0)


def test_what_may_be_a_slip_is_noted(cast, boneyard, tmp_path):
    cast.player("Zoe Marlow")
    rows = "2125-04-01,,,Zoe Marlowe,Ada,1,2\n"
    (tmp_path / "past.csv").write_text(SHEET + 2 * rows)
    assert boneyard.json("club import-results harbour past.csv --dry-run")["notes"] == [
        "Row 7: Zoe Marlowe will be a new player. Is Zoe Marlow meant?",
        "Row 7: 2125-04-01 is in the future. Is it mistyped?",
        "Row 6: More than one side has reached the target of 100.",
        "Row 8: It is the same as row 7, and counts too.",
    ]


def nights(row, count=6):
    return "".join(f"2025-04-{day:02},,,{row}\n" for day in range(1, count + 1))


@pytest.mark.parametrize(
    ("rows", "note"),
    [
        ("2025-04-01,,,Ada,Ben,1004,9", "Row 2: 1004 is more than twice the target of 100."),
        (nights("Ada,Ben,254,190"), "Row 2: The scores here and in 5 other rows do not fit"),
        (nights("Ada & Ben,Cy & Di,104,9"), "do not fit a match to 200."),
        ("2025-04-01,,,Ada,Ben,0,0", "Row 2: Nobody scored, so this counts as a tie."),
        ('2025-04-01,,,"Ada, Ben","Cy, Di",100,9', "Row 2: “Ada, Ben” is read as one player."),
        (
            "2025-04-01,,1,Ada,Ben,100,9\n2025-04-01,,1,Cy,Ada,100,9",
            "Row 3: Ada also plays this round in row 2.",
        ),
        (
            nights("Tom Baker,Ben,100,9", 9)
            + "".join(f"2025-05-01,,,Tom Bakr,Ben,100,{score}\n" for score in range(4)),
            "Row 11: Tom Bakr will be a new player. Is Tom Baker meant?",
        ),
    ],
)
def test_a_doubtful_row_gets_one_note(cast, boneyard, tmp_path, rows, note):
    (tmp_path / "past.csv").write_text(SHEET.splitlines(keepends=True)[0] + rows)
    (only,) = boneyard.json("club import-results harbour past.csv --dry-run")["notes"]
    assert note in only


def test_each_table_counts_where_a_player_has_two_in_a_round(cast, boneyard, tmp_path):
    rows = "2025-04-01,,1,Ada,Ben,100,9\n2025-04-01,,1,Ada,Cy,100,9\n2025-04-01,,1,Ada,Cy,9,100"
    (tmp_path / "past.csv").write_text(SHEET.splitlines(keepends=True)[0] + rows)
    boneyard("club import-results harbour past.csv")
    assert history(cast, "Ada") == [("2025-04-01", 1, 2)]


def test_an_import_is_taken_back_and_can_come_again(cast, boneyard):
    duel(cast, "03-06", "Ada Ben")
    own = ratings(cast)
    done = boneyard.json("club import-results harbour past.csv --season 2025")
    with_past, table = ratings(cast), Result.objects.earliest("created_at").pairing
    assert "--yes" in boneyard.refused(f"club take-back harbour {done['id']}")
    boneyard(f"club take-back harbour {done['id'][:8]} --yes")
    assert (ratings(cast), len(history(cast, "Ada")), cast.club.players.count()) == (own, 1, 5)
    assert (len(listed(cast, "tournaments/")), totals(cast, cast.club.seasons.get().id)) == (1, [])
    for path in (f"pairings/{table.id}/", f"tournaments/{table.tournament_id}/"):
        assert cast.organiser.get(path).status_code == 404
    assert boneyard.json("club imports harbour") == []
    assert verified(cast.club)
    boneyard("club import-results harbour past.csv")
    assert ratings(cast) == with_past


def a_varied_past(cast):
    """Namesakes, awkward names, two events of one date and name, and every shape of table."""
    change_player(OPERATOR, cast.player("Ada"), member_number="0017", email="ada@example.org")
    duel(cast, "03-06T20:00", "Ada Ben", (100, 70))
    duel(cast, "03-06T18:00", "Ben Ada", (100, 5))
    night(cast, "03-07", "Ada Ben Cy Di Eve", rules=TRAINS | {"set": 12}, table_size=5).play_round()
    night(cast, "03-08", "Ada&Ben Cy&Di", rules=PARTNERSHIP | {"target": 150}).play_round()
    own = {"preset": "other", "title": "Bergen", "low_wins": True}
    night(cast, "03-09", "Ada Eve", rules=own).play_round()
    cup = night(cast, "03-10", "Ada Ben", stage=SINGLE | {"best_of": 3, "rules": {"target": 61}})
    cup.score(cup.table(1), matches=[[61, 30], [61, 30]])
    players = cast.club.players
    change_player(OPERATOR, players.get(name="Ben"), "Smith & Sons")
    change_player(OPERATOR, players.get(name="Cy"), "Ada")
    change_player(OPERATOR, players.get(name="Di"), "=Ortega y Gasset")
    services.anonymise_player(OPERATOR, players.get(name="Eve"))


@pytest.mark.parametrize("language", ["en", "es", "nb"])
def test_an_export_gives_another_club_the_same_ratings(cast, language):
    a_varied_past(cast)
    with translation.override(language):
        data = export_club(OPERATOR, cast.club).data
    add_player(OPERATOR, cast.rival.club, "Ada", member_number="0017")
    plan, _ = import_sheet(OPERATOR, cast.rival.club, read_sheet(data))
    settle()
    here, there = (
        [(row["name"][:3], row["rating"], row["uncertainty"], row["matches"]) for row in rows]
        for rows in (listed(cast, f"clubs/{slug}/ratings/") for slug in ("harbour", "hilltop"))
    )
    assert (plan.results, len(plan.new_players), here) == (7, 4, there)
    assert [event.name for event in plan.events[:2]] == ["Friday", "Friday (2)"]
    assert import_sheet(OPERATOR, cast.club, read_sheet(data))[1] is None


def test_the_command_writes_every_sheet(cast, boneyard, tmp_path):
    boneyard("club import-results harbour past.csv --season 2025")
    boneyard("club export harbour all.xlsx")
    book = load_workbook(io.BytesIO((tmp_path / "all.xlsx").read_bytes()))
    sizes = {sheet.title: sheet.max_row - 1 for sheet in book}
    assert sizes == {"Players": 5, "Events": 3, "Results": 5, "Seasons": 5, "Ratings": 5}


def test_the_commands_for_seasons_and_players(cast, boneyard):
    event = duel(cast, "03-06", "Ada Ben")
    assert boneyard.json("season add harbour Winter --place-points 10,8")["points"] == "places"
    assert "Winter" in boneyard("tournament change friday --season winter")
    boneyard("season change harbour winter --attendance-points 1")
    assert "1,Ada,11,11" in boneyard("season export harbour winter -")
    assert boneyard.json("player history harbour Ben")[0]["tournament"] == str(event.id)
    assert boneyard.json("player versus harbour Ben Ada")["against"]["lost"] == 1
    assert [row["name"] for row in boneyard.json("club ratings harbour")] == ["Ada", "Ben"]
    boneyard("tournament change friday --season none")
    boneyard("season delete harbour winter")
    boneyard("club change harbour --no-ratings")
    assert "keeps no ratings" in boneyard.refused("club ratings harbour")


def test_an_imported_event_can_join_a_season_in_the_admin(cast, boneyard):
    boneyard("club import-results harbour past.csv")
    season, admin = new_season(cast), Organiser(cast.organiser.user)
    for event in cast.club.tournaments.all():
        assert not admin.open("settings", event.id).press("save", season=season).setback
    assert totals(cast, season)[0] == (1, "Ben", 3)
    assert {event.status for event in cast.club.tournaments.all()} == {"finished"}
