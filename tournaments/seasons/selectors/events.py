"""What one event adds to its club's history, from its results and who sat at its tables."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from itertools import chain
from typing import Any, NamedTuple, TypeAlias
from uuid import UUID

from games.engine import Rules
from tournaments.leagues.cards import Card, card_from
from tournaments.models import Appearance, BoardPlayer, Pairing, Result, Stage, Tournament
from tournaments.seasons.formula import RatedMatch
from tournaments.selectors import Standing
from tournaments.selectors.rankings import annulled_in, stage_record
from tournaments.selectors.series import match_places
from tournaments.selectors.standings_cache import ranked
from tournaments.selectors.winners import winners

# A player, and the entry that they played for.
Sitter: TypeAlias = tuple[str, str]
# A match's players, scores and places, by side, and its game.
_Played: TypeAlias = tuple[list[list[str]], list[int], list[int], Rules]
RESULT_COLUMNS = ("kind", "sides", "scores", "places", "absent", "matches")


class Placed(NamedTuple):
    """The columns of a `Placing` that differ from player to player."""

    player: UUID
    entry: UUID
    place: int
    wins: int
    won_event: bool
    disqualified: bool


@dataclass(frozen=True, slots=True)
class EventHistory:
    """There are no `placings` until the event has finished."""

    moment: datetime
    day: date
    days: dict[date, list[RatedMatch]]
    placings: list[Placed]


class _Settled(NamedTuple):
    """A table's result. `lineup` has the players of each entry."""

    stage: Stage
    round: int
    starts_at: datetime | None
    lineup: dict[str, list[str]]
    card: Card
    match_places: Sequence[list[int]]
    kind: str
    sides: list[list[str]]
    scores: list[int]
    places: list[int]
    absent: list[str]
    matches: list[list[int]]


def event_history(tournament: Tournament) -> EventHistory:
    """`tournament` must be freshly read."""
    moment = tournament.starts_at or tournament.started_at or tournament.created_at
    zone, stages = tournament.club.zone, list(tournament.stages.all())
    tables = [] if tournament.deleted or not tournament.started_at else _settled(tournament, stages)
    days = defaultdict(list)
    for table, match in _rated(tournament, stages, tables):
        days[(table.starts_at or moment).astimezone(zone).date()].append(match)
    is_over = tables and tournament.status == Tournament.Status.FINISHED
    placings = _placings(tournament, stages, tables) if is_over else []
    return EventHistory(moment, moment.astimezone(zone).date(), dict(days), placings)


def _settled(tournament: Tournament, stages: Sequence[Stage]) -> list[_Settled]:
    """In the order of play, less the tables of an entry that is annulled."""
    pairings = Pairing.objects.filter(tournament=tournament).published().exclude(result=None)
    columns = (f"result__{name}" for name in ("boards", *RESULT_COLUMNS))
    rows = list(
        pairings.order_by("stage__number", "round__number", "position").values_list(
            "result", "stage__number", "round__number", "starts_at", *columns
        )
    )
    lineups, on_cards = _lineups(tournament), _on_cards(tournament)
    online = match_places(pairings) if any(matches for *_, matches in rows) else {}
    tables = [
        _Settled(
            stages[stage - 1],
            round,
            starts_at,
            lineups[key],
            card_from(card, on_cards[key]),
            online.get(key, ()),
            *rest,
        )
        for key, stage, round, starts_at, card, *rest in rows
    ]
    annulled = {stage: annulled_in(stage) for stage in stages}
    return [each for each in tables if annulled[each.stage].isdisjoint(chain(*each.sides))]


def _lineups(tournament: Tournament) -> defaultdict[UUID, dict[str, list[str]]]:
    """By result. A result's players never change, so a correction meanwhile does no harm."""
    rows = Appearance.objects.filter(entry__tournament=tournament).order_by("position")
    lineups = defaultdict[UUID, dict[str, list[str]]](lambda: defaultdict(list))
    for result, entry, player in rows.values_list("result", "entry", "player"):
        lineups[result][str(entry)].append(str(player))
    return lineups


def _on_cards(tournament: Tournament) -> defaultdict[UUID, list[Any]]:
    players = defaultdict(list)
    if tournament.is_league:
        rows = BoardPlayer.objects.filter(entry__tournament=tournament).order_by("position")
        for result, *player in rows.values_list("result", "board", "side", "player"):
            players[result].append(player)
    return players


def _rated(
    tournament: Tournament, stages: Sequence[Stage], tables: Sequence[_Settled]
) -> Iterator[tuple[_Settled, RatedMatch]]:
    """Their rounds are numbered right through the event."""
    rounds: dict[tuple[int, int], int] = {}
    games = {stage: stage.game for stage in stages}
    boards = {stage: stage.boards for stage in stages}
    for table in tables:
        round = rounds.setdefault((table.stage.number, table.round), len(rounds) + 1)
        if tournament.is_league:
            games_on_card = (board.game for board in boards[table.stage])
            played = _on_boards(table.card, games_on_card)
        else:
            played = _at_table(table, games[table.stage])
        for sides, scores, places, game in played:
            yield table, RatedMatch(sides, scores, places, game.target, game.low_wins, round)


def _at_table(table: _Settled, game: Rules) -> Iterator[_Played]:
    if table.kind != Result.Kind.PLAYED:
        return
    present = [at for at, side in enumerate(table.sides) if set(side).isdisjoint(table.absent)]
    sides = [[each for entry in table.sides[at] for each in table.lineup[entry]] for at in present]
    if len(sides) < 2 or not all(sides):
        return
    placed = table.match_places or [list(game.places_by_totals(own)) for own in table.matches]
    for scores, places in zip(table.matches, placed, strict=False):
        yield sides, scores, places, game
    if not table.matches:
        scores, places = ([row[at] for at in present] for row in (table.scores, table.places))
        yield sides, scores, [1 + sum(other < own for other in places) for own in places], game


def _on_boards(card: Card, games: Iterable[Rules]) -> Iterator[_Played]:
    for line, game in zip(card, games, strict=False):
        sides = [list(map(str, side)) for side in line.players]
        for scores in (line.matches or [line.scores]) if line.was_played else ():
            yield sides, scores, list(game.places_by_totals(scores)), game


def _placings(
    tournament: Tournament, stages: Sequence[Stage], tables: Sequence[_Settled]
) -> list[Placed]:
    """One who played for two entries has the wins of both, and the place of the last."""
    rows = {str(row.entry.id): row for row in ranked(tournament).rows}
    if tournament.is_league:
        sitters, wins = _in_fixtures(tables), _boards_won(tables)
    else:
        sitters, wins = _turned_up(tables, rows), _wins(tournament, stages, tables, rows)
    champions = {entry.id for entry in winners(tournament)}
    return sorted(
        Placed(
            UUID(player),
            row.entry.id,
            row.place,
            wins[player],
            row.entry.id in champions,
            row.entry.disqualified,
        )
        for player, entry in dict(sitters).items()
        if (row := rows.get(entry))
    )


def _turned_up(tables: Sequence[_Settled], rows: Mapping[str, Standing]) -> Iterator[Sitter]:
    """A bye does not show that its entry was there, if it withdrew or stayed away from a table."""
    unseen = {entry for table in tables for entry in table.absent}
    unseen |= {entry for entry, row in rows.items() if row.entry.withdrawn}
    for table in tables:
        is_bye = table.kind == Result.Kind.BYE
        if table.kind != Result.Kind.VOID and (table.places or not is_bye):
            for entry, players in table.lineup.items():
                if entry not in (unseen if is_bye else table.absent):
                    yield from ((player, entry) for player in players)


def _wins(
    tournament: Tournament,
    stages: Sequence[Stage],
    tables: Sequence[_Settled],
    rows: Mapping[str, Standing],
) -> Counter[str]:
    """The standings say which rounds an entry won, and the results who was in it then."""
    lineups = {
        (table.stage, table.round, entry): players
        for table in tables
        for entry, players in table.lineup.items()
    }
    wins = Counter[str]()
    for stage in stages:
        if len(stages) == 1:
            rounds = {entry: row.rounds for entry, row in rows.items()}
        else:
            rounds = {row.entry: row.rounds for row in stage_record(tournament, stage).rank()}
        for entry, scores in rounds.items():
            for won in (score for score in scores if score.outcome in ("win", "bye")):
                wins.update(lineups.get((stage, won.round, entry), ()))
    return wins


def _in_fixtures(tables: Sequence[_Settled]) -> Iterator[Sitter]:
    """Those on the card, or both squads if a fixture that was played has none."""
    for table in tables:
        for line in table.card:
            for (entry,), players in zip(table.sides, line.players, strict=True):
                yield from ((str(player), entry) for player in players)
        if table.kind == Result.Kind.PLAYED and not table.card:
            yield from ((each, entry) for entry, own in table.lineup.items() for each in own)


def _boards_won(tables: Sequence[_Settled]) -> Counter[str]:
    lines = (line for table in tables for line in table.card)
    return Counter(
        str(player)
        for line in lines
        if line.winner is not None
        for player in line.players[line.winner]
    )
