"""Reads one cell as a name, a member number, an e-mail address or a rating."""

import re
import unicodedata
from collections.abc import Iterable

from games.base.phrases import printable, say
from tournaments.clubs.lists.rows import unreadable
from tournaments.clubs.names import clean_name, has_controls

MAX_MEMBER_NUMBER = 40
MAX_EMAIL = 254

NOTHING = frozenset({"", "-", "--", "–", "—", "?", "n/a", "#n/a", "na", "none", "null", "nan"})
SPREADSHEET_ERROR = re.compile(r"#(?:[¡¿]?[A-Z/0]+[?!]|N/[AD]|I/T)|Err:\d+|#{3,}")
EMAIL = re.compile(r"[^\s@<>,;]+@[^\s@<>,;]+\.\w+")
SPACES = re.compile(r"[\s'’]")
DECIMAL = re.compile(r"[+-]?[0-9]{1,12}(?:[.,][0-9]{1,20})?(?:[eE]\+0?[0-9])?")
GROUPED = re.compile(r"([+-]?[0-9]{1,3}([.,])[0-9]{3}(?:\2[0-9]{3}){0,2})(?!\2)([.,][0-9]{1,20})?")
# A whole number as a spreadsheet may dress it: 1001.0, 1 001.
FORMATTED = re.compile(r"([0-9]+|[0-9]{1,3}(?:[ .,][0-9]{3})+)(?:[.,]00?)?")
AMBIGUOUS = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")


def is_nothing(cell: str) -> bool:
    return cell.casefold() in NOTHING


def is_spreadsheet_error(cell: str) -> bool:
    return bool(SPREADSHEET_ERROR.fullmatch(cell))


def is_email(cell: str) -> bool:
    return len(cell) <= MAX_EMAIL and bool(EMAIL.fullmatch(cell))


def is_number(cell: str) -> bool:
    """List numbers such as "3." count too."""
    return number_in(cell.rstrip(".)")) is not None


def number_in(cell: str) -> float | None:
    """1512.5 from "1512,5", "1 512.5" or "1.512,5"."""
    digits = SPACES.sub("", unicodedata.normalize("NFKC", cell[:50])).replace("−", "-")
    if not DECIMAL.fullmatch(digits):
        grouped = GROUPED.fullmatch(digits)
        if grouped is None:
            return None
        digits = grouped[1].replace(grouped[2], "") + (grouped[3] or "")
    return float(digits.replace(",", "."))


def read_name(cell: str) -> str:
    if not cell:
        raise unreadable(say("The name is missing. Add it, or delete the row."))
    name = clean_name(cell)
    if is_spreadsheet_error(name) or "\ufffd" in name or "???" in name:
        raise unreadable(
            say("The name “%(name)s” was damaged when saved. Type it again.", name=name)
        )
    if is_email(name):
        raise unreadable(say("“%(name)s” is an e-mail address. Put a name there.", name=name))
    return name


def read_member_number(cell: str) -> str:
    if is_nothing(cell):
        return ""
    if len(cell) > MAX_MEMBER_NUMBER or has_controls(cell):
        raise unreadable(
            say("A member number is one line of up to %(most)s characters.", most=MAX_MEMBER_NUMBER)
        )
    if re.fullmatch(r"\d[.,]\d+E\+\d+", cell) or is_spreadsheet_error(cell):
        raise unreadable(
            say(
                "The member number “%(number)s” was damaged when saved. "
                "Format the column as text and type it again.",
                number=cell,
            )
        )
    formatted = FORMATTED.fullmatch(unicodedata.normalize("NFKC", cell))
    return re.sub("[ .,]", "", formatted[1]) if formatted else cell


def read_email(cell: str) -> str:
    if is_nothing(cell) or is_spreadsheet_error(cell):
        return ""
    if "@" not in cell or len(cell) > MAX_EMAIL or has_controls(cell):
        raise unreadable(
            say("“%(text)s” is not an e-mail address. Mend it or leave it out.", text=_shown(cell))
        )
    return cell


def rating_scale(cells: Iterable[str]) -> float | None:
    """The highest rating that can be read one way only. It tells what "1.520" means."""
    clear = (number_in(cell) for cell in cells if not AMBIGUOUS.fullmatch(cell))
    return max((number for number in clear if number), default=None)


def read_rating(cell: str, scale: float | None) -> float | None:
    if is_nothing(cell) or is_spreadsheet_error(cell):
        return None
    rating = number_in(cell)
    if rating is None:
        raise unreadable(
            say(
                "The rating “%(text)s” is not a number. Mend it or leave it out.", text=_shown(cell)
            )
        )
    if not AMBIGUOUS.fullmatch(cell):
        return rating
    if scale is None:
        raise unreadable(
            say(
                "The rating “%(text)s” could hold thousands or decimals. "
                "Write it with no thousands separator, and with fewer than three decimals.",
                text=cell,
            )
        )
    thousands = float(re.sub("[.,]", "", cell))
    return thousands if scale * scale > rating * thousands else rating  # the nearer, as a ratio


def _shown(cell: str) -> str:
    return printable(cell[:40])
