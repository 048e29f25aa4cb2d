"""A club's players, and a tournament's results and standings, as files for a spreadsheet."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from enum import StrEnum
from uuid import UUID

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.base.phrases import say
from games.base.refusals import Malformed
from games.wording import words
from tournaments import selectors
from tournaments.accounts.callers import Caller
from tournaments.clubs.models import Club
from tournaments.clubs.names import one_line
from tournaments.clubs.selectors import alphabetical, people_of, require_organiser
from tournaments.models import Berth, Pairing, Penalty, Result, Tournament
from tournaments.presenters.bracket_pictures import knockout_title
from tournaments.presenters.regions import has_decimal_comma
from tournaments.presenters.sittings import own_first
from tournaments.presenters.spreadsheets import (
    CSV_TYPE,
    XLSX_TYPE,
    Value,
    Worksheet,
    write_csv,
    write_xlsx,
)
from tournaments.presenters.standings import reason_for
from tournaments.selectors import Standing, Table
from tournaments.standings import METRICS
from tournaments.standings.score_text import dashed

# The metrics that every row of standings has as a column already.
RECORD = ("points_for", "points_against")


class FileType(StrEnum):
    CSV = "csv"
    XLSX = "xlsx"


@dataclass(frozen=True, slots=True)
class Export:
    """Headers follow the active language. `languages` is a browser's Accept-Language."""

    name: str
    content_type: str
    data: bytes


def export_players(caller: Caller, club: Club, kind: str, languages: str = "") -> Export:
    """A list that imports again as the same people. Bots and the anonymised are left out."""
    require_organiser(caller, club.id)
    title, header, rows = players_sheet(club)
    comma = has_decimal_comma(club, languages)
    return as_file(f"{club.slug}-players", title, kind, header, rows, comma)


def players_sheet(club: Club) -> Worksheet:
    people = alphabetical(people_of(club))
    header = [_("Name"), _("Member number"), _("E-mail"), _("Rating")]
    rows: list[list[Value]] = [
        [*map(one_line, (each.name, each.member_number, each.email)), each.rating]
        for each in people
    ]
    _add_column(header, rows, _("Tags"), [", ".join(each.tags) for each in people])
    return Worksheet(_("Players"), header, rows)


def export_results(
    caller: Caller, tournament: Tournament, kind: str, languages: str = ""
) -> Export:
    """A row for each side of each published table, so that any size of table fits."""
    require_organiser(caller, tournament.club_id)
    header = [_("Stage"), _("Round"), _("Table"), _("Name"), _("Opponents")]
    header += [_("Score"), _("Place"), _("Result"), _("Group"), _("Match"), _("Withdrawn")]
    tables = selectors.tables(selectors.published_pairings(tournament))
    if any(table.best_of > 1 for table in tables):
        header.append(_("Scores in the series"))
    grouped = {stage.number for stage in tournament.stages.all() if stage.groups > 1}
    lines = [(table, row) for table in tables for row in _sides(table, table.stage in grouped)]
    rows = [row + [None] * (len(header) - len(row)) for _table, row in lines]
    if tournament.is_league:
        starts, zone = [table.starts_at for table, _row in lines], tournament.club.zone
        _add_column(header, rows, _("Date"), [at and at.astimezone(zone).date() for at in starts])
        _add_column(header, rows, _("Venue"), [table.venue for table, _row in lines])
    comma = has_decimal_comma(tournament.club, languages)
    return as_file(f"{tournament.slug}-results", _("Results"), kind, header, rows, comma)


def export_standings(
    caller: Caller, tournament: Tournament, kind: str, languages: str = "", tag: str = ""
) -> Export:
    require_organiser(caller, tournament.club_id)
    standings = selectors.standings(tournament)
    if tag:
        standings = selectors.tag_named(tournament, tag).among(standings)
    used = dict.fromkeys(name for row in standings for name in row.metrics)
    metrics = [name for name in used if name not in RECORD]
    header = [_("Place"), _("Name"), pgettext("number of matches", "Won")]
    header += [pgettext("number of matches", "Tied"), pgettext("number of matches", "Lost")]
    header += [_("Points for"), _("Points against"), _("Penalties")]
    header += [*(words(METRICS[name].label) for name in metrics), _("Why")]
    header += [_("Stage"), _("Group"), _("Status")]
    groups, winners = _groups(tournament), {entry.id for entry in selectors.winners(tournament)}
    comma = has_decimal_comma(tournament.club, languages)
    rows = [
        [
            *_standing(row, metrics, comma),
            *(row.stage, groups.get(row.entry.id), _status(row, tournament, winners)),
        ]
        for row in standings
    ]
    if "league_points" in used:
        played = [row.played for row in standings]
        _add_column(header, rows, pgettext("number of matches", "Played"), played)
    _add_column(header, rows, _("Represents"), [row.entry.represents for row in standings])
    _add_column(header, rows, _("Cards"), list(map(_cards, standings)))
    return as_file(f"{tournament.slug}-standings", _("Standings"), kind, header, rows, comma)


def export_team_standings(
    caller: Caller, tournament: Tournament, kind: str, languages: str = ""
) -> Export:
    require_organiser(caller, tournament.club_id)
    header = [_("Place"), _("Name"), _("Wins"), _("Difference")]
    header += [_("Points for"), _("Points against"), _("Entries")]
    rows: list[list[Value]] = [
        [
            *(team.place, team.label, team.wins, team.difference),
            *(team.points_for, team.points_against, ", ".join(map(str, team.entries))),
        ]
        for team in selectors.team_standings(tournament)
    ]
    comma = has_decimal_comma(tournament.club, languages)
    return as_file(f"{tournament.slug}-teams", _("Teams"), kind, header, rows, comma)


def _add_column(
    header: list[str], rows: Sequence[list[Value]], title: str, cells: Sequence[Value]
) -> None:
    """Only if it has something in it."""
    if any(cells):
        header.append(title)
        for row, cell in zip(rows, cells, strict=True):
            row.append(None if cell == "" else cell)


def _cards(row: Standing) -> str:
    return ", ".join(str(Penalty.Card(card).label) for card in row.cards)


def _sides(table: Table, has_groups: bool) -> Iterator[list[Value]]:
    names = table.names
    for side, name in enumerate(names):
        if name:
            opponents = " / ".join(filter(None, names[:side] + names[side + 1 :]))
            score = (
                table.scores[side] if table.is_bye and table.scores else table.played_scores[side]
            )
            place = table.places[side] if table.places else None
            gone = " & ".join(entry.name for entry in table.sides[side] if entry.withdrawn)
            yield [
                *(table.stage, table.round, table.played_at),
                *(name, opponents, score, place, _outcome(table, side)),
                table.group if has_groups else None,
                knockout_title(table) or table.key or None,
                gone or None,
                *([_series(table, side)] if table.best_of > 1 else []),
            ]


def _series(table: Table, side: int) -> str | None:
    return ", ".join(dashed(own_first(scores, side)) for scores in table.matches or ()) or None


def _outcome(table: Table, side: int) -> str:
    if table.is_annulled:
        return _("Annulled")
    if table.result is None:
        return str(Pairing.Status(table.status).label)
    if absent := [entry.name for entry in table.absentees if entry in table.sides[side]]:
        return _("Absent: %(names)s") % {"names": " & ".join(absent)}
    return str(Result.Kind(table.result.kind).label)


def _standing(row: Standing, metrics: Sequence[str], decimal_comma: bool) -> list[Value]:
    """Those still in a knockout have no place yet."""
    return [
        *(None if row.still_in else row.place, row.entry.name, row.wins, row.ties, row.losses),
        *(row.points_for, row.points_against, row.penalty_points),
        *(row.metrics.get(name) for name in metrics),
        reason_for(row, decimal_comma) or None,
    ]


def _groups(tournament: Tournament) -> dict[UUID, int]:
    """Each entry's group in the last stage that had groups, of those that have begun."""
    begun = {round.stage for round in selectors.published_rounds(tournament)}
    berths = Berth.objects.filter(stage__in=[stage for stage in begun if stage.groups > 1])
    return dict(berths.order_by("stage__number").values_list("entry", "group"))


def _status(row: Standing, tournament: Tournament, winners: Set[UUID]) -> str | None:
    if row.entry.withdrawn:
        return _("Disqualified") if row.entry.disqualified else _("Withdrawn")
    if row.entry.id in winners:
        return ngettext("Winner", "Joint winners", len(winners))
    if not row.still_in:
        return None
    is_over = tournament.status == Tournament.Status.FINISHED
    return _("Still in at the close") if is_over else _("Still in")


def as_file(
    stem: str,
    title: str,
    kind: str,
    header: Sequence[str],
    rows: Sequence[Sequence[Value]],
    decimal_comma: bool,
) -> Export:
    if kind == FileType.XLSX:
        return Export(f"{stem}.xlsx", XLSX_TYPE, write_xlsx(header, rows, title=title))
    if kind == FileType.CSV:
        return Export(f"{stem}.csv", CSV_TYPE, write_csv(header, rows, decimal_comma=decimal_comma))
    raise Malformed("bad_format", say("An export is a “csv” or an “xlsx” file."))
