"""The shapes that a league adds to tournaments, entries, pairings and results."""

from typing import Any

from rest_framework import serializers

from tournaments.api.base import ids, integers
from tournaments.leagues.boards import MAX_BOARDS
from tournaments.models.settings import MAX_VENUE
from tournaments.rest.fields import Boolean, Id, Integer, Shape, StrictShape, Text


class BoardsItemSerializer(StrictShape):
    count = Integer()
    players = Integer(help_text="1 or 2 a side")
    rules = serializers.JSONField(required=False, help_text="The options that differ")
    best_of = Integer(required=False)


class TeamDetails(Shape):
    """Only a league reads these."""

    captain = Id(required=False, allow_null=True, help_text="In a league: a player of the squad")
    venue = Text(max_length=MAX_VENUE, required=False, allow_blank=True, help_text="In a league")
    group = Integer(required=False, help_text="In a league: the division")


class SentBoardSerializer(Shape):
    players = serializers.ListField(child=ids(), required=False, help_text="By side")
    scores = integers(required=False, allow_null=True)
    matches = serializers.ListField(
        child=integers(), required=False, allow_null=True, help_text="With best_of, for scores"
    )
    absent = serializers.ListField(child=Boolean(), required=False, allow_null=True)


class BoardSerializer(Shape):
    players = serializers.ListField(child=ids(), help_text="By side")
    scores = integers(help_text="Empty if a side was absent. Of a series, the matches won.")
    matches = serializers.ListField(child=integers(), help_text="Empty unless it is a series")
    absent = serializers.ListField(child=Boolean())
    winner = Integer(allow_null=True, help_text="The side that took the board")


class MoveRequestSerializer(Shape):
    side = Integer()
    starts_at = serializers.DateTimeField(allow_null=True)
    venue = Text(allow_blank=True)


def boards_setting(**options: Any) -> serializers.ListSerializer[Any]:
    return serializers.ListSerializer(
        child=BoardsItemSerializer(),
        allow_null=True,
        help_text=f"They make it a league. Up to {MAX_BOARDS} in all.",
        **options,
    )
