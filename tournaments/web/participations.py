"""Where a player is in each of their tournaments."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from uuid import UUID

from games.wording import words
from tournaments import selectors
from tournaments.accounts.callers import Caller
from tournaments.clubs.models import Player
from tournaments.models import Entry, Pairing, Penalty, Play, Tournament
from tournaments.presenters.regions import has_decimal_comma
from tournaments.presenters.sittings import Sitting
from tournaments.presenters.standings import reason_for
from tournaments.selectors import Standing, Table, own_events
from tournaments.selectors.leagues.own_team import OwnTeam, own_team
from tournaments.selectors.pairings import next_to_play
from tournaments.selectors.sanctions import sanction_of
from tournaments.selectors.standings_cache import ranked
from tournaments.selectors.table_rows import tables_of_entry
from tournaments.web.open_pad import OpenPad, open_pad
from tournaments.web.pad import PadForm


@dataclass(frozen=True, slots=True)
class Participation:
    """A player's part in one tournament. `now` is the table to go to, or else the latest.

    There is no `standing` until the entry has a result.
    """

    tournament: Tournament
    entry: Entry
    now: Sitting | None = None
    played: Sequence[Sitting] = ()
    also_open: Sequence[Sitting] = ()
    scoring: OpenPad | None = None
    standing: Standing | None = None
    penalties: Sequence[Penalty] = ()
    missed_cut: bool = False
    team: OwnTeam | None = None  # in a league

    @property
    def why(self) -> str:
        return reason_for(self.standing, has_decimal_comma(self.tournament.club))

    @property
    def sanctions(self) -> list[tuple[int, str]]:
        """Each penalty's round, and what it was."""
        return [(each.round, words(sanction_of(each))) for each in self.penalties]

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
            return "disqualified" if self.entry.disqualified else "withdrawn"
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
        is_waiting = latest.table.status == Pairing.Status.WAITING
        if is_waiting or self.standing is None or self.standing.still_in:
            return "awaits_match"
        places = latest.table.places
        return "played_out" if places and places[latest.side] == 1 else "out"


def participations(
    caller: Caller, players: Sequence[Player], sent: PadForm | None, at: UUID | None = None
) -> tuple[list[Participation], list[Tournament]]:
    """The events to show in full, with an open table first, and the earlier ones to list.

    Of finished events, only the last played is in full. `sent` is a form to show again,
    and `at` the table that the player has chosen among several that are open.
    """
    events, finished = own_events.own_tournaments(caller, players), Tournament.Status.FINISHED
    latest = next((each for each in events if each.status == finished), None)
    at_club = {player.club_id: player for player in players}
    in_full = [each for each in events if each.status != finished or each == latest]
    found = (participation(each, at_club[each.club_id], sent, at) for each in in_full)
    shown = sorted(filter(None, found), key=_urgency)
    return shown, [each for each in events if each not in {own.tournament for own in shown}]


def _urgency(participation: Participation) -> tuple[bool, int]:
    order = [Tournament.Status.RUNNING, Tournament.Status.FINISHED, Tournament.Status.REGISTRATION]
    status = Tournament.Status(participation.tournament.status)
    return not participation.is_at_table, order.index(status)


def participation(
    tournament: Tournament, player: Player, sent: PadForm | None = None, at: UUID | None = None
) -> Participation | None:
    """None unless the player is entered."""
    entry = selectors.entry_of(tournament, player.id)
    if entry is None:
        return None
    if tournament.is_league:
        team = own_team(tournament, entry, player.id)
        row = ranked(tournament).by_entry.get(entry.id) if team.last else None
        return Participation(tournament, entry, standing=row, team=team)
    tables = tables_of_entry(entry.id)
    if not tables:
        return Participation(tournament, entry)
    # A substitute did not sit at the earlier ones.
    sittings = [Sitting(each, player) for each in tables if player.id in chain(*each.player_ids)]
    now = _nearest(sittings, at)
    ranking = ranked(tournament)
    standing = ranking.by_entry.get(entry.id)
    is_penalised = standing and (standing.penalty_points or standing.deducted or standing.cards)
    return Participation(
        tournament,
        entry,
        now,
        played=[sitting for sitting in reversed(sittings) if sitting.table.result],
        also_open=[each for each in sittings if each.table.is_open and each is not now],
        scoring=_pad(tournament, now, sent) if now else None,
        standing=standing if any(map(_counts, tables)) else None,
        penalties=list(own_events.penalties_in_force(entry.id)) if is_penalised else (),
        missed_cut=standing is not None and standing.stage < ranking.current_stage,
    )


def _nearest(sittings: Sequence[Sitting], at: UUID | None) -> Sitting | None:
    """An open table, or else a match that waits for its other side, or else the latest."""
    tables = [each.table for each in sittings]
    due = next_to_play(each for each in tables if each.id == at) or next_to_play(tables)
    return min(
        reversed(sittings),
        key=lambda each: (each.table is not due, each.table.status != Pairing.Status.WAITING),
        default=None,
    )


def _counts(table: Table) -> bool:
    """A sit-out does not, as it may be weeks away where all the rounds are open at once."""
    return table.result is not None and (not table.is_bye or table.scores is not None)


def _pad(tournament: Tournament, sitting: Sitting, sent: PadForm | None) -> OpenPad | None:
    table = sitting.table
    if not table.is_open or table.play != Play.TABLE:
        return None
    return open_pad(sitting, tournament.game_with(table.own_rules), sent)
