"""The nights that a league's rounds are played on."""

from datetime import datetime
from itertools import repeat

from tournaments.formats import EVERY_DAYS, FIRST_DATE, SKIP_DATES
from tournaments.leagues.schedule import match_nights
from tournaments.models import Stage, Tournament


def round_dates(tournament: Tournament, stage: Stage, last: int) -> dict[int, datetime | None]:
    """When each round up to `last` starts, by its number. None if the stage has no first date."""
    plan, zone = stage.plan, tournament.club.zone
    first = plan[FIRST_DATE]
    nights = (
        match_nights(first, plan[EVERY_DAYS], plan[SKIP_DATES], zone) if first else repeat(None)
    )
    return dict(zip(range(1, last + 1), nights, strict=False))
