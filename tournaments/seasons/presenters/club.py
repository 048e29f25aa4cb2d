"""What a club's page shows of its years."""

from dataclasses import dataclass
from uuid import UUID

from tournaments.clubs.models import Club, Player
from tournaments.models import Tournament
from tournaments.seasons.models import Season
from tournaments.seasons.points import SeasonRow
from tournaments.seasons.selectors.players import past_winners
from tournaments.seasons.selectors.ratings import Rated, ratings
from tournaments.seasons.selectors.seasons import named_rows, seasons_of, table_of
from tournaments.selectors import Entrant

SHOWN = 5


@dataclass(frozen=True, slots=True)
class Highlights:
    season: Season | None
    leaders: list[tuple[SeasonRow[UUID, UUID], Player]]
    best_rated: list[Rated]
    winners: list[tuple[Tournament, list[Entrant]]]


def highlights(club: Club) -> Highlights:
    season = seasons_of(club).first()
    return Highlights(
        season,
        named_rows(season, table_of(season))[:SHOWN] if season else [],
        ratings(club)[:SHOWN] if club.ratings else [],
        past_winners(club, SHOWN),
    )
