"""What the rules page says of a league's fixtures."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from django.utils.translation import gettext as _

from games.engine import Rules, describe_rules
from games.wording import words
from tournaments.leagues.boards import Board, boards_of
from tournaments.models import Tournament


def boards_title(boards: Sequence[Board]) -> str:
    """Such as “Boards 7–9: Pairs”, for the boards of one item."""
    first, last = boards[0], boards[-1]
    values = {"first": first.number, "last": last.number, "kind": words(first.title)}
    if first is last:
        return _("Board %(first)s: %(kind)s") % values
    return _("Boards %(first)s–%(last)s: %(kind)s") % values


def board_rules(tournament: Tournament) -> Iterator[tuple[str, list[str]]]:
    """For each item of `boards`, its title and how it is played. Nothing is said twice."""
    before: Rules | None = None
    boards = boards_of(tournament.boards or (), tournament.game)
    for _item, grouped in groupby(boards, lambda board: board.item):
        own = list(grouped)
        known = _sentences(before) if before else []
        sentences = [each for each in _sentences(own[0].game) if each not in known]
        if before:
            sentences.insert(0, _("As above, except for this:") if sentences else _("As above."))
        if own[0].best_of > 1:
            series = _("A board is the best of %(count)s matches.")
            sentences.append(series % {"count": own[0].best_of})
        yield boards_title(own), sentences
        before = own[0].game


def _sentences(game: Rules) -> list[str]:
    return [words(phrase) for phrase in describe_rules(game)]


def fixture_rules() -> list[str]:
    return [
        _("The better score takes a board, as does the only side that is there to play it."),
        _("A fixture's score is the boards that each team has won."),
        _("Either captain sends the card. It counts once the other or an organiser confirms it."),
        _("A fixture moves when both captains ask for the same date and venue."),
    ]
