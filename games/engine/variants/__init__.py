"""The games that the engine plays. docs/adding-a-game.md tells how to add one."""

from collections.abc import Collection

from games.engine.options import GROUPS, Group, Option, Preset
from games.engine.rules import Rules
from games.engine.variants.chickenfoot import ChickenfootRules
from games.engine.variants.classic import ClassicRules
from games.engine.variants.fives_and_threes import FivesAndThreesRules
from games.engine.variants.mexican_train import TrainRules
from games.engine.variants.other import OtherRules
from games.engine.variants.six_love import CutThroatRules, SixLoveRules

VARIANTS: dict[str, type[Rules]] = {}
"""By the name of each preset."""

PRESETS: dict[str, Preset] = {}
"""The games that can be dealt. `all_presets` has those for real tiles too."""

OPTIONS: dict[str, Option] = {}
"""Theirs, by name. Where variants give one name different limits, this holds the first one's."""


def register(variant: type[Rules]) -> None:
    """Offer a variant's presets and options wherever games are listed."""
    fields = set(variant.__struct_fields__) - {"preset"}
    if {option.name for option in variant.options} != fields:
        raise TypeError(f"{variant.__name__} needs one option for each of its fields.")
    for preset in variant.presets:
        if preset.name in VARIANTS:
            raise TypeError(f"There is already a preset named {preset.name}.")
        if set(preset.defaults) != fields:
            raise TypeError(f"The preset {preset.name} needs one default for each option.")
        VARIANTS[preset.name] = variant
    if not variant.needs_real_tiles:
        PRESETS.update({preset.name: preset for preset in variant.presets})
        for option in variant.options:
            OPTIONS.setdefault(option.name, option)


def preset_named(name: str) -> Preset:
    return next(preset for preset in VARIANTS[name].presets if preset.name == name)


def all_presets() -> list[Preset]:
    return [preset_named(name) for name in VARIANTS]


def by_group(presets: Collection[Preset]) -> dict[Group, list[Preset]]:
    """The groups that have any of `presets`, in the order that they are listed in."""
    groups = {group: [each for each in presets if each.group == group] for group in GROUPS}
    return {group: members for group, members in groups.items() if members}


def options_of(preset: str) -> dict[str, Option]:
    """A preset's options by name, with the limits that its own variant sets."""
    return {option.name: option for option in VARIANTS[preset].options}


register(ClassicRules)
register(TrainRules)
register(FivesAndThreesRules)
register(SixLoveRules)
register(CutThroatRules)
register(ChickenfootRules)
register(OtherRules)
