"""The front page, and a club's page."""

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.models import LIVE
from tournaments.accounts.callers import Caller
from tournaments.clubs.identity import CallerRequest
from tournaments.clubs.models import Club
from tournaments.clubs.selectors import (
    alphabetical,
    get_club,
    is_member,
    is_organiser,
    own_players,
    readable_clubs,
)
from tournaments.matches.selectors import club_matches
from tournaments.models import Entry, Tournament
from tournaments.offers.selectors import open_offers
from tournaments.presenters.query_string import asked_page
from tournaments.seasons.presenters.club import highlights
from tournaments.selectors import coming_up, latest_first, readable_tournaments
from tournaments.services import takes_sign_ups
from tournaments.web.live import Watch, render_live

POLL_SECONDS = 30
ON_THE_FRONT = 24
MOST_TABLES = 50
FINISHED_SHOWN = 50


@require_safe
@never_cache
def front(request: CallerRequest) -> HttpResponse:
    clubs = alphabetical(readable_clubs(request.caller).filter(archived=False))
    events = _with_fields(readable_tournaments(request.caller).filter(club__archived=False))
    context = {
        "running": events.filter(status=Tournament.Status.RUNNING)[:ON_THE_FRONT],
        "page": asked_page(request, clubs),
    }
    return render_live(request, "web/front.html", Watch(poll=POLL_SECONDS), context)


@require_safe
@never_cache
def club(request: CallerRequest, slug: str) -> HttpResponse:
    club = get_club(request.caller, slug)
    events = _with_fields(readable_tournaments(request.caller).filter(club=club))
    running = list(events.filter(status=Tournament.Status.RUNNING))
    coming = list(coming_up(events))
    finished = events.filter(status=Tournament.Status.FINISHED)
    context = {
        "club": club,
        "organises": is_organiser(request.caller, club.id),
        "tables": _friendly_tables(request.caller, club),
        "running": running,
        "coming": coming,
        "signing_up": list(filter(takes_sign_ups, running + coming)),
        "highlights": highlights(club),
        "page": asked_page(request, finished, FINISHED_SHOWN),
    }
    nearest = next(iter(running + coming), None)
    watch = Watch.of(nearest, POLL_SECONDS) if nearest else Watch(poll=POLL_SECONDS)
    return render_live(request, "web/club.html", watch, context)


def _friendly_tables(caller: Caller, club: Club) -> dict[str, object] | None:
    if not (caller.is_known and is_member(caller, club.id)):
        return None
    live = club_matches(caller, club).filter(status__in=LIVE, hosting__friendly=True)
    return {
        "may_offer": own_players(caller).filter(club=club).exists(),
        "offers": open_offers(caller, club)[:MOST_TABLES],
        "live": live[:MOST_TABLES],
    }


def _with_fields(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    """A subquery, since a join would count the entries of all the years for one page of events."""
    counts = Q(tournament__started_at=None, withdrawn=False) | Q(berths__stage__number=1)
    entries = Entry.objects.filter(counts, tournament=OuterRef("id")).order_by()
    field = Coalesce(
        Subquery(entries.values("tournament").annotate(all=Count("*")).values("all")), 0
    )
    return latest_first(tournaments.annotate(field=field))
