"""Usual kinds of tournament, to start the set-up form from."""

from dataclasses import dataclass
from typing import Any

from games.base.phrases import Phrase, say
from tournaments.services import StageSpec


@dataclass(frozen=True, slots=True)
class SetupPreset:
    title: Phrase
    summary: Phrase
    game: str
    settings: dict[str, Any]
    stages: list[StageSpec]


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
    "online": SetupPreset(
        say("Online"),
        say("Played on phones. The rounds follow by themselves."),
        "draw",
        {"play": "online", "partnering": "fixed", "auto_pair": True},
        [{"format": "swiss", "rounds": 4}],
    ),
}
