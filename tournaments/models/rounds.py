import uuid
from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.engine import Rules
from tournaments.models.entries import Entry
from tournaments.models.settings import MAX_VENUE, Play
from tournaments.models.tournaments import Stage, Tournament
from tournaments.standings import Scoring


class Round(models.Model):
    """A stored draw. All the rounds of a knockout are drawn and published together."""

    class Status(models.TextChoices):
        DRAFT = "draft", _("Draft")
        PUBLISHED = "published", _("Published")
        WITHDRAWN = "withdrawn", _("Withdrawn")

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="rounds")
    stage = models.ForeignKey(Stage, models.PROTECT, related_name="drawn_rounds")
    number = models.PositiveSmallIntegerField()
    status = models.CharField(max_length=10, choices=Status, default=Status.DRAFT)
    seed = models.CharField(max_length=32)
    # The draw's compromises, each as {"code", "entries", "table", "left_out"}. `table` is a
    # position, and older notes have no `left_out`.
    notes = models.JSONField(default=list)
    edited = models.BooleanField(default=False)
    # An edited draft outlives a correction, but no longer follows from the standings.
    outdated = models.BooleanField(default=False)
    published_at = models.DateTimeField(null=True, blank=True)
    # Of the clock that runs out last. Each table has its own: see services/clocks.py.
    ends_at = models.DateTimeField(null=True, blank=True)
    time_called = models.BooleanField(default=False)
    # The most that an organiser has set its clock to, for the matches that open later.
    minutes = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["stage", "number"],
                condition=~models.Q(status="withdrawn"),
                name="round_is_drawn_once",
            )
        ]


class PairingQuerySet(models.QuerySet["Pairing"]):
    def published(self) -> "PairingQuerySet":
        return self.filter(round__status=Round.Status.PUBLISHED)

    def shown(self) -> "PairingQuerySet":
        """Published, less the places in a bracket that nobody reaches."""
        return self.published().exclude(status=Pairing.Status.UNUSED)

    def of_entry(self, entry_id: Any) -> "PairingQuerySet":
        return self.filter(id__in=Seat.objects.filter(entry=entry_id).values("pairing"))

    def ready(self) -> "PairingQuerySet":
        """Published, and to be played now."""
        return self.published().filter(status=Pairing.Status.READY)

    def open(self) -> "PairingQuerySet":
        """Published and still to be settled."""
        return self.published().filter(status__in=[Pairing.Status.READY, Pairing.Status.WAITING])


class Pairing(models.Model):
    """A table in a round, or one entry's bye."""

    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting for an earlier match")
        READY = "ready", _("In play")
        FINISHED = "finished", _("Finished")
        BYE = "bye", _("Bye")
        VOID = "void", _("Void")
        # A place in a bracket that nobody reaches, such as a second final that is not needed.
        UNUSED = "unused", _("Not needed")

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    tournament = models.ForeignKey(
        Tournament, models.PROTECT, related_name="pairings", db_index=False
    )
    stage = models.ForeignKey(Stage, models.PROTECT, related_name="pairings", db_index=False)
    round = models.ForeignKey(Round, models.CASCADE, related_name="pairings", db_index=False)
    # Its place in the round's draw, from 1.
    position = models.PositiveIntegerField()
    # Where it is or was played. A bye has no table, nor has a match that is not open yet.
    table = models.PositiveIntegerField(null=True, blank=True)
    # Its place in a knockout's bracket, such as "W2-1".
    key = models.CharField(max_length=16, blank=True)
    group = models.PositiveIntegerField(default=1)
    play = models.CharField(max_length=10, choices=Play)
    status = models.CharField(max_length=10, choices=Status)
    # More than 1 makes it a series, of which `match` is the latest.
    best_of = models.PositiveSmallIntegerField(default=1)
    # The sides that have asked for the deal, where a match is dealt only on request.
    ready_sides = models.JSONField(default=list)
    match = models.OneToOneField(
        "games.Match", models.PROTECT, null=True, blank=True, related_name="pairing"
    )
    # The latest confirmed result, unless that one reopened the table.
    result = models.ForeignKey("Result", models.PROTECT, null=True, blank=True, related_name="+")
    # Void only because the tournament was closed. In a knockout it decides nothing.
    suspended = models.BooleanField(default=False)
    last_number = models.PositiveIntegerField(default=0)  # of its results, confirmed or not
    ends_at = models.DateTimeField(null=True, blank=True)
    time_called = models.BooleanField(default=False)
    # A league's fixture. With no `venue` of its own, it is at the home team's.
    starts_at = models.DateTimeField(null=True, blank=True)
    venue = models.CharField(max_length=MAX_VENUE, blank=True, default="")
    # Where its captains ask to move it, each as {"entry", "starts_at", "venue"}.
    move_requests = models.JSONField(default=list)
    # The tournament's, at the last change to this table in particular.
    revision = models.PositiveIntegerField(default=0)

    objects = PairingQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["round", "position"], name="pairing_position")
        ]
        indexes = [
            models.Index(fields=["tournament", "status", "table"], name="pairing_table"),
            models.Index(fields=["round", "status"], name="pairing_round_status"),
            models.Index(fields=["stage", "key"], name="pairing_key"),
            models.Index(fields=["status", "match"], name="pairing_in_play"),
        ]

    @property
    def number(self) -> int:
        """What programs know it by: its table, or its position if it has none."""
        return self.table or self.position

    @property
    def game(self) -> Rules:
        return self.tournament.game_in(self.stage)

    @property
    def scoring(self) -> Scoring:
        return self.tournament.scoring_in(self.stage)

    @property
    def needs_winner(self) -> bool:
        """Whether a match here goes on until one side is ahead."""
        return bool(self.key) or self.best_of > 1


class EarlierMatch(models.Model):
    """A match of an online series that another has followed."""

    pairing = models.ForeignKey(
        Pairing, models.CASCADE, related_name="earlier_matches", db_index=False
    )
    number = models.PositiveSmallIntegerField()
    match = models.OneToOneField("games.Match", models.PROTECT, related_name="in_series")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["pairing", "number"], name="earlier_match_number")
        ]


class Seat(models.Model):
    """An entry on one side of a pairing. Rotating partners share a side."""

    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="seats", db_index=False)
    entry = models.ForeignKey(Entry, models.PROTECT, related_name="seats")
    side = models.PositiveSmallIntegerField()
    position = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["pairing", "side", "position"], name="one_to_a_seat")
        ]
