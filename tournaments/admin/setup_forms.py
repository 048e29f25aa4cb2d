"""The fields of a tournament's set-up. The services judge whether they make a tournament."""

import json
from typing import Any, cast

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engine import OPTIONS, PRESETS, Option, load_rules, rules_json
from games.services import GRACE_MINUTES
from tournaments.admin.pages import words
from tournaments.clubs.names import MAX_NAME
from tournaments.models import Partnering, Play, Stage
from tournaments.pairing import Format
from tournaments.services import StageSpec
from tournaments.services.setup import MOVE_SECONDS
from tournaments.services.stages import MAX_STAGES
from tournaments.standings import METRICS

METRIC_FIELDS = 4
FORMAT_OPTIONS = {
    Format.SWISS: ("rounds",),
    Format.ROUND_ROBIN: ("groups", "cycles"),
    Format.SINGLE_ELIMINATION: ("third_place",),
    Format.DOUBLE_ELIMINATION: ("reset",),
}


class SettingsForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=MAX_NAME)
    play = forms.ChoiceField(
        label=_("Tables are played"),
        choices=Play,
        help_text=_("You can switch a single table later."),
    )
    partnering = forms.ChoiceField(
        label=_("Partners"), choices=Partnering, help_text=_("For a game played in pairs.")
    )
    table_size = forms.IntegerField(
        label=_("Sides at a table"),
        help_text=_("The most there can be. A pair is one side."),
        min_value=2,
        max_value=10,
        initial=2,
    )
    check_in = forms.BooleanField(
        label=_("Check people in"),
        help_text=_("Only those who are here are drawn."),
        required=False,
    )
    auto_pair = forms.BooleanField(
        label=_("Publish rounds automatically"),
        help_text=_("Otherwise you see each draw first, and can change it."),
        required=False,
    )
    round_minutes = forms.IntegerField(
        label=_("Minutes in a round"),
        help_text=_("Empty: you start the clock, if you want one."),
        min_value=1,
        required=False,
    )
    bye_points = forms.IntegerField(
        label=_("Points for a bye"),
        help_text=_("Empty: half the target."),
        min_value=0,
        required=False,
    )
    move_seconds = forms.IntegerField(
        label=_("Seconds for a move"),
        help_text=_("At online tables. Empty: no limit."),
        min_value=1,
        initial=MOVE_SECONDS,
        required=False,
    )
    grace_minutes = forms.IntegerField(
        label=_("Minutes to turn up"),
        help_text=_("How long an online table waits for its players."),
        min_value=0,
        initial=GRACE_MINUTES,
    )


class RulesForm(forms.Form):
    """An option that is left empty is as the game usually has it."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        games = [(name, words(preset.title)) for name, preset in PRESETS.items()]
        self.fields["preset"] = forms.ChoiceField(label=gettext("Game"), choices=games)
        self.fields |= {name: _option_field(option) for name, option in OPTIONS.items()}

    @property
    def options(self) -> list[forms.BoundField]:
        return [self[name] for name in OPTIONS]

    @property
    def has_house_rules(self) -> bool:
        return any(field.value() not in (None, "") for field in self.options)

    def rules(self) -> dict[str, Any]:
        preset = PRESETS[self.cleaned_data["preset"]]
        chosen = {name: self.cleaned_data[name] for name in preset.defaults}
        return {"preset": preset.name} | {k: v for k, v in chosen.items() if v is not None}


def house_rules(rules: dict[str, Any]) -> dict[str, Any]:
    """Stored rules as the form shows them: the game, and where they depart from it."""
    preset = PRESETS[rules["preset"]]
    usual = rules_json(load_rules({"preset": preset.name, "set": rules["set"]}))
    usual["set"] = preset.defaults["set"]
    return {"preset": preset.name} | {k: v for k, v in rules.items() if v != usual[k]}


def _option_field(option: Option) -> forms.Field:
    """Its `data-usual` has what each game that knows the option does by default."""
    labels: dict[Any, str] = {value: words(label) for value, label in option.choices.items()}
    if option.type == "boolean":
        labels = {True: gettext("Yes"), False: gettext("No")}
    field: forms.Field
    if labels:
        field = forms.TypedChoiceField(
            choices=[("", gettext("As usual")), *labels.items()],
            coerce={str(value): value for value in labels}.get,
            empty_value=None,
        )
    else:
        field = forms.IntegerField(min_value=option.minimum, max_value=option.maximum)
    field.label, field.required = words(option.label), False
    usual = {
        name: _as_usual(preset.defaults[option.name], labels)
        for name, preset in PRESETS.items()
        if option.name in preset.defaults
    }
    field.widget.attrs["data-usual"] = json.dumps(usual)
    return field


def _as_usual(value: object, labels: dict[Any, str]) -> str:
    if value is None:
        return gettext("As usual")
    return gettext("As usual: %(value)s") % {"value": labels.get(value, value)}


class StageForm(forms.Form):
    format = forms.ChoiceField(
        label=_("Format"), choices=[("", _("No further stage")), *Stage.FORMATS], required=False
    )
    advance = forms.IntegerField(
        label=_("Entries that advance to it"),
        help_text=_("The best of the stage before. Empty: all of them."),
        min_value=2,
        required=False,
    )
    rounds = forms.IntegerField(label=_("Rounds"), min_value=1, required=False)
    groups = forms.IntegerField(label=_("Groups"), min_value=1, initial=1, required=False)
    cycles = forms.TypedChoiceField(
        label=_("Everyone meets"),
        choices=[(1, _("Once")), (2, _("Twice"))],
        coerce=int,
        required=False,
    )
    third_place = forms.BooleanField(label=_("Match for third place"), required=False)
    reset = forms.BooleanField(
        label=_("Second final, if the losers' champion wins the first"),
        initial=True,
        required=False,
    )

    def __init__(self, *args: Any, metrics: list[str], is_first: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if is_first:
            self.fields["format"] = forms.ChoiceField(label=_("Format"), choices=Stage.FORMATS)
            del self.fields["advance"]
        for format, names in FORMAT_OPTIONS.items():
            for name in names:
                self.fields[name].widget.attrs["data-format"] = format.value
        self.usual, self.shown = metrics, list(self.initial.get("metrics") or metrics)
        choices = [("", "—"), *((name, words(each.label)) for name, each in METRICS.items())]
        for place, name in enumerate((self.shown + [""] * METRIC_FIELDS)[: self._metric_count]):
            label = gettext("Then by") if place else gettext("Rank by")
            self.fields[f"metric_{place}"] = forms.ChoiceField(
                label=label, choices=choices, initial=name, required=False
            )

    @property
    def _metric_count(self) -> int:
        return max(METRIC_FIELDS, len(self.shown) + 1)

    @property
    def shape_fields(self) -> list[forms.BoundField]:
        return [field for field in self if not field.name.startswith("metric_")]

    @property
    def metric_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("metric_")]

    def clean(self) -> None:
        values = self.cleaned_data
        if values.get("format") == Format.SWISS and values.get("rounds", 1) is None:
            self.add_error("rounds", gettext("Say how many rounds to play."))

    def spec(self) -> StageSpec:
        """Metrics that are still the usual ones follow a change of game."""
        values = self.cleaned_data
        metrics = [values[field.name] for field in self.metric_fields if values[field.name]]
        names = ("format", "advance", *FORMAT_OPTIONS[Format(values["format"])])
        spec = {name: values[name] for name in names if values.get(name) not in (None, "")}
        return cast(StageSpec, spec | {"metrics": None if metrics == self.usual else metrics})


def stage_forms(data: Any, specs: list[StageSpec], metrics: list[str]) -> list[StageForm]:
    """One for each stage, and blank ones that the page offers one at a time."""
    initial: list[Any] = [*specs, {}, {}][:MAX_STAGES]
    return [
        StageForm(
            data,
            initial=spec,
            prefix=f"stage{number}",
            label_suffix="",
            metrics=metrics,
            is_first=number == 1,
        )
        for number, spec in enumerate(initial, start=1)
    ]
