"""The catalogues cover the source, and the product answers in the language asked for."""

import json
import re
import shutil
from contextlib import chdir
from functools import cache
from pathlib import Path

import pytest
from babel.messages.mofile import read_mo
from babel.messages.pofile import read_po
from django.conf import settings
from django.contrib.auth.password_validation import MinimumLengthValidator
from django.core.management import call_command
from django.test import override_settings
from django.urls import reverse
from django.utils import translation

from tests.support.cast import refusal
from tests.support.programs import program
from tournaments.clubs.services.imports import preview_import
from tournaments.clubs.services.players import add_player
from tournaments.presenters.exports import export_players

ROOT = Path(__file__).parents[2]
LANGUAGES = [code for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
DOMAINS = ["django", "djangojs"]
PLACEHOLDER_OR_TAG = re.compile(r"%(?:\(\w+\))?.?|</?\w+[^>]*>")

each_language = pytest.mark.parametrize("language", LANGUAGES)
each_domain = pytest.mark.parametrize("domain", DOMAINS)


def path_of(language, domain, folder=ROOT / "config" / "locale"):
    return folder / language / "LC_MESSAGES" / f"{domain}.po"


@cache
def read(path):
    with path.open("rb") as file:
        return read_mo(file) if path.suffix == ".mo" else read_po(file, abort_invalid=True)


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def sentences(catalogue):
    """{(context, English forms): translated forms}"""
    return {(context_of(each), forms(each.id)): forms(each.string) for each in catalogue if each.id}


def context_of(message):
    context = message.context or ""
    return context.decode() if isinstance(context, bytes) else context  # bytes in a .mo file


def translated(language, english, domain="django"):
    sentence = read(path_of(language, domain))[english].string
    assert sentence not in ("", english)
    return sentence


@pytest.fixture(scope="module")
def in_source(tmp_path_factory):
    """Each domain's sentences, extracted afresh from a copy of the source."""
    program("xgettext")
    copy = tmp_path_factory.mktemp("source")
    unwanted = shutil.ignore_patterns("locale", "__pycache__")
    for package in ("config", "games", "tournaments"):
        shutil.copytree(ROOT / package, copy / package, ignore=unwanted)
    with chdir(copy), override_settings(LOCALE_PATHS=[copy / "locale"]):
        for domain in DOMAINS:
            call_command("makemessages", locale=["en"], domain=domain, verbosity=0)
    return {domain: sentences(read(path_of("en", domain, copy / "locale"))) for domain in DOMAINS}


@pytest.fixture(autouse=True)
def _back_to_english():
    yield
    translation.deactivate()  # a request leaves its language active in the thread


def test_sentences_are_collected_from_every_kind_of_source(in_source):
    assert ("", ("It is not your turn.",)) in in_source["django"]  # say()
    assert ("take a tile", ("Draw",)) in in_source["django"]  # a template
    assert ("", ("%(count)s tile", "%(count)s tiles")) in in_source["djangojs"]


@each_language
@each_domain
def test_the_catalogue_holds_exactly_the_sentences_of_the_source(in_source, language, domain):
    catalogue = sentences(read(path_of(language, domain)))
    assert catalogue.keys() == in_source[domain].keys(), "run `make messages`, then translate"


@each_language
@each_domain
def test_every_sentence_is_translated(language, domain):
    catalogue = read(path_of(language, domain))
    assert [each.id for each in catalogue if each.fuzzy or not all(forms(each.string))] == []


@each_language
@each_domain
def test_translations_keep_placeholders_and_markup(language, domain):
    def marks(text):
        return set(PLACEHOLDER_OR_TAG.findall(text))

    changed = [
        text
        for (_, english), texts in sentences(read(path_of(language, domain))).items()
        for form, text in enumerate(texts)
        if marks(text) != marks(english[-1] if form else english[0])
    ]
    assert changed == []


@each_language
@each_domain
def test_the_compiled_catalogue_is_up_to_date(language, domain):
    path = path_of(language, domain)
    assert sentences(read(path.with_suffix(".mo"))) == sentences(read(path)), "run `make messages`"


@each_language
def test_a_page_is_in_the_language_asked_for_and_says_who_translated_it(client, db, language):
    page = client.get(reverse("front"), headers={"Accept-Language": language}).text
    assert f'<html lang="{language}"' in page
    assert translated(language, "Find my table") in page
    assert translated(language, "This translation is model-made.") in page


@pytest.mark.parametrize(
    ("accepted", "language"),
    [
        ("nb-NO", "nb"),
        ("no", "nb"),
        ("nn-NO,nn;q=0.9,en;q=0.8", "nb"),
        ("es-CU", "es"),
        ("de", "en"),
    ],
)
def test_a_browser_gets_the_nearest_language(client, db, accepted, language):
    page = client.get(reverse("front"), headers={"Accept-Language": accepted})
    assert page.headers["Content-Language"] == language


@each_language
def test_scripts_get_the_language_that_was_chosen(client, db, language):
    client.post(reverse("set_language"), {"language": language})
    script = client.get(reverse("javascript-catalog"), headers={"Accept-Language": "en"}).text
    assert json.dumps({"Your turn": translated(language, "Your turn", "djangojs")})[1:-1] in script


@each_language
def test_the_sentences_that_django_supplies_are_translated_too(client, db, language):
    page = client.get(reverse("admin:login"), headers={"Accept-Language": language}).text
    assert "Skip to" not in page
    assert "Toggle theme" not in page
    with translation.override(language):
        assert "too short" not in MinimumLengthValidator().get_error_message()


@each_language
def test_a_refusal_is_translated_and_its_code_is_not(cast, language):
    def ask(accepted):
        return cast.stranger.client.get(
            "/api/v1/clubs/nowhere/", headers={"Accept-Language": accepted}
        )

    answer = ask(language)
    sentence = translated(language, "There is no club %(slug)s.")
    assert answer.json()["detail"] == sentence % {"slug": "nowhere"}
    assert refusal(answer) == refusal(ask("en")) == (404, "not_found")


@each_language
def test_a_player_list_with_translated_headers_can_be_imported(cast, language):
    details = {"member_number": "17", "email": "solvi@example.org", "rating": 1500}
    add_player(cast.organiser.caller, cast.club, "Sølvi Núñez", **details)
    with translation.override(language):
        export = export_players(cast.organiser.caller, cast.club, "csv")

    (row,) = preview_import(cast.rival.caller, cast.rival.club, export.data).rows
    assert row.player.name == "Sølvi Núñez"
    assert {field: getattr(row.player, field) for field in details} == details


def test_the_chosen_language_outlives_the_browser(client, db):
    cookie = client.post("/language/", {"language": "nb"}).cookies["django_language"]
    assert (cookie.value, cookie["max-age"]) == ("nb", 365 * 24 * 60 * 60)
