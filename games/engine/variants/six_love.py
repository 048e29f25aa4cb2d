"""Six-love and Cut-throat, from Jamaica: win six hands while another side has none."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import ClassVar

from games.base.phrases import Phrase, say
from games.engine.deal import Held
from games.engine.events import Adjustment, HandEnded, Ledger, Points
from games.engine.hand import Hand
from games.engine.line import IN_PAIRS, NO_DRAWING, LineRules, first_to, highest_double, lightest
from games.engine.options import TARGET, Option, OptionValue, Preset
from games.engine.rules import BadRules, ScoreSheet, totals_of
from games.engine.tiles import Tile, double
from games.engine.views import ScorePart

MOST_WITH_WIPE = 6
_DEFAULTS: dict[str, OptionValue] = {"target": 6, "wipe": True, "one_all_play_two": False}


class CutThroatRules(LineRules, frozen=True):
    target: int
    wipe: bool
    one_all_play_two: bool

    lead_word = "pose"
    blocked_winner = "lowest_hand"  # as the line games name it, for the table to explain a block
    options = (
        TARGET,
        Option("wipe", say("Scores are wiped once every side has a point"), "boolean"),
        Option(
            "one_all_play_two", say("One all, play two"), "boolean", applies_when={"wipe": True}
        ),
    )
    presets: ClassVar[Sequence[Preset]] = (
        Preset(
            "cut-throat",
            say("Cut-throat"),
            "line",
            _DEFAULTS,
            "caribbean",
            say("Six-love with no partners: win six hands while someone has none."),
        ),
    )

    def check(self) -> None:
        if self.wipe and self.target > MOST_WITH_WIPE:
            raise BadRules(
                say(
                    "With wipe, target can be at most %(most)s, or the match might never end.",
                    most=MOST_WITH_WIPE,
                )
            )

    @property
    def usual_seats(self) -> int:
        return 4 if self.partners else 3

    def usual_hand_size(self, seats: int) -> int:
        return 28 // seats

    def hub(self, number: int, seats: int) -> Tile | None:
        return double(0) if seats == 3 else None

    def lead(self, ledger: Ledger, deal: Held) -> tuple[int, Tile | None]:
        last = ledger.last_hand
        if last is None or last.result.winner is None or _is_wipe(last.result.points):
            return highest_double(deal)
        return self.winning_seat(last), None

    def settle(self, hand: Hand, went_out: int | None) -> tuple[int | None, list[int]]:
        pips = self.pips_by_side(hand.held())
        sides = lightest(dict(enumerate(map(min, pips))))
        won_block = sides[0] if len(sides) == 1 else None
        winner = won_block if went_out is None else self.side_of(went_out)
        return winner, [int(side == winner) for side in range(len(pips))]

    def explain(self, result: HandEnded, side: int, ledger: Ledger) -> Iterator[ScorePart]:
        if side == result.winner:
            yield {"reason": "hand_won", "points": 1}

    def adjustments(self, hand: Hand, winner: int | None) -> tuple[Adjustment, ...]:
        if winner is None:
            return ()
        ledger = hand.start.ledger
        if self.hand_worth(ledger.sheet) == 2:
            return (Adjustment("one_all_play_two", winner, 1),)
        won = [int(side == winner) for side in range(len(ledger.scores))]
        wiped = self._wiped(ledger.sheet, won)
        return tuple(Adjustment("wipe", side, -score) for side, score in enumerate(wiped))

    def hand_worth(self, sheet: ScoreSheet) -> int:
        """A wipe of scores that were all 1 is the only row whose lowest change is -1."""
        last_won = next(filter(any, reversed(sheet)), [0])
        return 2 if self.one_all_play_two and min(last_won) == -1 else 1

    def sheet_row(self, sheet: ScoreSheet, points: Sequence[int]) -> Points:
        wiped = self._wiped(sheet, points)
        return tuple(won - lost for won, lost in zip_longest(points, wiped, fillvalue=0))

    def _wiped(self, sheet: ScoreSheet, points: Sequence[int]) -> list[int]:
        """The scores that are wiped if the sides win `points`, or an empty list."""
        scores = totals_of([*sheet, points])
        return scores if self.wipe and all(scores) else []

    def notes_for_scorers(self) -> Iterator[Phrase]:
        if self.wipe:
            yield say("A hand scores 1. Once every side has a point, all go back to 0.")
        if self.wipe and self.one_all_play_two:
            yield say("If all had 1 then, the next hand that is won scores 2.")

    def describe(self) -> Iterator[Phrase]:
        yield from super().describe()
        yield (
            IN_PAIRS
            if self.partners
            else say("Each plays alone. With three players, 0-0 is left out.")
        )
        yield say(
            "To pose is to lead. The double six must be posed in the first hand, and after a hand "
            "that nobody won. Otherwise the last hand's winner poses any tile."
        )
        yield NO_DRAWING
        yield say(
            "The hand goes to the side that lays its last tile or, if nobody can play, to the side "
            "with the lightest single hand. If sides tie for that, nobody wins it."
        )
        yield say("The winning side scores 1, whatever the pips.")
        if self.wipe:
            yield say(
                "If every side then has a point, the game is bruk: all scores are wiped, and the "
                "double six is posed again."
            )
        if self.wipe and self.one_all_play_two:
            yield say(
                "One all, play two: if the scores that were wiped were all 1, the next hand that "
                "is won scores 2."
            )
        yield first_to(self.target)


class SixLoveRules(CutThroatRules, frozen=True):
    partners = True
    presets = (
        Preset(
            "six-love",
            say("Six-love"),
            "line",
            _DEFAULTS,
            "caribbean",
            say("Jamaica's game for two pairs. Win six hands running, or start again."),
        ),
    )


def _is_wipe(row: Sequence[int]) -> bool:
    return min(row) < 0
