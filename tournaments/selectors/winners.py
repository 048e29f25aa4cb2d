"""Who has won."""

from tournaments.models import Tournament
from tournaments.selectors.entries import Entrant
from tournaments.selectors.standings_cache import standings_slice
from tournaments.selectors.tournaments import current_stage

MOST_JOINT_WINNERS = 100


def winners(tournament: Tournament) -> list[Entrant]:
    """The champion, or those who share first place. `tournament` must be freshly read.

    Closing before the last stage, or before a final, leaves none. Nor do byes alone make one.
    """
    if tournament.status != Tournament.Status.FINISHED:
        return []
    if tournament.closed and has_later_stage(tournament):
        return []
    best = standings_slice(tournament, None, slice(MOST_JOINT_WINNERS))
    first = (row for row in best if row.place == 1 and not row.still_in)
    scored = (row.entry for row in first if row.wins or row.ties or row.points_for)
    return [entry for entry in scored if not entry.disqualified]


def has_later_stage(tournament: Tournament) -> bool:
    return tournament.stages.filter(number__gt=current_stage(tournament).number).exists()
