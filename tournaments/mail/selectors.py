"""Who has asked for mail, and which turns are waiting for them."""

from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from games.base.phrases import say
from games.base.refusals import NotFound
from games.models import SLOW_SECONDS, MatchEvent, Status
from tournaments.accounts.callers import Caller, require_known
from tournaments.clubs.models import Player
from tournaments.clubs.selectors import require_self_or_organiser
from tournaments.mail.models import Subscription, Topic
from tournaments.matches.models import SeatHolder

LEFT_WAITING = timedelta(minutes=10)  # whoever is at the table moves sooner than this


def require_mail() -> None:
    if not settings.SENDS_MAIL:
        raise NotFound("no_mail", say("This server sends no mail."))


def subscription_of(caller: Caller, player: Player) -> Subscription:
    """For the player and the organisers. It is blank and unsaved until they have chosen."""
    require_known(caller)
    require_mail()
    require_self_or_organiser(caller, player)
    return Subscription.objects.filter(player=player).first() or Subscription(player=player)


def subscription_by_key(key: UUID) -> Subscription:
    found = Subscription.objects.select_related("player__club").filter(key=key).first()
    if found is None:
        raise NotFound("not_found", say("This link is no longer in use, and brings you no mail."))
    return found


def wanting(topic: str, players: QuerySet[Player]) -> list[UUID]:
    rows = Subscription.objects.filter(player__in=players, confirmed=True)
    return [player for player, topics in rows.values_list("player", "topics") if topic in topics]


def slow_turns() -> QuerySet[SeatHolder]:
    """The seats that a slow match has waited on for a while, each with `since`.

    A friendly against bots with no clock waits for nobody.
    """
    latest = MatchEvent.objects.filter(match=OuterRef("match"), seq=OuterRef("match__seq"))
    others = SeatHolder.objects.filter(match=OuterRef("match"), until_seq=None, player__bot="")
    untimed = Q(match__move_seconds=None) & Exists(others.exclude(number=OuterRef("number")))
    in_turn = SeatHolder.objects.filter(
        untimed | Q(match__move_seconds__gte=SLOW_SECONDS),
        match__status=Status.PLAYING,
        match__turn=F("number"),
        until_seq=None,
    )
    waiting = in_turn.annotate(since=Subquery(latest.values("created_at")))
    return waiting.filter(since__lte=timezone.now() - LEFT_WAITING)


def topics_in_words(subscription: Subscription) -> list[str]:
    return [str(Topic(topic).label) for topic in subscription.topics]
