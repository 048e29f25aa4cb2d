"""Which round, stage or page an address asks for."""

from collections.abc import Sequence
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest

from tournaments import selectors
from tournaments.models import Round, Stage, Tournament

PAGE_SIZE = 250


def asked_number(request: HttpRequest, name: str) -> int | None:
    text = request.GET.get(name)
    if text is None:
        return None
    if not (text.isascii() and text.isdigit() and len(text) <= 4 and int(text)):
        raise Http404
    return int(text)


def asked_page(
    request: HttpRequest, rows: Sequence[Any] | QuerySet[Any], size: int = 0, name: str = "page"
) -> Page[Any]:
    """One page of `rows`, for `{% pager %}`. A number beyond the end gives the last page."""
    return Paginator(rows, size or PAGE_SIZE).get_page(asked_number(request, name) or 1)


def rows_of(page: Page[int]) -> slice:
    """For a list whose rows are built only for the page that is shown."""
    return slice(max(page.start_index() - 1, 0), page.end_index())


def asked_stage(request: HttpRequest, tournament: Tournament) -> Stage | None:
    number = asked_number(request, "stage")
    return selectors.get_stage(tournament, number) if number else None


def asked_rounds(request: HttpRequest, tournament: Tournament) -> list[Round]:
    """The published round that is named, or by default all that are in play."""
    number = asked_number(request, "round")
    if number is None:
        return selectors.rounds_in_play(tournament)
    stage = asked_stage(request, tournament) or selectors.current_stage(tournament)
    return [selectors.get_round(tournament, stage.number, number)]


def asked_knockout(request: HttpRequest, tournament: Tournament) -> Stage | None:
    """By default the latest knockout that has begun, or else the first that is planned."""
    if stage := asked_stage(request, tournament):
        return stage if stage.is_knockout else None
    knockouts = [stage for stage in tournament.stages.all() if stage.is_knockout]
    reached = selectors.current_stage(tournament).number
    begun = [stage for stage in knockouts if stage.number <= reached]
    return begun[-1] if begun else next(iter(knockouts), None)
