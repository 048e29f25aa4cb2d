"""The house rules of the classic line games, and the eight games that are made of them."""

from games.base.phrases import Phrase, say
from games.engine.bonuses import BONUS_OPTIONS
from games.engine.options import (
    HAND_SIZE,
    PARTNERS,
    SET,
    TARGET,
    Group,
    Option,
    OptionValue,
    Preset,
    choice,
)

OPTIONS = (
    SET,
    HAND_SIZE,
    TARGET,
    Option("draw", say("Draw from the boneyard"), "boolean"),
    Option(
        "reserve",
        say("Tiles that are never drawn"),
        "integer",
        minimum=0,
        maximum=4,
        applies_when={"draw": True},
    ),
    PARTNERS,
    choice(
        "first_lead",
        say("First lead"),
        highest_double=say("The highest double"),
        free=say("The first seat, with any tile"),
    ),
    choice(
        "later_leads",
        say("Later leads"),
        highest_double=say("The highest double"),
        winner=say("The last hand's winner, with any tile"),
        rotate=say("Each seat in turn, with any tile"),
    ),
    choice(
        "blocked_winner",
        say("Winner of a blocked hand"),
        lowest_side=say("The side with the fewest pips"),
        lowest_hand=say("The side with the lightest single hand"),
        blocker_and_next=say("The lighter of the blocker and the next player"),
    ),
    choice(
        "blocked_tie",
        say("Winner of a tied block"),
        nobody=say("Nobody"),
        blocker=say("The side that laid the last tile"),
        leader=say("The side that led the hand"),
    ),
    choice(
        "count",
        say("The winner of a hand scores"),
        opponents=say("The opponents' pips"),
        all_hands=say("The pips in every hand"),
        net=say("The opponents' pips less their own"),
        hands=say("One chalk, whatever the pips"),
    ),
    Option("fives", say("Score multiples of five"), "boolean"),
    Option("spinner", say("The first double is a spinner"), "boolean"),
    Option(
        "announce",
        say("Points must be announced (Muggins)"),
        "boolean",
        applies_when={"fives": True},
    ),
    Option(
        "rounding",
        say("Pips are rounded"),
        "string",
        {"nearest": say("To the nearest five"), "up": say("Upwards"), "down": say("Downwards")},
        applies_when={"fives": True},
    ),
    Option(
        "first_score",
        say("Least first score"),
        "integer",
        {points: say("%(points)s points", points=points) for points in (0, 10, 15, 20)},
        applies_when={"fives": True, "announce": False},
    ),
    *BONUS_OPTIONS,
)


def _preset(
    name: str, title: Phrase, group: Group, summary: Phrase, **differences: OptionValue
) -> Preset:
    block: dict[str, OptionValue] = {
        "set": 6,
        "hand_size": None,
        "target": 100,
        "draw": False,
        "reserve": 0,
        "partners": False,
        "first_lead": "highest_double",
        "later_leads": "highest_double",
        "blocked_winner": "lowest_side",
        "blocked_tie": "nobody",
        "count": "opponents",
        "fives": False,
        "spinner": False,
        "announce": False,
        "rounding": "nearest",
        "first_score": 0,
        **{option.name: 0 for option in BONUS_OPTIONS},
    }
    return Preset(name, title, "line", block | differences, group, summary)


PRESETS = (
    _preset("block", say("Block"), "going_out", say("The simplest game: match an end, or pass.")),
    _preset(
        "draw", say("Draw"), "going_out", say("Match an end, or draw until you can."), draw=True
    ),
    _preset(
        "all-fives",
        say("All Fives"),
        "counting",
        say("Score when the ends add up to a multiple of five. The first double opens four ways."),
        draw=True,
        later_leads="winner",
        fives=True,
        spinner=True,
    ),
    _preset(
        "muggins",
        say("Muggins"),
        "counting",
        say("Fives, where you call your own points or lose them."),
        draw=True,
        later_leads="winner",
        fives=True,
        announce=True,
    ),
    _preset(
        "partnership",
        say("Partnership"),
        "caribbean",
        say("Two pairs, seven tiles each and no drawing."),
        target=200,
        partners=True,
        first_lead="free",
        later_leads="rotate",
    ),
    _preset(
        "cuban",
        say("Cuban"),
        "caribbean",
        say("Two pairs with a double-nine set. Fifteen tiles stay out of play."),
        set=9,
        partners=True,
        later_leads="winner",
        blocked_winner="lowest_hand",
    ),
    _preset(
        "dominican",
        say("Dominican"),
        "caribbean",
        say("Two pairs, with 25 more for a capicúa or for making the others pass."),
        target=200,
        partners=True,
        later_leads="winner",
        blocked_winner="blocker_and_next",
        blocked_tie="blocker",
        count="all_hands",
        bonus_both_ends=25,
        bonus_all_pass=25,
        bonus_first_pass=25,
    ),
    _preset(
        "puerto-rican",
        say("Puerto Rican"),
        "caribbean",
        say("Two pairs to 500, with bonuses for capicúa, chuchazo and the first four hands."),
        target=500,
        partners=True,
        later_leads="winner",
        count="all_hands",
        bonus_both_ends=100,
        bonus_double_blank=100,
        bonus_early_hands=100,
    ),
)
