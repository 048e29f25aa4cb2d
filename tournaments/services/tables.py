"""A table in play: where it is played, who sits at it, and its score pad."""

from collections.abc import Sequence
from uuid import UUID

from games.base.phrases import say
from games.base.refusals import AgainstRules, Conflict, require_range
from games.engine.resolving import require_dealable
from tournaments.accounts.callers import Caller, Forbidden
from tournaments.models import (
    SETTINGS,
    Action,
    HandScore,
    Member,
    Pairing,
    Play,
    Round,
    Seat,
)
from tournaments.selectors.pads import Pad, score_pad
from tournaments.selectors.pairings import own_side, sides_of, stand_ins
from tournaments.selectors.verdicts import forfeit, under_way
from tournaments.services import online, result_store
from tournaments.services.after_change import results_changed
from tournaments.services.locking import locked, organising, show, show_tables, stale
from tournaments.services.log import about_two, log
from tournaments.services.results import current_pairing, require_scorer, withdraw_reports
from tournaments.standings import check_hand, check_scores

MAX_PAD_LINES = 1000


def set_play(caller: Caller, pairing: Pairing, play: str, *, abandon: bool = False) -> None:
    """Move one table online or to real tiles. What it has begun is lost, if told to `abandon`."""
    SETTINGS["play"].check(play)  # type: ignore[arg-type]
    with organising(caller, pairing.tournament) as tournament:
        row = Pairing.objects.filter(id=pairing.id)
        drafted = row.filter(round__status=Round.Status.DRAFT).first()
        pairing = drafted or current_pairing(tournament, pairing)
        if pairing.play == play:
            return
        _require_switchable(pairing, play, abandon)
        if pairing.status == Pairing.Status.READY:
            result_store.clear(tournament, [pairing], result_store.by_organiser(caller))
        row.update(play=play)
        action = Action.MOVED_ONLINE if play == Play.ONLINE else Action.MOVED_TO_TILES
        log(tournament, caller, action, pairing)
        if drafted:
            Round.objects.filter(id=pairing.round_id).update(edited=True)
            tournament.draft_version += 1
        else:
            result_store.open_tables(tournament, row)
            show(tournament)
            results_changed(tournament)


def _require_switchable(pairing: Pairing, play: str, abandon: bool) -> None:
    if pairing.tournament.is_league:
        raise AgainstRules("needs_real_tiles", say("A league is played with real tiles."))
    if play == Play.ONLINE:
        require_dealable(pairing.tournament.game.preset)
    if pairing.status not in (Pairing.Status.READY, Pairing.Status.WAITING):
        raise Conflict("not_open", say("This table has nothing left to play."))
    if play == Play.TABLE and pairing.seats.filter(entry__members__player__bot__gt="").exists():
        raise AgainstRules("bot_at_table", say("A table with a bot is always played online."))
    if not abandon and under_way(Pairing.objects.filter(id=pairing.id)):
        raise Conflict(
            "already_begun", say("This table has begun. Confirm it to start the match afresh.")
        )


def take_seat(caller: Caller, pairing: Pairing, absentee: UUID, stand_in: UUID) -> None:
    """An entry on a bye takes an absentee's seat, and the absentee forfeits the round."""
    with organising(caller, pairing.tournament) as tournament:
        pairing = current_pairing(tournament, pairing)
        _require_open(pairing)
        if tournament.is_league:
            phrase = say("A team with a free week cannot take another's fixture.")
            raise AgainstRules("fixed_schedule", phrase)
        seat = pairing.seats.filter(entry=absentee).first()
        if seat is None:
            raise AgainstRules(
                "not_at_table", say("Only those at this table can be absent from it.")
            )
        rest = _on_a_bye(pairing, stand_in)
        log(tournament, caller, Action.SEAT_TAKEN, pairing, **about_two(absentee, stand_in))
        seat.entry_id, rest.entry_id = stand_in, absentee
        Seat.objects.bulk_update([seat, rest], ["entry"])
        verdict = forfeit([[str(absentee)]], [str(absentee)], pairing.scoring)
        author = result_store.by_organiser(caller)
        result_store.settle(tournament, {rest.pairing: verdict}, author)
        if pairing.last_number:
            # A report speaks of those who sat here before.
            result_store.clear(tournament, [pairing], author)
        _hand_over(caller, pairing, absentee, stand_in)
        result_store.open_tables(tournament, Pairing.objects.filter(id=pairing.id))
        show(tournament)
        results_changed(tournament)


def _on_a_bye(pairing: Pairing, stand_in: UUID) -> Seat:
    rest = stand_ins(pairing).filter(entry=stand_in).first()
    if rest is None:
        raise AgainstRules(
            "not_on_a_bye", say("Only someone with a bye in this round can take the seat.")
        )
    return rest


def _hand_over(caller: Caller, pairing: Pairing, absentee: UUID, stand_in: UUID) -> None:
    leaving, coming = (
        Member.objects.filter(entry=entry).order_by("position") for entry in (absentee, stand_in)
    )
    for old, new in zip(leaving, coming, strict=True):
        online.replace_player(caller, pairing, old.player_id, new.player)


def say_ready(
    caller: Caller, pairing: Pairing, *, ready: bool = True, side: int | None = None
) -> None:
    """Ask for the deal of an online table, or take that back. An organiser may name the `side`."""
    organises = require_scorer(caller, pairing)
    with locked(pairing.tournament_id) as tournament:
        pairing = current_pairing(tournament, pairing)
        side = _side_spoken_for(caller, pairing, side if organises else None)
        _require_open(pairing)
        if pairing.play != Play.ONLINE:
            raise AgainstRules("not_online", say("This table is played with real tiles."))
        if pairing.match_id and not ready:
            raise Conflict("already_begun", say("The match has been dealt."))
        if pairing.match_id or ready == (side in pairing.ready_sides):
            return
        row = Pairing.objects.filter(id=pairing.id)
        row.update(ready_sides=sorted({side} ^ set(pairing.ready_sides)))
        online.deal(tournament, row)
        show_tables(tournament, [pairing])


def _side_spoken_for(caller: Caller, pairing: Pairing, named: int | None) -> int:
    if named is not None:
        require_range(say("The side"), named, 0, 1)
        return named
    if seat := own_side(caller, pairing):
        return seat[0]
    raise Forbidden("not_your_table", say("You do not play here. Say which side is ready."))


def add_hand(caller: Caller, pairing: Pairing, points: Sequence[int], version: int) -> Pad:
    """Score a hand, with the points by side. The totals count once they are sent as the result."""
    return _write(caller, pairing, version, list(points))


def undo_hand(caller: Caller, pairing: Pairing, version: int) -> Pad:
    return _write(caller, pairing, version, None)


def _write(caller: Caller, pairing: Pairing, version: int, points: list[int] | None) -> Pad:
    require_scorer(caller, pairing)
    with locked(pairing.tournament_id) as tournament:
        pairing = current_pairing(tournament, pairing)
        _require_open(pairing)
        if pairing.play == Play.ONLINE:
            raise AgainstRules("played_online", say("An online match keeps its own score."))
        if tournament.is_league:
            raise AgainstRules("has_a_card", say("A fixture has no score pad. Send its card."))
        pad = score_pad(pairing)
        if version != pad.version:
            raise stale(say("Someone else has written on the pad. Check it."), version=pad.version)
        _check_line(pairing, pad, points)
        HandScore.objects.create(
            pairing=pairing,
            number=version + 1,
            step=HandScore.Step.UNDO if points is None else HandScore.Step.ADD,
            points=points or [],
            user=caller.user,
            player_id=caller.in_club(tournament.club_id).player_id,
        )
        action = Action.HAND_UNDONE if points is None else Action.HAND_SCORED
        log(tournament, caller, action, pairing, scores=points or [])
        withdraw_reports(caller, pairing)  # the match was not over after all
        show_tables(tournament, [pairing])
        return score_pad(pairing)


def _check_line(pairing: Pairing, pad: Pad, points: list[int] | None) -> None:
    if pad.version >= MAX_PAD_LINES:
        raise Conflict("pad_full", say("The score pad is full. Send the totals instead."))
    if points is None:
        if pad.is_empty:
            raise Conflict("nothing_to_undo", say("There is no hand to take back."))
        return
    if pad.complete:
        raise Conflict("match_won", say("The match is over. Send the totals, or take a hand back."))
    game, sides = pairing.game, len(sides_of(pairing))
    check_scores(points, game, sides=sides)
    check_hand(points, game, pad.hands)
    check_scores([sum(pair) for pair in zip(pad.totals, points, strict=True)], game, sides=sides)


def _require_open(pairing: Pairing) -> None:
    if pairing.status != Pairing.Status.READY:
        raise Conflict("not_open", say("This table is not in play."))
