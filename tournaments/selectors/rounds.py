"""A round as it is pinned to the wall, and the draft that only organisers see."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from games.base.phrases import Phrase
from tournaments.accounts.callers import Caller
from tournaments.clubs.selectors import require_organiser
from tournaments.models import Pairing, Round, Tournament
from tournaments.pairing import Note, NoteCode, explain
from tournaments.selectors.pairings import Table, in_order, published_pairings, tables
from tournaments.selectors.tournaments import draft_rounds, published_rounds


@dataclass(frozen=True, slots=True)
class Compromise:
    """Something that a draw would rather have avoided. `table` is None if it concerns none."""

    code: str
    table: int | None
    phrase: Phrase


@dataclass(frozen=True, slots=True)
class Sheet:
    round: Round
    tables: list[Table]
    byes: list[Table]
    notes: list[Compromise]

    @property
    def missing(self) -> list[Table]:
        return [table for table in self.tables if table.is_open]


@dataclass(frozen=True, slots=True)
class Draft:
    """`version` is what an edit or the publishing must name. A knockout shows its first round."""

    version: int
    sheet: Sheet


def round_sheet(round: Round) -> Sheet:
    pairings = round.pairings.exclude(status=Pairing.Status.UNUSED)
    return _sheet(round, tables(in_order(pairings)))


def round_sheets(tournament: Tournament) -> list[Sheet]:
    """Every published round that has a table, in the order of play."""
    by_round: dict[tuple[int, int], list[Table]] = {}
    for table in tables(published_pairings(tournament)):
        by_round.setdefault((table.stage, table.round), []).append(table)
    return [
        _sheet(round, own)
        for round in published_rounds(tournament)
        if (own := by_round.get((round.stage.number, round.number)))
    ]


def draft(caller: Caller, tournament: Tournament) -> Draft | None:
    require_organiser(caller, tournament.club_id)
    # The version is read first, so that a draft which changes meanwhile is refused as stale.
    version = Tournament.objects.values_list("draft_version", flat=True).get(id=tournament.id)
    first = draft_rounds(tournament).first()
    return Draft(version, round_sheet(first)) if first else None


def _sheet(round: Round, own: Sequence[Table]) -> Sheet:
    names = {str(entry.id): entry.name for table in own for side in table.sides for entry in side}
    return Sheet(
        round,
        tables=[table for table in own if not table.is_bye],
        byes=[table for table in own if table.is_bye],
        notes=_compromises(round, names, {table.position: table.number for table in own}),
    )


def _compromises(
    round: Round, names: Mapping[str, str], numbers: Mapping[int, int]
) -> list[Compromise]:
    """A stored note names a position in the round, and `numbers` has the table of each."""
    notes = [
        Note(NoteCode(note["code"]), tuple(note["entries"]), numbers.get(note["table"]))
        for note in round.notes
    ]
    return [
        Compromise(note.code.value, note.table, explain(note, names))
        for note in notes
        if all(entry in names for entry in note.entries)
    ]
