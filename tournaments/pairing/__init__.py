"""Every draw that a tournament makes, as pure functions over any hashable entry id."""

from tournaments.pairing.brackets import (
    Bracket,
    BracketMatch,
    LoserOf,
    Section,
    Seed,
    WinnerOf,
    double_elimination,
    single_elimination,
)
from tournaments.pairing.draws import Contender, Draw, Field, Note, NoteCode, Table
from tournaments.pairing.notes import draw_notes, explain
from tournaments.pairing.plans import (
    MAX_ENTRIES,
    Format,
    StagePlan,
    check_entries,
    check_stages,
    setup_warnings,
)
from tournaments.pairing.progress import Outcome, Progress, Tie, TieState, resolve, resolve_match
from tournaments.pairing.round_robin import round_robin_draw, round_robin_rounds
from tournaments.pairing.seeding import keep_apart, seeding_order, snake_groups
from tournaments.pairing.swiss import swiss_draw

__all__ = [
    "MAX_ENTRIES",
    "Bracket",
    "BracketMatch",
    "Contender",
    "Draw",
    "Field",
    "Format",
    "LoserOf",
    "Note",
    "NoteCode",
    "Outcome",
    "Progress",
    "Section",
    "Seed",
    "StagePlan",
    "Table",
    "Tie",
    "TieState",
    "WinnerOf",
    "check_entries",
    "check_stages",
    "double_elimination",
    "draw_notes",
    "explain",
    "keep_apart",
    "resolve",
    "resolve_match",
    "round_robin_draw",
    "round_robin_rounds",
    "seeding_order",
    "setup_warnings",
    "single_elimination",
    "snake_groups",
    "swiss_draw",
]
