"""A club night with real tiles and a new partner each round, run by commands alone."""

import csv
import io
import sys

import openpyxl

MEMBERS = [f"{first} {last}" for first in "ABCDEFGHIJK" for last in ("Nord", "Sør")]


class Keyboard(io.StringIO):
    def isatty(self):
        return True


def names_at(table):
    return [side.split(" & ") for side in table["names"]]


def test_the_evening(boneyard, tmp_path, monkeypatch):
    boneyard("club add Harbour")
    boneyard(
        "tournament add harbour 'Last week' --preset partnership --partnering rotating"
        " --play table --rounds 4 --check-in"
    )
    assert boneyard.json("tournament copy last-week Tonight")["partnering"] == "rotating"

    sheet = tmp_path / "members.csv"
    sheet.write_text("\n".join(["Navn;E-post", *(f"{name};" for name in MEMBERS)]), "cp1252")
    assert "22 new" in boneyard("tournament import tonight", sheet)
    assert "0 of 22 are here" in boneyard("tournament show tonight")
    boneyard("tournament check-in tonight --all")
    assert "with 23 entries" in boneyard("tournament walk-in tonight 'Wanda Walker'")

    draft = boneyard.json("tournament start tonight")["draft"]
    assert (len(draft["tables"]), len(draft["byes"])) == (5, 3)
    assert boneyard.json("tournament results tonight") == []
    one, other = (names_at(table)[0][0] for table in draft["tables"][:2])
    boneyard("tournament swap tonight", one, other)
    assert "has changed" in boneyard.refused("tournament publish tonight --draft", draft["version"])
    first = boneyard.json("tournament publish tonight")["round"]
    assert [names_at(table)[0][0] for table in first["tables"][:2]] == [other, one]

    seating = {seat["name"]: seat["table"] for seat in boneyard.json("tournament seating tonight")}
    assert (len(seating), seating[one], seating[other]) == (23, 2, 1)
    assert boneyard("tournament score-sheets tonight").count("Total") == 5

    # One player is absent, and one phone dies.
    absentee, stand_in = names_at(first["tables"][2])[0][0], first["byes"][0]["names"][0]
    seated = boneyard.json("tournament stand-in tonight", absentee, stand_in)["table"]
    assert names_at(seated)[0][0] == stand_in
    assert "/join/" in boneyard("player link harbour", one)

    boneyard("tournament clock tonight 40")
    assert "40 min left" in boneyard("tournament round tonight")
    assert "5 tables to come, time called" in boneyard("tournament call-time tonight")
    typed = ["200 140", "2o0 90", "200-90", "", "1500 80", "n", "150 80", "120 120"]
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdin", Keyboard("\n".join(typed) + "\n"))
        status, output, asked = boneyard.run("tournament type-in tonight")
    assert (status, "Entered 4 results" in output, "not “2o0 90”" in asked) == (0, True, True)
    missing = boneyard.json("tournament round tonight --missing")["tables"]
    assert [table["table"] for table in missing] == [3]
    assert "round 2" in boneyard("tournament score tonight 3 201 33")

    boneyard("tournament walk-in tonight 'Late Lars'")
    second = boneyard.json("tournament publish tonight")["round"]
    assert (len(second["tables"]), second["byes"]) == (6, [])

    # Round 1, table 4 was typed backwards.
    shown, how = boneyard.previewed("tournament correct tonight 4 80 150 --round 1")
    assert "150–80\nIt would become 80–150.\nThe standings will change." in shown
    assert how == "Nothing has changed. To go ahead, add --yes."
    boneyard("tournament correct tonight 4 80 150 --round 1 --yes --reason 'Typed backwards'")
    assert boneyard.json("tournament round tonight")["tables"] == second["tables"]
    true_winner = names_at(first["tables"][3])[1][0]
    assert boneyard.json("tournament why tonight", true_winner)["wins"] == 1

    for table in range(1, 7):
        boneyard("tournament score tonight", table, 200, 20 * table)
    boneyard("tournament withdraw tonight 'A Nord' 'a sor' --reason 'Went home'")
    third = boneyard.json("tournament publish tonight")["round"]
    assert (len(third["tables"]), len(third["byes"])) == (5, 2)
    assert "A Nord" not in boneyard("tournament seating tonight")

    fourth = boneyard.json("tournament standings tonight")[3]
    answer = boneyard("tournament why tonight", fourth["name"])
    assert answer.startswith(f"{fourth['name']} is in place {fourth['place']}. {fourth['why']}")
    late = boneyard.json("tournament why tonight lars")["rounds"]
    assert (late[0]["outcome"], late[0]["points_for"]) == ("absent", 0)

    assert "--void-open" in boneyard.refused("tournament close tonight")
    assert boneyard.json("tournament close tonight --void-open")["status"] == "finished"
    boneyard("tournament export tonight standings", tmp_path / "standings.xlsx")
    boneyard("tournament export tonight results", tmp_path)
    _, *rows = openpyxl.load_workbook(tmp_path / "standings.xlsx").active.values
    final = boneyard.json("tournament standings tonight")
    assert [row[:2] for row in rows] == [(row["place"], row["name"]) for row in final]
    assert len(rows) == 24
    results = csv.DictReader((tmp_path / "tonight-results.csv").read_text("utf-8-sig").splitlines())
    scores = [row["Score"] for row in results if (row["Round"], row["Table"]) == ("1", "4")]
    assert scores == ["80", "150"]
    assert "corrected to 80–150." in boneyard("tournament log tonight")
