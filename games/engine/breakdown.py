"""Why each side scored what it did in a hand.

It is worked out from the ledger and never stored, so the oldest match has it too.
"""

from games.engine.events import HandEnded, Ledger
from games.engine.rules import Rules
from games.engine.views import ScorePart


def breakdown(rules: Rules, result: HandEnded, ledger: Ledger) -> list[list[ScorePart]]:
    """For each side, the parts that add up to its points in `result`, the ledger's last hand."""
    was_settled = result.end in ("domino", "blocked")
    sides = []
    for side, points in enumerate(result.points):
        parts = list(rules.explain(result, side, ledger)) if was_settled else []
        if in_play := points - sum(part["points"] for part in parts):
            parts.append({"reason": "play", "points": in_play})
        sides.append(parts)
    return sides
