"""Seasons, and what is kept of a club's history. All but `Season` can be worked out again."""

from uuid import uuid4

from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.clubs.models import Club, Player
from tournaments.clubs.names import MAX_NAME
from tournaments.models import Entry, Tournament
from tournaments.seasons.formula import Skill, is_provisional


class Season(models.Model):
    """Tournaments whose points add up to one table."""

    class Points(models.TextChoices):
        WINS = "wins", _("A point for each win")
        PLACES = "places", _("Points by place")

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    club = models.ForeignKey(Club, models.PROTECT, related_name="seasons")
    name = models.CharField(_("name"), max_length=MAX_NAME)
    points = models.CharField(max_length=10, choices=Points)
    place_points = models.JSONField(default=list)
    attendance_points = models.PositiveSmallIntegerField(default=0)
    best = models.PositiveSmallIntegerField(null=True, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name


class ResultsImport(models.Model):
    """The events that one sheet brought in. Its row goes when it is taken back."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    club = models.ForeignKey(Club, models.PROTECT, related_name="results_imports")
    tournaments = models.ManyToManyField(Tournament, related_name="+")
    results = models.PositiveIntegerField()
    first_day = models.DateField()
    last_day = models.DateField()
    created_at = models.DateTimeField(auto_now_add=True)


class History(models.Model):
    """How far a club's history has been worked out. Whoever writes the rows below locks it."""

    club = models.OneToOneField(Club, models.CASCADE, primary_key=True, related_name="history")
    # Rises whenever any of those rows change.
    revision = models.PositiveIntegerField(default=0)
    # What they were worked out with.
    time_zone = models.CharField(max_length=64)
    formula = models.PositiveSmallIntegerField()
    # The ratings are out of date from this day on.
    rate_from = models.DateField(null=True)
    leased_until = models.DateTimeField(null=True)


class Placing(models.Model):
    """How a finished event went for one who played in it."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="placings")
    player = models.ForeignKey(Player, models.CASCADE, related_name="placings", db_index=False)
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    day = models.DateField()
    moment = models.DateTimeField()
    place = models.PositiveIntegerField()
    wins = models.PositiveIntegerField()
    won_event = models.BooleanField()
    disqualified = models.BooleanField()

    class Meta:
        indexes = [models.Index(fields=["player", "moment"], name="placing_of_player")]


class MatchDay(models.Model):
    """The rated matches that one event had on one day, in order, each as a `RatedMatch`."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="match_days", db_index=False)
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="match_days")
    day = models.DateField()
    # With the name, it puts the events of one day in order.
    moment = models.DateTimeField()
    name = models.CharField(max_length=MAX_NAME)
    matches = models.JSONField()
    size = models.PositiveIntegerField()

    class Meta:
        indexes = [models.Index(fields=["club", "day"], name="match_day_of_club")]


class RatingPoint(models.Model):
    """A player's rating after one `MatchDay`, which was the `turn`th of its day."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="rating_points", db_index=False)
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="+", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="rating_points", db_index=False)
    day = models.DateField()
    turn = models.PositiveIntegerField()
    rating = models.FloatField()
    uncertainty = models.FloatField()
    matches = models.PositiveIntegerField()
    change = models.FloatField()

    class Meta:
        indexes = [models.Index(fields=["club", "day"], name="rating_point_of_club")]
        constraints = [
            models.UniqueConstraint(fields=["player", "day", "turn"], name="one_rating_point")
        ]

    @property
    def skill(self) -> Skill:
        return Skill(self.rating, self.uncertainty, self.matches, self.day)

    @property
    def provisional(self) -> bool:
        return is_provisional(self.uncertainty)


class Career(models.Model):
    """A player's rated matches, counted as `careers.Counts`."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="career")
    counts = models.JSONField()
