from django_typer.management import TyperCommand

from tournaments.management.league import cards, fixtures, tables, teams
from tournaments.management.reports import offer


class Command(TyperCommand):
    help = "Run a league. Set it up, start it and publish it with `boneyard tournament`."
    requires_system_checks = []


offer(Command, *teams.ACTIONS, panel="Teams")
offer(Command, *fixtures.ACTIONS, panel="Fixtures")
offer(Command, *cards.ACTIONS, panel="Results")
offer(Command, *tables.ACTIONS, panel="Tables")
