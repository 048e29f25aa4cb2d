"""The front page, and a club's page."""

from django.db.models import Count, Q, QuerySet
from django.http import HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournaments.clubs.identity import CallerRequest
from tournaments.clubs.selectors import alphabetical, get_club, is_organiser, readable_clubs
from tournaments.models import Tournament
from tournaments.presenters.query_string import asked_page
from tournaments.seasons.presenters.club import highlights
from tournaments.selectors import coming_up, latest_first, readable_tournaments
from tournaments.web.live import Watch, render_live

POLL_SECONDS = 30
ON_THE_FRONT = 24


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
        "running": running,
        "coming": coming,
        "highlights": highlights(club),
        "page": asked_page(request, finished),
    }
    nearest = next(iter(running + coming), None)
    watch = Watch.of(nearest, POLL_SECONDS) if nearest else Watch(poll=POLL_SECONDS)
    return render_live(request, "web/club.html", watch, context)


def _with_fields(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    field = Count("entries", filter=Q(entries__withdrawn=False))
    return latest_first(tournaments.annotate(field=field))
