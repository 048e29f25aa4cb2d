"""Which kind of hand a set of rules is played with."""

from games.engine.fives import FivesHand
from games.engine.hand import Hand
from games.engine.line import LineHand
from games.engine.rules import Rules, TrainRules
from games.engine.trains import TrainHand


def variant(rules: Rules) -> type[Hand]:
    if isinstance(rules, TrainRules):
        return TrainHand
    return FivesHand if rules.fives else LineHand
