"""A league's fixtures as an iCalendar file."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from icalendar import Calendar, Event

from tournaments.models import Result, Tournament
from tournaments.selectors.leagues.fixtures import Fixture
from tournaments.selectors.leagues.teams import Team

CONTENT_TYPE = "text/calendar; charset=utf-8"
USUAL_LENGTH = timedelta(hours=2, minutes=30)


def calendar_of(tournament: Tournament, found: Iterable[Fixture], team: Team | None) -> bytes:
    """An event for each fixture that has a date and two teams."""
    name = f"{team.plain_name} · {tournament.name}" if team else tournament.name
    calendar = Calendar()
    calendar.add("prodid", "-//Boneyard//Fixtures//EN")
    calendar.add("version", "2.0")
    calendar.add("name", name)
    calendar.add("x-wr-calname", name)  # which is what most calendars read
    for fixture in found:
        if fixture.starts_at and all(fixture.teams) and not fixture.is_annulled:
            calendar.add_component(_event(tournament, fixture, fixture.starts_at))
    return bytes(calendar.to_ical())


def _event(tournament: Tournament, fixture: Fixture, starts_at: datetime) -> Event:
    event = Event()
    event.add("uid", f"{fixture.id}@boneyard")
    event.add("sequence", fixture.revision)
    event.add("dtstamp", timezone.now())
    event.add("dtstart", starts_at)
    event.add("dtend", starts_at + USUAL_LENGTH)
    event.add("summary", " – ".join(team.plain_name for team in fixture.teams if team))
    event.add("description", tournament.name)
    event.add("url", settings.SITE_URL + reverse("fixture", args=[fixture.id]))
    if fixture.venue:
        event.add("location", fixture.venue)
    if fixture.kind in (Result.Kind.VOID, Result.Kind.FORFEIT):
        event.add("status", "CANCELLED")
    return event
