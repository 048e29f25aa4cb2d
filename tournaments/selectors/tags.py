"""The tags that a tournament's entries have, by which its standings can be narrowed."""

from collections import defaultdict
from collections.abc import Sequence, Set
from dataclasses import dataclass
from uuid import UUID

from tournaments.clubs.names import name_key
from tournaments.models import Member, Tournament
from tournaments.selectors.latest import Latest
from tournaments.selectors.places import Standing, closed_up

TAGS_KEPT = 10_000


@dataclass(frozen=True, slots=True)
class Tag:
    """`entries` are those whose players all have it."""

    key: str
    name: str
    entries: Set[UUID]

    def among(self, rows: Sequence[Standing]) -> list[Standing]:
        return closed_up(rows, lambda row: row.entry.id in self.entries)

    def __str__(self) -> str:
        return self.name


_tags = Latest[dict[str, Tag]](TAGS_KEPT)


def entry_tags(tournament: Tournament) -> dict[str, Tag]:
    """By key. `tournament` and its club must be freshly read."""
    version = (tournament.general_revision, tournament.club.names_revision)
    return _tags.get(tournament.id, version, lambda: _read(tournament))


def tag_named(tournament: Tournament, typed: str) -> Tag:
    """A tag that no entry has is no fault, and has no entries."""
    tags = entry_tags(tournament)
    # In an address, the plus of an unescaped “70+” arrives as a space.
    keys = (name_key(typed.replace(" ", "+")), name_key(typed))
    return next((tags[key] for key in keys if key in tags), Tag("", typed.strip(), frozenset()))


def _read(tournament: Tournament) -> dict[str, Tag]:
    members = Member.objects.filter(tournament=tournament).order_by("entry__number", "position")
    names: dict[str, str] = {}
    shared: dict[UUID, set[str]] = {}
    for entry, tags in members.values_list("entry", "player__tags"):
        own = {name_key(tag): tag for tag in tags}
        for key, tag in own.items():
            names.setdefault(key, tag)
        shared[entry] = shared.get(entry, set(own)) & own.keys()
    entries = defaultdict(set)
    for entry, keys in shared.items():
        for key in keys:
            entries[key].add(entry)
    return {key: Tag(key, names[key], entries[key]) for key in sorted(entries)}
