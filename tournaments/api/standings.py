"""Standings and brackets."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import selectors
from tournaments.api.base import Sentence, TournamentEndpoint
from tournaments.api.pairings import PairingSerializer
from tournaments.clubs.names import MAX_NAME
from tournaments.models import Penalty
from tournaments.pairing import LoserOf, Section, Seed, WinnerOf
from tournaments.rest.endpoint import PageQuery
from tournaments.rest.fields import Boolean, Id, Integer, Shape, Text
from tournaments.rest.schema import page_of
from tournaments.selectors import Slot, TeamStanding
from tournaments.standings import METRICS


class Figure(serializers.FloatField):
    """A number that is written whole when it is."""

    def to_representation(self, value: float) -> float:  # type: ignore[override]
        return value


class StandingSerializer(Shape):
    place = Integer()
    entry = Id(source="entry.id")
    name = Text(source="entry.plain_name")
    display_name = Text(
        source="entry.name", help_text="The name to show, which tells namesakes apart"
    )
    bot = Boolean(source="entry.has_bot")
    withdrawn = Boolean(source="entry.withdrawn")
    disqualified = Boolean(source="entry.disqualified")
    represents = Text(source="entry.represents", allow_blank=True)
    stage = Integer(help_text="The stage that placed it")
    group = Integer(allow_null=True)
    group_place = Integer(allow_null=True)
    still_in = Boolean(help_text="In a knockout, its place is not settled yet")
    played = Integer(help_text="Tables and forfeits, but not byes")
    wins = Integer()
    ties = Integer()
    losses = Integer()
    points_for = Integer()
    points_against = Figure()
    penalty_points = Integer()
    cards = serializers.ListField(child=serializers.ChoiceField(Penalty.Card.values))
    metrics = serializers.DictField(child=Figure())
    decided_by = Text(allow_null=True, help_text="What separates it from the row above")
    why = Sentence(allow_null=True)


class TeamStandingSerializer(Shape):
    place = Integer()
    name = Text()
    entries = serializers.SerializerMethodField(help_text="Best first, less the disqualified")
    wins = Integer()
    points_for = Integer()
    points_against = Figure()

    def get_entries(self, team: TeamStanding) -> list[UUID]:
        return [entry.id for entry in team.entries]


class StageQuery(PageQuery):
    stage = serializers.IntegerField(required=False, help_text="One stage, not the whole event")


class StandingQuery(StageQuery):
    tag = Text(
        required=False,
        allow_blank=True,
        trim_whitespace=False,
        max_length=MAX_NAME,
        help_text="Only the entries whose players all have it, with places of their own",
    )


class SlotSerializer(Shape):
    entry = Id(source="entry.id", allow_null=True)
    seed = Integer(allow_null=True)
    from_seed = serializers.SerializerMethodField()
    winner_of = serializers.SerializerMethodField()
    loser_of = serializers.SerializerMethodField()
    score = Integer(allow_null=True)
    won = Boolean()

    def get_from_seed(self, slot: Slot) -> int | None:
        return slot.feed.number if isinstance(slot.feed, Seed) else None

    def get_winner_of(self, slot: Slot) -> str | None:
        return slot.feed.key if isinstance(slot.feed, WinnerOf) else None

    def get_loser_of(self, slot: Slot) -> str | None:
        return slot.feed.key if isinstance(slot.feed, LoserOf) else None


class BracketMatchSerializer(Shape):
    key = Text()
    section = serializers.ChoiceField([section.value for section in Section])
    slots = SlotSerializer(many=True)
    pairing = PairingSerializer(source="table")


class BracketSerializer(Shape):
    matches = BracketMatchSerializer(many=True)


class MetricSerializer(Shape):
    name = Text()
    label = Sentence()  # type: ignore[assignment]
    explanation = Sentence()


class Standings(TournamentEndpoint):
    @extend_schema(parameters=[StandingQuery], responses=page_of(StandingSerializer))
    def get(self, request: Request, tournament_id: UUID) -> Response:
        """The standings, best first."""
        tournament, query = self.readable(tournament_id), self.query(StandingQuery)
        stage, tag = query.get("stage"), query.get("tag", "")
        return self.window(
            lambda rows: selectors.standings_slice(tournament, stage, rows, tag), StandingSerializer
        )


class TeamStandings(TournamentEndpoint):
    @extend_schema(parameters=[StageQuery], responses=page_of(TeamStandingSerializer))
    def get(self, request: Request, tournament_id: UUID) -> Response:
        """The teams that entries represent, by their entries' wins and then difference."""
        tournament, stage = self.readable(tournament_id), self.query(StageQuery).get("stage")
        return self.listing(selectors.team_standings(tournament, stage), TeamStandingSerializer)


class Bracket(TournamentEndpoint):
    @extend_schema(responses=BracketSerializer)
    def get(self, request: Request, tournament_id: UUID, stage: int) -> Response:
        """A knockout's matches and what feeds them. Empty for any other stage."""
        cells = selectors.bracket(selectors.get_stage(self.readable(tournament_id), stage))
        return Response(BracketSerializer({"matches": cells}).data)


class Metrics(TournamentEndpoint):
    @extend_schema(parameters=[PageQuery], responses=page_of(MetricSerializer))
    def get(self, request: Request) -> Response:
        """What standings can be ranked by."""
        return self.listing(list(METRICS.values()), MetricSerializer)
