"""Entering results, and correcting them once their consequences have been seen."""

import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Annotated
from uuid import UUID

import typer
from django.core.management import CommandError
from typer import Argument, Option

from games.base.phrases import printable
from games.base.refusals import Refusal
from tournaments import selectors, services
from tournaments.accounts.callers import OPERATOR
from tournaments.management.naming import TournamentName, among, find_tournament
from tournaments.management.reports import Report, counted
from tournaments.management.tournament.arguments import (
    EntryNames,
    Reason,
    RoundNumber,
    StageNumber,
    TableName,
    done,
    find_table,
    open_tables,
)
from tournaments.management.tournament.sheets import (
    result_text,
    score_text,
    side_names,
    table_json,
    table_line,
    where,
)
from tournaments.management.tournament.tables import SCORES, typed_scores
from tournaments.models import Pairing, Play
from tournaments.selectors import Consequences, Table
from tournaments.selectors.verdicts import Entered, as_typed, entered
from tournaments.standings import against_the_ending, likely_slips

Absent = Annotated[
    list[str] | None,
    Option(metavar="ENTRY", help="At three or more sides: who did not come. Give them a 0."),
]
Yes = Annotated[bool, Option("--yes", help="Go ahead, having seen what would follow.")]
VoidDependants = Annotated[
    bool, Option("--void-dependants", help="Go ahead even if later matches become void.")
]


def score(
    tournament: TournamentName,
    table: TableName,
    scores: Annotated[
        list[str] | None,
        Argument(metavar="[SCORES]...", help=f"{SCORES} Left out: the score pad's totals."),
    ] = None,
    absent: Absent = None,
    round: RoundNumber = None,
    stage: StageNumber = None,
    yes: Annotated[bool, Option("--yes", help="Accept scores that look like a slip.")] = False,
) -> Report:
    """Enter a table's result."""
    pairing = find_table(find_tournament(tournament), table, round, stage)
    seen = selectors.table(pairing)
    points = typed_scores(scores) if scores else _totals(pairing)
    missing = _at_table(seen, absent or ())
    if seen.result and not seen.is_bye and as_typed(seen.result) != points:
        raise CommandError(f"{table_line(seen)}. To change that result, use `correct`.")
    given = entered(pairing, points)
    slips = selectors.consequences(OPERATOR, pairing, **given, absent_entries=missing).slips
    slips = [] if yes or seen.result else slips + selectors.sheet_typed_twice(pairing, points)
    # A script cannot be asked, and sends scores that are only unusual without --yes.
    if slips and (sys.stdin.isatty() or _is_unlikely(pairing, given)):
        raise CommandError(f"{' '.join(map(str, slips))} If it is right, add --yes.")
    services.enter_result(OPERATOR, pairing, **given, absent_entries=missing, sides=seen.side_ids)
    return _entered(pairing, *(f"Warning: {slip}" for slip in slips))


def type_in(tournament: TournamentName) -> Report:
    """On a terminal, ask for each missing sheet in turn. Enter alone skips a table."""
    if not sys.stdin.isatty():
        raise CommandError("This asks questions, so it needs a terminal. Use `score` instead.")
    event = find_tournament(tournament)
    count = sum(_ask(table) for table in open_tables(event) if table.play == Play.TABLE)
    return done(event, f"Entered {counted(count, 'result')}.", entered=count)


def confirm(
    tournament: TournamentName,
    table: TableName,
    report: Annotated[
        int | None, Option(metavar="NUMBER", help="In a dispute: which, as `table` numbers them.")
    ] = None,
    round: RoundNumber = None,
) -> Report:
    """Accept the result that a player has reported."""
    pairing = find_table(find_tournament(tournament), table, round, None)
    seen = selectors.table(pairing)
    if not seen.reports:
        raise CommandError(f"{where(seen)} has no report waiting.")
    if report is None and seen.disputed:
        choices = (f"--report {each.number} for {result_text(each)}" for each in seen.reports)
        raise CommandError(f"{where(seen)} is disputed. Give {', or '.join(choices)}.")
    services.confirm_report(OPERATOR, pairing, seen.reports[0].number if report is None else report)
    return _entered(pairing)


def correct(
    tournament: TournamentName,
    table: TableName,
    scores: Annotated[list[str], Argument(metavar="SCORES...", help=SCORES)],
    absent: Absent = None,
    round: RoundNumber = None,
    stage: StageNumber = None,
    reason: Reason = "",
    yes: Yes = False,
    void_dependants: VoidDependants = False,
) -> Report:
    """Change a result. Without --yes it only shows what would follow."""
    pairing = find_table(find_tournament(tournament), table, round, stage, settled=True)
    seen, points = selectors.table(pairing), typed_scores(scores)
    if seen.result is None:
        raise CommandError(f"{where(seen)} has no result to correct. Use `score`, or --round.")
    missing = _at_table(seen, absent or ())
    given = entered(pairing, points)
    follows = selectors.consequences(OPERATOR, pairing, **given, absent_entries=missing)
    ruling = partial(services.enter_result, **given, absent_entries=missing, sides=seen.side_ids)
    becomes = ", ".join(map(score_text, given.get("matches", [points])))
    return _rule(pairing, seen, becomes, follows, ruling, reason, yes, void_dependants)


def forfeit(
    tournament: TournamentName,
    table: TableName,
    absent: EntryNames,
    round: RoundNumber = None,
    stage: StageNumber = None,
    reason: Reason = "",
    yes: Yes = False,
    void_dependants: VoidDependants = False,
) -> Report:
    """Rule that entries did not come to their table, and lose."""
    pairing = find_table(find_tournament(tournament), table, round, stage)
    seen = selectors.table(pairing)
    missing = _at_table(seen, absent)
    try:
        follows = selectors.consequences(OPERATOR, pairing, absent_entries=missing)
    except Refusal as refusal:
        if refusal.code != "scores_required":
            raise
        raise CommandError(f"{refusal} Use `score` with --absent.") from None
    ruling = partial(services.enter_result, absent_entries=missing, sides=seen.side_ids)
    return _rule(pairing, seen, "a forfeit", follows, ruling, reason, yes, void_dependants)


def void(
    tournament: TournamentName,
    table: TableName,
    round: RoundNumber = None,
    stage: StageNumber = None,
    reason: Reason = "",
    yes: Yes = False,
    void_dependants: VoidDependants = False,
) -> Report:
    """Rule that a table counts for nobody."""
    pairing = find_table(find_tournament(tournament), table, round, stage)
    seen, follows = selectors.table(pairing), selectors.consequences_of_voiding(OPERATOR, pairing)
    return _rule(pairing, seen, "void", follows, services.void_table, reason, yes, void_dependants)


def clear(
    tournament: TournamentName,
    table: TableName,
    round: RoundNumber = None,
    stage: StageNumber = None,
    reason: Reason = "",
    yes: Yes = False,
    void_dependants: VoidDependants = False,
) -> Report:
    """Clear a table's result, reports and score pad, so that it is played again."""
    pairing = find_table(find_tournament(tournament), table, round, stage)
    seen, ruling = selectors.table(pairing), services.reopen_table
    follows = selectors.consequences_of_voiding(OPERATOR, pairing, reopen=True)
    return _rule(pairing, seen, "open again", follows, ruling, reason, yes, void_dependants)


def _rule(
    pairing: Pairing,
    seen: Table,
    becomes: str,
    follows: Consequences,
    ruling: Callable[..., object],
    reason: str,
    yes: bool,
    void_dependants: bool,
) -> Report:
    """A table with no result is simply ruled on. Replacing a result has to be confirmed."""
    needed = [] if yes else ["--yes"]
    if follows.voided and not void_dependants:
        needed.append("--void-dependants")
    if seen.result and needed:
        data = {
            "table": table_json(seen),
            "voided": list(map(table_json, follows.voided)),
            "reseated": list(map(table_json, follows.reseated)),
            "notes": [str(note) for note in follows.slips + follows.notes],
        }
        lines = [table_line(seen), f"It would become {becomes}.", *_consequences(follows)]
        return Report(data, lines, f"Nothing has changed. To go ahead, add {' '.join(needed)}.")
    supersedes = seen.result.number if seen.result else None
    ruling(OPERATOR, pairing, reason=reason, supersedes=supersedes, void_dependants=void_dependants)
    return _entered(pairing, *(f"Made void: {table_line(table)}" for table in follows.voided))


def _consequences(follows: Consequences) -> Iterator[str]:
    yield from (f"Would be void: {table_line(table)}" for table in follows.voided)
    yield from (f"Would have other sides: {table_line(table)}" for table in follows.reseated)
    yield from map(str, follows.slips + follows.notes)


def _is_unlikely(pairing: Pairing, given: Entered) -> bool:
    return any(
        against_the_ending(points, pairing.game, played_out=False)
        or likely_slips(points, pairing.scoring)
        for points in given.get("matches") or [given["scores"]]
    )


def _entered(pairing: Pairing, *lines: str) -> Report:
    table = selectors.table(pairing)
    return done(pairing.tournament, table_line(table), *lines, table=table_json(table))


def _at_table(table: Table, names: Sequence[str]) -> list[UUID]:
    seated = among((entry for side in table.sides for entry in side), "entry at this table called")
    return [entry.id for entry in seated.find_all(names)]


def _totals(pairing: Pairing) -> list[int]:
    pad = selectors.score_pad(pairing)
    if pad.is_empty:
        raise CommandError("Give the scores, as in 200 140. The score pad is empty.")
    return pad.as_typed


def _ask(table: Table) -> bool:
    """Ask until the scores are accepted, or the table is skipped."""
    pairing = selectors.get_pairing(OPERATOR, table.id)
    question = printable(f"{where(table)}, {' v '.join(side_names(table))}")
    while typed := typer.prompt(question, default="", show_default=False, err=True).strip():
        try:
            given = entered(pairing, typed_scores([typed]))
            slips = " ".join(map(str, selectors.consequences(OPERATOR, pairing, **given).slips))
            if not slips or typer.confirm(f"{slips} Enter it?", err=True):
                services.enter_result(OPERATOR, pairing, **given, sides=table.side_ids)
                return True
        except (Refusal, CommandError) as mistake:
            print(printable(str(mistake)), file=sys.stderr)
    return False


ACTIONS = (score, type_in, confirm, correct, forfeit, void, clear)
