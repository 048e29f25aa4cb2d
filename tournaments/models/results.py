import uuid
from functools import cached_property

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from games.appendonly import AppendOnly
from tournaments.leagues.cards import Card, card_from
from tournaments.models.entries import Entry
from tournaments.models.log import Remark
from tournaments.models.rounds import Pairing
from tournaments.models.tournaments import Stage


class Result(AppendOnly):
    """What someone said that a table came to. A confirmation or a correction is a new row."""

    class Kind(models.TextChoices):
        PLAYED = "played", _("Played")
        FORFEIT = "forfeit", _("Forfeit")
        BYE = "bye", _("Bye")
        VOID = "void", _("Void")

    class Source(models.TextChoices):
        ORGANISER = "organiser", _("An organiser")
        PLAYER = "player", _("A player")
        MATCH = "match", _("The online match")
        RULE = "rule", _("The rules")

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    pairing = models.ForeignKey(Pairing, models.PROTECT, related_name="results", db_index=False)
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=10, choices=Kind)
    # Entry ids. A correction earlier in a bracket can seat others at the same pairing.
    sides = models.JSONField()
    scores = models.JSONField(default=list)
    # Of a series that was played: each match's scores. `scores` are then the matches won.
    matches = models.JSONField(default=list)
    # Of a league's card: each board's figures. `scores` are then the boards won.
    boards = models.JSONField(default=list)
    places = models.JSONField(default=list)
    absent = models.JSONField(default=list)
    confirmed = models.BooleanField(default=True)
    # A void result after which the table is to be played again. If it is not confirmed, it only
    # withdraws the reports before it.
    reopens = models.BooleanField(default=False)
    source = models.CharField(max_length=10, choices=Source)
    reporting_side = models.PositiveSmallIntegerField(null=True, blank=True)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )
    player = models.ForeignKey(
        "clubs.Player", models.PROTECT, null=True, blank=True, related_name="+"
    )
    match = models.ForeignKey(
        "games.Match", models.PROTECT, null=True, blank=True, related_name="+"
    )
    remark = models.ForeignKey(Remark, models.PROTECT, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pairing", "number"], name="result_number")]

    @property
    def is_report(self) -> bool:
        return not (self.confirmed or self.reopens)

    @cached_property
    def card(self) -> Card:
        """`boards` with their players. `load_cards` reads those of many results at once."""
        if not self.boards:
            return []
        players = self.board_players.order_by("position").values_list("board", "side", "player")
        return card_from(self.boards, players)


class Appearance(models.Model):
    """A player who held a place in an entry when a result was played, present or absent."""

    result = models.ForeignKey(Result, models.PROTECT, related_name="appearances", db_index=False)
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="appearances")
    player = models.ForeignKey("clubs.Player", models.PROTECT, related_name="appearances")
    position = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["result", "entry", "position"], name="appears_once")
        ]


class HandScore(AppendOnly):
    """A line on the score pad of a table with real tiles."""

    class Step(models.TextChoices):
        ADD = "add"
        UNDO = "undo"
        CLEAR = "clear"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    pairing = models.ForeignKey(Pairing, models.PROTECT, related_name="hands", db_index=False)
    number = models.PositiveIntegerField()
    step = models.CharField(max_length=5, choices=Step)
    points = models.JSONField(default=list)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )
    player = models.ForeignKey(
        "clubs.Player", models.PROTECT, null=True, blank=True, related_name="+"
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pairing", "number"], name="hand_number")]


class Penalty(models.Model):
    class Card(models.TextChoices):
        YELLOW = "yellow", _("Yellow card")
        RED = "red", _("Red card")
        BLACK = "black", _("Black card")

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    entry = models.ForeignKey(Entry, models.PROTECT, related_name="penalties")
    stage = models.ForeignKey(Stage, models.PROTECT, related_name="penalties")
    # A number, so that the penalty stands if the round is withdrawn and drawn again.
    round = models.PositiveSmallIntegerField()
    points = models.PositiveIntegerField()
    league_points = models.PositiveIntegerField(default=0)
    card = models.CharField(max_length=10, choices=Card, blank=True, default="")
    remark = models.ForeignKey(Remark, models.PROTECT, related_name="+")
    revoked = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)
