"""Brings a results sheet into a club, all or nothing, and takes one back."""

from collections.abc import Callable
from uuid import UUID

from django.db import transaction

from games.base.phrases import say
from games.base.refusals import Conflict, NotFound
from games.bulk import with_large_cache
from tournaments.accounts.callers import Caller
from tournaments.clubs.models import Club, Player
from tournaments.clubs.selectors import require_organiser
from tournaments.clubs.services.clubs import lock_club, require_open
from tournaments.clubs.services.log import Action, log_action
from tournaments.clubs.services.players import tell_apart
from tournaments.models import Round, Tournament
from tournaments.seasons.models import ResultsImport
from tournaments.seasons.selectors.sheet_plans import SheetPlan, plan_sheet
from tournaments.seasons.services import history
from tournaments.seasons.services.past_events import store_events
from tournaments.seasons.sheets.reader import ResultsSheet
from tournaments.services.deleting import blank_tournament
from tournaments.services.locking import lock_whole_club, locked


@transaction.atomic
def import_sheet(
    caller: Caller,
    club: Club,
    sheet: ResultsSheet,
    preset: str | None = None,
    season: str = "",
    on_progress: Callable[[int], object] = lambda stored: None,
) -> tuple[SheetPlan, ResultsImport | None]:
    """There is no import if the club has every event. Read the sheet outside any transaction."""
    require_organiser(caller, club.id)
    require_open(club := lock_club(club))
    plan = plan_sheet(caller, club, sheet, preset, season)
    if not plan.events:
        return plan, None
    Player.objects.bulk_create(plan.new_players, 500)
    tell_apart(club.id)
    if plan.season and plan.makes_season:
        plan.season.save()
    with with_large_cache():
        tournaments = store_events(caller, club, plan.events, plan.season, on_progress)
    first, last = plan.events[0].day, plan.events[-1].day
    done = club.results_imports.create(results=plan.results, first_day=first, last_day=last)
    done.tournaments.add(*tournaments)
    log_action(caller, club.id, Action.RESULTS_IMPORTED)
    return plan, done


@transaction.atomic
def take_back(caller: Caller, club: Club, import_id: UUID) -> None:
    """Its events go, with any corrections. Its players stay, and so does its season."""
    require_organiser(caller, club.id)
    lock_whole_club(club)
    done = club.results_imports.filter(id=import_id).first()
    if done is None:
        raise NotFound("not_found", say("There is no such import. It may have been taken back."))
    events = list(done.tournaments.all())
    if running := next((each for each in events if each.status == Tournament.Status.RUNNING), None):
        phrase = say("%(name)s is being played again. Finish or close it first.", name=running.name)
        raise Conflict("still_running", phrase)
    history.forget(club, events)
    for event in events:
        with locked(event.id) as tournament:
            tournament.rounds.update(status=Round.Status.WITHDRAWN)
            blank_tournament(tournament)
    done.delete()
    log_action(caller, club.id, Action.IMPORT_TAKEN_BACK)
