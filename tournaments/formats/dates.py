"""The options that give the rounds of a league's stage their dates."""

from collections.abc import Mapping
from datetime import date, datetime
from typing import Any

from games.base.phrases import say
from tournaments.declarations import Days, Moment, WholeNumber

FIRST_DATE = Moment(
    name="first_date",
    default=None,
    label=say("First match night"),
    hint=say("Its weekday and time are those of the whole season."),
    api_help="In a league: when round 1 starts. Without an offset, it is in the club's time zone",
    copied=False,
)
EVERY_DAYS: WholeNumber[int] = WholeNumber(
    name="every_days",
    default=7,
    least=1,
    most=366,
    label=say("Days between rounds"),
    api_help="In a league",
)
SKIP_DATES = Days(
    name="skip_dates",
    default=(),
    most=366,
    label=say("Dates with no fixtures"),
    hint=say("Such as 2027-12-23, 2027-12-30. You can also strike them out under Fixtures."),
    api_help="In a league: days in the club's time zone on which no round is played",
    copied=False,
)
DATE_OPTIONS = (FIRST_DATE, EVERY_DAYS, SKIP_DATES)


def dates_as_text(options: Mapping[str, Any]) -> dict[str, Any]:
    """A stage's options as JSON can store them."""
    stored = dict(options)
    if first := stored.pop(FIRST_DATE.name, None):
        stored[FIRST_DATE.name] = first.isoformat()
    if skipped := stored.pop(SKIP_DATES.name, None):
        stored[SKIP_DATES.name] = [day.isoformat() for day in sorted(set(skipped))]
    return stored


def dates_from_text(stored: Mapping[str, Any]) -> dict[str, Any]:
    options = dict(stored)
    if first := stored.get(FIRST_DATE.name):
        options[FIRST_DATE.name] = datetime.fromisoformat(first)
    if skipped := stored.get(SKIP_DATES.name):
        options[SKIP_DATES.name] = tuple(map(date.fromisoformat, skipped))
    return options
