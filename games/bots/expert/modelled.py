"""The rules that the expert's fast models know. Under any others it asks the real engine."""

from collections.abc import Mapping, Set
from typing import NamedTuple

from games.engine import Rules, View, load_rules, rules_json
from games.engine.variants.classic import ClassicRules
from games.engine.variants.mexican_train import TrainRules
from games.engine.variants.six_love import CutThroatRules, SixLoveRules


class Scope(NamedTuple):
    """What one model knows. An option that is not named here must be as `plain` has it."""

    plain: str  # a preset with no house rules
    any_value: Set[str]
    some_values: Mapping[str, Set[str]]


_SCOPES: Mapping[type[Rules], Scope] = {
    ClassicRules: Scope(
        "block",
        {
            *("set", "hand_size", "target", "draw", "reserve", "partners"),
            *("fives", "spinner", "announce", "first_score"),
            *("bonus_both_ends", "bonus_double_blank", "bonus_all_pass", "bonus_first_pass"),
            "bonus_early_hands",
        },
        {
            "first_lead": {"highest_double", "free"},
            "later_leads": {"highest_double", "winner", "rotate"},
            "blocked_winner": {"lowest_side", "lowest_hand", "blocker_and_next"},
            "blocked_tie": {"nobody", "blocker", "leader"},
            "count": {"opponents", "all_hands", "net", "hands"},
            "rounding": {"nearest", "up", "down"},
        },
    ),
    TrainRules: Scope(
        "mexican-train",
        {"set", "hand_size", "hands", "first_hub", "double_blank"},
        {"opening": {"one_tile", "chain"}},
    ),
}
_SIX_LOVE = {"preset", "target", "wipe", "one_all_play_two"}


def same_hand(view: View, rules: Rules) -> Rules:
    """Modelled rules under which the hand is played and won in the same way, or else `rules`.

    With two sides, all that matters in a hand of Six-love is who wins it. With more, a wipe
    makes it matter who else does.
    """
    is_known = (
        type(rules) in (SixLoveRules, CutThroatRules) and rules_json(rules).keys() == _SIX_LOVE
    )
    if not is_known or len(view["scores"]) > 2:
        return rules
    posed = view["line"]["centre"] == "6-6"  # which tells nothing, whether forced or not
    return load_rules(
        {
            "preset": "block",
            "partners": rules.partners,
            "hand_size": rules.tiles_each(len(view["seats"])),
            "later_leads": "highest_double" if posed else "winner",
            "blocked_winner": "lowest_hand",
            "count": "hands",
        }
    )


def is_modelled(rules: Rules) -> bool:
    """Whether a model knows the exact class, and every option that is in use with its value."""
    scope = _SCOPES.get(type(rules))
    if scope is None:
        return False
    plain = rules_json(load_rules({"preset": scope.plain, "set": rules.set}))
    return all(
        name in scope.any_value or value in scope.some_values.get(name, [plain[name]])
        for name, value in rules_json(rules).items()
        if name != "preset"
    )
