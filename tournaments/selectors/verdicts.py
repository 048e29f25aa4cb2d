"""What entered scores amount to, and what storing them would change."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import TypedDict
from uuid import UUID

from django.db.models import F, Q, QuerySet

from games.base.phrases import Phrase, say
from games.base.refusals import AgainstRules, Conflict, Malformed
from tournaments.accounts.callers import Caller
from tournaments.clubs.selectors import require_organiser
from tournaments.leagues.cards import Card, SentCard, gist
from tournaments.models import Pairing, Result
from tournaments.pairing import Outcome
from tournaments.selectors.brackets import Shift, knock_on, winner_of
from tournaments.selectors.leagues.cards import judge_fixture
from tournaments.selectors.pads import pads_in_use, places_by_pad, unfinished_pad
from tournaments.selectors.pairings import last_settled_at, sides_of
from tournaments.selectors.table_rows import Sides, Table, in_order, tables
from tournaments.selectors.tournaments import published_rounds
from tournaments.standings import (
    Scoring,
    against_the_ending,
    check_scores,
    forfeit_result,
    likely_slips,
)
from tournaments.standings.series import Matches, check_series, in_pairs, series_places

SCORES_NOT_KEPT = say("Someone is marked as absent, so not all of these scores will be kept.")


class Entered(TypedDict, total=False):
    scores: Sequence[int]
    matches: Matches


@dataclass(frozen=True, slots=True)
class Verdict:
    """A result that is not stored yet."""

    kind: str
    sides: Sides
    scores: list[int] = field(default_factory=list)
    places: list[int] = field(default_factory=list)
    absent: list[str] = field(default_factory=list)
    reopens: bool = False
    matches: list[list[int]] = field(default_factory=list)
    card: Card = ()

    def repeats(self, result: Result | None) -> bool:
        if result is None or not self.has_scores_of(result):
            return False
        return self.places == result.places and bool(self.card) == bool(result.boards)

    def has_scores_of(self, result: Result) -> bool:
        stored = (result.kind, result.scores, result.matches, result.absent)
        return (self.kind, self.scores, self.matches, self.absent) == stored and (
            not self.card or gist(self.card) == gist(result.card)
        )

    @property
    def outcome(self) -> Outcome[str] | None:
        """As a knockout sees it."""
        if self.reopens:
            return None
        return Outcome((self.sides[0][0], self.sides[1][0]), winner_of(self.sides, self.places))


@dataclass(frozen=True, slots=True)
class Consequences:
    """`voided` are later matches, begun or played, that need `void_dependants`. `reseated` get
    other sides at no loss. `slips` are reasons to ask again, and `notes` say what stays as it is.
    """

    voided: list[Table]
    reseated: list[Table]
    slips: list[Phrase]
    notes: list[Phrase]


def forfeit(sides: Sides, absent: Collection[str], scoring: Scoring) -> Verdict:
    missing = [entry for side in sides for entry in side if entry in absent]
    result = forfeit_result(0, sides, missing, scoring)
    return Verdict(Result.Kind.FORFEIT, sides, list(result.scores), list(result.places), missing)


def of_series(sides: Sides, matches: Matches, won: list[int]) -> Verdict:
    played = [list(scores) for scores in matches]
    return Verdict(Result.Kind.PLAYED, sides, won, series_places(won), matches=played)


def void(sides: Sides) -> Verdict:
    return Verdict(Result.Kind.VOID, sides)


def cleared(sides: Sides) -> Verdict:
    return Verdict(Result.Kind.VOID, sides, reopens=True)


def judge(
    pairing: Pairing,
    sides: Sides,
    scores: Sequence[int] | None,
    absent: Sequence[bool] | None = None,
    absent_entries: Collection[UUID] = (),
    matches: Matches | None = None,
    boards: SentCard | None = None,
) -> Verdict:
    """`absent` goes by side. `absent_entries` names single players where partners rotate.

    A series takes `matches`, and a fixture its card's `boards`. Neither then needs `scores`.
    """
    require_playable(pairing)
    game, scoring = pairing.game, pairing.scoring
    missing = _missing(sides, absent, absent_entries)
    present = [index for index, side in enumerate(sides) if not set(side) & set(missing)]
    if boards and (missing or not pairing.tournament.is_league):
        raise Malformed(
            "invalid_scores", say("Only a league's fixture that was played has a card.")
        )
    if missing and len(present) < 2:
        return forfeit(sides, missing, scoring)
    if len(sides) < 2:
        raise AgainstRules("is_a_bye", say("A bye takes no scores."))
    if pairing.best_of > 1:
        return _judge_series(pairing, sides, scores, matches or ())
    if matches:
        raise Malformed("invalid_scores", say("This table plays one match. Give just its scores."))
    if pairing.tournament.is_league and (scores, boards) != (None, None):
        won, card = judge_fixture(pairing, sides, scores, boards)
        return Verdict(Result.Kind.PLAYED, sides, won, series_places(won), card=card)
    if scores is None:
        raise Malformed("scores_required", say("Give the scores of those who played."))
    by_pad = places_by_pad(pairing, scores, present)
    check_scores(scores, game, sides=len(sides), allow_tie=bool(by_pad) or not pairing.key)
    placed = by_pad or game.places_by_totals([scores[index] for index in present])
    places = dict(zip(present, placed, strict=True))
    return Verdict(
        Result.Kind.PLAYED,
        sides,
        scores=[score if index in places else 0 for index, score in enumerate(scores)],
        places=[places.get(index, len(sides)) for index in range(len(sides))],
        absent=missing,
    )


def _judge_series(
    pairing: Pairing, sides: Sides, scores: Sequence[int] | None, matches: Matches
) -> Verdict:
    won = check_series(
        matches,
        pairing.game,
        pairing.best_of,
        may_end_early=pairing.time_called,
        allow_tie=not pairing.key,
    )
    if scores and list(scores) != won:
        phrase = say("The scores of a series are the matches won, and these matches give others.")
        raise Malformed("invalid_scores", phrase)
    return of_series(sides, matches, won)


def require_playable(pairing: Pairing) -> None:
    if pairing.status == Pairing.Status.WAITING:
        raise Conflict("not_ready", say("This match waits for an earlier one. Settle that first."))
    if pairing.status == Pairing.Status.UNUSED:
        raise Conflict("not_ready", say("Nobody plays this match."))
    if pairing.key and pairing.status == Pairing.Status.BYE:
        raise AgainstRules("is_a_bye", say("A bye takes no scores."))


def _missing(
    sides: Sides, absent: Sequence[bool] | None, absent_entries: Collection[UUID]
) -> list[str]:
    if absent and len(absent) != len(sides):
        raise Malformed(
            "invalid_absent",
            say("Say for each of the %(sides)s sides whether it is absent.", sides=len(sides)),
        )
    named = {str(entry) for entry in absent_entries}
    if not named <= {entry for side in sides for entry in side}:
        raise AgainstRules("not_at_table", say("Only those at this table can be absent from it."))
    return [
        entry
        for index, side in enumerate(sides)
        for entry in side
        if entry in named or (absent and absent[index])
    ]


def under_way(pairings: QuerySet[Pairing]) -> set[UUID]:
    """Those with a result that people or a match gave, a report, a move or a hand on the pad."""
    ready = Q(status=Pairing.Status.READY)
    decided = Q(status=Pairing.Status.FINISHED) & ~Q(result__source=Result.Source.RULE)
    moved = ready & (Q(match__begun=True) | Q(earlier_matches__number=1))
    reported = ready & Q(
        results__confirmed=False, results__reopens=False, results__number=F("last_number")
    )
    started = pairings.filter(decided | moved | reported).values_list("id", flat=True)
    return {*started, *pads_in_use(pairings.filter(ready))}


def shifts_after(pairing: Pairing, verdict: Verdict) -> list[Shift]:
    return knock_on(pairing.stage, {pairing.key: verdict.outcome}) if pairing.key else []


def would_void(shifts: Sequence[Shift]) -> QuerySet[Pairing]:
    seated = [each.pairing.id for each in shifts if each.pairing.status != Pairing.Status.WAITING]
    lost = under_way(Pairing.objects.filter(id__in=seated)) if seated else set()
    return in_order(Pairing.objects.filter(id__in=lost))


def consequences(
    caller: Caller,
    pairing: Pairing,
    scores: Sequence[int] | None = None,
    absent: Sequence[bool] | None = None,
    absent_entries: Collection[UUID] = (),
    matches: Matches | None = None,
    boards: SentCard | None = None,
) -> Consequences:
    """What `enter_result` would do with these scores. It refuses what that would refuse."""
    require_organiser(caller, pairing.tournament.club_id)
    verdict = judge(pairing, sides_of(pairing), scores, absent, absent_entries, matches, boards)
    found = _of(pairing, verdict)
    return replace(found, slips=found.slips + _not_kept(scores or (), matches or (), verdict))


def sheet_typed_twice(pairing: Pairing, typed: Sequence[int]) -> list[Phrase]:
    """A reason to ask again, where a knockout's table is chosen by its number alone.

    The next match takes a table as soon as the last has its result, and so would get its sheet.
    """
    last = last_settled_at(pairing.stage, pairing.number) if pairing.key else None
    if last is None or last == pairing or not last.result or as_typed(last.result) != list(typed):
        return []
    return [say("The last match at this table had the same scores, and others sit there now.")]


def as_typed(result: Result) -> list[int]:
    """Its scores one after another, which for a series are each match's."""
    return [score for scores in result.matches or [result.scores] for score in scores]


def entered(pairing: Pairing, typed: Sequence[int]) -> Entered:
    """Scores that were typed one after another, as this table takes them."""
    return {"matches": in_pairs(typed)} if pairing.best_of > 1 else {"scores": typed}


def _not_kept(scores: Sequence[int], matches: Matches, verdict: Verdict) -> list[Phrase]:
    if matches and not verdict.matches:
        return [SCORES_NOT_KEPT]
    if any(typed and typed != kept for typed, kept in zip(scores, verdict.scores, strict=False)):
        return [SCORES_NOT_KEPT]
    return []


def consequences_of_voiding(
    caller: Caller, pairing: Pairing, *, reopen: bool = False
) -> Consequences:
    """What `void_table` would do, or with `reopen`, `reopen_table`."""
    require_organiser(caller, pairing.tournament.club_id)
    require_playable(pairing)
    return _of(pairing, (cleared if reopen else void)(sides_of(pairing)))


def slips_in(pairing: Pairing, scores: Sequence[int] = (), matches: Matches = ()) -> list[Phrase]:
    """Reasons to ask again before these totals are sent, whoever sends them."""
    if not matches:
        slips = _slips(pairing, scores, cut_short=pairing.time_called)
        return slips + unfinished_pad(pairing, scores)
    return [
        say("Match %(number)s: %(sentence)s", number=number, sentence=slip)
        for number, own in enumerate(matches, start=1)
        for slip in _slips(pairing, own, cut_short=pairing.time_called)
    ]


def _slips(pairing: Pairing, scores: Sequence[int], *, cut_short: bool) -> list[Phrase]:
    # A tie that needs a winner is about to be refused, with better advice.
    is_refused = pairing.needs_winner and len(set(scores)) == 1
    played_out = pairing.game.hands is None and not (cut_short or is_refused)
    return [
        *against_the_ending(scores, pairing.game, played_out=played_out),
        *likely_slips(scores, pairing.scoring, played_out=played_out),
    ]


def _of(pairing: Pairing, verdict: Verdict) -> Consequences:
    shifts = shifts_after(pairing, verdict)
    voided = tables(would_void(shifts))
    others = {shift.pairing.id for shift in shifts} - {table.id for table in voided}
    played = verdict.kind == Result.Kind.PLAYED and not pairing.tournament.is_league
    return Consequences(
        voided=voided,
        reseated=tables(in_order(Pairing.objects.filter(id__in=others))),
        slips=slips_in(pairing, verdict.scores, verdict.matches) if played else [],
        notes=_notes(pairing),
    )


def _notes(pairing: Pairing) -> list[Phrase]:
    latest = published_rounds(pairing.tournament).last()
    if latest and latest.stage_id != pairing.stage_id:
        return [say("The next stage has begun, and keeps its entries and seeds.")]
    if latest and latest.id != pairing.round_id and not pairing.key:
        return [say("The standings will change. Rounds that are published stay as they are.")]
    return []
