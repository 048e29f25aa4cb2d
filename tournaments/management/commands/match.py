import json
from typing import Annotated, Any

from django.core.management import CommandError
from django_typer.management import TyperCommand
from typer import Argument, Option

from games.bots import BOTS
from games.management.options import PRESET_HELP, Options, preset_rules, typed_rules
from games.models import LIVE, Match
from games.text_view import view_as_text
from tournaments import services
from tournaments.accounts.callers import OPERATOR
from tournaments.management.bots import play_due_bots
from tournaments.management.naming import (
    Candidate,
    ClubName,
    Directory,
    find_by_id,
    find_club,
    players_of,
)
from tournaments.management.reports import Report, listing, offer, working
from tournaments.management.review import review_report
from tournaments.matches import selectors
from tournaments.matches.services import reading, refereeing, seating
from tournaments.models import Pairing
from tournaments.offers import services as offer_services
from tournaments.offers.models import Offer
from tournaments.offers.selectors import open_offers

MatchId = Annotated[str, Argument(metavar="MATCH", help="Its id, or the start that lists show.")]
SeatName = Annotated[
    str, Argument(metavar="SEAT", help="The seat's number, from 0, or its player's name.")
]


class Command(TyperCommand):
    help = "Start, watch and referee online matches."
    requires_system_checks = []


def add(
    club_name: ClubName,
    names: Annotated[
        list[str], Argument(metavar="PLAYER...", help="In seat order. Partners sit opposite.")
    ],
    preset: Annotated[str, Option(help=PRESET_HELP)] = "draw",
    options: Options = None,
    move_seconds: Annotated[int | None, Option(help="A clock for each move.")] = None,
) -> Report:
    """Deal a friendly match."""
    club = find_club(club_name)
    seats = [player.id for player in players_of(club).find_all(names)]
    rules = typed_rules(preset_rules(preset), options)
    return _drawn(seating.start_friendly(OPERATOR, club, rules, seats, move_seconds))


def list_(
    club: ClubName,
    live: Annotated[bool, Option("--live", help="Only those in play or paused.")] = False,
    limit: Annotated[int, Option(min=1, max=100_000, help="How many to show.")] = 50,
) -> Report:
    """List a club's matches, newest first."""
    matches = selectors.club_matches(OPERATOR, find_club(club))
    matches = matches.filter(status__in=LIVE) if live else matches
    columns = {
        "Id": "id",
        "Dealt": "created_at",
        "Game": "preset",
        "Friendly": "friendly",
        "Status": "status",
        "Players": "display_names",
        "Scores": "scores",
    }
    return listing(list(map(_listed, matches[:limit])), columns, "There are no matches.")


def show(
    match_id: MatchId,
    seq: Annotated[int | None, Option(help="As it was after this event, from 1.")] = None,
) -> Report:
    """Draw a match as a spectator sees it, now or earlier."""
    match = _find(match_id)
    if seq is not None and not 1 <= seq <= match.seq:
        raise CommandError(f"This match has events 1 to {match.seq}, so --seq cannot be {seq}.")
    return _drawn(match, seq)


def record(match_id: MatchId) -> Report:
    """Print the record of the hands that have ended, which `boneyard replay` checks."""
    found = selectors.match_record(OPERATOR, _find(match_id).id)
    return Report(found, [json.dumps(found)])


def review(
    match_id: MatchId,
    choices: Annotated[bool, Option("--choices", help="Also list every choice.")] = False,
) -> Report:
    """Review a match that is over: the luck, the turning points and the better plays."""
    return review_report(_find(match_id), every_choice=choices)


def play_bots(match_id: MatchId) -> Report:
    """Play the bots' moves here, without a server, until a person must move."""
    match = _find(match_id)
    with working("Playing"):
        play_due_bots(Match.objects.filter(id=match.id))
    return _after_ruling(match)


def pause(match_id: MatchId) -> Report:
    """Stop the clock and the moves."""
    match = _find(match_id)
    refereeing.pause_match(OPERATOR, match.id)
    return _drawn(match)


def resume(match_id: MatchId) -> Report:
    """Go on with a paused match."""
    match = _find(match_id)
    refereeing.resume_match(OPERATOR, match.id)
    return _drawn(match)


def call_time(match_id: MatchId) -> Report:
    """Make the hand in play the last."""
    match = _find(match_id)
    refereeing.call_time(OPERATOR, match.id)
    return _after_ruling(match)


def forfeit(match_id: MatchId, seat: SeatName) -> Report:
    """Rule that a seat has lost by leaving."""
    match = _find(match_id)
    refereeing.forfeit_seat(OPERATOR, match.id, _seat(match, seat))
    return _after_ruling(match)


def void(match_id: MatchId) -> Report:
    """End a match so that it counts for nobody."""
    match = _find(match_id)
    refereeing.void_match(OPERATOR, match.id)
    return _after_ruling(match)


def hand_over(
    match_id: MatchId,
    seat: SeatName,
    bot: Annotated[str | None, Option(metavar="KIND", help=f"One of: {', '.join(BOTS)}.")] = None,
    player: Annotated[
        str | None, Option(help="A substitute, or the seat's own player to take it back.")
    ] = None,
) -> Report:
    """Give a seat to a bot or a substitute."""
    if (bot is None) == (player is None):
        raise CommandError("Say who takes the seat, with either --bot or --player.")
    match = _find(match_id)
    coming = None if player is None else players_of(match.hosting.club).find(player)
    seating.hand_over_seat(OPERATOR, match.id, _seat(match, seat), bot=bot, player=coming)
    return _drawn(match)


def _find(typed: str) -> Match:
    return find_by_id("match", selectors.readable_matches(OPERATOR), typed)


def _seat(match: Match, typed: str) -> int:
    candidates = (
        Candidate(
            seat,
            holder.player_id,
            [str(seat)],
            [holder.name, holder.label],
            f"{holder.label} (seat {seat})",
        )
        for seat, holder in enumerate(selectors.table_of(match).holders)
    )
    return Directory("seat", candidates, by_word=True).find(typed)


def _after_ruling(match: Match) -> Report:
    """A tournament takes the result of a match that has ended, with or without a worker."""
    if pairing := Pairing.objects.filter(match=match).first():
        services.catch_up(pairing.tournament_id, match.id)
    return _drawn(match)


def _drawn(match: Match, seq: int | None = None) -> Report:
    view = reading.match_view(OPERATOR, match.id, seq)
    seats = [
        seat | {"name": seat["display_name"] + (f" ({seat['bot']} bot)" if seat["bot"] else "")}
        for seat in view["seats"]
    ]
    return Report(view, [f"Match {match.id}", *view_as_text(view | {"seats": seats}).splitlines()])


def _listed(match: Any) -> dict[str, object]:
    return {
        "id": match.id,
        "created_at": match.created_at,
        "preset": match.rules["preset"],
        "friendly": match.hosting.friendly,
        "status": match.status,
        "players": [seat.player.name for seat in match.seated],
        "display_names": [seat.player.label for seat in match.seated],
        "scores": match.scores,
        "places": match.places,
    }


def offers(club: ClubName) -> Report:
    """List the tables that players have on offer."""
    rows = [
        {
            "id": each.id,
            "game": each.rules["preset"],
            "host": each.host.label,
            "missing": sum(not seat.taken for seat in each.seats.all()),
        }
        for each in open_offers(OPERATOR, find_club(club))
    ]
    columns = {"Id": "id", "Game": "game", "Host": "host", "Seats left": "missing"}
    return listing(rows, columns, "No table is on offer.")


def cancel_offer(
    offered: Annotated[str, Argument(metavar="OFFER", help="Its id, or the start of it.")],
) -> Report:
    """Take a player's offer of a table back."""
    found = find_by_id("offer", Offer.objects.all(), offered)
    offer_services.cancel_offer(OPERATOR, found)
    return Report({"id": found.id}, ["The table is no longer on offer."])


offer(Command, offers, cancel_offer, panel="Tables on offer")
offer(Command, add, list_, show, record, review, play_bots, panel="Matches")
offer(Command, pause, resume, call_time, forfeit, void, hand_over, panel="Refereeing")
