"""Alphabetical order, by the Unicode Collation Algorithm."""

import unicodedata
from functools import cache, lru_cache
from typing import Any

# The letters that a language files by themselves. U+FFFF collates after every other character.
OWN_LETTERS = {
    "es": str.maketrans({"ñ": "n\uffff"}),
    "nb": str.maketrans(
        {"æ": "z\uffff1", "ä": "z\uffff1", "ø": "z\uffff2", "ö": "z\uffff2", "å": "z\uffff3"}
    ),
}


@lru_cache(maxsize=2**15)
def sort_key(name: str, language: str | None = None) -> tuple[str, str]:
    """For a list that people search by eye, in their own alphabet."""
    letters = unicodedata.normalize("NFC", name).lower()
    weights = _collator().sort_key(letters.translate(OWN_LETTERS.get(language or "", {})))
    return "".join(map(chr, weights)), name  # as text, the weights take a quarter of the memory


@cache
def _collator() -> Any:
    """Made when it is first needed, since reading its table takes a fifth of a second."""
    from pyuca import Collator

    return Collator()
