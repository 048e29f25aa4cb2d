"""Who goes up and down between one season and the next."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from games.base.phrases import say
from games.base.refusals import AgainstRules
from tournaments.pairing.draws import E


def next_divisions(tables: Mapping[int, Sequence[E]], places: int) -> dict[E, int]:
    """Each team's division next season, from each division's teams with the best first."""
    division_of = {team: number for number, teams in tables.items() for team in teams}
    numbers = sorted(tables)
    for number in numbers:
        neighbours = (number != numbers[0]) + (number != numbers[-1])
        if len(tables[number]) < places * neighbours:
            raise _too_many(number, len(tables[number]), places)
    for upper, lower in pairwise(numbers if places else ()):
        division_of |= dict.fromkeys(tables[upper][-places:], lower)
        division_of |= dict.fromkeys(tables[lower][:places], upper)
    return division_of


def _too_many(division: int, teams: int, places: int) -> AgainstRules:
    phrase = say(
        "Division %(division)s has too few teams (%(teams)s) for %(places)s up and %(places)s "
        "down. Promote fewer.",
        division=division,
        teams=teams,
        places=places,
    )
    return AgainstRules("too_many_promoted", phrase)
