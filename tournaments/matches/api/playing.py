"""Starting, reading and moving in a match."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.base.phrases import say
from games.base.refusals import Malformed
from games.engine import MoveJson
from games.models import Match
from games.selectors import state_of
from tournaments.clubs.models import Club
from tournaments.clubs.selectors import get_club
from tournaments.matches import reviewed, selectors
from tournaments.matches.api import shapes
from tournaments.matches.api.shapes import MATCH_VIEW, MatchPage, MatchSerializer
from tournaments.matches.channels import MatchChannel, OwnMatchesChannel
from tournaments.matches.services import playing, reading, reviews, seating
from tournaments.rest.endpoint import Endpoint
from tournaments.rest.operation import Body, Operation
from tournaments.rest.schema import page_of
from tournaments.rest.streams import StreamEndpoint

MOVE_FIELDS = {"seq", *MoveJson.__annotations__}


class Matches(Operation[Club]):
    takes, gives, status = shapes.NewMatchSerializer, MATCH_VIEW, 201

    def find(self) -> Club:
        return get_club(self.caller, self.body(shapes.NewMatchSerializer)["club"])

    def perform(self, club: Club, body: Body) -> str:
        """Deal a friendly match."""
        rules, seats, clock = body["rules"], body["seats"], body["move_seconds"]
        return str(seating.start_friendly(self.caller, club, rules, seats, clock).id)

    def answer(self, club: Club, made: str) -> dict[str, Any]:
        return _opened_view(self, UUID(made))


class OneMatch(Endpoint):
    @extend_schema(parameters=[shapes.AtSeq], responses={200: MATCH_VIEW})
    def get(self, request: Request, match_id: UUID) -> Response:
        """The caller's view, now or as it was at `seq`."""
        if seq := self.query(shapes.AtSeq).get("seq"):
            return Response(reading.match_view(self.caller, match_id, seq))
        return Response(_opened_view(self, match_id))


class Moves(Endpoint):
    post_is_repeatable = True  # the service keeps the receipt, under the match's lock

    @extend_schema(request=shapes.MOVE, responses={201: MATCH_VIEW})
    def post(self, request: Request, match_id: UUID) -> Response:
        """Make a move for the caller's seat, and get the view after it."""
        seq = dict(request.data).get("seq")
        if seq is not None and type(seq) is not int:
            raise Malformed("malformed", say("seq must be a whole number."))
        self.unknown_fields = [name for name in request.data if name not in MOVE_FIELDS]
        view = playing.make_move(self.caller, match_id, request.data, seq, self.attempt())
        return Response(view, 201)


class Events(Endpoint):
    @extend_schema(parameters=[shapes.EventPage], responses=page_of(shapes.EventSerializer))
    def get(self, request: Request, match_id: UUID) -> Response:
        """The events, as the caller may see them."""
        page = self.query(shapes.EventPage)
        after, limit = page["after"], page["limit"]
        events = reading.match_events(self.caller, match_id, after, limit + 1)
        return self.page(events[:limit], ("after", after + limit) if len(events) > limit else None)


class Record(Endpoint):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, match_id: UUID) -> Response:
        """The hands that have ended, as `boneyard-record/1`."""
        return Response(selectors.match_record(self.caller, match_id))


class Review(Endpoint):
    @extend_schema(responses=shapes.REVIEW)
    def get(self, request: Request, match_id: UUID) -> Response:
        """The review of a match that is over. The first to ask has it made: 202 until it is."""
        review = reviews.ask_for_review(self.caller, match_id)
        if review.made_at:
            return Response(reviewed.with_players(review, selectors.holders_by_hand(review.match)))
        return Response(reviewed.progress_of(review), 202, headers={"Retry-After": "1"})


class MatchStream(StreamEndpoint):
    """Each event is `view`: the caller's whole view, with `seq` as its id."""

    channel = MatchChannel()


class OwnStream(StreamEndpoint):
    """`{type, match, seq}`, where `type` is `match_started` or `your_turn`."""

    channel = OwnMatchesChannel()


class OwnMatches(Endpoint):
    @extend_schema(parameters=[MatchPage], responses=page_of(MatchSerializer))
    def get(self, request: Request) -> Response:
        """The matches in which the caller has a seat, newest first."""
        return _listing(self, selectors.own_matches(self.caller))


class ClubMatches(Endpoint):
    @extend_schema(parameters=[MatchPage], responses=page_of(MatchSerializer))
    def get(self, request: Request, slug: str) -> Response:
        """A club's matches that the caller may read, newest first."""
        club = get_club(self.caller, slug)
        return _listing(self, selectors.club_matches(self.caller, club))


def _listing(endpoint: Endpoint, matches: QuerySet[Match]) -> Response:
    if status := endpoint.query(MatchPage).get("status"):
        matches = matches.filter(status=status)
    return endpoint.listing(matches, MatchSerializer)


def _opened_view(endpoint: Endpoint, match_id: UUID) -> dict[str, Any]:
    table, seat = playing.open_table(endpoint.caller, match_id)
    return table.view(state_of(table.match), seat)
