"""The score pad of a table with real tiles."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet, UUIDField

from games.base.phrases import Phrase, say
from games.engine import Rules
from games.prepared import Blank, Prepared
from tournaments.models import HandScore, Pairing
from tournaments.selectors.pairings import sides_of
from tournaments.selectors.table_rows import Table
from tournaments.standings.series import is_decided, matches_won

# A hand that is worth more than this many tiles is probably mistyped.
LIKELY_TILES = 14

_LINES = Prepared(
    HandScore.objects.filter(pairing=Blank("pairing", UUIDField())).order_by("number")
)


@dataclass(frozen=True, slots=True)
class Pad:
    """`version` is what the next hand or undo must name. `complete`: the match has been won.

    `hands` are the changes in the scores, so a wipe is negative. `hand_worth` is what the next
    hand scores for its winner, in a game where that is fixed. In a series, `hands` and `totals`
    are those of the match in play, and `earlier` has the totals of those before it.
    """

    version: int
    hands: list[list[int]]
    totals: list[int]
    target: int | None
    complete: bool
    hand_worth: int | None
    best_of: int
    earlier: list[list[int]]

    @property
    def is_empty(self) -> bool:
        return not (self.hands or self.earlier)

    @property
    def matches(self) -> list[list[int]]:
        """Of a series: the totals of each match that has begun."""
        return [*self.earlier, self.totals] if self.hands and self.best_of > 1 else self.earlier

    @property
    def as_typed(self) -> list[int]:
        """The result so far, one score after another."""
        if self.is_empty:
            return []
        return [score for scores in self.matches or [self.totals] for score in scores]


def score_pad(pairing: Pairing) -> Pad:
    return pad_at(pairing, pairing.game, len(sides_of(pairing)))


def pad_at(pairing: Pairing | Table, game: Rules, sides: int) -> Pad:
    """In a series, the hand that ends a match turns the page, unless it ends the series too."""
    lines, best_of = _LINES.all(pairing=pairing.id), pairing.best_of
    hands: list[list[int]] = []
    earlier: list[list[int]] = []
    for points in _hands_left(lines):
        hands.append(list(game.sheet_row(hands, points)))
        if best_of > 1 and _is_over(pairing, game, hands):
            played = [*earlier, _totals(hands, sides)]
            if not is_decided(matches_won(played, game), best_of):
                earlier, hands = played, []
    complete = bool(hands) and _is_over(pairing, game, hands)
    totals, worth = _totals(hands, sides), game.hand_worth(hands)
    return Pad(len(lines), hands, totals, game.target, complete, worth, best_of, earlier)


def _totals(hands: Sequence[Sequence[int]], sides: int) -> list[int]:
    return [sum(hand[side] for hand in hands) for side in range(sides)]


def _is_over(pairing: Pairing | Table, game: Rules, hands: Sequence[Sequence[int]]) -> bool:
    if not game.is_complete(hands):
        return False
    sides = len(hands[0])
    if pairing.best_of > 1:  # a series keeps only each match's totals, so they must part the sides
        return len(set(_totals(hands, sides))) > 1
    return not (pairing.key or game.needs_winner) or game.places(hands, sides).count(1) == 1


def places_by_pad(
    pairing: Pairing, totals: Sequence[int], present: Sequence[int]
) -> list[int] | None:
    """The places of those `present`, if the pad's hands can break a tie, as Mexican Train's can.

    They part level sides only if the pad has those sides' totals. Another side's may differ.
    """
    game = pairing.game
    if not game.breaks_ties_by_hands or len(set(totals)) == len(totals):
        return None
    pad = score_pad(pairing)
    if not pad.hands or len(pad.totals) != len(totals):
        return None
    by_hands = game.places(pad.hands, len(totals))

    def ahead_of(side: int) -> int:
        level = [other for other in present if totals[other] == totals[side]]
        is_on_pad = all(pad.totals[other] == totals[other] for other in level)
        return sum(by_hands[other] < by_hands[side] for other in level) if is_on_pad else 0

    by_totals = game.places_by_totals([totals[side] for side in present])
    places = [place + ahead_of(side) for side, place in zip(present, by_totals, strict=True)]
    return None if pairing.key and places.count(1) > 1 else places


def unfinished_pad(pairing: Pairing, totals: Sequence[int]) -> list[Phrase]:
    """A reason to ask again, if these are the totals of a pad that is short of the game's hands."""
    wanted = pairing.game.hands
    if wanted is None or pairing.time_called:
        return []
    pad = score_pad(pairing)
    if not 0 < len(pad.hands) < wanted or pad.totals != list(totals):
        return []
    return [
        say(
            "The score pad has %(count)s of the %(hands)s hands, and time has not been called.",
            count=len(pad.hands),
            hands=wanted,
        )
    ]


def unlikely_hand(game: Rules, points: Sequence[int]) -> list[Phrase]:
    """Reasons to ask again before a hand goes on the pad."""
    if game.needs_real_tiles:
        return []  # nothing is known of how it is scored
    # A set's mean tile has as many pips as its top number.
    most = LIKELY_TILES * game.set + game.all_bonuses
    return [
        say("%(points)s is a great deal for one hand.", points=each)
        for each in dict.fromkeys(points)
        if each > most
    ]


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
