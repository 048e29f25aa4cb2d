"""Who is at home to whom, and on which night. The first side of a table is at home."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from datetime import UTC, date, datetime, timedelta, tzinfo
from itertools import count

from tournaments.pairing.draws import Draw, E, Note, NoteCode, TableSides
from tournaments.pairing.round_robin import cycle_length, round_robin_draw


def league_draw(divisions: Sequence[Sequence[E]], number: int, *, cycles: int) -> Draw[E]:
    """Round `number`, from 1, of divisions that are each in the order of their Berger numbers."""
    draws = [
        round_robin_draw([teams], _berger_round(len(teams), number, cycles), cycles=cycles)
        for teams in divisions
    ]
    tables = tuple(table for draw in draws for table in draw.tables)
    return Draw(tables, tuple(team for draw in draws for team in draw.byes))


def _berger_round(teams: int, number: int, cycles: int) -> int:
    """The last two rounds of the first cycle change places.

    Otherwise some teams would have three fixtures running at home, or away, where the cycles meet.
    """
    last = cycle_length(teams, rotating=False)
    if cycles == 1 or teams < 4:
        return number
    return {last - 1: last, last: last - 1}.get(number, number)


def numbered(seeding: Sequence[E], venues: Mapping[E, Hashable]) -> list[E]:
    """A division in the order of its Berger numbers, which is that of the seeding if it can be.

    Two teams whose numbers are half the division apart are never both at home, so those who share
    a venue are put there. `venues` leaves out the teams that have none.
    """
    half = (len(seeding) + 1) // 2
    sharing = [
        pair
        for teams in _by_venue(seeding, venues)
        for pair in zip(teams[::2], teams[1::2], strict=False)
    ]
    free = list(range(len(seeding) // 2))
    placed: dict[int, E] = {}
    for first, second in sharing:
        wanted = seeding.index(first) % half
        place = wanted if wanted in free else free[0]
        free.remove(place)
        placed |= {place: first, place + half: second}
    others = (team for team in seeding if not any(team in pair for pair in sharing))
    return [placed[place] if place in placed else next(others) for place in range(len(seeding))]


def venue_clashes(
    tables: Sequence[TableSides[E]], venues: Mapping[E, Hashable]
) -> tuple[Note[E], ...]:
    """A note for each venue that has more than one of a round's fixtures."""
    hosts = [table[0][0] for table in tables if len(table) > 1]
    together = (teams for teams in _by_venue(hosts, venues) if len(teams) > 1)
    return tuple(Note(NoteCode.VENUE_CLASH, tuple(teams)) for teams in together)


def _by_venue(teams: Sequence[E], venues: Mapping[E, Hashable]) -> Collection[list[E]]:
    found = defaultdict(list)
    for team in teams:
        if team in venues:
            found[venues[team]].append(team)
    return found.values()


def match_nights(
    first: datetime, every_days: int, skipped: Collection[date], zone: tzinfo
) -> Iterator[datetime]:
    """When each round starts, in UTC. The local time stays the same when the clocks change."""
    local = first.astimezone(zone)
    nights = (local + timedelta(days=days) for days in count(0, every_days))
    return (night.astimezone(UTC) for night in nights if night.date() not in skipped)
