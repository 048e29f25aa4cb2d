"""Real matches of the games that the master has learned."""

from random import Random

from games.bots.master.game import game_for
from games.bots.master.known import SEATS
from games.bots.simple import RandomBot
from games.engine import Deal, decide, evolve, load_rules, new_match, parse_move, view

GAMES = list(SEATS)


def game_of(preset, **options):
    return game_for(load_rules({"preset": preset, **options}), SEATS[preset])


def after(state, command):
    for event in decide(state, command):
        state = evolve(state, event)
    return state


def states_of(preset, seed, bots=None, **options):
    """Every state of one match that has a seat in turn, and then the last. Bots go by side."""
    rng, bots = Random(seed), bots or [RandomBot()] * 2
    state = new_match(load_rules({"preset": preset, **options}), SEATS[preset])
    while not state.is_over:
        if state.needs_deal:
            state = after(state, Deal(rng.randbytes(32)))
        yield state
        move = bots[state.turn % 2].choose(view(state, state.turn), rng)
        state = after(state, parse_move(move, state.turn))
    yield state
