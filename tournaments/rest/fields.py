"""Serializer fields that take only their own JSON type: "3" is no number, and 3 is no name."""

from datetime import datetime
from typing import Any
from uuid import UUID

from rest_framework import serializers

LARGEST = 2**31 - 1


class Shape(serializers.Serializer[Any]):
    """The shape of a request or an answer."""


class StrictShape(Shape):
    """Passes unknown keys on to a service that refuses them, where a typo would change the game."""

    def to_internal_value(self, data: Any) -> Any:
        known = super().to_internal_value(data)
        return data | known


class Text(serializers.CharField):
    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str):
            self.fail("invalid")
        return super().to_internal_value(data)


class Integer(serializers.IntegerField):
    """A whole number that fits a database column, unless narrower bounds are given."""

    def __init__(self, min_value: int = -LARGEST, max_value: int = LARGEST, **options: Any) -> None:
        super().__init__(min_value=min_value, max_value=max_value, **options)

    def to_internal_value(self, data: Any) -> int:
        if isinstance(data, str | bool):
            self.fail("invalid")
        return super().to_internal_value(data)


class Number(serializers.FloatField):
    def to_internal_value(self, data: Any) -> float:
        if isinstance(data, str | bool):
            self.fail("invalid")
        return super().to_internal_value(data)


class Boolean(serializers.BooleanField):
    def to_internal_value(self, data: Any) -> bool:
        if not isinstance(data, bool):
            self.fail("invalid", input=data)
        return data


class DateAndTime(serializers.DateTimeField):
    """ISO 8601. A time without an offset is left so, since only the service knows its zone."""

    def to_internal_value(self, value: Any) -> datetime:
        try:
            return datetime.fromisoformat(value)
        except (TypeError, ValueError):
            self.fail("invalid", format="2027-03-05T19:30, 2027-03-05T19:30-04:00")


class BoundedList(serializers.ListField):
    """Refuses a list that is too long before it looks at any item."""

    def run_child_validation(self, data: Any) -> Any:
        if self.max_length is not None and len(data) > self.max_length:
            self.fail("max_length", max_length=self.max_length)
        return super().run_child_validation(data)


class Id(serializers.UUIDField):
    def to_internal_value(self, data: Any) -> UUID:
        if not isinstance(data, str):
            self.fail("invalid", value=data)
        return super().to_internal_value(data)
