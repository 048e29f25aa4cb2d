from typing import Annotated, Any

from django.db import transaction
from django_typer.management import TyperCommand
from typer import Argument, Option

from tournaments.accounts.callers import OPERATOR
from tournaments.accounts.selectors import get_user
from tournaments.clubs.models import Club
from tournaments.clubs.selectors import alphabetical, club_log, organised_clubs
from tournaments.clubs.services import clubs, invitations
from tournaments.clubs.time_zones import DEFAULT_ZONE
from tournaments.management import club_history
from tournaments.management.naming import ClubName, find_club
from tournaments.management.reports import Report, facts, listing, offer

UserName = Annotated[str, Argument(metavar="USER", help="The name that the user signs in with.")]
PRIVATE = "Only members can see a private club's tournaments."
TIME_ZONE = "The time zone of its dates and times: an IANA name, such as Europe/Oslo."


class Command(TyperCommand):
    help = "Clubs, their organisers, their ratings and their past."
    requires_system_checks = []


@transaction.atomic
def add(
    name: Annotated[str, Argument(help="The club's name.")],
    slug: Annotated[str | None, Option(help="Its name in links, which never changes.")] = None,
    private: Annotated[bool, Option("--private", help=PRIVATE)] = False,
    organiser: Annotated[
        list[str] | None, Option(metavar="USER", help="An account that organises it.")
    ] = None,
    time_zone: Annotated[str, Option(help=TIME_ZONE)] = DEFAULT_ZONE,
) -> Report:
    """Add a club."""
    club = clubs.add_club(OPERATOR, name, slug, private=private, time_zone=time_zone)
    for user in organiser or ():
        clubs.add_organiser(OPERATOR, club, get_user(user))
    return Report({"slug": club.slug}, [f"Added {club.name} as {club.slug}."])


def list_() -> Report:
    """List the clubs."""
    found = alphabetical(organised_clubs(OPERATOR).prefetch_related("memberships__user"))
    columns = {
        "Slug": "slug",
        "Name": "name",
        "Private": "private",
        "Archived": "archived",
        "Organisers": "organisers",
    }
    return listing(list(map(_described, found)), columns, "There are no clubs yet.")


def show(club_name: ClubName) -> Report:
    """Show a club, with its organisers."""
    club = find_club(club_name)
    counts = {"players": club.players.count(), "tournaments": club.tournaments.count()}
    data = _described(club) | counts
    return Report(
        data, facts({key.capitalize().replace("_", " "): value for key, value in data.items()})
    )


def change(
    club_name: ClubName,
    name: Annotated[str | None, Option(help="A new name.")] = None,
    private: Annotated[bool | None, Option("--private/--public", help=PRIVATE)] = None,
    archived: Annotated[
        bool | None, Option("--archived/--active", help="An archived club starts nothing new.")
    ] = None,
    time_zone: Annotated[str | None, Option(help=TIME_ZONE)] = None,
    ratings: Annotated[
        bool | None, Option("--ratings/--no-ratings", help="Whether it shows ratings.")
    ] = None,
) -> Report:
    """Rename, hide or archive a club, set its time zone, or turn its ratings off."""
    club = find_club(club_name)
    clubs.change_club(
        OPERATOR,
        club,
        name=name,
        private=private,
        archived=archived,
        time_zone=time_zone,
        ratings=ratings,
    )
    return show(club.slug)


def invite(club_name: ClubName) -> Report:
    """Print a link that makes one person an organiser. It works once, within a week."""
    link = invitations.invite_organiser(OPERATOR, find_club(club_name))
    return Report({"link": link}, [link])


def add_organiser(club_name: ClubName, user_name: UserName) -> Report:
    """Let an account organise a club."""
    club, user = find_club(club_name), get_user(user_name)
    clubs.add_organiser(OPERATOR, club, user)
    return Report(_described(club), [f"{user} organises {club}."])


def remove_organiser(club_name: ClubName, user_name: UserName) -> Report:
    """Stop an account organising a club."""
    club, user = find_club(club_name), get_user(user_name)
    clubs.remove_organiser(OPERATOR, club, user)
    return Report(_described(club), [f"{user} does not organise {club}."])


def log(club_name: ClubName) -> Report:
    """Show who gave or took access, oldest first."""
    rows = [
        {
            "at": entry.created_at,
            "actor": entry.actor and str(entry.actor),
            "action": entry.action,
            "text": entry.get_action_display(),
            "about": str(entry.player or entry.user or "") or None,
        }
        for entry in club_log(OPERATOR, find_club(club_name))
    ]
    columns = {"When": "at", "Who": "actor", "What": "text", "About": "about"}
    return listing(rows, columns, "The log is empty.")


def _described(club: Club) -> dict[str, Any]:
    return {
        "slug": club.slug,
        "name": club.name,
        "private": club.private,
        "archived": club.archived,
        "time_zone": club.time_zone,
        "ratings": club.ratings,
        "organisers": sorted(str(membership.user) for membership in club.memberships.all()),
    }


offer(Command, add, list_, show, change, invite, add_organiser, remove_organiser, log)
offer(Command, *club_history.ACTIONS, panel="Over the years")
