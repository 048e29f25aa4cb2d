"""The rules for scores that people type in."""

from collections.abc import Collection, Sequence

from games.base.phrases import Phrase, say
from games.base.refusals import AgainstRules, Malformed
from games.engine import Rules
from games.engine.rules import totals_of
from tournaments.standings.results import E, Scoring, TableResult

MAX_SCORE = 9_999


def check_scores(
    scores: Sequence[int], game: Rules, *, sides: int, allow_tie: bool = True
) -> tuple[int, ...]:
    """The places that entered scores give, even below the target, or a refusal."""
    if len(scores) != sides:
        raise Malformed(
            "invalid_scores",
            say("This table has %(sides)s sides. Enter one score for each.", sides=sides),
        )
    for score in scores:
        _check_score(score)
    places = game.places_by_totals(scores)
    if not allow_tie and places.count(1) > 1:
        raise AgainstRules(
            "tie_not_allowed",
            say("A knockout match cannot end level. Play another hand, then enter the totals."),
        )
    return places


def _check_score(score: int) -> None:
    if score < 0:
        raise Malformed(
            "invalid_scores",
            say(
                "%(score)s is negative, and a score cannot be. To take points off, give a penalty.",
                score=score,
            ),
        )
    if score > MAX_SCORE:
        raise Malformed(
            "invalid_scores",
            say("A score can be at most %(limit)s. Check the sheet.", limit=MAX_SCORE),
        )


def likely_slips(
    scores: Sequence[int], scoring: Scoring, *, played_out: bool = False
) -> list[Phrase]:
    """Reasons to ask again before accepting scores that are allowed but unlikely.

    A match that was `played_out`, and not stopped by time, must have reached its target.
    """
    target = scoring.target
    if target is None:
        return []
    if played_out and max(scores) < target:
        return [
            say(
                "Nobody has reached the target of %(target)s, and time has not been called.",
                target=target,
            )
        ]
    if scoring.low_wins:
        return []
    slips = [
        say("%(score)s is more than twice the target of %(target)s.", score=score, target=target)
        for score in dict.fromkeys(scores)
        if score > 2 * target
    ]
    if sum(score >= target for score in scores) > 1:
        slips.append(say("More than one side has reached the target of %(target)s.", target=target))
    return slips


def against_the_ending(scores: Sequence[int], game: Rules, *, played_out: bool) -> list[Phrase]:
    """Reasons to ask again about totals that the game's own way of ending cannot give."""
    top, target = max(scores), game.target
    steps_up = game.exact_target or game.hand_worth([]) is not None
    if target and steps_up and top > target:
        return [say("In this game nobody can pass the target of %(target)s.", target=target)]
    if game.sheet_row([], scores) != tuple(scores):
        return [say("Every side has a point, so these scores would have been wiped.")]
    if played_out and game.needs_winner and scores.count(top) > 1:
        return [say("First place is tied, and in this game another hand is then played.")]
    return []


def check_hand(points: Sequence[int], game: Rules, sheet: Sequence[Sequence[int]]) -> None:
    """Refuse what the sides cannot have won in the hand that follows `sheet`."""
    worth = game.hand_worth(sheet)
    if worth is not None and [each for each in points if each] not in ([], [worth]):
        raise AgainstRules(
            "impossible_hand",
            say("This hand scores %(points)s for its winner, and 0 for the rest.", points=worth),
        )
    if not (game.exact_target and game.target):
        return
    totals = totals_of([*sheet, points])
    if max(totals) > game.target:
        raise AgainstRules(
            "impossible_hand",
            say(
                "That makes %(total)s, and the target of %(target)s must be hit exactly. "
                "Leave out any play that went past it.",
                total=max(totals),
                target=game.target,
            ),
        )
    if totals.count(game.target) > 1:
        raise AgainstRules(
            "impossible_hand",
            say("The match ends as soon as one side hits %(target)s.", target=game.target),
        )


def forfeit_result(
    round: int, sides: Sequence[Sequence[E]], absent: Collection[E], scoring: Scoring
) -> TableResult[E]:
    """A forfeit with the scores and places to record. A side with an absentee is last."""
    short = [any(entry in absent for entry in side) for side in sides]
    scores = tuple(0 if is_short else scoring.bye_score for is_short in short)
    places = tuple(max(len(sides), 2) if is_short else 1 for is_short in short)
    return TableResult(round, sides, "forfeit", scores, places, absent)


def forfeit_scores(places: Sequence[int], forfeit_score: Sequence[int]) -> list[int]:
    """By side, where the tournament has a set score for the winner and the absentee."""
    won, lost = forfeit_score
    return [won if place == 1 else lost for place in places]
