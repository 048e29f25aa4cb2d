"""The fixtures that wait for a league's secretary."""

from collections.abc import Sequence
from dataclasses import dataclass

from tournaments.selectors.leagues.fixtures import Fixture, by_date


@dataclass(frozen=True, slots=True)
class Attention:
    """Open fixtures, oldest first. One that has a card waiting is not `missing`."""

    disputed: list[Fixture]
    unconfirmed: list[Fixture]
    missing: list[Fixture]
    asked_to_move: list[Fixture]
    postponed: list[Fixture]


def needing_attention(found: Sequence[Fixture]) -> Attention:
    unplayed = [each for each in by_date(found) if each.is_open]
    has_dates = any(each.starts_at for each in found)
    return Attention(
        disputed=[each for each in unplayed if each.is_disputed],
        unconfirmed=[each for each in unplayed if each.reports and not each.is_disputed],
        missing=[each for each in unplayed if each.is_overdue and not each.reports],
        asked_to_move=[each for each in unplayed if each.move_requests],
        postponed=[each for each in unplayed if has_dates and not each.starts_at],
    )
