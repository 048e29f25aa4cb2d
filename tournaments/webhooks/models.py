import secrets
import uuid
from base64 import b64encode
from urllib.parse import urlsplit

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

MAX_URL = 500


def new_signing_secret() -> str:
    return "whsec_" + b64encode(secrets.token_bytes(32)).decode()


class Webhook(models.Model):
    """An address that is told of a club's news. A chat's address is as secret as a password."""

    class Format(models.TextChoices):
        TEXT = "text", _("A sentence, for Slack or Discord")
        JSON = "json", _("JSON, for a program")

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    club = models.ForeignKey("clubs.Club", models.PROTECT, related_name="webhooks")
    url = models.CharField(max_length=MAX_URL)
    secret = models.CharField(max_length=60, default=new_signing_secret)
    format = models.CharField(max_length=4, choices=Format, default=Format.JSON)
    language = models.CharField(max_length=8)
    # Its news goes on being queued, and is sent once it is resumed.
    paused = models.BooleanField(default=False)
    # One sender at a time holds a webhook, which keeps its news in order.
    leased_until = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    @property
    def label(self) -> str:
        """Enough to tell two channels of one chat apart, and too little to post to either."""
        host = urlsplit(self.url).netloc
        rest = self.url.partition(host)[2].rstrip("/")
        return f"{host}/…{rest[-4:]}" if len(rest) > 5 else host + rest


class Delivery(models.Model):
    """One line of a log on its way to one webhook. With no `entry` it is a test.

    It holds no words: they are made when it is sent, so no name outlives anonymising.
    """

    # With no constraint, a result never fails or waits because a webhook is being removed.
    webhook = models.ForeignKey(
        Webhook, models.CASCADE, related_name="deliveries", db_constraint=False
    )
    entry = models.ForeignKey("tournaments.LogEntry", models.PROTECT, null=True, related_name="+")
    tournament = models.ForeignKey(
        "tournaments.Tournament", models.PROTECT, null=True, related_name="+", db_index=False
    )
    type = models.CharField(max_length=24)
    message_id = models.UUIDField(default=uuid.uuid4)
    failures = models.PositiveIntegerField(default=0)
    due_at = models.DateTimeField(null=True, default=timezone.now)  # None once it has arrived
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            models.Index(
                fields=["webhook", "tournament", "id"],
                condition=models.Q(due_at__isnull=False),
                name="delivery_waiting",
            )
        ]


class Attempt(models.Model):
    """One try at a delivery. What the receiver answered, beyond its status, is never kept."""

    class Outcome(models.TextChoices):
        DELIVERED = "delivered", _("Delivered")
        REFUSED = "refused", _("The receiver refused it")
        REDIRECTED = "redirected", _("The receiver redirects. Give the address that it leads to.")
        NOT_ALLOWED = "not_allowed", _("The address is private, and is not allowed")
        UNKNOWN_HOST = "unknown_host", _("There is no such host")
        BAD_CERTIFICATE = "bad_certificate", _("The receiver's certificate is not valid")
        NO_ANSWER = "no_answer", _("The receiver did not answer")

    delivery = models.ForeignKey(Delivery, models.CASCADE, related_name="attempts")
    outcome = models.CharField(max_length=16, choices=Outcome)
    status = models.PositiveSmallIntegerField(null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
