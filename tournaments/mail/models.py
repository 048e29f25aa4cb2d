import uuid

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

MAX_ADDRESS = 254


class Topic(models.TextChoices):
    TURN = "turn", _("My turn in a slow match")
    CHALLENGE = "challenge", _("A challenge to a match")
    FIXTURE = "fixture", _("A fixture that has moved")
    CARD = "card", _("A card to confirm")


class Subscription(models.Model):
    """What a player wants mail about. None is sent until the address is `confirmed`."""

    player = models.OneToOneField(
        "clubs.Player", models.PROTECT, primary_key=True, related_name="subscription"
    )
    address = models.CharField(max_length=MAX_ADDRESS)
    confirmed = models.BooleanField(default=False)
    topics = models.JSONField(default=list)
    language = models.CharField(max_length=8)
    # In the links that confirm and stop. It changes with the address, and signs nobody in.
    key = models.UUIDField(default=uuid.uuid4, unique=True)


class Recovery(models.Model):
    """An address that someone has typed to get back in. It is kept only until it is looked up."""

    address = models.CharField(max_length=MAX_ADDRESS)
    language = models.CharField(max_length=8)


class Letter(models.Model):
    """One mail to send. Its words are made when it is sent, and only if it still holds then."""

    CONFIRMATION, RECOVERY = "confirmation", "recovery"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    player = models.ForeignKey("clubs.Player", models.PROTECT, related_name="letters")
    kind = models.CharField(max_length=16)  # a topic, or a kind that needs no subscription
    about = models.UUIDField(null=True, blank=True)
    language = models.CharField(max_length=8, blank=True)  # where no subscription gives one
    failures = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(null=True, default=timezone.now)  # None once it is done with
    released_at = models.DateTimeField(default=timezone.now)  # later than now, if it is held back

    class Meta:
        indexes = [
            models.Index(
                fields=["due_at"], condition=models.Q(due_at__isnull=False), name="letter_due"
            )
        ]
