"""One table in play: its history, its score pad, where it is played and who sits at it."""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from django.core.management import CommandError
from typer import Argument, Option

from tournaments import selectors, services
from tournaments.accounts.callers import OPERATOR
from tournaments.management.naming import TournamentName, entries_of, find_tournament
from tournaments.management.reports import Report, confirmed_by, grid
from tournaments.management.tournament.arguments import (
    TABLE_NUMBER,
    RoundNumber,
    StageNumber,
    TableName,
    done,
    find_round,
    find_table,
)
from tournaments.management.tournament.sheets import score_text, table_json, table_line, where
from tournaments.models import Pairing, Play, Result
from tournaments.presenters.score_sheets import written_rows
from tournaments.selectors import Pad
from tournaments.standings.score_text import in_full

SCORES = "One for each side, in the table's order: 200 140, or 200-140. A series: 200-140 90-200 …"
# A dash parts two scores, unless it could be a minus sign.
TYPED_SCORES = re.compile(r"[0-9]{1,9}(( +|[-–:,] *| [-–] )[0-9]{1,9})*")
HISTORY = {
    "No.": "number",
    "When": "created_at",
    "From": "author",
    "What": "what",
    "Reason": "reason",
}


def table_(
    tournament: TournamentName,
    table: TableName,
    round: RoundNumber = None,
    stage: StageNumber = None,
) -> Report:
    """Show a table, with its score pad and every report and result."""
    pairing = find_table(find_tournament(tournament), table, round, stage)
    found, pad = selectors.table(pairing), selectors.score_pad(pairing)
    history = list(map(_result, selectors.result_history(pairing)))
    lines = [table_line(found), *([f"Match {found.match_id}"] if found.match_id else [])]
    lines += _pad_lines(pairing, pad) if not pad.is_empty else []
    lines += grid([row | {"what": _what(row)} for row in history], HISTORY)
    return Report(table_json(found) | _pad_json(pad) | {"results": history}, lines)


def hand(
    tournament: TournamentName,
    table: TableName,
    points: Annotated[list[str], Argument(metavar="POINTS...", help=SCORES)],
    round: RoundNumber = None,
) -> Report:
    """Write one hand on a table's score pad."""
    pairing = find_table(find_tournament(tournament), table, round, None)
    version = selectors.score_pad(pairing).version
    return _pad(pairing, services.add_hand(OPERATOR, pairing, typed_scores(points), version))


def undo_hand(tournament: TournamentName, table: TableName, round: RoundNumber = None) -> Report:
    """Take the last hand off a table's score pad."""
    pairing = find_table(find_tournament(tournament), table, round, None)
    return _pad(
        pairing, services.undo_hand(OPERATOR, pairing, selectors.score_pad(pairing).version)
    )


def move_table(
    tournament: TournamentName,
    table: TableName,
    play: Annotated[Play, Argument(metavar="WHERE", help="Online, or with real tiles.")],
    round: RoundNumber = None,
    abandon: Annotated[bool, Option("--abandon", help="Give up what it has begun.")] = False,
) -> Report:
    """Move one table of the draft or the round online, or to real tiles."""
    event = find_tournament(tournament)
    draft = selectors.draft(OPERATOR, event)
    if draft and round in (None, draft.sheet.round.number) and TABLE_NUMBER.fullmatch(table):
        later = [each for each in draft.also_open if each.number == int(table) and round is None]
        pairing = (
            selectors.get_pairing(OPERATOR, later[0].id)
            if later
            else selectors.find_pairing(draft.sheet.round, int(table))
        )
    else:
        pairing = find_table(event, table, round, None)
    with confirmed_by("--abandon", "already_begun"):
        services.set_play(OPERATOR, pairing, play.value, abandon=abandon)
    moved = selectors.table(pairing)
    return done(event, f"{where(moved)} is played {play.label.lower()}.", table=table_json(moved))


def deal(tournament: TournamentName, table: TableName, round: RoundNumber = None) -> Report:
    """With all_at_once: deal an online table now, as if both its sides had said they are ready."""
    pairing = find_table(find_tournament(tournament), table, round, None)
    for side in (0, 1):
        services.say_ready(OPERATOR, pairing, side=side)
    dealt = selectors.table(pairing)
    return done(pairing.tournament, table_line(dealt), table=table_json(dealt))


def stand_in(
    tournament: TournamentName,
    absentee: Annotated[str, Argument(help="The entry that has not come.")],
    stand_in: Annotated[str, Argument(help="An entry that has a bye in this round.")],
    round: RoundNumber = None,
) -> Report:
    """Seat someone who has a bye in an absentee's place. The absentee forfeits."""
    event = find_tournament(tournament)
    absent, coming = entries_of(event).find_all([absentee, stand_in])
    pairing = find_round(event, round, None).pairings.filter(seats__entry=absent.id).first()
    if pairing is None:
        raise CommandError(f"{absent} has no seat in this round.")
    services.take_seat(OPERATOR, pairing, absent.id, coming.id)
    seated = selectors.table(pairing)
    line = f"{coming} takes the seat of {absent}, who forfeits."
    return done(event, line, table_line(seated), table=table_json(seated))


def typed_scores(typed: Sequence[str]) -> list[int]:
    text = " ".join(typed).strip()
    if not TYPED_SCORES.fullmatch(text):
        raise CommandError(f"Scores are whole numbers from 0, as in 200 140, not “{text}”.")
    return list(map(int, re.findall(r"[0-9]+", text)))


def _pad(pairing: Pairing, pad: Pad) -> Report:
    lines = [table_line(selectors.table(pairing)), *_pad_lines(pairing, pad)]
    if pad.complete:
        lines.append("The match is over. `score`, with no scores, enters these totals.")
    return Report(_pad_json(pad), lines)


def _pad_json(pad: Pad) -> dict[str, object]:
    return {
        name: getattr(pad, name)
        for name in ("hands", "totals", "complete", "hand_worth", "matches")
    }


def _pad_lines(pairing: Pairing, pad: Pad) -> Iterator[str]:
    for number, scores in enumerate(pad.earlier, start=1):
        yield f"  Match {number:<2} {score_text(scores)}"
    for row in written_rows(pairing.game, pad.hands):
        points = "wiped" if row.is_wipe else score_text(row.points)
        yield f"  Hand {row.number:<3} {points}" + (f"  ({row.double})" if row.double else "")
    yield f"  Total    {score_text(pad.totals)}"


def _result(result: Result) -> dict[str, Any]:
    return {
        "number": result.number,
        "created_at": result.created_at,
        "author": str(result.player or result.user or result.source),
        "kind": result.kind,
        "scores": result.scores,
        "matches": result.matches,
        "confirmed": result.confirmed,
        "reopens": result.reopens,
        "reason": result.remark.text if result.remark else "",
    }


def _what(result: dict[str, Any]) -> str:
    if result["reopens"]:
        return "cleared" if result["confirmed"] else "report withdrawn"
    kind = result["kind"] if result["confirmed"] else "reported"
    return f"{kind} {in_full(result['scores'], result['matches'])}".strip()


ACTIONS = (table_, hand, undo_hand, move_table, deal, stand_in)
