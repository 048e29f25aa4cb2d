"""Entering, reporting, confirming and correcting a table's result."""

from collections.abc import Collection, Sequence
from uuid import UUID

from games.base.phrases import say
from games.base.refusals import AgainstRules, Conflict
from tournaments.accounts.callers import Caller, Forbidden, require_known
from tournaments.clubs.selectors import is_organiser
from tournaments.leagues.cards import SentCard, as_sent
from tournaments.models import Pairing, Play, Result, Round, Tournament
from tournaments.selectors import verdicts
from tournaments.selectors.pairings import own_side, sides_of
from tournaments.selectors.reports import standing_reports
from tournaments.selectors.verdicts import Verdict
from tournaments.services import result_store
from tournaments.services.after_change import carry_on, results_changed
from tournaments.services.drafts import bye
from tournaments.services.locking import locked, organising, stale
from tournaments.services.log import keep_reason
from tournaments.services.result_store import Author
from tournaments.standings.series import Matches


def enter_result(
    caller: Caller,
    pairing: Pairing,
    scores: Sequence[int] | None = None,
    *,
    matches: Matches | None = None,
    boards: SentCard | None = None,
    absent: Sequence[bool] | None = None,
    absent_entries: Collection[UUID] = (),
    reason: str = "",
    supersedes: int | None = None,
    void_dependants: bool = False,
    sides: Sequence[Sequence[UUID | str]] | None = None,
) -> Result:
    """An organiser's result counts at once, and a player's once an opponent sends the same.

    Repeating the current result changes nothing. A correction names the number that it
    `supersedes`. `sides`, if given, are those whom the caller saw at the table.
    """
    organises = require_scorer(caller, pairing)
    with locked(pairing.tournament_id) as tournament:
        pairing = current_pairing(tournament, pairing)
        verdict = verdicts.judge(
            pairing, sides_of(pairing), scores, absent, absent_entries, matches, boards
        )
        if sides is not None and [list(map(str, side)) for side in sides] != verdict.sides:
            raise stale(say("Others sit at this table now. Look at it again."))
        if pairing.result and _is_repeat(verdict, pairing.result, supersedes):
            return pairing.result
        if organises:
            return _rule(caller, pairing, verdict, reason, supersedes, void_dependants)
        return _report(caller, pairing, verdict)


def confirm_report(caller: Caller, pairing: Pairing, number: int) -> Result:
    """Agree with the report that has this `number`, as an organiser or as an opponent."""
    require_scorer(caller, pairing)
    with locked(pairing.tournament_id):
        results = list(pairing.results.order_by("number"))
        report = next((r for r in results if r.number == number and r.is_report), None)
        # Once the table has its result, `enter_result` sees whether this is a repeat of it.
        is_settled = Pairing.objects.filter(id=pairing.id).exclude(result=None).exists()
        if report is None or not (is_settled or report in standing_reports(results)):
            raise stale(say("That report has been replaced or withdrawn. Look at the table again."))
        absent = [UUID(entry) for entry in report.absent]
        return enter_result(
            caller,
            pairing,
            report.scores,
            matches=report.matches,
            boards=as_sent(report.card) or None,
            absent_entries=absent,
            sides=report.sides,
        )


def void_table(
    caller: Caller,
    pairing: Pairing,
    *,
    reason: str = "",
    supersedes: int | None = None,
    void_dependants: bool = False,
) -> Result:
    """Make a table count for nobody and block nothing. In a knockout neither side goes on."""
    with organising(caller, pairing.tournament) as tournament:
        pairing = current_pairing(tournament, pairing)
        verdicts.require_playable(pairing)
        verdict = verdicts.void(sides_of(pairing))
        if pairing.result and verdict.repeats(pairing.result):
            return pairing.result
        return _rule(caller, pairing, verdict, reason, supersedes, void_dependants)


def reopen_table(
    caller: Caller,
    pairing: Pairing,
    *,
    reason: str = "",
    supersedes: int | None = None,
    void_dependants: bool = False,
) -> Result:
    """Clear the result, reports, score pad and match, so that the table is played afresh."""
    with organising(caller, pairing.tournament) as tournament:
        pairing = current_pairing(tournament, pairing)
        verdicts.require_playable(pairing)
        sides = sides_of(pairing)
        is_bye = len(sides) == 1
        verdict = bye(tournament, pairing.stage, sides) if is_bye else verdicts.cleared(sides)
        return _rule(caller, pairing, verdict, reason, supersedes, void_dependants)


def withdraw_reports(caller: Caller, pairing: Pairing) -> None:
    """Take back the reports that wait at a table. The caller holds the tournament's lock."""
    if standing_reports(pairing.results.order_by("number")):
        organises = is_organiser(caller, pairing.tournament.club_id)
        source = Result.Source.ORGANISER if organises else Result.Source.PLAYER
        author = Author(source, caller.user, caller.in_club(pairing.tournament.club_id).player_id)
        result_store.report(
            pairing.tournament, pairing, verdicts.cleared(sides_of(pairing)), author
        )


def require_scorer(caller: Caller, pairing: Pairing) -> bool:
    """Refuse all but the organisers and the table's players. True for an organiser."""
    require_known(caller)
    if is_organiser(caller, pairing.tournament.club_id):
        return True
    require_seat(caller, pairing)
    return False


def require_seat(caller: Caller, pairing: Pairing) -> tuple[int, UUID]:
    seat = own_side(caller, pairing)
    if seat is None and pairing.tournament.is_league:
        phrase = say("Only its two captains and the organisers can act for a fixture.")
        raise Forbidden("not_your_table", phrase)
    if seat is None:
        raise Forbidden("not_your_table", say("Only its players and the organisers score a table."))
    return seat


def current_pairing(tournament: Tournament, pairing: Pairing) -> Pairing:
    """The published pairing as it is under the lock, with the result of a match that just ended."""
    row = Pairing.objects.filter(id=pairing.id)
    if pairing.match_id and result_store.collect(tournament, row):
        carry_on(tournament)
    current = row.select_related("stage", "round__stage", "result").first()
    if current is None or current.round.status == Round.Status.WITHDRAWN:
        raise stale(say("This table's round has been withdrawn or drawn again."))
    if current.round.status == Round.Status.DRAFT:
        raise Conflict("not_published", say("This round is a draft. Publish it first."))
    current.tournament = tournament
    return current


def _is_repeat(verdict: Verdict, current: Result, supersedes: int | None) -> bool:
    """Whether this is the current result again.

    After a leader has resigned, the same scores give other places. That is a change only if the
    caller asks for a correction.
    """
    return verdict.repeats(current) or (verdict.has_scores_of(current) and supersedes is None)


def _rule(
    caller: Caller,
    pairing: Pairing,
    verdict: Verdict,
    reason: str,
    supersedes: int | None,
    void_dependants: bool,
) -> Result:
    tournament = pairing.tournament
    _require_based_on(pairing, supersedes)
    if not void_dependants:
        _require_no_dependants(pairing, verdict)
    remark = keep_reason(tournament, reason)
    author = result_store.by_organiser(caller, remark)
    (result,) = result_store.settle(tournament, {pairing: verdict}, author)
    results_changed(tournament)
    return result


def _require_based_on(pairing: Pairing, supersedes: int | None) -> None:
    if pairing.result and supersedes != pairing.result.number:
        raise stale(
            say(
                "This table has a result already, number %(number)s. Check it, then correct it.",
                number=pairing.result.number,
            ),
            number=pairing.result.number,
        )
    if pairing.result is None and supersedes not in (None, pairing.last_number):
        raise stale(say("That result no longer stands. Look at the table again."), number=None)


def _require_no_dependants(pairing: Pairing, verdict: Verdict) -> None:
    if pairing.result is None:
        return
    lost = verdicts.would_void(verdicts.shifts_after(pairing, verdict))
    if ids := [str(key) for key in lost.values_list("id", flat=True)]:
        raise Conflict(
            "has_dependants",
            say(
                "This changes who plays in later matches that have begun: %(count)s in all. "
                "Confirm it to make them void.",
                count=len(ids),
            ),
            dependants=ids,
        )


def _report(caller: Caller, pairing: Pairing, verdict: Verdict) -> Result:
    tournament = pairing.tournament
    side, player_id = require_seat(caller, pairing)
    if pairing.result is not None:
        raise Forbidden("organisers_only", say("Only an organiser can correct a result."))
    if pairing.play == Play.ONLINE:
        raise AgainstRules("played_online", say("An online match gives its own result."))
    reports = standing_reports(pairing.results.order_by("number"))
    agreeing = [report for report in reports if verdict.repeats(report)]
    if [report.reporting_side for report in agreeing] == [side]:
        return agreeing[0]
    author = Author(Result.Source.PLAYER, caller.user, player_id, side)
    if not agreeing:
        return result_store.report(tournament, pairing, verdict, author)
    (result,) = result_store.settle(tournament, {pairing: verdict}, author)
    results_changed(tournament)
    return result
