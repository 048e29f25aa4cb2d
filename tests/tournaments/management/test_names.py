"""Namesakes, duplicates and lists of pairs on the command line."""

import pytest

from tournaments.clubs.models import Player


@pytest.fixture
def listed(tmp_path):
    def write(text):
        (tmp_path / "list.csv").write_text(text, encoding="utf-8")
        return tmp_path / "list.csv"

    return write


@pytest.fixture
def pairs(boneyard, cast):
    boneyard("tournament add harbour Pairs --preset partnership --rounds 2 --play table")


def entered(boneyard, event):
    return [entry["display_name"] for entry in boneyard.json(f"tournament entries {event}")]


def test_a_walk_in_is_the_member_unless_new(boneyard, harbour):
    boneyard("tournament add harbour Night --rounds 2")
    assert "Entered Cleo Peña." in boneyard("tournament walk-in night 'cleo pena'")
    assert "entered already. For a namesake, add --new" in boneyard(
        "tournament walk-in night 'Cleo Peña'"
    )
    assert "Entered Cleo Peña (2)." in boneyard("tournament walk-in night 'Cleo Peña' --new")
    assert "Cleo Peña (1), Cleo Peña (2)" in boneyard.refused(
        "tournament walk-in night 'Cleo Peña'"
    )
    boneyard("tournament substitute night 'cleo pena (1)' Dag --new")
    assert entered(boneyard, "night") == ["Dag (2)", "Cleo Peña (2)"]


def test_merging_and_deleting_need_yes(boneyard, harbour):
    boneyard("tournament add harbour Night")
    boneyard("tournament enter night Dag")
    for line in ("player merge harbour Dag Elin", "player delete harbour Gus"):
        assert "Add --yes" in boneyard.refused(line)
        boneyard(line, "--yes")
    assert (entered(boneyard, "night"), Player.objects.count()) == (["Elin"], 6)
    assert "Add --yes" in boneyard.refused("tournament delete night")
    boneyard("tournament delete night --yes")
    assert "There is no tournament" in boneyard.refused("tournament show night")


def test_players_are_listed_in_order_with_their_joiners(boneyard, cast):
    for name in ("علی\u200cرضا", "Zoë", "Ángel"):
        cast.player(name)
    lines = boneyard("player list harbour").splitlines()[2:]
    assert [line.split()[0] for line in lines] == ["Ángel", "Zoë", "\u2068علی\u200cرضا\u2069"]


@pytest.mark.parametrize("flags", ["", "--in-pairs"])
def test_pairs_are_read_from_their_rows(boneyard, pairs, listed, flags):
    file = listed("Name,Partner,Town\nAda,Ben,Oslo\nCleo,Dan,Vigo\nben,ada,Oslo")
    preview = boneyard(f"tournament import pairs {flags} --dry-run", file)
    for line in ("Pair on row 3: Cleo & Dan", "Ignored columns: Town", "It would make 2 entries."):
        assert line in preview.splitlines()
    for _ in range(2):
        boneyard(f"tournament import pairs {flags}", file)
    assert entered(boneyard, "pairs") == ["Ada & Ben", "Cleo & Dan"]


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("Ada & Ben\nCleo & ada", "Row 2: Ada has another partner already."),
        ("Jon & Jon", "Row 1: Jon is named twice."),
        ("Mulas: Ada & Ben\nMULAS: Cleo & Dan", "Row 2: Another team is called MULAS."),
        ("Ada\nBen", "add --in-pairs"),
    ],
)
@pytest.mark.parametrize("flags", ["", "--dry-run"])
def test_a_list_that_cannot_be_entered_adds_nobody(boneyard, pairs, listed, text, sentence, flags):
    assert sentence in boneyard.refused(f"tournament import pairs {flags}", listed(text))
    assert not Player.objects.exists()


def test_unknown_headings_are_refused_until_the_columns_are_chosen(boneyard, cast, listed):
    file = listed("Date,Round,Table,Player 1,Player 2,Score A\n03-07,1,1,Ada,Ben,200")
    assert "They are: Date, Round, Table" in boneyard.refused("player import harbour", file)
    assert "cannot be “nom”" in boneyard.refused("player import harbour --columns nom", file)
    boneyard("player import harbour --columns skip,skip,skip,name,partner", file)
    assert sorted(Player.objects.values_list("name", flat=True)) == ["Ada", "Ben"]


def test_an_import_during_an_event_says_who_is_checked_in(boneyard, harbour, listed):
    boneyard("tournament add harbour Night --rounds 2 --play table")
    boneyard("tournament enter night Dag Elin")
    boneyard("tournament start night")
    assert "new entries are checked in" in boneyard("tournament import night", listed("Finn"))
    assert "are not checked in" in boneyard("tournament import night --no-check-in", listed("Gus"))
    entries = boneyard.json("tournament entries night")
    assert [entry["checked_in"] for entry in entries] == [True, True, True, False]
