"""Making, changing and deleting a season."""

import re
from collections.abc import Sequence
from typing import TypedDict, Unpack

from django.db import transaction

from games.base.phrases import say
from games.base.refusals import Conflict, Malformed, require_range
from tournaments.accounts.callers import Caller
from tournaments.clubs.models import Club
from tournaments.clubs.names import clean_name
from tournaments.clubs.selectors import require_organiser
from tournaments.clubs.services.clubs import lock_club, require_open
from tournaments.seasons.models import Season
from tournaments.seasons.selectors.seasons import get_season
from tournaments.services.locking import lock_whole_club
from tournaments.standings import MAX_SCORE

MAX_PLACES = 500
MAX_BEST = 1_000


class Terms(TypedDict, total=False):
    name: str
    points: str
    place_points: Sequence[int] | None
    attendance_points: int
    best: int | None


@transaction.atomic
def add_season(caller: Caller, club: Club, **terms: Unpack[Terms]) -> Season:
    require_organiser(caller, club.id)
    require_open(lock_club(club))
    return _save(Season(club=club, points=Season.Points.WINS), terms)


@transaction.atomic
def change_season(caller: Caller, season: Season, **terms: Unpack[Terms]) -> Season:
    """Change what is given. It reaches the events that have been played too."""
    require_organiser(caller, season.club_id)
    lock_club(season.club)
    return _save(get_season(caller, season.id), terms)


@transaction.atomic
def delete_season(caller: Caller, season: Season) -> None:
    require_organiser(caller, season.club_id)
    lock_whole_club(season.club)
    if season.tournaments.exists():
        phrase = say("%(season)s has tournaments. Take them out of it first.", season=season.name)
        raise Conflict("season_in_use", phrase)
    season.delete()


def typed_points(text: str) -> list[int]:
    """The points by place from “10, 8, 6, 5”."""
    words = [word for word in re.split(r"[\s,;]+", text) if word]
    if not all(re.fullmatch("[0-9]{1,9}", word) for word in words):
        raise Malformed("bad_place_points", say("Give whole numbers, such as 10, 8, 6, 5."))
    return list(map(int, words))


def _save(season: Season, terms: Terms) -> Season:
    for name, value in terms.items():
        setattr(season, name, value)
    season.name, season.place_points = clean_name(season.name), list(season.place_points or ())
    if season.points not in Season.Points.values:
        raise Malformed("bad_points", say("A season's points are for “wins” or for “places”."))
    if season.points == Season.Points.PLACES and not season.place_points:
        phrase = say("Give the points for each place, such as 10, 8, 6, 5.")
        raise Malformed("place_points_required", phrase)
    require_range(say("The number of places"), len(season.place_points), 0, MAX_PLACES)
    for points in season.place_points:
        require_range(say("The points for a place"), points, 0, MAX_SCORE)
    require_range(say("The points for taking part"), season.attendance_points, 0, MAX_SCORE)
    require_range(say("The number of events that count"), season.best, 1, MAX_BEST)
    season.save()
    return season
