"""Queues a letter for each player who wants to hear of something."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from tournaments.clubs.models import Player
from tournaments.mail.models import Letter, Topic
from tournaments.mail.selectors import slow_turns, wanting
from tournaments.models import Action, Entry, LogEntry

BETWEEN_TURN_LETTERS = timedelta(hours=12)
# News that comes sooner after a letter about the same thing is held back until then.
GAPS: Mapping[str, timedelta] = {
    Topic.TURN: timedelta(),  # `remind_of_turns` keeps its own
    Topic.CHALLENGE: timedelta(hours=1),
    Topic.FIXTURE: timedelta(minutes=10),
    Topic.CARD: timedelta(minutes=10),
}


def tell(topic: str, players: QuerySet[Player], about: UUID | None = None) -> None:
    """A letter that still waits will tell of this too, since it is written when it is sent."""
    if not settings.SENDS_MAIL:
        return
    now, alike = timezone.now(), Letter.objects.filter(kind=topic, about=about)
    waiting = alike.filter(Q(failures__gt=0) | Q(released_at__gt=now), due_at__isnull=False)
    untold = wanting(topic, players.exclude(id__in=waiting.values("player")))
    lately = alike.filter(player__in=untold, released_at__gt=now - GAPS[topic])
    held = {
        each.player_id: each.released_at + GAPS[topic] for each in lately.order_by("released_at")
    }
    times = {player: held.get(player, now) for player in untold}
    Letter.objects.bulk_create(
        Letter(player_id=player, kind=topic, about=about, released_at=time, due_at=time)
        for player, time in times.items()
    )


def on_challenged(players: Sequence[UUID], **_: object) -> None:
    tell(Topic.CHALLENGE, Player.objects.filter(id__in=players))


def on_logged(entries: Sequence[LogEntry], **_: object) -> None:
    for entry in entries if entries[0].tournament.is_league else ():
        teams = Entry.objects.filter(id__in=entry.facts.get("entries", ()))
        others = Player.objects.filter(~Q(id=entry.player_id))
        if entry.action in (Action.RESCHEDULED, Action.POSTPONED):
            tell(Topic.FIXTURE, others.filter(entered__entry__in=teams), entry.facts["pairing"])
        elif entry.action == Action.REPORTED:
            tell(Topic.CARD, others.filter(id__in=teams.values("captain")), entry.facts["pairing"])


def remind_of_turns() -> None:
    """One letter for all a player's matches, never twice for a turn, and at most twice a day."""
    told = Letter.objects.filter(
        Q(released_at__gte=OuterRef("since"))
        | Q(released_at__gte=timezone.now() - BETWEEN_TURN_LETTERS),
        player=OuterRef("player"),
        kind=Topic.TURN,
    )
    untold = slow_turns().filter(~Exists(told), player__subscription__confirmed=True)
    tell(Topic.TURN, Player.objects.filter(id__in=untold.values("player")))
