"""What the next draw of a stage is made from."""

from collections import Counter, defaultdict
from uuid import UUID

from tournaments.models import Stage, Tournament
from tournaments.pairing import Contender, Field
from tournaments.selectors.entries import kept_apart, playing_entries
from tournaments.selectors.rankings import stage_record


def swiss_field(tournament: Tournament, stage: Stage) -> Field[str]:
    berths = stage.berths.filter(entry__in=playing_entries(tournament)).order_by("seed")
    rows = list(berths.values_list("entry_id", "seed", "entry__seed", "entry__wants_bye"))
    # In a first stage only the organiser's seeds count, so that the rest are drawn by lot.
    seeds = {str(entry): own if stage.number == 1 else seed for entry, seed, own, _ in rows}
    record = stage_record(tournament, stage)
    byes = Counter(result.sides[0][0] for result in record.results if result.kind == "bye")
    wins = {row.entry: row.wins + row.ties / 2 for row in record.rank(strict=True)}
    order = [entry for entry in wins if entry in seeds] if record.results else seeds
    return Field(
        ranked=[Contender(entry, wins.get(entry, 0), byes[entry], seeds[entry]) for entry in order],
        played=[tuple(map(tuple, each.sides)) for each in record.results if len(each.sides) > 1],
        apart=apart(tournament),
        volunteers=[str(entry) for entry, *_, wants_bye in rows if wants_bye],
        table_size=tournament.table_size,
        rotating=tournament.rotating,
    )


def seeded_field(tournament: Tournament, stage: Stage) -> Field[str]:
    """For formats that follow from the seeding alone, whose only compromise is who meets whom."""
    seeding = stage.berths.order_by("seed").values_list("entry_id", flat=True)
    ranked = [Contender(str(entry)) for entry in seeding]
    return Field(ranked, apart=apart(tournament), rotating=tournament.rotating)


def apart(tournament: Tournament) -> list[list[str]]:
    return [[str(entry) for entry in group] for group in kept_apart(tournament).values()]


def groups_of(stage: Stage) -> dict[int, list[str]]:
    """Each group's entries, in the order of their seeds."""
    groups: defaultdict[int, list[UUID]] = defaultdict(list)
    for entry, group in stage.berths.order_by("group", "seed").values_list("entry_id", "group"):
        groups[group].append(entry)
    return {group: [str(entry) for entry in own] for group, own in groups.items()}
