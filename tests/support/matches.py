"""Short ways to start and play matches in process."""

from datetime import timedelta

from django.db.models import F

from games.models import Match


def start(cast, *players, rules=None, **terms):
    """A friendly match's address. By default Ada leads against Ben, with any tile."""
    players = players or (cast.ada.player, cast.ben.player)
    body = {
        "club": cast.club.slug,
        "rules": rules or {"preset": "draw", "first_lead": "free"},
        "seats": [str(player.id) for player in players],
    }
    answer = cast.organiser.post("matches/", body | terms)
    assert answer.status_code == 201, answer.content
    return f"matches/{answer.json()['id']}/"


def row(match):
    return Match.objects.get(id=match.split("/")[1])


def legal_move(actor, match):
    view = actor.get(match).json()
    moves = [move for move in view["you"]["legal_moves"] if move["action"] != "muggins"]
    return moves[0] | {"seq": view["seq"]}


def move(actor, match):
    answer = actor.post(match + "moves/", legal_move(actor, match))
    assert answer.status_code == 201, answer.content
    return answer.json()


def play_until(done, match, *actors):
    """Each seat's actor moves in turn until `done(view)`."""
    view = actors[0].get(match).json()
    while not done(view):
        view = move(actors[view["turn"]], match)
    return view


def wait(seconds):
    """Let time pass, by moving every match's moments back."""
    moments = ("deadline", "due_at", "leased_until", "grace_ends_at")
    Match.objects.update(**{name: F(name) - timedelta(seconds=seconds) for name in moments})
