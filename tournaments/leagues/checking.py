"""Whether a card can be right. A refusal names the board, and the player if one is at fault."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from games.base.phrases import Phrase, say
from games.base.refusals import AgainstRules, Malformed, Refusal
from tournaments.leagues.boards import Board
from tournaments.leagues.cards import Card, CardLine, SentCard
from tournaments.standings.scores import check_scores
from tournaments.standings.series import check_series, series_places


@dataclass(frozen=True, slots=True)
class Squad:
    """A team's name, and those who may be on its side of the card."""

    name: str
    players: Collection[UUID]


def check_card(
    sent: SentCard, boards: Sequence[Board], squads: Sequence[Squad], name_of: Callable[[UUID], str]
) -> Card:
    """The card with each board's winner, or a refusal."""
    if len(sent) != len(boards):
        phrase = say(
            "A fixture has %(boards)s boards, and this card has %(sent)s.",
            boards=len(boards),
            sent=len(sent),
        )
        raise _invalid(phrase)
    card = [_line(board, each, squads) for board, each in zip(boards, sent, strict=True)]
    _check_players(card, boards, squads, name_of)
    return card


def check_boards_won(scores: Sequence[int], boards: int) -> None:
    """For a fixture's scores, sent without its card."""
    if len(scores) != 2 or min(scores) < 0 or sum(scores) > boards:
        phrase = say(
            "Give the boards that each of the two teams won, out of %(boards)s.", boards=boards
        )
        raise _invalid(phrase)


def _line(board: Board, sent: Mapping[str, Any], squads: Sequence[Squad]) -> CardLine:
    absent = list(sent.get("absent") or (False, False))
    players = [list(side) for side in sent.get("players") or ((), ())]
    try:
        _check_sides(board, players, absent, squads)
        if any(absent):
            return CardLine(players, [], [], absent, None if all(absent) else absent.index(False))
        scores, matches, places = _played(board, sent.get("scores"), sent.get("matches"))
    except Refusal as refusal:
        raise Malformed("invalid_scores", _on(board, refusal.phrase), board=board.number) from None
    winner = places.index(1) if places.count(1) == 1 else None
    return CardLine(players, scores, matches, absent, winner)


def _check_sides(
    board: Board, players: Sequence[Sequence[UUID]], absent: Sequence[bool], squads: Sequence[Squad]
) -> None:
    if len(players) != 2 or len(absent) != 2:
        raise _invalid(say("Give the home side, and then the away side."))
    for squad, own, is_absent in zip(squads, players, absent, strict=True):
        if len(own) > board.players or (len(own) < board.players and not is_absent):
            one = say("Name one player for %(team)s, or mark them as absent.", team=squad.name)
            two = say("Name two players for %(team)s, or mark them as absent.", team=squad.name)
            raise _invalid(one if board.players == 1 else two)


def _played(
    board: Board, scores: Sequence[int] | None, matches: Sequence[Sequence[int]] | None
) -> tuple[list[int], list[list[int]], Sequence[int]]:
    """A played board's scores, matches and places."""
    if board.best_of > 1:
        if not matches:
            phrase = say(
                "It is the best of %(count)s. Give each match's scores.", count=board.best_of
            )
            raise _invalid(phrase)
        won = check_series(matches, board.game, board.best_of)
        if scores and list(scores) != won:
            raise _invalid(say("The scores are not the matches won."))
        return won, [list(each) for each in matches], series_places(won)
    if not scores or matches:
        raise _invalid(say("Give the two scores of its one match."))
    return list(scores), [], check_scores(scores, board.game, sides=2)


def _check_players(
    card: Card, boards: Sequence[Board], squads: Sequence[Squad], name_of: Callable[[UUID], str]
) -> None:
    first_at: dict[tuple[int, UUID], int] = {}
    for board, line in zip(boards, card, strict=True):
        for squad, own in zip(squads, line.players, strict=True):
            for player in own:
                if player not in squad.players:
                    phrase = say(
                        "%(name)s is not in the squad of %(team)s.",
                        name=name_of(player),
                        team=squad.name,
                    )
                    raise _against("not_in_squad", board, player, phrase)
                if earlier := first_at.get((board.item, player)):
                    phrase = say(
                        "%(name)s is down for board %(board)s already.",
                        name=name_of(player),
                        board=earlier,
                    )
                    raise _against("plays_twice", board, player, phrase)
                first_at[board.item, player] = board.number


def _against(code: str, board: Board, player: UUID, phrase: Phrase) -> AgainstRules:
    return AgainstRules(code, _on(board, phrase), board=board.number, player=str(player))


def _on(board: Board, sentence: Phrase) -> Phrase:
    return say("Board %(number)s: %(sentence)s", number=board.number, sentence=sentence)


def _invalid(phrase: Phrase) -> Malformed:
    return Malformed("invalid_scores", phrase)
