"""The one rule for whether two names are the same. `finding.js` follows it in a browser."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from typing import Generic, TypeVar

T = TypeVar("T")

APOSTROPHE = re.compile(r"[`´‘’‛ʹʻʼ′]")
DASH = re.compile(r"[\u2010-\u2015\u2212]")
# Accents, the optional vowel points of Hebrew and Arabic, and characters that draw nothing.
# Other scripts' marks spell different names, and stay.
IGNORED = re.compile(
    r"[\u0300-\u036f\u0591-\u05bd\u05c1\u05c2\u0640\u064b-\u0655"
    r"\xad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0e\ufe0f\ufeff]"
)
# Letters that Unicode does not take apart, and the two that Persian and Arabic keyboards differ in.
SPELT_OUT = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ð": "d", "đ": "d", "ħ": "h", "ı": "i", "ł": "l", "ŋ": "n"}
    | {"ŧ": "t", "þ": "th", "\u06cc": "\u064a", "\u06a9": "\u0643"}
)
LIKENESS = 0.8
MOST_ALIKE = 5


def fold(text: str) -> str:
    """The text in lower case and plain letters, with one space between its words."""
    letters = unicodedata.normalize("NFKD", APOSTROPHE.sub("'", text)).casefold()
    return " ".join(DASH.sub("-", IGNORED.sub("", letters)).translate(SPELT_OUT).split())


def name_key(name: str) -> str:
    """Equal for names that differ only in case, accents, spacing or the kind of apostrophe."""
    return fold(name).replace(" ", "")


def is_found(query: str, *texts: str) -> bool:
    """Whether a search finds something: each word of the query is in one of its texts."""
    keys = " ".join(map(name_key, texts))
    return all(word in keys for word in fold(query).split())


class NameIndex(Generic[T]):
    """Things by the names that each answers to. A `former` name counts only if it is nobody's."""

    def __init__(
        self,
        things: Iterable[T],
        names: Callable[[T], Iterable[str]],
        former: Callable[[T], Iterable[str]] = lambda thing: (),
    ) -> None:
        self._names = names
        self._by_key: defaultdict[str, list[T]] = defaultdict(list)
        self._by_former_key: defaultdict[str, list[T]] = defaultdict(list)
        for thing in things:
            for key in set(map(name_key, names(thing))):
                self._by_key[key].append(thing)
            for key in set(map(name_key, former(thing))):
                self._by_former_key[key].append(thing)

    def named(self, typed: str) -> list[T]:
        """Those with exactly this name, or else all whose name is the same by `name_key`."""
        key = name_key(typed)
        same = self._by_key.get(key) or self._by_former_key.get(key, [])
        wanted = _composed(typed)
        return [each for each in same if wanted in map(_composed, self._names(each))] or same

    def alike(self, typed: str) -> list[T]:
        """A few that may be meant: a slip of the fingers away, or with more or fewer names."""
        words = _words(typed)
        close = get_close_matches(name_key(typed), self._by_key, MOST_ALIKE, LIKENESS)
        found = [thing for key in close for thing in self._by_key[key]]
        found += [
            thing
            for things in self._by_key.values()
            for thing in things
            if any(_one_holds_other(words, _words(name)) for name in self._names(thing))
        ]
        return list(dict.fromkeys(found))[:MOST_ALIKE]


def _composed(name: str) -> str:
    return unicodedata.normalize("NFC", name.strip())


def _words(name: str) -> set[str]:
    return set(re.findall(r"[\w']+", fold(name)))


def _one_holds_other(words: set[str], others: set[str]) -> bool:
    return bool(words and others) and (words <= others or others <= words)
