import io
import json
import sys
from pathlib import Path

import pytest
from django.contrib.auth import authenticate

from tests.support.cast import Actor
from tournaments.accounts.callers import STRANGER

CASES = Path(__file__).parents[2] / "cases" / "players"
EXPECTED = json.loads((CASES / "expected.json").read_text("utf-8"))


def signs_in(token):
    return Actor(STRANGER, token).get("me/").status_code == 200


@pytest.mark.parametrize("file", EXPECTED)
def test_a_list_imported_twice_gives_each_name_once(boneyard, cast, file):
    first = boneyard.json("player import harbour", CASES / file)
    again = boneyard.json("player import harbour", CASES / file)
    assert (first["new"], again["new"]) == (len(EXPECTED[file]), 0)
    names = [player["name"] for player in boneyard.json("player list harbour")]
    assert sorted(names) == sorted(EXPECTED[file])


def test_a_dry_run_shows_the_names_as_typed_and_changes_nothing(boneyard, cast):
    file = "13-formula-and-markup.csv"
    preview = boneyard("player import harbour --dry-run", CASES / file)
    assert all(name in preview for name in EXPECTED[file])
    assert boneyard.json("player list harbour") == []


def test_an_export_imports_as_the_same_people(boneyard, cast, tmp_path):
    boneyard("player add harbour '=La Mula=' --member-number 007 --rating 1510.5")
    boneyard("player change harbour 007 --email mula@example.org")
    file = tmp_path / "players.xlsx"
    boneyard("player export harbour", file)
    assert "--force" in boneyard.refused("player export harbour", file)
    boneyard("club add Other")
    boneyard("player import other", file)
    ours, theirs = (boneyard.json("player list", club)[0] for club in ("harbour", "other"))
    assert theirs | {"id": ours["id"]} == ours
    assert boneyard("player export harbour -").startswith("\ufeffName,Member number")


def test_a_players_token_works_until_it_is_revoked(boneyard, harbour):
    token = boneyard("player token harbour pena").strip()
    assert signs_in(token)
    listed = boneyard.json("player tokens harbour")
    assert sorted(each["kind"] for each in listed) == ["link", "token"]
    boneyard("player revoke harbour Cleo")
    assert not signs_in(token)
    assert "Revoked a token" in boneyard("club log harbour")


def test_anonymising_asks_first(boneyard, harbour):
    assert "Ada Marlow for good" in boneyard.refused("player anonymise harbour ada")
    assert "Ada Marlow" in boneyard("player list harbour")
    boneyard("player anonymise harbour ada --yes")
    assert "Ada Marlow" not in boneyard("player list harbour")


def test_a_club_gains_and_loses_organisers(boneyard, harbour):
    assert boneyard.json("club add 'Øst Dominó' --organiser olga") == {"slug": "ost-domino"}
    boneyard("user add pia")
    boneyard("club add-organiser 'øst dominó' pia")
    boneyard("club remove-organiser ost-domino olga")
    changed = boneyard.json("club change ost-domino --name East --private")
    assert (changed["name"], changed["private"], changed["organisers"]) == ("East", True, ["pia"])
    assert "/invitation/" in boneyard("club invite east")
    assert [club["slug"] for club in boneyard.json("club list")] == ["ost-domino", "harbour"]
    assert boneyard.json("player claim harbour Dag olga")["user"] == "olga"
    assert boneyard.json("player release harbour Dag")["user"] is None


def test_an_account_gets_a_password_and_tokens(boneyard, monkeypatch, rf):
    boneyard("user add pia")
    monkeypatch.setattr(sys, "stdin", io.StringIO("short\nsix-six and double blank\n"))
    assert "too short" in boneyard.refused("user password pia")
    boneyard("user password pia")
    assert authenticate(rf.get("/"), username="pia", password="six-six and double blank")
    assert boneyard.json("user list")[0]["has_password"]

    first, second = (boneyard("user token pia").removesuffix("\n") for _ in range(2))
    boneyard("user revoke pia --token", boneyard.json("user tokens pia")[0]["id"][:8])
    assert (signs_in(first), signs_in(second)) == (False, True)
