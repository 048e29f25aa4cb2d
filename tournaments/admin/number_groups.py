"""The form field for a setting that is several numbers, each with a box and a label."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext

from games.wording import words
from tournaments.declarations import NumberList, NumberRecord


class NumberBoxes(forms.MultiWidget):
    template_name = "admin/_number_boxes.html"

    def __init__(self, setting: NumberList | NumberRecord) -> None:
        self.parts = setting.parts
        limits = {"min": setting.least, "max": setting.most}
        super().__init__({name: forms.NumberInput(limits) for name in setting.parts})

    def decompress(self, value: Mapping[str, int] | None) -> list[int | None]:
        """Django passes a list on as it is."""
        return [(value or {}).get(name) for name in self.parts]

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        context = super().get_context(name, value, attrs)
        for box, label in zip(context["widget"]["subwidgets"], self.parts.values(), strict=True):
            box["label"] = words(label)
        return context


class NumberGroupField(forms.MultiValueField):
    """With every box empty, the setting is off."""

    def __init__(self, setting: NumberList | NumberRecord) -> None:
        self.setting = setting
        boxes = [forms.IntegerField(required=False) for _ in setting.parts]
        super().__init__(boxes, widget=NumberBoxes(setting), required=False)

    def compress(self, numbers: Sequence[int | None]) -> object:
        if not numbers:
            return None
        if isinstance(self.setting, NumberRecord):
            return {name: each or 0 for name, each in zip(self.setting.parts, numbers, strict=True)}
        if None in numbers:
            raise forms.ValidationError(gettext("Fill in all of these boxes, or none."))
        return list(numbers)
