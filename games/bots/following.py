"""From a view back to the engine's own objects, so that a bot can ask the rules themselves."""

from msgspec.structs import replace

from games.engine import HandEnded, HandStarted, Rules, Tile, View, parse_tile
from games.engine.deal import Held
from games.engine.events import (
    Bonus,
    Ignored,
    LastHand,
    Layout,
    Ledger,
    Moved,
    MugginsCalled,
    Passed,
    TileDrawn,
    TilePlayed,
)
from games.engine.hand import Hand
from games.engine.rules import totals_of
from games.engine.views import PublicMove


def hand_as_seen(view: View, rules: Rules) -> Hand:
    """The hand with no tiles in it but the seat's own and those on the table.

    It can say what a play scores, but not how the hand goes on.
    """
    assert view["you"] is not None
    me, deal = view["you"]["seat"], [list[str]() for _ in view["seats"]]
    deal[me] += view["you"]["tiles"]
    moves = [move for move in view["history"] if move["action"] != "draw"]
    for move in moves:
        if "tile" in move:
            deal[move["seat"]].append(move["tile"])
    hand = begun(view, rules, tuple(tuple(map(parse_tile, names)) for names in deal), ())
    for move in moves:
        hand = hand.after(event_of(hand, move))
    return replace(hand, turn=me)


def begun(view: View, rules: Rules, deal: Held, boneyard: tuple[Tile, ...]) -> Hand:
    """The view's hand before its first move, had it been dealt so."""
    number, leader = view["hand"], view["leader"]
    assert leader is not None
    hub = rules.hub(number, len(deal))
    start = HandStarted(number, None, deal, boneyard, leader, ledger_of(view), hub=hub)
    return rules.hand_type.begin(rules, start)


def event_of(hand: Hand, move: PublicMove) -> Moved:
    """The event behind the next move of `hand`."""
    seat, by = move["seat"], move.get("by")
    bonuses = tuple(Bonus(**bonus) for bonus in move.get("bonuses", ()))
    match move["action"]:
        case "play":
            tile, end = parse_tile(move["tile"]), move.get("end")
            ignored = Ignored(**move["ignored"]) if "ignored" in move else None
            # A view withholds the points while Muggins may be called.
            points = (
                hand.rules.points_for(hand, tile, end)
                if hand.rules.announce
                else move.get("points", 0)
            )
            domino, announce = "domino" in move, move.get("announce")
            return TilePlayed(seat, tile, end, points, domino, announce, by, ignored, bonuses)
        case "draw":
            return TileDrawn(seat, hand.boneyard[0], by)
        case "muggins":
            return MugginsCalled(seat, hand.history[-1].seat, move["points"], by)
    return Passed(seat, by, bonuses)


def ledger_of(view: View) -> Ledger:
    """The earlier hands, as far as scoring needs them. A view lacks the last one's leader."""
    sheet = tuple(map(tuple, view["score_sheet"]))
    ledger = Ledger(tuple(totals_of(sheet)) or (0,) * len(view["scores"]), sheet)
    if (last := view["last_hand"]) is None:
        return ledger
    tiles = tuple(tuple(map(parse_tile, names)) for names in last["tiles"])
    result = HandEnded(last["end"], last["winner"], sheet[-1], tiles, last["seed"])
    return replace(ledger, last_hand=LastHand(result, 0, Layout(None, {}), None))
