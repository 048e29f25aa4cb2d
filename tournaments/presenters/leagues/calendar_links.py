"""Where a league's calendar is."""

from dataclasses import dataclass
from uuid import UUID

from django.conf import settings
from django.urls import reverse

from tournaments.models import Tournament


@dataclass(frozen=True, slots=True)
class CalendarLinks:
    """A calendar program cannot sign in, so it cannot subscribe to a private club's."""

    download: str
    subscribe: str | None


def calendar_links(tournament: Tournament, team: UUID | None = None) -> CalendarLinks:
    path = reverse("calendar", args=[tournament.id]) + (f"?entry={team}" if team else "")
    webcal = "webcal://" + settings.SITE_URL.partition("://")[2] + path
    return CalendarLinks(path, None if tournament.club.private else webcal)
