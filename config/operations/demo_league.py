"""The demo's league: two divisions, three weeks into their season."""

from datetime import timedelta
from itertools import islice, product
from random import Random
from typing import Any
from uuid import UUID

from django.utils import timezone

from tournaments import selectors, services
from tournaments.accounts.callers import Caller
from tournaments.clubs.models import Club, Player
from tournaments.clubs.services.players import add_player
from tournaments.models import Tournament

SLUG = "winter-league"
TEAMS = [
    *(("Crown A", "The Crown"), ("Crown B", "The Crown"), ("Legion", "Legion Hall")),
    *(("Plough", "The Plough"), ("Railway", "Railway Inn"), ("Swan", "The Swan")),
    *(("Anchor", "The Anchor"), ("Red Lion", "The Red Lion")),
]
FIRST_NAMES = ("Ann", "Bert", "Cora", "Del", "Edie", "Frank", "Gwen", "Hugh")
LAST_NAMES = ("Archer", "Bishop", "Cooper", "Dyer")
SQUAD, WEEKS_PLAYED, TARGET = 4, 3, 61


def demo_league(caller: Caller, club: Club, captain: Player) -> Tournament:
    """It is made once. `captain` leads the first team, whose next fixture is open."""
    if league := club.tournaments.filter(slug=SLUG).first():
        return league
    lot = Random(0)
    league = _set_up(caller, club)
    services.add_entries(caller, league, _teams(caller, club, captain, lot))
    services.start_tournament(caller, league)
    services.catch_up(league.id)
    played = selectors.published_pairings(league).filter(round__number__lte=WEEKS_PLAYED)
    for table in selectors.tables(played):
        card = _card([lot.sample(squad, SQUAD) for squad in table.player_ids], lot)
        services.enter_result(caller, selectors.get_pairing(caller, table.id), boards=card)
    return league


def _set_up(caller: Caller, club: Club) -> Tournament:
    tonight = timezone.localtime(timezone=club.zone).replace(
        hour=20, minute=30, second=0, microsecond=0
    )
    first = tonight - timedelta(weeks=WEEKS_PLAYED, days=-1)
    return services.create_tournament(
        caller,
        club,
        "Winter League",
        {"preset": "fives-and-threes"},
        [{"format": "round_robin", "cycles": 2, "all_at_once": True, "first_date": first}],
        slug=SLUG,
        boards=[{"count": 3, "players": 1}, {"count": 2, "players": 2}],
        auto_pair=True,
    )


def _teams(caller: Caller, club: Club, captain: Player, lot: Random) -> list[services.NewEntry]:
    names = [" ".join(each) for each in product(FIRST_NAMES, LAST_NAMES)]
    others = (add_player(caller, club, name).id for name in lot.sample(names, len(names) - 1))
    players = iter([captain.id, *others])
    squads = [list(islice(players, SQUAD)) for _ in TEAMS]
    return [
        services.NewEntry(squad, None, name, captain=squad[0], venue=venue, group=1 + index // 4)
        for index, ((name, venue), squad) in enumerate(zip(TEAMS, squads, strict=True))
    ]


def _card(squads: list[list[UUID]], lot: Random) -> list[dict[str, Any]]:
    boards = [slice(0, 1), slice(1, 2), slice(2, 3), slice(0, 2), slice(2, 4)]
    return [
        {
            "players": [squad[board] for squad in squads],
            "scores": lot.sample([TARGET, lot.randrange(35, TARGET)], 2),
        }
        for board in boards
    ]
