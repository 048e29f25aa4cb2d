"""Which round, stage or page an address asks for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from django.http import Http404, HttpRequest

from tournaments import selectors
from tournaments.models import Round, Stage, Tournament

PAGE_SIZE = 250
Item = TypeVar("Item")


@dataclass(frozen=True)
class Page(Generic[Item]):
    items: Sequence[Item]
    previous: int | None
    next: int | None


def asked_number(request: HttpRequest, name: str) -> int | None:
    text = request.GET.get(name)
    if text is None:
        return None
    if not (text.isascii() and text.isdigit() and len(text) <= 4 and int(text)):
        raise Http404
    return int(text)


def asked_page(request: HttpRequest, read: Callable[[slice], Sequence[Item]]) -> Page[Item]:
    number = asked_number(request, "page") or 1
    items = read(slice((number - 1) * PAGE_SIZE, number * PAGE_SIZE + 1))
    following = number + 1 if len(items) > PAGE_SIZE else None
    return Page(items[:PAGE_SIZE], number - 1 or None, following)


def asked_stage(request: HttpRequest, tournament: Tournament) -> Stage | None:
    number = asked_number(request, "stage")
    return selectors.get_stage(tournament, number) if number else None


def asked_round(request: HttpRequest, tournament: Tournament) -> Round | None:
    """A published round: by default the one in play. None until there is one."""
    number = asked_number(request, "round")
    if number is None:
        return selectors.current_round(tournament)
    stage = asked_stage(request, tournament) or selectors.current_stage(tournament)
    return selectors.get_round(tournament, stage.number, number)


def asked_knockout(request: HttpRequest, tournament: Tournament) -> Stage | None:
    """By default the latest knockout that has begun, or else the first that is planned."""
    if stage := asked_stage(request, tournament):
        return stage if stage.is_knockout else None
    knockouts = [stage for stage in tournament.stages.all() if stage.is_knockout]
    reached = selectors.current_stage(tournament).number
    begun = [stage for stage in knockouts if stage.number <= reached]
    return begun[-1] if begun else next(iter(knockouts), None)
