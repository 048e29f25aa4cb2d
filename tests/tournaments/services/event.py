"""A tournament for tests, in which an entry goes by its seed: 1, 2, 3 and so on."""

from contextlib import contextmanager

import pytest

from games.base.refusals import Refusal
from tests.support.work import settle
from tournaments import selectors, services
from tournaments.clubs.models import Player
from tournaments.models import Entry, Tournament

BLOCK = {"preset": "block"}
PARTNERSHIP = {"preset": "partnership"}
TRAINS = {"preset": "mexican-train", "set": 6, "hands": 1}
SINGLE = {"format": "single_elimination"}
DOUBLE = {"format": "double_elimination"}
ROUND_ROBIN = {"format": "round_robin"}
ANY_ORDER = ROUND_ROBIN | {"all_at_once": True}


def swiss(rounds, **options):
    return {"format": "swiss", "rounds": rounds, **options}


@contextmanager
def refused(code):
    with pytest.raises(Refusal) as caught:
        yield caught
    assert caught.value.code == code, caught.value


class Event:
    """With real tiles and `auto_pair`, unless the settings say otherwise."""

    def __init__(self, cast, entries, *stages, rules=BLOCK, bot="", **settings):
        self.cast, self.caller, self.entries = cast, cast.organiser.caller, {}
        settings = {"play": "table", "auto_pair": True} | settings
        self.id = services.create_tournament(
            self.caller, cast.club, "Friday", rules, stages, **settings
        ).id
        self.enter(entries, bot)

    @property
    def tournament(self):
        return Tournament.objects.get(id=self.id)

    @property
    def status(self):
        return self.tournament.status

    def enter(self, count=1, bot=""):
        tournament, first = self.tournament, len(self.entries) + 1
        new = []
        for seed in range(first, first + count):
            names = [f"Player {seed}{letter}" for letter in ("", "b")[: tournament.entry_size]]
            players = [Player(club=self.cast.club, name=name, bot=bot) for name in names]
            new.append((seed, players))
        Player.objects.bulk_create(player for _, players in new for player in players)
        wanted = [services.NewEntry([each.id for each in players], seed) for seed, players in new]
        for entry in services.add_entries(self.caller, tournament, wanted):
            self.entries[entry.seed] = entry.id

    def entry(self, seed):
        return Entry.objects.get(id=self.entries[seed])

    def player(self, seed):
        return selectors.entrant(self.entry(seed)).players[0].id

    def do(self, service, *arguments, **options):
        """Call a service as the organiser, and let the worker follow it up."""
        answer = service(self.caller, *arguments, **options)
        settle()
        return answer

    def start(self):
        self.do(services.start_tournament, self.tournament)
        return self

    def draft(self):
        return selectors.draft(self.caller, self.tournament)

    def publish(self):
        return self.do(services.publish_draft, self.tournament, self.draft().version)

    def round(self, number, stage=1):
        return selectors.get_round(self.tournament, stage, number)

    def tables(self, **where):
        return selectors.tables(selectors.published_pairings(self.tournament).filter(**where))

    def ready(self):
        return self.tables(status="ready")

    def meetings(self, **where):
        return [seeds(table) for table in self.tables(**where)]

    def table(self, *wanted):
        """The latest table with all of these seeds at it."""
        return [table for table in self.tables() if set(wanted) <= set(seeds(table))][-1]

    def pairing(self, table):
        return selectors.get_pairing(self.caller, table.id)

    def score(self, table, scores=None, **options):
        options.setdefault("supersedes", table.result and table.result.number)
        return self.do(services.enter_result, self.pairing(table), scores, **options)

    def beat(self, winner, loser, by=(100, 40), **options):
        table = self.table(winner, loser)
        leads = winner in [entry.seed for entry in table.sides[0]]
        return self.score(table, list(by if leads else by[::-1]), **options)

    def play_round(self):
        """The side with the best seed wins each table that is ready."""
        for table in self.ready():
            best = [min(entry.seed for entry in side) for side in table.sides]
            order = sorted(best, reverse=not self.tournament.game.low_wins)
            scores = [100 * (order.index(seed) + 1) // len(best) for seed in best]
            self.score(table, **as_result(table, scores))

    def play_out(self):
        while self.ready() or self.draft():
            self.play_round() if self.ready() else self.publish()
        return self

    def standings(self, stage=None):
        tournament = self.tournament
        if stage is None:
            return selectors.standings(tournament)
        return selectors.stage_standings(tournament, selectors.get_stage(tournament, stage))

    def row(self, seed, stage=None):
        return next(row for row in self.standings(stage) if row.entry.seed == seed)

    def places(self, stage=None):
        return {row.entry.seed: row.place for row in self.standings(stage)}

    def log(self):
        lines = selectors.log_lines(selectors.log_entries(self.caller, self.tournament))
        return [str(line.phrase) for line in reversed(lines)]


def as_result(table, scores):
    """At a series, these are the scores of each match that its winner takes, after losing one."""
    if table.best_of == 1:
        return {"scores": scores}
    return {"matches": [scores[::-1], *[scores] * (table.best_of // 2 + 1)]}


def seeds(table):
    return tuple(entry.seed for side in table.sides for entry in side)


def arrange(event, *meetings):
    """Swap in the draft until its first tables hold these seeds, and publish it."""
    for place, wanted in enumerate(seed for meeting in meetings for seed in meeting):
        draft = event.draft()
        there = [seed for table in draft.sheet.tables for seed in seeds(table)][place]
        if there != wanted:
            swap = (draft.version, event.entries[there], event.entries[wanted])
            event.do(services.swap_in_draft, event.tournament, *swap)
    event.publish()
