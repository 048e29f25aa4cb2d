"""What an organiser should know, and do next."""

from dataclasses import dataclass

from games.base.phrases import Phrase, say
from games.base.refusals import Refusal
from tournaments import formats
from tournaments.accounts.callers import Caller
from tournaments.clubs.selectors import require_organiser
from tournaments.models import Play, Round, Tournament
from tournaments.selectors.entries import playing_entries, sign_ups
from tournaments.selectors.leagues.attention import for_a_secretary
from tournaments.selectors.leagues.teams import plays_in_divisions, with_divisions
from tournaments.selectors.pairings import disputed_tables
from tournaments.selectors.tournaments import current_stage, draft_rounds


@dataclass(frozen=True, slots=True)
class NextStep:
    """What to do next, as a code for programs and a sentence for people.

    `code` is `approve`, `add_entries`, `check_in`, `start`, `drawing`, `publish`,
    `settle_dispute`, `enter_results`, `watch` or `finished`.
    """

    code: str
    phrase: Phrase


def check_field(tournament: Tournament, entries: int) -> None:
    """Refuse a number of entries that the stages cannot be played with."""
    stages = list(tournament.stages.all())
    plans = [stage.plan for stage in stages]
    if plays_in_divisions(tournament, stages[0]):
        plans[0] = with_divisions(plans[0], playing_entries(tournament))
    formats.check_entries(plans, entries, tournament.table_shape)


def setup_warnings(tournament: Tournament) -> list[Phrase]:
    """What will go badly, or stop the start, with the entries as they are now."""
    entries = playing_entries(tournament).count()
    if not tournament.has_started:
        entries = entries or tournament.entries.filter(withdrawn=False).count()
    if not entries or tournament.status == Tournament.Status.FINISHED:
        return []
    try:
        check_field(tournament, entries)
    except Refusal as refusal:
        return [refusal.phrase] if current_stage(tournament).number == 1 else []
    plans = [stage.plan for stage in tournament.stages.all()]
    return formats.setup_warnings(plans, entries, tournament.table_shape)


def next_step(caller: Caller, tournament: Tournament) -> NextStep:
    require_organiser(caller, tournament.club_id)
    if tournament.status == Tournament.Status.FINISHED:
        return NextStep("finished", say("Print or export the standings."))
    if waiting := sign_ups(caller, tournament).count():
        return NextStep("approve", say("Answer the sign-ups: %(count)s waiting.", count=waiting))
    step = _while_running(tournament) if tournament.has_started else _before_start(tournament)
    phrase = for_a_secretary(tournament, step.code) if tournament.is_league else None
    return NextStep(step.code, phrase or step.phrase)


def _before_start(tournament: Tournament) -> NextStep:
    playing = playing_entries(tournament).count()
    entered = tournament.entries.filter(withdrawn=False).count()
    if playing < entered:
        phrase = say(
            "Check people in, then start: %(here)s of %(all)s are here.", here=playing, all=entered
        )
        return NextStep("check_in", phrase)
    try:
        check_field(tournament, playing)
    except Refusal as refusal:
        return NextStep("add_entries", refusal.phrase if entered else say("Add the entries."))
    return NextStep("start", say("Start the tournament with %(count)s entries.", count=playing))


def _check_the_draw(round: Round) -> Phrase:
    if round.stage.plan.all_at_once:
        return say("Check the draw for all the rounds, and publish it.")
    if round.number == 1 and round.stage.number > 1:
        return say("Check the draw for stage %(stage)s, and publish it.", stage=round.stage.number)
    return say("Check the draw for round %(round)s, and publish it.", round=round.number)


def _while_running(tournament: Tournament) -> NextStep:
    if first := draft_rounds(tournament).first():
        return NextStep("publish", _check_the_draw(first))
    ready = tournament.pairings.ready()
    if disputed := disputed_tables(tournament):
        phrase = say("Settle the disputed result at table %(table)s.", table=disputed[0].number)
        return NextStep("settle_dispute", phrase)
    if with_tiles := ready.filter(play=Play.TABLE).count():
        phrase = say("Enter the results: %(count)s still to come.", count=with_tiles)
        return NextStep("enter_results", phrase)
    if online := ready.count():
        return NextStep(
            "watch", say("Wait for the online matches: %(count)s in play.", count=online)
        )
    if tournament.due_at is None:
        phrase = say("Too few are checked in for a round. Check people in, or close the event.")
        return NextStep("check_in", phrase)
    return NextStep("drawing", say("The next round is being drawn."))
