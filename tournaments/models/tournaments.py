import secrets
import uuid
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.engine import Rules, load_rules
from games.engine.resolving import varied_rules
from games.wording import words
from tournaments.clubs.names import MAX_NAME, MAX_SLUG
from tournaments.formats import FORMATS, Format, TableShape, formats_on_offer, stage_options
from tournaments.formats.dates import dates_from_text
from tournaments.leagues.boards import Board, BoardSpec, board_count, boards_of, walkover_score
from tournaments.models.settings import MAX_VENUE, SETTINGS, Partnering, Play
from tournaments.standings import LeaguePoints, Scoring

# A stage as an organiser gives it: its `format`, any of its options, and its `metrics`.
StageSpec = dict[str, Any]

USUAL_LEAGUE_POINTS = {"win": 2, "draw": 1}


def new_seed() -> str:
    return secrets.token_hex(16)


def format_choices() -> list[tuple[str, str]]:
    """The choices of `Stage.format`. Being a function, they can grow without a migration."""
    return [(format.name, words(format.title)) for format in formats_on_offer()]


class PresentTournaments(models.Manager["Tournament"]):
    def get_queryset(self) -> models.QuerySet["Tournament"]:
        return super().get_queryset().filter(deleted=False)


class Tournament(models.Model):
    """One event of a club. Every write to the tournament locks this row first."""

    class Status(models.TextChoices):
        REGISTRATION = "registration", _("Taking entries")
        RUNNING = "running", _("Running")
        FINISHED = "finished", _("Finished")

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    club = models.ForeignKey("clubs.Club", models.PROTECT, related_name="tournaments")
    slug = models.SlugField(max_length=MAX_SLUG)
    name = models.CharField(_("name"), max_length=MAX_NAME)
    rules = models.JSONField()
    # With boards it is a league: its entries are teams, and its pairings fixtures.
    boards = models.JSONField(null=True, blank=True)
    season = models.ForeignKey(
        "seasons.Season", models.SET_NULL, null=True, blank=True, related_name="tournaments"
    )

    # The settings. What they mean, and their defaults, are declared in `settings.py`.
    starts_at = models.DateTimeField(null=True, blank=True)
    venue = models.CharField(max_length=MAX_VENUE, blank=True)
    play = models.CharField(max_length=10, choices=Play, default=Play.ONLINE)
    partnering = models.CharField(max_length=10, choices=Partnering, default=Partnering.FIXED)
    table_size = models.PositiveSmallIntegerField(default=2)
    auto_pair = models.BooleanField(default=True)
    check_in = models.BooleanField(default=False)
    move_seconds = models.PositiveIntegerField(null=True, blank=True)
    grace_minutes = models.PositiveSmallIntegerField(default=10)
    round_minutes = models.PositiveSmallIntegerField(null=True, blank=True)
    bye_points = models.PositiveSmallIntegerField(null=True, blank=True)
    bye_result = models.CharField(max_length=10, default="win")
    forfeit_score = models.JSONField(null=True, blank=True)
    league_points = models.JSONField(null=True, blank=True)

    sign_up_key = models.CharField(max_length=40, null=True, blank=True, unique=True)
    lot_seed = models.CharField(max_length=32, default=new_seed)

    status = models.CharField(_("status"), max_length=12, choices=Status, default="registration")
    # Ended by an organiser, with rounds still to play.
    closed = models.BooleanField(default=False)
    # Emptied and hidden. The row stays because its log, which is append-only, points at it.
    deleted = models.BooleanField(default=False)
    # A draw that an organiser has turned down comes back as a draft, even with `auto_pair`.
    hold_draw = models.BooleanField(default=False)
    # Rises with every change that the public can see, and never for a draft.
    revision = models.PositiveIntegerField(default=0)
    # The revision of the last change that was not just to some tables, which keep their own.
    general_revision = models.PositiveIntegerField(default=0)
    # The revision of the last change that may have moved the standings.
    standings_revision = models.PositiveIntegerField(default=0)
    # Rises whenever a draft is made or edited, so that no two drafts share a version.
    draft_version = models.PositiveIntegerField(default=0)
    due_at = models.DateTimeField(null=True, blank=True)
    leased_until = models.DateTimeField(null=True, blank=True)
    # Set while the club's history lacks its latest changes: when a worker is to take them in.
    history_due_at = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    started_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    objects = PresentTournaments()

    class Meta:
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")
        constraints = [models.UniqueConstraint(fields=["club", "slug"], name="tournament_slug")]
        indexes = [
            models.Index(
                fields=["due_at"], condition=models.Q(due_at__isnull=False), name="tournament_due"
            ),
            models.Index(
                fields=["history_due_at"],
                condition=models.Q(history_due_at__isnull=False),
                name="tournament_history_due",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @cached_property
    def game(self) -> Rules:
        return load_rules(self.rules)

    @property
    def is_league(self) -> bool:
        return self.boards is not None

    @property
    def scoring(self) -> Scoring:
        if self.boards:
            return self._scoring_by_boards(self.boards)
        return Scoring(
            self.game.target,
            self.game.low_wins,
            self.bye_points,
            self.forfeit_score,
            self.bye_result,
            None if self.league_points is None else LeaguePoints(**self.league_points),
        )

    def _scoring_by_boards(self, boards: list[BoardSpec]) -> Scoring:
        """A fixture's scores are boards won, so the game's target has no part in them."""
        points = USUAL_LEAGUE_POINTS if self.league_points is None else self.league_points
        return Scoring(
            target=None,
            bye_points=board_count(boards) if self.bye_points is None else self.bye_points,
            forfeit_score=self.forfeit_score or walkover_score(boards),
            bye_result=self.bye_result,
            league_points=LeaguePoints(**points),
        )

    def game_in(self, stage: "Stage") -> Rules:
        """The game with any rules that are the stage's own."""
        return self.game_with(stage.options.get("rules"))

    def game_with(self, own: Mapping[str, Any] | None) -> Rules:
        return varied_rules(self.game, own) if own else self.game

    def boards_in(self, stage: "Stage") -> list[Board]:
        """A league's boards, with any rules that are the stage's own."""
        return boards_of(self.boards or (), self.game_in(stage))

    def scoring_in(self, stage: "Stage") -> Scoring:
        if self.is_league:
            return self.scoring
        return replace(self.scoring, target=self.game_in(stage).target)

    @property
    def rotating(self) -> bool:
        return self.partnering == Partnering.ROTATING

    @property
    def table_shape(self) -> TableShape:
        return TableShape(self.table_size, self.rotating, self.is_league)

    @property
    def settings(self) -> dict[str, Any]:
        """The value of each declared setting, by name."""
        return {name: getattr(self, name) for name in SETTINGS}

    @property
    def entry_size(self) -> int:
        """How many players make one entry, or 0 for a team with a squad."""
        if self.is_league:
            return 0
        return 2 if self.game.partners and not self.rotating else 1

    @property
    def has_started(self) -> bool:
        return self.status != self.Status.REGISTRATION


class Stage(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="stages")
    number = models.PositiveSmallIntegerField()
    format = models.CharField(max_length=20, choices=format_choices)
    # By name, as the formats declare them. One that is missing has its default.
    options = models.JSONField(default=dict)
    metrics = models.JSONField()
    # How many entries a knockout's bracket was drawn for.
    size = models.PositiveIntegerField(default=0)
    # How many divisions a league's teams were drawn in, or 0 if the format makes the groups.
    divisions = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="stage_number")
        ]

    @property
    def plan(self) -> Format:
        """The format with this stage's options. Ask it what the stage can do."""
        return FORMATS[self.format](**dates_from_text(self.options))

    @property
    def spec(self) -> StageSpec:
        """The stage as an organiser would give it, with every option spelled out."""
        plan = self.plan
        options = {name: plan.value_of(option) for name, option in stage_options().items()}
        return {"format": self.format, **options, "metrics": self.metrics}

    @property
    def game(self) -> Rules:
        return self.tournament.game_in(self)

    @property
    def scoring(self) -> Scoring:
        return self.tournament.scoring_in(self)

    @property
    def boards(self) -> list[Board]:
        return self.tournament.boards_in(self)

    @property
    def is_knockout(self) -> bool:
        return self.plan.is_knockout

    @property
    def groups(self) -> int:
        return self.divisions or self.plan.group_count
