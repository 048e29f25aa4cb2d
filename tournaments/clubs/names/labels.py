"""A name as it is shown: told from its namesakes, and kept from reordering the text around it."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence

from tournaments.clubs.names.cleaning import one_line
from tournaments.clubs.names.matching import name_key

# Suffixes are public, and a longer member number may be that of a phone or an identity card.
LONGEST_PUBLIC_NUMBER = 6
RIGHT_TO_LEFT = frozenset({"R", "AL", "AN"})


def label(name: str, suffix: str = "") -> str:
    """“Ana Ruiz”, or “Ana Ruiz (#118)” if the club has another."""
    return f"{isolated(name)} ({isolated(suffix)})" if suffix else isolated(name)


def isolated(text: str) -> str:
    """Right-to-left text between Unicode's isolates, or it would swap places with a score."""
    text = one_line(text)
    if text.isascii() or RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, text)):
        return text
    return f"\N{FIRST STRONG ISOLATE}{text}\N{POP DIRECTIONAL ISOLATE}"


def namesake_suffixes(people: Sequence[tuple[str, str]]) -> list[str]:
    """A suffix for each name and member number, given in the order of joining the club.

    It is blank for a name that nobody shares. Otherwise it is the member number, or failing
    that the person's place among those of that name.
    """
    namesakes = defaultdict(list)
    for index, (name, _) in enumerate(people):
        namesakes[name_key(name)].append(index)
    suffixes = [""] * len(people)
    for group in (group for group in namesakes.values() if len(group) > 1):
        for place, index in enumerate(group, start=1):
            number = people[index][1]
            suffixes[index] = (
                f"#{number}" if 0 < len(number) <= LONGEST_PUBLIC_NUMBER else str(place)
            )
    return suffixes
