"""The fields of a tournament's set-up. The services judge whether they make a tournament."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, assert_never
from uuid import UUID

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.base.phrases import Phrase
from games.wording import words
from tournaments.admin.leagues.days_field import DaysField
from tournaments.admin.number_groups import NumberGroupField
from tournaments.admin.pages import date_and_time_picker
from tournaments.admin.rules_form import StageRulesForm
from tournaments.clubs.names import MAX_NAME
from tournaments.declarations import (
    Choice,
    Days,
    HouseRules,
    Moment,
    NumberList,
    NumberRecord,
    Setting,
    Switch,
    WholeNumber,
    Words,
)
from tournaments.formats import (
    CUT_OPTIONS,
    DATE_OPTIONS,
    FORMATS,
    STAGE_MINUTES,
    STAGE_RULES,
    Format,
    formats_on_offer,
)
from tournaments.formats.knockout import FINAL_BEST_OF
from tournaments.formats.options import BEST_OF
from tournaments.formats.round_robin import GROUPS
from tournaments.models import SETTINGS
from tournaments.models.tournaments import format_choices
from tournaments.seasons.models import Season
from tournaments.services import StageSpec
from tournaments.services.stages import MAX_STAGES
from tournaments.standings import METRICS

METRIC_FIELDS = 4
FOR_A_LEAGUE = ("auto_pair", "forfeit_score", "league_points")


def declared_field(setting: Setting | Days) -> forms.Field:
    field: forms.Field
    match setting:
        case Switch():
            field = forms.BooleanField(required=False)
        case Choice():
            field = forms.ChoiceField(choices=_choices(setting.choices))
        case WholeNumber() if setting.names:
            choices = [("", "—")] * setting.nullable + _choices(setting.names)
            field = forms.TypedChoiceField(choices=choices, coerce=int, empty_value=None)
        case WholeNumber():
            field = forms.IntegerField(min_value=setting.least, required=not setting.nullable)
            field.widget.attrs["max"] = setting.most
        case Words():
            field = forms.CharField(max_length=setting.most, required=False)
        case Moment():
            field = forms.DateTimeField(widget=date_and_time_picker(), required=False)
        case Days():
            field = DaysField(required=False)
        case NumberList() | NumberRecord():
            field = NumberGroupField(setting)
        case _:
            assert_never(setting)
    field.label, field.initial = words(setting.label), setting.default
    field.help_text = words(setting.hint) if setting.hint else ""
    return field


def _choices(labels: Mapping[Any, Phrase]) -> list[tuple[Any, str]]:
    return [(value, words(label)) for value, label in labels.items()]


class SettingsForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=MAX_NAME)

    def __init__(self, *args: Any, is_league: bool = False, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.settings = {n: s for n, s in SETTINGS.items() if not is_league or n in FOR_A_LEAGUE}
        self.fields |= {name: declared_field(setting) for name, setting in self.settings.items()}
        if is_league:
            self.fields["forfeit_score"].help_text = gettext("Empty: every board to none.")

    def offer_seasons(self, seasons: Sequence[Season]) -> None:
        """A club that has none is not asked."""
        if seasons:
            self.fields["season"] = forms.TypedChoiceField(
                label=gettext("Season"),
                choices=[("", gettext("No season")), *((each.id, each.name) for each in seasons)],
                coerce=UUID,
                empty_value=None,
                required=False,
            )

    @property
    def in_sight(self) -> list[forms.BoundField]:
        declared = [name for name, setting in self.settings.items() if not setting.section]
        return [self[name] for name in (*declared, "season") if name in self.fields]

    @property
    def folded(self) -> list[tuple[str, list[forms.BoundField], bool]]:
        """Each section's heading and fields, and whether it must be open to show an error."""
        sections = defaultdict(list)
        for name, setting in self.settings.items():
            if setting.section:
                sections[words(setting.section)].append(self[name])
        return [
            (heading, fields, any(field.errors for field in fields))
            for heading, fields in sections.items()
        ]


class StageForm(forms.Form):
    """One stage. An option's `data-formats` names the formats that it is shown for."""

    def __init__(
        self,
        data: Any,
        *,
        metrics: list[str],
        preset: str,
        is_first: bool,
        is_league: bool,
        **kwargs: Any,
    ) -> None:
        super().__init__(data, **kwargs)
        self.rules = StageRulesForm(
            data,
            initial=self.initial.get(STAGE_RULES.name),
            prefix=self.add_prefix(STAGE_RULES.name),
            label_suffix="",
            preset=preset,
        )
        self._offered: dict[str, Setting | Days] = {}
        none = [] if is_first else [("", gettext("No further stage"))]
        self.fields["format"] = forms.ChoiceField(
            label=gettext("Format"), choices=[*none, *format_choices()], required=is_first
        )
        left_out = [
            *(CUT_OPTIONS if is_first else ()),
            *(_not_for_teams(is_first) if is_league else DATE_OPTIONS),
        ]
        for format in formats_on_offer():
            for option in _with_a_field(format):
                if option not in left_out:
                    self._offer(option, format.name)
        self._add_metrics(metrics)

    def _offer(self, option: Setting | Days, format: str) -> None:
        field = self.fields.setdefault(option.name, declared_field(option))
        field.required = False
        self._offered[option.name] = option
        attrs = field.widget.attrs
        attrs["data-formats"] = f"{attrs.get('data-formats', '')} {format}".strip()

    def _add_metrics(self, metrics: list[str]) -> None:
        self.usual, self.shown = metrics, list(self.initial.get("metrics") or metrics)
        labels = {name: each.long_label or each.label for name, each in METRICS.items()}
        choices = [("", "—"), *_choices(labels)]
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
        in_sight = (name for name, option in self._offered.items() if not option.section)
        return [self[name] for name in ("format", *in_sight)]

    @property
    def folded(self) -> list[tuple[str, list[forms.BoundField], bool]]:
        """Each section's heading and fields, and whether it is open, as it has something to say."""
        sections = defaultdict(list)
        for option in self._offered.values():
            if option.section:
                sections[words(option.section)].append(self[option.name])
        return [(title, own, any(map(_is_unusual, own))) for title, own in sections.items()]

    @property
    def metric_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("metric_")]

    @property
    def ranked_formats(self) -> str:
        """The formats that the metrics are shown for. A knockout's places follow its bracket."""
        return " ".join(name for name, format in FORMATS.items() if not format.is_knockout)

    def _chosen_options(self) -> Sequence[Setting | Days]:
        format = FORMATS.get(self.cleaned_data.get("format", ""))
        return _with_a_field(format) if format else ()

    def clean(self) -> None:
        for option in self._chosen_options():
            is_empty = option.name not in self.errors and not self.cleaned_data.get(option.name)
            if is_empty and isinstance(option, WholeNumber) and option.if_empty:
                self.add_error(option.name, words(option.if_empty))

    def spec(self) -> StageSpec:
        """The stage as it was filled in. Usual metrics are left out, to follow a change of game."""
        values = self.cleaned_data
        metrics = [values[field.name] for field in self.metric_fields if values[field.name]]
        spec = {"format": values["format"], STAGE_RULES.name: self.rules.rules()} | {
            option.name: values[option.name]
            for option in self._chosen_options()
            if values.get(option.name) not in (None, "", option.default)
        }
        return spec | {"metrics": None if metrics == self.usual else metrics}


def _not_for_teams(is_first: bool) -> list[Setting]:
    return [BEST_OF, FINAL_BEST_OF, STAGE_MINUTES, *([GROUPS] if is_first else [])]


def _with_a_field(format: type[Format]) -> list[Setting | Days]:
    return [option for option in format.all_options() if not isinstance(option, HouseRules)]


def _is_unusual(field: forms.BoundField) -> bool:
    return bool(field.errors) or field.field.has_changed(field.field.initial, field.value())


def stage_forms(
    data: Any, specs: list[StageSpec], metrics: list[str], preset: str, is_league: bool = False
) -> list[StageForm]:
    """A form for each stage, and blank ones that the page offers one at a time."""
    initial: list[Any] = [*specs, {}, {}][:MAX_STAGES]
    return [
        StageForm(
            data,
            initial=spec,
            prefix=f"stage{number}",
            label_suffix="",
            metrics=metrics,
            preset=preset,
            is_first=number == 1,
            is_league=is_league,
        )
        for number, spec in enumerate(initial, start=1)
    ]
