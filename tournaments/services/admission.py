"""Finds latecomers a place in a first stage that has begun."""

from collections.abc import Sequence
from uuid import UUID

from django.db.models import Max

from games.base.phrases import Phrase, say
from games.base.refusals import Conflict
from tournaments.models import Berth, Stage, Tournament
from tournaments.pairing import Format
from tournaments.selectors.draw_inputs import groups_of
from tournaments.selectors.tournaments import published_rounds
from tournaments.services.online import BATCH


def admit(tournament: Tournament, entries: Sequence[UUID]) -> None:
    latest = published_rounds(tournament).last() if tournament.has_started else None
    if latest is None or not entries:
        return
    placed = Berth.objects.filter(stage__tournament=tournament, stage__number=1, entry__in=entries)
    known = set(placed.values_list("entry_id", flat=True))
    if not (late := [entry for entry in entries if entry not in known]):
        return
    stage = latest.stage
    groups = _groups_for(tournament, stage, len(late))
    last = stage.berths.aggregate(last=Max("seed"))["last"] or 0
    berths = [
        Berth(stage=stage, entry_id=entry, seed=seed, group=group)
        for seed, (entry, group) in enumerate(zip(late, groups, strict=False), start=last + 1)
    ]
    Berth.objects.bulk_create(berths, BATCH)


def _groups_for(tournament: Tournament, stage: Stage, latecomers: int) -> list[int]:
    if stage.number > 1:
        raise _too_late(say("The first stage is over, so nobody else can join."))
    if stage.format == Format.SWISS:
        return [1] * latecomers
    if stage.is_knockout:
        raise _too_late(
            say("The bracket is published. To add someone, withdraw it before any match begins.")
        )
    # The last seed of an even group meets whoever would otherwise have sat out.
    odd = [number for number, own in groups_of(stage).items() if len(own) % 2]
    if tournament.rotating or len(odd) < latecomers:
        raise _too_late(
            say("This round robin has no free place. Put the latecomer in as a substitute.")
        )
    return odd


def _too_late(phrase: Phrase) -> Conflict:
    return Conflict("too_late", phrase)
