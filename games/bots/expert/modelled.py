"""The rules that the expert's fast models know. Under any others it asks the real engine."""

from collections.abc import Mapping, Set
from typing import NamedTuple

from games.engine import Rules, load_rules, rules_json
from games.engine.variants.classic import ClassicRules
from games.engine.variants.mexican_train import TrainRules


class Scope(NamedTuple):
    """What one model knows. An option that is not named here must be as `plain` has it."""

    plain: str  # a preset with no house rules
    any_value: Set[str]
    some_values: Mapping[str, Set[str]]


_SCOPES: Mapping[type[Rules], Scope] = {
    ClassicRules: Scope(
        "block",
        {"set", "hand_size", "target", "draw", "partners", "fives", "spinner", "announce"},
        {
            "first_lead": {"highest_double", "free"},
            "later_leads": {"highest_double", "winner", "rotate"},
            "blocked_winner": {"lowest_side", "lowest_hand"},
            "blocked_tie": {"nobody", "blocker"},
            "count": {"opponents", "all_hands", "net"},
        },
    ),
    TrainRules: Scope(
        "mexican-train",
        {"set", "hand_size", "hands", "first_hub", "double_blank"},
        {"opening": {"one_tile", "chain"}},
    ),
}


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
