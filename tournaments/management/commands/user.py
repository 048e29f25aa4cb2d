import sys
from typing import Annotated

import typer
from django_typer.management import TyperCommand
from typer import Argument, Option

from tournaments.accounts.callers import OPERATOR
from tournaments.accounts.models import User
from tournaments.accounts.selectors import get_user
from tournaments.accounts.services import add_user, change_password
from tournaments.clubs.selectors import alphabetical, revocable_credentials
from tournaments.clubs.services.credentials import issue_user_token
from tournaments.management.reports import Report, listing, offer
from tournaments.management.tokens import OnlyToken, list_tokens, revoke_tokens

Name = Annotated[str, Argument(help="The name that the user signs in with.")]


class Command(TyperCommand):
    help = "Accounts and their API tokens."
    requires_system_checks = []


def add(
    name: Name,
    superuser: Annotated[bool, Option("--superuser", help="Organises every club.")] = False,
) -> Report:
    """Add an account. On a terminal it asks for a password."""
    user = add_user(name, _ask_password() if sys.stdin.isatty() else None, superuser=superuser)
    return Report(_described(user), [f"Added {user}."])


def list_() -> Report:
    """List the accounts, and the clubs that they organise."""
    users = alphabetical(User.objects.prefetch_related("memberships__club"))
    columns = {
        "Name": "name",
        "Superuser": "superuser",
        "Has a password": "has_password",
        "Organises": "clubs",
    }
    return listing(list(map(_described, users)), columns, "There are no accounts yet.")


def password(name: Name) -> Report:
    """Set a new password, asked for on a terminal or else read from standard input.

    It also lifts a lock-out after too many wrong passwords.
    """
    user = get_user(name)
    typed = _ask_password() if sys.stdin.isatty() else sys.stdin.readline().rstrip("\r\n")
    change_password(user, typed)
    return Report(_described(user), [f"Changed the password of {user}."])


def token(name: Name) -> Report:
    """Print a new API token for an account, and nothing else."""
    secret = issue_user_token(get_user(name))
    return Report({"token": secret}, [secret])


def tokens(name: Name) -> Report:
    """List an account's working tokens. The secrets themselves are not stored."""
    return list_tokens(revocable_credentials(OPERATOR).filter(user=get_user(name)))


def revoke(name: Name, only: OnlyToken = None) -> Report:
    """Revoke all of an account's tokens, or one."""
    user = get_user(name)
    return revoke_tokens(revocable_credentials(OPERATOR).filter(user=user), only, str(user))


def _ask_password() -> str:
    return str(typer.prompt("Password", hide_input=True, confirmation_prompt=True, err=True))


def _described(user: User) -> dict[str, object]:
    return {
        "name": user.username,
        "superuser": user.is_superuser,
        "has_password": user.has_usable_password(),
        "clubs": sorted(membership.club.slug for membership in user.memberships.all()),
    }


offer(Command, add, list_, password, token, tokens, revoke)
