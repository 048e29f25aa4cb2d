"""The rules in plain words, for a notice board."""

from collections.abc import Iterator

from games.base.phrases import Phrase, say
from games.engine.options import PRESETS
from games.engine.rules import LineRules, Rules, TrainRules
from games.engine.tiles import tile_set

_FIRST_LEAD = {
    "highest_double": say(
        "In the first hand the highest double must be led, or failing that the heaviest tile."
    ),
    "free": say("In the first hand the first seat leads any tile."),
}
_LATER_LEADS = {
    "highest_double": say(
        "In later hands the highest double must be led, or failing that the heaviest tile."
    ),
    "winner": say("The winner of a hand leads the next, with any tile."),
    "rotate": say("After each hand the lead moves on one seat, and any tile may be led."),
}
_BLOCKED_WINNER = {
    "lowest_side": say("If nobody can play, the side with the fewest pips wins the hand."),
    "lowest_hand": say("If nobody can play, the side with the lightest single hand wins it."),
}
_BLOCKED_TIE = {
    "nobody": say("If that is a tie, nobody scores."),
    "blocker": say("If that is a tie, the side that laid the last tile wins, if it is in the tie."),
}
_COUNT = {
    "opponents": say("The winning side scores the pips that its opponents still hold."),
    "all_hands": say("The winning side scores the pips left in every hand, its own too."),
    "net": say("The winning side scores its opponents' pips less its own, but never below 0."),
}


def describe_rules(rules: Rules) -> list[Phrase]:
    """One sentence or two for each rule, in the order that a player meets them."""
    game = _trains(rules) if isinstance(rules, TrainRules) else _line(rules)
    title = say(
        "%(game)s, with a double-%(top)s set of %(tiles)s tiles.",
        game=PRESETS[rules.preset].title,
        top=rules.set,
        tiles=len(tile_set(rules.set)),
    )
    return [title, *_hand_sizes(rules), *game]


def _hand_sizes(rules: Rules) -> Iterator[Phrase]:
    tables: dict[int, list[int]] = {}
    for seats in rules.seat_counts:
        tables.setdefault(rules.hand_size or rules.usual_hand_size(seats), []).append(seats)
    for size, (low, *more) in tables.items():
        if len(tables) == 1:
            yield say("Tiles dealt to each player: %(size)s.", size=size)
        else:
            seats_served = f"{low}–{more[-1]}" if more else low
            yield say("%(seats)s players take %(size)s tiles each.", seats=seats_served, size=size)


def _line(rules: LineRules) -> Iterator[Phrase]:
    if rules.partners:
        yield say("Four play, in two pairs. Partners sit opposite each other and score together.")
    yield _FIRST_LEAD[rules.first_lead]
    yield _LATER_LEADS[rules.later_leads]
    if rules.draw:
        yield say("Play if you can. If not, draw until you can; pass once the boneyard is empty.")
    else:
        yield say("Play if you can. If not, pass: there is no drawing.")
    if rules.spinner:
        yield say(
            "The first double is the spinner. Once both of its long sides are covered, "
            "its other two sides may be played on."
        )
    if rules.fives:
        yield say(
            "If the open ends add up to a multiple of five after your play, you score that many "
            "points. A double at an end counts both halves."
        )
    if rules.announce:
        yield say(
            "Announce your points as you play. If you miss them or get them wrong, an opponent "
            "who calls Muggins before the next move takes them off your score."
        )
    yield say("The first player to lay their last tile wins the hand for their side.")
    yield _BLOCKED_WINNER[rules.blocked_winner]
    yield _BLOCKED_TIE[rules.blocked_tie]
    yield _COUNT[rules.count]
    if rules.fives:
        yield say("Those points are rounded to the nearest five.")
    yield say("The first side to reach %(target)s points wins the match.", target=rules.target)


def _trains(rules: TrainRules) -> Iterator[Phrase]:
    yield say(
        "Hands to play: %(hands)s. The first hub is the double %(top)s, and each later hand "
        "takes the next double down.",
        hands=rules.hands,
        top=rules.set,
    )
    if rules.opening == "chain":
        yield say("In your first turn, play only on your own train, for as long as you can.")
    yield say("Lay one tile on your own train, the Mexican train or any train with a marker.")
    yield say(
        "If you cannot, draw one tile. If you still cannot, pass and put a marker on your train. "
        "It comes off when you next play there."
    )
    yield say("A double must be covered before anything else is played. Whoever lays it goes on.")
    yield say("When a player goes out or nobody can play, all score the pips that they hold.")
    if rules.double_blank:
        yield say("Holding 0-0 costs %(points)s points.", points=rules.double_blank)
    yield say(
        "The lowest total wins. A tie goes to the most hands scored 0, then to the lowest "
        "other hand."
    )
