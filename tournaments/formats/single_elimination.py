"""A knockout in which one loss puts an entry out."""

from collections.abc import Iterator

from games.base.phrases import Phrase, say
from tournaments.declarations import Switch
from tournaments.formats.base import TableShape
from tournaments.formats.knockout import FINAL_BEST_OF, Knockout
from tournaments.formats.options import MORE_FOR_A_STAGE
from tournaments.pairing import BracketShape, Section, single_elimination
from tournaments.standings import Scoring

THIRD_PLACE = Switch(
    name="third_place",
    default=False,
    label=say("Match for third place"),
    misplaced=say("Only single elimination has a match for third place."),
    frozen=True,
)
CONSOLATION = Switch(
    name="consolation",
    default=False,
    label=say("Consolation knockout"),
    hint=say("For those who lose their first match."),
    misplaced=say("Only the format single elimination has a consolation."),
    section=MORE_FOR_A_STAGE,
    frozen=True,
)


class SingleElimination(Knockout):
    name = "single_elimination"
    title = say("Single elimination")
    options = (THIRD_PLACE, FINAL_BEST_OF, CONSOLATION)

    def bracket(self, entries: int) -> BracketShape:
        return single_elimination(
            entries, third_place=self[THIRD_PLACE], consolation=self[CONSOLATION]
        )

    def warnings(self, entries: int, tables: TableShape) -> Iterator[Phrase]:
        if self[THIRD_PLACE] and entries < 4:
            yield say("With fewer than four entries there is no match for third place.")
        if self[CONSOLATION] and not self.bracket(entries).has(Section.CONSOLATION):
            yield say(
                "With %(entries)s entries, too few are left for a consolation.", entries=entries
            )

    def describe(self, scoring: Scoring, tables: TableShape) -> Iterator[Phrase]:
        yield say("The winner of each match goes on, and the loser is out.")
        if self[THIRD_PLACE]:
            yield say("The losers of the semi-finals play for third place.")
        if self[CONSOLATION]:
            yield say(
                "Those who lose their first match, after a bye too, play a consolation knockout, "
                "unless they play for third place. It changes no place."
            )
        yield from super().describe(scoring, tables)
