"""Finds latecomers a place in a first stage that has begun."""

from collections.abc import Sequence
from uuid import UUID

from django.db.models import Max

from games.base.phrases import say
from tournaments.formats.base import too_late
from tournaments.models import Berth, Stage, Tournament
from tournaments.selectors.draw_inputs import StoredInputs
from tournaments.selectors.tournaments import published_rounds
from tournaments.services.leagues.divisions import divisions_for
from tournaments.services.online import BATCH


def admit(tournament: Tournament, entries: Sequence[UUID]) -> None:
    """Give a berth to each of these entries that has none, if the format has room for it."""
    stage = _stage_in_play(tournament)
    if stage is None or not entries:
        return
    placed = Berth.objects.filter(stage__tournament=tournament, stage__number=1, entry__in=entries)
    known = set(placed.values_list("entry_id", flat=True))
    if not (late := [entry for entry in entries if entry not in known]):
        return
    groups = _groups_for(len(late), tournament, stage)
    if stage.divisions:
        groups = divisions_for(late, stage)
    last = stage.berths.aggregate(last=Max("seed"))["last"] or 0
    berths = [
        Berth(stage=stage, entry_id=entry, seed=seed, group=group)
        for seed, (entry, group) in enumerate(zip(late, groups, strict=True), start=last + 1)
    ]
    Berth.objects.bulk_create(berths, BATCH)


def require_room(tournament: Tournament, latecomers: int) -> None:
    """Refuse as `admit` would refuse that many new entries, but save nothing."""
    if latecomers and (stage := _stage_in_play(tournament)):
        _groups_for(latecomers, tournament, stage)


def _stage_in_play(tournament: Tournament) -> Stage | None:
    latest = published_rounds(tournament).last() if tournament.has_started else None
    return latest.stage if latest else None


def _groups_for(latecomers: int, tournament: Tournament, stage: Stage) -> Sequence[int]:
    if stage.number > 1:
        raise too_late(say("The first stage is over, so nobody else can join."))
    return stage.plan.admit(latecomers, StoredInputs(tournament, stage))
