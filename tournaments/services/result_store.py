"""The only writer of results, and all that follows from one at once."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q, QuerySet

from games.bulk import insert_rows
from games.models import Status
from tournaments.accounts.callers import Caller
from tournaments.accounts.models import User
from tournaments.models import (
    Action,
    Appearance,
    EarlierMatch,
    HandScore,
    Pairing,
    Remark,
    Result,
    Round,
    Seat,
    Stage,
    Tournament,
)
from tournaments.pairing import Matchup, MatchupState, Outcome
from tournaments.selectors.brackets import Shift, knock_on
from tournaments.selectors.pads import pads_in_use
from tournaments.selectors.pairings import seated
from tournaments.selectors.verdicts import Verdict, cleared, forfeit, void
from tournaments.services import clocks, online, online_series
from tournaments.services.appearances import keep_lineups, lineups_for
from tournaments.services.leagues.board_players import keep_board_players
from tournaments.services.locking import show, show_results, show_tables
from tournaments.services.online import BATCH
from tournaments.services.result_log import log_bracket_byes, log_results
from tournaments.services.table_numbers import assign_tables

STATUSES = {
    MatchupState.UNDECIDED: Pairing.Status.WAITING,
    MatchupState.READY: Pairing.Status.READY,
    MatchupState.BYE: Pairing.Status.BYE,
    MatchupState.EMPTY: Pairing.Status.UNUSED,
    MatchupState.NOT_NEEDED: Pairing.Status.UNUSED,
}
BEGINNING = (MatchupState.READY, MatchupState.BYE)


@dataclass(frozen=True, slots=True)
class Author:
    source: str
    user: User | None = None
    player_id: UUID | None = None
    side: int | None = None
    remark: Remark | None = None


class PastResult(NamedTuple):
    """The result of a table that was played elsewhere. `lineup` has the players of each entry."""

    id: UUID
    pairing: UUID
    played_at: datetime
    verdict: Verdict
    lineup: Mapping[UUID, Sequence[UUID]]


THE_RULES = Author(Result.Source.RULE)
THE_MATCH = Author(Result.Source.MATCH)


def by_organiser(caller: Caller, remark: Remark | None = None) -> Author:
    return Author(Result.Source.ORGANISER, caller.user, remark=remark)


def report(tournament: Tournament, pairing: Pairing, verdict: Verdict, author: Author) -> Result:
    """Store a player's word, which counts for nothing until it is confirmed."""
    result = _next_result(pairing, verdict, author)
    result.confirmed = False
    _store(tournament, [result])
    pairing.save(update_fields=["last_number"])
    show_tables(tournament, [pairing])
    return result


def settle(
    tournament: Tournament, verdicts: Mapping[Pairing, Verdict], author: Author
) -> list[Result]:
    """Store confirmed results, move a knockout on, and open the tables that become ready."""
    if not verdicts:
        return []
    # A table's first result can only add to later tables. Any other may unseat people.
    are_first = not any(pairing.result_id or each.reopens for pairing, each in verdicts.items())
    results = _record(tournament, verdicts, author)
    _forget_play([pairing for pairing, verdict in verdicts.items() if verdict.reopens])
    outcomes: defaultdict[UUID, dict[str, Outcome[str] | None]] = defaultdict(dict)
    for pairing, verdict in verdicts.items():
        if pairing.key:
            outcomes[pairing.stage_id][pairing.key] = verdict.outcome
    changed = [pairing.id for pairing, verdict in verdicts.items() if verdict.reopens]
    touched = list(verdicts)
    for stage in Stage.objects.filter(id__in=outcomes):
        shifts = knock_on(stage, outcomes[stage.id])
        touched += [shift.pairing for shift in shifts]
        _shift(tournament, shifts, author)
        changed += [shift.pairing.id for shift in shifts if shift.matchup.state in BEGINNING]
    if changed:
        open_tables(tournament, Pairing.objects.filter(id__in=changed))
    if are_first and len(touched) <= BATCH:
        show_results(tournament, touched)
    else:
        show(tournament)
    return results


def store_past(results: Sequence[PastResult], author: Author) -> None:
    """Store the first results of tables that are being made as finished, and name them already.

    Nothing follows from them, and their tournament's log has one line for them all.
    """
    rows = [
        (key, pairing, played_at, verdict.kind, verdict.sides, verdict.scores, verdict.places)
        for key, pairing, played_at, verdict, _ in results
    ]
    columns = "id pairing created_at kind sides scores places"
    insert_rows(Result, columns, rows, number=1, source=author.source, user=author.user)
    appearances = [
        (result.id, entry, player, position)
        for result in results
        for entry, players in result.lineup.items()
        for position, player in enumerate(players)
    ]
    insert_rows(Appearance, "result entry player position", appearances)


def suspend(tournament: Tournament, ready: QuerySet[Pairing], author: Author) -> None:
    """Make these tables void without moving a knockout on, so that nobody gains a bye by it."""
    sides = seated(ready)
    verdicts = {pairing: void(sides[pairing.id]) for pairing in ready}
    _record(tournament, verdicts, author)
    Pairing.objects.filter(id__in=[pairing.id for pairing in verdicts]).update(suspended=True)


def reopen_suspended(tournament: Tournament, suspended: QuerySet[Pairing], author: Author) -> None:
    """Open these tables again, with their score pads as they were and a fresh clock."""
    sides = seated(suspended)
    verdicts = {pairing: cleared(sides[pairing.id]) for pairing in suspended}
    _record(tournament, verdicts, author)
    reopened = Pairing.objects.filter(id__in=[pairing.id for pairing in verdicts])
    clocks.forget_clocks(Round.objects.filter(id__in=reopened.values("round")))
    open_tables(tournament, reopened)


def collect(tournament: Tournament, pairings: QuerySet[Pairing]) -> list[Result]:
    """Take in the results of these pairings' matches, where they have ended."""
    ended = awaiting_result(pairings)
    rows = list(ended.select_related("match", "stage"))
    if not rows:
        return []
    sides = seated(ended)
    verdicts = {
        pairing: online_series.verdict_after(
            pairing, online.verdict_of(tournament, pairing.stage, pairing.match, sides[pairing.id])
        )
        for pairing in rows
        if pairing.match
    }
    online_series.deal_next(tournament, [each for each in verdicts if verdicts[each] is None])
    return settle(tournament, {each: own for each, own in verdicts.items() if own}, THE_MATCH)


def awaiting_result(pairings: QuerySet[Pairing]) -> QuerySet[Pairing]:
    ended = (Status.FINISHED, Status.VOID)
    return pairings.filter(status=Pairing.Status.READY, match__status__in=ended)


def open_tables(tournament: Tournament, pairings: QuerySet[Pairing]) -> None:
    """Begin those of these that are ready: give walkovers, tables, matches and the clock."""
    log_bracket_byes(tournament, pairings)
    ready = pairings.filter(status=Pairing.Status.READY)
    give_walkovers(tournament, ready)
    assign_tables(tournament, ready)
    online.send_bots_online(ready)
    online.deal(tournament, ready)
    clocks.start_clocks(tournament, ready)


def give_walkovers(tournament: Tournament, ready: QuerySet[Pairing]) -> None:
    """Forfeit the tables that have no two sides left, for those who have withdrawn."""
    forfeit_tables(tournament, ready, Q(entry__withdrawn=True))


def forfeit_tables(tournament: Tournament, ready: QuerySet[Pairing], away: Q) -> None:
    """Forfeit the tables that have no two sides left without the seats that `away` picks.

    Nobody gains a win from an annulled entry, so its tables are made void instead.
    """
    seats = Seat.objects.filter(away, pairing__in=ready.values("id"))
    rows = seats.values_list("entry_id", "pairing_id", "entry__annulled")
    gone = {str(entry) for entry, *_ in rows}
    if not gone:
        return
    annulled = {pairing for _, pairing, is_annulled in rows if is_annulled}
    short = Pairing.objects.filter(id__in=seats.values("pairing"))
    assign_tables(tournament, short)
    sides = seated(short)
    verdicts = {
        pairing: void(sides[pairing.id])
        if pairing.id in annulled and pairing.stage.plan.can_annul
        else forfeit(sides[pairing.id], gone, tournament.scoring_in(pairing.stage))
        for pairing in short.select_related("stage")
        if sum(gone.isdisjoint(side) for side in sides[pairing.id]) < 2
    }
    settle(tournament, verdicts, THE_RULES)


def seats_of(pairing: Pairing, matchup: Matchup[str]) -> list[Seat]:
    return [
        Seat(pairing_id=pairing.id, entry_id=entry, side=side)
        for side, entry in enumerate(matchup.sides)
        if entry is not None
    ]


def _store(tournament: Tournament, results: Sequence[Result], action: Action | None = None) -> None:
    """Every result passes through here, and so gets its players and its line in the log."""
    if results:
        lineups = lineups_for(results)
        Result.objects.bulk_create(results, BATCH)
        keep_lineups(results, lineups)
        keep_board_players(results)
        log_results(tournament, results, lineups, action)


def _record(
    tournament: Tournament,
    verdicts: Mapping[Pairing, Verdict],
    author: Author,
    action: Action | None = None,
) -> list[Result]:
    results = [_next_result(pairing, verdict, author) for pairing, verdict in verdicts.items()]
    _store(tournament, results, action)
    if author is not THE_MATCH:
        online.abandon(verdicts)
    for (pairing, verdict), result in zip(verdicts.items(), results, strict=True):
        pairing.status, pairing.suspended = _status(verdict), False
        pairing.result = None if verdict.reopens else result
        if verdict.reopens:
            pairing.match, pairing.ready_sides = None, []
    changed = ["status", "suspended", "result", "match", "ready_sides", "last_number"]
    Pairing.objects.bulk_update(verdicts, changed, BATCH)
    return results


def _status(verdict: Verdict) -> str:
    if len(verdict.sides) == 1:
        return Pairing.Status.BYE
    if verdict.kind != Result.Kind.VOID:
        return Pairing.Status.FINISHED
    return Pairing.Status.READY if verdict.reopens else Pairing.Status.VOID


def _next_result(pairing: Pairing, verdict: Verdict, author: Author) -> Result:
    pairing.last_number += 1
    result = Result(
        pairing=pairing,
        number=pairing.last_number,
        kind=verdict.kind,
        sides=verdict.sides,
        scores=verdict.scores,
        matches=verdict.matches,
        boards=[line.figures for line in verdict.card],
        places=verdict.places,
        absent=verdict.absent,
        reopens=verdict.reopens,
        source=author.source,
        reporting_side=author.side,
        user=author.user,
        player_id=author.player_id,
        match_id=pairing.match_id,
        remark=author.remark,
    )
    result.card = verdict.card
    return result


def _shift(tournament: Tournament, shifts: Sequence[Shift], author: Author) -> None:
    """Seat the new sides. Whatever the old ones had begun there is cleared first."""
    if not shifts:
        return
    pairings = [shift.pairing for shift in shifts]
    in_use = (Pairing.Status.READY, Pairing.Status.FINISHED, Pairing.Status.VOID)
    begun = [pairing for pairing in pairings if pairing.status in in_use]
    were_open = {pairing for pairing in begun if pairing.status == Pairing.Status.READY}
    clear(tournament, begun, author, Action.DEPENDANT_VOIDED)
    for shift in shifts:
        shift.pairing.status = STATUSES[shift.matchup.state]
        shift.pairing.ends_at, shift.pairing.time_called = None, False
        if shift.pairing not in were_open or shift.pairing.status != Pairing.Status.READY:
            shift.pairing.table = None
    Pairing.objects.bulk_update(pairings, ["status", "table", "ends_at", "time_called"], BATCH)
    Seat.objects.filter(pairing__in=pairings).delete()
    seats = [seat for shift in shifts for seat in seats_of(shift.pairing, shift.matchup)]
    Seat.objects.bulk_create(seats, BATCH)


def clear(
    tournament: Tournament,
    pairings: Sequence[Pairing],
    author: Author,
    action: Action = Action.TABLE_REOPENED,
) -> None:
    """Void whatever these tables hold, before others are seated at them."""
    if not pairings:
        return
    rows = Pairing.objects.filter(id__in=[pairing.id for pairing in pairings])
    sides, with_hands = seated(rows), pads_in_use(rows)
    used = [each for each in pairings if each.last_number or each.match_id or each.id in with_hands]
    _record(tournament, {pairing: cleared(sides[pairing.id]) for pairing in used}, author, action)
    _forget_play(used)


def _forget_play(pairings: Sequence[Pairing]) -> None:
    """Clear the score pads, and begin each online series again."""
    if series := [pairing for pairing in pairings if pairing.best_of > 1]:
        EarlierMatch.objects.filter(pairing__in=series).delete()
    in_use = pads_in_use(Pairing.objects.filter(id__in=[pairing.id for pairing in pairings]))
    HandScore.objects.bulk_create(
        HandScore(pairing_id=pairing, number=version + 1, step=HandScore.Step.CLEAR)
        for pairing, version in in_use.items()
    )
