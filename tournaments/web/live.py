"""Pages that keep themselves up to date. web/live.js asks again for the part that changes."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from tournaments.models import Tournament
from tournaments.selectors.entries import entry_count

# However large the field, its phones together ask for about this many pages a second at most.
PAGES_A_SECOND = 40
REFETCH = "Boneyard-Refetch"


@dataclass(frozen=True, slots=True)
class Watch:
    """What a page listens to. `poll` is the seconds between looks for what no stream tells."""

    stream: str = ""
    revision: int | None = None
    pace: int = 1
    poll: int | None = None

    @classmethod
    def of(cls, tournament: Tournament, poll: int | None = None) -> "Watch":
        pace = 1 + entry_count(tournament) * tournament.entry_size // PAGES_A_SECOND
        return cls(f"tournaments/{tournament.id}/stream/", tournament.revision, min(pace, 30), poll)


def is_refetch(request: HttpRequest) -> bool:
    return REFETCH in request.headers


def render_live(
    request: HttpRequest, template: str, watch: Watch, context: Mapping[str, Any]
) -> HttpResponse:
    frame = "web/_refetched.html" if is_refetch(request) else "base.html"
    shared = {"frame": frame, "watch": watch, "now": timezone.now(), "links_names": True}
    return render(request, template, {**shared, **context})
