from django.db import models
from django.db.models import Q

from games.models import Match
from tournaments.clubs.models import Club, Player


class ClubMatch(models.Model):
    """Gives a match its club. A friendly match is for members; others are as open as the club."""

    match = models.OneToOneField(Match, models.PROTECT, primary_key=True, related_name="hosting")
    club = models.ForeignKey(Club, models.PROTECT, related_name="matches")
    friendly = models.BooleanField()


class SeatHolder(models.Model):
    """A player's time in a seat, from one event until the one that brings a substitute."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="seatings")
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, related_name="seats")
    since_seq = models.PositiveIntegerField(default=0)
    until_seq = models.PositiveIntegerField(null=True)
    # The credential, or else the account, through which the seat's tiles were first seen.
    first_reader = models.UUIDField(null=True)
    # What the table is told of its readers. It is no event, which would make others' moves stale.
    notice = models.CharField(max_length=20, blank=True)

    class Meta:
        db_table = "matches_seat"
        constraints = [
            models.UniqueConstraint(
                fields=["match", "number"], condition=Q(until_seq=None), name="one_player_a_seat"
            ),
            models.UniqueConstraint(
                fields=["match", "player"], condition=Q(until_seq=None), name="one_seat_a_player"
            ),
        ]
