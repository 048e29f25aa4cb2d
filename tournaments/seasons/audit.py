"""Checks what is stored of a club's history against its results."""

from collections.abc import Iterator
from math import isclose

from tournaments.clubs.models import Club
from tournaments.models import Tournament
from tournaments.seasons import careers, formula
from tournaments.seasons.models import Career, History
from tournaments.seasons.selectors.events import Placed, event_history
from tournaments.seasons.selectors.ratings import Point, matches_of, replay


def differences(club: Club) -> list[str]:
    """What a worker has yet to take in is left out, and so is what changes during the check."""
    before = _state(club)
    if before and before[1:3] != (club.time_zone, formula.VERSION):
        return []
    found = [*_in_events(club)]
    of_club = [*_in_careers(club), *(() if before and before[3] else _in_ratings(club))]
    return found + (of_club if _state(club) == before else [])


def _state(club: Club) -> tuple[object, ...] | None:
    history = History.objects.filter(club=club)
    return history.values_list("revision", "time_zone", "formula", "rate_from").first()


def _in_events(club: Club) -> Iterator[str]:
    taken_in = Tournament._base_manager.filter(club=club, history_due_at=None)
    for event in taken_in.select_related("club"):
        faults = list(_in_event(event))
        if faults and taken_in.filter(id=event.id, revision=event.revision).exists():
            yield from faults


def _in_event(event: Tournament) -> Iterator[str]:
    wanted = event_history(event)
    stored = {(day.day, day.moment, day.name): matches_of(day) for day in event.match_days.all()}
    if stored != {(day, wanted.moment, event.name): own for day, own in wanted.days.items()}:
        yield f"the rated matches of {event.slug} are not those of its results"
    placings = sorted(event.placings.values_list("day", "moment", *Placed._fields))
    if placings != [(wanted.day, wanted.moment, *placed) for placed in wanted.placings]:
        yield f"the places and wins of {event.slug} are not those of its standings"


def _in_careers(club: Club) -> Iterator[str]:
    wanted = careers.counted(match for day in club.match_days.all() for match in matches_of(day))
    rows = Career.objects.filter(player__club=club).values_list("player", "counts")
    stored = {str(player): counts for player, counts in rows}
    for player in sorted(stored.keys() | wanted):
        if stored.get(player) != wanted.get(player):
            yield f"the record of player {player} is not that of their matches"


def _in_ratings(club: Club) -> Iterator[str]:
    wanted = {point[:4]: point[4:] for point in replay(club.match_days.all(), {})}
    stored = {row[:4]: row[4:] for row in club.rating_points.values_list(*Point._fields)}
    wrong = {key[1] for key in stored.keys() ^ wanted}
    for key in stored.keys() & wanted:
        # Another machine's mathematics may differ in the last digit.
        pairs = zip(stored[key], wanted[key], strict=True)
        if not all(isclose(one, other, abs_tol=1e-6) for one, other in pairs):
            wrong.add(key[1])
    for player in sorted(wrong):
        yield f"the ratings of player {player} are not what their matches give"
