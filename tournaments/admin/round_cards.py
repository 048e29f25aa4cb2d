"""The rounds on the page that runs the evening, with a row for each table."""

from dataclasses import dataclass
from itertools import zip_longest

from tournaments.admin import scores
from tournaments.admin.pages import words
from tournaments.models import Play
from tournaments.selectors import Entrant, Sheet, Table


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
        return self.table.is_open and self.table.play == Play.TABLE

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
    def seen(self) -> str:
        return scores.sides_field(self.table)

    @property
    def outcome(self) -> str:
        return scores.summary(self.table.result) if self.table.result else ""

    @property
    def reports(self) -> list[tuple[int, str]]:
        return [(report.number, scores.summary(report)) for report in self.table.reports]


@dataclass(frozen=True, slots=True)
class RoundCard:
    """A round, with those of its rows that are on this page. `seen` is for its clock's form."""

    sheet: Sheet
    rows: list[ScoreRow]
    seen: str

    @property
    def notes(self) -> list[str]:
        return [words(note.phrase) for note in self.sheet.notes]

    @property
    def is_timed(self) -> bool:
        return any(table.ends_at and not table.time_called for table in self.sheet.missing)
