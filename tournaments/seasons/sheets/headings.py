"""The headings of a results sheet, in English, Spanish and Norwegian."""

import re
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum
from itertools import product
from typing import TypeAlias

from games.base.phrases import say
from tournaments.clubs.lists.headings import MAX_HEADING, MAX_TITLE_ROWS
from tournaments.clubs.lists.rows import TextRow, UnreadableList
from tournaments.clubs.names import fold, label

LANGUAGES = ("en", "es", "nb")
SIDES = "ABCDEFGHIJ"
HOME_AND_AWAY = (("home", "local", "hjemme"), ("away", "visitante", "borte"))


class Heading(Enum):
    """How an export spells it in each of `LANGUAGES`, and then other spellings that are read."""

    DATE = ("Date", "Fecha", "Dato")
    EVENT = ("Event", "Torneo", "Turnering", "Tournament", "Evento")
    ROUND = ("Round", "Ronda", "Runde")
    GAME = ("Game", "Juego", "Spill")
    TARGET = ("Target", "Meta", "Mål")
    LOW_WINS = ("Lowest wins", "Gana el menor", "Lavest vinner")
    # These are followed by a side's letter or number.
    SIDE = ("Side", "Bando", "Side", "Pair", "Pareja", "Par", "Team", "Equipo", "Lag")
    PARTNER = ("Partner", "Compañero", "Makker", "Compañera")
    PLAYER = ("Player", "Jugador", "Spiller", "Jugadora")
    SCORE = ("Score", "Puntos", "Poeng", "Points", "Tantos")
    PLACE = ("Place", "Puesto", "Plass")
    NUMBER = ("Member number", "Número de socio", "Medlemsnummer")
    PARTNER_NUMBER = ("Partner's number", "Número del compañero", "Makkers nummer")

    def spelt(self, language: str = "en", side: int | None = None) -> str:
        word: str = self.value[LANGUAGES.index(language) if language in LANGUAGES else 0]
        return word if side is None else f"{word} {SIDES[side]}"


OF_THE_TABLE = tuple(Heading)[: list(Heading).index(Heading.SIDE)]
Column: TypeAlias = tuple[Heading, int | None]


def _key(text: str) -> str:
    return re.sub(r"\(..+\)|[\W_]", "", fold(text[:MAX_HEADING]))


def _spellings() -> Iterator[tuple[str, Column]]:
    for side, words in enumerate(HOME_AND_AWAY):
        yield from ((word, (Heading.SIDE, side)) for word in words)
        for word, score in product(words, map(_key, Heading.SCORE.value)):
            yield from ((each, (Heading.SCORE, side)) for each in (word + score, score + word))
    for heading in Heading:
        for word in map(_key, heading.value):
            if heading in OF_THE_TABLE:
                yield word, (heading, None)
                continue
            for side, letter in enumerate(SIDES.lower()):
                yield from ((f"{word}{mark}", (heading, side)) for mark in (letter, side + 1))


KNOWN = dict(_spellings())


class Columns:
    """Where a sheet has what. With `Player 1` to `Player 4` and two scores, 1 and 2 are a side."""

    def __init__(self, header: TextRow) -> None:
        self.header = header
        self.known = {
            at: KNOWN[key] for at, key in enumerate(map(_key, header.cells)) if key in KNOWN
        }
        self._at = {column: at for at, column in self.known.items()}
        self.sides = max([2, *(side + 1 for side in self._sides_with(Heading.SCORE))])
        players = set(self._sides_with(Heading.PLAYER))
        has_sides = bool(self._sides_with(Heading.SIDE))
        self.is_two_by_two = self.sides == 2 and not has_sides and max(players, default=0) > 1
        if not has_sides:
            self._at |= self._players_as_sides(players)

    def at(self, heading: Heading, side: int | None = None) -> int | None:
        return self._at.get((heading, side))

    def _sides_with(self, wanted: Heading) -> list[int]:
        return [side or 0 for heading, side in self._at if heading is wanted]

    def _players_as_sides(self, players: set[int]) -> Mapping[Column, int]:
        moved: dict[Column, int] = {}
        for player in players:
            side, is_partner = divmod(player, 2) if self.is_two_by_two else (player, 0)
            name, number = PARTNERS if is_partner else (Heading.SIDE, Heading.NUMBER)
            moved[name, side] = self._at.pop((Heading.PLAYER, player))
            if (Heading.NUMBER, player) in self._at:
                moved[number, side] = self._at.pop((Heading.NUMBER, player))
        return moved

    @property
    def missing(self) -> list[str]:
        named = max([self.sides, *(side + 1 for side in self._sides_with(Heading.SIDE))])
        needed: list[Column] = [(Heading.DATE, None)]
        needed += [(each, side) for each in (Heading.SIDE, Heading.SCORE) for side in range(named)]
        return [each.spelt(side=side) for each, side in needed if self.at(each, side) is None]

    @property
    def ignored(self) -> list[str]:
        used = {at for (heading, _), at in self._at.items() if heading is not Heading.PLAYER}
        cells = enumerate(self.header.cells)
        return [label(cell[:MAX_HEADING]) for at, cell in cells if cell and at not in used]


PARTNERS = (Heading.PARTNER, Heading.PARTNER_NUMBER)


def find_header(rows: Sequence[TextRow]) -> TextRow | None:
    return next((row for row in rows[:MAX_TITLE_ROWS] if not Columns(row).missing), None)


def columns_of(rows: Sequence[TextRow]) -> Columns:
    """The columns under the header, or a refusal that says what the likeliest header lacks."""
    candidates = map(Columns, rows[:MAX_TITLE_ROWS])
    best = max(candidates, key=lambda each: (not each.missing, len(each.known)))
    if best.missing:
        cause = say(
            "These headings are missing: %(missing)s. A results sheet begins with a row such as "
            "“Date, Event, Round, Side A, Side B, Score A, Score B”.",
            missing=", ".join(best.missing),
        )
        raise UnreadableList({best.header.number: cause})
    seen: set[Column] = set()
    for at, column in best.known.items():
        if column in seen:
            heading = label(best.header.cells[at][:MAX_HEADING])
            cause = say("Two columns mean “%(heading)s”. Rename or delete one.", heading=heading)
            raise UnreadableList({best.header.number: cause})
        seen.add(column)
    return best
