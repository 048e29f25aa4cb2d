import uuid

from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.clubs.names import MAX_NAME, label
from tournaments.models.settings import MAX_VENUE
from tournaments.models.tournaments import Stage, Tournament


class Entry(models.Model):
    """One player, a fixed pair, or a league's team."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="entries")
    number = models.PositiveIntegerField()
    team_name = models.CharField(max_length=MAX_NAME, blank=True)
    # A team, club or country.
    represents = models.CharField(max_length=MAX_NAME, blank=True, default="")
    seed = models.PositiveIntegerField(null=True, blank=True)
    checked_in = models.BooleanField(default=True)
    withdrawn = models.BooleanField(default=False)
    # Each of these two is a withdrawal too. The first ranks it last; the second strikes it out.
    disqualified = models.BooleanField(default=False)
    annulled = models.BooleanField(default=False)
    wants_bye = models.BooleanField(default=False)
    # A team's. Its `group` is its division.
    captain = models.ForeignKey(
        "clubs.Player", models.PROTECT, null=True, blank=True, related_name="captained"
    )
    venue = models.CharField(max_length=MAX_VENUE, blank=True, default="")
    group = models.PositiveIntegerField(default=1)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="entry_number")
        ]


class Member(models.Model):
    """Who plays for an entry now. A substitute takes over the row. `Appearance` has the past."""

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="+", db_index=False)
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="members")
    player = models.ForeignKey("clubs.Player", models.PROTECT, related_name="entered")
    position = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "player"], name="player_enters_once")
        ]


class Berth(models.Model):
    """An entry's seed and group in one stage, fixed when the stage's first round is drawn."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="berths", db_index=False)
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="berths")
    seed = models.PositiveIntegerField()
    group = models.PositiveIntegerField(default=1)
    # After a play-off for the next stage: 1 if it won a place there, and -1 if it lost one.
    play_off = models.SmallIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["stage", "entry"], name="one_berth")]
        indexes = [models.Index(fields=["stage", "seed"], name="berth_seed")]


class Separation(models.Model):
    """Entries that draws keep apart where they can."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="separations")
    entries = models.ManyToManyField(Entry, related_name="separations")


class SignUp(models.Model):
    """Names left at the sign-up link. They become players only when an organiser approves."""

    class Status(models.TextChoices):
        PENDING = "pending", _("Waiting for approval")
        APPROVED = "approved", _("Approved")
        DECLINED = "declined", _("Declined")

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="sign_ups")
    names = models.JSONField()
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    entry = models.ForeignKey(Entry, models.SET_NULL, null=True, blank=True, related_name="+")
    # The digest of a secret that only the browser which sent it can show.
    browser = models.CharField(max_length=64, blank=True)
    for_friend = models.BooleanField(default=False)
    # Who the first name is, if they were signed in.
    player = models.ForeignKey("clubs.Player", models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return " & ".join(map(label, self.names))


class ClosedLink(models.Model):
    """A sign-up link that takes no more names. Those who used it come back for their answer."""

    key = models.CharField(primary_key=True, max_length=40)
    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="closed_links")
