"""The presets and their options, as data for validation, the API and forms."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from games.base.phrases import Phrase, say

Value: TypeAlias = int | bool | str | None


@dataclass(frozen=True, slots=True)
class Option:
    """An option takes one of `choices` if it has any, and otherwise any value of its type."""

    name: str
    label: Phrase
    type: Literal["integer", "boolean", "string"]
    choices: Mapping[int | str, Phrase] = field(default_factory=dict)
    minimum: int | None = None
    maximum: int | None = None
    nullable: bool = False  # null means "the usual number for this set and table"


@dataclass(frozen=True, slots=True)
class Preset:
    """A named game. `defaults` holds every option that the game has."""

    name: str
    title: Phrase
    family: Literal["line", "train"]
    defaults: Mapping[str, Value]


def _choice(name: str, label: Phrase, **choices: Phrase) -> Option:
    return Option(name, label, "string", dict(choices.items()))


_OPTIONS = (
    Option(
        "set",
        say("Set"),
        "integer",
        {top: say("Double-%(top)s", top=top) for top in (6, 9, 12, 15, 18)},
    ),
    Option("hand_size", say("Tiles dealt to each seat"), "integer", minimum=1, nullable=True),
    Option("target", say("Points to win"), "integer", minimum=5, maximum=1000),
    Option("draw", say("Draw from the boneyard"), "boolean"),
    Option("partners", say("Play in pairs"), "boolean"),
    _choice(
        "first_lead",
        say("First lead"),
        highest_double=say("The highest double"),
        free=say("The first seat, with any tile"),
    ),
    _choice(
        "later_leads",
        say("Later leads"),
        highest_double=say("The highest double"),
        winner=say("The last hand's winner, with any tile"),
        rotate=say("Each seat in turn, with any tile"),
    ),
    _choice(
        "blocked_winner",
        say("Winner of a blocked hand"),
        lowest_side=say("The side with the fewest pips"),
        lowest_hand=say("The side with the lightest single hand"),
    ),
    _choice(
        "blocked_tie",
        say("Winner of a tied block"),
        nobody=say("Nobody"),
        blocker=say("The side that laid the last tile"),
    ),
    _choice(
        "count",
        say("The winner of a hand scores"),
        opponents=say("The opponents' pips"),
        all_hands=say("The pips in every hand"),
        net=say("The opponents' pips less their own"),
    ),
    Option("fives", say("Score multiples of five"), "boolean"),
    Option("spinner", say("The first double is a spinner"), "boolean"),
    Option("announce", say("Points must be announced (Muggins)"), "boolean"),
    Option("hands", say("Hands to play"), "integer", minimum=1, maximum=19, nullable=True),
    Option(
        "double_blank",
        say("Cost of holding 0-0"),
        "integer",
        {cost: say("%(points)s points", points=cost) for cost in (0, 25, 50)},
    ),
    _choice(
        "opening",
        say("First turn"),
        one_tile=say("One tile, like any other turn"),
        chain=say("As many tiles as fit your own train"),
    ),
)
OPTIONS: Mapping[str, Option] = {option.name: option for option in _OPTIONS}


def _line_game(name: str, title: Phrase, **differences: Value) -> Preset:
    block: dict[str, Value] = {
        "set": 6,
        "hand_size": None,
        "target": 100,
        "draw": False,
        "partners": False,
        "first_lead": "highest_double",
        "later_leads": "highest_double",
        "blocked_winner": "lowest_side",
        "blocked_tie": "nobody",
        "count": "opponents",
        "fives": False,
        "spinner": False,
        "announce": False,
    }
    return Preset(name, title, "line", block | differences)


_PRESETS = (
    _line_game("block", say("Block")),
    _line_game("draw", say("Draw"), draw=True),
    _line_game(
        "all-fives", say("All Fives"), draw=True, later_leads="winner", fives=True, spinner=True
    ),
    _line_game(
        "muggins", say("Muggins"), draw=True, later_leads="winner", fives=True, announce=True
    ),
    _line_game(
        "partnership",
        say("Partnership"),
        target=200,
        partners=True,
        first_lead="free",
        later_leads="rotate",
    ),
    _line_game(
        "cuban",
        say("Cuban"),
        set=9,
        partners=True,
        later_leads="winner",
        blocked_winner="lowest_hand",
    ),
    Preset(
        "mexican-train",
        say("Mexican Train"),
        "train",
        {"set": 12, "hand_size": None, "hands": None, "double_blank": 0, "opening": "one_tile"},
    ),
)
PRESETS: Mapping[str, Preset] = {preset.name: preset for preset in _PRESETS}
