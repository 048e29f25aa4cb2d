"""Reads what a format needs to know of its stage."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property

from tournaments.formats import TableShape
from tournaments.models import Stage, Tournament
from tournaments.pairing import Contender, Field
from tournaments.selectors.entries import kept_apart, playing_entries, represented
from tournaments.selectors.leagues.teams import home_venues
from tournaments.selectors.rankings import stage_record

BYES = ("bye", "sit_out")


@dataclass(frozen=True)
class StoredInputs:
    """`formats.DrawInputs`, from the database. Each part is read once, if a format asks for it."""

    tournament: Tournament
    stage: Stage

    @property
    def tables(self) -> TableShape:
        return self.tournament.table_shape

    @cached_property
    def by_standing(self) -> Field[str]:
        tournament, stage = self.tournament, self.stage
        berths = stage.berths.filter(entry__in=playing_entries(tournament)).order_by("seed")
        rows = list(berths.values_list("entry_id", "seed", "entry__seed", "entry__wants_bye"))
        # In a first stage only the organiser's seeds count, so that the rest are drawn by lot.
        seeds = {str(entry): own if stage.number == 1 else seed for entry, seed, own, _ in rows}
        record = stage_record(tournament, stage)
        byes = Counter(each.sides[0][0] for each in record.results if each.kind in BYES)
        wins = {row.entry: row.wins + row.ties / 2 for row in record.rank(strict=True)}
        order = [entry for entry in wins if entry in seeds] if record.results else seeds
        return Field(
            ranked=[Contender(each, wins.get(each, 0), byes[each], seeds[each]) for each in order],
            played=[
                tuple(map(tuple, each.sides)) for each in record.results if len(each.sides) > 1
            ],
            apart=self.apart,
            volunteers=[str(entry) for entry, *_, wants_bye in rows if wants_bye],
            table_size=tournament.table_size,
            rotating=tournament.rotating,
        )

    @cached_property
    def by_seed(self) -> Field[str]:
        seeding = self.stage.berths.order_by("seed").values_list("entry_id", flat=True)
        ranked = [Contender(str(entry)) for entry in seeding]
        return Field(ranked, apart=self.apart, rotating=self.tournament.rotating)

    @cached_property
    def groups(self) -> dict[int, list[str]]:
        groups = defaultdict(list)
        berths = self.stage.berths.order_by("group", "seed")
        for entry, group in berths.values_list("entry_id", "group"):
            groups[group].append(str(entry))
        return dict(groups)

    @cached_property
    def apart(self) -> list[list[str]]:
        groups = [*kept_apart(self.tournament).values(), *represented(self.tournament)]
        return [list(map(str, group)) for group in groups]

    @cached_property
    def earlier_groups(self) -> list[list[str]]:
        before = self.tournament.stages.filter(number=self.stage.number - 1).first()
        if before is None or before.groups == 1:
            return []
        return list(StoredInputs(self.tournament, before).groups.values())

    @cached_property
    def venues(self) -> dict[str, str]:
        return home_venues(self.tournament)

    @cached_property
    def checked_out(self) -> set[str]:
        berths = self.stage.berths.filter(entry__checked_in=False)
        return set(map(str, berths.values_list("entry_id", flat=True)))

    @cached_property
    def withdrawn(self) -> set[str]:
        berths = self.stage.berths.filter(entry__withdrawn=True)
        return set(map(str, berths.values_list("entry_id", flat=True)))
