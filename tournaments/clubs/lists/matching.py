"""Who is who: a member number identifies a player, else the name, never the e-mail."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeAlias, TypeVar

from games.base.phrases import Phrase, say
from tournaments.clubs.lists.entries import ListedPlayer
from tournaments.clubs.lists.rows import UnreadableList
from tournaments.clubs.names import label, name_key


class Person(Protocol):
    """Both are strings, but mypy matches a Django field to a protocol only as `Any`."""

    @property
    def name(self) -> Any: ...
    @property
    def member_number(self) -> Any: ...


P = TypeVar("P", bound=Person)


@dataclass(frozen=True, slots=True)
class Identity(Generic[P]):
    """A row is a `known` player, or `repeats` an earlier one, or else is somebody new.

    It is not `certain` when namesakes are all on the list but cannot be told apart.
    """

    known: P | None = None
    repeats: ListedPlayer | None = None
    certain: bool = True


Identities: TypeAlias = dict[ListedPlayer, Identity[P]]
KeyOf: TypeAlias = Callable[[str], str]
Identified: TypeAlias = Iterator[tuple[ListedPlayer, Identity[P]]]


class _Ambiguous(Exception):
    def __init__(self, row: ListedPlayer) -> None:
        self.row = row


def identify(
    listed: Sequence[ListedPlayer],
    known: Iterable[P],
    former: Callable[[P], Iterable[str]] = lambda player: (),
) -> Identities[P]:
    """The identity of each listed player, or a refusal where it would be a guess.

    A `former` name of a player is read as their name, unless it is somebody's now.
    """
    players = list(known)
    key_of = _keys(players, former)
    holders = {player.member_number: player for player in players if player.member_number}
    found, causes = _by_number(listed, holders, key_of)
    numbers = {row.member_number for row in listed if row.member_number}
    free = _by_name((player for player in players if player.member_number not in numbers), key_of)
    for key, rows in _by_name((row for row in listed if row not in found), key_of).items():
        try:
            for group, candidates in _by_spelling(rows, free.get(key, [])):
                found.update(_among_namesakes(group, candidates))
        except _Ambiguous as doubt:
            causes[doubt.row.row] = say(
                "There is more than one %(name)s, and no telling which this is. Give each a "
                "member number, in the club and on the list.",
                name=label(doubt.row.name),
            )
    if causes:
        raise UnreadableList(causes)
    return found


def _keys(players: Sequence[P], former: Callable[[P], Iterable[str]]) -> KeyOf:
    """Like `name_key`, but a former name that points at one name has that name's key."""
    present = {name_key(player.name) for player in players}
    meant = defaultdict(set)
    for player in players:
        for key in set(map(name_key, former(player))) - present:
            meant[key].add(name_key(player.name))
    keys = {key: names.pop() for key, names in meant.items() if len(names) == 1}
    return lambda name: keys.get(key := name_key(name), key)


def _by_name(people: Iterable[P], key_of: KeyOf) -> dict[str, list[P]]:
    namesakes = defaultdict(list)
    for person in people:
        namesakes[key_of(person.name)].append(person)
    return namesakes


def _by_spelling(
    rows: list[ListedPlayer], players: list[P]
) -> Iterator[tuple[list[ListedPlayer], list[P]]]:
    """Where the club has both Peña and Pena, a row that is spelt exactly as one is that one."""
    spellings = {player.name for player in players}
    if len(spellings) > 1:
        for name in spellings.intersection(row.name for row in rows if not row.member_number):
            yield [row for row in rows if row.name == name], [p for p in players if p.name == name]
            rows = [row for row in rows if row.name != name]
            players = [player for player in players if player.name != name]
    yield rows, players


def _by_number(
    listed: Sequence[ListedPlayer], holders: Mapping[str, P], key_of: KeyOf
) -> tuple[Identities[P], dict[int, Phrase]]:
    found: Identities[P] = {}
    causes = {}
    firsts: dict[str, ListedPlayer] = {}
    for row in (row for row in listed if row.member_number):
        first = firsts.setdefault(row.member_number, row)
        if first is not row:
            found[row] = Identity(repeats=first)
        elif row.member_number in holders:
            found[row] = Identity(holders[row.member_number])
        if key_of(first.name) != key_of(row.name):
            causes[row.row] = say(
                "%(name)s on row %(row)s has member number %(number)s too. Change one of them.",
                name=label(first.name),
                row=first.row,
                number=row.member_number,
            )
    return found, causes


def _among_namesakes(rows: Sequence[ListedPlayer], free: list[P]) -> Identified[P]:
    """The rows of one name whose numbers, if they have any, the club does not know."""
    numbered = [player for player in free if player.member_number]
    unnumbered = [player for player in free if not player.member_number]
    by_number = {_loosely(player.member_number): player for player in numbered}
    bare = [row for row in rows if not row.member_number]
    strangers = []
    for row in (row for row in rows if row.member_number):
        if player := by_number.pop(_loosely(row.member_number), None):
            yield row, Identity(player)
        else:
            strangers.append(row)
    yield from _by_name_alone(bare, unnumbered or list(by_number.values()))
    yield from _newly_numbered(strangers, [] if bare else unnumbered)


def _loosely(member_number: str) -> str:
    """A spreadsheet turns 0017 into 17. With the same name, that is the same member."""
    return "".join(filter(str.isalnum, member_number.casefold())).lstrip("0")


def _by_name_alone(rows: Sequence[ListedPlayer], players: Sequence[P]) -> Identified[P]:
    if rows and len(players) > len(rows):
        raise _Ambiguous(rows[0])
    for position, row in enumerate(rows):
        if position < len(players):
            yield row, Identity(players[position], certain=len(players) == 1)
        else:
            yield row, Identity(repeats=rows[0] if position else None)


def _newly_numbered(rows: Sequence[ListedPlayer], players: Sequence[P]) -> Identified[P]:
    """Last week's walk-in has joined the club, and now has a number."""
    if rows and players and (len(rows) > 1 or len(players) > 1):
        raise _Ambiguous(rows[0])
    for row in rows:
        yield row, Identity(players[0] if players else None)
