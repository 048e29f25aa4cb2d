"""A player's past. Whoever may read their club may read it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet, Sum

from tournaments.accounts.callers import Caller
from tournaments.clubs.models import Club, Player
from tournaments.clubs.selectors import no_such_player, player_in, readable_clubs
from tournaments.models import Entry, Tournament
from tournaments.seasons import careers
from tournaments.seasons.careers import Counts, Record
from tournaments.seasons.models import Career, Placing
from tournaments.selectors.entries import Entrant, entrants_among
from tournaments.selectors.tournaments import latest_first

PEOPLE_LISTED = 5


class Versus(NamedTuple):
    against: Record
    together: Record


@dataclass(frozen=True, slots=True)
class Company:
    """A player's record, and with whom they made it."""

    record: Record
    partners: list[tuple[Player, Record]]
    opponents: list[tuple[Player, Record]]


def readable_player(caller: Caller, player_id: UUID, *, or_merged: bool = False) -> Player:
    return player_in(readable_clubs(caller), player_id, or_merged=or_merged)


def placings_of(player: Player) -> QuerySet[Placing]:
    """The finished events that they played in, newest first."""
    return player.placings.select_related("tournament").order_by("-moment", "-id")


def rating_history(player: Player) -> list[tuple[date, float, float]]:
    """Each day, rating and uncertainty in order, unless the club has turned ratings off."""
    points = player.rating_points.order_by("day", "turn")
    return list(points.values_list("day", "rating", "uncertainty")) if player.club.ratings else []


def is_rated_in_unfinished_event(player: Player) -> bool:
    return player.rating_points.filter(tournament__status=Tournament.Status.RUNNING).exists()


def rating_changes(player: Player, events: Sequence[UUID]) -> dict[UUID, float]:
    points = player.rating_points.filter(tournament__in=events).order_by()
    return dict(points.values_list("tournament").annotate(Sum("change")))


def versus(player: Player, other: Player) -> Versus:
    if other.club_id != player.club_id:
        raise no_such_player()
    counts = _counts(player)
    return Versus(
        careers.record(counts, f"{careers.AGAINST}{other.id}"),
        careers.record(counts, f"{careers.WITH}{other.id}"),
    )


def company_of(player: Player) -> Company:
    counts = _counts(player)
    lists = [each(counts, PEOPLE_LISTED) for each in (careers.best_partners, careers.most_met)]
    found = Player.objects.filter(id__in=[key for own in lists for key, _ in own])
    people = {str(each.id): each for each in found}
    partners, opponents = ([(people[k], each) for k, each in own if k in people] for own in lists)
    return Company(careers.record(counts, careers.OVERALL), partners, opponents)


def _counts(player: Player) -> Counts:
    return Career.objects.filter(player=player).values_list("counts", flat=True).first() or {}


def past_winners(club: Club, most: int | None = None) -> list[tuple[Tournament, list[Entrant]]]:
    """Of the latest events that had one."""
    finished = club.tournaments.filter(status=Tournament.Status.FINISHED)
    events = list(latest_first(finished)[:most])
    won = Placing.objects.filter(tournament__in=events, won_event=True)
    event_of = dict(won.values_list("entry", "tournament"))
    winners = defaultdict(list)
    for entry in entrants_among(Entry.objects.filter(id__in=event_of)):
        winners[event_of[entry.id]].append(entry)
    return [(event, winners[event.id]) for event in events if event.id in winners]
