"""The nights that a league's rounds are played on."""

from collections import Counter
from datetime import date, datetime
from itertools import repeat

from tournaments.formats import EVERY_DAYS, FIRST_DATE, ROUNDS, SKIP_DATES
from tournaments.formats.round_robin import CYCLES
from tournaments.leagues.schedule import match_nights
from tournaments.models import Round, Stage, Tournament
from tournaments.pairing import round_robin_rounds
from tournaments.selectors.leagues.teams import plays_in_divisions


def round_dates(tournament: Tournament, stage: Stage, last: int) -> dict[int, datetime | None]:
    """When each round up to `last` starts, by its number. None if the stage has no first date."""
    plan, zone = stage.plan, tournament.club.zone
    first = plan[FIRST_DATE]
    nights = (
        match_nights(first, plan[EVERY_DAYS], plan[SKIP_DATES], zone) if first else repeat(None)
    )
    return dict(zip(range(1, last + 1), nights, strict=False))


def nights_to_choose(tournament: Tournament, stage: Stage) -> list[tuple[date, int | None]]:
    """Each date from the stage's first to its last, with its round, or None if it is struck out."""
    plan, zone = stage.plan, tournament.club.zone
    first, last = plan[FIRST_DATE], _round_count(tournament, stage)
    if first is None:
        return []
    days = (
        night.astimezone(zone).date() for night in match_nights(first, plan[EVERY_DAYS], (), zone)
    )
    nights: list[tuple[date, int | None]] = []
    for round in range(1, last + 1):
        while (day := next(days)) in plan[SKIP_DATES]:
            nights.append((day, None))
        nights.append((day, round))
    return nights


def _round_count(tournament: Tournament, stage: Stage) -> int:
    """Until a round robin is drawn, as many as the teams entered so far will need."""
    if not plays_in_divisions(tournament, stage):
        drawn = stage.drawn_rounds.exclude(status=Round.Status.WITHDRAWN).count()
        return stage.plan[ROUNDS] or drawn
    teams = stage.berths.all() if stage.divisions else tournament.entries.filter(withdrawn=False)
    sizes = Counter(teams.values_list("group", flat=True)).values()
    return round_robin_rounds([range(size) for size in sizes], cycles=stage.plan[CYCLES])
