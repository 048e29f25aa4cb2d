"""The rounds on the page that runs the evening, with a row for each table."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from uuid import UUID

from django.db.models import Q
from django.db.models.functions import Coalesce
from django.http import HttpRequest

from games.wording import words
from tournaments.admin import scores
from tournaments.admin.shown import Part, Shown
from tournaments.models import Pairing, Play, Round
from tournaments.presenters.clocks import Clock
from tournaments.presenters.query_string import asked_page
from tournaments.presenters.seating import sides_field
from tournaments.selectors import Entrant, Sheet, Table
from tournaments.selectors.rounds import (
    in_hall_order,
    open_clocks,
    pairings_of,
    remarked_on,
    sheets_of,
)

TABLES_SHOWN = 250
WITH_TILES = (Pairing.Status.READY, Play.TABLE)


@dataclass(frozen=True, slots=True)
class ScoreBox:
    entries: tuple[Entrant, ...]
    name: str
    typed: str
    score: int | None
    won: bool


@dataclass(frozen=True, slots=True)
class ScoreRow:
    """A table in the list. It has `typed` scores if they have just come back refused."""

    table: Table
    typed: list[str] | None

    @property
    def is_refused(self) -> bool:
        return self.typed is not None

    @property
    def takes_scores(self) -> bool:
        return (self.table.status, self.table.play) == WITH_TILES

    @property
    def sides(self) -> list[ScoreBox]:
        table = self.table
        typed = (self.typed or [])[: len(table.sides)]
        columns = zip_longest(
            table.sides, table.names, typed, table.played_scores, table.places or ()
        )
        return [
            ScoreBox(entries, name, text or "", score, place == 1)
            for entries, name, text, score, place in columns
        ]

    @property
    def series_boxes(self) -> list[list[tuple[str, str]]]:
        is_series = self.takes_scores and self.table.best_of > 1
        return scores.series_boxes(self.table, self.typed or []) if is_series else []

    @property
    def seen(self) -> str:
        return sides_field(self.table)

    @property
    def outcome(self) -> str:
        return scores.summary(self.table.result) if self.table.result else ""

    @property
    def reports(self) -> list[tuple[int, str, str]]:
        """Each one's number, what it says, and the side that sent it."""
        return [
            (each.number, scores.summary(each), self.table.names[each.reporting_side or 0])
            for each in self.table.reports
        ]


@dataclass(frozen=True, slots=True)
class Line:
    """A table's place in the list. It has no `row` if the browser has that already."""

    id: UUID
    group: int
    part: Part
    row: ScoreRow | None


@dataclass(frozen=True, slots=True)
class RoundCard:
    """A round, with those of its lines that are on this page. `seen` is for its clock's form."""

    sheet: Sheet
    clocks: list[Clock]
    lines: list[Line]
    seen: str

    @property
    def notes(self) -> list[str]:
        return [words(note.phrase) for note in self.sheet.notes]

    @property
    def shared_clock(self) -> Clock | None:
        return self.clocks[0] if len(self.clocks) == 1 else None

    @property
    def is_timed(self) -> bool:
        return any(clock.ends_at for clock in self.clocks)


class RoundsInView:
    """A page of these rounds' tables. Only those that have to be drawn are read in full.

    `typed` has the scores that have just come back refused, by table.
    """

    def __init__(
        self,
        request: HttpRequest,
        rounds: Sequence[Round],
        shown: Shown,
        typed: Mapping[str, list[str]],
    ) -> None:
        self._rounds, self._shown, self._typed = rounds, shown, typed
        self._pairings = pairings_of(rounds)
        self._matches = in_hall_order(self._pairings.exclude(status=Pairing.Status.BYE))
        columns = ("id", "round_id", "group", "revision", "status", "play")
        self.page = asked_page(
            request, self._matches.values_list(*columns, named=True), TABLES_SHOWN
        )

    @property
    def takes_scores(self) -> bool:
        return any((each.status, each.play) == WITH_TILES for each in self.page)

    @property
    def has_refused_row(self) -> bool:
        return any(str(each.id) in self._typed for each in self.page)

    def has_results(self) -> bool:
        return self._pairings.filter(status=Pairing.Status.FINISHED).exists()

    def missing(self, most: int) -> list[tuple[UUID, int]]:
        """The id and number of the first open tables."""
        ready = self._matches.filter(status=Pairing.Status.READY).order_by("table")
        return list(ready.values_list("id", Coalesce("table", "position"))[:most])

    def cards(self, seen: Callable[[Round], str]) -> list[RoundCard]:
        changed = [
            each.id for each in self.page if not self._shown.part(each.revision).is_unchanged
        ]
        wanted = self._pairings.filter(Q(id__in=changed) | remarked_on(self._rounds))
        return [self._card(sheet, seen(sheet.round)) for sheet in sheets_of(self._rounds, wanted)]

    def _card(self, sheet: Sheet, seen: str) -> RoundCard:
        clocks = [Clock(ends_at, called, []) for ends_at, called in open_clocks(sheet.round)]
        rows = {each.id: ScoreRow(each, self._typed.get(str(each.id))) for each in sheet.tables}
        manner = "-timed" if len(clocks) > 1 else ""  # each row then shows its own clock
        lines = [
            Line(each.id, each.group, self._shown.part(each.revision, manner), rows.get(each.id))
            for each in self.page
            if each.round_id == sheet.round.id
        ]
        return RoundCard(sheet, clocks, lines, seen)
