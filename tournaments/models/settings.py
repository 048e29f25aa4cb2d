"""Each setting of a tournament, declared once. `Tournament` has a column of the same name."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.base.phrases import Phrase, Plural, say
from games.models import GRACE_MINUTES, MAX_MOVE_SECONDS
from tournaments.declarations import (
    Choice,
    Flag,
    Moment,
    NumberList,
    NumberRecord,
    Setting,
    Switch,
    WholeNumber,
    Words,
)
from tournaments.formats.options import MAX_ROUND_MINUTES
from tournaments.standings import MAX_SCORE

MAX_VENUE = 200
WHEN_AND_WHERE = say("When and where")
CLOCKS_AND_BYES = say("Clocks and byes")
FORFEITS_AND_LEAGUE_POINTS = say("Forfeits and league points")


class Play(models.TextChoices):
    ONLINE = "online", _("Online")
    TABLE = "table", _("With real tiles")


class Partnering(models.TextChoices):
    FIXED = "fixed", _("Fixed")
    ROTATING = "rotating", _("A new partner each round")


def _labels(choices: type[models.TextChoices]) -> dict[str, Phrase]:
    """Django's labels as phrases. They are lazy, and translate themselves when they are shown."""
    return {each.value: Phrase("%(label)s", {"label": each.label}) for each in choices}


_ALL: list[Setting] = [
    Moment(
        name="starts_at",
        default=None,
        label=say("Starts"),
        hint=say("For the club's page. You still start it yourself."),
        api_help="Without an offset, it is in the club's time zone",
        flag=Flag(
            help='Such as "2027-03-05 19:30", in the club\'s time zone; or none.', metavar="TIME"
        ),
        section=WHEN_AND_WHERE,
        copied=False,
    ),
    Words(
        name="venue",
        default="",
        most=MAX_VENUE,
        label=say("Venue"),
        flag=Flag(help="Where it is played."),
        section=WHEN_AND_WHERE,
    ),
    Choice(
        name="play",
        default=Play.ONLINE,
        choices=_labels(Play),
        refusal=say("A table is played “online” or at the “table”."),
        label=say("Tables are played"),
        hint=say("You can switch a single table later."),
        flag=Flag(help="Online (the default), or with real tiles."),
        redraws=True,
    ),
    Choice(
        name="partnering",
        default=Partnering.FIXED,
        choices=_labels(Partnering),
        refusal=say("Partners are “fixed” or “rotating”."),
        label=say("Partners"),
        hint=say("For a game played in pairs."),
        flag=Flag(help="Fixed (the default), or new each round."),
        frozen=True,
        redraws=True,
    ),
    WholeNumber(
        name="table_size",
        default=2,
        least=2,
        most=10,
        checked_elsewhere=True,
        range_in_api=False,
        label=say("Sides at a table"),
        hint=say("The most there can be. A pair is one side."),
        api_help="The most sides at a table",
        flag=Flag(help="The most sides at a table."),
        frozen=True,
        redraws=True,
    ),
    Switch(
        name="auto_pair",
        default=False,
        label=say("Publish rounds automatically"),
        hint=say("Otherwise you see each draw first, and can change it."),
        flag=Flag(
            help="Publish each round unseen, or as a draft.", spelling="--auto-pair/--drafts"
        ),
    ),
    Switch(
        name="check_in",
        default=False,
        label=say("Check people in"),
        hint=say("Only those who are here are drawn."),
        flag=Flag(help="Draw only those who are checked in."),
        redraws=True,
    ),
    WholeNumber[int | None](
        name="move_seconds",
        default=60,
        nullable=True,
        least=1,
        most=MAX_MOVE_SECONDS,
        checked_elsewhere=True,
        label=say("Seconds for a move"),
        hint=say("At online tables. Empty: no limit."),
        flag=Flag(help="The online clock for a move; 0 for none."),
        section=CLOCKS_AND_BYES,
    ),
    WholeNumber(
        name="grace_minutes",
        default=GRACE_MINUTES,
        least=0,
        most=24 * 60,
        label=say("Minutes to turn up"),
        hint=say("How long an online table waits for its players."),
        subject=say("The grace in minutes"),
        flag=Flag(help="How long an online match waits for its players."),
        section=CLOCKS_AND_BYES,
    ),
    WholeNumber[int | None](
        name="round_minutes",
        default=None,
        nullable=True,
        least=1,
        most=MAX_ROUND_MINUTES,
        label=say("Minutes in a round"),
        hint=say("Empty: you start the clock, if you want one."),
        subject=say("A round's length in minutes"),
        rule=lambda minutes: Plural(
            "A round lasts %(count)s minute.", "A round lasts %(count)s minutes.", minutes or 0
        ),
        flag=Flag(help="A round's length; 0 for no limit."),
        section=CLOCKS_AND_BYES,
    ),
    WholeNumber[int | None](
        name="bye_points",
        default=None,
        nullable=True,
        least=0,
        most=MAX_SCORE,
        label=say("Points for a bye"),
        hint=say("Empty: half the target."),
        subject=say("The score for a bye"),
        flag=Flag(
            help="A bye's score; `usual` is half the target.",
            metavar="POINTS",
            subject="A bye's score",
        ),
        section=CLOCKS_AND_BYES,
        redraws=True,
    ),
    Choice(
        name="bye_result",
        default="win",
        choices={"win": say("A win"), "draw": say("A tie"), "nothing": say("A missed round")},
        refusal=say("A bye counts as a “win”, a “draw” or “nothing”."),
        label=say("A bye counts as"),
        hint=say("In a Swiss. A change reaches earlier rounds too."),
        api_help="For a Swiss bye. A change reaches earlier rounds.",
        flag=Flag(help="What a Swiss bye counts as."),
        section=CLOCKS_AND_BYES,
        redraws=True,
    ),
    NumberList(
        name="forfeit_score",
        default=None,
        parts={"winner": say("Those who came"), "absentee": say("The absentee")},
        most=MAX_SCORE,
        label=say("Score of a forfeit"),
        hint=say("Empty: those who came score a bye, and the absentee loses by the target."),
        api_help="The winner's and the absentee's. A change reaches earlier rounds.",
        flag=Flag(help="The winner's and the absentee's, as in 40,20; or none.", metavar="W,A"),
        section=FORFEITS_AND_LEAGUE_POINTS,
        redraws=True,
    ),
    NumberRecord(
        name="league_points",
        default=None,
        parts={
            "win": say("For a win"),
            "draw": say("For a tie"),
            "loss": say("For a loss"),
            "close_loss": say("For a close loss"),
            "close_margin": say("Close means by at most"),
            "each_score": say("For each point scored"),
        },
        most=MAX_SCORE,
        label=say("League points"),
        hint=say("Fill any in to rank by league points. A change reaches earlier rounds too."),
        api_help="Each is 0 unless given. A change reaches earlier rounds.",
        flag=Flag(
            help="As in win=3,draw=1; also loss, close_loss, close_margin, each_score; or none.",
            metavar="NAME=N,…",
        ),
        section=FORFEITS_AND_LEAGUE_POINTS,
        redraws=True,
    ),
]
SETTINGS = {setting.name: setting for setting in _ALL}
