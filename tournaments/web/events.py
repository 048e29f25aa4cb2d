"""A tournament's public pages."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from hashlib import sha256
from typing import Any
from uuid import UUID

from django.conf import settings
from django.core.cache.backends.locmem import LocMemCache
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import get_language, gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournaments import selectors, services
from tournaments.clubs.identity import CallerRequest
from tournaments.clubs.selectors import is_organiser
from tournaments.models import Pairing, Result, Round, Tournament
from tournaments.presenters import query_string, seating
from tournaments.presenters.bracket_pictures import bracket_parts, pictures_of
from tournaments.presenters.clocks import clocks_of
from tournaments.presenters.leagues.tables import has_table
from tournaments.presenters.qr import qr_code
from tournaments.presenters.rulebook import game_title, rulebook
from tournaments.presenters.standings import Ranking, group_tables, rank_table
from tournaments.presenters.standings_lists import asked_standings, lists_on_offer
from tournaments.selectors import Cell, own_events
from tournaments.selectors.latest import Latest
from tournaments.selectors.rounds import in_hall_order
from tournaments.web.leagues import listings
from tournaments.web.live import Watch, is_refetch, render_live

Context = dict[str, Any]
Reader = Callable[[HttpRequest, Tournament], Context]
Drawer = Callable[[HttpRequest, Tournament], HttpResponse]

PARTS_OF_A_BRACKET = 24  # on one page
MATCHES_KEPT = 20_000
LEAST_PACE_OF_A_CROWD = 5

# A change sends every listener back for the same text, so it is made once.
_refetched = LocMemCache("refetched", {"TIMEOUT": 5, "OPTIONS": {"MAX_ENTRIES": 50}})
_brackets = Latest[list[Cell]](MATCHES_KEPT)


def public_page(read: Reader) -> Callable[..., HttpResponse]:
    """Make a view of a function that gives its context. That is the same for every visitor.

    The function's name is that of its tab, and of its template unless the context has a `template`.
    """

    def draw(request: HttpRequest, tournament: Tournament, **context: object) -> HttpResponse:
        context |= _heading(tournament) | read(request, tournament) | {"tab": read.__name__}
        template = context.get("template", f"web/{read.__name__}.html")
        return render_live(request, str(template), Watch.of(tournament), context)

    @require_safe
    @never_cache
    def page(request: CallerRequest, tournament_id: UUID, **_route: object) -> HttpResponse:
        tournament = selectors.get_tournament(request.caller, tournament_id)
        if not is_refetch(request):
            return draw(
                request,
                tournament,
                organises=is_organiser(request.caller, tournament.club_id),
                own_entry=partial(own_events.own_entry_number, request.caller, tournament),
            )
        return HttpResponse(_drawn_once(request, tournament, draw))

    return page


def _drawn_once(request: HttpRequest, tournament: Tournament, draw: Drawer) -> bytes:
    """A large event has news every second, so its pages may be some moments behind the tables."""
    page = (request.get_full_path(), get_language(), tournament.club.names_revision)
    exact, recent = (
        sha256(repr((page, state)).encode()).hexdigest()
        for state in (tournament.revision, ("since", tournament.general_revision))
    )
    content: bytes | None = _refetched.get(exact) or _refetched.get(recent)
    if content is None:
        content = draw(request, tournament).content
        is_large = Watch.of(tournament).pace >= LEAST_PACE_OF_A_CROWD
        _refetched.set(recent if is_large else exact, content)
    return content


def _heading(tournament: Tournament) -> Context:
    stages = list(tournament.stages.all())
    return {
        "tournament": tournament,
        "game": game_title(tournament.rules),
        "stages": stages,
        "takes_sign_ups": services.takes_sign_ups(tournament),
        "knockouts": [stage for stage in stages if stage.is_knockout],
        "winners": selectors.winners(tournament),
    }


@public_page
def pairings(request: HttpRequest, tournament: Tournament) -> Context:
    if tournament.is_league:
        return listings.fixture_list(request, tournament)
    shown = query_string.asked_rounds(request, tournament)
    if not shown:
        return {"page": query_string.asked_page(request, _entrants(tournament))}
    published = selectors.published_pairings(tournament)
    own = in_hall_order(selectors.pairings_of(shown))
    page = query_string.asked_page(request, range(own.count()))
    ready = own.filter(status=Pairing.Status.READY).order_by().values_list("round")
    in_play = dict(ready.annotate(Count("id")))
    sheets = selectors.sheets_of(shown, own[query_string.rows_of(page)])
    return {
        "shown": shown,
        "rounds": selectors.published_rounds(tournament).filter(id__in=published.values("round")),
        "page": page,
        "sheets": [(sheet, in_play.get(sheet.round.id, 0)) for sheet in sheets],
        "is_long": sum(len(sheet.tables) for sheet in sheets) > 6,
    }


def _entrants(tournament: Tournament) -> list[selectors.Entrant]:
    return [entry for entry in selectors.entrants(tournament) if not entry.withdrawn]


@public_page
def bracket(request: HttpRequest, tournament: Tournament) -> Context:
    stage = query_string.asked_knockout(request, tournament)
    if stage is None:
        raise Http404
    version = (tournament.standings_revision, tournament.club.names_revision)
    cells = _brackets.get(stage.id, version, lambda: selectors.bracket(stage))
    page = query_string.asked_page(request, bracket_parts(cells), PARTS_OF_A_BRACKET)
    return {"stage": stage, "page": page, "figures": pictures_of(page, cells, _match_address)}


def _match_address(cell: Cell) -> str | None:
    table = cell.table
    if table.starts_at or table.card:
        return reverse("fixture", args=[table.id])
    page = "table" if table.is_open else "replay"
    return reverse(page, args=[table.match_id]) if table.match_id else None


@public_page
def standings(request: HttpRequest, tournament: Tournament) -> Context:
    asked = query_string.asked_stage(request, tournament)
    reached = selectors.current_stage(tournament)
    context: Context = {"stage": asked, "reached": reached.number}
    if has_table(tournament, asked or reached):
        return context | listings.table(tournament, asked or reached)
    return context | lists_on_offer(tournament) | asked_standings(request, tournament, asked)


@public_page
def rules(request: HttpRequest, tournament: Tournament) -> Context:
    return {"chapters": rulebook(tournament)}


@public_page
def projector(request: HttpRequest, tournament: Tournament) -> Context:
    rounds = query_string.asked_rounds(request, tournament)
    address = settings.SITE_URL + reverse("tournament", args=[tournament.id])
    code = None if tournament.club.private else qr_code(address, gettext("Follow on your phone"))
    shown = _on_the_wall(tournament, rounds) if rounds else _waiting(tournament)
    return shown | {"code": code, "links_names": False}


def _on_the_wall(tournament: Tournament, rounds: list[Round]) -> Context:
    sheets = selectors.sheets_of(rounds)
    in_play = [sheet for sheet in sheets if sheet.missing]
    return {
        "sheets": sheets,
        "in_play": in_play,
        "clocks": clocks_of(table for sheet in in_play for table in sheet.tables),
        "tables": sum(len(sheet.missing) for sheet in in_play),
        "sittings": seating.still_to_play(in_play),
        "rankings": _rankings_so_far(tournament),
    }


def _rankings_so_far(tournament: Tournament) -> list[Ranking]:
    """None until a table has a result, since they would be all zeros and byes."""
    kinds = (Result.Kind.PLAYED, Result.Kind.FORFEIT)
    if not selectors.published_pairings(tournament).filter(result__kind__in=kinds).exists():
        return []
    if groups := group_tables(tournament, selectors.current_stage(tournament)):
        return groups
    rows = selectors.standings_slice(tournament, None, slice(2 * query_string.PAGE_SIZE))
    if all(row.metrics for row in rows):
        return [rank_table(tournament.club, rows)]
    # A knockout has no metrics to fill columns with, and no record for those yet to play.
    played = [row for row in rows if row.wins or row.losses]
    return [replace(rank_table(tournament.club, played), columns=[])]


def _waiting(tournament: Tournament) -> Context:
    return {"entrants": _entrants(tournament)}
