"""What a seat may do, and why it may not."""

from games.base.phrases import Phrase, say
from games.base.refusals import AgainstRules
from games.engine.commands import Move
from games.engine.events import Passed, TileDrawn, TilePlayed
from games.engine.hand import Ends, Hand, fitting
from games.engine.line import SIDES
from games.engine.state import State
from games.engine.tiles import SUITS, Tile
from games.engine.trains import TrainHand

_END_NAMES = {
    "left": say("the left end"),
    "right": say("the right end"),
    "up": say("the spinner's upper arm"),
    "down": say("the spinner's lower arm"),
    "mexican": say("the Mexican train"),
}


class IllegalMove(AgainstRules):
    """The rules do not allow this now. The sentence tells only of what the seat can see."""


def legal_moves(state: State, seat: int) -> list[Move]:
    """Every play that fits, or else the one draw or pass; and Muggins, if it may be called."""
    hand = state.hand
    if hand is None or state.status != "playing":
        return []
    if seat == hand.turn:
        moves = hand.possible_plays() or [Move(seat, "draw" if hand.may_draw() else "pass")]
    else:
        moves = []
    if hand.rules.announce and seat in state.callers:
        moves.append(Move(seat, "muggins"))
    return moves


def play(hand: Hand, move: Move) -> TilePlayed:
    """The event for a play by the seat in turn."""
    tile, end, rack = move.tile, move.end, hand.racks[move.seat]
    if tile is None or not rack & tile.bit:
        raise IllegalMove("tile_not_in_hand", say("You do not hold %(tile)s.", tile=str(tile)))
    ends = hand.open_ends
    if not ends:
        _check_lead(hand, tile, end)
        end = None
    elif end is None:
        end = _only_fit(hand, tile)
    elif end not in ends:
        raise _closed(hand, end)
    elif not SUITS[ends[end]] & tile.bit:
        raise _misfit(tile, end, ends)
    announce = move.announce if hand.rules.announce else None
    points = hand.points_for(tile, end)
    return TilePlayed(move.seat, tile, end, points, rack.bit_count() == 2, announce, move.by)


def draw_or_pass(hand: Hand, move: Move) -> TileDrawn | Passed:
    """The event for a draw or a pass by the seat in turn."""
    if not hand.ends or hand.racks[move.seat] & fitting(hand.open_ends):
        raise IllegalMove("must_play", say("You hold a tile that can be played, so you must play."))
    if hand.may_draw():
        if move.action != "draw":
            raise IllegalMove("must_draw", say("You cannot pass while you may draw. Draw a tile."))
        return TileDrawn(move.seat, hand.boneyard[0], move.by)
    if move.action != "pass":
        raise IllegalMove("cannot_draw", _why_no_draw(hand))
    return Passed(move.seat, move.by)


def _check_lead(hand: Hand, tile: Tile, end: str | None) -> None:
    lead = hand.start.lead
    if lead and tile is not lead:
        raise IllegalMove(
            "must_lead_highest",
            say("You must lead %(tile)s, the highest tile dealt.", tile=lead.name)
            if not lead.is_double
            else say("You must lead %(tile)s, the highest double dealt.", tile=lead.name),
        )
    if end is not None and end not in SIDES:
        raise IllegalMove("end_not_open", say("The line has no ends yet. Lead without naming one."))


def _only_fit(hand: Hand, tile: Tile) -> str:
    fits = _ends_for(tile, hand.open_ends)
    if len(fits) == 1:
        return fits[0]
    if fits:
        raise IllegalMove(
            "end_required",
            say(
                "%(tile)s fits more than one end. Choose one of: %(ends)s.",
                tile=tile.name,
                ends=", ".join(fits),
            ),
        )
    if isinstance(hand, TrainHand) and hand.open_double:
        raise _must_cover(hand, hand.open_double)
    raise IllegalMove(
        "tile_does_not_fit", say("%(tile)s fits no end that is open to you.", tile=tile.name)
    )


def _closed(hand: Hand, end: str) -> IllegalMove:
    if isinstance(hand, TrainHand) and hand.open_double and end in hand.usable_ends():
        return _must_cover(hand, hand.open_double)
    ends = ", ".join(hand.open_ends)
    return IllegalMove(
        "end_not_open", say("That end is not open to you. You may play on: %(ends)s.", ends=ends)
    )


def _must_cover(hand: Hand, end: str) -> IllegalMove:
    return IllegalMove(
        "must_cover_double",
        say(
            "The double %(number)s on %(end)s must be covered first.",
            number=hand.ends[end],
            end=_name(end),
        ),
    )


def _misfit(tile: Tile, end: str, ends: Ends) -> IllegalMove:
    facts = {"tile": tile.name, "end": _name(end), "number": ends[end]}
    if fits := _ends_for(tile, ends):
        phrase = say(
            "%(tile)s does not fit %(end)s, which shows %(number)s. It fits %(other)s.",
            other=_name(fits[0]),
            **facts,
        )
    else:
        phrase = say("%(tile)s does not fit %(end)s, which shows %(number)s.", **facts)
    return IllegalMove("tile_does_not_fit", phrase)


def _why_no_draw(hand: Hand) -> Phrase:
    if isinstance(hand, TrainHand) and hand.has_drawn:
        return say("You have drawn your one tile, so you must pass.")
    if hand.boneyard:
        return say("There is no drawing in this game, so you must pass.")
    return say("The boneyard is empty, so you must pass.")


def _ends_for(tile: Tile, ends: Ends) -> list[str]:
    return [end for end, number in ends.items() if tile.fits(number)]


def _name(end: str) -> Phrase:
    return _END_NAMES.get(end) or say("the train %(end)s", end=end)
