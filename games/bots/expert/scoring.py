"""Who wins a hand that has been played out, and what it scores, in every world."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.bots.expert.kernel import Holding, ImaginedHand
from games.bots.expert.worlds import Tally, Worlds, union, without


class Winnings(NamedTuple):
    """How the hand went for one side."""

    won: Worlds
    points: Tally


def settle(imagined: ImaginedHand) -> list[Winnings]:
    """What each side wins. A world in which the hand has not ended counts as blocked."""
    seat_pips = [_pips(holding) for holding in imagined.holdings]
    sides = range(len(imagined.sides))
    side_pips = [_sum(seat_pips[side :: len(sides)]) for side in sides]
    by_hand = imagined.rules.blocked_winner == "lowest_hand"
    blocked = _block_winners(imagined, seat_pips if by_hand else side_pips)
    all_pips = _sum(side_pips)
    winnings = []
    for side, won_block, own_pips in zip(imagined.sides, blocked, side_pips, strict=True):
        won = side.went_out | won_block
        points = _counted(imagined.rules.count, all_pips, own_pips).within(won)
        if imagined.rules.fives:
            points = points.map(lambda pips: (pips + 2) // 5 * 5, won)
        winnings.append(Winnings(won | side.reached_target, side.fives + points))
    return winnings


def _pips(holding: Holding) -> Tally:
    return Tally.of((tile.pips, worlds) for tile, worlds in holding.items())


def _sum(tallies: Iterable[Tally]) -> Tally:
    return sum(tallies, Tally())


def _block_winners(imagined: ImaginedHand, pips: Sequence[Tally]) -> list[Worlds]:
    """Where each side wins a block, given the pips of each side or of each seat."""
    blocked = imagined.playing
    least = pips[0]
    for other in pips[1:]:
        least = least.less(least.less(other))
    lightest = [without(blocked, least.below(each)) for each in pips]
    count = len(imagined.sides)
    lowest = [union(lightest[side::count]) for side in range(count)]
    seen = tied = 0
    for worlds in lowest:
        tied |= seen & worlds
        seen |= worlds
    to_blocker = imagined.rules.blocked_tie == "blocker"
    return [
        without(worlds, without(tied, side.laid_last) if to_blocker else tied)
        for side, worlds in zip(imagined.sides, lowest, strict=True)
    ]


def _counted(count: str, all_pips: Tally, own_pips: Tally) -> Tally:
    if count == "all_hands":
        return all_pips
    opponents = all_pips.less(own_pips)
    return opponents.less(own_pips) if count == "net" else opponents
