"""What a seat may do, and why it may not."""

from games.base.phrases import say
from games.engine.commands import IllegalMove, Move
from games.engine.events import Ignored, Passed, TileDrawn, TilePlayed
from games.engine.hand import Ends, Hand, fitting
from games.engine.state import State
from games.engine.tiles import Tile


def legal_moves(state: State, seat: int) -> list[Move]:
    """Every play that fits, or else the one draw or pass; and Muggins, if it may be called."""
    hand = state.hand
    if hand is None or state.status != "playing":
        return []
    moves = turn_moves(hand) if seat == hand.turn else []
    if seat in state.callers:
        moves.append(Move(seat, "muggins"))
    return moves


def turn_moves(hand: Hand) -> list[Move]:
    """What the seat in turn may do with its turn."""
    return hand.possible_plays() or [Move(hand.turn, "draw" if hand.may_draw() else "pass")]


def take_turn(hand: Hand, move: Move) -> TilePlayed | TileDrawn | Passed:
    """The event for a play, a draw or a pass by the seat in turn."""
    return _play(hand, move) if move.action == "play" else _draw_or_pass(hand, move)


def points_of(hand: Hand, move: Move) -> int:
    """What a legal move would score at once, bonuses aside."""
    return _scored(hand, move, move.tile, move.end).points if move.tile else 0


def _play(hand: Hand, move: Move) -> TilePlayed:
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
        raise hand.own_refusal(tile, end) or _closed(hand)
    elif not tile.fits(ends[end]):
        raise hand.own_refusal(tile, end) or _misfit(hand, tile, end)
    return _scored(hand, move, tile, end)


def _scored(hand: Hand, move: Move, tile: Tile, end: str | None) -> TilePlayed:
    rules, ignored = hand.rules, None
    points = rules.points_for(hand, tile, end)
    if points and (reason := rules.why_ignored(hand, points)):
        points, ignored = 0, Ignored(reason, points)
    left = hand.racks[move.seat].bit_count() - 1
    bonuses = () if left else rules.bonuses_for_last_tile(hand, tile)
    announce = move.announce if rules.announce else None
    return TilePlayed(move.seat, tile, end, points, left == 1, announce, move.by, ignored, bonuses)


def _draw_or_pass(hand: Hand, move: Move) -> TileDrawn | Passed:
    if not hand.ends or hand.racks[move.seat] & fitting(hand.open_ends):
        raise IllegalMove("must_play", say("You hold a tile that can be played, so you must play."))
    if hand.may_draw():
        if move.action != "draw":
            raise IllegalMove("must_draw", say("You cannot pass while you may draw. Draw a tile."))
        return TileDrawn(move.seat, hand.boneyard[0], move.by)
    if move.action != "pass":
        raise IllegalMove("cannot_draw", hand.why_no_draw())
    return Passed(move.seat, move.by, hand.rules.bonuses_for_pass(hand))


def _check_lead(hand: Hand, tile: Tile, end: str | None) -> None:
    lead = hand.start.lead
    if lead and tile is not lead:
        raise IllegalMove(
            "must_lead_highest",
            say("You must lead %(tile)s, the highest tile dealt.", tile=lead.name)
            if not lead.is_double
            else say("You must lead %(tile)s, the highest double dealt.", tile=lead.name),
        )
    if end is not None and end not in hand.lead_ends:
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
    raise hand.own_refusal(tile, None) or IllegalMove(
        "tile_does_not_fit", say("%(tile)s fits no end that is open to you.", tile=tile.name)
    )


def _closed(hand: Hand) -> IllegalMove:
    ends = ", ".join(hand.open_ends)
    return IllegalMove(
        "end_not_open", say("That end is not open to you. You may play on: %(ends)s.", ends=ends)
    )


def _misfit(hand: Hand, tile: Tile, end: str) -> IllegalMove:
    ends = hand.open_ends
    facts = {"tile": tile.name, "end": hand.name_of(end), "number": ends[end]}
    if fits := _ends_for(tile, ends):
        phrase = say(
            "%(tile)s does not fit %(end)s, which shows %(number)s. It fits %(other)s.",
            other=hand.name_of(fits[0]),
            **facts,
        )
    else:
        phrase = say("%(tile)s does not fit %(end)s, which shows %(number)s.", **facts)
    return IllegalMove("tile_does_not_fit", phrase)


def _ends_for(tile: Tile, ends: Ends) -> list[str]:
    return [end for end, number in ends.items() if tile.fits(number)]
