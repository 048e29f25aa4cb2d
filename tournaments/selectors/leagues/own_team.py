"""A player's team, as their own page shows it."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.utils import timezone

from tournaments.models import Entry, Tournament
from tournaments.selectors.leagues.averages import Average, averages
from tournaments.selectors.leagues.fixtures import Fixture, by_date, season


@dataclass(frozen=True, slots=True)
class OwnTeam:
    """`to_see_to` is for a captain: any other fixture whose card or new date waits for them."""

    is_captain: bool
    next: Fixture | None
    to_see_to: Sequence[Fixture]
    last: Fixture | None
    average: Average | None


def own_team(tournament: Tournament, entry: Entry, player: UUID) -> OwnTeam:
    found = [each for each in by_date(season(tournament, entry.id)) if not each.is_annulled]
    unplayed = [each for each in found if each.is_open]
    coming = next((each for each in unplayed if not each.is_overdue), None)
    is_captain = entry.captain_id == player
    played = [each for each in found if each.scores and not each.is_free_week]
    return OwnTeam(
        is_captain,
        coming,
        [each for each in unplayed if is_captain and each != coming and _waits(each, coming)],
        played[-1] if played else None,
        next((row for row in averages(tournament) if row.player.id == player), None),
    )


def _waits(fixture: Fixture, coming: Fixture | None) -> bool:
    if fixture.starts_at is None:
        is_due = bool(coming and coming.starts_at)  # postponed, in a season that has dates
    else:
        is_due = fixture.starts_at <= timezone.now()
    return is_due or bool(fixture.reports or fixture.move_requests)
