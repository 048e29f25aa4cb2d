"""Protects text in a CSV file from a spreadsheet that would run or rewrite it."""

import re

# Apostrophes already in front are escaped too, so that reading can always take one off.
FORMULA = re.compile(r"'*\s*[=+\-@]")
# Text that Excel would rewrite as a number or a date: 0017, 3-5, 1E5, or twelve digits.
NUMBER_LIKE = re.compile(r"(?![1-9][0-9]{0,10}\Z|0\Z)[0-9][0-9 .,:/eE-]{0,200}")


def escape(text: str) -> str:
    if FORMULA.match(text):
        return f"'{text}"
    return f'="{text}"' if NUMBER_LIKE.fullmatch(text) else text


def unescape(cell: str) -> str:
    """The text that `escape` protected."""
    if cell.startswith("'") and FORMULA.match(cell):
        return cell[1:]
    constant = re.fullmatch(r'="([^"]*)"', cell)
    return constant[1] if constant else cell
