"""A club's time zone, and when and where its tournaments are."""

from datetime import UTC, date, datetime

import pytest
from django.utils import translation

from tests.support.cast import refusal
from tests.support.shell import Shell
from tests.tournaments.admin.organiser import Organiser
from tests.tournaments.services.event import Event, swiss
from tests.tournaments.web.visitors import words
from tournaments.models import Tournament
from tournaments.presenters.dates import short_date

FRIDAY_NIGHT = datetime(2027, 3, 6, 1, 30, tzinfo=UTC)  # 21:30 on the 5th in San Juan


@pytest.fixture
def event(cast):
    changed = cast.organiser.patch("clubs/harbour/", {"time_zone": "america/puerto rico"})
    assert changed.json()["time_zone"] == "America/Puerto_Rico"
    cast.club.refresh_from_db()
    return Event(cast, 2, swiss(1))


def change(event, **body):
    return event.cast.organiser.patch(f"tournaments/{event.id}/", body)


def test_an_unknown_zone_is_refused_with_the_nearest(cast):
    answer = cast.organiser.patch("clubs/harbour/", {"time_zone": "Olso"})
    assert refusal(answer) == (400, "bad_time_zone")
    assert "Europe/Oslo" in answer.json()["detail"]
    assert cast.stranger.get("clubs/harbour/").json()["time_zone"] == "UTC"


@pytest.mark.parametrize("given", ["2027-03-05T21:30", "2027-03-06T02:30+01:00"])
def test_a_time_without_an_offset_is_the_clubs_and_the_api_answers_in_utc(event, given):
    assert change(event, starts_at=given).json()["starts_at"] == "2027-03-06T01:30:00Z"
    assert change(event, starts_at=None).json()["starts_at"] is None


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"starts_at": "Friday"}, "malformed"),
        ({"starts_at": 5}, "malformed"),
        ({"starts_at": "0001-01-01T00:00+14:00"}, "out_of_range"),
        ({"starts_at": "2027-03-28T02:30"}, "no_such_time"),
        ({"venue": "The\nHall"}, "bad_venue"),
    ],
)
def test_a_bad_time_or_venue_is_refused(event, body, code):
    event.cast.organiser.patch("clubs/harbour/", {"time_zone": "Europe/Oslo"})
    assert refusal(change(event, **body)) == (400, code)


def test_a_friday_evening_is_friday_on_pages_printouts_and_commands(event, client, capsys):
    Tournament.objects.filter(id=event.start().id).update(started_at=FRIDAY_NIGHT)
    admin = Organiser(event.cast.organiser.user)
    assert "March 5, 2027" in words(client.get("/clubs/harbour/"))
    assert "March 5, 2027" in admin.open("print_standings", event.id)
    assert "Mar 5, 2027" in admin.open("tournaments_tournament_changelist")
    assert "2027-03-05" in Shell(capsys)("tournament list")
    assert " AST " in Shell(capsys)("tournament log friday")


def test_the_admin_and_the_command_line_read_and_show_the_clubs_time(event, capsys):
    page = Organiser(event.cast.organiser.user).open("settings", event.id)
    saved = page.press("save", starts_at="2027-03-05T21:30")
    assert event.tournament.starts_at == FRIDAY_NIGHT
    assert saved.typed("save")["starts_at"] == ["2027-03-05T21:30"]
    shown = Shell(capsys)("tournament change friday --starts-at", "2027-03-12 19:00")
    assert "2027-03-12 19:00 AST" in shown


def test_coming_up_is_by_the_announced_time_and_never_shows_a_creation_date(event, client):
    for name, day in [("Later", 20), ("Sooner", 5)]:
        other = Event(event.cast, 0, swiss(1))
        change(other, name=name, starts_at=f"2027-03-{day:02}T19:30", venue="Casa Blanca")
    shown = words(client.get("/clubs/harbour/"))
    assert "Coming up Sooner Friday, March 5, 2027 at 7:30 p.m. · Casa Blanca" in shown
    assert shown.index("Later") < shown.index("Friday Taking entries")


@pytest.mark.parametrize(
    ("language", "day"), [("en", "Fri, Mar 5"), ("nb", "fre 5. mar"), ("es", "vie 5 mar")]
)
def test_a_short_date_is_in_the_order_of_the_readers_language(language, day):
    with translation.override(language):
        assert short_date(date(2027, 3, 5), "weekday").lower() == day.lower()
