"""A series: two sides play until one has won most of `best_of` matches."""

from collections.abc import Sequence
from typing import TypeVar

from games.base.phrases import Phrase, say
from games.base.refusals import AgainstRules, Malformed
from games.engine import Rules
from tournaments.standings.scores import check_scores

T = TypeVar("T")
Matches = Sequence[Sequence[int]]

LENGTHS = (1, 3, 5, 7)


def wins_needed(best_of: int) -> int:
    return best_of // 2 + 1


def firsts(places: Matches) -> list[int]:
    """How many of the matches with these places each side has won."""
    return [sum(own[side] == 1 for own in places) for side in (0, 1)]


def matches_won(matches: Matches, game: Rules) -> list[int]:
    return firsts([game.places_by_totals(scores) for scores in matches])


def is_decided(won: Sequence[int], best_of: int) -> bool:
    return max(won) >= wins_needed(best_of)


def series_places(won: Sequence[int]) -> list[int]:
    """More matches won is better, even in a game where a low score wins each."""
    return [1 if own == max(won) else 2 for own in won]


def check_series(
    matches: Matches,
    game: Rules,
    best_of: int,
    *,
    may_end_early: bool = False,
    allow_tie: bool = True,
) -> list[int]:
    """The matches that each side has won, or a refusal that names the match at fault."""
    if not matches:
        raise _invalid(
            say("This table plays the best of %(count)s. Give each match's scores.", count=best_of)
        )
    won = [0, 0]
    for number, scores in enumerate(matches, start=1):
        if is_decided(won, best_of):
            raise _invalid(say("The series was won before match %(number)s.", number=number))
        places = check_scores(scores, game, sides=2)
        if places.count(1) > 1:
            phrase = say(
                "Match %(number)s is level, and in a series each needs a winner.", number=number
            )
            raise _invalid(phrase)
        won[places.index(1)] += 1
    if not (is_decided(won, best_of) or may_end_early):
        phrase = say(
            "Nobody has won %(count)s matches yet, and time has not been called.",
            count=wins_needed(best_of),
        )
        raise _invalid(phrase)
    if won[0] == won[1] and not allow_tie:
        phrase = say(
            "A knockout's series cannot end level. Play a deciding hand as its last match."
        )
        raise AgainstRules("tie_not_allowed", phrase)
    return won


def without_unplayed(boxes: Sequence[T]) -> list[T]:
    """A series' boxes, less the empty ones of the matches that were not needed."""
    used = list(boxes)
    while len(used) > 2 and all(box in (None, "") for box in used[-2:]):
        del used[-2:]
    return used


def in_pairs(typed: Sequence[int]) -> list[list[int]]:
    """Scores that were typed one after another, as matches."""
    if len(typed) % 2:
        raise _invalid(say("Give two scores for each match of the series."))
    return [list(typed[first : first + 2]) for first in range(0, len(typed), 2)]


def _invalid(phrase: Phrase) -> Malformed:
    return Malformed("invalid_scores", phrase)
