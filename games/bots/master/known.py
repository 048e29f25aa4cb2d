"""The rules that the master has a network for."""

from functools import lru_cache

from games.engine import Rules, load_rules, rules_json

SEATS = {"partnership": 4, "block": 2, "draw": 2, "all-fives": 2, "fives-and-threes": 2}
"""The presets that have a network, and the table that each was learned at."""

FREE_OPTIONS = ("target", "first_lead", "later_leads")
"""The house rules that a network serves for. Every other option must be as its preset has it."""


@lru_cache(maxsize=64)
def network_for(rules: Rules, seats: int) -> str | None:
    """The preset whose network has learned these rules, whichever preset they began as."""
    wanted = _fixed(rules, seats)
    learned = ((name, _fixed(load_rules({"preset": name}), SEATS[name])) for name in SEATS)
    return next((name for name, fixed in learned if fixed == wanted), None)


def _fixed(rules: Rules, seats: int) -> tuple[object, ...]:
    options = rules_json(rules.for_seats(seats)) | dict.fromkeys(("preset", *FREE_OPTIONS))
    return type(rules), seats, options
