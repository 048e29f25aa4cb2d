"""When a tournament is, in its club's time zone and the reader's language."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

from django.utils.formats import date_format, time_format
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from tournaments.models import Tournament

SHORT_FORMATS = {
    "day": pgettext_lazy("date format", "M j"),
    "weekday": pgettext_lazy("date format", "D, M j"),
    "short": pgettext_lazy("date format", "M j, Y"),
}


def short_date(day: date, format: str = "short") -> str:
    """In one of `SHORT_FORMATS`, each in the reader's order, or else in a format of Django's."""
    return date_format(day, str(SHORT_FORMATS.get(format, format)))


def event_day(tournament: Tournament, format: str = "DATE_FORMAT") -> str:
    """The day that was announced, or else the day that it began. Empty if there is neither."""
    moment = tournament.starts_at or tournament.started_at
    return short_date(moment.astimezone(tournament.club.zone), format) if moment else ""


def moment_title(moment: datetime, zone: ZoneInfo) -> str:
    local = moment.astimezone(zone)
    parts = {"weekday": date_format(local, "l"), "day": date_format(local)}
    return capfirst(_("%(weekday)s, %(day)s at %(time)s") % (parts | {"time": time_format(local)}))


def when_and_where(tournament: Tournament) -> str:
    """The day and the venue, with the weekday and the time while it is still to come."""
    # A league is played on its fixtures' dates, and not on the day that they were drawn.
    when = "" if tournament.is_league and not tournament.starts_at else event_day(tournament)
    if tournament.starts_at and not tournament.has_started:
        when = moment_title(tournament.starts_at, tournament.club.zone)
    return " · ".join(filter(None, [when, tournament.venue]))
