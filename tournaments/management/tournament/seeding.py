"""Seeds, and who is kept apart."""

from typing import Annotated

from django.core.management import CommandError
from typer import Option

from tournaments import selectors, services
from tournaments.accounts.callers import OPERATOR
from tournaments.management.club_history import up_to_date
from tournaments.management.naming import TournamentName, entries_of, find_tournament
from tournaments.management.reports import Report, grid, listing
from tournaments.management.tournament.arguments import EntryNames, SomeEntryNames, done
from tournaments.management.tournament.entries import entry_json
from tournaments.seasons.services.seeding import seed_by_results


def seed(
    tournament: TournamentName,
    entries: SomeEntryNames = None,
    by_rating: Annotated[bool, Option("--by-rating", help="Highest rating first.")] = False,
    by_results: Annotated[
        bool, Option("--by-results", help="By the ratings that the club's results give.")
    ] = False,
    clear: Annotated[bool, Option("--clear", help="No seeds: everyone goes by lot.")] = False,
) -> Report:
    """Seed entries 1, 2, 3… in the order given. The others follow by lot."""
    event = find_tournament(tournament)
    if bool(entries) + by_rating + by_results + clear != 1:
        raise CommandError(
            "Name the entries in order, or give --by-rating, --by-results or --clear."
        )
    if by_rating:
        services.seed_by_rating(OPERATOR, event)
    elif by_results:
        up_to_date(event.club)
        seed_by_results(OPERATOR, event)
    else:
        order = entries_of(event).find_all(entries or ())
        services.set_seeds(OPERATOR, event, [entry.id for entry in order])
    seeded = [entry for entry in selectors.entrants(event) if entry.seed]
    rows = [entry_json(entry) for entry in sorted(seeded, key=lambda entry: entry.seed or 0)]
    lines = grid(rows, {"Seed": "seed", "Name": "name"}) if rows else ["Nobody is seeded."]
    return done(event, *lines, entries=rows)


def keep_apart(tournament: TournamentName, entries: SomeEntryNames = None) -> Report:
    """Keep entries from one table where a draw can. With no names, list who is kept apart."""
    event = find_tournament(tournament)
    if entries:
        group = entries_of(event).find_all(entries)
        services.keep_apart(OPERATOR, event, [entry.id for entry in group])
        return done(event, f"Keeping apart: {', '.join(map(str, group))}.")
    rows = [
        {"id": key, "entries": [entry.id for entry in group], "names": sorted(map(str, group))}
        for key, group in selectors.separations(OPERATOR, event).items()
    ]
    return listing(rows, {"Kept apart": "names"}, "Nobody is kept apart.")


def allow_to_meet(tournament: TournamentName, entries: EntryNames) -> Report:
    """Stop keeping apart every group that holds all these entries."""
    event = find_tournament(tournament)
    wanted = set(entries_of(event).find_all(entries))
    groups = selectors.separations(OPERATOR, event)
    ended = {key: group for key, group in groups.items() if wanted <= set(group)}
    if not ended:
        raise CommandError("Those entries are not being kept apart.")
    for key in ended:
        services.allow_to_meet(OPERATOR, event, key)
    return done(event, *(f"May meet: {', '.join(map(str, group))}." for group in ended.values()))


ACTIONS = (seed, keep_apart, allow_to_meet)
