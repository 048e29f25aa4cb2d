"""Keeps who sat at a table with its result, so that a later substitute does not inherit it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TypeAlias
from uuid import UUID

from django.db.models import F, QuerySet

from tournaments.leagues.cards import players_on
from tournaments.models import Appearance, Pairing, Result
from tournaments.selectors.pairings import players_at
from tournaments.services.online import BATCH

# The players of each entry at a table, by the entry's id.
Lineup: TypeAlias = dict[str, list[UUID]]


def lineups_for(results: Sequence[Result]) -> list[Lineup]:
    """For results that are not stored yet.

    A confirmation or a correction speaks of the match that was played, and so keeps its players.
    Otherwise they are the entries' players now. A league's card names its own.
    """
    pairings = Pairing.objects.filter(id__in=[result.pairing_id for result in results])
    now, earlier = players_at(pairings), _in_last_results(pairings)
    return [
        {
            entry: players_on(result.card, index)
            if result.boards
            else earlier.get((result.pairing_id, entry)) or now[entry]
            for index, side in enumerate(result.sides)
            for entry in side
        }
        for result in results
    ]


def keep_lineups(results: Sequence[Result], lineups: Sequence[Lineup]) -> None:
    """Store the players of these results, except of those that only clear a table."""
    appearances = [
        Appearance(result=result, entry_id=entry, player_id=player, position=position)
        for result, lineup in zip(results, lineups, strict=True)
        if not result.reopens
        for entry, players in lineup.items()
        for position, player in enumerate(players)
    ]
    Appearance.objects.bulk_create(appearances, BATCH)


def _in_last_results(pairings: QuerySet[Pairing]) -> dict[tuple[UUID, str], list[UUID]]:
    rows = Appearance.objects.filter(
        result__pairing__in=pairings, result__number=F("result__pairing__last_number")
    )
    players = defaultdict(list)
    for pairing, entry, player in rows.order_by("position").values_list(
        "result__pairing", "entry", "player"
    ):
        players[pairing, str(entry)].append(player)
    return players
