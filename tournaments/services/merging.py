"""Makes one player of two who are the same person."""

from uuid import UUID

from django.db import transaction
from django.db.models import Q

from games.base.phrases import say
from games.base.refusals import AgainstRules, Conflict
from tournaments.accounts.callers import Caller
from tournaments.clubs.models import Credential, Player
from tournaments.clubs.names import joined_tags
from tournaments.clubs.selectors import get_player, require_organiser, unknown_player
from tournaments.clubs.services.credentials import revoke_access
from tournaments.clubs.services.log import Action, log_action
from tournaments.clubs.services.players import require_present, tell_apart
from tournaments.matches.services.access import require_not_playing
from tournaments.models import Appearance, Entry, Member, Tournament
from tournaments.selectors.entries import entry_of, has_been_drawn, idle_entry
from tournaments.services.entries import discard_entry
from tournaments.services.leagues.people import merge_in_league
from tournaments.services.locking import lock_whole_club, locked, show
from tournaments.signals import player_gone

DETAILS = ("member_number", "email", "rating", "user_id")


@transaction.atomic
def merge_player(caller: Caller, duplicate: Player, into_id: UUID) -> Player:
    """Give another player the duplicate's entries, results and matches, and any missing details.

    Results and logs are append-only, so the duplicate stays as a hidden row that they can name.
    """
    require_organiser(caller, duplicate.club_id)
    lock_whole_club(duplicate.club)
    duplicate = get_player(caller, duplicate.id)
    into = duplicate.club.players.filter(id=into_id).first()
    if into is None:
        raise unknown_player(into_id)
    _require_mergeable(duplicate, into)
    for tournament_id in _tournaments_of(duplicate):
        with locked(tournament_id) as tournament:
            _merge_in(tournament, caller, duplicate, into)
    if duplicate.seats.filter(match__in=into.seats.values("match")).exists():
        raise Conflict(
            "both_played", say("They have played in one match, so they are two different people.")
        )
    duplicate.seats.update(player=into)
    _hand_over_access(duplicate, into)
    player_gone.send(Player, player=duplicate, into=into)
    _retire(duplicate, into)
    log_action(caller, into.club_id, Action.PLAYER_MERGED, player=into)
    return Player.objects.get(id=into.id)


def _require_mergeable(duplicate: Player, into: Player) -> None:
    if duplicate == into:
        raise AgainstRules("same_player", say("Choose another player to merge this one into."))
    for player in (duplicate, into):
        require_present(player)
        require_not_playing(player)  # or one's phone would come to show the other's tiles
    if duplicate.bot != into.bot:
        raise AgainstRules(
            "different_players", say("A bot can be merged only with a bot of the same kind.")
        )
    if duplicate.user_id and into.user_id:
        raise AgainstRules(
            "different_players", say("Each is linked to an organiser's account. Unlink one first.")
        )


def _tournaments_of(player: Player) -> list[UUID]:
    entered = Q(id__in=player.entered.values("tournament"))
    appeared = Q(id__in=player.appearances.values("entry__tournament"))
    on_a_card = Q(id__in=player.boards.values("entry__tournament"))
    found = Tournament.objects.filter(entered | appeared | on_a_card)
    return list(found.values_list("id", flat=True))


def _merge_in(tournament: Tournament, caller: Caller, duplicate: Player, into: Player) -> None:
    if tournament.is_league:
        merge_in_league(tournament, duplicate, into)
    else:
        _make_way(tournament, caller, duplicate, into)
    Member.objects.filter(tournament=tournament, player=duplicate).update(player=into)
    Appearance.objects.filter(entry__tournament=tournament, player=duplicate).update(player=into)
    show(tournament)


def _make_way(tournament: Tournament, caller: Caller, duplicate: Player, into: Player) -> None:
    """Leave the two with one entry between them."""
    values = {"one": duplicate.label, "other": into.label, "tournament": tournament.name}
    if _has_played(tournament, duplicate) and _has_played(tournament, into):
        phrase = say("%(one)s and %(other)s have both played in %(tournament)s.", **values)
        raise Conflict("both_played", phrase, tournament=str(tournament.id))
    if entry_of(tournament, duplicate.id) and entry_of(tournament, into.id):
        spare = _spare_entry(tournament, duplicate, into)
        if spare is None:
            phrase = say(
                "%(one)s and %(other)s are both in pairs in %(tournament)s. Remove one pair first.",
                **values,
            )
            raise Conflict("both_entered", phrase, tournament=str(tournament.id))
        discard_entry(tournament, caller, spare)


def _has_played(tournament: Tournament, player: Player) -> bool:
    entry = entry_of(tournament, player.id)
    appeared = player.appearances.filter(result__pairing__in=tournament.pairings.published())
    return appeared.exists() or (entry is not None and has_been_drawn(entry))


def _spare_entry(tournament: Tournament, duplicate: Player, into: Player) -> Entry | None:
    """The one of their two entries to remove. It is never that of a partner who is here."""
    players = (duplicate.id, into.id)
    spare = [idle_entry(tournament, player) for player in players]
    if tournament.entry_size == 1:
        spare += [entry_of(tournament, player) for player in players]
    return next((entry for entry in spare if entry and not has_been_drawn(entry)), None)


def _hand_over_access(duplicate: Player, into: Player) -> None:
    """The duplicate's phone goes on working, unless the player has a way in already."""
    if not (into.credentials.working().exists() or _let_themselves_in(duplicate)):
        duplicate.credentials.working().update(player=into)
    revoke_access(duplicate)


def _let_themselves_in(player: Player) -> bool:
    """Anyone can sign up under nearly a member's name, so their phone and address prove nothing."""
    return player.credentials.filter(origin=Credential.Origin.SIGN_UP).exists()


def _retire(duplicate: Player, into: Player) -> None:
    unproven = {"email"} if _let_themselves_in(duplicate) else set()
    for field in DETAILS:
        if getattr(into, field) in ("", None) and field not in unproven:
            setattr(into, field, getattr(duplicate, field))
    into.tags, duplicate.tags = joined_tags(into.tags, duplicate.tags), []
    # Its name stays, to be known when it is typed again. Anonymising looks for it and the e-mail.
    duplicate.member_number = duplicate.suffix = ""
    duplicate.rating = duplicate.user = None
    duplicate.deleted, duplicate.merged_into = True, into
    duplicate.save()
    into.save()
    Player.with_deleted.filter(merged_into=duplicate).update(merged_into=into)
    tell_apart(into.club_id)
