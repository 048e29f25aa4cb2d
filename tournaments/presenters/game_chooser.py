"""The field that a game is chosen in, on every page that has one."""

from collections.abc import Collection
from typing import Any

from django import forms
from django.utils.translation import gettext

from games.engine import Preset, load_rules
from games.engine.options import GROUPS
from games.engine.variants import VARIANTS, by_group, preset_named
from games.wording import words


class GameSelect(forms.Select):
    """Each game carries its summary, which `game-chooser.js` shows while it is the chosen one."""

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        option["attrs"]["data-summary"] = _summary(value)
        option["attrs"]["data-needs-real-tiles"] = VARIANTS[value].needs_real_tiles
        option["attrs"]["data-in-pairs"] = load_rules({"preset": value}).partners
        return option


def game_field(presets: Collection[Preset], chosen: str) -> forms.ChoiceField:
    """`presets` under their headings, with a line about the one that is `chosen` at first."""
    groups = [
        (words(GROUPS[group]), [(each.name, words(each.title)) for each in games])
        for group, games in by_group(presets).items()
    ]
    return forms.ChoiceField(
        label=gettext("Game"),
        choices=groups,
        initial=chosen,
        help_text=_summary(chosen),
        widget=GameSelect,
    )


def _summary(name: str) -> str:
    preset = preset_named(name)
    return words(preset.summary or preset.title)
