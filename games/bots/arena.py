"""Bots against each other on duplicate deals, to measure how well the first one plays."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import sqrt
from random import Random
from statistics import NormalDist, fmean, variance
from typing import NamedTuple

from games.base.phrases import say
from games.base.refusals import Malformed
from games.bots import Bot
from games.bots.simple import turn_moves
from games.engine import (
    Command,
    Deal,
    MoveJson,
    Rules,
    State,
    View,
    decide,
    evolve,
    new_match,
    parse_move,
    view,
)
from games.engine.deal import SEED_BYTES

_Z = NormalDist().inv_cdf(0.975)


class Trial(NamedTuple):
    """How a hand or a match went for the first bot."""

    share: float  # 1 for a win, a half for a tie, 0 for a loss
    margin: float  # its points less the mean of its rivals'
    thinking: list[float]  # seconds for each move at which it had a choice


@dataclass(frozen=True)
class Contest:
    """Each deal is played once for every side, with the bots moved on a side each time."""

    rules: Rules
    bots: Sequence[Bot]  # one for each side
    seed: int
    clock: Callable[[], float]  # in seconds, such as `time.process_time`
    whole_matches: bool = False

    def __post_init__(self) -> None:
        if self.rules.partners and len(self.bots) != 2:
            phrase = say("With partners each bot plays a whole side, so name two bots.")
            raise Malformed("bad_bots", phrase)
        new_match(self.rules, self.seats)  # refuses a table that cannot be dealt

    @property
    def seats(self) -> int:
        return 4 if self.rules.partners else len(self.bots)

    def deals_for(self, games: int) -> range:
        """The deals that give at least that many hands or matches."""
        return range(-(-games // len(self.bots)))

    def play(self, deal: int) -> list[Trial]:
        return [_TrialInPlay(self, deal, side).play() for side in range(len(self.bots))]


class ArenaReport(NamedTuple):
    games: int
    win_rate: float
    interval: tuple[float, float]
    margin: float
    ms_per_move: float
    slowest_ms: float


def report(deals: Iterable[Sequence[Trial]]) -> ArenaReport:
    """Sum up the games of a contest, which come grouped by deal."""
    deals = list(deals)
    games = [game for deal in deals for game in deal]
    thinking = [1000 * seconds for game in games for seconds in game.thinking] or [0.0]
    by_deal = [fmean(game.share for game in deal) for deal in deals]
    return ArenaReport(
        games=len(games),
        win_rate=fmean(by_deal),
        interval=interval(by_deal),
        margin=fmean(game.margin for game in games),
        ms_per_move=fmean(thinking),
        slowest_ms=max(thinking),
    )


def interval(by_deal: Sequence[float]) -> tuple[float, float]:
    """A 95% interval for the win rate, from the mean result of each deal.

    The games of one deal share its luck, so the deal is the unit that varies. As in Agresti and
    Coull's interval, two deals won and two lost are added, which keeps a short or one-sided run
    from claiming certainty.
    """
    padded = [*by_deal, 0, 0, 1, 1]
    centre, reach = fmean(padded), _Z * sqrt(variance(padded) / len(padded))
    return max(centre - reach, 0.0), min(centre + reach, 1.0)


class _TrialInPlay:
    """One hand or match, with the first bot on `side`."""

    def __init__(self, contest: Contest, deal: int, side: int) -> None:
        self.contest, self.side = contest, side
        self.state: State = new_match(contest.rules, contest.seats)
        self.thinking: list[float] = []
        # Apart, so that nothing a bot does can change the deals or tell it of them.
        self.dealer = Random(f"deal {contest.seed} {deal}")
        self.rng = Random(f"play {contest.seed} {deal} {side}")

    def play(self) -> Trial:
        self._play_hand()
        while self.contest.whole_matches and not self.state.is_over:
            self._play_hand()
        ranks, scores = self._ranks(), list(self.state.scores)
        own = ranks.pop(self.side)
        share = 1.0 if own < min(ranks) else 0.5 if own == min(ranks) else 0.0
        return Trial(share, scores.pop(self.side) - fmean(scores), self.thinking)

    def _play_hand(self) -> None:
        self._apply(Deal(self.dealer.randbytes(SEED_BYTES)))
        while (turn := self.state.turn) is not None:
            # Those who could call Muggins get their chance before the seat in turn moves on.
            for seat in [*(seat for seat in self.state.callers if seat != turn), turn]:
                if move := self._ask(seat):
                    self._apply(parse_move(move, seat))
                    break
            else:
                raise ValueError(f"The bot in seat {turn} made no move in its turn.")

    def _ask(self, seat: int) -> MoveJson | None:
        bots, seen = self.contest.bots, view(self.state, seat)
        position = (self.state.rules.side_of(seat) - self.side) % len(bots)
        started = self.contest.clock()
        move = bots[position].choose(seen, self.rng)
        spent = self.contest.clock() - started
        if position == 0 and has_a_choice(seen):
            self.thinking.append(spent)
        return move

    def _apply(self, command: Command) -> None:
        for event in decide(self.state, command):
            self.state = evolve(self.state, event)

    def _ranks(self) -> list[tuple[int, ...]]:
        """Each side's rank; lower is better. A hand goes by its points, then by who won it."""
        if self.contest.whole_matches:
            assert self.state.places is not None
            return [(place,) for place in self.state.places]
        assert self.state.ledger.last_hand is not None
        result, sign = self.state.ledger.last_hand.result, 1 if self.state.rules.low_wins else -1
        return [(sign * points, side != result.winner) for side, points in enumerate(result.points)]


def has_a_choice(seen: View) -> bool:
    """Whether the seat has a real choice. One tile for two ends that show the same is none."""
    ends = seen["ends"]
    return len({(move.get("tile"), ends.get(move.get("end", ""))) for move in turn_moves(seen)}) > 1
