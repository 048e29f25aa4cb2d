"""Why each side scored what it did in a hand.

It is worked out from the ledger and never stored, so the oldest match has it too.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from games.engine.events import HandEnded, Ledger, Moved, TilePlayed
from games.engine.rules import Rules
from games.engine.views import ScorePart


def breakdown(rules: Rules, result: HandEnded, ledger: Ledger) -> list[list[ScorePart]]:
    """For each side, the parts that add up to its points in `result`, the ledger's last hand."""
    was_settled = result.end in ("domino", "blocked")
    notable = ledger.last_hand.notable if ledger.last_hand else ()
    sides = []
    for side, points in enumerate(result.points):
        parts = list(rules.explain(result, side, ledger)) if was_settled else []
        if notable or result.adjustments:
            parts += _named_parts(rules, side, notable, result)
        if in_play := points - sum(part["points"] for part in parts):
            parts.append({"reason": "play", "points": in_play})
        sides.append(parts)
    return sides


def _named_parts(
    rules: Rules, side: int, moves: Sequence[Moved], result: HandEnded
) -> Iterator[ScorePart]:
    """A side's bonuses, adjustments and ignored points: one part for each reason."""
    scored, ignored = Counter[str](), Counter[str]()
    for move in moves:
        for bonus in move.bonuses:
            if rules.side_of(bonus.seat) == side:
                scored[bonus.reason] += bonus.points
        if type(move) is TilePlayed and move.ignored and rules.side_of(move.seat) == side:
            ignored[move.ignored.reason] += move.ignored.points
    for adjustment in result.adjustments:
        if adjustment.side == side:
            scored[adjustment.reason] += adjustment.points
    for reason, points in scored.items():
        yield {"reason": reason, "points": points}
    for reason, points in ignored.items():
        yield {"reason": reason, "points": 0, "ignored": points}
