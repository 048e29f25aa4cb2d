from uuid import uuid4
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.appendonly import AppendOnly
from tournaments.accounts.models import User
from tournaments.clubs.names import MAX_NAME, MAX_SLUG, label
from tournaments.clubs.time_zones import DEFAULT_ZONE


class Club(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    name = models.CharField(_("name"), max_length=MAX_NAME)
    slug = models.SlugField(_("slug"), max_length=MAX_SLUG, unique=True)
    private = models.BooleanField(_("private"), default=False)
    archived = models.BooleanField(_("archived"), default=False)
    time_zone = models.CharField(max_length=64, default=DEFAULT_ZONE)
    # Whether the ratings that its results give are shown.
    ratings = models.BooleanField(default=True)
    # Rises when a player comes, goes or is renamed, which no tournament's revision tells.
    names_revision = models.PositiveIntegerField(default=0, editable=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["name", "slug"]
        verbose_name = _("club")
        verbose_name_plural = _("clubs")

    def __str__(self) -> str:
        return self.name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)


class Membership(models.Model):
    """Makes a user an organiser of a club."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="memberships")
    user = models.ForeignKey(User, models.PROTECT, related_name="memberships")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="one_membership")]


class Bot(models.TextChoices):
    RANDOM = "random", _("Random bot")
    GREEDY = "greedy", _("Greedy bot")
    EXPERT = "expert", _("Expert bot")
    MASTER = "master", _("Master bot")
    EXTERNAL = "external", _("External program")


class PresentPlayers(models.Manager["Player"]):
    def get_queryset(self) -> models.QuerySet["Player"]:
        return super().get_queryset().filter(deleted=False)


class Player(models.Model):
    """A person or a bot. One who is deleted or merged keeps a hidden row, as logs point at it."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    club = models.ForeignKey(Club, models.PROTECT, related_name="players", verbose_name=_("club"))
    name = models.CharField(_("name"), max_length=MAX_NAME)
    # Tells the player from the club's others of that name. `tell_apart` keeps it up to date.
    suffix = models.CharField(max_length=8, blank=True)
    bot = models.CharField(_("bot"), max_length=16, choices=Bot, blank=True)
    member_number = models.CharField(_("member number"), max_length=40, blank=True)
    email = models.CharField(_("e-mail"), max_length=254, blank=True)
    rating = models.FloatField(_("rating"), null=True, blank=True)
    # Categories, such as "women" and "70+", that standings can be narrowed to.
    tags = models.JSONField(default=list, blank=True)
    # Set for an organiser who also plays.
    user = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="players")
    anonymised = models.BooleanField(default=False)
    deleted = models.BooleanField(default=False)
    merged_into = models.ForeignKey("self", models.PROTECT, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    objects = PresentPlayers()
    with_deleted = models.Manager["Player"]()

    class Meta:
        ordering = ["name", "id"]
        verbose_name = _("player")
        verbose_name_plural = _("players")
        constraints = [
            models.UniqueConstraint(fields=["club", "user"], name="one_player_per_user"),
            models.UniqueConstraint(
                fields=["club", "member_number"],
                condition=~Q(member_number=""),
                name="one_player_per_member_number",
            ),
        ]

    def __str__(self) -> str:
        return self.label

    @property
    def label(self) -> str:
        """The name to show."""
        return label(self.name, self.suffix)

    @property
    def built_in_bot(self) -> str | None:
        """The bot that the server plays for this player, if any."""
        return self.bot if self.bot and self.bot != Bot.EXTERNAL else None


class Credentials(models.QuerySet["Credential"]):
    def working(self) -> "Credentials":
        in_time = Q(expires_at=None) | Q(expires_at__gt=timezone.now())
        return self.filter(in_time, revoked_at=None)

    def ways_in(self) -> "Credentials":
        """The links, cards and browsers that a player can count on."""
        return self.filter(revoked_at=None, expires_at=None).exclude(kind=Credential.Kind.TOKEN)


class Credential(models.Model):
    """A secret that stands for one user or one player."""

    class Kind(models.TextChoices):
        TOKEN = "token", _("API token")
        LINK = "link", _("Unused link")
        BROWSER = "browser", _("Browser")
        CARD = "card", _("Printed card")  # signs in any browser, until it is replaced
        INVITE = "invite", _("Link for one more device")  # works once, briefly, and revokes nothing

    class Origin(models.TextChoices):
        ORGANISER = "organiser", _("From an organiser")
        CARD = "card", _("By the printed card")
        DEVICE = "device", _("From another device")
        MAIL = "mail", _("By e-mail")
        SIGN_UP = "sign_up", _("By signing up")

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    digest = models.CharField(max_length=64, unique=True)
    kind = models.CharField(_("kind"), max_length=8, choices=Kind)
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="credentials")
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="credentials")
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    revoked_at = models.DateTimeField(null=True)
    expires_at = models.DateTimeField(null=True)  # only an invite does
    origin = models.CharField(max_length=10, choices=Origin, default=Origin.ORGANISER)
    # The organiser who was shown the secret. The command line is nobody.
    issuer = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    device = models.CharField(max_length=40, blank=True)  # such as "Safari, iPhone"

    objects = Credentials.as_manager()

    class Meta:
        ordering = ["created_at", "id"]
        constraints = [
            models.CheckConstraint(
                condition=Q(user=None, player__isnull=False) | Q(user__isnull=False, player=None),
                name="credential_has_one_owner",
            )
        ]


class Invitation(models.Model):
    """A one-time link that makes an organiser: of a club, or the installation's first."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    digest = models.CharField(max_length=64, unique=True)
    club = models.ForeignKey(Club, models.PROTECT, null=True, related_name="invitations")
    invited_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    expires_at = models.DateTimeField()
    used_at = models.DateTimeField(null=True)


class ClubLogEntry(AppendOnly):
    """Who gave or took access, or did what cannot be undone. A null `actor` is the command line."""

    class Action(models.TextChoices):
        TOKEN_ISSUED = "token_issued", _("Issued a token")
        TOKEN_REVOKED = "token_revoked", _("Revoked a token")
        INVITED = "invited", _("Made an invitation")
        ORGANISER_ADDED = "organiser_added", _("Added an organiser")
        ORGANISER_REMOVED = "organiser_removed", _("Removed an organiser")
        PLAYER_CLAIMED = "player_claimed", _("Linked a player to their own account")
        PLAYER_RELEASED = "player_released", _("Unlinked a player from their account")
        ANONYMISED = "anonymised", _("Anonymised a player")
        PLAYER_MERGED = "player_merged", _("Merged a duplicate into a player")
        PLAYER_DELETED = "player_deleted", _("Deleted a player")
        TOURNAMENT_DELETED = "tournament_deleted", _("Deleted a tournament")
        RESULTS_IMPORTED = "results_imported", _("Imported a results sheet")
        IMPORT_TAKEN_BACK = "import_taken_back", _("Took back an import of results")

    club = models.ForeignKey(Club, models.PROTECT, related_name="log")
    action = models.CharField(max_length=24, choices=Action)
    actor = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
