"""Who goes on from one stage to the next, and where only a lot says so."""

from collections import defaultdict
from collections.abc import Iterator

from tournaments.formats import ADVANCE
from tournaments.models import Result, Stage, Tournament
from tournaments.pairing import Note, NoteCode
from tournaments.selectors.rankings import stage_record, standings_for_cut
from tournaments.selectors.tournaments import published_rounds
from tournaments.standings.play_offs import level_runs


def qualifiers(tournament: Tournament, before: Stage, stage: Stage) -> list[str]:
    """Those who go on to `stage`, best first. The next in line replaces one who has withdrawn."""
    rows = standings_for_cut(tournament, before)
    staying = [str(row.entry.id) for row in rows if not row.entry.withdrawn]
    if stage.plan.takes_table_winners:
        winners = set(_table_winners(tournament, before))
        return [entry for entry in staying if entry in winners]
    return staying[: stage.plan[ADVANCE]]


def _table_winners(tournament: Tournament, stage: Stage) -> Iterator[str]:
    """Those who came first at a table of the last round, alone or jointly, or without playing."""
    last = published_rounds(tournament).filter(stage=stage).last()
    for result in Result.objects.filter(id__in=stage.pairings.filter(round=last).values("result")):
        unplayed = result.kind in (Result.Kind.BYE, Result.Kind.FORFEIT)
        for index, side in enumerate(result.sides):
            if unplayed or (result.places and result.places[index] == 1):
                yield from (entry for entry in side if entry not in result.absent)


def ties_at_cut(tournament: Tournament, stage: Stage) -> list[Note[str]]:
    """A note for each set of level entries, of whom some have a berth in `stage` and some not."""
    if stage.plan[ADVANCE] is None:
        return []
    before = tournament.stages.get(number=stage.number - 1)
    through = set(map(str, stage.berths.values_list("entry", flat=True)))
    played = set(map(str, before.berths.exclude(play_off=0).values_list("entry", flat=True)))
    return [
        Note(
            NoteCode.CUT_BY_LOT if played.isdisjoint(level) else NoteCode.CUT_BY_PLAY_OFF,
            entries=tuple(entry for entry in level if entry in through),
            left_out=tuple(entry for entry in level if entry not in through),
        )
        for level in dict.fromkeys(_level_sets(tournament, before))
        if not through.isdisjoint(level) and not through.issuperset(level)
    ]


def _level_sets(tournament: Tournament, stage: Stage) -> Iterator[tuple[str, ...]]:
    """Those level within a group, and those level overall who came equally far or equally high."""
    tiers = {
        str(row.entry.id): row.place if stage.is_knockout else row.group_place
        for row in standings_for_cut(tournament, stage)
        if not row.entry.withdrawn
    }
    record = stage_record(tournament, stage)
    for group in record.by_group().values() if stage.groups > 1 else ():
        for run in level_runs(group.rank(strict=True)):
            yield tuple(row.entry for row in run if row.entry in tiers)
    for run in level_runs(record.rank(strict=True)):
        by_tier = defaultdict(list)
        for entry in (row.entry for row in run if row.entry in tiers):
            by_tier[tiers[entry]].append(entry)
        yield from map(tuple, by_tier.values())
