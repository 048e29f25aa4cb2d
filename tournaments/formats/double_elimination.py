"""A knockout that forgives one loss."""

from collections.abc import Iterator

from games.base.phrases import Phrase, say
from tournaments.declarations import Switch
from tournaments.formats.base import TableShape
from tournaments.formats.knockout import FINAL_BEST_OF, Knockout
from tournaments.pairing import BracketShape, double_elimination
from tournaments.standings import Scoring

RESET = Switch(
    name="reset",
    default=True,
    label=say("Second final, if the losers' champion wins the first"),
    misplaced=say("Only double elimination has a reset of the final to turn off."),
    frozen=True,
)


class DoubleElimination(Knockout):
    name = "double_elimination"
    title = say("Double elimination")
    options = (RESET, FINAL_BEST_OF)

    def bracket(self, entries: int) -> BracketShape:
        return double_elimination(entries, reset=self[RESET])

    def describe(self, scoring: Scoring, tables: TableShape) -> Iterator[Phrase]:
        yield say("Your first loss moves you to the losers' bracket. Your second puts you out.")
        if self[RESET]:
            yield say(
                "If the winner of the losers' bracket wins the final, a second final decides."
            )
        else:
            yield say("The winners of the two brackets meet in one final, which decides.")
        yield from super().describe(scoring, tables)
