"""The rules for what people type as a name, and for the slugs made from it."""

import re
import unicodedata
from collections.abc import Callable
from itertools import count

from games.base.phrases import say
from games.base.refusals import Malformed

MAX_NAME = 100
MAX_SLUG = 50
SLUG = re.compile(r"[a-z0-9]+(?:[-_][a-z0-9]+)*")

# Letters that Unicode does not take apart into a plain letter and an accent.
SPELT_OUT = str.maketrans({"ø": "o", "æ": "ae", "đ": "d", "ð": "d", "þ": "th", "ł": "l", "œ": "oe"})
# The letters that a language files by themselves. These marks sort after z.
OWN_LETTERS = {"nb": {"æ": "{", "ø": "|", "å": "}"}, "es": {"ñ": "n{"}}


def clean_name(typed: str) -> str:
    name = typed.strip()
    if not 0 < len(name) <= MAX_NAME:
        raise Malformed("bad_name", say("A name has 1 to %(most)s characters.", most=MAX_NAME))
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise Malformed("bad_name", say("A name cannot hold line breaks or control characters."))
    return name


def clean_slug(typed: str) -> str:
    if len(typed) > MAX_SLUG or not SLUG.fullmatch(typed):
        raise Malformed(
            "bad_slug",
            say("A slug has up to %(most)s lower-case letters, digits and hyphens.", most=MAX_SLUG),
        )
    return typed


def free_slug(name: str, fallback: str, is_taken: Callable[[str], bool]) -> str:
    """A slug for any name: `fallback` stands in where it has no Latin letters or digits."""
    letters = unicodedata.normalize("NFKD", name.casefold().translate(SPELT_OUT))
    words = re.findall(r"[a-z0-9]+", letters.encode("ascii", "ignore").decode().lower())
    stem = "-".join(words)[: MAX_SLUG - 8].strip("-") or fallback
    slugs = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(slug for slug in slugs if not is_taken(slug))


def sort_key(name: str, language: str | None = None) -> tuple[str, str]:
    """For a list that people search by eye, in their alphabet. Case and accents do not count."""
    own = str.maketrans(OWN_LETTERS.get(language or "", {}))
    spelt = unicodedata.normalize("NFC", name).casefold().translate(own).translate(SPELT_OUT)
    return unaccented(spelt), name


def unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
