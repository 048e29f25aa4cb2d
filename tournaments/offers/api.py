"""The routes for offered tables and rematches."""

from uuid import UUID

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.bots import BOTS
from games.models import MAX_MOVE_SECONDS
from tournaments.clubs.models import Club
from tournaments.clubs.selectors import get_club
from tournaments.matches.selectors import get_match
from tournaments.offers import services
from tournaments.offers.models import Offer
from tournaments.offers.selectors import get_offer, open_offers
from tournaments.rest.endpoint import Endpoint, PageQuery
from tournaments.rest.fields import Boolean, Id, Integer, Shape, Text
from tournaments.rest.operation import Body, Operation
from tournaments.rest.schema import page_of


class NewOfferSerializer(Shape):
    rules = serializers.JSONField(help_text='A preset and overrides: {"preset": "draw"}')
    seats = serializers.ListField(
        child=Id(allow_null=True),
        max_length=100,
        help_text="In seat order: yourself, people to invite, bots, and null for an open seat",
    )
    move_seconds = Integer(min_value=1, max_value=MAX_MOVE_SECONDS, default=None, allow_null=True)


class OfferedSeatSerializer(Shape):
    player = Id(source="player_id", allow_null=True)
    display_name = Text(source="player.label", allow_null=True)
    invited = Boolean()
    taken = Boolean()


class OfferSerializer(Shape):
    id = Id()
    club = Text(source="club.slug")
    host = Id(source="host_id")
    status = serializers.ChoiceField(Offer.Status.values)
    rules = serializers.JSONField()
    move_seconds = Integer(allow_null=True)
    seats = OfferedSeatSerializer(many=True)
    match = Id(source="match_id", allow_null=True, help_text="Once it is dealt")
    rematch_of = Id(source="rematch_of_id", allow_null=True)
    expires_at = serializers.DateTimeField()


class SeatChoiceSerializer(Shape):
    seat = Integer(0, 99, required=False, help_text="One of several open seats, from 0")


class BotChoiceSerializer(Shape):
    bot = serializers.ChoiceField(list(BOTS), default="greedy")


class Offers(Operation[Club]):
    takes, gives, status = NewOfferSerializer, OfferSerializer, 201

    @extend_schema(parameters=[PageQuery], responses=page_of(OfferSerializer))
    def get(self, request: Request, slug: str) -> Response:
        """The tables on offer in a club. For its members."""
        return self.listing(open_offers(self.caller, self.find()), OfferSerializer)

    def find(self) -> Club:
        return get_club(self.caller, self.kwargs["slug"])

    def perform(self, club: Club, body: Body) -> str:
        """Offer a table. It is dealt when every seat is taken."""
        return str(services.offer_table(self.caller, club, **body).id)

    def answer(self, club: Club, made: str) -> Offer:
        return get_offer(self.caller, UUID(made))


class OneOffer(Endpoint):
    @extend_schema(responses=OfferSerializer)
    def get(self, request: Request, offer_id: UUID) -> Response:
        """An offered table."""
        return Response(OfferSerializer(get_offer(self.caller, offer_id)).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, offer_id: UUID) -> Response:
        """Take an offer back, as its host or an organiser."""
        services.cancel_offer(self.caller, get_offer(self.caller, offer_id))
        return Response(status=204)


class ChangesOffer(Operation[Offer]):
    gives = OfferSerializer

    def find(self) -> Offer:
        return get_offer(self.caller, self.kwargs["offer_id"])

    def answer(self, offer: Offer, made: None) -> Offer:
        return self.find()


class TakeSeat(ChangesOffer):
    takes = SeatChoiceSerializer

    def perform(self, offer: Offer, body: Body) -> None:
        """Accept an invitation, or take an open seat."""
        services.take_seat(self.caller, offer, **body)


class LeaveOffer(ChangesOffer):
    def perform(self, offer: Offer, body: Body) -> None:
        """Give up a seat, or decline an invitation."""
        services.leave_offer(self.caller, offer)


class FillOffer(ChangesOffer):
    takes = BotChoiceSerializer

    def perform(self, offer: Offer, body: Body) -> None:
        """As the host, have bots take the seats that are left."""
        services.fill_with_bots(self.caller, offer, **body)


class Rematch(Operation[UUID]):
    gives, status = OfferSerializer, 201

    def find(self) -> UUID:
        return get_match(self.caller, self.kwargs["match_id"]).id

    def perform(self, match_id: UUID, body: Body) -> str:
        """Offer a finished match's table again, or agree to that."""
        return str(services.ask_rematch(self.caller, match_id).id)

    def answer(self, match_id: UUID, made: str) -> Offer:
        return get_offer(self.caller, UUID(made))


urlpatterns = [
    path("clubs/<slug:slug>/offers/", Offers.as_view()),
    path("offers/<uuid:offer_id>/", OneOffer.as_view()),
    path("offers/<uuid:offer_id>/take/", TakeSeat.as_view()),
    path("offers/<uuid:offer_id>/leave/", LeaveOffer.as_view()),
    path("offers/<uuid:offer_id>/fill/", FillOffer.as_view()),
    path("matches/<uuid:match_id>/rematch/", Rematch.as_view()),
]
