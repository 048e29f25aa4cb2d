"""Usual kinds of tournament, to start the set-up form from."""

from dataclasses import dataclass, field
from typing import Any

from games.base.phrases import Phrase, say, verbatim
from tournaments.leagues.boards import BoardSpec
from tournaments.models.tournaments import USUAL_LEAGUE_POINTS
from tournaments.services import StageSpec


@dataclass(frozen=True, slots=True)
class SetupPreset:
    title: Phrase
    summary: Phrase
    game: str
    settings: dict[str, Any]
    stages: list[StageSpec]
    house_rules: dict[str, Any] = field(default_factory=dict)
    # It is offered only on request, so that a first evening has few kinds to choose among.
    is_folded: bool = False
    boards: list[BoardSpec] | None = None


WITH_TILES = {"play": "table", "partnering": "fixed", "check_in": True}

SETUP_PRESETS = {
    "club-night": SetupPreset(
        say("Club night"),
        say("Four Swiss rounds, with a new partner in each."),
        "partnership",
        WITH_TILES | {"partnering": "rotating"},
        [{"format": "swiss", "rounds": 4}],
    ),
    "pairs": SetupPreset(
        say("Pairs championship"),
        say("Five Swiss rounds, then a play-off for the best four."),
        "partnership",
        WITH_TILES,
        [{"format": "swiss", "rounds": 5}, {"format": "single_elimination", "advance": 4}],
    ),
    "knockout": SetupPreset(
        say("Knockout"),
        say("One against one. Lose, and you are out."),
        "all-fives",
        WITH_TILES,
        [{"format": "single_elimination"}],
    ),
    "trains": SetupPreset(
        say("Mexican Train"),
        say("Three rounds at tables of up to four."),
        "mexican-train",
        WITH_TILES | {"table_size": 4},
        [{"format": "swiss", "rounds": 3}],
    ),
    "league": SetupPreset(
        say("League"),
        say("Teams play each other at home and away, over a season."),
        "fives-and-threes",
        {"league_points": USUAL_LEAGUE_POINTS},
        [{"format": "round_robin", "cycles": 2, "all_at_once": True}],
        boards=[{"count": 6, "players": 1}, {"count": 3, "players": 2}],
    ),
    "online": SetupPreset(
        say("Online"),
        say("Played on phones. The rounds follow by themselves."),
        "draw",
        {"play": "online", "partnering": "fixed", "auto_pair": True},
        [{"format": "swiss", "rounds": 4}],
    ),
    "all-play-all": SetupPreset(
        say("Pairs, all play all"),
        say("An hour a match. Ties go to the match between them."),
        "partnership",
        WITH_TILES | {"round_minutes": 60},
        [{"format": "round_robin", "metrics": ["wins", "head_to_head", "head_to_head_points"]}],
        is_folded=True,
    ),
    "open": SetupPreset(
        say("Open with finals"),
        say("Five Swiss rounds to 200. The best four play longer finals, to 300."),
        "partnership",
        WITH_TILES | {"round_minutes": 45},
        [
            {"format": "swiss", "rounds": 5},
            {
                "format": "single_elimination",
                "advance": 4,
                "third_place": True,
                "round_minutes": 90,
                "rules": {"target": 300},
            },
        ],
        is_folded=True,
    ),
    "individual": SetupPreset(
        say("Individual championship"),
        say("Six rounds with a new partner in each, by wins and then difference."),
        "dominican",
        WITH_TILES | {"partnering": "rotating"},
        [{"format": "swiss", "rounds": 6, "metrics": ["wins", "difference", "points_for"]}],
        is_folded=True,
    ),
    "best-of-three": SetupPreset(
        say("Fives, best of three"),
        say("Matches to 250. Lose two series, and you are out."),
        "all-fives",
        WITH_TILES | {"round_minutes": 90},
        [{"format": "double_elimination", "best_of": 3}],
        house_rules={"target": 250},
        is_folded=True,
    ),
    "texas-42": SetupPreset(
        verbatim("Texas 42"),
        say("Pairs, to 7 marks. The best two of each of four groups play a knockout."),
        "other",
        WITH_TILES,
        [
            {
                "format": "round_robin",
                "groups": 4,
                "metrics": ["points_for", "wins", "head_to_head"],
            },
            {"format": "single_elimination", "advance": 8},
        ],
        house_rules={"title": "Texas 42", "partners": True, "target": 7},
        is_folded=True,
    ),
    "train-final": SetupPreset(
        say("Mexican Train with a final"),
        say("An hour at tables of up to five. The tables' winners play a final."),
        "mexican-train",
        WITH_TILES | {"table_size": 5, "round_minutes": 60},
        [
            {"format": "swiss", "rounds": 1},
            {"format": "swiss", "rounds": 1, "advance_by": "table_winners"},
        ],
        is_folded=True,
    ),
}
