import uuid

from django.conf import settings
from django.db import models

from games.appendonly import AppendOnly
from tournaments.models.tournaments import Tournament

MAX_REMARK = 500


class Remark(models.Model):
    """A reason in someone's own words. It may name people, so it lives where it can be erased."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="remarks")
    text = models.CharField(max_length=MAX_REMARK, blank=True)


class Action(models.TextChoices):
    CREATED = "created"
    IMPORTED = "imported"
    CHANGED = "changed"
    STAGES_CHANGED = "stages_changed"
    STARTED = "started"
    FINISHED = "finished"
    CLOSED = "closed"
    REOPENED = "reopened"
    SIGN_UP_OPENED = "sign_up_opened"
    SIGN_UP_CLOSED = "sign_up_closed"
    SIGNED_UP = "signed_up"
    SIGN_UP_APPROVED = "sign_up_approved"
    SIGN_UP_DECLINED = "sign_up_declined"
    ENTERED = "entered"
    ENTERED_MANY = "entered_many"
    ENTRY_CHANGED = "entry_changed"
    REMOVED = "removed"
    CHECKED_IN = "checked_in"
    CHECKED_IN_MANY = "checked_in_many"
    CHECKED_OUT = "checked_out"
    CHECKED_OUT_MANY = "checked_out_many"
    WITHDREW = "withdrew"
    DISQUALIFIED = "disqualified"
    ANNULLED = "annulled"
    REINSTATED = "reinstated"
    SUBSTITUTED = "substituted"
    BYE_ASKED = "bye_asked"
    BYE_UNASKED = "bye_unasked"
    SEEDED = "seeded"
    KEPT_APART = "kept_apart"
    ALLOWED_TO_MEET = "allowed_to_meet"
    DRAWN = "drawn"
    DRAFT_DROPPED = "draft_dropped"
    SWAPPED = "swapped"
    PLAYED_OFF = "played_off"
    PUBLISHED = "published"
    ROUND_WITHDRAWN = "round_withdrawn"
    CLOCK_SET = "clock_set"
    CLOCK_STOPPED = "clock_stopped"
    TIME_CALLED = "time_called"
    TABLE_TIME_CALLED = "table_time_called"
    MOVED_ONLINE = "moved_online"
    MOVED_TO_TILES = "moved_to_tiles"
    SEAT_TAKEN = "seat_taken"
    MOVE_ASKED = "move_asked"
    RESCHEDULED = "rescheduled"
    POSTPONED = "postponed"
    REPORTED = "reported"
    REPORT_WITHDRAWN = "report_withdrawn"
    SCORED = "scored"
    CORRECTED = "corrected"
    FORFEITED = "forfeited"
    WALKOVER = "walkover"
    BYE = "bye"
    VOIDED = "voided"
    DEPENDANT_VOIDED = "dependant_voided"
    TABLE_REOPENED = "table_reopened"
    HAND_SCORED = "hand_scored"
    HAND_UNDONE = "hand_undone"
    PENALISED = "penalised"
    PENALTY_REVOKED = "penalty_revoked"
    REASON_ERASED = "reason_erased"


# What the tournament's public pages show too. An action that is not listed is for organisers only.
PUBLIC_ACTIONS = frozenset(
    {
        *(Action.CREATED, Action.IMPORTED, Action.CHANGED, Action.STAGES_CHANGED),
        *(Action.STARTED, Action.FINISHED, Action.CLOSED, Action.REOPENED),
        *(Action.ENTERED, Action.ENTERED_MANY, Action.ENTRY_CHANGED, Action.REMOVED),
        *(Action.CHECKED_IN, Action.CHECKED_IN_MANY, Action.CHECKED_OUT, Action.CHECKED_OUT_MANY),
        *(Action.WITHDREW, Action.REINSTATED, Action.SUBSTITUTED, Action.SEEDED, Action.SWAPPED),
        *(Action.PUBLISHED, Action.ROUND_WITHDRAWN),
        *(Action.CLOCK_SET, Action.CLOCK_STOPPED, Action.TIME_CALLED, Action.TABLE_TIME_CALLED),
        *(Action.MOVED_ONLINE, Action.MOVED_TO_TILES, Action.SEAT_TAKEN),
        *(Action.RESCHEDULED, Action.POSTPONED),
        *(Action.SCORED, Action.CORRECTED, Action.FORFEITED, Action.WALKOVER, Action.BYE),
        *(Action.VOIDED, Action.DEPENDANT_VOIDED, Action.TABLE_REOPENED),
        *(Action.PENALISED, Action.PENALTY_REVOKED, Action.DISQUALIFIED, Action.ANNULLED),
    }
)


class LogEntry(AppendOnly):
    """Who did what. `facts` holds only numbers and ids, so that no name outlives anonymising.

    `public` speaks of the action and its facts. Its author and its reason are never public.
    """

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="log", db_index=False)
    number = models.PositiveIntegerField()
    action = models.CharField(max_length=24)
    facts = models.JSONField(default=dict)
    public = models.BooleanField(default=False)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )
    player = models.ForeignKey(
        "clubs.Player", models.PROTECT, null=True, blank=True, related_name="+"
    )
    remark = models.ForeignKey(Remark, models.PROTECT, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="log_number")]
