"""The ratings as they are stored, and the matches that they come from."""

from collections.abc import Iterable, Iterator, MutableMapping
from datetime import date
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple
from uuid import UUID

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils import timezone

from games.base.phrases import say
from games.base.refusals import NotFound
from tournaments.clubs.models import Club, Player
from tournaments.clubs.selectors import alphabetical
from tournaments.models import Tournament
from tournaments.seasons.formula import NEWCOMER, RatedMatch, Skill, is_provisional, rate
from tournaments.seasons.models import History, MatchDay, RatingPoint


class Point(NamedTuple):
    """The columns of a `RatingPoint`."""

    tournament: UUID
    player: UUID
    day: date
    turn: int
    rating: float
    uncertainty: float
    matches: int
    change: float


class Rated(NamedTuple):
    player: Player
    rating: float
    uncertainty: float
    matches: int
    change: float  # at their last event

    @property
    def provisional(self) -> bool:
        return is_provisional(self.uncertainty)


def require_ratings(club: Club) -> None:
    if not club.ratings:
        raise NotFound("ratings_off", say("%(club)s keeps no ratings.", club=club.name))


def ratings(club: Club) -> list[Rated]:
    """Everyone who has a rated match, best first."""
    require_ratings(club)
    points = latest_points(club.players.all())
    columns = ("player__name", "player__suffix", "player__bot", "rating", "uncertainty", "matches")
    rows = [
        Rated(Player(id=key, name=name, suffix=suffix, bot=bot), *figures)
        for key, name, suffix, bot, *figures in points.values_list("player", *columns, "change")
    ]
    by_name = alphabetical(rows, lambda row: row.player.label)
    return sorted(by_name, key=lambda row: -row.rating)


def latest_points(players: QuerySet[Player], before: date | None = None) -> QuerySet[RatingPoint]:
    """Each player's last, found by the index, so that a long past costs no more."""
    own = RatingPoint.objects.filter(player=OuterRef("id")).order_by("-day", "-turn")
    earlier = own.filter(day__lt=before) if before else own
    last = players.order_by().annotate(last=Subquery(earlier.values("id")[:1]))
    return RatingPoint.objects.filter(id__in=last.values("last"))


def is_being_worked_out(club: Club) -> bool:
    """Whether a worker has yet to take in something that is not just waiting for its time."""
    return due_events(club).exists() or (
        History.objects.filter(club=club).exclude(rate_from=None).exists()
    )


def changed_events(club: Club) -> QuerySet[Tournament]:
    """Those whose history is out of date. A deleted one may have had some."""
    return Tournament._base_manager.filter(club=club, history_due_at__isnull=False)


def due_events(club: Club) -> QuerySet[Tournament]:
    return changed_events(club).filter(history_due_at__lte=timezone.now())


def in_order(days: Iterable[MatchDay]) -> list[MatchDay]:
    """By date and then by event. Databases differ in how they would sort the names."""
    return sorted(days, key=attrgetter("day", "moment", "name", "tournament_id"))


def matches_of(day: MatchDay) -> list[RatedMatch]:
    return [RatedMatch(*stored) for stored in day.matches]


def replay(days: Iterable[MatchDay], skills: MutableMapping[str, Skill]) -> Iterator[Point]:
    """The ratings after each of these, which are whole days. It goes on from `skills`."""
    for day, events in groupby(in_order(days), attrgetter("day")):
        for turn, event in enumerate(events, start=1):
            matches = matches_of(event)
            players = {each for match in matches for side in match.sides for each in side}
            before = {player: skills.get(player, NEWCOMER).rating for player in players}
            rate(skills, matches, day)
            for player, was in before.items():
                rating, uncertainty, count, _ = skills[player]
                figures = (rating, uncertainty, count, rating - was)
                yield Point(event.tournament_id, UUID(player), day, turn, *figures)
