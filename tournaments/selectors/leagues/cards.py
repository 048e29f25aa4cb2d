"""What a card, or a fixture's bare scores, amounts to."""

from collections.abc import Sequence
from functools import partial
from uuid import UUID

from games.base.phrases import say
from games.base.refusals import AgainstRules, Malformed
from tournaments.clubs.models import Player
from tournaments.clubs.names import label
from tournaments.leagues.cards import Card, SentCard, boards_won
from tournaments.leagues.checking import Squad, check_boards_won, check_card
from tournaments.models import Entry, Pairing
from tournaments.selectors.pairings import players_at
from tournaments.selectors.reports import standing_reports


def judge_fixture(
    pairing: Pairing,
    sides: Sequence[Sequence[str]],
    scores: Sequence[int] | None,
    sent: SentCard | None,
) -> tuple[list[int], Card]:
    """The boards that each team won, and the card if one was sent."""
    boards = pairing.tournament.boards_in(pairing.stage)
    card: Card = ()
    if sent is not None:
        card = check_card(sent, boards, _squads(pairing, sides), partial(_name_of, pairing))
    won = boards_won(card) if card else list(scores or ())
    check_boards_won(won, len(boards))
    if scores is not None and list(scores) != won:
        phrase = say("The boards on this card come to %(home)s–%(away)s.", home=won[0], away=won[1])
        raise Malformed("invalid_scores", phrase)
    if pairing.key and won[0] == won[1]:
        phrase = say("A cup tie cannot be drawn. Play a deciding match, and count it on one board.")
        raise AgainstRules("tie_not_allowed", phrase)
    return won, card


def _squads(pairing: Pairing, sides: Sequence[Sequence[str]]) -> list[Squad]:
    """Whoever is on the card being corrected or confirmed may have left the squad since."""
    now = players_at(Pairing.objects.filter(id=pairing.id))
    earlier = [pairing.result, *standing_reports(pairing.results.order_by("number"))]
    lines = [line for result in earlier if result for line in result.card]
    teams = Entry.objects.filter(id__in=[team for (team,) in sides])
    names = {str(key): label(name) for key, name in teams.values_list("id", "team_name")}
    return [
        Squad(names[team], {*now[team], *(each for line in lines for each in line.players[side])})
        for side, (team,) in enumerate(sides)
    ]


def _name_of(pairing: Pairing, player_id: UUID) -> str:
    player = Player.objects.filter(club=pairing.tournament.club_id, id=player_id).first()
    return player.label if player else str(player_id)
