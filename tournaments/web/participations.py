"""Where a player is in each of their tournaments."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tournaments import selectors
from tournaments.accounts.callers import Caller
from tournaments.clubs.models import Player
from tournaments.models import Entry, Member, Pairing, Penalty, Play, Tournament
from tournaments.presenters.regions import has_decimal_comma
from tournaments.presenters.sittings import Sitting
from tournaments.presenters.standings import reason_for
from tournaments.selectors import Standing, own_events
from tournaments.web.open_pad import OpenPad, open_pad
from tournaments.web.pad import PadForm

EVENTS_LISTED = 30


@dataclass(frozen=True, slots=True)
class Participation:
    """A player's part in one tournament. `now` is the table to go to, or else the latest."""

    tournament: Tournament
    entry: Entry
    now: Sitting | None = None
    played: Sequence[Sitting] = ()
    scoring: OpenPad | None = None
    standing: Standing | None = None
    penalties: Sequence[Penalty] = ()
    missed_cut: bool = False

    @property
    def why(self) -> str:
        return reason_for(self.standing, has_decimal_comma(self.tournament.club))

    @property
    def is_at_table(self) -> bool:
        return self.now is not None and self.now.table.is_open

    @property
    def state(self) -> str:
        """What the card says, in `web/_seat.html`."""
        if self.tournament.status == Tournament.Status.FINISHED:
            return "finished"
        if self.is_at_table:
            return "at_table"
        if self.entry.withdrawn:
            return "withdrawn"
        if self.missed_cut:
            return "missed_cut"
        if self.now and self.now.table.key:
            return self._state_in_knockout(self.now)
        if not self.entry.checked_in:
            return "checked_out" if self.tournament.has_started else "not_checked_in"
        if self.now is None:
            return "entered"
        return "bye" if self.now.table.is_bye else "result_in"

    def _state_in_knockout(self, latest: Sitting) -> str:
        if self.standing and self.standing.still_in:
            return "awaits_match"
        places = latest.table.places
        return "played_out" if places and places[latest.side] == 1 else "out"


def participations(
    caller: Caller, players: Sequence[Player], sent: PadForm | None
) -> tuple[list[Participation], list[Tournament]]:
    """The events to show in full, with an open table first, and the earlier ones to list.

    Of finished events, only the last played is in full. `sent` is a form to show again.
    """
    own = own_events.own_tournaments(players)
    finished = Tournament.Status.FINISHED
    events = [*own.exclude(status=finished), *own.filter(status=finished)[:EVENTS_LISTED]]
    latest = next((each for each in events if each.status == finished), None)
    in_full = {each.id: each for each in events if each.status != finished or each == latest}
    members = Member.objects.filter(player__in=players, tournament__in=list(in_full))
    shown = [
        _participation(caller, in_full[member.tournament_id], member, sent)
        for member in members.select_related("entry", "player")
    ]
    shown.sort(key=lambda each: (_urgency(each), events.index(each.tournament)))
    return shown, [each for each in events if each not in {own.tournament for own in shown}]


def _urgency(participation: Participation) -> tuple[bool, int]:
    order = [Tournament.Status.RUNNING, Tournament.Status.FINISHED, Tournament.Status.REGISTRATION]
    status = Tournament.Status(participation.tournament.status)
    return not participation.is_at_table, order.index(status)


def _participation(
    caller: Caller, tournament: Tournament, member: Member, sent: PadForm | None
) -> Participation:
    sittings = [
        Sitting(table, member.player)
        for table in selectors.own_tables(caller, tournament)
        if any(member.player_id in side for side in table.player_ids)  # a substitute came later
    ]
    if not sittings:
        return Participation(tournament, member.entry)
    now = min(reversed(sittings), key=_nearness)
    standing = selectors.standing_of(tournament, member.entry_id)
    with_tiles = now.table.is_open and now.table.play == Play.TABLE
    is_penalised = standing and standing.penalty_points
    return Participation(
        tournament,
        member.entry,
        now,
        played=_played(sittings),
        scoring=open_pad(now, sent) if with_tiles else None,
        standing=standing,
        penalties=list(own_events.penalties_in_force(member.entry_id)) if is_penalised else (),
        missed_cut=not now.table.is_open and _missed_cut(tournament, standing),
    )


def _nearness(sitting: Sitting) -> tuple[bool, bool]:
    return not sitting.table.is_open, sitting.table.status != Pairing.Status.WAITING


def _missed_cut(tournament: Tournament, standing: Standing | None) -> bool:
    return standing is not None and standing.stage < selectors.current_stage(tournament).number


def _played(sittings: Sequence[Sitting]) -> list[Sitting]:
    """Those that have a result, the latest first, each with any result that it corrected."""
    before = own_events.corrected_results([s.table.result for s in sittings if s.table.result])
    settled = [sitting for sitting in reversed(sittings) if sitting.table.result]
    return [replace(each, corrected=before.get(each.table.id)) for each in settled]
