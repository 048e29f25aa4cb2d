"""Asking for a match's review. It is made once, and whoever may read the match may read it."""

from datetime import timedelta
from uuid import UUID

from django.utils import timezone

from games import review_queue
from games import selectors as games
from games.base.phrases import say
from games.base.refusals import Conflict, TooLarge
from games.models import Match, MatchEvent, Review
from games.review import require_review
from tournaments.accounts.callers import Caller, require_known
from tournaments.matches.selectors import get_match

MOST_WAITING = 3
MOST_A_DAY = 30
MOST_HANDS = 100
RETRY_AFTER = timedelta(hours=1)


def ask_for_review(caller: Caller, match_id: UUID) -> Review:
    """The review, which is queued now if nobody has asked for it before."""
    match = get_match(caller, match_id)
    if review := existing_review(match):
        return review
    require_known(caller)
    asker = _asker(caller, match)
    Review.objects.filter(match=match, failures__gte=Review.MOST_FAILURES).delete()
    return Review.objects.get_or_create(match=match, defaults={"asked_by": asker})[0]


def existing_review(match: Match) -> Review | None:
    """None if one may be asked for. Where there can be none, the refusal says why."""
    review = Review.objects.filter(match=match).first()
    if review and not review.has_failed:
        return review
    if review and review.asked_at > timezone.now() - RETRY_AFTER:
        raise Conflict("review_failed", say("The review could not be made. Ask again in an hour."))
    _require_reviewable(match)
    return None


def _require_reviewable(match: Match) -> None:
    if match.is_live:
        raise Conflict("match_in_play", say("A match can be reviewed once it is over."))
    require_review(games.rules_of(match), match.seats)
    if MatchEvent.objects.filter(match=match, type=games.HAND_STARTED).count() > MOST_HANDS:
        phrase = say("A match of over %(most)s hands is too long to review.", most=MOST_HANDS)
        raise TooLarge("too_long_to_review", phrase)


def _asker(caller: Caller, match: Match) -> UUID | None:
    """Whose allowance the review counts against, if any is left. The command line has no limit."""
    if caller.is_operator:
        return None
    here = caller.in_club(match.hosting.club_id)
    asker = caller.user.pk if caller.user else here.player_id or caller.player_id
    if review_queue.waiting().filter(asked_by=asker).count() >= MOST_WAITING:
        phrase = say(
            "You have %(most)s reviews waiting. Ask again when one is ready.", most=MOST_WAITING
        )
        raise Conflict("too_many_reviews", phrase)
    today = Review.objects.filter(asked_by=asker, asked_at__gt=timezone.now() - timedelta(days=1))
    if today.count() >= MOST_A_DAY:
        phrase = say("You can ask for %(most)s reviews a day. Ask again tomorrow.", most=MOST_A_DAY)
        raise Conflict("too_many_reviews", phrase)
    return asker
