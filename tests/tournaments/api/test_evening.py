"""A club's evening with real tiles and rotating partners, from check-in to final standings."""

from itertools import pairwise

from tests.support.cast import Actor, refusal
from tests.tournaments.api.organiser import Organiser
from tournaments.clubs.models import Player
from tournaments.clubs.services.imports import import_players


def test_the_evening(cast):
    organiser = Organiser(cast.organiser)
    last_week = organiser.send(
        "tournaments/",
        club="harbour",
        name="Last Friday",
        rules={"preset": "partnership"},
        stages=[{"format": "swiss", "rounds": 4}],
        play="table",
        partnering="rotating",
        check_in=True,
    )
    made = organiser.send(f"tournaments/{last_week['id']}/copy/", name="Friday")
    event = f"tournaments/{made['id']}/"

    def publish():
        organiser.send(
            event + "draft/publish/", version=organiser.read(event + "draft/")["version"]
        )
        return organiser.rows(event + "pairings/", status="ready")

    def score(table, scores, **more):
        return organiser.send(f"pairings/{table['id']}/results/", scores=scores, **more)

    def standing(entry):
        return next(row for row in organiser.rows(event + "standings/") if row["entry"] == entry)

    def phone(entry):
        player = organiser.read(f"entries/{entry}/")["players"][0]["id"]
        return Organiser(Actor.of_player(Player.objects.get(id=player)))

    # Of 24 on the spreadsheet 22 come, and one walks in.
    sheet = "Name\n" + "".join(f"Member {number:02}\n" for number in range(24))
    import_players(cast.organiser.caller, cast.club, sheet.encode())
    members = [{"players": [row["id"]]} for row in organiser.rows("clubs/harbour/players/")]
    entries = [
        row["id"] for row in organiser.send(event + "entries/bulk/", entries=members)["entries"]
    ]
    organiser.send(event + "check-in/", 204, entries=entries[:22])
    organiser.send(event + "walk-ins/", names=["Walk-in Wendy"])
    assert organiser.read(event + "next-step/")["text"].endswith("23 of 25 are here.")
    assert organiser.send(event + "start/", 202)["warnings"] == []

    # Five tables and three left over. Two people are swapped, unseen by the public.
    draft = organiser.read(event + "draft/")
    assert (len(draft["tables"]), len(draft["byes"])) == (5, 3)
    one, other = (table["sides"][0][0] for table in draft["tables"][:2])
    organiser.send(event + "draft/swap/", 200, version=draft["version"], entries=[one, other])
    assert cast.stranger.get(event + "pairings/").json()["results"] == []
    tables = publish()
    assert [table["sides"][0][0] for table in tables[:2]] == [other, one]

    # One player is absent, and someone on a bye takes the seat.
    absentee, stand_in = tables[2]["sides"][1][1], draft["byes"][0]["sides"][0][0]
    organiser.send(
        f"pairings/{tables[2]['id']}/stand-in/", 200, absentee=absentee, stand_in=stand_in
    )

    # Table 1 reports from a phone. The opponents' phone has died, so the organiser confirms.
    reporter = phone(other)
    assert reporter.rows("me/pairings/")[0]["table"] == 1
    report = reporter.send(f"pairings/{tables[0]['id']}/results/", scores=[204, 88])
    assert standing(other)["wins"] == 0
    organiser.send(f"pairings/{tables[0]['id']}/results/{report['number']}/confirm/")

    # Time is called, and one sheet is slow to come in.
    assert organiser.send(event + "stages/1/rounds/1/call-time/", 200)["time_called"]
    for table in tables[1:4]:
        score(table, [215, 140])
    assert [table["table"] for table in organiser.rows(event + "pairings/", status="ready")] == [5]
    score(tables[4], [120, 95])
    assert [standing(each)["losses"] for each in (absentee, stand_in)] == [1, 1]

    # A latecomer makes round 2 six full tables.
    organiser.send(event + "check-in/", 204, entries=[entries[22]])
    second = publish()
    assert (len(second), standing(entries[22])["points_for"]) == (6, 0)

    # Round 1, table 4 was typed backwards.
    backwards, true_winner = f"pairings/{tables[3]['id']}/results/", tables[3]["sides"][1][0]
    assert refusal(cast.organiser.post(backwards, {"scores": [140, 215]})) == (409, "stale")
    score(tables[3], [140, 215], supersedes=1, reason="Typed backwards")
    assert standing(true_winner)["metrics"] == {
        "wins": 1,
        "capped_difference": 60,
        "points_for": 215,
    }
    assert organiser.rows(event + "pairings/", round=2) == second
    for table in second:
        score(table, [200, 10 * table["table"]])

    # Two go home early.
    leavers = second[5]["sides"][1]
    for entry in leavers:
        organiser.send(f"entries/{entry}/withdraw/", 200)
    third = publish()
    assert len(third) == 5
    assert not {entry for table in third for side in table["sides"] for entry in side} & {*leavers}
    for table in third:
        score(table, [7 * table["table"], 200])

    # It is late, so the organiser closes the event a round early. Why is someone fourth?
    assert organiser.send(event + "close/", 200)["status"] == "finished"
    rows = cast.stranger.get(event + "standings/").json()["results"]
    assert len(rows) == 24
    assert sum(row["wins"] for row in rows) == 16 * 2 + 2 + 2
    for above, row in pairwise(rows):
        differing = [
            name for name in row["metrics"] if row["metrics"][name] != above["metrics"][name]
        ]
        assert row["decided_by"] == (differing[0] if differing else None)
        assert "the row above" in row["why"]
    played = organiser.rows(event + "pairings/", status="finished")
    partners = [frozenset(side) for table in played for side in table["sides"]]
    assert len(partners) == len(set(partners)) == 32
    log = [(row["actor"], row["text"], row["reason"]) for row in organiser.rows(event + "log/")]
    assert ("olga", "Round 1, table 4: corrected to 140–215.", "Typed backwards") in log
