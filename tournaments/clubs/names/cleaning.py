"""What people may type as a name, and the slugs that are made from it."""

import re
import unicodedata
from collections.abc import Callable
from itertools import count

from games.base.phrases import say
from games.base.refusals import Malformed
from tournaments.clubs.names.matching import fold

MAX_NAME = 100
MAX_SLUG = 50
SLUG = re.compile(r"[a-z0-9]+(?:[-_][a-z0-9]+)*")

# Line breaks, escape codes, halves of characters, and the marks that make text run backwards.
CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202d\u202e\ud800-\udfff]")
# Chats and address books put these around a name that is copied. They are no part of it.
WRAPPING = re.compile(r"[\u202a-\u202c\u2066-\u2069]")
# Unicode counts these as letters or symbols, but they draw nothing.
BLANKS = "\u115f\u1160\u2800\u3164\uffa0"


def has_controls(text: str) -> bool:
    return CONTROL.search(text) is not None


def one_line(text: str) -> str:
    """Stored text made safe to show. Earlier versions let controls into some fields."""
    return CONTROL.sub(" ", WRAPPING.sub("", text))


def clean_name(typed: str) -> str:
    name = WRAPPING.sub("", typed).strip()
    if not 0 < len(name) <= MAX_NAME:
        raise Malformed("bad_name", say("A name has 1 to %(most)s characters.", most=MAX_NAME))
    if has_controls(name):
        raise Malformed("bad_name", say("A name cannot hold line breaks or control characters."))
    if not any(map(_is_visible, name)):
        raise Malformed("bad_name", say("A name needs a character that can be seen."))
    return name


def _is_visible(character: str) -> bool:
    category = unicodedata.category(character)
    return category[0] not in "MZ" and category != "Cf" and character not in BLANKS


def clean_text(typed: str, code: str) -> str:
    """A short field other than a name, which may be blank. `code` is that of the refusal."""
    text = WRAPPING.sub("", typed).strip()
    if has_controls(text):
        phrase = say("“%(text)s” has a line break or a control character.", text=one_line(text))
        raise Malformed(code, phrase)
    return text


def clean_slug(typed: str) -> str:
    if len(typed) > MAX_SLUG or not SLUG.fullmatch(typed):
        raise Malformed(
            "bad_slug",
            say("A slug has up to %(most)s lower-case letters, digits and hyphens.", most=MAX_SLUG),
        )
    return typed


def free_slug(name: str, fallback: str, is_taken: Callable[[str], bool]) -> str:
    """A slug for any name: `fallback` stands in where it has no Latin letters or digits."""
    kept = "".join(each for each in name if each.isascii() or each.isalnum() or each.isspace())
    words = re.findall(r"[a-z0-9]+", fold(kept).encode("ascii", "ignore").decode())
    stem = "-".join(words)[: MAX_SLUG - 8].strip("-") or fallback
    slugs = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(slug for slug in slugs if not is_taken(slug))
