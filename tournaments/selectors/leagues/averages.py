"""Each player's boards played, won and lost. They are added up once for each change."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Count, F, QuerySet

from tournaments.clubs.models import Player
from tournaments.clubs.names import sort_key
from tournaments.models import BoardPlayer, Seat, Tournament
from tournaments.selectors.entries import Person
from tournaments.selectors.latest import Latest
from tournaments.selectors.leagues.teams import require_league

ROWS_KEPT = 40_000
WON, LOST = 1, -1


@dataclass(frozen=True, slots=True)
class Average:
    """`entry` is the team last played for."""

    place: int
    player: Person
    entry: UUID
    played: int
    won: int
    lost: int

    @property
    def percent(self) -> int:
        return round(100 * self.won / self.played)


_averages = Latest[list[Average]](ROWS_KEPT)


def averages(tournament: Tournament, players: int | None = None) -> list[Average]:
    """Best first. `players` keeps to singles or to pairs. `tournament` must be freshly read."""
    require_league(tournament)
    version = (tournament.standings_revision, tournament.club.names_revision)
    return _averages.get((tournament.id, players), version, lambda: _added_up(tournament, players))


def placed_afresh(rows: Iterable[Average]) -> list[Average]:
    """Some of the averages, such as one division's, with places of their own."""
    placed: list[Average] = []
    for number, row in enumerate(rows, start=1):
        is_level = placed and (placed[-1].won, placed[-1].played) == (row.won, row.played)
        place = placed[-1].place if is_level else number
        placed.append(Average(place, row.player, row.entry, row.played, row.won, row.lost))
    return placed


def _added_up(tournament: Tournament, players: int | None) -> list[Average]:
    boards = _that_count(tournament)
    outcomes: defaultdict[UUID, Counter[int | None]] = defaultdict(Counter)
    teams = defaultdict(set)
    totals = boards.values_list("player", "entry", "players_a_side", "outcome").annotate(
        Count("id")
    )
    for player, entry, size, outcome, count in totals:
        teams[player].add(entry)
        if players in (None, size):
            outcomes[player][outcome] += count
    last = _last_teams(boards, [player for player, own in teams.items() if len(own) > 1])
    rows = [
        Average(0, each, last.get(each.id) or min(teams[each.id]), own.total(), own[WON], own[LOST])
        for each in _people(tournament, outcomes)
        if (own := outcomes[each.id])
    ]
    rows.sort(key=lambda row: (-row.won, row.played, sort_key(row.player.plain_name, "en")))
    return placed_afresh(rows)


def _that_count(tournament: Tournament) -> QuerySet[BoardPlayer]:
    annulled = Seat.objects.filter(entry__tournament=tournament, entry__annulled=True)
    settled = tournament.pairings.published().exclude(id__in=annulled.values("pairing"))
    return BoardPlayer.objects.filter(result__in=settled.values("result"), outcome__isnull=False)


def _last_teams(boards: QuerySet[BoardPlayer], movers: Sequence[UUID]) -> dict[UUID, UUID]:
    in_order = boards.filter(player__in=movers).order_by(
        "result__pairing__stage__number",
        F("result__pairing__starts_at").asc(nulls_first=True),
        "result__pairing__round__number",
    )
    return dict(in_order.values_list("player", "entry"))


def _people(tournament: Tournament, wanted: Collection[UUID]) -> list[Person]:
    rows = Player.objects.filter(club=tournament.club_id).values_list("id", "name", "suffix")
    return [Person(key, name, None, suffix) for key, name, suffix in rows if key in wanted]
