"""The formats that a stage can have. Each is one class, and nothing else tests for its name."""

from tournaments.formats.base import DrawInputs, Format, RoundByRound, TableShape
from tournaments.formats.checks import check_entries, check_stages, setup_warnings
from tournaments.formats.dates import DATE_OPTIONS, EVERY_DAYS, FIRST_DATE, SKIP_DATES
from tournaments.formats.knockout import Knockout
from tournaments.formats.options import (
    ADVANCE,
    CUT_OPTIONS,
    MAX_ROUNDS,
    ROUNDS,
    STAGE_MINUTES,
    STAGE_RULES,
)
from tournaments.formats.registry import FORMATS, formats_on_offer, stage_options

__all__ = [
    "ADVANCE",
    "CUT_OPTIONS",
    "DATE_OPTIONS",
    "EVERY_DAYS",
    "FIRST_DATE",
    "FORMATS",
    "MAX_ROUNDS",
    "ROUNDS",
    "SKIP_DATES",
    "STAGE_MINUTES",
    "STAGE_RULES",
    "DrawInputs",
    "Format",
    "Knockout",
    "RoundByRound",
    "TableShape",
    "check_entries",
    "check_stages",
    "formats_on_offer",
    "setup_warnings",
    "stage_options",
]
