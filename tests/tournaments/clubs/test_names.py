from importlib import import_module

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.test import Client
from django.utils import translation

from games.base.phrases import printable
from tests.support import matches
from tests.tournaments.services.event import refused
from tournaments.accounts.callers import OPERATOR
from tournaments.accounts.models import User
from tournaments.accounts.services import add_user
from tournaments.clubs.models import Player
from tournaments.clubs.names import NameIndex, clean_name, is_found, label, name_key
from tournaments.clubs.selectors import alphabetical
from tournaments.clubs.services.imports import import_players
from tournaments.clubs.services.players import add_player, change_player

PERSIAN = "علی\u200cرضا"
FAMILY = "👨\u200d👩\u200d👧"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("José García", "JOSE  garcia "),
        ("José", "Jose\u0301"),
        ("Sørensen", "Sorensen"),
        ("Næss", "Naess"),
        ("Strauß", "STRAUSS"),
        ("Łukasz Đoković", "Lukasz Dokovic"),
        ("Işık", "ISIK"),
        ("O’Neill", "O'Neill"),
        ("O´Neill", "O`Neill"),
        ("Mc Donald", "McDonald"),
        ("Smith–Jones", "Smith-Jones"),
        ("Ada\u200b\xa0Marlow", "Ada Marlow"),
        ("Νίκος", "ΝΙΚΟΣ"),
        (PERSIAN, "علي رضا"),
    ],
)
def test_names_that_are_the_same(one, other):
    assert name_key(one) == name_key(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [("Ana", "Anna"), ("Ana 1", "Ana 2"), ("カト", "ガト"), ("🐱", "🐶"), ("李", "王")],
)
def test_names_that_differ(one, other):
    assert name_key(one) != name_key(other)


def test_an_exact_name_wins_and_near_misses_are_found():
    index = NameIndex(["Luis Peña", "Luis Pena", "Tom Baker", "Ada Marlow"], lambda name: [name])
    assert index.named("Luis Pen\u0303a") == ["Luis Peña"]
    assert index.named("luis pena") == ["Luis Peña", "Luis Pena"]
    assert index.named("Tom Bakr") == []
    for typed in ("Tom Bakr", "Tom", "Baker, Tom", "Tom J Baker"):
        assert index.alike(typed) == ["Tom Baker"]
    assert index.alike("Tim Walker") == index.alike("Ada Lovelace") == []


def test_a_search_follows_the_same_rule():
    assert is_found("angel", "Ángel Ruiz")
    assert is_found("SORENSEN ase", "Åse Sørensen")
    assert not is_found("angel 8", "Ángel Ruiz", "7")


@pytest.mark.parametrize(
    ("language", "order"),
    [
        ("en", "Ángel, Åse, de la Cruz, Ñu, Nuria, Øyvind, Paz, Zoë, Ганна, Іван, Яна"),
        ("es", "Ángel, Åse, de la Cruz, Nuria, Ñu, Øyvind, Paz, Zoë"),
        ("nb", "Ángel, Ñu, Nuria, Zoë, Zyx, Ægir, Øyvind, Åse, Ганна"),
    ],
)
def test_each_language_has_its_own_alphabet(language, order):
    names = order.split(", ")
    with translation.override(language):
        assert alphabetical(sorted(names, reverse=True)) == names


@pytest.mark.parametrize(
    "typed",
    ["\u200b", "\u200d \u2060", "\u3164", "\u2800", "\u0301", "A\nB", "A\u2028B", "\u202eA"],
)
def test_invisible_names_and_controls_are_refused(typed):
    with refused("bad_name"):
        clean_name(typed)


@pytest.mark.parametrize("name", [PERSIAN, FAMILY, "🫨"])
def test_joiners_and_new_emoji_are_kept_and_printed(name):
    assert printable(clean_name(name)) == name


def test_only_right_to_left_text_is_isolated():
    assert label("José") == "José"
    assert label(PERSIAN, "2") == f"\u2068{PERSIAN}\u2069 (2)"
    assert label("\u202eAda\n") == " Ada "
    assert clean_name(label(PERSIAN)) == PERSIAN


@pytest.mark.parametrize("field", ["member_number", "email"])
def test_controls_are_refused_in_details_but_those_stored_earlier_block_nothing(cast, field):
    with refused("bad_player"):
        add_player(OPERATOR, cast.club, "Ana", **{field: "1\n2"})
    old = Player.objects.create(club=cast.club, name="\u200b", **{field: "1\n2"})
    assert change_player(OPERATOR, old, rating=1500, **{field: "1\n2"}).rating == 1500


def test_namesakes_are_tagged_for_as_long_as_they_are_namesakes(cast):
    def labels():
        return [player.label for player in cast.club.players.order_by("created_at")]

    first = cast.player("Ana Ruiz")
    second = add_player(OPERATOR, cast.club, "ana ruíz", member_number="12345678Z")
    assert labels() == ["Ana Ruiz (1)", "ana ruíz (2)"]
    change_player(OPERATOR, first, member_number="118")
    import_players(OPERATOR, cast.club, b"Name,Member number\nAna Ruiz,7")
    assert labels() == ["Ana Ruiz (#118)", "ana ruíz (2)", "Ana Ruiz (#7)"]
    change_player(OPERATOR, second, "Ana Ruiz Sáez")
    change_player(OPERATOR, first, "Anita")
    assert labels() == ["Anita", "Ana Ruiz Sáez", "Ana Ruiz"]


def signed_in(name, password="six-and-five"):
    client = Client()
    client.post("/admin/login/", {"username": name, "password": password})
    user = User.objects.filter(id=client.session.get("_auth_user_id")).first()
    return user and user.username


def test_sign_in_names_ignore_case(db):
    add_user("Åse", "six-and-five")
    assert [signed_in(name) for name in ("åse", "ÅSE", "ase")] == ["Åse", "Åse", None]
    with refused("name_taken"):
        add_user("åSE")


def test_names_that_an_earlier_version_let_differ_only_in_case_each_sign_in(db):
    for name in ("Åse", "åse"):
        User.objects.create_user(name, password="six-and-five")
    assert [signed_in(name) for name in ("Åse", "åse")] == ["Åse", "åse"]


def test_changing_the_case_gives_no_more_guesses(db):
    add_user("olga", "six-and-five")
    for name in ["olga", "OLGA"] * 5:
        signed_in(name, "wrong")
    assert signed_in("Olga") is None


def test_the_migration_tags_the_namesakes_that_a_club_already_has(cast):
    rows = [("Ana Ruiz", "7"), ("Bo", ""), ("ana ruiz", "")]
    for name, number in rows:
        Player.objects.create(club=cast.club, name=name, member_number=number)
    Player.objects.create(club=cast.rival.club, name="Bo")
    name = "0004_tag_namesakes"
    apps = MigrationLoader(connection).project_state(("clubs", name)).apps
    connection.cursor().execute("ALTER TABLE clubs_player RENAME COLUMN suffix TO tag")  # as then
    import_module(f"tournaments.clubs.migrations.{name}").tag_namesakes(apps, None)
    connection.cursor().execute("ALTER TABLE clubs_player RENAME COLUMN tag TO suffix")
    assert [each.suffix for each in Player.objects.order_by("created_at")] == ["#7", "", "2", ""]


def test_a_match_tells_namesakes_apart_and_keeps_the_plain_names(cast):
    match = matches.start(cast, cast.player("Ana"), cast.player("Ana"))
    seats = cast.organiser.get(match).json()["seats"]
    assert [(seat["name"], seat["display_name"]) for seat in seats] == [
        ("Ana", "Ana (1)"),
        ("Ana", "Ana (2)"),
    ]
