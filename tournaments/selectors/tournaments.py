"""Which tournaments a caller may read, and where each one has got to."""

from uuid import UUID

from django.db.models import F, QuerySet, UUIDField
from django.db.models.functions import Coalesce

from games.base.phrases import say
from games.base.refusals import NotFound
from games.prepared import Blank, Prepared
from tournaments.accounts.callers import Caller
from tournaments.clubs.selectors import organised_clubs, readable_clubs
from tournaments.formats import STAGE_MINUTES
from tournaments.models import Pairing, Round, Stage, Tournament

WHEN = Coalesce("starts_at", "started_at", "finished_at")
_BY_ID = Prepared(Tournament.objects.filter(id=Blank("tournament", UUIDField())))


def readable_tournaments(caller: Caller) -> QuerySet[Tournament]:
    """Newest first."""
    readable = Tournament.objects.filter(club__in=readable_clubs(caller))
    return readable.select_related("club").order_by("-created_at", "id")


def organised_tournaments(caller: Caller) -> QuerySet[Tournament]:
    return readable_tournaments(caller).filter(club__in=organised_clubs(caller))


def latest_first(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    """By the time announced, or else the time begun. Those that have neither come first."""
    return tournaments.order_by(WHEN.desc(nulls_first=True), "-created_at", "id")


def coming_up(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    """Those that have not started, soonest first."""
    waiting = tournaments.filter(status=Tournament.Status.REGISTRATION)
    return waiting.order_by(F("starts_at").asc(nulls_last=True), "-created_at", "id")


def get_tournament(caller: Caller, tournament_id: UUID) -> Tournament:
    tournament = readable_tournaments(caller).filter(id=tournament_id).first()
    if tournament is None:
        raise no_such_tournament()
    return tournament


def tournament_by_id(tournament_id: UUID) -> Tournament | None:
    """Whoever asks. For those whose rights are already known."""
    return _BY_ID.first(tournament=tournament_id)


def no_such_tournament() -> NotFound:
    return NotFound("not_found", say("There is no such tournament."))


def tournament_for_sign_up(key: str) -> Tournament:
    """The tournament with this sign-up key. The key is the permission, even in a private club."""
    tournament = Tournament.objects.select_related("club").filter(sign_up_key=key).first()
    if tournament is None:
        raise NotFound("not_found", say("This sign-up link is closed. Ask the organiser."))
    return tournament


def tournament_of_link(key: str) -> Tournament:
    """Like `tournament_for_sign_up`, for a link that may since have been closed."""
    closed = Tournament.objects.select_related("club").filter(closed_links__key=key).first()
    return closed or tournament_for_sign_up(key)


def get_stage(tournament: Tournament, number: int) -> Stage:
    stage = tournament.stages.filter(number=number).first()
    if stage is None:
        raise NotFound("not_found", say("There is no stage %(number)s.", number=number))
    return stage


def round_minutes(tournament: Tournament, stage: Stage) -> int | None:
    return stage.plan[STAGE_MINUTES] or tournament.round_minutes


def published_rounds(tournament: Tournament) -> QuerySet[Round]:
    """In the order of play."""
    rounds = tournament.rounds.filter(status=Round.Status.PUBLISHED)
    return rounds.select_related("stage").order_by("stage__number", "number")


def draft_rounds(tournament: Tournament) -> QuerySet[Round]:
    """One round, or all the rounds of a knockout, or none."""
    rounds = tournament.rounds.filter(status=Round.Status.DRAFT)
    return rounds.select_related("stage").order_by("number")


def get_round(tournament: Tournament, stage: int, number: int) -> Round:
    found = published_rounds(tournament).filter(stage__number=stage, number=number).first()
    if found is None:
        raise NotFound(
            "not_found",
            say("Stage %(stage)s has no published round %(round)s.", stage=stage, round=number),
        )
    return found


def current_round(tournament: Tournament) -> Round | None:
    """The earliest round of the latest stage with a table in play, or else the last one played."""
    rounds = published_rounds(tournament)
    pairings = Pairing.objects.filter(tournament=tournament)
    in_play = rounds.filter(id__in=pairings.filter(status=Pairing.Status.READY).values("round"))
    reached = pairings.exclude(status__in=[Pairing.Status.UNUSED, Pairing.Status.WAITING])
    # A consolation can end in byes, after the final.
    reached = reached.exclude(status=Pairing.Status.BYE, key__gt="", round__number__gt=1)
    used = rounds.filter(id__in=reached.values("round"))
    return in_play.order_by("-stage__number", "number").first() or used.last()


def current_stage(tournament: Tournament) -> Stage:
    """The latest stage with a published round, or the first."""
    latest = published_rounds(tournament).last()
    return latest.stage if latest else get_stage(tournament, 1)


def has_open_tables(tournament: Tournament) -> bool:
    return Pairing.objects.filter(tournament=tournament).ready().exists()
