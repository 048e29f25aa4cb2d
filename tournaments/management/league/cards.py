"""Reading, typing in and confirming a fixture's card."""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from django.core.management import CommandError
from typer import Argument, Option

from tournaments import selectors, services
from tournaments.accounts.callers import OPERATOR
from tournaments.clubs.models import Player
from tournaments.management.league.arguments import (
    Away,
    Home,
    LeagueName,
    find_fixture,
    find_league,
    find_team,
)
from tournaments.management.league.fixtures import fixture_row
from tournaments.management.naming import Directory, players_of
from tournaments.management.reports import Report, shown
from tournaments.management.tournament.arguments import Reason, moved_on
from tournaments.models import Pairing
from tournaments.presenters.leagues.cards import ShownCard, shown_cards
from tournaments.selectors.leagues.fixtures import fixture_of

BOARD = re.compile(r"(.+?) +(v|\d{1,9}-\d{1,9}(?: \d{1,9}-\d{1,9})*) +(.+)")
ABSENT = "absent"

Correct = Annotated[bool, Option("--correct", help="Replace the result that it has.")]


def card(
    league: LeagueName,
    home: Home,
    away: Away,
    boards: Annotated[
        list[str] | None,
        Argument(
            metavar="[BOARD]...",
            help='Each in turn: "Ann 61-48 Bob", "Ann & Cy 61-9 Bob & Di", or "Ann v absent".',
        ),
    ] = None,
    correct: Correct = False,
    reason: Reason = "",
) -> Report:
    """Show a fixture's card, or enter it."""
    pairing = find_fixture(find_league(league), home, away)
    if boards:
        players = players_of(pairing.tournament.club)
        _enter(pairing, correct, boards=[_board(each, players) for each in boards], reason=reason)
    return _shown(pairing)


def score(
    league: LeagueName,
    home: Home,
    away: Away,
    boards_won: Annotated[str | None, Argument(metavar="[SCORE]", help="Such as 6-3.")] = None,
    absent: Annotated[list[str] | None, Option(metavar="TEAM", help="Who did not come.")] = None,
    correct: Correct = False,
    reason: Reason = "",
) -> Report:
    """Settle a fixture without its card, or give a walkover."""
    found = find_league(league)
    pairing = find_fixture(found, home, away)
    if boards_won and not re.fullmatch(r"\d{1,9}-\d{1,9}", boards_won):
        raise CommandError(f"“{boards_won}” is not a score. Write it as 6-3.")
    missing = [find_team(found, name).id for name in absent or ()]
    scores = _pair(boards_won) if boards_won else None
    _enter(pairing, correct, scores=scores, absent_entries=missing, reason=reason)
    return _shown(pairing)


def confirm(
    league: LeagueName,
    home: Home,
    away: Away,
    sender: Annotated[
        str | None, Option("--from", metavar="TEAM", help="In a dispute: whose card.")
    ] = None,
) -> Report:
    """Accept the card that a captain has sent."""
    found = find_league(league)
    pairing = find_fixture(found, home, away)
    fixture = fixture_of(pairing)
    reports = list(fixture.reports)
    if sender:
        side = fixture.side_of(find_team(found, sender).id)
        reports = [report for report in reports if report.reporting_side == side]
    if len(reports) != 1:
        raise CommandError("It is disputed. Add --from." if reports else "No such card is waiting.")
    services.confirm_report(OPERATOR, pairing, reports[0].number)
    return _shown(pairing)


def _board(typed: str, players: Directory[Player]) -> dict[str, Any]:
    found = BOARD.fullmatch(typed.strip()[:1000])
    if found is None:
        raise CommandError(f"“{typed}” is not a board. Write it as “Ann 61-48 Bob”.")
    sides = [found[1].strip(), found[3].strip()]
    absent = [side.lower() == ABSENT for side in sides]
    names = [[] if side.lower() == ABSENT else side.split("&") for side in sides]
    matches = [_pair(each) for each in found[2].split() if each != "v"]
    return {
        "players": [[player.id for player in players.find_all(side)] for side in names],
        "absent": absent,
        **({"scores": matches[0]} if len(matches) == 1 else {"matches": matches}),
    }


def _pair(typed: str) -> list[int]:
    return list(map(int, typed.split("-")))


def _enter(pairing: Pairing, correct: bool, **result: Any) -> None:
    if pairing.result and not correct:
        raise CommandError("This fixture has a result already. To replace it, add --correct.")
    supersedes = pairing.result.number if pairing.result else None
    services.enter_result(OPERATOR, pairing, supersedes=supersedes, **result)


def _shown(pairing: Pairing) -> Report:
    moved_on(pairing.tournament)
    pairing = selectors.get_pairing(OPERATOR, pairing.id)
    fixture = fixture_of(pairing)
    row = fixture_row(fixture)
    cards = shown_cards(fixture, [pairing.result] if pairing.result else fixture.reports)
    heading = f"{row['home']} {row['score'] or 'v'} {row['away']}"
    data = {**row, "cards": [_as_json(each) for each in cards]}
    return Report(data, [shown(heading), *map(shown, _lines(cards))])


def _as_json(card: ShownCard) -> dict[str, object]:
    boards = [
        {"names": each.names, "players": each.line.players, **each.line.figures}
        for each in card.lines
    ]
    return {"number": card.result.number, "confirmed": card.result.confirmed, "boards": boards}


def _lines(cards: Sequence[ShownCard]) -> Iterator[str]:
    for each in cards:
        if each.result.is_report and each.sender:
            yield f"Sent by {each.sender.name}: {'-'.join(map(str, each.result.scores))}"
        if each.absent:
            yield f"Walkover. Absent: {', '.join(each.absent)}"
        for board in each.lines:
            matches = board.line.matches or [board.line.scores]
            scores = " ".join("-".join(map(str, match)) for match in matches) or "v"
            mark = "  (differs)" if board.differs else ""
            yield f"{board.number:>3}. {board.names[0]} {scores} {board.names[1]}{mark}"


ACTIONS = (card, score, confirm)
