"""Two bots that do not look ahead."""

from collections.abc import Sequence
from random import Random

from games.bots.following import hand_as_seen
from games.engine import Move, MoveJson, View, load_rules, move_json, parse_move, parse_tile
from games.engine.events import Layout
from games.engine.hand import Hand
from games.engine.line import count_after, counted_ends
from games.engine.turns import points_of
from games.engine.variants.classic import points_for_count


class RandomBot:
    """Plays any legal tile. It does not count, so it neither announces nor calls Muggins."""

    def choose(self, view: View, rng: Random) -> MoveJson | None:
        moves = turn_moves(view)
        return rng.choice(moves) if moves else None


class GreedyBot:
    """Takes the most points on offer, and else lays its heaviest tile.

    It counts, so it announces its points and catches missed ones.
    """

    def choose(self, view: View, rng: Random) -> MoveJson | None:
        if call_would_succeed(view):
            return {"action": "muggins"}
        moves = turn_moves(view)
        if not moves:
            return None
        moves = _taking_the_points(view, moves)
        heaviest = max(map(_weight, moves))
        return announced(view, rng.choice([move for move in moves if _weight(move) == heaviest]))


def turn_moves(view: View) -> list[MoveJson]:
    """The legal plays, or the draw or pass. There are none out of turn."""
    moves = view["you"]["legal_moves"] if view["you"] else []
    return [move for move in moves if move["action"] != "muggins"]


def announced(view: View, move: MoveJson) -> MoveJson:
    """`move`, with its true points announced if the rules ask for that."""
    if not view["rules"].get("announce") or "tile" not in move:
        return move
    count = count_after(_layout(view), parse_tile(move["tile"]), move.get("end"))
    points = points_for_count(count)
    return {**move, "announce": points} if points else move


def call_would_succeed(view: View) -> bool:
    """Whether this seat may call Muggins on a play that failed to announce its points."""
    call, you = view["call"], view["you"]
    if call is None or you is None or you["seat"] not in call["callers"]:
        return False
    count = sum(counted_ends(_layout(view)).values())
    return points_for_count(count) not in (0, call["announce"])


def best_scoring(hand: Hand, plays: Sequence[Move]) -> list[Move]:
    """Those of `plays` that score most at once."""
    points = [points_of(hand, play) for play in plays]
    return [play for play, scored in zip(plays, points, strict=True) if scored == max(points)]


def _taking_the_points(view: View, plays: list[MoveJson]) -> list[MoveJson]:
    if len(plays) == 1 or not (rules := load_rules(view["rules"])).plays_score:
        return plays
    hand = hand_as_seen(view, rules)
    return list(map(move_json, best_scoring(hand, [parse_move(play, hand.turn) for play in plays])))


def _layout(view: View) -> Layout:
    line, spinner = view["line"], view["spinner"]
    arms = {end: tuple(map(parse_tile, line[end])) for end in view["ends"]}
    centre = line["centre"] and parse_tile(line["centre"])
    return Layout(centre, arms, parse_tile(spinner) if spinner else None)


def _weight(move: MoveJson) -> int:
    return parse_tile(move["tile"]).pips if "tile" in move else 0
