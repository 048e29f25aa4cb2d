"""A review with its players. Names are added as it is read, so none is ever stored with it."""

from collections import defaultdict
from typing import Literal, TypedDict
from uuid import UUID

from games.models import Review
from games.review.performance import performance
from games.review.shapes import Findings, Performance, ReviewedChoice
from tournaments.clubs.models import Bot
from tournaments.matches.selectors import Holder, Seatings


class ReviewProgress(TypedDict):
    id: UUID  # the match's
    status: Literal["waiting", "working", "done"]
    progress: float  # from 0 to 1


class ReviewedPlayer(Performance):
    seat: int
    side: int
    player: UUID
    name: str
    display_name: str


class MatchReview(ReviewProgress, Findings):
    players: list[ReviewedPlayer]


def progress_of(review: Review) -> ReviewProgress:
    progress = round(review.progress, 2)
    if review.made_at:
        return {"id": review.match_id, "status": "done", "progress": progress}
    status: Literal["waiting", "working"] = "working" if review.leased_until else "waiting"
    return {"id": review.match_id, "status": status, "progress": progress}


def with_players(review: Review, tables: Seatings) -> MatchReview:
    """For one that has been made."""
    findings: Findings = review.findings
    return {**progress_of(review), **findings, "players": _players(findings, tables)}


def is_own_choice(choice: ReviewedChoice, holder: Holder) -> bool:
    """Nobody answers for the clock's move, or for that of a bot that stood in for them."""
    is_built_in = holder.bot not in ("", Bot.EXTERNAL)
    return choice.get("by") is None or (choice["by"] == "bot" and is_built_in)


def _players(findings: Findings, tables: Seatings) -> list[ReviewedPlayer]:
    """Everyone who held a seat, with the choices that they made and the hands that they sat in."""
    sat: dict[tuple[int, UUID], Holder] = {}
    hands: dict[tuple[int, UUID], set[int]] = defaultdict(set)
    for hand, moves in enumerate(tables):
        for seat, holder in (each for seated in moves for each in enumerate(seated)):
            sat[seat, holder.player_id] = holder
            hands[seat, holder.player_id].add(hand)
    choices = defaultdict(list)
    for choice in findings["choices"]:
        holder = tables[choice["hand"]][choice["move"] + 1][choice["seat"]]
        if is_own_choice(choice, holder):
            choices[choice["seat"], holder.player_id].append(choice)
    return [
        {
            "seat": seat,
            "side": seat % 2,
            "player": player,
            "name": holder.name,
            "display_name": holder.label,
            **performance(
                choices[seat, player],
                [findings["hands"][hand] for hand in sorted(hands[seat, player])],
                side=seat % 2,
            ),
        }
        for (seat, player), holder in sorted(sat.items(), key=lambda item: item[0][0])
    ]
