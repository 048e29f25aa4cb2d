"""Striking dates out of a league's season, and putting them back."""

from collections.abc import Collection
from datetime import date

from tournaments.accounts.callers import Caller
from tournaments.formats import SKIP_DATES
from tournaments.models import Stage
from tournaments.services.locking import organising
from tournaments.services.setup import change_tournament
from tournaments.services.stages import stage_specs


def strike_out(
    caller: Caller, stage: Stage, days: Collection[date], put_back: Collection[date] = ()
) -> None:
    with organising(caller, stage.tournament) as tournament:
        specs = stage_specs(tournament)
        own = specs[stage.number - 1]
        own[SKIP_DATES.name] = sorted({*own[SKIP_DATES.name]} - {*put_back} | {*days})
        change_tournament(caller, tournament, stages=specs)
