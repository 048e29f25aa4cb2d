"""The options of a stage that are no single format's."""

from games.base.phrases import Plural, say
from tournaments.declarations import Choice, HouseRules, StageOption, WholeNumber
from tournaments.formats.dates import DATE_OPTIONS
from tournaments.pairing import MAX_ENTRIES
from tournaments.standings import series

MAX_ROUNDS = 200
MAX_ROUND_MINUTES = 30_000
MORE_FOR_A_STAGE = say("More for this stage")
TABLE_WINNERS = "table_winners"
SERIES_LENGTHS = {
    1: say("One match"),
    **{most: say("Best of %(count)s", count=most) for most in series.LENGTHS[1:]},
}

ROUNDS: WholeNumber[int | None] = WholeNumber(
    name="rounds",
    default=None,
    nullable=True,
    least=1,
    most=MAX_ROUNDS,
    label=say("Rounds"),
    subject=say("The number of rounds"),
    if_empty=say("Say how many rounds to play."),
    misplaced=say("Only a Swiss takes a number of rounds. Here it follows from the entries."),
)
ADVANCE: WholeNumber[int | None] = WholeNumber(
    name="advance",
    default=None,
    nullable=True,
    least=1,
    most=MAX_ENTRIES,
    label=say("Entries that advance to it"),
    hint=say("The best of the stage before. Empty: all of them."),
    subject=say("The number to advance"),
    rule=lambda count: say(
        "The best %(count)s of the stage before go on to this one.", count=count
    ),
    frozen=True,
)
ADVANCE_BY = Choice(
    name="advance_by",
    default="standing",
    choices={
        "standing": say("The best in the standings"),
        TABLE_WINNERS: say("The table winners of the last round"),
    },
    refusal=say("Entries advance by “standing”, or as “table_winners”."),
    label=say("Who advances to it"),
    section=MORE_FOR_A_STAGE,
    frozen=True,
)
BEST_OF: WholeNumber[int] = WholeNumber(
    name="best_of",
    default=1,
    least=1,
    most=max(SERIES_LENGTHS),
    names=SERIES_LENGTHS,
    label=say("Matches at each table"),
    api_help="1, 3, 5 or 7",
    section=MORE_FOR_A_STAGE,
    frozen=True,
)
STAGE_MINUTES: WholeNumber[int | None] = WholeNumber(
    name="round_minutes",
    default=None,
    nullable=True,
    least=1,
    most=MAX_ROUND_MINUTES,
    label=say("Minutes in a round"),
    hint=say("Empty: as in the tournament."),
    subject=say("A round's length in minutes"),
    rule=lambda minutes: Plural(
        "In this stage a round lasts %(count)s minute.",
        "In this stage a round lasts %(count)s minutes.",
        minutes or 0,
    ),
    section=MORE_FOR_A_STAGE,
)
STAGE_RULES = HouseRules(
    name="rules",
    default=None,
    label=say("House rules"),
    api_help='The options that differ in this stage: {"target": 300}',
    frozen=True,
)
# The options that a stage has whatever its format.
COMMON_OPTIONS: tuple[StageOption, ...] = (
    *(ADVANCE, ADVANCE_BY, BEST_OF, STAGE_MINUTES, STAGE_RULES),
    *DATE_OPTIONS,
)
# Those that speak of the stage before, which the first stage does not have.
CUT_OPTIONS = (ADVANCE, ADVANCE_BY)
