"""Every mistake gets one line that names it, and changes nothing."""

import pytest

from tournaments.clubs.models import Club, Player
from tournaments.models import LogEntry

HUGE = "9" * 30
MISTAKES = {
    "club show harbor": "There is no club “harbor”. Did you mean “harbour”?",
    "club add ''": "A name has 1 to 100 characters.",
    "club add X --slug harbour": "Another club has the slug harbour.",
    "club add X --organiser nobody": "There is no user called nobody.",
    "club show \udcff": "There is no club",
    "user token \udcff": "not valid text",
    "player token harbour marlow": "could be any of: Ada Marlow (id ",
    "player add harbour X --rating nan": "A rating is a number, not “nan”.",
    "player add harbour X --bot clever": "A bot is one of",
    "player import harbour /no/such.csv": "/no/such.csv: No such file or directory.",
    "player import harbour /": "Is a directory.",
    "player export harbour players.pdf": "“csv” or an “xlsx”",
    "player export harbour x.csv --format xlsx": "Leave out --format.",
    "match show zz": "There is no match with the id “zz”.",
    "match add harbour Dag": "seats, not 1.",
    "tournament show night": "could be any of: hilltop/night (Night); harbour/night (Night).",
    "tournament add harbour X --preset chess": "need a preset, one of: block",
    "tournament add harbour X -o target": "An option is NAME=VALUE",
    "tournament add harbour X -o target=lots": "target must be a whole number",
    "tournament add harbour X --stage ladder": "format is one of",
    "tournament add harbour X --stage swiss": "A Swiss needs a number of rounds",
    "tournament add harbour X --stage swiss:rounds=many": "rounds is a whole number",
    "tournament add harbour X --stage swiss:laps=3": "no option “laps”",
    "tournament add harbour X --rounds 3 --metrics luck": "no metric “luck”",
    "tournament add harbour X --partnering rotating": "need a game with partners",
    f"tournament add harbour X --table-size {HUGE}": "seats",
    "tournament change harbour/night": "Say what to change.",
    "tournament enter harbour/night Elin Dag": "Dag is entered already.",
    "tournament check-in harbour/night Dag 7": "There is no entry “7”.",
    "tournament start harbour/night": "at least 2",
    "tournament publish harbour/night": "There is no draft. Next:",
    "tournament score harbour/night 1 100 0": "No round has been published yet.",
    "tournament score harbour/night 1 100 -5": "cannot be negative",
    f"tournament table harbour/night {HUGE}": "There is no table",
    f"tournament standings harbour/night --stage {HUGE}": "There is no stage",
    "tournament bracket harbour/night": "There is no bracket",
}


def test_mistakes(boneyard, cast, harbour):
    boneyard("tournament add harbour Night")
    boneyard("tournament add", cast.rival.club.slug, "Night")
    boneyard("tournament enter harbour/night Dag")
    before = [model.objects.count() for model in (Club, Player, LogEntry)]
    answers = {line: boneyard.refused(line) for line in MISTAKES}
    assert {line: said for line, said in answers.items() if MISTAKES[line] not in said} == {}
    assert [model.objects.count() for model in (Club, Player, LogEntry)] == before


def test_an_unreadable_list_names_the_row(boneyard, cast, tmp_path):
    file = tmp_path / "list.csv"
    file.write_text("Name,Rating\nAda,1500\nBen,strong\n")
    assert boneyard.refused("player import harbour", file).startswith("Row 3:")
    file.write_bytes(b"Ada\n" * 2_000_000)
    assert "5 MB" in boneyard.refused("player import harbour", file)
    assert not Player.objects.exists()


@pytest.mark.parametrize("change", ["change night --rounds 1", "walk-in night Wanda"])
def test_a_command_says_when_it_has_cost_a_draft_its_swaps(boneyard, harbour, change):
    note = "Note: The edited draft was discarded, with its swaps."
    boneyard("tournament add harbour Night --play table --rounds 2")
    boneyard("tournament enter night Dag Elin Finn Gus")
    boneyard("tournament start night")
    assert note not in boneyard("tournament walk-in night Hana")
    first, second = (
        table["sides"][0][0] for table in boneyard.json("tournament draft night")["tables"]
    )
    boneyard("tournament swap night", first, second)
    assert note not in boneyard("tournament change night --venue Hall")
    assert note in boneyard(f"tournament {change}")
