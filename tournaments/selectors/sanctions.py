"""What a penalty consists of, in words."""

from games.base.phrases import Phrase, say
from tournaments.models import Penalty

CARDS = {"yellow": say("a yellow card"), "red": say("a red card"), "black": say("a black card")}


def sanction(points: int, league_points: int = 0, card: str = "") -> Phrase:
    """Such as “a red card and a penalty of 50”, to go inside a sentence."""
    first, *others = [
        *([CARDS[card]] if card else []),
        *([say("a penalty of %(points)s", points=points)] if points else []),
        *([_deduction(league_points)] if league_points else []),
    ]
    for other in others:
        first = say("%(one)s and %(other)s", one=first, other=other)
    return first


def sanction_of(penalty: Penalty) -> Phrase:
    return sanction(penalty.points, penalty.league_points, penalty.card)


def _deduction(points: int) -> Phrase:
    return say("a deduction of %(points)s from the league points", points=points)
