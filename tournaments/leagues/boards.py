"""The boards that a league's fixture is played over, as the tournament's `boards` lists them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from games.base.phrases import Phrase, say
from games.base.refusals import Malformed, require_range
from games.engine import Rules, resolve_rules
from games.engine.resolving import house_rules, varied_rules
from games.engine.variants import preset_named
from tournaments.standings import series

# An item of `boards`: its `count` and `players`, and perhaps its `rules` and `best_of`.
BoardSpec: TypeAlias = dict[str, Any]

MAX_BOARDS = 60
_KEYS = ("count", "players", "rules", "best_of")


@dataclass(frozen=True, slots=True)
class Board:
    """`number` counts from 1. `item` is which item of `boards` it comes from, from 0."""

    number: int
    item: int
    players: int
    best_of: int
    game: Rules

    @property
    def title(self) -> Phrase:
        return say("Singles") if self.players == 1 else say("Pairs")


def boards_of(specs: Sequence[BoardSpec], game: Rules) -> list[Board]:
    """Every board of a fixture, in the order of the card."""
    each = [(item, spec) for item, spec in enumerate(specs) for _ in range(spec["count"])]
    return [
        Board(
            number,
            item,
            spec["players"],
            spec.get("best_of", 1),
            varied_rules(game, _options(spec, game)),
        )
        for number, (item, spec) in enumerate(each, start=1)
    ]


def board_count(specs: Sequence[BoardSpec]) -> int:
    return sum(spec["count"] for spec in specs)


def walkover_score(specs: Sequence[BoardSpec]) -> list[int]:
    """Every board to none, for a league that gives no `forfeit_score`."""
    return [board_count(specs), 0]


def _options(spec: BoardSpec, game: Rules) -> dict[str, Any]:
    """What differs from the game. The number of players decides on partners."""
    can_choose = "partners" in preset_named(game.preset).defaults
    return dict(spec.get("rules", {})) | ({"partners": spec["players"] == 2} if can_choose else {})


def clean_boards(specs: Sequence[Mapping[str, Any]], game: Rules) -> list[BoardSpec]:
    """The items as they are stored, or a refusal."""
    require_range(say("The number of boards"), len(specs), 1, MAX_BOARDS)
    cleaned = [_clean(spec, game) for spec in specs]
    require_range(say("The number of boards"), board_count(cleaned), 1, MAX_BOARDS)
    return cleaned


def _clean(given: Mapping[str, Any], game: Rules) -> BoardSpec:
    if unknown := sorted(given.keys() - _KEYS):
        raise _bad(say("An item of boards has no option %(name)s.", name=unknown[0][:40]))
    spec = {key: given[key] for key in _KEYS if given.get(key) not in (None, {})}
    require_range(say("The number of boards"), spec.get("count", 0), 1, MAX_BOARDS)
    if spec.get("players") not in (1, 2):
        raise _bad(say("A board has 1 or 2 players a side."))
    if spec.get("best_of", 1) not in series.LENGTHS:
        raise _bad(say("A board is the best of 1, 3, 5 or 7 matches."))
    if not isinstance(rules := spec.get("rules", {}), Mapping):
        raise _bad(say("A board's rules are the options that differ from the league's."))
    if rules.get("preset", game.preset) != game.preset:
        raise _bad(say("Every board plays the league's game. Only its options can differ."))
    resolve_rules(house_rules(game) | _options(spec, game))
    return spec


def _bad(phrase: Phrase) -> Malformed:
    return Malformed("bad_boards", phrase)
