"""Finds the columns that sort people into groups: a player's tags, and whom an entry represents."""

import re
from collections.abc import Mapping

from tournaments.clubs.lists.columns import Role
from tournaments.clubs.lists.headings import OWNER, TAGS, TEAM, is_partners, is_second, letters_of
from tournaments.clubs.lists.rows import TextRow

# The first of these that a list has is the one that is read.
REPRESENTED = tuple(
    map(
        re.compile,
        (
            "represents|representing|representaa?|representacion|representerer",
            f"{TEAM}(?:name|na[vm]n)?|nombredel{TEAM}",
            "club(?:name)?|klubb(?:na[vm]n)?",
            "country|nation|pais|land|nasjon",
        ),
    )
)


def grouping_roles(
    header: TextRow, roles: Mapping[int, Role], *, entering: bool
) -> dict[int, Role]:
    """Among the columns with no role yet. Only a list that is for a tournament has entries."""
    free = {at: letters_of(cell) for at, cell in enumerate(header.cells) if at not in roles}
    topics = {at: OWNER.sub("", letters, count=1) for at, letters in free.items()}
    tags = {at: topic for at, topic in topics.items() if TAGS.fullmatch(topic)}
    found = {at: _whose(header, at, tags, roles) for at in tags}
    teams = (at for heading in REPRESENTED for at in free if heading.fullmatch(free[at]))
    if entering and (column := next(teams, None)) is not None:
        found[column] = Role.REPRESENTS
    return found


def _whose(header: TextRow, at: int, tags: Mapping[int, str], roles: Mapping[int, Role]) -> Role:
    """In a list of pairs, a heading that stands once, and not between the two, is for both."""
    partner = [column for column, role in roles.items() if role.startswith("partner")]
    if not partner and Role.PAIR not in roles.values():
        return Role.TAGS
    cell, alike = header.cell(at), [column for column in tags if tags[column] == tags[at]]
    if is_partners(cell) or is_second(cell) or at != alike[0]:
        return Role.PARTNER_TAGS
    is_between = bool(partner) and min(roles) < at < min(partner)
    return Role.TAGS if alike[1:] or is_between else Role.PAIR_TAGS
