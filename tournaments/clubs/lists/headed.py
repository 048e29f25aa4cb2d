"""Works out what each column holds from the list's header."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from games.base.phrases import say
from tournaments.clubs.lists.columns import DETAILS, Role
from tournaments.clubs.lists.contents import (
    are_member_numbers,
    could_be_names,
    is_code,
    mostly,
    values_in,
)
from tournaments.clubs.lists.headings import (
    Heading,
    heading_of,
    is_about_games,
    is_other_heading,
    is_partners,
    is_second,
)
from tournaments.clubs.lists.pairs import hold_pairs
from tournaments.clubs.lists.rows import TextRow, UnclearColumns

# The columns under each heading, from the left.
Found: TypeAlias = defaultdict[Heading | None, list[int]]
OVER_NUMBERS: dict[Heading | None, Heading] = {
    Heading.PERSON: Heading.NUMBER,
    Heading.PAIR: Heading.TEAM,
}


def headed_roles(header: TextRow, rows: Sequence[TextRow], *, pairs: bool) -> dict[int, Role]:
    """`pairs` says that the list is meant for a tournament of fixed pairs."""
    found = _headings(header, rows, pairs)
    columns = _names(found) | _details(found, rows)
    given = columns.get(Role.NAME) or columns[Role.FIRST_NAME]
    _require_clear(header, len(given))
    roles = dict(_for_two(header, columns, given) if given[1:] else _for_one(header, columns))
    if roles.get(given[0]) is Role.NAME and not given[1:]:
        if hold_pairs(values_in(rows, given[0]), expected=pairs):
            roles = {given[0]: Role.PAIR}
        elif pairs and not found[Heading.TEAM]:
            _require_no_hidden_partner(header, rows, found[None])
    if pairs and found[Heading.TEAM]:
        roles[found[Heading.TEAM][0]] = Role.TEAM
    return roles


def _headings(header: TextRow, rows: Sequence[TextRow], pairs: bool) -> Found:
    """With those that can mean two things settled by the cells and by the other headings."""
    found: Found = defaultdict(list)
    for column, cell in enumerate(header.cells):
        heading = heading_of(cell)
        if mostly(is_code, values_in(rows, column)):
            heading = OVER_NUMBERS.get(heading, heading)
        found[heading].append(column)
    if found[Heading.PERSON][1:] and not found[Heading.LAST_NAME]:  # Name, Player 1, Player 2
        found[Heading.TEAM] += found.pop(Heading.NAME, [])
    names = _names(found)
    given = names.get(Role.NAME) or names[Role.FIRST_NAME]
    for column in found.pop(Heading.PAIR, []):
        found[_meaning_of_pair(rows, column, given, pairs)].append(column)
    if not given and found[Heading.TEAM] and not found[Heading.PARTNER]:
        column = found[Heading.TEAM][0]
        if hold_pairs(values_in(rows, column), expected=pairs):
            found[Heading.PARTNER].append(found[Heading.TEAM].pop(0))
    return found


def _meaning_of_pair(
    rows: Sequence[TextRow], column: int, given: Sequence[int], pairs: bool
) -> Heading:
    """“Pareja” heads a pair's players, its team name, or the partner of the one before."""
    if len(given) != 1:
        return Heading.TEAM if given else Heading.PARTNER
    has_both = hold_pairs(values_in(rows, given[0]), expected=pairs)
    is_partner = column > given[0] and could_be_names(values_in(rows, column)) and not has_both
    return Heading.PARTNER if is_partner else Heading.TEAM


def _names(found: Found) -> dict[Role, list[int]]:
    first, last = found[Heading.FIRST_NAME], found[Heading.LAST_NAME]
    partner = found[Heading.PARTNER]
    if last and not found[Heading.FULL_NAME] and (first or found[Heading.NAME]):
        return {
            Role.FIRST_NAME: sorted((first or found[Heading.NAME]) + partner),
            Role.MIDDLE_NAME: found[Heading.MIDDLE_NAME],
            Role.LAST_NAME: last,
        }
    whole = found[Heading.FULL_NAME] or found[Heading.NAME] or found[Heading.PERSON]
    return {Role.NAME: sorted((whole or first or last) + partner), Role.FIRST_NAME: []}


def _details(found: Found, rows: Sequence[TextRow]) -> dict[Role, list[int]]:
    numbers = [at for at in found[Heading.NUMBER] if are_member_numbers(values_in(rows, at))]
    return {
        Role.MEMBER_NUMBER: found[Heading.MEMBER_NUMBER] or numbers,
        Role.EMAIL: found[Heading.EMAIL],
        Role.RATING: found[Heading.RATING],
    }


def _require_clear(header: TextRow, people: int) -> None:
    if not people:
        raise UnclearColumns(header.number, say("No column is headed as the name."))
    if people > 2:
        raise UnclearColumns(header.number, say("More than two columns hold names."))
    if people == 2 and any(map(is_about_games, header.cells)):
        raise UnclearColumns(header.number, say("These headings are of games, not of players."))


def _require_no_hidden_partner(
    header: TextRow, rows: Sequence[TextRow], unknown: Sequence[int]
) -> None:
    for column in unknown:
        heading = header.cell(column)
        if not is_other_heading(heading) and could_be_names(values_in(rows, column)):
            cause = say("The column “%(heading)s” may hold the partners.", heading=heading[:60])
            raise UnclearColumns(header.number, cause)


def _for_one(header: TextRow, columns: dict[Role, list[int]]) -> Iterator[tuple[int, Role]]:
    for role, found in columns.items():
        own = [at for at in found if not is_partners(header.cell(at))] if role in DETAILS else found
        yield from ((at, role) for at in (own[:1] if role in DETAILS else own))


def _for_two(
    header: TextRow, columns: dict[Role, list[int]], given: Sequence[int]
) -> Iterator[tuple[int, Role]]:
    for role, found in columns.items():
        first, second = _shared_out(header, found, given)
        most = 1 if role in DETAILS else None
        yield from ((at, role) for at in first[:most])
        yield from ((at, role.of_partner) for at in second[:most])


def _shared_out(
    header: TextRow, found: list[int], given: Sequence[int]
) -> tuple[list[int], list[int]]:
    """The first player's columns under one heading, and the partner's.

    A lone one after both names, such as the pair's e-mail address, is neither's.
    """
    partners = [at for at in found if is_partners(header.cell(at))]
    seconds = [at for at in found if is_second(header.cell(at))]
    is_between = all(given[0] < at < given[1] for at in found)  # Nombre, Apellido 1, Apellido 2
    is_numbered = len(seconds) == 1 and any(is_second(header.cell(at)) for at in given)
    if marked := partners or (seconds if is_numbered else []):
        return [at for at in found if at not in marked], marked
    if len(found) % 2 == 0 and not is_between:
        return found[: len(found) // 2], found[len(found) // 2 :]
    before = [at for at in found if at < given[1]]
    return before, found[len(before) :] if before else []
