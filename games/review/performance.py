"""Tells how well someone played apart from how their tiles fell."""

from collections.abc import Sequence

from games.review.shapes import DIGITS, Performance, ReviewedChoice, ReviewedHand

LEAST_LUCK = 0.01  # for a hand to count as a lucky one


def performance(
    choices: Sequence[ReviewedChoice], hands: Sequence[ReviewedHand], side: int
) -> Performance:
    """Accuracy is the share that they kept of what their own choices had at stake."""
    given_away = sum(map(cost_of, choices))
    at_stake = sum(each["plays"][0]["chance"] - each["plays"][-1]["chance"] for each in choices)
    return {
        "choices": len(choices),
        "mistakes": sum(choice["better"] is not None for choice in choices),
        "given_away": round(given_away, DIGITS),
        "accuracy": round(1 - given_away / at_stake, DIGITS) if at_stake else None,
        "luck": round(sum(luck_by_hand(hands, side)), DIGITS),
        "good_hands": good_hands(hands, side),
    }


def good_hands(hands: Sequence[ReviewedHand], side: int) -> int:
    return sum(luck > LEAST_LUCK for luck in luck_by_hand(hands, side))


def luck_by_hand(hands: Sequence[ReviewedHand], side: int) -> list[float]:
    return [-hand["luck"] if side else hand["luck"] for hand in hands]


def cost_of(choice: ReviewedChoice) -> float:
    return choice["plays"][0]["chance"] - choice["plays"][choice["played"]]["chance"]
