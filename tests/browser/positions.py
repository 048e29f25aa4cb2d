"""Positions that the engine reaches by random play, as the views that a page would be sent."""

from random import Random

from games import engine

NAMES = ["Ada", "Benedikte", "Carmen", "Dag", "Eusebio", "Frida", "Gus", "Hilde", "Inés", "Jon"]


def views_of_a_hand(rules, seats, seed):
    """Seat 0's view after the deal and after each move of one hand."""
    rng = Random(seed)
    state = engine.new_match(engine.resolve_rules(rules, seats), seats)
    command = engine.Deal(rng.randbytes(32))
    while True:
        for event in engine.decide(state, command):
            state = engine.evolve(state, event)
        yield named(engine.view(state, 0))
        if state.hand is None:
            return
        command = rng.choice(engine.legal_moves(state, state.turn))


def laid(view):
    """Every tile on the table."""
    line = view["line"]
    arms = (arm for end, arm in line.items() if end != "centre")
    return [*filter(None, [line["centre"]]), *(tile for arm in arms for tile in arm)]


def named(view, names=NAMES):
    seats = [
        seat | {"name": name, "display_name": name, "bot": None}
        for seat, name in zip(view["seats"], names, strict=False)
    ]
    return view | {"seats": seats}
