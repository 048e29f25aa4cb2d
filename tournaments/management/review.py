"""A match's review, made here if no worker has begun it, and printed."""

import time
from collections.abc import Callable, Iterator
from uuid import UUID

from games import review_queue
from games.models import Match, Review
from games.review.shapes import ReviewedChoice
from tournaments.accounts.callers import OPERATOR
from tournaments.management.reports import Report, grid, working
from tournaments.matches.review_story import Story, different_plays, name_of, percent
from tournaments.matches.reviewed import with_players
from tournaments.matches.selectors import holders_by_hand
from tournaments.matches.services.reviews import ask_for_review

POLL_SECONDS = 0.5


def review_report(match: Match, *, every_choice: bool) -> Report:
    with working("Reviewing") as show:
        review = _made(match.id, lambda done: show(f"Reviewing: {done:.0%}"))
    tables = holders_by_hand(match)
    story = Story(with_players(review, tables), tables, seat=None)
    choices = story.review["choices"] if every_choice else []
    return Report(story.review, [*_summary(story), *_choices(story, choices)])


def _made(match_id: UUID, tell: Callable[[float], None]) -> Review:
    while not (review := ask_for_review(OPERATOR, match_id)).made_at:
        if review_queue.claim(match_id):
            review_queue.make(match_id, tell)
        else:
            tell(review.progress)
            time.sleep(POLL_SECONDS)
    return review


def _summary(story: Story) -> Iterator[str]:
    yield " ".join(map(str, story.luck()))
    columns = {"Seat": "seat", "Player": "display_name", "Accuracy": "accuracy"}
    columns |= {"Choices": "choices", "Mistakes": "mistakes", "Luck": "luck"}
    yield from ("", *grid(story.players(), columns), "")
    yield f"The chance that {story.names} would win, with all the tiles face up:"
    hands = [
        {
            "hand": number,
            "dealt": percent(story.own(hand["chances"][0])),
            "ended": percent(story.own(hand["chances"][-1])),
        }
        for number, hand in enumerate(story.review["hands"], 1)
    ]
    yield from grid(hands, {"Hand": "hand", "After the deal": "dealt", "At its end": "ended"})
    for title, moments in (
        ("Turning points", story.turning_points()),
        ("The costliest mistakes", story.lessons()),
    ):
        yield from ("", f"{title}:") if moments else ()
        for hand, frame, sentences in moments:
            where = f"Hand {hand}, move {frame}" if frame else f"Hand {hand}"
            yield f"  {where}: {' '.join(map(str, sentences))}"


def _choices(story: Story, choices: list[ReviewedChoice]) -> Iterator[str]:
    rows = [
        {
            "hand": choice["hand"] + 1,
            "move": choice["move"] + 1,
            "player": story.chooser(choice).label,
            "played": name_of(choice["plays"][choice["played"]], choice),
            "better": None if choice["better"] is None else name_of(choice["plays"][0], choice),
            "chances": [
                f"{name_of(play, choice)} {percent(play['chance'])}"
                for play in different_plays(choice)
            ],
        }
        for choice in choices
    ]
    if rows:
        yield from ("", *grid(rows, {key.capitalize(): key for key in rows[0]}))
