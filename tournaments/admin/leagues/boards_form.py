"""The boards of a fixture, on the set-up page."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.wording import words
from tournaments.admin.pages import require_valid
from tournaments.admin.rules_form import StageRulesForm
from tournaments.formats.options import SERIES_LENGTHS
from tournaments.leagues.boards import MAX_BOARDS, BoardSpec


class BoardsForm(forms.Form):
    """One item of `boards`. With no `count`, there is none."""

    count = forms.IntegerField(
        label=_("How many"), min_value=0, max_value=MAX_BOARDS, required=False
    )
    players = forms.TypedChoiceField(
        label=_("Boards of"), choices=[(1, _("Singles")), (2, _("Pairs"))], coerce=int
    )
    best_of = forms.TypedChoiceField(label=_("Each is"), coerce=int)

    def __init__(self, data: Any, *, preset: str, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        lengths = [(most, words(label)) for most, label in SERIES_LENGTHS.items()]
        self.fields["best_of"].choices = lengths  # type: ignore[attr-defined]
        self.rules = StageRulesForm(
            data,
            initial=self.initial.get("rules"),
            prefix=self.add_prefix("rules"),
            label_suffix="",
            preset=preset,
        )

    def freeze(self) -> None:
        for field in (*self.fields.values(), *self.rules.fields.values()):
            field.disabled = True

    def spec(self) -> BoardSpec:
        given, best_of = self.cleaned_data, self.cleaned_data["best_of"]
        return {**given, "rules": self.rules.rules(), "best_of": best_of if best_of > 1 else None}


def boards_forms(data: Any, specs: Sequence[BoardSpec], preset: str) -> list[BoardsForm]:
    """A form for each item, and a blank one."""
    return [
        BoardsForm(data, initial=spec, prefix=f"boards{number}", label_suffix="", preset=preset)
        for number, spec in enumerate([*specs, {}], start=1)
    ]


def boards_from(filled_in: Sequence[BoardsForm]) -> list[BoardSpec]:
    require_valid(*filled_in, *(form.rules for form in filled_in))
    return [form.spec() for form in filled_in if form.cleaned_data["count"]]
