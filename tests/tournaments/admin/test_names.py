"""Typed names, namesakes, merging and imports, as an organiser meets them."""

import re

import pytest

from tests.tournaments.admin.organiser import address
from tests.tournaments.services.event import PARTNERSHIP, Event, swiss
from tournaments import selectors, services
from tournaments.accounts.callers import OPERATOR
from tournaments.clubs.services.players import add_player

ARABIC = "محمد"


def choose(asked, label):
    (option,) = [each for each in asked.setback.question.options if each.label == label]
    asked.setback.fields.append((option.field, option.value))
    return asked.agree()


def field(event):
    return [entry.name for entry in selectors.entrants(event.tournament) if entry.is_playing]


def test_a_near_miss_at_the_door_offers_who_was_meant(cast, admin):
    event, _ = Event(cast, 0, swiss(1)), cast.player("Tom Baker")
    asked = admin.open("control", event.id).press("arrive", name="Tom Bakr")
    assert asked.question == ["The club has no Tom Bakr, but it has: Tom Baker."]
    choose(asked, "Tom Baker")
    assert (field(event), cast.club.players.count()) == (["Tom Baker"], 1)
    admin.open("control", event.id).press("arrive", name="Tom Bakr").agree()
    assert field(event) == ["Tom Baker", "Tom Bakr"]


def test_namesakes_are_offered_for_each_of_a_pair(cast, admin):
    event = Event(cast, 0, swiss(1), rules=PARTNERSHIP)
    for name in ("Ana Ruiz", "Ana Ruiz", "José García"):
        cast.player(name)
    asked = admin.open("control", event.id).press("arrive", name=["ana ruiz", "Jose Garsia"])
    choose(choose(asked, "Ana Ruiz (2)"), "José García")
    asked = admin.open("control", event.id).press("arrive", name=["Jon Smith", "jon smith"])
    assert asked.question == ["jon smith is named twice."]
    asked.agree()
    assert field(event) == ["Ana Ruiz (2) & José García", "Jon Smith (1) & jon smith (2)"]


def test_the_substitute_box_finds_one_who_is_entered_and_not_checked_in(cast, admin):
    event, jose = Event(cast, 2, swiss(2)), cast.player("José García")
    event.do(services.add_entry, event.tournament, [jose.id], checked_in=False)
    page = admin.open("entry", event.start().id, event.entries[1])
    assert '<option value="José García">' in page
    page.press("substitute", coming="jose garcia")
    assert (field(event), cast.club.players.count()) == (["José García", "Player 2"], 3)


def test_approving_someone_who_is_entered_asks_whether_it_is_them(cast, admin):
    event = Event(cast, 1, swiss(1))
    services.sign_up(event.do(services.open_sign_up, event.tournament), ["PLAYER 1"])
    choose(admin.open("control", event.id).press("approve"), "Player 1")
    assert (field(event), event.tournament.sign_ups.get().status) == (["Player 1"], "approved")


def test_adding_a_player_asks_about_the_same_name_and_a_near_miss(cast, admin):
    cast.player("Tom Bäker")
    page = admin.open("new_player", "harbour")
    assert (
        "already has a player called Tom Bäker" in page.press("save", name="tom baker").question[0]
    )
    assert "but it has: Tom Bäker" in page.press("save", name="Tom Bakr").question[0]


def test_the_chooser_is_in_order_and_the_search_is_blind_to_accents(cast, admin):
    event = Event(cast, 0, swiss(1))
    for name in ("Zoë", "Åse Sørensen", "Ángel"):
        cast.player(name)
    chooser = admin.open("entries", event.id).html
    assert re.findall(r'name="player"[^>]*><span>(\w+)', chooser) == ["Ángel", "Åse", "Zoë"]
    for query, found in {"angel": "Ángel", "sorensen": "Åse Sørensen"}.items():
        page = admin.open("clubs_player_changelist", query=f"?club=harbour&q={query}")
        assert re.findall(r'field-shown_name"><a [^>]*>([^<]*)', page.html) == [found]


def test_every_page_printout_and_export_tells_namesakes_apart_and_isolates(cast, admin):
    event = Event(cast, 0, swiss(2))
    people = [("Ana Ruiz", "118"), ("Ana Ruiz", ""), (ARABIC, ""), ("Ben", "")]
    for seed, (name, number) in enumerate(people, start=1):
        made = add_player(OPERATOR, cast.club, name, member_number=number, email="a@example.org")
        event.do(services.add_entry, event.tournament, [made.id], seed)
    event.start().play_round()
    public, own = f"/tournaments/{event.id}/", address("control", event.id)
    printouts = re.findall(r'href="([^"]*/print/(?:seat|score|stand)[^"]*)"', admin.visit(own).html)
    assert len(printouts) >= 3
    pages = [public + page for page in ("", "standings/", "projector/")]
    pages += [own + page for page in ("", "entries/", "log/", "results.csv", "standings.csv")]
    for url in pages + printouts:
        text = admin.client.get(url.replace("&amp;", "&")).content.decode()
        assert set(re.findall(r"Ana Ruiz(.{4})", text)) == {" (#1", " (2)"}, url
        assert text.count(ARABIC) == text.count(f"\u2068{ARABIC}\u2069") > 0, url
        assert "@example.org" not in text, url


def test_a_duplicate_is_merged_and_an_unused_player_and_event_deleted(cast, admin):
    event, tom, junk = Event(cast, 2, swiss(1)), cast.player("Tom"), cast.player("Date")
    page = admin.open("player", event.player(1))
    assert "delete" not in page.buttons
    assert "Merged Player 1 into Tom." in page.press("merge", into=tom.id).agree()
    admin.open("player", junk.id).press("delete").agree()
    assert field(event) == ["Tom", "Player 2"]
    assert "Deleted Friday." in admin.open("settings", event.id).press("delete").agree()
    assert (cast.club.players.count(), cast.club.tournaments.count()) == (2, 0)


@pytest.fixture
def pairs(cast):
    return Event(cast, 0, swiss(1), rules=PARTNERSHIP)


def test_the_preview_shows_pairs_ignored_columns_and_warnings(admin, pairs):
    pasted = "Team,Name,Rating,Partner,Town\nMulas,Ada,#DIV/0!,Ben,Oslo\n,Cleo,1500,Dan,Vigo"
    page = admin.open("import", "harbour", query=f"?tournament={pairs.id}")
    preview = page.press("preview", pasted=pasted)
    for text in ("Mulas: Ada & Ben", "Cleo & Dan", "ignored: Town", "Row 2: “#DIV/0!”"):
        assert text in preview
    preview.press("import", pasted=pasted)
    assert field(pairs) == ["Mulas", "Cleo & Dan"]


def test_columns_are_chosen_and_what_is_imported_was_previewed(admin, pairs):
    pasted = "Date,Player 1,Player 2,Score A\n03-07,Ada,Ben,200"
    page = admin.open("import", "harbour", query=f"?tournament={pairs.id}")
    unclear = page.press("preview", pasted=pasted)
    assert "Choose the columns" in unclear.error
    preview = unclear.press("preview", pasted=pasted, column=["", "name", "partner", ""])
    assert "ignored: Date, Score A" in preview
    again = preview.press("import", pasted=pasted, column=["", "partner", "name", ""])
    assert (field(pairs), "Ben & Ada" in again) == ([], True)
    again.press("import", pasted=pasted, column=["", "partner", "name", ""])
    assert field(pairs) == ["Ben & Ada"]


def test_an_import_during_an_event_says_that_it_checks_in_and_need_not(cast, admin):
    event = Event(cast, 2, swiss(2)).start()
    page = admin.open("import", "harbour", query=f"?tournament={event.id}")
    preview = page.press("preview", pasted="Ada")
    assert "the new entries will be checked in" in preview
    assert "The new entries are checked in" in preview.press("import", pasted="Ada")
    page.press("preview", pasted="Ben").press("import", pasted="Ben", absent="on")
    assert (field(event)[2:], event.tournament.entries.count()) == (["Ada"], 4)
