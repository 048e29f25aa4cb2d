"""A club's webhooks, and how their news has fared. For its organisers only."""

from uuid import UUID

from django.db.models import Count, Q, QuerySet

from games.base.phrases import say
from games.base.refusals import NotFound
from tournaments.accounts.callers import Caller, require_known
from tournaments.clubs.models import Club
from tournaments.clubs.selectors import organised_clubs, require_organiser
from tournaments.webhooks.models import Attempt, Webhook


def webhooks_of(caller: Caller, club: Club) -> QuerySet[Webhook]:
    """Each with the number of deliveries that are `waiting`."""
    require_organiser(caller, club.id)
    waiting = Count("deliveries", filter=Q(deliveries__due_at__isnull=False))
    return Webhook.objects.filter(club=club).annotate(waiting=waiting).order_by("created_at")


def get_webhook(caller: Caller, webhook_id: UUID) -> Webhook:
    require_known(caller)
    club = organised_clubs(caller).filter(webhooks=webhook_id).first()
    webhook = club and webhooks_of(caller, club).filter(id=webhook_id).first()
    if not webhook:
        raise NotFound("not_found", say("There is no such webhook."))
    return webhook


def attempts_at(webhooks: QuerySet[Webhook] | list[Webhook]) -> QuerySet[Attempt]:
    """Newest first."""
    attempts = Attempt.objects.filter(delivery__webhook__in=[each.id for each in webhooks])
    return attempts.select_related("delivery__webhook", "delivery__tournament").order_by("-id")
