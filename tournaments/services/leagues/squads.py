"""What makes an entry a team: its name, its squad, its captain, its venue and its division."""

from collections.abc import Sequence
from uuid import UUID

from games.base.phrases import Phrase, say
from games.base.refusals import AgainstRules, Malformed, require_range
from tournaments.clubs.models import Player
from tournaments.clubs.names import clean_text, label
from tournaments.models import SETTINGS, Entry

MAX_SQUAD = 30
MAX_DIVISIONS = 100


def check_team(team: Entry, players: Sequence[UUID]) -> None:
    if not team.team_name:
        raise Malformed("bad_name", say("A team needs a name."))
    name = label(team.team_name)
    require_range(say("A division"), team.group, 1, MAX_DIVISIONS)
    if len(players) > MAX_SQUAD:
        raise AgainstRules("wrong_entry_size", too_many_players(team.team_name))
    if team.captain_id and team.captain_id not in players:
        phrase = say("The captain of %(team)s must be in its squad.", team=name)
        raise AgainstRules("not_in_squad", phrase)


def too_many_players(team: str) -> Phrase:
    return say("%(team)s can have at most %(most)s players.", team=label(team), most=MAX_SQUAD)


def clean_venue(typed: str) -> str:
    venue = clean_text(typed, "bad_venue")
    SETTINGS["venue"].check(venue)  # type: ignore[arg-type]
    return venue


def require_person(player: Player) -> None:
    if player.bot:
        phrase = say("%(name)s is a bot, and cannot play with real tiles.", name=player.label)
        raise AgainstRules("needs_real_tiles", phrase)
