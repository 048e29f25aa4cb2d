"""Fixtures by the night that they are played on, in the club's time zone."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from zoneinfo import ZoneInfo

from django.utils.formats import date_format
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from tournaments.selectors.leagues.fixtures import Fixture, by_date


@dataclass(frozen=True, slots=True)
class Night:
    """Fixtures that have no date are listed by round, and their night has no `day`."""

    title: str
    day: date | None
    fixtures: Sequence[Fixture]

    @property
    def by_division(self) -> list[Fixture]:
        return sorted(self.fixtures, key=lambda each: (each.group, each.is_free_week))


def day_title(day: date) -> str:
    return capfirst(f"{date_format(day, 'l')}, {date_format(day)}")


def nights_of(found: Iterable[Fixture], zone: ZoneInfo) -> list[Night]:
    """In order. A free week goes with the night on which most of its round is played."""
    fixtures = by_date(found)
    days = defaultdict(list)
    for each in fixtures:
        if each.starts_at:
            days[each.stage, each.round].append(each.starts_at.astimezone(zone).date())
    nights: defaultdict[date | tuple[int, int], list[Fixture]] = defaultdict(list)
    for each in fixtures:
        round = (each.stage, each.round)
        if each.starts_at:
            nights[each.starts_at.astimezone(zone).date()].append(each)
        elif each.is_free_week and days[round]:
            nights[max(days[round], key=days[round].count)].append(each)
        else:
            nights[round].append(each)
    return [_night(key, own) for key, own in nights.items()]


def _night(key: date | tuple[int, int], fixtures: Sequence[Fixture]) -> Night:
    if isinstance(key, date):
        return Night(day_title(key), key, fixtures)
    return Night(_("Round %(round)s: no date yet") % {"round": key[1]}, None, fixtures)
