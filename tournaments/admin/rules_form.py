"""The game of a tournament, and its house rules."""

import json
from typing import Any

from django import forms
from django.utils.translation import gettext

from games.engine import Option, Preset
from games.engine.variants import VARIANTS, all_presets, options_of
from games.wording import words
from tournaments.presenters.game_chooser import game_field


class OptionsForm(forms.Form):
    """It has a field for every option of any game. One that is left empty keeps its default.

    Only the chosen game's are judged and kept. `setup.js` hides the others.
    """

    def _add_options(self, chosen: str) -> None:
        self.chosen = chosen
        presets, own = all_presets(), options_of(chosen)
        options = [option for preset in presets for option in options_of(preset.name).values()]
        for option in sorted(options, key=lambda option: not option.is_text):
            if option.name not in self.fields:
                field = _field(own.get(option.name, option), is_judged=option.name in own)
                field.widget.attrs["data-games"] = json.dumps(_by_game(option.name, presets))
                self.fields[option.name] = field

    @property
    def options(self) -> list[forms.BoundField]:
        return [field for field in self if field.name != "preset"]

    @property
    def has_house_rules(self) -> bool:
        return any(field.value() not in (None, "") for field in self.options)

    def _filled_in(self) -> dict[str, Any]:
        chosen = {name: self.cleaned_data.get(name) for name in options_of(self.chosen)}
        return {name: value for name, value in chosen.items() if value not in (None, "")}


class RulesForm(OptionsForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        sent = self.data.get(self.add_prefix("preset"))
        chosen = sent if sent in VARIANTS else self.initial["preset"]
        self.fields["preset"] = game_field(all_presets(), chosen)
        self._add_options(chosen)

    def rules(self) -> dict[str, Any]:
        return {"preset": self.chosen} | self._filled_in()


class StageRulesForm(OptionsForm):
    """The options that differ in one stage."""

    def __init__(self, *args: Any, preset: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._add_options(preset)
        del self.fields["partners"]
        for field in self.fields.values():
            field.widget.attrs["data-usual"] = gettext("As in the tournament")

    def rules(self) -> dict[str, Any] | None:
        """What a program gave and no field can show, such as a target of None, is kept."""
        unseen = {k: v for k, v in self.initial.items() if v is None or k not in self.fields}
        return (unseen | self._filled_in()) or None


def _field(option: Option, *, is_judged: bool) -> forms.Field:
    least, most = (option.minimum, option.maximum) if is_judged else (None, None)
    field: forms.Field
    if labels := _labels(option):
        field = forms.TypedChoiceField(
            choices=[("", gettext("As usual")), *labels.items()],
            coerce={str(value): value for value in labels}.get,
            empty_value=None,
        )
    elif option.is_text:
        field = _Text(widget=forms.Textarea({"rows": 4}) if option.multiline else None)
    else:
        field = forms.IntegerField(min_value=least, max_value=most)
    field.label, field.required = words(option.label), False
    return field


class _Text(forms.CharField):
    def to_python(self, value: Any) -> str:
        """A browser sends a line break as two characters, which would count as a change."""
        return str(super().to_python(value)).replace("\r\n", "\n")


def _labels(option: Option) -> dict[Any, str]:
    if option.type == "boolean":
        return {True: gettext("Yes"), False: gettext("No")}
    return {value: words(label) for value, label in option.choices.items()}


def _by_game(name: str, presets: list[Preset]) -> dict[str, dict[str, object]]:
    """How the option is shown in each game that has it."""
    return {
        preset.name: _shown(options_of(preset.name)[name], preset)
        for preset in presets
        if name in preset.defaults
    }


def _shown(option: Option, preset: Preset) -> dict[str, object]:
    default = preset.defaults[option.name]
    applies = all(preset.defaults.get(other) == on for other, on in option.applies_when.items())
    return {
        "label": words(option.label),
        "default": default,
        "usual": _as_usual(default, option, preset),
        "min": option.minimum,
        "max": option.maximum,
        # What the game itself turns on stays in sight, as it may have to be turned off.
        "when": {} if default and applies else option.applies_when,
    }


def _as_usual(value: object, option: Option, preset: Preset) -> str:
    if value in (None, ""):
        return "" if VARIANTS[preset.name].needs_real_tiles else gettext("As usual")
    return gettext("As usual: %(value)s") % {"value": _labels(option).get(value, value)}
