"""The table, where a match is played and watched, and its replay."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import engine
from games.base.phrases import say
from games.base.refusals import NotFound
from games.clock import TIMEOUTS_TO_FORFEIT
from games.models import Match
from games.review import has_review
from games.selectors import rules_of
from games.wording import words
from tournaments.clubs.identity import CallerRequest
from tournaments.matches import selectors
from tournaments.matches.frames import hand_frames, name_seats
from tournaments.matches.review_page import review_context
from tournaments.matches.services import reading

Page = Callable[[CallerRequest, UUID], HttpResponse]

PAGE_RULES = {"hands", "target", "partners", "draw", "exact_target", "lead_word", "blocked_winner"}


def _suggests_signing_in(page: Page) -> Page:
    """Tell someone who is signed out that this may be why they cannot see a match."""

    @wraps(page)
    def guarded(request: CallerRequest, match_id: UUID) -> HttpResponse:
        caller = request.caller
        if caller.is_known or selectors.readable_matches(caller).filter(id=match_id).exists():
            return page(request, match_id)
        return render(request, "matches/signed_out.html", status=404)

    return guarded


@require_safe
@never_cache  # It holds a player's tiles, and the time that the move clock is set by.
@_suggests_signing_in
def table(request: CallerRequest, match_id: UUID) -> HttpResponse:
    view = reading.match_view(request.caller, match_id)
    match = selectors.get_match(request.caller, match_id)
    context = _room(match, view) | {
        "view": view,
        "constants": _constants(match, view),
        "has_review": has_review(rules_of(match), match.seats),
        "now": timezone.now(),
        "most_timeouts": TIMEOUTS_TO_FORFEIT,
    }
    return render(request, "matches/table.html", context)


@require_safe
@_suggests_signing_in
def replay(request: CallerRequest, match_id: UUID) -> HttpResponse:
    record = selectors.match_record(request.caller, match_id)
    if not record["hands"]:
        return redirect("table", match_id)
    numbers = range(1, len(record["hands"]) + 1)
    number = _hand_number(request.GET.get("hand", "1"), numbers)
    view = reading.match_view(request.caller, match_id)
    frames = hand_frames(record, number - 1)
    match = selectors.get_match(request.caller, match_id)
    tables, seat = selectors.holders_by_hand(match), view["you"] and view["you"]["seat"]
    name_seats(frames, tables[number - 1])
    context = _room(match, view) | {
        "match_id": match_id,
        "number": number,
        "numbers": numbers,
        "review": review_context(match, tables, seat, number - 1, frames),
        "deal": record["hands"][number - 1],
        "hand": {"rules": view["rules"] | _constants(match, view), "frames": frames},
    }
    return render(request, "matches/replay.html", context)


def _room(match: Match, view: dict[str, Any]) -> dict[str, Any]:
    rules = rules_of(match)
    held = getattr(match, "in_series", match)
    return {
        "club": match.hosting.club,
        "pairing": getattr(held, "pairing", None),  # a friendly has none
        "names": [seat["display_name"] for seat in view["seats"]],
        "game": words(rules.name),
        "rules": rules,
        "rule_sentences": [words(phrase) for phrase in engine.describe_rules(rules)],
    }


def _constants(match: Match, view: dict[str, Any]) -> dict[str, Any]:
    """The rules that the page needs and a view leaves out, where they are not a game's options."""
    rules = rules_of(match)
    missing = PAGE_RULES - view["rules"].keys()
    return {name: getattr(rules, name) for name in missing if hasattr(rules, name)}


def _hand_number(asked: str, numbers: range) -> int:
    if asked not in map(str, numbers):
        phrase = say("There is no such hand. The replay has hands 1 to %(last)s.", last=numbers[-1])
        raise NotFound("not_found", phrase)
    return int(asked)
