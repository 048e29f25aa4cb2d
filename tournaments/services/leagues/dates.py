"""Gives a league's fixtures the dates that their stage's options lead to."""

from tournaments.models import Pairing, Round, Stage, Tournament
from tournaments.selectors.leagues.nights import round_dates

UNPLAYED = (Pairing.Status.READY, Pairing.Status.WAITING)


def date_draft(tournament: Tournament, stage: Stage) -> None:
    rounds = list(stage.drawn_rounds.filter(status=Round.Status.DRAFT))
    dates = round_dates(tournament, stage, max(round.number for round in rounds))
    for round in rounds:
        fixtures = round.pairings.exclude(status=Pairing.Status.BYE)
        fixtures.update(starts_at=dates[round.number])


def follow_new_dates(tournament: Tournament, before: Stage, after: Stage) -> None:
    """Move with their rounds the unplayed fixtures that nobody has moved or sent a card for."""
    rounds = list(before.drawn_rounds.filter(status=Round.Status.PUBLISHED))
    last = max((round.number for round in rounds), default=0)
    old, new = (round_dates(tournament, stage, last) for stage in (before, after))
    for round in rounds:
        if old[round.number] != new[round.number]:
            unplayed = round.pairings.filter(status__in=UNPLAYED, last_number=0)
            # A calendar takes a rise in the revision as the sign of a new date.
            unplayed.filter(starts_at=old[round.number]).update(
                starts_at=new[round.number], revision=tournament.revision + 1
            )
