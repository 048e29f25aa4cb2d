"""The score pad of a table with real tiles."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet

from tournaments.models import HandScore, Pairing
from tournaments.selectors.pairings import sides_of


@dataclass(frozen=True, slots=True)
class Pad:
    """`version` is what the next hand or undo must name. `complete`: the match has been won."""

    version: int
    hands: list[list[int]]
    totals: list[int]
    target: int | None
    complete: bool


def score_pad(pairing: Pairing) -> Pad:
    lines = list(pairing.hands.order_by("number"))
    hands = _hands_left(lines)
    totals = [sum(hand[side] for hand in hands) for side in range(len(sides_of(pairing)))]
    game = pairing.tournament.game
    complete = bool(hands) and game.is_complete(hands)
    if complete and pairing.key:
        # Only the totals are sent as the result, so they must name a knockout's winner.
        complete = game.places_by_totals(totals).count(1) == 1
    return Pad(len(lines), hands, totals, game.target, complete)


def pads_in_use(pairings: QuerySet[Pairing]) -> dict[UUID, int]:
    """The version of each of these pairings' pads that holds a hand."""
    lines = defaultdict(list)
    for line in HandScore.objects.filter(pairing__in=pairings.values("id")).order_by("number"):
        lines[line.pairing_id].append(line)
    return {pairing: len(own) for pairing, own in lines.items() if _hands_left(own)}


def _hands_left(lines: Iterable[HandScore]) -> list[list[int]]:
    hands = []
    for line in lines:
        if line.step == HandScore.Step.ADD:
            hands.append(line.points)
        elif line.step == HandScore.Step.UNDO:
            hands.pop()
        else:
            hands.clear()
    return hands
