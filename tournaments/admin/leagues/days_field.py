"""Several dates in one box."""

import re
from datetime import date
from typing import Any

from django import forms


class DaysField(forms.Field):
    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list | tuple) else value

    def to_python(self, value: Any) -> tuple[date, ...]:
        return tuple(map(forms.DateField().clean, re.findall(r"[^\s,;]+", value or "")))
