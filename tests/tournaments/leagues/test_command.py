from tests.support.shell import Shell


def test_a_secretary_runs_a_season_from_the_command_line(cast, capsys, tmp_path):
    boneyard, teams, squads = Shell(capsys), tmp_path / "teams.txt", tmp_path / "squads.csv"
    teams.write_text("Crown, The Crown\nSwan, The Swan\n")
    squads.write_text("Name,Team\nAnn Lee,Crown\nBo Dahl,Crown\nCy Roe,Swan\n")
    stage = "round_robin:cycles=2,all_at_once=true,first_date=2127-09-04T20:30"
    made = boneyard(
        "tournament add harbour Winter --preset fives-and-threes --auto-pair",
        *("--boards", "2:singles", "--boards", "1:pairs,best_of=3,target=121", "--stage", stage),
    )
    assert "2:singles 1:pairs,target=121,best_of=3" in made
    assert "first_date=2127-09-04T20:30" in made
    assert "add-teams" in boneyard.refused("tournament enter winter --all")
    assert "Added 2 teams." in boneyard("league add-teams winter", teams)
    boneyard("tournament import winter", squads)
    assert "Cy Roe, Di Fox" in boneyard("league team winter swan --add 'Di Fox' --captain Di")
    boneyard("tournament start winter")
    boneyard("league strike-out winter 2127-09-04")
    assert [each["starts_at"][:10] for each in boneyard.json("league fixtures winter")] == [
        "2127-09-11",
        "2127-09-18",
    ]
    assert "postponed, Hall" in boneyard("league move winter Swan Crown --to none --venue Hall")
    boneyard("league calendar winter --team swan", tmp_path / "swan.ics")
    assert (tmp_path / "swan.ics").read_bytes().count(b"BEGIN:VEVENT\r\n") == 1

    card = ["Ann 61-40 Cy", "Bo v absent", "Ann & Bo 121-9 9-121 9-121 Cy & Di"]
    twice = boneyard.refused("league card winter Crown Swan", card[0], card[0], card[2])
    assert twice == "Board 2: Ann Lee is down for board 1 already."
    assert boneyard("league card winter Crown Swan", *card).startswith("Crown 2-1 Swan\n")
    assert "--correct" in boneyard.refused("league score winter Crown Swan 3-0")
    assert "Finished" not in boneyard("tournament show winter")
    boneyard("league score winter Swan Crown --absent Swan")
    first, _ = boneyard.json("league table winter")
    assert (first["name"], first["points_for"], first["form"]) == ("Crown", 5, "WW")
    assert [row["name"] for row in boneyard.json("league averages winter --players 1")] == [
        "Ann Lee",
        "Cy Roe",
    ]
    assert boneyard.json("tournament copy winter Next --with-entries --promote 1")["entries"] == 2
