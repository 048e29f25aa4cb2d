"""The formats that a stage can have. Each is one class, and nothing else tests for its name."""

from tournaments.formats.base import (
    ADVANCE,
    MAX_ROUNDS,
    ROUNDS,
    DrawInputs,
    Format,
    RoundByRound,
    TableShape,
)
from tournaments.formats.checks import check_entries, check_stages, setup_warnings
from tournaments.formats.knockout import Knockout
from tournaments.formats.registry import FORMATS, formats_on_offer, stage_options

__all__ = [
    "ADVANCE",
    "FORMATS",
    "MAX_ROUNDS",
    "ROUNDS",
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
