"""The list of formats, and the options that they have between them."""

from tournaments.declarations import StageOption
from tournaments.formats.base import Format
from tournaments.formats.double_elimination import DoubleElimination
from tournaments.formats.options import COMMON_OPTIONS, ROUNDS
from tournaments.formats.round_robin import RoundRobin
from tournaments.formats.single_elimination import SingleElimination
from tournaments.formats.swiss import Swiss

_ALL: list[type[Format]] = [
    SingleElimination,
    DoubleElimination,
    RoundRobin,
    Swiss,
]
FORMATS = {format.name: format for format in _ALL}


def formats_on_offer() -> list[type[Format]]:
    """The formats as a menu lists them: those that forgive most come first."""
    return sorted(FORMATS.values(), key=lambda each: (each.is_knockout, each.follows_seeding))


def stage_options() -> dict[str, StageOption]:
    """Every option that a stage of any format can have, by name."""
    own = (option for format in formats_on_offer() for option in format.options)
    return {option.name: option for option in (ROUNDS, *COMMON_OPTIONS, *own)}
