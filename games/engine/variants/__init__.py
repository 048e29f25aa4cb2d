"""The games that the engine plays. docs/adding-a-game.md tells how to add one."""

from games.engine.options import Option, Preset
from games.engine.rules import Rules
from games.engine.variants.chickenfoot import ChickenfootRules
from games.engine.variants.classic import ClassicRules
from games.engine.variants.fives_and_threes import FivesAndThreesRules
from games.engine.variants.mexican_train import TrainRules
from games.engine.variants.six_love import CutThroatRules, SixLoveRules

VARIANTS: dict[str, type[Rules]] = {}
"""By the name of each preset."""

PRESETS: dict[str, Preset] = {}

OPTIONS: dict[str, Option] = {}
"""By name. Where variants give one name different limits, this holds the first one's."""


def register(variant: type[Rules]) -> None:
    """Offer a variant's presets and options wherever games are listed."""
    fields = set(variant.__struct_fields__) - {"preset"}
    if {option.name for option in variant.options} != fields:
        raise TypeError(f"{variant.__name__} needs one option for each of its fields.")
    for preset in variant.presets:
        if preset.name in PRESETS:
            raise TypeError(f"There is already a preset named {preset.name}.")
        if set(preset.defaults) != fields:
            raise TypeError(f"The preset {preset.name} needs one default for each option.")
        VARIANTS[preset.name], PRESETS[preset.name] = variant, preset
    for option in variant.options:
        OPTIONS.setdefault(option.name, option)


def options_of(preset: str) -> dict[str, Option]:
    """A preset's options by name, with the limits that its own variant sets."""
    return {option.name: option for option in VARIANTS[preset].options}


register(ClassicRules)
register(TrainRules)
register(FivesAndThreesRules)
register(SixLoveRules)
register(CutThroatRules)
register(ChickenfootRules)
