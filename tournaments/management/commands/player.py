import io
import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import Annotated, Any

from django.core.management import CommandError
from django.db import transaction
from django_typer.management import TyperCommand
from typer import Argument, Option

from tournaments.accounts.callers import OPERATOR, Caller
from tournaments.accounts.selectors import get_user
from tournaments.clubs.models import Bot, Player
from tournaments.clubs.names import typed_tags
from tournaments.clubs.selectors import alphabetical, club_players, revocable_credentials
from tournaments.clubs.services import players
from tournaments.clubs.services.credentials import Access, Card
from tournaments.mail.selectors import subscription_of
from tournaments.mail.services.subscribing import stop_mail
from tournaments.management import files, player_history
from tournaments.management.naming import ClubName, PlayerName, Yes, find_club, players_of
from tournaments.management.reports import Report, facts, listing, offer
from tournaments.management.tokens import OnlyToken, list_tokens, revoke_tokens
from tournaments.matches.services import access
from tournaments.services import anonymise_player, delete_player, merge_player

MemberNumber = Annotated[str | None, Option(help="The number that the club knows them by.")]
Email = Annotated[str | None, Option(help="Their e-mail address.")]
Rating = Annotated[str | None, Option(metavar="NUMBER", help="For seeding; `none` clears it.")]
Tags = Annotated[
    str | None, Option(metavar="A,B,…", help="Such as women,70+. They replace those it has.")
]
COLUMNS = {
    "Name": "display_name",
    "Bot": "bot",
    "Member": "member_number",
    "E-mail": "email",
    "Rating": "rating",
    "Tags": "tags",
    "Account": "user",
    "Id": "id",
}


class Command(TyperCommand):
    help = "A club's players: lists, tokens and links."
    requires_system_checks = []


def add(
    club: ClubName,
    name: Annotated[str, Argument(help="The player's name.")],
    bot: Annotated[
        str | None, Option(metavar="KIND", help=f"Makes it a bot: {', '.join(Bot.values)}.")
    ] = None,
    member_number: MemberNumber = None,
    email: Email = None,
    rating: Rating = None,
    tags: Tags = None,
) -> Report:
    """Add a player, or a bot."""
    details = _details(member_number, email, rating, tags)
    player = players.add_player(OPERATOR, find_club(club), name, bot, **details)
    return Report(_described(player), [f"Added {player}."])


def list_(club: ClubName) -> Report:
    """List a club's players."""
    found = club_players(OPERATOR, find_club(club)).select_related("user")
    return listing(
        list(map(_described, alphabetical(found))), COLUMNS, "The club has no players yet."
    )


def change(
    club: ClubName,
    player: PlayerName,
    name: Annotated[str | None, Option(help="A new name.")] = None,
    member_number: MemberNumber = None,
    email: Email = None,
    rating: Rating = None,
    tags: Tags = None,
) -> Report:
    """Change a player's name or details."""
    details = _details(member_number, email, rating, tags)
    data = _described(players.change_player(OPERATOR, _find(club, player), name, **details))
    return Report(data, facts({label: data[key] for label, key in COLUMNS.items()}))


def import_(
    club: ClubName,
    file: files.ListFile,
    dry_run: files.DryRun = False,
    columns: files.Columns = None,
    first_row: files.FirstRow = None,
) -> Report:
    """Add the people on a list: all of them or none, and nobody twice."""
    from tournaments.clubs.services.imports import import_players, preview_import

    found, choice = find_club(club), files.choice_of(columns, first_row)
    data = files.list_bytes(file)
    with files.reading_a_list():
        imported = (preview_import if dry_run else import_players)(OPERATOR, found, data, choice)
    summary = files.import_summary(imported, dry_run=dry_run)
    return Report(summary, files.import_lines(summary))


def export(
    club: ClubName,
    file: files.Destination = None,
    kind: files.Kind = None,
    force: files.Force = False,
) -> Report:
    """Write a club's players to a CSV or XLSX file."""
    from tournaments.presenters.exports import export_players

    made = partial(export_players, OPERATOR, find_club(club))
    return files.save_export(made, file, kind, force=force)


def token(club: ClubName, player: PlayerName) -> Report:
    """Print a new API token for a player. It revokes their last token and link."""
    issued = access.issue_access(OPERATOR, _find(club, player))
    return Report({"token": issued.token, "link": issued.link}, [issued.token])


PlayerNames = Annotated[list[str], Argument(metavar="PLAYER...", help="One player or several.")]
DrawsQr = Annotated[bool, Option("--qr/--no-qr", help="Draw each link as a QR code.")]


@transaction.atomic
def link(club: ClubName, names: PlayerNames, qr: DrawsQr = True) -> Report:
    """Print links that sign players' phones in. Each works once, and revokes the last."""
    return _links(club, names, qr, Access.fresh)


@transaction.atomic
def card(club: ClubName, names: PlayerNames, qr: DrawsQr = True) -> Report:
    """Print links for players' cards. Each works until it is replaced, and revokes the last."""
    return _links(club, names, qr, Card)


def _links(club: str, names: list[str], qr: bool, make: Callable[[], Access | Card]) -> Report:
    cards = []
    for player in dict.fromkeys(players_of(find_club(club)).find_all(names)):
        access.grant(OPERATOR, player, made := make())
        named = {"id": player.id, "name": player.name, "display_name": player.label}
        cards.append(named | {"link": made.link})
    return Report(cards, (line for each in cards for line in _card(each, qr)))


def tokens(
    club: ClubName,
    player: Annotated[str | None, Argument(help="Only this player's.")] = None,
) -> Report:
    """List the working tokens, cards, unused links and signed-in browsers."""
    working = revocable_credentials(OPERATOR).filter(player__club=find_club(club))
    return list_tokens(working if player is None else working.filter(player=_find(club, player)))


def revoke(club: ClubName, player: PlayerName, only: OnlyToken = None) -> Report:
    """Revoke a player's token, link and browser, or one of them."""
    holder = _find(club, player)
    return revoke_tokens(revocable_credentials(OPERATOR).filter(player=holder), only, holder.label)


def claim(
    club: ClubName,
    player: PlayerName,
    user: Annotated[str, Argument(help="The account of one of the club's organisers.")],
) -> Report:
    """Say that a player is an organiser, whose account then moves for them."""
    found, account = _find(club, player), get_user(user)
    access.claim_player(Caller(account), found)
    return Report(_described(found), [f"{account} plays as {found}."])


def release(club: ClubName, player: PlayerName) -> Report:
    """Part a player from an organiser's account."""
    found = _find(club, player)
    access.release_player(OPERATOR, found)
    return Report(_described(found), [f"No account plays as {found}."])


def anonymise(
    club: ClubName,
    player: PlayerName,
    yes: Yes = False,
) -> Report:
    """Erase a player's name and details for good. Their results stay."""
    found = _find(club, player)
    if not yes:
        raise CommandError(f"This erases the name and details of {found} for good. Add --yes.")
    anonymise_player(OPERATOR, found)
    found.refresh_from_db()
    return Report(_described(found), [f"The player is now {found}."])


def mail(
    club: ClubName,
    player: PlayerName,
    stop: Annotated[bool, Option("--stop", help="Stop all of it.")] = False,
) -> Report:
    """Show what a player has asked for mail about."""
    found = _find(club, player)
    if stop:
        stop_mail(OPERATOR, found)
    chosen = subscription_of(OPERATOR, found)
    data = {name: getattr(chosen, name) for name in ("address", "confirmed", "topics", "language")}
    topics = ", ".join(chosen.topics) if chosen.confirmed else ""
    return Report(data, [f"{found} gets mail about: {topics or 'nothing'}."])


def merge(
    club: ClubName,
    player: PlayerName,
    into: Annotated[str, Argument(help="The player who stays.")],
    yes: Yes = False,
) -> Report:
    """Merge a duplicate into another player, who gets its entries and results."""
    duplicate, kept = players_of(find_club(club)).find_all([player, into])
    if not yes:
        raise CommandError(f"This merges {duplicate} into {kept} for good. Add --yes.")
    kept = merge_player(OPERATOR, duplicate, kept.id)
    return Report(_described(kept), [f"Merged {duplicate} into {kept}."])


def delete(club: ClubName, player: PlayerName, yes: Yes = False) -> Report:
    """Delete a player who is in no tournament and has played no match."""
    found = _find(club, player)
    if not yes:
        raise CommandError(f"This deletes {found} for good. Add --yes.")
    delete_player(OPERATOR, found)
    return Report({"id": found.id}, [f"Deleted {found}."])


def _find(club: str, player: str) -> Player:
    return players_of(find_club(club)).find(player)


def _details(
    member_number: str | None, email: str | None, rating: str | None, tags: str | None
) -> players.Details:
    details = players.Details()
    if member_number is not None:
        details["member_number"] = member_number
    if email is not None:
        details["email"] = email
    if rating is not None:
        details["rating"] = None if rating in ("", "none") else _number(rating)
    if tags is not None:
        details["tags"] = typed_tags(tags)
    return details


def _number(typed: str) -> float:
    try:
        number = float(typed)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise CommandError(f"A rating is a number, not “{typed}”.")
    return number


def _card(card: dict[str, Any], qr: bool) -> Iterator[str]:
    yield f"{card['display_name']}  {card['link']}"
    if qr:
        import segno

        drawn = io.StringIO()
        segno.make(card["link"], micro=False).terminal(drawn, compact=True)
        yield from drawn.getvalue().splitlines()


def _described(player: Player) -> dict[str, object]:
    return {
        "id": player.id,
        "name": player.name,
        "display_name": player.label,
        "bot": player.bot or None,
        "member_number": player.member_number,
        "email": player.email,
        "rating": player.rating,
        "tags": player.tags,
        "user": player.user and player.user.username,
    }


offer(Command, add, list_, change, import_, export, merge, delete, anonymise, panel="Players")
offer(Command, link, card, token, tokens, revoke, claim, release, mail, panel="Access")
offer(Command, *player_history.ACTIONS, panel="Their past")
