"""Changing a team. Past cards keep who played, and past fixtures where."""

from collections.abc import Sequence
from typing import TypedDict, Unpack
from uuid import UUID

from games.base.phrases import say
from games.base.refusals import Conflict
from tournaments.accounts.callers import Caller
from tournaments.clubs.selectors import named_twice
from tournaments.models import Action, Entry, Member, Pairing, Tournament
from tournaments.selectors.leagues.teams import require_league
from tournaments.selectors.tournaments import published_rounds
from tournaments.services.after_change import field_changed
from tournaments.services.entries import current_entry, require_free
from tournaments.services.leagues.squads import check_team, clean_venue
from tournaments.services.locking import organising, show
from tournaments.services.log import about, as_text, log


class TeamChanges(TypedDict, total=False):
    players: Sequence[UUID]
    captain: UUID | None
    venue: str
    group: int


def change_team(caller: Caller, entry: Entry, **changes: Unpack[TeamChanges]) -> None:
    """Change what is given. A captain who leaves the squad leaves the team without one."""
    with organising(caller, entry.tournament) as tournament:
        require_league(tournament)
        team = current_entry(tournament, entry.id)
        squad, captain, venue, group = squad_of(team), team.captain_id, team.venue, team.group
        players = list(changes.get("players", squad))
        team.captain_id = changes.get("captain", captain if captain in players else None)
        team.venue = clean_venue(changes.get("venue", venue))
        team.group = changes.get("group", group)
        has_new_details = (team.captain_id, team.venue, team.group) != (captain, venue, group)
        if players == squad and not has_new_details:
            return
        check_team(team, players)
        is_drawn = published_rounds(tournament).exists()
        if is_drawn and team.group != group:
            phrase = say("The divisions are fixed once the fixtures are published.")
            raise Conflict("already_drawn", phrase)
        if players != squad:
            _set_squad(tournament, team, squad, players)
        if team.venue != venue:
            _keep_past_venue(team, venue)
        team.save(update_fields=["captain", "venue", "group"])
        _log_squad(tournament, caller, team, squad, players)
        if has_new_details or set(players) == set(squad):
            log(tournament, caller, Action.ENTRY_CHANGED, **about(team.id))
        if not is_drawn and (team.venue, team.group) != (venue, group):
            field_changed(tournament)
        else:
            show(tournament)


def move_into_squad(caller: Caller, entry: Entry, players: Sequence[UUID]) -> None:
    """Add these players, each of whom leaves any other squad of the league."""
    with organising(caller, entry.tournament) as tournament:
        others = tournament.entries.filter(members__player__in=players).exclude(id=entry.id)
        for team in others.distinct():
            change_team(caller, team, players=[p for p in squad_of(team) if p not in players])
        change_team(caller, entry, players=[*squad_of(entry), *players])


def squad_of(team: Entry) -> list[UUID]:
    return list(team.members.order_by("position").values_list("player", flat=True))


def _set_squad(
    tournament: Tournament, team: Entry, squad: Sequence[UUID], players: Sequence[UUID]
) -> None:
    require_free(tournament, [player for player in players if player not in squad])
    if twice := next((player for player in players if players.count(player) > 1), None):
        raise named_twice(tournament.club.players.get(id=twice).label)
    team.members.all().delete()
    Member.objects.bulk_create(
        Member(tournament=tournament, entry=team, player_id=player, position=position)
        for position, player in enumerate(players)
    )


def _log_squad(
    tournament: Tournament, caller: Caller, team: Entry, old: Sequence[UUID], new: Sequence[UUID]
) -> None:
    for change, players, others in (("left", old, new), ("joined", new, old)):
        if moved := as_text(each for each in players if each not in others):
            facts = about(team.id)
            log(tournament, caller, Action.ENTRY_CHANGED, squad=change, other=moved, **facts)


def _keep_past_venue(team: Entry, venue: str) -> None:
    at_home = Pairing.objects.filter(id__in=team.seats.filter(side=0).values("pairing"))
    at_home.filter(status=Pairing.Status.FINISHED, venue="").update(venue=venue)
