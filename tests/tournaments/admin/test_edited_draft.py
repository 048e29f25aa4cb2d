"""Nothing in the admin discards a draft that somebody has worked on, without asking."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.tournaments.services.event import Event, seeds, swiss
from tournaments import services

QUESTION = ["The round will be drawn again, and the swaps made in its draft are lost."]
PRESSES = {
    "check out": ("control", "check_out", {}),
    "redraw": ("control", "redraw", {}),
    "allow to meet": ("entries", "allow", {}),
    "a seed": ("entry", "save", {"seed": "9"}),
    "a setting": ("settings", "save", {"bye_points": "7"}),
    "remove": ("entry", "remove", {}),
}


@pytest.fixture
def event(cast):
    event = Event(cast, 6, swiss(2), auto_pair=False)
    event.do(services.keep_apart, event.tournament, [event.entries[1], event.entries[2]])
    return event.start()


def edit(event):
    one, other = (event.entries[seeds(table)[0]] for table in event.draft().sheet.tables[:2])
    return event.do(services.swap_in_draft, event.tournament, event.draft().version, one, other)


def press(admin, event, page, button, typed):
    arguments = [event.id, event.entries[1]] if page == "entry" else [event.id]
    return admin.open(page, *arguments).press(button, **typed)


@pytest.mark.parametrize("what", PRESSES)
def test_it_asks_first_and_changes_nothing_until_told(admin, event, what):
    version, log = edit(event), event.log()
    asked = press(admin, event, *PRESSES[what])
    assert asked.question == QUESTION
    assert (event.draft().version, event.log()) == (version, log)
    assert asked.agree().setback is None
    assert event.draft() is None


def test_it_does_not_ask_when_no_edit_would_be_lost(admin, event, settle):
    assert press(admin, event, "control", "check_out", {}).setback is None
    settle()
    edit(event)
    assert press(admin, event, "entry", "save", {"team_name": "Owls"}).setback is None
    assert event.draft().sheet.round.edited


def test_an_import_asks_in_its_own_form_which_still_holds_the_file(admin, event):
    def send(page, button):
        return page.press(button, file=SimpleUploadedFile("late.txt", b"Zoe\n"))

    edit(event)
    page = admin.open("import", "harbour", query=f"?tournament={event.id}")
    asked = send(send(page, "preview"), "import")
    assert QUESTION[0] in asked
    assert not event.cast.club.players.filter(name="Zoe").exists()
    assert "Added 1 new player." in send(asked, "import")
    assert event.draft() is None
