"""A knockout in which one loss puts an entry out."""

from collections.abc import Iterator

from games.base.phrases import Phrase, say
from tournaments.declarations import Switch
from tournaments.formats.base import TableShape
from tournaments.formats.knockout import Knockout
from tournaments.pairing import BracketShape, single_elimination
from tournaments.standings import Scoring

THIRD_PLACE = Switch(
    name="third_place",
    default=False,
    label=say("Match for third place"),
    misplaced=say("Only single elimination has a match for third place."),
    frozen=True,
)


class SingleElimination(Knockout):
    name = "single_elimination"
    title = say("Single elimination")
    options = (THIRD_PLACE,)

    def bracket(self, entries: int) -> BracketShape:
        return single_elimination(entries, third_place=self[THIRD_PLACE])

    def warnings(self, entries: int, tables: TableShape) -> Iterator[Phrase]:
        if self[THIRD_PLACE] and entries < 4:
            yield say("With fewer than four entries there is no match for third place.")

    def describe(self, scoring: Scoring, tables: TableShape) -> Iterator[Phrase]:
        yield say("The winner of each match goes on, and the loser is out.")
        if self[THIRD_PLACE]:
            yield say("The losers of the semi-finals play for third place.")
        yield from super().describe(scoring, tables)
