"""What the replay page shows of a review: the card with its chart, and each choice at the board."""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from games.base.refusals import Refusal
from games.models import Match
from games.review.shapes import ReviewedChoice
from games.wording import words
from tournaments.matches.frames import Frame
from tournaments.matches.review_story import (
    Moment,
    Story,
    different_plays,
    percent,
    place_of,
)
from tournaments.matches.reviewed import with_players
from tournaments.matches.selectors import Seatings
from tournaments.matches.services.reviews import existing_review

MOST_NUMBERED_HANDS = 16
_TILE_HYPHEN = re.compile(r"(?<=\d)-(?=\d)")  # where a line must not break


class Band(NamedTuple):
    """A hand's stretch of the chart. As all through the chart, these are percentages of it."""

    number: int
    left: str
    width: str
    middle: str


def review_context(
    match: Match,
    tables: Seatings,
    seat: int | None,
    hand: int,
    frames: Sequence[Frame],
) -> dict[str, Any]:
    """For `_review.html`. If there is a review, the `frames` of that hand get their part of it."""
    try:
        review = existing_review(match)
    except Refusal as refusal:
        return {"why_not": words(refusal.phrase)}
    if review is None or review.made_at is None:
        return {"asked": review is not None}
    story = Story(with_players(review, tables), tables, seat)
    chart = _Chart(story)
    for number, frame in enumerate(frames):
        frame["chart_at"] = chart.x(hand, number)
    for choice in story.review["choices"]:
        if choice["hand"] == hand:
            frames[choice["move"] + 1]["choice"] = {
                "caption": " ".join(map(words, story.caption(choice))),
                "plays": _plays(choice),
            }
    verdict, count = map(words, story.luck())
    return {
        "is_made": True,
        "names": story.names,
        "is_own": seat is not None,
        "verdict": verdict,
        "count": count,
        "line": chart.line(),
        "bands": chart.bands(),
        "numbers_hands": len(story.review["hands"]) <= MOST_NUMBERED_HANDS,
        "turning_points": [_moment(each) | chart.dot(each) for each in story.turning_points()],
        "has_choices": bool(story.own_choices()),
        "lessons": list(map(_moment, story.lessons())),
        "players": [
            each | {"accuracy": words(each["accuracy"]) if each["accuracy"] else "–"}
            for each in story.players()
        ],
    }


class _Chart:
    """The start of the match is at the left edge, and every deal and move one step further."""

    def __init__(self, story: Story) -> None:
        self.hands, self.own = story.review["hands"], story.own
        self.starts = [0, *accumulate(len(hand["chances"]) for hand in self.hands)]

    def x(self, hand: int, frame: int) -> str:
        return self._across(self.starts[hand] + frame + 1)

    def y(self, chance: float) -> str:
        return f"{100 - 100 * self.own(chance):.1f}"

    def line(self) -> str:
        chances = [self.hands[0]["before"], *(c for hand in self.hands for c in hand["chances"])]
        return " ".join(f"{self._across(n)},{self.y(chance)}" for n, chance in enumerate(chances))

    def bands(self) -> list[Band]:
        return [
            Band(number, *map(self._across, (start, end - start, (start + end) / 2)))
            for number, (start, end) in enumerate(pairwise(self.starts), 1)
        ]

    def dot(self, moment: Moment) -> dict[str, str]:
        chance = self.hands[moment.hand - 1]["chances"][moment.frame]
        return {"x": self.x(moment.hand - 1, moment.frame), "y": self.y(chance)}

    def _across(self, steps: float) -> str:
        return f"{100 * steps / self.starts[-1]:.2f}"


def _plays(choice: ReviewedChoice) -> list[dict[str, Any]]:
    return [
        {
            "tile": play["tile"],
            "place": words(place) if (place := place_of(play, choice)) else "",
            "chance": words(percent(play["chance"])),
            "played": play is choice["plays"][choice["played"]],
            "better": choice["better"] is not None and play is choice["plays"][0],
        }
        for play in different_plays(choice)
    ]


def _moment(moment: Moment) -> dict[str, Any]:
    text = _TILE_HYPHEN.sub("-\N{WORD JOINER}", " ".join(map(words, moment.sentences)))
    return {"hand": moment.hand, "link": f"?hand={moment.hand}#{moment.frame}", "text": text}
