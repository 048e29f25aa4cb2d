"""Standings for readers who come in crowds, or a page at a time. They are ranked once a change.

Each function's `tournament` must be freshly read, and outside any transaction that changes it.
"""

from dataclasses import dataclass, replace
from uuid import UUID

from tournaments.models import Entry, Tournament
from tournaments.selectors.entries import entrants_among
from tournaments.selectors.latest import Latest
from tournaments.selectors.places import Standing
from tournaments.selectors.rankings import stage_standings, standings
from tournaments.selectors.tags import tag_named
from tournaments.selectors.tournaments import current_stage, get_stage

ROWS_KEPT = 40_000


@dataclass(frozen=True, slots=True)
class Ranked:
    """The names in these rows may be old: renaming belongs to the club and raises no revision."""

    rows: list[Standing]
    by_entry: dict[UUID, Standing]
    current_stage: int

    def __len__(self) -> int:
        return len(self.rows)


_ranked = Latest[Ranked](ROWS_KEPT)


def ranked(tournament: Tournament, stage: int | None = None, tag: str = "") -> Ranked:
    """One stage's standings, or the whole event's; with `tag`, of the entries that have it."""
    key, revision = (tournament.id, stage), tournament.standings_revision
    whole = _ranked.get(key, revision, lambda: _rank(tournament, stage))
    if not tag:
        return whole
    found, version = tag_named(tournament, tag), (revision, tournament.club.names_revision)
    return _ranked.get(
        (*key, found.key), version, lambda: _indexed(found.among(whole.rows), whole.current_stage)
    )


def standings_slice(
    tournament: Tournament, stage: int | None, rows: slice, tag: str = ""
) -> list[Standing]:
    return _named_afresh(ranked(tournament, stage, tag).rows[rows])


def standings_length(tournament: Tournament, stage: int | None, tag: str = "") -> int:
    return len(ranked(tournament, stage, tag))


def standing_of(tournament: Tournament, entry_id: UUID) -> Standing | None:
    """One entry's row in the whole event."""
    row = ranked(tournament).by_entry.get(entry_id)
    return _named_afresh([row])[0] if row else None


def _rank(tournament: Tournament, stage: int | None) -> Ranked:
    if stage is None:
        rows = standings(tournament)
    else:
        rows = stage_standings(tournament, get_stage(tournament, stage))
    return _indexed(rows, current_stage(tournament).number)


def _indexed(rows: list[Standing], stage: int) -> Ranked:
    return Ranked(rows, {row.entry.id: row for row in rows}, stage)


def _named_afresh(rows: list[Standing]) -> list[Standing]:
    entries = Entry.objects.filter(id__in=[row.entry.id for row in rows])
    named = {entry.id: entry for entry in entrants_among(entries)}
    return [replace(row, entry=named.get(row.entry.id, row.entry)) for row in rows]
