import uuid

from django.db import models
from django.utils import timezone


class OfferQuerySet(models.QuerySet["Offer"]):
    def open(self) -> "OfferQuerySet":
        return self.filter(ending="", expires_at__gt=timezone.now())


class Offer(models.Model):
    """A friendly match that is dealt when its last seat is taken. Writers hold the club's lock."""

    class Status(models.TextChoices):
        OPEN = "open"
        DEALT = "dealt"
        CANCELLED = "cancelled"
        DECLINED = "declined"
        EXPIRED = "expired"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    club = models.ForeignKey("clubs.Club", models.PROTECT, related_name="offers")
    host = models.ForeignKey("clubs.Player", models.PROTECT, related_name="+")
    rules = models.JSONField()
    move_seconds = models.PositiveIntegerField(null=True, blank=True)
    rematch_of = models.ForeignKey(
        "games.Match", models.PROTECT, null=True, blank=True, related_name="rematch_offers"
    )
    match = models.OneToOneField(
        "games.Match", models.PROTECT, null=True, blank=True, related_name="+"
    )
    ending = models.CharField(max_length=10, choices=Status, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()

    objects = OfferQuerySet.as_manager()

    @property
    def status(self) -> str:
        has_expired = self.expires_at <= timezone.now()
        return self.ending or (self.Status.EXPIRED if has_expired else self.Status.OPEN)


class OfferedSeat(models.Model):
    """With no `player` it is open to any member. One who is invited has not `taken` it yet."""

    offer = models.ForeignKey(Offer, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(
        "clubs.Player", models.PROTECT, null=True, blank=True, related_name="+"
    )
    invited = models.BooleanField(default=False)
    taken = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["offer", "number"], name="offered_once")]
