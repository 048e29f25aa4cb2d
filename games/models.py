"""A match is its events. The match's row adds its clock, and a summary that lists can query."""

from uuid import uuid4

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.appendonly import AppendOnly

GRACE_MINUTES = 10
SLOW_SECONDS = 60 * 60  # a move clock from which players come and go between moves
MAX_MOVE_SECONDS = 7 * 24 * 60 * 60


class Status(models.TextChoices):
    PLAYING = "playing", _("Playing")
    PAUSED = "paused", _("Paused")
    FINISHED = "finished", _("Finished")
    VOID = "void", _("Void")


LIVE = (Status.PLAYING, Status.PAUSED)


class Match(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    created_at = models.DateTimeField(default=timezone.now)

    # Frozen when the match is made.
    rules = models.JSONField()
    rules_version = models.PositiveSmallIntegerField()
    must_have_winner = models.BooleanField(default=False)
    move_seconds = models.PositiveIntegerField(null=True)
    low_priority = models.BooleanField(default=False)  # its bots give way to other matches'

    # By seat: the built-in bot that plays it, or null.
    bots = models.JSONField()

    # The summary of the events, which `verify` checks.
    seq = models.PositiveIntegerField(default=0)
    hand_seq = models.PositiveIntegerField(default=0)  # the event that started the current hand
    status = models.CharField(max_length=8, choices=Status, default=Status.PLAYING)
    turn = models.PositiveSmallIntegerField(null=True)
    scores = models.JSONField(default=list)
    places = models.JSONField(null=True)

    begun = models.BooleanField(default=False)  # whether anyone has moved
    forfeits = models.JSONField(default=list)  # the seats that forfeited
    ended_at = models.DateTimeField(null=True)

    # The clock. It waits for the `awaited` seats to open the match, but only so long.
    awaited = models.JSONField(default=list)
    grace_ends_at = models.DateTimeField(null=True)
    deadline = models.DateTimeField(null=True)
    timeouts = models.JSONField()  # by seat: turns timed out in a row

    # When the server has to act, and until when the sweeper trusts the task that was sent.
    due_at = models.DateTimeField(null=True)
    leased_until = models.DateTimeField(null=True)

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(
                fields=["due_at"], name="match_due", condition=models.Q(due_at__isnull=False)
            ),
            models.Index(fields=["status"], name="match_status"),
        ]

    def __str__(self) -> str:
        return str(self.id)

    @property
    def seats(self) -> int:
        return len(self.bots)

    @property
    def is_live(self) -> bool:
        return self.status in LIVE


class MatchEvent(AppendOnly):
    """One event of a match. It holds hidden tiles and seeds, so it must never get a ModelAdmin."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="events", db_index=False)
    seq = models.PositiveIntegerField()  # from 1
    type = models.CharField(max_length=32)
    version = models.PositiveSmallIntegerField()
    payload = models.TextField()  # JSON kept as text, which loads faster and byte for byte
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "seq"], name="one_history")]


class Review(models.Model):
    """The review of a match that is over, from when it is asked for. It names nobody."""

    MOST_FAILURES = 3

    match = models.OneToOneField(Match, models.PROTECT, primary_key=True, related_name="review")
    asked_at = models.DateTimeField(default=timezone.now)
    asked_by = models.UUIDField(null=True)  # a user or a player, for their limits
    leased_until = models.DateTimeField(null=True)
    progress = models.FloatField(default=0)
    failures = models.PositiveSmallIntegerField(default=0)
    made_at = models.DateTimeField(null=True)
    findings = models.JSONField(default=dict)

    class Meta:
        indexes = [
            models.Index(
                fields=["asked_at"], name="review_unmade", condition=models.Q(made_at=None)
            ),
            models.Index(fields=["asked_by", "asked_at"], name="review_asker"),
        ]

    @property
    def has_failed(self) -> bool:
        return self.made_at is None and self.failures >= self.MOST_FAILURES


class Heartbeat(models.Model):
    """Since when, and until when, a process, or a kind of them, ran without a break."""

    process = models.CharField(primary_key=True, max_length=100)
    up_since = models.DateTimeField()
    seen_at = models.DateTimeField()
