"""A player's tags, such as “women” and “70+”. They match as names do."""

import re
from collections.abc import Iterable, Sequence

from games.base.phrases import say
from games.base.refusals import Malformed
from tournaments.clubs.names.cleaning import clean_text
from tournaments.clubs.names.matching import name_key

MAX_TAGS = 20
MAX_TAG = 40
BETWEEN_TAGS = re.compile("[,;]")


def clean_tags(typed: Sequence[str]) -> list[str]:
    """The tags as they are stored: each once, as it was first spelt."""
    if len(typed) > MAX_TAGS:
        raise Malformed("bad_tags", say("A player has at most %(most)s tags.", most=MAX_TAGS))
    tags = [clean_text(tag, "bad_tags") for tag in typed]
    if any(len(tag) > MAX_TAG or not name_key(tag) or BETWEEN_TAGS.search(tag) for tag in tags):
        phrase = say("A tag has 1 to %(most)s characters, and no comma or semicolon.", most=MAX_TAG)
        raise Malformed("bad_tags", phrase)
    return joined_tags([], tags)


def joined_tags(own: Iterable[str], more: Iterable[str]) -> list[str]:
    """These tags, and as many of the others as are new and there is room for."""
    tags: dict[str, str] = {}
    for tag in (*own, *more):
        tags.setdefault(name_key(tag), tag)
    return list(tags.values())[:MAX_TAGS]


def typed_tags(text: str) -> list[str]:
    """The tags in one line or cell, such as “women, 70+”."""
    return [tag.strip() for tag in BETWEEN_TAGS.split(text) if tag.strip()]
