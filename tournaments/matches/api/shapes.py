"""The requests and answers of the match routes."""

from typing import Any

import msgspec
from rest_framework import serializers

from games.bots import BOTS
from games.engine import MoveJson, View
from games.models import MAX_MOVE_SECONDS, Status
from tournaments.matches.reviewed import MatchReview, ReviewProgress
from tournaments.rest.endpoint import PAGE_SIZE, PageQuery
from tournaments.rest.fields import LARGEST, Id, Integer, Shape, Text

COMPONENT = "#/components/schemas/{name}"
MATCH_VIEW = {"$ref": COMPONENT.format(name="MatchView")}
REVIEW = {
    200: {"$ref": COMPONENT.format(name="MatchReview")},
    202: {"$ref": COMPONENT.format(name="ReviewProgress")},
    **dict.fromkeys([409, 413, 422]),
}
MOVE = {"application/json": {"$ref": COMPONENT.format(name="Move")}}


class NewMatchSerializer(Shape):
    club = Text(help_text="The club's slug")
    rules = serializers.JSONField(help_text='A preset and overrides: {"preset": "draw"}')
    seats = serializers.ListField(child=Id(), help_text="Players, in seat order", max_length=100)
    move_seconds = Integer(min_value=1, max_value=MAX_MOVE_SECONDS, default=None, allow_null=True)


class HandOverSerializer(Shape):
    bot = serializers.ChoiceField(list(BOTS), required=False)
    player = Id(required=False, help_text="A substitute, or the seat's holder to hand it back")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if len(attrs) != 1:
            raise serializers.ValidationError("Give either bot or player.")
        return attrs


class AtSeq(Shape):
    seq = serializers.IntegerField(min_value=1, max_value=LARGEST, required=False)


class EventPage(Shape):
    after = serializers.IntegerField(min_value=0, max_value=LARGEST, default=0)
    limit = serializers.IntegerField(min_value=1, max_value=PAGE_SIZE, default=PAGE_SIZE)


class MatchPage(PageQuery):
    status = serializers.ChoiceField(Status.values, required=False)


class EventSerializer(Shape):
    """Each type of event adds fields of its own."""

    seq = Integer()
    type = Text()


class SeatSerializer(Shape):
    player = Id(source="player_id")
    name = Text(source="player.name")
    display_name = Text(source="player.label")


class MatchSerializer(Shape):
    id = Id()
    club = Text(source="hosting.club.slug")
    preset = Text(source="rules.preset")
    status = serializers.ChoiceField(Status.values)
    seq = Integer()
    turn = Integer(allow_null=True)
    deadline = serializers.DateTimeField(allow_null=True)
    seats = SeatSerializer(source="seated", many=True)
    scores = serializers.ListField(child=Integer())
    places = serializers.ListField(child=Integer(), allow_null=True)
    created_at = serializers.DateTimeField()


class AccessSerializer(Shape):
    token = Text()
    link = Text(help_text="Works once, by POST: it signs a browser in and revokes the token")


def add_engine_schemas(result: dict[str, Any], **_: object) -> dict[str, Any]:
    """Describe views, moves and reviews from their own types, with what the server adds."""
    types = [View, MoveJson, MatchReview, ReviewProgress]
    (view, move, *_reviews), schemas = msgspec.json.schema_components(types, ref_template=COMPONENT)
    uuid, whole = {"type": "string", "format": "uuid"}, {"type": "integer", "minimum": 0}
    text = {"type": "string"}
    holder = _object(player=uuid, name=text, display_name=text, bot={"type": ["string", "null"]})
    served = _object(
        id=uuid,
        seq=whole,
        seats={"type": "array", "items": holder},
        move_seconds={"type": ["integer", "null"]},
        deadline={"type": ["string", "null"], "format": "date-time"},
        your_timeouts=whole,
    )
    schemas["MatchView"] = {"allOf": [view, served]}
    schemas["Move"] = {"allOf": [move, {"type": "object", "properties": {"seq": whole}}]}
    result["components"]["schemas"] |= schemas
    return result


def _object(**properties: object) -> dict[str, object]:
    return {"type": "object", "properties": properties, "required": list(properties)}
