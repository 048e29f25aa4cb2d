"""Rounds and tables by name, and where each person is to sit."""

from collections.abc import Sequence

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from tournaments.clubs.names import sort_key
from tournaments.models import Pairing, Tournament
from tournaments.presenters.leagues.tables import division_title
from tournaments.presenters.sittings import Sitting
from tournaments.selectors import Sheet, Table


def round_title(sheet: Sheet) -> str:
    values = {"stage": sheet.round.stage.number, "round": sheet.round.number}
    return (
        _("Stage %(stage)s, round %(round)s") if sheet.has_stages else _("Round %(round)s")
    ) % values


def group_title(tournament: Tournament, group: int) -> str:
    if tournament.is_league:
        return division_title(group)
    return _("Group %(group)s") % {"group": group}


def table_title(table: Table) -> str:
    """A match that has no table yet goes by its key in the bracket."""
    if table.has_table:
        return _("Round %(round)s, table %(table)s") % {"round": table.round, "table": table.number}
    return ", ".join(filter(None, [_("Round %(round)s") % {"round": table.round}, table.key]))


def by_name(sheets: Sequence[Sheet]) -> list[Sitting]:
    """Everyone in these rounds once, by name: at their open table, or else at their latest."""
    tables = [table for sheet in sheets for table in (*sheet.byes, *sheet.tables)]
    sittings = {
        person.id: Sitting(table, person)
        for table in sorted(tables, key=lambda table: table.is_open)
        for side in table.sides
        for entry in side
        for person in entry.players
    }
    return sorted(sittings.values(), key=lambda each: sort_key(each.player.name, get_language()))


def still_to_play(sheets: Sequence[Sheet]) -> list[Sitting]:
    """`by_name`, without those whose match is over."""
    over = (Pairing.Status.FINISHED, Pairing.Status.VOID)
    return [sitting for sitting in by_name(sheets) if sitting.table.status not in over]


def sides_field(table: Table) -> str:
    """Who sat at the table when a form was shown, for a hidden field."""
    return " ".join("+".join(side) for side in table.side_ids)


def read_sides(field: str) -> list[list[str]]:
    return [side.split("+") for side in field.split()]
