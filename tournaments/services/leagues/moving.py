"""Moving a fixture to another night or venue, and postponing it."""

from datetime import datetime
from typing import TypedDict, Unpack
from uuid import UUID

from django.utils import timezone

from games.base.phrases import say
from games.base.refusals import AgainstRules, Malformed
from tournaments.accounts.callers import Caller, Forbidden
from tournaments.clubs.time_zones import in_utc
from tournaments.formats import FIRST_DATE
from tournaments.models import Action, Pairing, Tournament
from tournaments.selectors.leagues.fixtures import WRONG_YEAR, Fixture, Move, fixture_of
from tournaments.services.leagues.squads import clean_venue
from tournaments.services.locking import locked, show_results, show_tables
from tournaments.services.log import as_text, log
from tournaments.services.results import current_pairing, require_scorer, require_seat


class Wanted(TypedDict, total=False):
    starts_at: datetime | None
    venue: str


def move_fixture(caller: Caller, pairing: Pairing, **wanted: Unpack[Wanted]) -> None:
    """An organiser's word counts at once, and a captain's once the other asks for the same.

    A `starts_at` of None postpones it. An empty `venue` is the home team's.
    """
    organises = require_scorer(caller, pairing)
    with locked(pairing.tournament_id) as tournament:
        pairing = current_pairing(tournament, pairing)
        _require_fixture(tournament, pairing)
        fixture = fixture_of(pairing)
        move = _move_to(tournament, fixture, wanted)
        if organises:
            _move(caller, pairing, fixture, move)
        else:
            _ask(caller, pairing, fixture, move)


def _require_fixture(tournament: Tournament, pairing: Pairing) -> None:
    if not tournament.is_league:
        raise AgainstRules("not_a_league", say("This tournament is not a league."))
    if pairing.status in (Pairing.Status.BYE, Pairing.Status.UNUSED):
        raise AgainstRules("is_a_bye", say("A free week is no fixture, and cannot be moved."))


def _move_to(tournament: Tournament, fixture: Fixture, wanted: Wanted) -> Move:
    if not wanted:
        raise Malformed("malformed", say("Give a new date, a new venue or both."))
    starts_at = wanted.get("starts_at", fixture.starts_at)
    FIRST_DATE.check(starts_at)
    venue = clean_venue(wanted.get("venue", fixture.venue)) or fixture.usual_venue
    return Move(starts_at and in_utc(starts_at, tournament.club.zone), venue)


def _is_long_past(moment: datetime | None) -> bool:
    """Captains may agree on a night that they have played. Half a year back, it is a wrong year."""
    return moment is not None and moment < timezone.now() - WRONG_YEAR


def _ask(caller: Caller, pairing: Pairing, fixture: Fixture, move: Move) -> None:
    """To ask for the fixture as it stands takes back one's own request."""
    side, player = require_seat(caller, pairing)
    if pairing.result_id:
        raise Forbidden("organisers_only", say("Only an organiser can move a settled fixture."))
    caller, asked = Caller(caller.user, player), dict(fixture.move_requests)
    if asked.get(1 - side) == move:
        return _move(caller, pairing, fixture, move)
    if move.starts_at != fixture.starts_at and _is_long_past(move.starts_at):
        phrase = say("That date has gone by. Check the year, or ask the secretary to move it.")
        raise AgainstRules("in_the_past", phrase)
    asked[side] = move
    asked = {each: own for each, own in asked.items() if own != fixture.place_and_time}
    if asked != fixture.move_requests:
        teams = _team_ids(fixture)
        pairing.move_requests = [own.as_asked_by(teams[each]) for each, own in asked.items()]
        _save(caller, pairing, fixture, Action.MOVE_ASKED)
    return None


def _move(caller: Caller, pairing: Pairing, fixture: Fixture, move: Move) -> None:
    """Whatever the captains had asked for is settled by it, even if nothing else changes."""
    if move == fixture.place_and_time and not pairing.move_requests:
        return
    pairing.starts_at, pairing.move_requests = move.starts_at, []
    pairing.venue = "" if move.venue == fixture.usual_venue else move.venue
    is_postponed = fixture.starts_at and not move.starts_at
    _save(caller, pairing, fixture, Action.POSTPONED if is_postponed else Action.RESCHEDULED)


def _save(caller: Caller, pairing: Pairing, fixture: Fixture, action: Action) -> None:
    pairing.save(update_fields=["starts_at", "venue", "move_requests"])
    teams = as_text(filter(None, _team_ids(fixture)))
    log(pairing.tournament, caller, action, pairing, entries=teams)
    # The date of a fixture that has been played decides when its boards are rated.
    (show_results if pairing.result_id else show_tables)(pairing.tournament, [pairing])


def _team_ids(fixture: Fixture) -> list[UUID | None]:
    return [team.id if team else None for team in fixture.teams]
