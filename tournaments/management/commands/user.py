import sys
from typing import Annotated

import typer
from django_typer.management import TyperCommand, command
from typer import Argument, Option

from tournaments.accounts.selectors import get_user
from tournaments.accounts.services import add_user
from tournaments.clubs.services.credentials import issue_user_token

Name = Annotated[str, Argument(help="The name that the user signs in with.")]


class Command(TyperCommand):
    help = "Accounts and their API tokens."

    @command()
    def add(
        self,
        name: Name,
        superuser: Annotated[bool, Option("--superuser", help="Organises every club.")] = False,
    ) -> None:
        """Add an account. On a terminal it asks for a password."""
        password = None
        if sys.stdin.isatty():
            password = typer.prompt("Password", hide_input=True, confirmation_prompt=True)
        self.stdout.write(f"Added {add_user(name, password, superuser=superuser)}.")

    @command()
    def token(self, name: Name) -> None:
        """Print a new API token for an account."""
        self.stdout.write(issue_user_token(get_user(name)))
