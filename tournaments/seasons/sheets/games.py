"""Which game a sheet's event was played at, and how an export names one."""

from contextlib import suppress
from typing import Any

from games.base.phrases import printable, say
from games.engine import BadRules, Rules, resolve_rules, rules_json
from games.engine.resolving import check_seats
from games.engine.variants import all_presets, preset_named
from tournaments.clubs.lists.rows import unreadable
from tournaments.clubs.names import name_key
from tournaments.seasons.sheets.reader import SheetTable

FOR_PAIRS, FOR_SINGLES = "partnership", "block"
UNTITLED = "Dominoes"
LARGER_SETS = (9, 12)


def game_cell(game: Rules) -> str:
    """The preset, and the title of a game that has one: “other: Texas 42”."""
    title = rules_json(game).get("title")
    return f"{game.preset}: {title}" if title else game.preset


def game_of(table: SheetTable, preset: str | None, *, pairs: bool, sides: int) -> Rules:
    """The row's own game, or else `preset`, fitted to the tables of its event."""
    name, _, title = (table.game or preset or (FOR_PAIRS if pairs else FOR_SINGLES)).partition(":")
    name = preset_meant(name)
    defaults = preset_named(name).defaults
    usual = {"preset": name} | ({"title": title.strip() or UNTITLED} if "title" in defaults else {})
    can_pair, must_pair = "partners" in defaults, resolve_rules(usual).partners
    # An export may hold anything that a league has played, but a chosen preset can be a slip.
    if not table.game and pairs and not (can_pair or must_pair):
        raise unreadable(say("These are pairs, and %(game)s has no partners.", game=name))
    if not table.game and must_pair and not pairs:
        raise unreadable(say("%(game)s is played in pairs. Put “&” between partners.", game=name))
    if pairs and sides > 2:
        raise unreadable(say("A game with partners has two sides at a table, of two each."))
    chosen = usual | ({"partners": pairs} if can_pair else {}) | own_options(table)
    return _large_enough(chosen, sides)


def own_options(table: SheetTable) -> dict[str, Any]:
    """The options that a row gives."""
    options = {"target": table.target, "low_wins": table.low_wins}
    return {name: value for name, value in options.items() if value}


def preset_meant(typed: str) -> str:
    for preset in all_presets():
        if _key(typed) in (_key(preset.name), _key(str(preset.title))):
            return preset.name
    raise unreadable(
        say(
            "There is no game “%(text)s”. The games are: %(games)s.",
            text=printable(typed[:40]),
            games=", ".join(preset.name for preset in all_presets()),
        )
    )


def _key(name: str) -> str:
    return name_key(name[:60]).replace("-", "")


def _large_enough(chosen: dict[str, Any], sides: int) -> Rules:
    """With a larger set, if the usual one cannot seat so many."""
    game = resolve_rules(chosen)
    if game.partners or sides in game.seat_counts:
        return game
    for size in LARGER_SETS:
        with suppress(BadRules):
            if sides in (larger := resolve_rules(chosen | {"set": size})).seat_counts:
                return larger
    check_seats(game, sides)
    return game
