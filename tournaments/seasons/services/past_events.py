"""Stores events that were played elsewhere as finished tournaments, many rows at a time."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime, time, timedelta
from typing import Any
from uuid import UUID, uuid4

from django.db.models import Model
from django.utils import timezone

from games.bulk import insert_rows
from games.engine import Rules, rules_json
from tournaments.accounts.callers import Caller
from tournaments.clubs.models import Club
from tournaments.clubs.names import free_slug
from tournaments.formats.swiss import Swiss
from tournaments.models import (
    SETTINGS,
    Action,
    Berth,
    Entry,
    Member,
    Pairing,
    Partnering,
    Play,
    Result,
    Round,
    Seat,
    Stage,
    Tournament,
)
from tournaments.seasons.models import Season
from tournaments.seasons.sheets.events import PastEvent, PastStage, PastTable
from tournaments.selectors.verdicts import Verdict
from tournaments.services.log import log
from tournaments.services.result_store import Author, PastResult, by_organiser, store_past
from tournaments.standings import default_metrics

TABLES_AT_ONCE = 2_000
BATCH = 200
SLUG_STEM = 30
# A sheet has no times. Noon stays on its date if the club's time zone is mended later.
NOON, AFTERNOON = time(12), timedelta(hours=11)
COLUMNS: dict[type[Model], str] = {
    Stage: "id tournament number options metrics size",
    Entry: "id tournament number",
    Member: "tournament entry player position",
    Berth: "stage entry seed",
    Round: "id tournament stage number published_at",
    Pairing: "id tournament stage round position table result",
    Seat: "pairing entry side position",
}
SAME: dict[type[Model], dict[str, Any]] = {
    Stage: {"format": Swiss.name},
    Round: {"status": Round.Status.PUBLISHED},
    Pairing: {"status": Pairing.Status.FINISHED, "play": Play.TABLE, "last_number": 1},
}


def store_events(
    caller: Caller,
    club: Club,
    events: Sequence[PastEvent],
    season: Season | None,
    on_progress: Callable[[int], object],
) -> list[Tournament]:
    """The caller holds the club's lock. `on_progress` is told how many tables are stored."""
    tournaments = list(_tournaments(club, events, season))
    Tournament.objects.bulk_create(tournaments, BATCH)
    # Lists go by when things were made, and last year must not come before last week.
    for tournament in tournaments:
        tournament.created_at = min(filter(None, [tournament.created_at, tournament.starts_at]))
    Tournament.objects.bulk_update(tournaments, ["created_at"], BATCH)
    rows, stored = _Rows(), 0
    for tournament, event in zip(tournaments, events, strict=True):
        rows.add(tournament, event)
        log(tournament, caller, Action.IMPORTED, count=len(event.tables))
        if len(rows.results) >= TABLES_AT_ONCE or tournament is tournaments[-1]:
            rows.store(by_organiser(caller))
            rows, stored = _Rows(), stored + len(rows.results)
            on_progress(stored)
    return tournaments


def _tournaments(
    club: Club, events: Sequence[PastEvent], season: Season | None
) -> Iterator[Tournament]:
    """The events of one date are a little apart, so that they keep the sheet's order."""
    slugs, earlier = set(club.tournaments.values_list("slug", flat=True)), Counter[object]()
    busiest = max(Counter(event.day for event in events).values())
    apart = min(timedelta(minutes=1), AFTERNOON / busiest)
    for event in events:
        moment = datetime.combine(event.day, NOON, club.zone) + earlier[event.day] * apart
        earlier[event.day] += 1
        dated = f"{event.name.removesuffix(str(event.day))[:SLUG_STEM]} {event.day}"
        slugs.add(slug := free_slug(dated, "event", slugs.__contains__))
        yield Tournament(
            club=club,
            slug=slug,
            name=event.name,
            rules=rules_json(event.game),
            season=season,
            status=Tournament.Status.FINISHED,
            started_at=moment,
            finished_at=moment,
            history_due_at=timezone.now(),
            **_settings(event, moment),
        )


def _settings(event: PastEvent, moment: datetime) -> dict[str, Any]:
    is_rotating = event.game.partners and len(event.entries[0]) == 1
    return {name: setting.default for name, setting in SETTINGS.items()} | {
        "starts_at": moment,
        "play": Play.TABLE,
        "partnering": Partnering.ROTATING if is_rotating else Partnering.FIXED,
        "table_size": max(len(table.sides) for table in event.tables),
    }


class _Rows:
    """The rows of some events, as `COLUMNS` lists them."""

    def __init__(self) -> None:
        self.rows: defaultdict[type[Model], list[tuple[Any, ...]]] = defaultdict(list)
        self.results: list[PastResult] = []

    def store(self, author: Author) -> None:
        for model, names in COLUMNS.items():
            insert_rows(model, names, self.rows[model], **SAME.get(model, {}))
        store_past(self.results, author)

    def add(self, tournament: Tournament, event: PastEvent) -> None:
        self.tournament, self.event = tournament, event
        self.entries = [uuid4() for _ in event.entries]
        self.names = list(map(str, self.entries))
        for number, (entry, players) in enumerate(zip(self.entries, event.entries, strict=True), 1):
            self.rows[Entry].append((entry, tournament.id, number))
            self.rows[Member] += [
                (tournament.id, entry, each, at) for at, each in enumerate(players)
            ]
        for number, stage in enumerate(event.stages, start=1):
            self._add_stage(number, stage)

    def _add_stage(self, number: int, stage: PastStage) -> None:
        key, tournament = uuid4(), self.tournament
        tables = (table for own in stage.rounds.values() for table in own)
        field = sorted({entry for table in tables for side in table.sides for entry in side})
        options = {"rounds": len(stage.rounds)} | _own_rules(stage.game, self.event.game)
        metrics = list(default_metrics(tournament.scoring))
        self.rows[Stage].append((key, tournament.id, number, options, metrics, len(field)))
        self.rows[Berth] += [(key, self.entries[at], seed) for seed, at in enumerate(field, 1)]
        for round_number, own in enumerate(stage.rounds.values(), start=1):
            round = uuid4()
            self.rows[Round].append((round, tournament.id, key, round_number, tournament.starts_at))
            for position, table in enumerate(own, start=1):
                self._add_table(key, round, position, table)

    def _add_table(self, stage: UUID, round: UUID, position: int, table: PastTable) -> None:
        key, result = uuid4(), uuid4()
        self.rows[Pairing].append(
            (key, self.tournament.id, stage, round, position, position, result)
        )
        lineup = {}
        for side, entries in enumerate(table.sides):
            for seat, at in enumerate(entries):
                self.rows[Seat].append((key, self.entries[at], side, seat))
                lineup[self.entries[at]] = self.event.entries[at]
        sides = [[self.names[at] for at in side] for side in table.sides]
        verdict = Verdict(Result.Kind.PLAYED, sides, table.scores, table.places)
        self.results.append(PastResult(result, key, self.tournament.created_at, verdict, lineup))


def _own_rules(game: Rules, usual: Rules) -> dict[str, Any]:
    first = rules_json(usual)
    own = {name: value for name, value in rules_json(game).items() if value != first[name]}
    return {"rules": own} if own else {}
