"""A season's table, and a whole club, as files for a spreadsheet."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from django.db.models import Count
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.engine import rules_json
from games.wording import words
from tournaments.accounts.callers import Caller
from tournaments.clubs.models import Club, Player
from tournaments.clubs.names import MAX_NAME, free_slug, one_line
from tournaments.clubs.selectors import require_organiser
from tournaments.presenters.exports import Export, as_file, players_sheet
from tournaments.presenters.regions import has_decimal_comma
from tournaments.presenters.spreadsheets import XLSX_TYPE, Value, Worksheet, write_workbook
from tournaments.seasons.formula import RatedMatch
from tournaments.seasons.models import Season
from tournaments.seasons.points import EventPoints
from tournaments.seasons.selectors.players import past_winners
from tournaments.seasons.selectors.ratings import matches_of, ratings
from tournaments.seasons.selectors.seasons import named_rows, seasons_of, table_of
from tournaments.seasons.selectors.sheet_plans import sheet_names
from tournaments.seasons.services.history import catch_up, catch_up_for_reader
from tournaments.seasons.sheets.games import game_cell
from tournaments.seasons.sheets.headings import Heading
from tournaments.selectors import latest_first

T = TypeVar("T")


def export_season(season: Season, kind: str, languages: str = "") -> Export:
    """The grid. Points that do not count are in brackets, so that a sum leaves them out."""
    catch_up_for_reader(season.club)
    table = table_of(season)
    header = [_("Place"), _("Name"), _("Total"), *(f"{e.day} {e.name}" for e in table.events)]
    rows: list[list[Value]] = [
        [row.place, player.label, row.total, *(_cell(row.events.get(e.id)) for e in table.events)]
        for row, player in named_rows(season, table)
    ]
    stem = free_slug(f"{season.club.slug} {season.name}", "season", lambda slug: False)
    return as_file(stem, season.name, kind, header, rows, has_decimal_comma(season.club, languages))


def _cell(earned: EventPoints | None) -> Value:
    if earned is None:
        return None
    # A spreadsheet would read “(2)” in a CSV file as minus two.
    return earned.points if earned.counted else f"[{earned.points}]"


def export_club(caller: Caller, club: Club) -> Export:
    """Its results sheet imports into another club, and gives the same ratings there."""
    require_organiser(caller, club.id)
    catch_up(club)
    sheets = [players_sheet(club), _events(club), _results(club), _seasons(club)]
    sheets += [_ratings(club)] if club.ratings else []
    return Export(f"{club.slug}.xlsx", XLSX_TYPE, write_workbook(sheets))


def _events(club: Club) -> Worksheet:
    header = [_("Date"), _("Name"), _("Game"), _("Season"), _("Entries"), _("Status"), _("Winner")]
    events = club.tournaments.select_related("season")
    fields = dict(club.tournaments.values_list("id").annotate(Count("entries")))
    winners = dict(past_winners(club))
    rows: list[list[Value]] = [
        [
            (moment := each.starts_at or each.started_at) and moment.astimezone(club.zone).date(),
            each.name,
            words(each.game.name),
            each.season.name if each.season else None,
            fields.get(each.id, 0),
            each.get_status_display(),
            ", ".join(entry.name for entry in winners.get(each, ())),
        ]
        for each in latest_first(events).reverse()
    ]
    return Worksheet(_("Events"), header, rows)


def _results(club: Club) -> Worksheet:
    """A row for each rated match, in the order in which they are rated."""
    games = {each.id: each.game for each in club.tournaments.all()}
    days = [(day, name, matches_of(day)) for day, name in sheet_names(club.match_days.all())]
    sides = max((len(match.sides) for *_, matches in days for match in matches), default=2)
    people = {str(each.id): _on_a_sheet(each) for each in Player.with_deleted.filter(club=club)}
    rows: list[list[Value]] = [
        [
            *(day.day, name, match.round, *_sides(match, people, sides)),
            *(game_cell(game), match.target),
            _("yes") if match.low_wins and "low_wins" in rules_json(game) else None,
        ]
        for day, name, matches in days
        if (game := games.get(day.tournament_id))
        for match in matches
    ]
    return Worksheet(_("Results"), list(_headings(sides)), rows)


def _headings(sides: int) -> Iterator[str]:
    language = (get_language() or "en")[:2]
    yield from (each.spelt(language) for each in (Heading.DATE, Heading.EVENT, Heading.ROUND))
    for headings in (
        (Heading.SIDE, Heading.PARTNER),
        (Heading.SCORE,),
        (Heading.PLACE,),
        (Heading.NUMBER, Heading.PARTNER_NUMBER),
    ):
        yield from (each.spelt(language, side) for side in range(sides) for each in headings)
    yield from (each.spelt(language) for each in (Heading.GAME, Heading.TARGET, Heading.LOW_WINS))


def _on_a_sheet(player: Player) -> tuple[str, str]:
    """A namesake with no member number has to be told apart by name."""
    name, number = one_line(player.name), one_line(player.member_number)
    if player.suffix and not number:
        return f"{name[: MAX_NAME - len(player.suffix) - 3]} ({player.suffix})", ""
    return name, number


def _sides(match: RatedMatch, people: Mapping[str, tuple[str, str]], sides: int) -> list[Value]:
    seats = [each for side in match.sides for each in _padded([people[key] for key in side], 2)]
    names, numbers = ([seat and seat[at] for seat in _padded(seats, 2 * sides)] for at in (0, 1))
    return [*names, *_padded(match.scores, sides), *_padded(match.places, sides), *numbers]


def _padded(values: Sequence[T], length: int) -> list[T | None]:
    return [*values, *[None] * (length - len(values))]


def _seasons(club: Club) -> Worksheet:
    header = [_("Season"), _("Place"), _("Name"), _("Total"), _("Events")]
    rows: list[list[Value]] = [
        [season.name, row.place, player.label, row.total, len(row.events)]
        for season in seasons_of(club).reverse()
        for row, player in named_rows(season, table_of(season))
    ]
    return Worksheet(_("Seasons"), header, rows)


def _ratings(club: Club) -> Worksheet:
    header = [_("Name"), _("Rating"), _("Uncertainty"), _("Matches")]
    rows: list[list[Value]] = [
        [each.player.label, round(each.rating, 1), round(each.uncertainty, 1), each.matches]
        for each in ratings(club)
    ]
    return Worksheet(_("Ratings"), header, rows)
