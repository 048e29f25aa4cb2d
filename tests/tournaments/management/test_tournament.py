import pytest

from tournaments import selectors, services
from tournaments.accounts.callers import OPERATOR, Caller
from tournaments.models import Remark, Tournament


@pytest.fixture
def swiss(boneyard, harbour):
    """Round 1 of three: Dag v Finn and Elin v Gus, in some order, with real tiles."""
    boneyard("tournament add harbour Night --play table --rounds 3")
    boneyard("tournament enter night Dag Elin Finn Gus")
    boneyard("tournament start night")
    return boneyard.json("tournament publish night")["round"]["tables"]


def test_rules_stages_and_settings_are_typed_without_json(boneyard, harbour):
    made = boneyard.json(
        "tournament add harbour Open --preset Cuban -o target=150 -o blocked-tie=blocker"
        " --stage round-robin:groups=2,metrics=wins+head-to-head"
        " --stage single_elimination:advance=4,third_place --move-seconds 0 --bye-points 0"
    )
    assert (made["rules"]["target"], made["rules"]["blocked_tie"]) == (150, "blocker")
    groups, play_off = made["stages"]
    assert (groups["groups"], groups["metrics"]) == (2, ["wins", "head_to_head"])
    assert (play_off["advance"], play_off["third_place"]) == (4, True)
    assert (made["move_seconds"], made["bye_points"]) == (None, 0)

    changed = boneyard.json("tournament change open -o target=200 --bye-points usual --drafts")
    assert changed["rules"] == made["rules"] | {"target": 200}
    assert (changed["bye_points"], changed["auto_pair"]) == (None, False)
    assert changed["stages"] == made["stages"]
    assert "single_elimination:advance=4,third_place=true" in boneyard("tournament show open")
    assert "200 points" in boneyard("tournament rules open")
    assert [each["slug"] for each in boneyard.json("tournament list harbour")] == ["open"]


def test_pairs_are_entered_two_by_two_and_answer_to_either_name(boneyard, harbour, tmp_path):
    boneyard("tournament add harbour Pairs --preset partnership --play table")
    assert "Finn has no partner" in boneyard.refused("tournament enter pairs Dag Elin Finn")
    boneyard("tournament enter pairs Dag Elin --team 'La Mula' --seed 1")
    listed = tmp_path / "pairs.txt"
    listed.write_text("Dag\nElin\nFinn\nIvo\n")
    assert "--in-pairs" in boneyard.refused("tournament import pairs", listed)
    assert "would make 1 entry" in boneyard("tournament import pairs --in-pairs --dry-run", listed)
    boneyard("tournament import pairs --in-pairs", listed)
    boneyard("tournament substitute pairs Elin Hana")
    boneyard("tournament change-entry pairs ivo --seed 2")
    entries = boneyard.json("tournament entries pairs")
    assert [(each["name"], each["seed"]) for each in entries] == [("La Mula", 1), ("Finn & Ivo", 2)]
    assert "Dag, Hana" in boneyard("tournament entries pairs")
    assert "Removed La Mula" in boneyard("tournament remove pairs hana")


def test_the_draw_follows_separations_and_volunteers(boneyard, harbour):
    boneyard("tournament add harbour Night --play table --rounds 2")
    boneyard("tournament enter night --all")
    boneyard("tournament keep-apart night Ada Ben")
    assert "Ada Marlow, Ben Marlow" in boneyard("tournament keep-apart night")
    boneyard("tournament check-out night Hana")
    boneyard("tournament offer-bye night Dag")
    draft = boneyard.json("tournament start night")["draft"]
    assert [bye["names"] for bye in draft["byes"]] == [["Dag"]]
    assert {"Ada Marlow", "Ben Marlow"} not in [set(table["names"]) for table in draft["tables"]]
    assert boneyard.json("tournament redraw night")["draft"]["version"] > draft["version"]

    boneyard("tournament allow-to-meet night Ada")
    assert boneyard.json("tournament keep-apart night") == []
    assert "Entered Greedy 1" in boneyard("tournament add-bots night")
    boneyard("tournament publish night")
    assert "Round 1, a draft" in boneyard("tournament withdraw-round night")


def test_a_group_has_standings_of_its_own(boneyard, harbour):
    boneyard("tournament add harbour Groups --play table --auto-pair --stage round_robin:groups=2")
    boneyard("tournament enter groups --all")
    boneyard("tournament start groups")
    assert [row["group"] for row in boneyard.json("tournament standings groups --group 2")] == [
        2
    ] * 4
    assert boneyard.refused("tournament standings groups --group 3") == "Stage 1 has no group 3."


def test_sign_ups_are_answered_by_name(boneyard, harbour):
    boneyard("tournament add harbour Night")
    opened = boneyard.json("tournament open-sign-up night")
    assert opened["link"].endswith(f"/sign-up/{opened['key']}/")
    for name in ("Ada M.", "Spam", "Ivo"):
        services.sign_up(opened["key"], [name])
    assert "Spam" in boneyard("tournament sign-ups night")
    boneyard("tournament approve night 'Ada M.' --as 'Ada Marlow'")
    boneyard("tournament decline night spam")
    boneyard("tournament approve night --all")
    boneyard("tournament close-sign-up night")
    assert [e["name"] for e in boneyard.json("tournament entries night")] == ["Ada Marlow", "Ivo"]
    assert Tournament.objects.get().sign_up_key is None


def test_a_result_is_never_overwritten_by_entering_another(boneyard, swiss):
    assert "--yes" in boneyard.refused("tournament score night 1 100 100")
    assert "no result to correct" in boneyard.refused("tournament correct night 1 100 40 --yes")
    boneyard("tournament score night 1 100 40")
    boneyard("tournament score night 1 100-40")
    assert "use `correct`" in boneyard.refused("tournament score night 1 40 100 --yes")
    assert "would become void" in boneyard.previewed("tournament void night 1")[0]
    assert [r["scores"] for r in boneyard.json("tournament table night 1")["results"]] == [
        [100, 40]
    ]

    assert boneyard.json("tournament clear night 1 --yes")["table"]["status"] == "ready"
    absent = swiss[0]["names"][0]
    assert boneyard.json("tournament forfeit night 1", absent)["table"]["scores"] == [0, 50]
    assert boneyard.json("tournament void night 2")["next"]["code"] == "publish"


def test_hands_add_up_to_the_result(boneyard, swiss):
    boneyard("tournament hand night 2 60 0")
    boneyard("tournament hand night 2 0 99")
    assert boneyard.json("tournament undo-hand night 2")["totals"] == [60, 0]
    assert "The match is over" in boneyard("tournament hand night 2 45 0")
    assert boneyard.json("tournament score night 2")["table"]["scores"] == [105, 0]


def test_a_dispute_is_settled_by_naming_a_report(boneyard, swiss):
    pairing = selectors.get_pairing(OPERATOR, swiss[0]["id"])
    for (entry,), scores in zip(selectors.table(pairing).sides, ([100, 4], [4, 100]), strict=True):
        services.enter_result(Caller(player_id=entry.players[0].id), pairing, scores)
    assert "disputed: 100–4 or 4–100" in boneyard("tournament round night")
    assert "--report 2 for 4–100" in boneyard.refused("tournament confirm night 1")
    assert boneyard.json("tournament confirm night 1 --report 2")["table"]["scores"] == [4, 100]


def test_a_penalty_is_given_revoked_and_its_reason_erased(boneyard, swiss):
    assert "plain text" in boneyard.refused("tournament penalise night Dag 25", "Rude\x1b[2J")
    given = boneyard.json("tournament penalise night Dag 25", "Rude\nwords")
    Remark.objects.update(text="Rude\x1b[2J\n[red]words")  # as an earlier version let in
    assert "Rude [2J [red]words" in boneyard("tournament penalties night")
    assert boneyard.json("tournament why night Dag")["penalty_points"] == 25
    (line,) = boneyard.json("tournament log night --last 1")
    boneyard("tournament erase-reason night", line["number"])
    boneyard("tournament revoke-penalty night", given["penalty"][:8])
    (penalty,) = boneyard.json("tournament penalties night")
    assert (penalty["revoked"], penalty["reason"]) == (True, "")


def test_a_match_that_a_command_ends_reaches_its_table(boneyard, swiss):
    match = boneyard.json("tournament move-table night 1 online")["table"]["match"]
    boneyard("match forfeit", match, swiss[0]["names"][1])
    assert boneyard.json("tournament table night 1")["places"] == [1, 2]


def test_a_closed_event_reopens_and_a_withdrawn_entry_returns(boneyard, swiss):
    boneyard("tournament withdraw night Gus")
    assert "withdrawn" in boneyard("tournament standings night --why")
    boneyard("tournament reinstate night Gus")
    boneyard("tournament close night --void-open")
    boneyard("tournament reopen night")
    assert "Gus" in boneyard("tournament draft night")
