"""Sends a player their card for one tournament, drawn afresh whenever there is news for them."""

from collections.abc import Collection, Hashable, Iterable, Mapping
from typing import Any, NamedTuple
from uuid import UUID

from django.conf import settings
from django.http import HttpResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.decorators import method_decorator
from django.views import View
from django.views.decorators.cache import never_cache

from tournaments.accounts.callers import Caller, require_known
from tournaments.clubs.identity import CallerRequest
from tournaments.clubs.selectors import own_players_with_clubs
from tournaments.models import Tournament
from tournaments.offers.selectors import offer_stamps
from tournaments.rest.streams import Channel, Frame, Snapshot
from tournaments.selectors.news import stamps
from tournaments.selectors.tournaments import no_such_tournament, tournament_by_id
from tournaments.web.participations import participation


class Topic(NamedTuple):
    tournament: UUID
    player: UUID
    language: str


class CardSnapshot(Snapshot):
    """With no `card`, or with `offers`, there is more to show, and the page is read again."""

    def __init__(self, revision: int, card: str | None, offers: frozenset[Hashable]) -> None:
        data = {"revision": revision, "card": card, "offers": len(offers)}
        self.news = [Frame.of("card", (revision, offers), "changed", data)]

    def frames(self, caller: Caller) -> list[Frame]:
        return self.news


class CardChannel(Channel):
    follows = "tournament"
    gathers_seconds = 0.25  # which also lets whoever made the change have their answer first

    def admit(self, caller: Caller, **route: Any) -> Topic:
        require_known(caller)
        tournament = tournament_by_id(route["tournament_id"])
        if tournament and route["language"] in dict(settings.LANGUAGES):
            for player in own_players_with_clubs(caller):
                if player.club_id == tournament.club_id:
                    return Topic(tournament.id, player.id, route["language"])
        raise no_such_tournament()

    def read(self, topic: Topic) -> Snapshot:
        tournament = tournament_by_id(topic.tournament)
        if tournament is None:
            raise no_such_tournament()
        with translation.override(topic.language):
            card = _drawn(tournament, topic.player)
        return CardSnapshot(
            tournament.revision, card, offer_stamps().get(topic.player, frozenset())
        )

    def versions(self, topics: Collection[Topic]) -> Mapping[Topic, Hashable]:
        events = filter(None, map(tournament_by_id, {topic.tournament for topic in topics}))
        known = {tournament.id: stamps(tournament) for tournament in events}
        offers = offer_stamps()
        return {
            topic: (known.get(topic.tournament, {}).get(topic.player), offers.get(topic.player))
            for topic in topics
        }

    def touched(self, announced: Collection[UUID], topics: Collection[Topic]) -> Iterable[Topic]:
        return [topic for topic in topics if topic.tournament in announced]


def _drawn(tournament: Tournament, player_id: UUID) -> str | None:
    if tournament.status == Tournament.Status.FINISHED:
        return None
    players = own_players_with_clubs(Caller(player_id=player_id))
    own = participation(tournament, players[0]) if players else None
    if own is None:
        return None
    tournament.club = players[0].club
    # With no request its forms get no CSRF token, so pad.js adds the page's.
    context = {"participation": own, "tournament": tournament, "links_names": True}
    return render_to_string("web/_participation.html", context).strip()


@method_decorator(never_cache, name="dispatch")
class CardStream(View):
    channel = CardChannel()

    def get(self, request: CallerRequest, **route: Any) -> HttpResponse:
        return self.channel.first_events(request.caller, **route)
