"""The fixtures that wait for a league's secretary."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.base.phrases import Phrase, say
from tournaments.models import Tournament
from tournaments.selectors.leagues.fixtures import Fixture, by_date, overdue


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


def for_a_secretary(league: Tournament, step: str) -> Phrase | None:
    """The next step in a league's own words, where it has any."""
    match step:
        case "add_entries" if not league.entries.exists():
            return say("Add the teams.")
        case "start":
            return say("Strike out any dates, and draw the fixtures.")
        case "publish":
            return say("Check the fixtures, and publish them.")
        case "settle_dispute":
            return say("Settle the disputed cards.")
        case "enter_results" if late := league.pairings.published().filter(overdue()).count():
            return say("Chase the cards that are overdue: %(count)s in all.", count=late)
        case "enter_results":
            left = league.pairings.open().count()
            return say("No card is overdue. Fixtures still to play: %(count)s.", count=left)
    return None
