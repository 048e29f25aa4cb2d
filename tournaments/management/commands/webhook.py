from typing import Annotated

from django_typer.management import TyperCommand
from typer import Argument, Option

from tournaments.accounts.callers import OPERATOR
from tournaments.management.naming import ClubName, find_by_id, find_club
from tournaments.management.reports import Report, listing, offer
from tournaments.webhooks.models import Webhook
from tournaments.webhooks.selectors import attempts_at, webhooks_of
from tournaments.webhooks.services import managing

WebhookId = Annotated[str, Argument(metavar="WEBHOOK", help="Its id, or the start of it.")]
ATTEMPTS_SHOWN = 50


class Command(TyperCommand):
    help = "Tell a club's website or chat of its rounds and results."
    requires_system_checks = []


def add(
    club_name: ClubName,
    url: Annotated[str, Argument(help="The address to post to.")],
    format: Annotated[
        Webhook.Format, Option(help="JSON for a program, or text for Slack and Discord.")
    ] = Webhook.Format.JSON,
    language: Annotated[str, Option(help="Of its sentences: en, nb or es.")] = "en",
) -> Report:
    """Add a webhook, and show its secret this once."""
    made = managing.add_webhook(
        OPERATOR, find_club(club_name), url, format=format.value, language=language
    )
    lines = [f"Added the webhook {made.id}.", f"Its secret is {made.secret}"]
    return Report({"id": made.id, "secret": made.secret}, lines)


def list_(club_name: ClubName) -> Report:
    """List a club's webhooks."""
    columns = {name.capitalize(): name for name in ("id", "url", "format", "paused", "waiting")}
    rows = list(webhooks_of(OPERATOR, find_club(club_name)).values(*columns.values()))
    return listing(rows, columns, "The club has no webhooks.")


def attempts(webhook: WebhookId) -> Report:
    """Show a webhook's latest attempts."""
    rows = [
        {"at": each.created_at, "type": each.delivery.type, "outcome": each.outcome}
        | {"status": each.status}
        for each in attempts_at([_find(webhook)])[:ATTEMPTS_SHOWN]
    ]
    columns = {"When": "at", "Type": "type", "Outcome": "outcome", "Status": "status"}
    return listing(rows, columns, "Nothing has been tried yet.")


def test(webhook: WebhookId) -> Report:
    """Queue a test message, for the running server to send."""
    managing.send_test(OPERATOR, found := _find(webhook))
    return _done(found, "A test is queued. `attempts` shows how it went.")


def pause(webhook: WebhookId) -> Report:
    """Keep a webhook's news back."""
    managing.pause_webhook(OPERATOR, found := _find(webhook))
    return _done(found, "Paused.")


def resume(webhook: WebhookId) -> Report:
    """Send whatever waits, now."""
    managing.pause_webhook(OPERATOR, found := _find(webhook), paused=False)
    return _done(found, "Resumed.")


def remove(webhook: WebhookId) -> Report:
    """Remove a webhook, with whatever it has not been told yet."""
    report = _done(found := _find(webhook), "Removed.")
    managing.remove_webhook(OPERATOR, found)
    return report


def _find(typed: str) -> Webhook:
    return find_by_id("webhook", Webhook.objects.all(), typed)


def _done(webhook: Webhook, line: str) -> Report:
    return Report({"id": webhook.id}, [line])


offer(Command, add, list_, attempts, test, pause, resume, remove)
