"""A double click, the back button, and two organisers at once."""

import pytest

from tests.tournaments.services.event import SINGLE, Event, swiss
from tournaments.clubs.models import Invitation
from tournaments.models import Penalty, Result, Tournament


def test_sending_a_form_again_makes_nothing_more(cast, admin):
    event = Event(cast, 4, swiss(2)).start()
    presses = [
        (admin.open("new_tournament", "harbour"), "save", {}),
        (admin.open("copy", event.id), "save", {}),
        (admin.open("new_player", "harbour"), "save", {"name": "Nora"}),
        (admin.open("control", event.id), "arrive", {"name": "Ivar"}),
        (admin.open("entry", event.id, event.entries[1]), "penalise", {"points": 5, "reason": "x"}),
        (admin.open("club", "harbour"), "invite", {}),
    ]
    for page, verb, typed in presses:
        first, second = page.press(verb, **typed), page.press(verb, **typed)
        assert (first.setback, second.setback, second.url) == (None, None, first.url)
    assert Tournament.objects.count() == 3
    assert cast.club.players.filter(name__in=["Nora", "Ivar"]).count() == 2
    assert Penalty.objects.count() == Invitation.objects.count() == 1


def test_a_form_filled_in_again_after_going_back_asks_before_making_a_twin(cast, admin):
    event = Event(cast, 0, swiss(1))
    for page in (
        ("new_club",),
        ("new_player", "harbour"),
        ("new_tournament", "harbour"),
        ("copy", event.id),
    ):
        assert admin.open(*page).press("save", name=page[0]).setback is None
        assert f"called {page[0]}." in admin.open(*page).press("save", name=page[0]).question[0]


def test_an_old_form_sent_again_does_not_undo_what_came_after(cast, admin):
    event = Event(cast, 2, swiss(1), check_in=True)
    old, entry = admin.open("control", event.id), event.entries[1]
    old.press(f"check_in:{entry}").press(f"check_out:{entry}")
    old.press(f"check_in:{entry}")
    assert not event.entry(1).checked_in


def test_two_organisers_type_the_same_sheet(cast, admin, colleague):
    event = Event(cast, 4, swiss(2)).start()
    mine, theirs = admin.open("control", event.id), colleague.open("control", event.id)
    theirs.press("score", score=[100, 40])

    assert mine.press("score", score=[100, 40]).setback is None
    refused = mine.press("score", score=[40, 100])
    assert "entered by someone else as 100–40, and you typed 40–100" in refused.error
    assert [result.scores for result in Result.objects.all()] == [[100, 40]]


def test_a_correction_that_was_overtaken_is_shown_again(cast, admin, colleague):
    event = Event(cast, 4, swiss(2)).start()
    table = event.ready()[0]
    event.score(table, [100, 40])
    asked = admin.open("table", event.id, table.id).press("result", score=[40, 100])
    colleague.open("table", event.id, table.id).press("result", score=[100, 45]).agree()

    overtaken = asked.agree()
    assert "Someone else has just entered 100–45" in overtaken.error
    assert overtaken.typed("result")["score"] == ["40", "100"]
    assert "from 100–45 to 40–100" in overtaken.press("result").question[0]


def test_a_score_for_people_who_no_longer_sit_there_is_refused(cast, admin):
    event = Event(cast, 4, SINGLE).start()
    event.beat(1, 4)
    event.beat(2, 3)
    final = admin.open("control", event.id)
    event.beat(4, 1)
    assert "Others sit at this table now" in final.press("score", score=[100, 0]).error


def test_a_draft_that_changed_is_not_published_unseen(cast, admin, colleague):
    event = Event(cast, 4, swiss(2), auto_pair=False).start()
    mine = admin.open("control", event.id)
    colleague.open("control", event.id).press("swap", entry=[event.entries[1], event.entries[2]])
    assert "The draft has changed" in mine.press("publish").error
    assert event.draft() is not None


def test_two_organisers_add_the_same_walk_in(cast, admin, colleague):
    event = Event(cast, 2, swiss(1))
    mine = admin.open("control", event.id)
    colleague.open("control", event.id).press("arrive", name="Nora Vik")
    asked = mine.press("arrive", name="nora vik")
    assert asked.question == ["Nora Vik is entered already."]
    assert event.tournament.entries.count() == 3
    asked.agree()
    assert event.tournament.entries.count() == 4


@pytest.mark.slow
def test_no_form_saves_over_a_colleagues_changes_without_asking(cast, admin, colleague):
    event = Event(cast, 3, swiss(2))
    seed = f"seed-{event.entries[3]}"
    for page, verb, field in [
        (("club", "harbour"), "save", "name"),
        (("player", event.player(1)), "save", "name"),
        (("settings", event.id), "save", "name"),
        (("entry", event.id, event.entries[1]), "save", "team_name"),
        (("entries", event.id), "seed", seed),
    ]:
        mine = admin.open(*page)
        colleague.open(*page).press(verb, **{field: "1"})
        asked = mine.press(verb, **{field: "2"})
        assert "Someone else has changed this" in asked.question[0]
        assert admin.open(*page).typed(verb)[field] == ["1"]
        asked.agree()
        assert admin.open(*page).typed(verb)[field] == ["2"]


def test_of_two_given_one_seed_it_goes_to_the_one_that_was_typed(cast, admin, colleague):
    event = Event(cast, 3, swiss(2))
    first, _, third = (f"seed-{entry}" for entry in event.entries.values())
    mine = admin.open("entries", event.id)
    colleague.open("entries", event.id).press("seed", **{third: "1"})
    mine.press("seed", **{first: "3"}).agree()
    assert [event.entry(seed).seed for seed in (1, 2, 3)] == [3, 1, 2]
