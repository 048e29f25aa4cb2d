"""Every draw that a tournament makes, as pure functions over any hashable entry id."""

from tournaments.pairing.brackets import (
    BracketMatch,
    BracketShape,
    LoserOf,
    Section,
    Seed,
    WinnerOf,
    double_elimination,
    single_elimination,
)
from tournaments.pairing.draws import (
    MAX_ENTRIES,
    Contender,
    Draw,
    Field,
    Note,
    NoteCode,
    TableSides,
)
from tournaments.pairing.notes import draw_notes, explain
from tournaments.pairing.progress import (
    Matchup,
    MatchupState,
    Outcome,
    Progress,
    resolve,
    resolve_match,
)
from tournaments.pairing.round_robin import round_robin_draw, round_robin_rounds
from tournaments.pairing.seeding import keep_apart, seeding_order, snake_groups
from tournaments.pairing.swiss import swiss_draw

__all__ = [
    "MAX_ENTRIES",
    "BracketMatch",
    "BracketShape",
    "Contender",
    "Draw",
    "Field",
    "LoserOf",
    "Matchup",
    "MatchupState",
    "Note",
    "NoteCode",
    "Outcome",
    "Progress",
    "Section",
    "Seed",
    "TableSides",
    "WinnerOf",
    "double_elimination",
    "draw_notes",
    "explain",
    "keep_apart",
    "resolve",
    "resolve_match",
    "round_robin_draw",
    "round_robin_rounds",
    "seeding_order",
    "single_elimination",
    "snake_groups",
    "swiss_draw",
]
