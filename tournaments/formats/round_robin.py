"""Everyone meets everyone, in one group or several."""

from collections.abc import Iterator, Sequence
from math import ceil

from games.base.phrases import Phrase, say
from games.base.refusals import AgainstRules
from tournaments.declarations import Switch, WholeNumber
from tournaments.formats.base import DrawInputs, RoundByRound, TableShape, too_late
from tournaments.formats.options import MORE_FOR_A_STAGE
from tournaments.leagues.schedule import league_draw, venue_clashes
from tournaments.pairing import (
    MAX_ENTRIES,
    Draw,
    Note,
    TableSides,
    round_robin_draw,
    round_robin_rounds,
)
from tournaments.standings import Scoring

MOST_TABLES_AT_ONCE = 10_000
_MISPLACED = say("Only a round robin has groups and cycles.")

GROUPS: WholeNumber[int] = WholeNumber(
    name="groups",
    default=1,
    least=1,
    most=MAX_ENTRIES // 2,
    range_in_api=False,
    label=say("Groups"),
    subject=say("The number of groups"),
    misplaced=_MISPLACED,
    frozen=True,
)
CYCLES: WholeNumber[int] = WholeNumber(
    name="cycles",
    default=1,
    least=1,
    most=2,
    checked_elsewhere=True,
    range_in_api=False,
    label=say("Everyone meets"),
    names={1: say("Once"), 2: say("Twice")},
    misplaced=_MISPLACED,
    frozen=True,
)
ALL_AT_ONCE = Switch(
    name="all_at_once",
    default=False,
    label=say("Open all rounds at once"),
    hint=say("Tables are then played in any order."),
    misplaced=say("Only the format round robin can open all its rounds at once (all_at_once)."),
    rule=lambda _: say("All the rounds are open at once, and tables may be played in any order."),
    section=MORE_FOR_A_STAGE,
    frozen=True,
)


class RoundRobin(RoundByRound):
    name = "round_robin"
    title = say("Round robin")
    options = (GROUPS, CYCLES, ALL_AT_ONCE)
    follows_seeding = True
    bye_is_a_win = False
    can_annul = True
    has_divisions = True

    @property
    def group_count(self) -> int:
        return self[GROUPS]

    @property
    def all_at_once(self) -> bool:
        return self[ALL_AT_ONCE]

    def field_faults(self, entries: int, tables: TableShape) -> Iterator[Phrase]:
        rounds = self[CYCLES] * ceil(entries / self[GROUPS])
        if self.all_at_once and entries // tables.fewest_entries * rounds > MOST_TABLES_AT_ONCE:
            yield say(
                "%(entries)s entries would open more than %(most)s tables at once. Use more "
                "groups, or turn all_at_once off.",
                entries=entries,
                most=MOST_TABLES_AT_ONCE,
            )

    def option_faults(self) -> Iterator[Phrase]:
        if self[GROUPS] < 1:
            yield say("A round robin needs at least one group.")
        if self[CYCLES] not in CYCLES.names:
            yield say("A round robin has 1 or 2 cycles, not %(cycles)s.", cycles=self[CYCLES])

    def warnings(self, entries: int, tables: TableShape) -> Iterator[Phrase]:
        groups = self[GROUPS]
        if entries % groups:
            yield say(
                "%(entries)s entries do not divide into %(groups)s equal groups, so some play more "
                "matches than others.",
                entries=entries,
                groups=groups,
            )
        for size in sorted({entries // groups, ceil(entries / groups)}):
            if tables.rotating and size % 4 > 1:
                yield say(
                    "Among %(size)s players, not everyone can partner everyone. All play the same "
                    "number of matches, each with a new partner.",
                    size=size,
                )

    def describe(self, scoring: Scoring, tables: TableShape) -> Iterator[Phrase]:
        if self[GROUPS] > 1:
            yield say("The field plays in %(count)s separate groups.", count=self[GROUPS])
        if tables.rotating:
            yield say("Everyone partners everyone else, as far as the numbers allow.")
        else:
            yield say("Everyone meets everyone else.")
        if self[CYCLES] > 1:
            yield say("All the rounds are played twice over.")
        yield say("Sitting a round out scores nothing.")

    def round_count(self, inputs: DrawInputs) -> int:
        groups = list(inputs.groups.values())
        return round_robin_rounds(groups, cycles=self[CYCLES], rotating=inputs.tables.rotating)

    def draw(self, round: int, seed: str, inputs: DrawInputs) -> Draw[str]:
        """A fixed opponent of one who is not here keeps the table, and wins it by forfeit."""
        gone = {*inputs.withdrawn, *(() if self.all_at_once else inputs.checked_out)}
        rotating = inputs.tables.rotating
        groups, cycles = list(inputs.groups.values()), self[CYCLES]
        if inputs.tables.teams:
            scheduled = league_draw(groups, round, cycles=cycles)
        else:
            scheduled = round_robin_draw(
                groups, round, cycles=cycles, rotating=rotating, withdrawn=gone if rotating else ()
            )
        tables = tuple(table for table in scheduled.tables if not all(map(gone.issuperset, table)))
        byes = tuple(entry for entry in scheduled.byes if entry not in gone)
        return Draw(tables, byes, self.notes(tables, inputs))

    def notes(self, tables: Sequence[TableSides[str]], inputs: DrawInputs) -> tuple[Note[str], ...]:
        clashes = venue_clashes(tables, inputs.venues) if inputs.tables.teams else ()
        return (*super().notes(tables, inputs), *clashes)

    def admit(self, latecomers: int, inputs: DrawInputs) -> Sequence[int]:
        """A latecomer joins an odd group, and meets whoever would have sat out."""
        if self.all_at_once and inputs.tables.teams:
            raise too_late(
                say("The fixtures are published. Take them back to add a team, if no card is in.")
            )
        odd = [number for number, group in inputs.groups.items() if len(group) % 2]
        if self.all_at_once or inputs.tables.rotating or len(odd) < latecomers:
            raise too_late(
                say("This round robin has no free place. Put the latecomer in as a substitute.")
            )
        return odd[:latecomers]

    def check_swap(self, round: int) -> None:
        if round > 1:
            raise AgainstRules(
                "fixed_schedule",
                say("In a round robin, places can be swapped only in the draft of round 1."),
            )
