from django_typer.management import TyperCommand

from tournaments.management.reports import offer
from tournaments.management.tournament import (
    attendance,
    draws,
    entries,
    importing,
    overview,
    penalties,
    results,
    rounds,
    seeding,
    setup,
    sign_ups,
    standings,
    tables,
)


class Command(TyperCommand):
    help = "Set up and run a tournament. `show` always says what to do next."
    requires_system_checks = []


offer(Command, *setup.ACTIONS, *overview.ACTIONS, panel="The event")
offer(Command, *entries.ACTIONS, *importing.ACTIONS, *seeding.ACTIONS, panel="Entries and seeds")
offer(Command, *sign_ups.ACTIONS, panel="Sign-up by link")
offer(Command, *attendance.ACTIONS, panel="Who is here")
offer(Command, *draws.ACTIONS, panel="The draw")
offer(Command, *rounds.ACTIONS, *tables.ACTIONS, panel="The round in play")
offer(Command, *results.ACTIONS, *penalties.ACTIONS, panel="Results")
offer(Command, *standings.ACTIONS, panel="Standings")
