"""Standings for readers who come in crowds, or a page at a time."""

from dataclasses import replace
from functools import lru_cache
from uuid import UUID

from tournaments.models import Entry, Tournament
from tournaments.selectors.entries import entrants_among
from tournaments.selectors.rankings import Standing, stage_standings, standings
from tournaments.selectors.tournaments import get_stage


def standings_slice(tournament: Tournament, stage: int | None, rows: slice) -> list[Standing]:
    """Some rows of one stage's standings, or of the whole event's, ranked once per revision.

    `tournament` must be freshly read, and outside any transaction that changes it. Names are
    read each time, because renaming a player belongs to the club and raises no revision.
    """
    ranked = _ranked(tournament, tournament.revision, stage)[rows]
    entries = Entry.objects.filter(id__in=[row.entry.id for row in ranked])
    named = {entry.id: entry for entry in entrants_among(entries)}
    return [replace(row, entry=named.get(row.entry.id, row.entry)) for row in ranked]


def standings_length(tournament: Tournament, stage: int | None) -> int:
    return len(_ranked(tournament, tournament.revision, stage))


def standing_of(tournament: Tournament, entry_id: UUID) -> Standing | None:
    """One entry's row in the whole event, on the same terms as `standings_slice`."""
    for index, row in enumerate(_ranked(tournament, tournament.revision, None)):
        if row.entry.id == entry_id:
            return standings_slice(tournament, None, slice(index, index + 1))[0]
    return None


@lru_cache(maxsize=4)
def _ranked(tournament: Tournament, revision: int, stage: int | None) -> list[Standing]:
    if stage is None:
        return standings(tournament)
    return stage_standings(tournament, get_stage(tournament, stage))
