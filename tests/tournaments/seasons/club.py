"""A club's history as its API tells it, with players by name."""

from datetime import datetime

from tests.support.work import settle
from tests.tournaments.services.event import BLOCK, Event, swiss
from tournaments import services
from tournaments.seasons import audit


def night(cast, day, players, rounds=1, rules=BLOCK, stage=None, **settings):
    """A running event of these players, who are seeded in this order."""
    when = datetime.fromisoformat(f"2026-{day}")
    event = Event(cast, 0, stage or swiss(rounds), rules=rules, starts_at=when, **settings)
    known = {player.name: player for player in cast.club.players.all()}
    for seed, names in enumerate(players.split(), start=1):
        ids = [(known.get(name) or cast.player(name)).id for name in names.split("&")]
        event.entries[seed] = event.do(services.add_entry, event.tournament, ids, seed).id
    return event.start()


def duel(cast, day, players, scores=(100, 40), **settings):
    event = night(cast, day, players, **settings)
    event.beat(1, 2, scores)
    return event


def listed(cast, path):
    answer = cast.organiser.get(path)
    assert answer.status_code == 200, answer.content
    return answer.json()["results"]


def ratings(cast, slug="harbour"):
    return {row["name"]: row["rating"] for row in listed(cast, f"clubs/{slug}/ratings/")}


def id_of(cast, name):
    return cast.club.players.get(name=name).id


def history(cast, name):
    rows = listed(cast, f"players/{id_of(cast, name)}/history/")
    return [(row["date"], row["place"], row["wins"]) for row in rows]


def versus(cast, one, other):
    answer = cast.stranger.get(f"players/{id_of(cast, one)}/versus/{id_of(cast, other)}/").json()
    return [tuple(answer[key].values()) for key in ("against", "together")]


def totals(cast, season):
    rows = listed(cast, f"seasons/{season}/standings/")
    return [(row["place"], row["name"], row["total"]) for row in rows]


def new_season(cast, **terms):
    answer = cast.organiser.post(
        "clubs/harbour/seasons/", {"name": "2026", "points": "wins"} | terms
    )
    assert answer.status_code == 201, answer.content
    return answer.json()["id"]


def verified(club):
    settle()
    return audit.differences(club) == []
