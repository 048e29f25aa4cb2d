"""The games on offer."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games import engine
from games.engine import Option, Preset, Rules
from games.engine.options import GROUPS
from games.engine.variants import all_presets, options_of
from games.wording import words
from tournaments.rest.endpoint import Endpoint, PageQuery
from tournaments.rest.fields import Boolean, Integer, Shape, Text
from tournaments.rest.schema import page_of


class OptionSerializer(Shape):
    name = Text()
    title = Text()
    type = Text()
    default = serializers.JSONField()
    choices = serializers.ListField(help_text="Empty if any value of the type will do")
    minimum = Integer(allow_null=True)
    maximum = Integer(allow_null=True)
    nullable = Boolean()
    applies_when = serializers.DictField(
        child=Boolean(), help_text="What other options must be for this one to matter"
    )


class RulesSerializer(Shape):
    rules = serializers.JSONField()
    description = serializers.ListField(child=Text(), read_only=True)


class PresetSerializer(RulesSerializer):
    name = Text()
    title = Text()
    summary = Text(help_text="A line that tells it from the other games")
    group = Text()
    group_title = Text(help_text="The heading to list it under")
    needs_real_tiles = Boolean(help_text="It cannot be played online")
    seats = serializers.ListField(child=Integer())
    options = OptionSerializer(many=True)


class Presets(Endpoint):
    @extend_schema(parameters=[PageQuery], responses=page_of(PresetSerializer))
    def get(self, request: Request) -> Response:
        """The presets, each with its options."""
        return self.listing([_preset(preset) for preset in all_presets()], PresetSerializer)


class DescribedRules(Endpoint):
    strangers_may_write = post_is_repeatable = True  # nothing is stored

    @extend_schema(request=RulesSerializer, responses=RulesSerializer)
    def post(self, request: Request) -> Response:
        """Check a rules object, and get it back with every option and in plain words."""
        return Response(_described(engine.resolve_rules(self.body(RulesSerializer)["rules"])))


def _described(rules: Rules) -> dict[str, object]:
    sentences = [words(phrase) for phrase in engine.describe_rules(rules)]
    return {"rules": engine.rules_json(rules), "description": sentences}


def _preset(preset: Preset) -> dict[str, object]:
    rules = engine.load_rules({"preset": preset.name})
    return _described(rules) | {
        "name": preset.name,
        "title": words(preset.title),
        "summary": words(preset.summary) if preset.summary else "",
        "group": preset.group,
        "group_title": words(GROUPS[preset.group]),
        "needs_real_tiles": rules.needs_real_tiles,
        "seats": rules.seat_counts,
        "options": [_option(option, preset) for option in options_of(preset.name).values()],
    }


def _option(option: Option, preset: Preset) -> dict[str, object]:
    return {
        "name": option.name,
        "title": words(option.label),
        "type": option.type,
        "default": preset.defaults[option.name],
        "choices": list(option.choices),
        "minimum": option.minimum,
        "maximum": option.maximum,
        "nullable": option.nullable,
        "applies_when": option.applies_when,
    }
