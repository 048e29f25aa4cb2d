"""Where a player is in each of their tournaments."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext

from tournaments import selectors
from tournaments.accounts.callers import Caller
from tournaments.clubs.models import Player
from tournaments.models import Entry, Member, Pairing, Play, Result, Round, Tournament
from tournaments.presenters.sittings import Sitting
from tournaments.selectors import Pad, Standing
from tournaments.web.pad import HandForm, PadForm, TotalsForm


@dataclass(frozen=True, slots=True)
class ReportedScore:
    """`by` names the side that sent it, and `lines` pair each side's name with its score."""

    number: int
    by: str
    is_own: bool
    lines: list[tuple[str, int]]


@dataclass(frozen=True, slots=True)
class OpenPad:
    """The score pad of an open table with real tiles, and its forms."""

    pad: Pad
    time_called: bool
    reports: list[ReportedScore]
    hand: PadForm
    totals: PadForm

    @property
    def takes_hands(self) -> bool:
        return not (self.pad.complete or self.reports)

    @property
    def can_send_pad(self) -> bool:
        """The match is over by the pad or by the clock, and nobody has sent its totals yet."""
        sent = [[score for _, score in report.lines] for report in self.reports]
        is_over = self.pad.complete or (self.time_called and bool(self.pad.hands))
        return is_over and self.pad.totals not in sent


@dataclass(frozen=True, slots=True)
class Participation:
    """A player's part in one tournament. `now` is the open table, or else the latest."""

    tournament: Tournament
    entry: Entry
    now: Sitting | None = None
    played: Sequence[Sitting] = ()
    round: Round | None = None
    scoring: OpenPad | None = None
    standing: Standing | None = None

    @property
    def why(self) -> str:
        return self.standing.why.render(gettext) if self.standing and self.standing.why else ""


def participations(
    caller: Caller, players: Sequence[Player], sent: PadForm | None
) -> list[Participation]:
    """Those with an open table first. `sent` is a form to show again, with its errors."""
    members = Member.objects.filter(player__in=players).order_by("-tournament__created_at")
    members = members.select_related("tournament__club", "entry", "player")
    shown = list(members.exclude(tournament__status=Tournament.Status.FINISHED))
    if not any(member.tournament.has_started for member in shown):
        shown += members.filter(tournament__status=Tournament.Status.FINISHED)[:1]
    return sorted((_participation(caller, member, sent) for member in shown), key=_urgency)


def _urgency(participation: Participation) -> tuple[bool, int]:
    order = [Tournament.Status.RUNNING, Tournament.Status.REGISTRATION, Tournament.Status.FINISHED]
    at_table = participation.now is not None and participation.now.table.is_open
    return not at_table, order.index(Tournament.Status(participation.tournament.status))


def _participation(caller: Caller, member: Member, sent: PadForm | None) -> Participation:
    tournament = member.tournament
    sittings = [
        Sitting(table, member.player)
        for table in selectors.own_tables(caller, tournament)
        if any(member.player_id in side for side in table.player_ids)  # a substitute came later
    ]
    if not sittings:
        return Participation(tournament, member.entry)
    now = next((sitting for sitting in sittings if sitting.table.is_open), sittings[-1])
    table = now.table
    round = selectors.get_round(tournament, table.stage, table.round)
    with_tiles = table.is_open and table.play == Play.TABLE
    return Participation(
        tournament,
        member.entry,
        now,
        played=[sitting for sitting in reversed(sittings) if sitting.table.result],
        round=round,
        scoring=_scoring(now, round, sent) if with_tiles else None,
        standing=selectors.standing_of(tournament, member.entry_id),
    )


def _scoring(sitting: Sitting, round: Round, sent: PadForm | None) -> OpenPad:
    table = sitting.table
    pad = selectors.score_pad(Pairing.objects.select_related("tournament").get(id=table.id))
    totals = {f"side{side}": total for side, total in enumerate(pad.totals) if pad.hands}
    own = sent if sent and sent.table.id == table.id else None
    return OpenPad(
        pad,
        round.time_called,
        reports=[_report(report, sitting) for report in table.reports],
        hand=own if isinstance(own, HandForm) else HandForm(table),
        totals=own if isinstance(own, TotalsForm) else TotalsForm(table, initial=totals),
    )


def _report(report: Result, sitting: Sitting) -> ReportedScore:
    names, side = sitting.table.names, report.reporting_side or 0
    lines = list(zip(names, report.scores, strict=True))
    return ReportedScore(report.number, names[side], side == sitting.side, lines)
