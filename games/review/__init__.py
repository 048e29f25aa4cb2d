"""Reviews a match that is over, with the master's networks. docs/review.md tells how."""

from games.base.phrases import say
from games.base.refusals import AgainstRules
from games.bots.master.known import network_for
from games.engine import Rules


def has_review(rules: Rules, seats: int) -> bool:
    return network_for(rules, seats) is not None


def require_review(rules: Rules, seats: int) -> None:
    if not has_review(rules, seats):
        raise AgainstRules(
            "no_review",
            say(
                "This game has no review. Partnership has one, and so have Block, Draw, All Fives "
                "and Fives and Threes for two. They may have any target and lead, but no other "
                "house rule."
            ),
        )
