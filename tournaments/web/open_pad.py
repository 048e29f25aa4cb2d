"""The score pad of an open table with real tiles, as one of its players sees it."""

from dataclasses import dataclass

from django.utils.translation import gettext

from games.engine import Rules
from tournaments.models import Result
from tournaments.presenters.rulebook import scoring_notes
from tournaments.presenters.score_sheets import HandRow, hand_row, written_rows
from tournaments.presenters.sittings import Sitting
from tournaments.selectors.pads import Pad, pad_at
from tournaments.selectors.verdicts import as_typed
from tournaments.standings.score_text import dashed
from tournaments.standings.series import matches_won
from tournaments.web.pad import HandForm, PadForm, ScoresForm, TotalsForm


@dataclass(frozen=True, slots=True)
class ReportedScore:
    """`by` names the side that sent it, and `lines` pair each side's name with its score.

    `typed` is all that it says, one score after another.
    """

    number: int
    by: str
    is_own: bool
    lines: list[tuple[str, int]]
    matches: list[list[int]]
    typed: list[int]


@dataclass(frozen=True, slots=True)
class OpenPad:
    """The score pad of an open table with real tiles, and its forms."""

    pad: Pad
    game: Rules
    notes: list[str]
    time_called: bool
    reports: list[ReportedScore]
    hand: ScoresForm
    totals: ScoresForm

    @property
    def rows(self) -> list[HandRow]:
        return written_rows(self.game, self.pad.hands)

    @property
    def next_row(self) -> HandRow:
        return hand_row(self.game, len(self.pad.hands) + 1)

    @property
    def outcomes(self) -> list[tuple[str, str, int]]:
        """Where a hand's worth is fixed: who may have won it, and the field and points to send."""
        worth, fields = self.pad.hand_worth or 0, self.hand.score_fields()
        wins = [(str(field.label), field.name, worth) for field in fields]
        return [*wins, (gettext("Nobody"), fields[0].name, 0)]

    @property
    def needs(self) -> list[int]:
        """What each side lacks, where the target must be hit exactly."""
        target = self.game.exact_target and not self.pad.complete and self.pad.target
        return [target - total for total in self.pad.totals] if target else []

    @property
    def takes_hands(self) -> bool:
        return not (self.pad.complete or self.reports)

    @property
    def can_send_pad(self) -> bool:
        """The match is over, or may be, and nobody has sent its totals yet."""
        has_no_end = self.pad.best_of == 1 and not (self.game.target or self.game.hands)
        is_over = self.pad.complete or ((self.time_called or has_no_end) and not self.pad.is_empty)
        return is_over and self.pad.as_typed not in [report.typed for report in self.reports]

    @property
    def to_send(self) -> str:
        matches = self.pad.matches
        return dashed(matches_won(matches, self.game) if matches else self.pad.totals)


def open_pad(sitting: Sitting, game: Rules, sent: PadForm | None) -> OpenPad:
    table = sitting.table
    pad = pad_at(table, game, len(table.sides))
    totals = {f"side{side}": total for side, total in enumerate(pad.as_typed)}
    own = sent if sent and sent.table.id == table.id else None
    return OpenPad(
        pad,
        game,
        scoring_notes(game),
        table.time_called,
        reports=[_report(report, sitting) for report in table.reports],
        hand=own if isinstance(own, HandForm) else HandForm(table),
        totals=own if isinstance(own, TotalsForm) else TotalsForm(table, initial=totals),
    )


def _report(report: Result, sitting: Sitting) -> ReportedScore:
    names, side = sitting.table.names, report.reporting_side or 0
    lines = list(zip(names, report.scores, strict=True))
    return ReportedScore(
        report.number, names[side], side == sitting.side, lines, report.matches, as_typed(report)
    )
