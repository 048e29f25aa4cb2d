"""Striking dates out of a league's season, and putting them back."""

from collections.abc import Collection
from datetime import date

from games.base.phrases import say
from games.base.refusals import AgainstRules
from tournaments.accounts.callers import Caller
from tournaments.formats import EVERY_DAYS, FIRST_DATE, SKIP_DATES
from tournaments.models import Stage
from tournaments.services.locking import organising
from tournaments.services.setup import change_tournament
from tournaments.services.stages import stage_specs


def strike_out(
    caller: Caller, stage: Stage, days: Collection[date], put_back: Collection[date] = ()
) -> None:
    with organising(caller, stage.tournament) as tournament:
        _require_match_nights(tournament.stages.get(number=stage.number), days)
        specs = stage_specs(tournament)
        own = specs[stage.number - 1]
        own[SKIP_DATES.name] = sorted({*own[SKIP_DATES.name]} - {*put_back} | {*days})
        change_tournament(caller, tournament, stages=specs)


def _require_match_nights(stage: Stage, days: Collection[date]) -> None:
    """A mistyped date would strike out nothing, and leave a round on the night that was meant."""
    if (first := stage.plan[FIRST_DATE]) is None:
        return
    start, every = first.astimezone(stage.tournament.club.zone).date(), stage.plan[EVERY_DAYS]
    for day in sorted(days):
        if day < start or (day - start).days % every:
            phrase = say(
                "%(day)s is not a match night. They are %(days)s days apart, from %(first)s.",
                day=day.isoformat(),
                first=start.isoformat(),
                days=every,
            )
            raise AgainstRules("not_a_match_night", phrase)
