"""Who wins a hand that has been played out, and what it scores, in every world."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.bots.expert.kernel import Holding, ImaginedHand
from games.bots.expert.worlds import Tally, Worlds, without


class Winnings(NamedTuple):
    """How the hand went for one side."""

    won: Worlds
    points: Tally


def settle(imagined: ImaginedHand) -> list[Winnings]:
    """What each side wins. A world in which the hand has not ended counts as blocked."""
    rules = imagined.rules
    seat_pips = [_pips(holding) for holding in imagined.holdings]
    sides = range(len(imagined.sides))
    side_pips = [_sum(seat_pips[side :: len(sides)]) for side in sides]
    blocked = _block_winners(imagined, _lightest_sides(imagined, seat_pips, side_pips))
    all_pips = _sum(side_pips)
    winnings = []
    for side, won_block, own_pips in zip(imagined.sides, blocked, side_pips, strict=True):
        won = side.went_out | won_block
        points = _counted(rules.count, all_pips, own_pips, won)
        if rules.fives:
            points = points.map(rules.rounded, won)
        points += side.bonuses + Tally.of([(rules.early_bonus(imagined.number), won)])
        winnings.append(Winnings(won | side.reached_target, side.fives + points))
    return winnings


def _pips(holding: Holding) -> Tally:
    return Tally.of((tile.pips, worlds) for tile, worlds in holding.items())


def _sum(tallies: Iterable[Tally]) -> Tally:
    return sum(tallies, Tally())


def _lightest_sides(
    imagined: ImaginedHand, seat_pips: Sequence[Tally], side_pips: Sequence[Tally]
) -> list[Worlds]:
    """Where each side has, or shares, the best claim to a block."""
    match imagined.rules.blocked_winner:
        case "lowest_side":
            return _lightest(side_pips, imagined.playing)
        case "lowest_hand":
            return _by_side(imagined, enumerate(_lightest(seat_pips, imagined.playing)))
    claims: list[tuple[int, Worlds]] = []
    for blocker, worlds in imagined.laid_last.items():
        seats = (blocker, (blocker + 1) % len(seat_pips))
        lightest = _lightest([seat_pips[seat] for seat in seats], worlds & imagined.playing)
        claims += zip(seats, lightest, strict=True)
    return _by_side(imagined, claims)


def _lightest(pips: Sequence[Tally], worlds: Worlds) -> list[Worlds]:
    least = pips[0]
    for other in pips[1:]:
        least = least.less(least.less(other))
    return [without(worlds, least.below(each)) for each in pips]


def _by_side(imagined: ImaginedHand, by_seat: Iterable[tuple[int, Worlds]]) -> list[Worlds]:
    sides = [0] * len(imagined.sides)
    for seat, worlds in by_seat:
        sides[imagined.rules.side_of(seat)] |= worlds
    return sides


def _block_winners(imagined: ImaginedHand, lightest: Sequence[Worlds]) -> list[Worlds]:
    seen = tied = 0
    for worlds in lightest:
        tied |= seen & worlds
        seen |= worlds
    takes_a_tie: dict[int, Worlds] = {
        "nobody": {},
        "blocker": imagined.laid_last,
        "leader": {imagined.leader: imagined.worlds},
    }[imagined.rules.blocked_tie]
    return [
        without(worlds, without(tied, favoured))
        for worlds, favoured in zip(lightest, _by_side(imagined, takes_a_tie.items()), strict=True)
    ]


def _counted(count: str, all_pips: Tally, own_pips: Tally, won: Worlds) -> Tally:
    if count == "hands":
        return Tally.of([(1, won)])
    if count == "all_hands":
        return all_pips.within(won)
    opponents = all_pips.less(own_pips)
    return (opponents.less(own_pips) if count == "net" else opponents).within(won)
