"""The lines of the log for results. Only `result_store` calls this, so none can be missed."""

from collections.abc import Sequence, Set

from django.db.models import QuerySet

from tournaments.accounts.callers import OPERATOR, Caller
from tournaments.models import Action, Entry, LogEntry, Pairing, Result, Round, Tournament
from tournaments.selectors.pairings import players_at, seated
from tournaments.services.appearances import Lineup
from tournaments.services.log import append, as_text, line


def log_results(
    tournament: Tournament,
    results: Sequence[Result],
    lineups: Sequence[Lineup],
    action: Action | None = None,
) -> None:
    """Call this before the pairings take their new results, so that a correction shows as one."""
    _fetch_rounds([result.pairing for result in results])
    gone = _withdrawn_among([entry for result in results for entry in result.absent])
    pairs = zip(results, lineups, strict=True)
    append(
        tournament, [_line(each, lineup, action or _action(each, gone)) for each, lineup in pairs]
    )


def log_bracket_byes(tournament: Tournament, pairings: QuerySet[Pairing]) -> None:
    """Log a knockout's byes, which follow from the bracket and so have no result."""
    byes = pairings.filter(status=Pairing.Status.BYE).exclude(key="")
    if rows := list(byes.select_related("round__stage").order_by("round__number", "position")):
        sides, players = seated(byes), players_at(byes)
        lines = []
        for pairing in rows:
            ((entry,),) = sides[pairing.id]
            who = as_text(players[entry])
            lines.append(line(OPERATOR, Action.BYE, pairing, entries=[entry], who=who))
        append(tournament, lines)


def _line(result: Result, lineup: Lineup, action: Action) -> LogEntry:
    named = lineup if result.kind == Result.Kind.BYE else result.absent
    return line(
        Caller(result.user, result.player_id),
        action,
        result.pairing,
        result.remark,
        result=result.number,
        match=result.match_id and str(result.match_id),
        entries=list(lineup),
        scores=result.scores,
        **({"matches": result.matches} if result.matches else {}),
        **({"absent": result.absent} if result.absent else {}),
        who=as_text(player for entry in named for player in lineup[entry]),
    )


def _action(result: Result, withdrawn: Set[str]) -> Action:
    by_rule = result.source == Result.Source.RULE
    if not result.confirmed:
        return Action.REPORTED if result.is_report else Action.REPORT_WITHDRAWN
    if result.kind == Result.Kind.PLAYED:
        return Action.CORRECTED if result.pairing.result_id else Action.SCORED
    if result.kind == Result.Kind.FORFEIT:
        return (
            Action.WALKOVER
            if by_rule and not withdrawn.isdisjoint(result.absent)
            else Action.FORFEITED
        )
    if result.kind == Result.Kind.BYE and by_rule:
        return Action.BYE
    is_final = result.kind == Result.Kind.VOID and not result.reopens
    return Action.VOIDED if is_final else Action.TABLE_REOPENED


def _withdrawn_among(entries: Sequence[str]) -> set[str]:
    gone = Entry.objects.filter(id__in=entries, withdrawn=True)
    return set(map(str, gone.values_list("id", flat=True)))


def _fetch_rounds(pairings: Sequence[Pairing]) -> None:
    rounds = Round.objects.select_related("stage").in_bulk({each.round_id for each in pairings})
    for pairing in pairings:
        pairing.round = rounds[pairing.round_id]
