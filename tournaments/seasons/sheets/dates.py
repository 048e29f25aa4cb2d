"""Reads dates as people spell them. The order of day and month is never guessed."""

import re
from collections.abc import Callable, Iterator, Mapping
from datetime import date, timedelta
from functools import cache
from itertools import product
from typing import Any

from babel.dates import get_day_names, get_month_names

from games.base.phrases import printable, say
from games.base.refusals import Malformed
from tournaments.clubs.lists.rows import on_row, unreadable
from tournaments.clubs.names import fold
from tournaments.seasons.sheets.headings import LANGUAGES

LONGEST = 60
YEARS = range(1900, 2201)
CENTURY_TURNS = 69  # as in POSIX: 68 is 2068, and 69 is 1969
SERIAL_ZERO = date(1899, 12, 30)
TIME = re.compile(r"(?:t|[\s,]+)\d{1,2}:\d\d.*")
FILLERS = {"de", "del", "of", "st", "nd", "rd", "th", "o", "den"}


class UnclearDates(Malformed):
    """Nothing is wrong with the sheet, but the organiser must say which comes first."""

    def __init__(self, row: int, cell: str) -> None:
        cause = say(
            "“%(text)s” could have the day or the month first, and no other date settles it.",
            text=printable(cell[:LONGEST]),
        )
        super().__init__("unclear_dates", on_row(row, cause), rows=[row])


def is_day_first(first_rows: Mapping[str, int]) -> bool:
    """By the first date with a number over 12. `first_rows` has the row of each spelling."""
    numeric = {cell: parts for cell in first_rows if (parts := _year_last(cell))}
    for first, second, _ in numeric.values():
        if min(first, second) <= 12 < max(first, second) <= 31:
            return first > 12
    for cell, (first, second, _) in numeric.items():
        if first != second and 0 < min(first, second) <= max(first, second) <= 12:
            raise UnclearDates(first_rows[cell], cell)
    return True


def read_date(cell: str, day_first: bool) -> date:
    if not cell:
        raise unreadable(say("The date is missing. Give it on every row."))
    if found := _date_in(cell, day_first):
        return found
    text = printable(cell[:LONGEST])
    if _date_in(cell, not day_first):
        raise unreadable(
            say("“%(text)s” has its day and month the other way round. Mend it.", text=text)
        )
    raise unreadable(say("“%(text)s” is not a date. Write it as 2025-03-07.", text=text))


def _date_in(cell: str, day_first: bool) -> date | None:
    if parts := _year_last(cell):
        first, second, year = parts
        return _date(year, second, first) if day_first else _date(year, first, second)
    match _parts(cell):
        case [leading, _, _] as numbers, None if len(leading) == 4:
            return _date(*map(int, numbers))
        case [digits], None if len(digits) == 8:
            return _date(int(digits[:4]), int(digits[4:6]), int(digits[6:]))
        case [serial, *fraction], None if len(serial) == 5 and not fraction[1:]:
            return _date(*(SERIAL_ZERO + timedelta(int(serial))).timetuple()[:3])
        case [one, other], int(month):
            day, of_year = (other, one) if len(one) == 4 else (one, other)
            return _date(_year(of_year), month, int(day))
    return None


def _year_last(cell: str) -> tuple[int, int, int] | None:
    match _parts(cell):
        case [first, second, year], None if len(first) <= 2 and len(year) in (2, 4):
            return int(first), int(second), _year(year)
    return None


def _parts(cell: str) -> tuple[list[str], int | None]:
    """The numbers, and the month if it is named. There are none if any word is unknown."""
    text = TIME.sub("", fold(cell[:LONGEST]))
    words = re.findall(r"[^\W\d_]+", text)
    if any(word not in _months() and word not in _ignored() for word in words):
        return [], None
    # "mar" is March, or in Spanish a Tuesday that the month then follows.
    months = [_months()[word] for word in words if word in _months()]
    return re.findall("[0-9]{1,8}", text), months[-1] if months else None


def _year(digits: str) -> int:
    year = int(digits)
    return year if len(digits) != 2 else year + (2000 if year < CENTURY_TURNS else 1900)


def _date(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day) if year in YEARS else None
    except ValueError:
        return None


@cache
def _months() -> dict[str, int]:
    return dict(_names(get_month_names)) | {"sep": 9, "sept": 9, "setiembre": 9}


@cache
def _ignored() -> set[str]:
    return FILLERS | dict(_names(get_day_names)).keys()


def _names(get: Callable[..., Mapping[Any, str]]) -> Iterator[tuple[str, int]]:
    for language, width in product(LANGUAGES, ("wide", "abbreviated")):
        names = get(width, locale=language)
        yield from ((fold(name).rstrip("."), number) for number, name in names.items())
