"""The draft: only organisers see it, and every change names the version that it was made on."""

from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.base.phrases import say
from games.base.refusals import AgainstRules, Conflict
from tournaments.accounts.callers import Caller
from tournaments.models import Action, Entry, Pairing, Result, Round, Seat, Stage, Tournament
from tournaments.selectors.cuts import ties_at_cut
from tournaments.selectors.draw_inputs import StoredInputs
from tournaments.selectors.pairings import seated
from tournaments.selectors.table_rows import Sides
from tournaments.selectors.tournaments import current_stage, draft_rounds
from tournaments.selectors.verdicts import Verdict, under_way
from tournaments.services import result_store
from tournaments.services.after_change import carry_on, drop_draft
from tournaments.services.draws import stored_notes
from tournaments.services.leagues.divisions import require_one_division
from tournaments.services.locking import organising, show, stale
from tournaments.services.log import about_two, log
from tournaments.services.online import send_bots_online


def publish_draft(caller: Caller, tournament: Tournament, version: int) -> Round:
    with organising(caller, tournament) as tournament:
        _current_draft(tournament, version)
        first = publish(tournament, caller)
        carry_on(tournament)
        return first


def redraw(caller: Caller, tournament: Tournament, version: int) -> None:
    """Drop the draft. A worker draws another with a new seed."""
    with organising(caller, tournament) as tournament:
        _current_draft(tournament, version)
        drop_draft(tournament, caller)
        carry_on(tournament)


def swap_in_draft(
    caller: Caller, tournament: Tournament, version: int, one: UUID, other: UUID
) -> int:
    """Two entries change places, of which one may be a bye. Returns the draft's new version.

    One of them may have been left out of the stage by lot, and then takes the other's place in it.
    """
    with organising(caller, tournament) as tournament:
        first = _current_draft(tournament, version)
        stage = first.stage
        stage.plan.check_swap(first.number)
        drafted = stage.pairings.filter(round__status=Round.Status.DRAFT)
        if play_off := _across_the_cut(tournament, first, one, other):
            touched = _put_through(drafted, stage, *play_off)
            log(tournament, caller, Action.PLAYED_OFF, first, **about_two(*play_off))
            show(tournament)  # the stage before has new standings
        else:
            touched = _tables_of(drafted, one, other)
            require_one_division(stage, one, other)
            _exchange(touched, one, other)
            if stage.plan.follows_seeding:
                _exchange_berths(stage, one, other)
            _log_swap(tournament, caller, first, one, other)
        touched.update(play=tournament.play)
        send_bots_online(touched)
        for round in draft_rounds(tournament) if stage.plan.all_at_once else [first]:
            _renote(tournament, round)
        tournament.draft_version += 1
        return tournament.draft_version


def swap_seeds(caller: Caller, tournament: Tournament, one: UUID, other: UUID) -> None:
    """In a published knockout, two who have not begun change places. Other results stay."""
    with organising(caller, tournament) as tournament:
        stage = current_stage(tournament)
        if not stage.is_knockout:
            raise AgainstRules("not_a_knockout", say("Seeds can be swapped only in a knockout."))
        touched = _tables_of(Pairing.objects.filter(stage=stage).published(), one, other)
        if under_way(touched) or touched.exclude(result=None).exists():
            raise Conflict("already_begun", say("Only seeds that have not played can be swapped."))
        if tournament.entries.filter(id__in=[one, other], withdrawn=True).exists():
            raise Conflict("withdrawn", say("An entry that has withdrawn cannot be moved."))
        author = result_store.by_organiser(caller)
        result_store.clear(tournament, list(touched.filter(status=Pairing.Status.READY)), author)
        _exchange(touched, one, other)
        _exchange_berths(stage, one, other)
        first = stage.drawn_rounds.get(number=1, status=Round.Status.PUBLISHED)
        _renote(tournament, first)
        _log_swap(tournament, caller, first, one, other)
        result_store.open_tables(tournament, touched)
        show(tournament)


def publish(tournament: Tournament, caller: Caller) -> Round:
    rounds = list(draft_rounds(tournament))
    draft_rounds(tournament).update(status=Round.Status.PUBLISHED, published_at=timezone.now())
    first = rounds[0]
    first.refresh_from_db(fields=["status", "published_at"])
    pairings = Pairing.objects.filter(round__in=rounds)
    log(tournament, caller, Action.PUBLISHED, first)
    if not first.stage.is_knockout:
        _give_byes(tournament, first.stage, pairings.filter(status=Pairing.Status.BYE))
    if not first.stage.plan.is_drawn_whole:
        # A fixed schedule seats even those who are not here.
        away = Q(entry__withdrawn=True) | Q(entry__checked_in=False)
        result_store.forfeit_tables(tournament, pairings.ready(), away)
    result_store.open_tables(tournament, pairings)
    tournament.hold_draw = False
    show(tournament)
    return first


def bye(tournament: Tournament, stage: Stage, sides: Sides) -> Verdict:
    """The result of a bye: a win, or in some formats a rest that scores nothing."""
    if not stage.plan.bye_is_a_win:
        return Verdict(Result.Kind.BYE, sides)
    return Verdict(Result.Kind.BYE, sides, [tournament.scoring_in(stage).bye_score], [1])


def _give_byes(tournament: Tournament, stage: Stage, byes: QuerySet[Pairing]) -> None:
    sides = seated(byes)
    verdicts = {pairing: bye(tournament, stage, sides[pairing.id]) for pairing in byes}
    result_store.settle(tournament, verdicts, result_store.THE_RULES)
    Entry.objects.filter(wants_bye=True, seats__pairing__in=byes).update(wants_bye=False)


def _current_draft(tournament: Tournament, version: int) -> Round:
    first = draft_rounds(tournament).first()
    if first is None:
        raise stale(say("There is no draft now. It has been published, or is being drawn again."))
    if version != tournament.draft_version:
        raise stale(
            say("The draft has changed since you saw it. Look at it again."),
            version=tournament.draft_version,
        )
    return first


def _across_the_cut(
    tournament: Tournament, first: Round, one: UUID, other: UUID
) -> tuple[UUID, UUID] | None:
    """The one who went through and the one who did not, if these two were level at the cut."""
    ties = ties_at_cut(tournament, first.stage) if first.number == 1 else []
    for leaving, coming in ((one, other), (other, one)):
        own = [tie for tie in ties if str(coming) in tie.left_out]
        if any(str(leaving) in tie.entries for tie in own):
            return leaving, coming
        if own:
            phrase = say(
                "An entry that missed the cut can replace only one that it was level with."
            )
            raise AgainstRules("not_in_draw", phrase)
    return None


def _put_through(
    drafted: QuerySet[Pairing], stage: Stage, leaving: UUID, coming: UUID
) -> QuerySet[Pairing]:
    """Hand a berth over. The stage before keeps the outcome, so that it outlives this draft."""
    before = stage.tournament.stages.get(number=stage.number - 1).berths
    before.filter(entry=leaving).update(play_off=-1)
    before.filter(entry=coming).update(play_off=1)
    stage.berths.filter(entry=leaving).update(entry=coming)
    _exchange(drafted, leaving, coming)
    return drafted.filter(seats__entry=coming)


def _tables_of(pairings: QuerySet[Pairing], one: UUID, other: UUID) -> QuerySet[Pairing]:
    seats = Seat.objects.filter(pairing__in=pairings.values("id"), entry__in=[one, other])
    found = list(seats.values_list("pairing_id", "entry_id"))
    if len({entry for _, entry in found}) < 2:
        raise AgainstRules("not_in_draw", say("Choose two different entries that are in the draw."))
    return Pairing.objects.filter(id__in=[pairing for pairing, _ in found])


def _exchange(pairings: QuerySet[Pairing], one: UUID, other: UUID) -> None:
    seats = list(Seat.objects.filter(pairing__in=pairings, entry__in=[one, other]))
    for seat in seats:
        seat.entry_id = other if seat.entry_id == one else one
    Seat.objects.bulk_update(seats, ["entry"])


def _exchange_berths(stage: Stage, one: UUID, other: UUID) -> None:
    first, second = stage.berths.filter(entry__in=[one, other])
    first.seed, second.seed = second.seed, first.seed
    first.group, second.group = second.group, first.group
    stage.berths.bulk_update([first, second], ["seed", "group"])


def _renote(tournament: Tournament, round: Round) -> None:
    stage = round.stage
    sides = seated(round.pairings.all())
    in_order = round.pairings.order_by("position").values_list("id", flat=True)
    tables = [tuple(map(tuple, sides[key])) for key in in_order]
    notes = stage.plan.notes(tables, StoredInputs(tournament, stage))
    round.notes, round.edited = stored_notes(round, notes), True
    round.save(update_fields=["notes", "edited"])


def _log_swap(tournament: Tournament, caller: Caller, round: Round, one: UUID, other: UUID) -> None:
    log(tournament, caller, Action.SWAPPED, round, **about_two(one, other))
