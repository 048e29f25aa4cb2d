"""What knockouts share: the whole bracket is drawn at once, and the results fill it in."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace

from games.base.phrases import Phrase, say
from tournaments.declarations import WholeNumber
from tournaments.formats.base import DrawInputs, Format, TableShape, too_late
from tournaments.formats.options import BEST_OF, MORE_FOR_A_STAGE, SERIES_LENGTHS
from tournaments.pairing import BracketShape, Note, NoteCode, TableSides, draw_notes, keep_apart
from tournaments.pairing.brackets import FINAL, RESET
from tournaments.standings import Scoring

FINAL_BEST_OF: WholeNumber[int | None] = WholeNumber(
    name="final_best_of",
    default=None,
    nullable=True,
    least=1,
    most=BEST_OF.most,
    names=SERIES_LENGTHS,
    label=say("Matches in the final"),
    hint=say("Empty: as at the other tables."),
    api_help="1, 3, 5 or 7, for F1 and F2",
    misplaced=say("Only a knockout has a final (final_best_of). For this format, use best_of."),
    section=MORE_FOR_A_STAGE,
    frozen=True,
)


class Knockout(Format):
    is_knockout = True
    follows_seeding = True

    @abstractmethod
    def bracket(self, entries: int) -> BracketShape:
        """The matches for a field of this size, and what feeds each."""

    def best_of(self, key: str = "") -> int:
        return (key in (FINAL, RESET) and self[FINAL_BEST_OF]) or self[BEST_OF]

    def table_faults(self, tables: TableShape) -> Iterator[Phrase]:
        if tables.rotating:
            yield say(
                "A knockout cannot have rotating partners, since a side goes on or out together. "
                "Use fixed pairs, a Swiss or a round robin."
            )
        yield from super().table_faults(tables)

    def describe(self, scoring: Scoring, tables: TableShape) -> Iterator[Phrase]:
        if (most := self.best_of(FINAL)) != self.best_of():
            yield (
                say("The final is the best of %(count)s matches.", count=most)
                if most > 1
                else say("The final is a single match.")
            )
        yield say("Byes go to the top seeds. A match cannot end level: play another hand.")

    def reseed(self, seeding: Sequence[str], inputs: DrawInputs) -> Sequence[str]:
        """Part group-mates too, but the organiser's wishes have the last word."""
        parted = keep_apart(seeding, [*inputs.apart, *inputs.earlier_groups])
        return keep_apart(parted, inputs.apart) if inputs.earlier_groups else parted

    def notes(self, tables: Sequence[TableSides[str]], inputs: DrawInputs) -> tuple[Note[str], ...]:
        by_group = replace(inputs.by_seed, apart=inputs.earlier_groups)
        mates = (replace(note, code=NoteCode.SAME_GROUP) for note in draw_notes(by_group, tables))
        return (*super().notes(tables, inputs), *mates)

    def admit(self, latecomers: int, inputs: DrawInputs) -> Sequence[int]:
        raise too_late(
            say("The bracket is published. To add someone, withdraw it before any match begins.")
        )
