"""Serializer fields for the declared settings of a tournament and options of a stage."""

from collections.abc import Mapping
from typing import Any, TypeAlias, assert_never

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from tournaments.declarations import (
    Choice,
    Days,
    HouseRules,
    Moment,
    NumberList,
    NumberRecord,
    StageOption,
    Switch,
    WholeNumber,
    Words,
)
from tournaments.rest.fields import (
    Boolean,
    BoundedList,
    DateAndTime,
    Integer,
    StrictShape,
    Text,
)

Fields: TypeAlias = "dict[str, serializers.Field[Any, Any, Any, Any]]"


@extend_schema_field(OpenApiTypes.OBJECT)
class _HouseRules(serializers.JSONField):
    """The service says what is wrong with anything but an object."""


_shapes: dict[str, type[StrictShape]] = {}


def request_fields(settings: Mapping[str, StageOption]) -> Fields:
    """Fields that may be left out, and that refuse what is out of range."""
    return {
        name: _field(each, required=False, help_text=each.api_help, **_range(each))
        for name, each in settings.items()
    }


def reply_fields(settings: Mapping[str, StageOption]) -> Fields:
    return {name: _field(each) for name, each in settings.items()}


def _range(setting: StageOption) -> dict[str, int]:
    if isinstance(setting, WholeNumber) and setting.range_in_api:
        return {"min_value": setting.least, "max_value": setting.most}
    return {}


def _part(setting: NumberList | NumberRecord, **options: Any) -> Integer:
    return Integer(setting.least, setting.most, **options)


def _shape(setting: NumberRecord) -> type[StrictShape]:
    """One class for requests and replies, since the OpenAPI document goes by its name."""
    if setting.name not in _shapes:
        parts = {name: _part(setting, required=False) for name in setting.parts}
        _shapes[setting.name] = type(setting.name.title().replace("_", ""), (StrictShape,), parts)
    return _shapes[setting.name]


def _field(setting: StageOption, **options: Any) -> "serializers.Field[Any, Any, Any, Any]":
    match setting:
        case Switch():
            return Boolean(**options)
        case Choice():
            return serializers.ChoiceField(list(setting.choices), **options)
        case WholeNumber():
            return Integer(allow_null=setting.nullable, **options)
        case Words():
            return Text(allow_blank=True, max_length=setting.most, **options)
        case Moment():
            return DateAndTime(allow_null=True, **options)
        case NumberList():
            size = len(setting.parts)
            return BoundedList(
                child=_part(setting), min_length=size, max_length=size, allow_null=True, **options
            )
        case NumberRecord():
            return _shape(setting)(allow_null=True, **options)
        case Days():
            return BoundedList(child=serializers.DateField(), max_length=setting.most, **options)
        case HouseRules():
            return _HouseRules(allow_null=True, **options)
        case _:
            assert_never(setting)
