"""From a seat's view to hands of the real engine, with the hidden tiles dealt at random.

It knows no game. It has the engine follow the hand so far, and learns one thing on the way:
a seat that had the turn and laid nothing held no tile for its open ends.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from random import Random
from typing import TypeAlias

from msgspec.structs import replace

from games.bots.expert.deals import Pile, deal, one_deal
from games.bots.expert.worlds import first
from games.bots.following import begun, event_of, ledger_of
from games.engine import Rules, Tile, View, parse_tile
from games.engine.hand import Hand, fitting
from games.engine.tiles import Rack, rack_of

Lacks: TypeAlias = dict[tuple[int, int], Rack]
"""By a move's place in the history and a seat: tiles that the seat did not hold just before."""


@dataclass(slots=True)
class Slot:
    """One tile that was dealt to a seat, or drawn by it."""

    barred: Rack = 0  # the tiles that it cannot be
    tile: Tile | None = None  # once it is known


Hidden: TypeAlias = Mapping[tuple[int, Rack], list[Slot]]
"""The slots whose tiles are unknown, by their seat and what is barred from them."""


def sample_hands(view: View, rules: Rules, count: int, rng: Random) -> Iterator[Hand]:
    """`count` hands that would each give the seat this view."""
    reader = _Reader(view, rules)
    hand, hidden = reader.follow_history()
    owners = [seat for seat, _ in hidden]
    *holdings, rest = deal(reader.unseen, reader.piles(hidden), first(count), rng)
    for world in (1 << number for number in range(count)):
        racks = [0] * len(hand.racks)
        racks[reader.me] = hand.racks[reader.me]
        for seat, holding in zip(owners, holdings, strict=True):
            racks[seat] += rack_of(tile for tile in holding if holding[tile] & world)
        boneyard = [tile for tile in rest if rest[tile] & world]
        rng.shuffle(boneyard)
        yield replace(hand, racks=tuple(racks), boneyard=tuple(boneyard))


class _Reader:
    """Works out what one view says about the tiles that it does not show."""

    def __init__(self, view: View, rules: Rules) -> None:
        assert view["you"] is not None
        self.view, self.rules, self.you = view, rules, view["you"]
        self.me, self.seats = self.you["seat"], len(view["seats"])
        self.ledger = ledger_of(view)
        self.plays = [move for move in view["history"] if move["action"] == "play"]
        seen = {*self.you["tiles"], *(play["tile"] for play in self.plays)}
        tiles = rules.tiles_to_deal(view["hand"], self.seats)
        self.unseen = [tile for tile in tiles if tile.name not in seen]
        outranking = self._outranking_the_lead()
        self.lacks: Lacks = {(0, seat): outranking for seat in range(self.seats)}

    def follow_history(self) -> tuple[Hand, Hidden]:
        """The hand as it stands in some deal, and what is known of the hidden tiles.

        The turn can depend on hidden tiles, as in a chain. Where a trial deal leaves it with the
        wrong seat, that seat's tiles are known better, and another deal is tried.
        """
        while True:
            known = dict(self.lacks)
            if hand := self._try_a_deal():
                return hand, _hidden(self._slots())
            if self.lacks == known:
                raise ValueError("No deal fits this view.")

    def piles(self, hidden: Hidden) -> list[Pile]:
        """A pile for each group of hidden slots, and the boneyard last."""
        piles = [
            Pile(len(slots), {tile for tile in self.unseen if tile.bit & barred}, {})
            for (_, barred), slots in hidden.items()
        ]
        return [*piles, Pile(self.view["boneyard_count"], set(), {})]

    def _try_a_deal(self) -> Hand | None:
        hand = self._start()
        for at, move in enumerate(self.view["history"]):
            action, in_turn = move["action"], move["seat"] == hand.turn
            if action != "muggins" and not (in_turn and action == "play"):
                self.lacks[at, hand.turn] = fitting(hand.open_ends) | self._lacked(at, hand.turn)
                if not in_turn:
                    return None
            hand = hand.after(event_of(hand, move))
        if hand.turn == self.me:
            return hand
        self.lacks[len(hand.history), hand.turn] = fitting(hand.open_ends)
        return None

    def _lacked(self, at: int, seat: int) -> Rack:
        return self.lacks.get((at, seat), 0)

    def _start(self) -> Hand:
        """A deal that fits what is known so far."""
        slots = self._slots()
        hidden = _hidden(slots)
        empty, rest = [list(group) for group in hidden.values()], []
        for tile, pile in one_deal(self.unseen, self.piles(hidden)).items():
            if pile < len(empty):
                empty[pile].pop().tile = tile
            else:
                rest.append(tile)
        tiles = [[slot.tile for slot in own if slot.tile] for own in slots]
        size, history = self.rules.tiles_each(self.seats), self.view["history"]
        drawn = [tiles[move["seat"]].pop(size) for move in history if move["action"] == "draw"]
        return begun(self.view, self.rules, tuple(map(tuple, tiles)), (*drawn, *rest))

    def _slots(self) -> list[list[Slot]]:
        """By seat, in the order that the tiles came."""
        return [
            self._own_slots() if seat == self.me else self._slots_of(seat)
            for seat in range(self.seats)
        ]

    def _own_slots(self) -> list[Slot]:
        laid = [play["tile"] for play in self.plays if play["seat"] == self.me]
        dealt = [name for name in chain(laid, self.you["tiles"]) if name not in self.you["drawn"]]
        return [Slot(tile=parse_tile(name)) for name in chain(dealt, self.you["drawn"])]

    def _slots_of(self, seat: int) -> list[Slot]:
        slots = [Slot() for _ in range(self.rules.tiles_each(self.seats))]
        for at, move in enumerate([*self.view["history"], None]):
            if lacked := self._lacked(at, seat):
                for slot in slots:
                    slot.barred |= lacked
            if move and move["seat"] == seat and move["action"] == "draw":
                slots.append(Slot())
            elif move and move["seat"] == seat and move["action"] == "play":
                _fill_oldest(slots, parse_tile(move["tile"]))
        return slots

    def _outranking_the_lead(self) -> Rack:
        """The tiles that nobody was dealt, as the rules would have had them led instead."""
        if not self.plays:
            return 0
        led = parse_tile(self.plays[0]["tile"])
        others = ((led,),) * (self.seats - 1)
        return rack_of(
            tile
            for tile in self.unseen
            if self.rules.lead(self.ledger, ((led, tile), *others))[1] is tile
        )


def _fill_oldest(slots: Sequence[Slot], tile: Tile) -> None:
    """Older slots are the more restricted, so using the oldest rules out no true deal."""
    next(slot for slot in slots if not slot.tile and not slot.barred & tile.bit).tile = tile


def _hidden(slots: Sequence[Sequence[Slot]]) -> Hidden:
    hidden = defaultdict(list)
    for seat, own in enumerate(slots):
        for slot in own:
            if slot.tile is None:
                hidden[seat, slot.barred].append(slot)
    return hidden
