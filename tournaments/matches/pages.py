"""The table, where a match is played and watched, and its replay."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import engine
from games.base.phrases import say
from games.base.refusals import NotFound
from tournaments.clubs.identity import CallerRequest
from tournaments.matches import selectors
from tournaments.matches.frames import hand_frames


@require_safe
@never_cache  # It holds a player's tiles, and the time that the move clock is set by.
def table(request: CallerRequest, match_id: UUID) -> HttpResponse:
    view = selectors.match_view(request.caller, match_id)
    context = _room(request, view) | {"view": view, "now": timezone.now()}
    return render(request, "matches/table.html", context)


@require_safe
def replay(request: CallerRequest, match_id: UUID) -> HttpResponse:
    record = selectors.match_record(request.caller, match_id)
    if not record["hands"]:
        return redirect("table", match_id)
    numbers = range(1, len(record["hands"]) + 1)
    number = _hand_number(request.GET.get("hand", "1"), numbers)
    view = selectors.match_view(request.caller, match_id)
    seats = [{key: seat[key] for key in ("name", "bot", "side")} for seat in view["seats"]]
    context = _room(request, view) | {
        "match_id": match_id,
        "number": number,
        "numbers": numbers,
        "deal": record["hands"][number - 1],
        "hand": {"rules": view["rules"], "seats": seats, "frames": hand_frames(record, number - 1)},
    }
    return render(request, "matches/replay.html", context)


def _room(request: CallerRequest, view: dict[str, Any]) -> dict[str, Any]:
    rules = engine.load_rules(view["rules"])
    match = selectors.get_match(request.caller, view["id"])
    return {
        "club": match.hosting.club,
        "pairing": getattr(match, "pairing", None),  # a friendly has none
        "names": [seat["name"] for seat in view["seats"]],
        "game": rules.name.render(gettext),
        "rules": rules,
        "rule_sentences": [phrase.render(gettext) for phrase in engine.describe_rules(rules)],
    }


def _hand_number(asked: str, numbers: range) -> int:
    if asked not in map(str, numbers):
        phrase = say("There is no such hand. The replay has hands 1 to %(last)s.", last=numbers[-1])
        raise NotFound("not_found", phrase)
    return int(asked)
