"""Making the field: entries, seeds, and who is kept apart."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Avg, Max, Q

from games.base.phrases import say
from games.base.refusals import AgainstRules, Conflict, Malformed, NotFound, TooLarge, require_range
from games.engine.resolving import require_dealable
from tournaments.accounts.callers import Caller
from tournaments.clubs.names import clean_name, label, name_key, one_line
from tournaments.clubs.selectors import named_twice, unknown_player
from tournaments.clubs.services.clubs import lock_club
from tournaments.clubs.services.players import house_bots, require_present
from tournaments.models import Action, Entry, Member, Separation, Tournament
from tournaments.pairing import MAX_ENTRIES
from tournaments.selectors.entries import (
    entrants_among,
    entries_per_table,
    has_been_drawn,
    no_such_entry,
    playing_entries,
)
from tournaments.selectors.tournaments import published_rounds
from tournaments.services.admission import admit
from tournaments.services.after_change import carry_on, drop_draft, field_changed
from tournaments.services.leagues.squads import check_team, clean_venue, require_person
from tournaments.services.locking import organising, show
from tournaments.services.log import about, as_text, log
from tournaments.services.online import BATCH

MAX_SEED = 1_000_000
MAX_KEPT_APART = 100


@dataclass(frozen=True, slots=True)
class NewEntry:
    """`checked_in` left open means yes, unless the tournament has a check-in and has not begun."""

    players: Sequence[UUID]
    seed: int | None = None
    team_name: str = ""
    checked_in: bool | None = None
    represents: str = ""
    # Only a league's team has these.
    captain: UUID | None = None
    venue: str = ""
    group: int = 1


def add_entry(
    caller: Caller,
    tournament: Tournament,
    players: Sequence[UUID],
    seed: int | None = None,
    team_name: str = "",
    checked_in: bool | None = None,
    represents: str = "",
    *,
    captain: UUID | None = None,
    venue: str = "",
    group: int = 1,
) -> Entry:
    """Enter one player, a pair or a team. After the start, it plays from the next round."""
    new = NewEntry(players, seed, team_name, checked_in, represents, captain, venue, group)
    return add_entries(caller, tournament, [new])[0]


def add_entries(caller: Caller, tournament: Tournament, new: Sequence[NewEntry]) -> list[Entry]:
    """Make all of these entries, or none."""
    with organising(caller, tournament) as tournament:
        return enter(tournament, caller, new)


def entries_again(tournament: Tournament) -> dict[UUID, NewEntry]:
    """Its entries by id, to make in a copy, less those with an anonymised player.

    Earlier versions let two teams share a name. Only the first keeps it.
    """
    again, taken = {}, set()
    for entry in entrants_among(tournament.entries.exclude(members__player__anonymised=True)):
        key = name_key(entry.team_name)
        team_name = one_line(entry.team_name) if key and key not in taken else ""
        players = [player.id for player in entry.players]
        again[entry.id] = NewEntry(players, entry.seed, team_name, represents=entry.represents)
        taken.add(key)
    return again


def add_bots(
    caller: Caller, tournament: Tournament, count: int, bot: str = "greedy"
) -> list[Entry]:
    """Make `count` entries of the club's bots, adding those that it lacks."""
    with organising(caller, tournament) as tournament:
        return _enter_bots(tournament, caller, count, bot)


def fill_with_bots(caller: Caller, tournament: Tournament, bot: str = "greedy") -> list[Entry]:
    """Enter as many of the club's bots as it takes for nobody to sit out."""
    with organising(caller, tournament) as tournament:
        count = -playing_entries(tournament).count() % entries_per_table(tournament)
        return _enter_bots(tournament, caller, count, bot)


def _enter_bots(tournament: Tournament, caller: Caller, count: int, bot: str) -> list[Entry]:
    require_dealable(tournament.game.preset)
    require_entry_size(tournament, tournament.entry_size)
    size, wanted = tournament.entry_size, count * tournament.entry_size
    taken = Member.objects.filter(tournament=tournament, player__bot=bot)
    entered = set(taken.values_list("player_id", flat=True))
    bots = house_bots(tournament.club, bot, wanted + len(entered)) if wanted else []
    free = [player.id for player in bots if player.id not in entered][:wanted]
    new = [NewEntry(free[at : at + size], checked_in=True) for at in range(0, wanted, size)]
    return enter(tournament, caller, new)


def enter(tournament: Tournament, caller: Caller, new: Sequence[NewEntry]) -> list[Entry]:
    if not new:
        return []
    require_taking_entries(tournament)
    last = tournament.entries.aggregate(last=Max("number"))["last"] or 0
    if last + len(new) > MAX_ENTRIES and tournament.entries.count() + len(new) > MAX_ENTRIES:
        raise TooLarge(
            "too_many_entries",
            say("A tournament holds at most %(most)s entries. Split it.", most=MAX_ENTRIES),
            most=MAX_ENTRIES,
        )
    entries = [_entry(tournament, number, each) for number, each in enumerate(new, start=last + 1)]
    require_free(tournament, [player for each in new for player in each.players])
    _require_own_team_names(tournament, [entry.team_name for entry in entries])
    Entry.objects.bulk_create(entries, BATCH)
    members = [
        Member(tournament_id=tournament.id, entry_id=entry.id, player_id=player, position=position)
        for entry, each in zip(entries, new, strict=True)
        for position, player in enumerate(each.players)
    ]
    Member.objects.bulk_create(members, BATCH)
    admit(tournament, [entry.id for entry in entries if entry.checked_in])
    if len(new) == 1:
        log(tournament, caller, Action.ENTERED, **about(entries[0].id))
    else:
        ids = as_text(entry.id for entry in entries)
        log(tournament, caller, Action.ENTERED_MANY, count=len(ids), entries=ids)
    field_changed(tournament)
    return entries


def _entry(tournament: Tournament, number: int, new: NewEntry) -> Entry:
    if not tournament.is_league:
        require_entry_size(tournament, len(new.players))
    require_range(say("A seed"), new.seed, 1, MAX_SEED)
    entry = Entry(
        tournament=tournament,
        number=number,
        seed=new.seed,
        team_name=_name_or_blank(new.team_name),
        represents=_name_or_blank(new.represents),
        checked_in=is_expected(tournament) if new.checked_in is None else new.checked_in,
    )
    if tournament.is_league:
        entry.captain_id, entry.venue, entry.group = new.captain, clean_venue(new.venue), new.group
        check_team(entry, new.players)
    return entry


def _name_or_blank(typed: str) -> str:
    return typed.strip() and clean_name(typed)


def is_expected(tournament: Tournament) -> bool:
    """Whether a new entry counts as checked in, unless it is said otherwise."""
    return tournament.has_started or not tournament.check_in


def require_taking_entries(tournament: Tournament) -> None:
    if tournament.status == Tournament.Status.FINISHED:
        raise Conflict("finished", say("The tournament has finished, and takes no more entries."))


def require_entry_size(tournament: Tournament, players: int) -> None:
    if tournament.is_league:
        phrase = say("In a league an entry is a team. Add the team, or add players to its squad.")
        raise AgainstRules("wrong_entry_size", phrase)
    if players != tournament.entry_size:
        pair = say("This tournament is for fixed pairs, so an entry is two players.")
        single = say("In this tournament an entry is one player.")
        raise AgainstRules("wrong_entry_size", pair if tournament.entry_size == 2 else single)


def require_free(tournament: Tournament, players: Sequence[UUID]) -> None:
    """Refuse a player who is not the club's, is anonymised, is entered or cannot play the game."""
    lock_club(tournament.club)  # so that none of them is being merged or deleted
    found = {each.id: each for each in tournament.club.players.filter(id__in=players)}
    if unknown := next((player for player in players if player not in found), None):
        raise unknown_player(unknown)
    if twice := next((player for player, times in Counter(players).items() if times > 1), None):
        raise named_twice(found[twice].label)
    if member := Member.objects.filter(tournament=tournament, player__in=players).first():
        phrase = say("%(name)s is entered already.", name=found[member.player_id].label)
        raise Conflict("already_entered", phrase, entry=str(member.entry_id))
    for player in found.values():
        require_present(player)
        if tournament.is_league:
            require_person(player)
        if player.bot:
            require_dealable(tournament.game.preset)


def _require_own_team_names(
    tournament: Tournament, names: Sequence[str], besides: UUID | None = None
) -> None:
    if not any(names):
        return
    others = tournament.entries.exclude(team_name="").filter(~Q(id=besides))
    taken = set(map(name_key, others.values_list("team_name", flat=True)))
    for name in filter(None, names):
        if name_key(name) in taken:
            raise team_name_taken(name)
        taken.add(name_key(name))


def team_name_taken(name: str) -> Conflict:
    phrase = say("Another team is called %(name)s. Choose a different name.", name=label(name))
    return Conflict("team_name_taken", phrase)


def change_entry(
    caller: Caller, entry: Entry, *, seed: int | None, team_name: str, represents: str | None = None
) -> None:
    """Set the seed, the team name and, if it is given, whom the entry represents.

    A seed counts only until the first round is published.
    """
    with organising(caller, entry.tournament) as tournament:
        require_range(say("A seed"), seed, 1, MAX_SEED)
        entry = current_entry(tournament, entry.id)
        name, reseeded = entry.team_name, entry.seed != seed
        if team_name != name:
            name = clean_name(team_name) if tournament.is_league else _name_or_blank(team_name)
            _require_own_team_names(tournament, [name], besides=entry.id)
        side = entry.represents if represents is None else _name_or_blank(represents)
        tournament.entries.filter(id=entry.id).update(seed=seed, team_name=name, represents=side)
        log(tournament, caller, Action.ENTRY_CHANGED, **about(entry.id))
        changed_sides = name_key(side) != name_key(entry.represents)
        if changed_sides or (reseeded and not published_rounds(tournament).exists()):
            field_changed(tournament)
        else:
            show(tournament)


def remove_entry(caller: Caller, entry: Entry) -> None:
    """Delete an entry that no published round has held. Any other must withdraw instead."""
    with organising(caller, entry.tournament) as tournament:
        entry = current_entry(tournament, entry.id)
        if has_been_drawn(entry):
            raise Conflict("already_drawn", say("This entry has been drawn. Withdraw it instead."))
        discard_entry(tournament, caller, entry)


def discard_entry(tournament: Tournament, caller: Caller, entry: Entry) -> None:
    log(tournament, caller, Action.REMOVED, **about(entry.id))
    if entry.checked_in or entry.seats.exists():
        field_changed(tournament)
    else:
        show(tournament)
    entry.seats.all().delete()
    entry.delete()


def set_seeds(caller: Caller, tournament: Tournament, order: Sequence[UUID]) -> None:
    """Seed these entries 1, 2, 3 and so on. The others follow by lot."""
    with organising(caller, tournament) as tournament:
        _seed(tournament, caller, order)


def seed_by_rating(caller: Caller, tournament: Tournament) -> None:
    """Highest first, a pair by its mean. Entries with no rating follow by lot."""
    with organising(caller, tournament) as tournament:
        rated = tournament.entries.annotate(rating=Avg("members__player__rating"))
        order = rated.filter(rating__isnull=False).order_by("-rating", "number")
        _seed(tournament, caller, list(order.values_list("id", flat=True)))


def _seed(tournament: Tournament, caller: Caller, order: Sequence[UUID]) -> None:
    if published_rounds(tournament).exists():
        raise Conflict("already_drawn", say("The seeds are fixed once a round is published."))
    require_entries(tournament, order)
    tournament.entries.update(seed=None)
    seeded = [Entry(id=entry, seed=seed) for seed, entry in enumerate(order, start=1)]
    Entry.objects.bulk_update(seeded, ["seed"], BATCH)
    log(tournament, caller, Action.SEEDED, entries=as_text(order))
    field_changed(tournament)


def keep_apart(caller: Caller, tournament: Tournament, entries: Sequence[UUID]) -> Separation:
    """Later draws put no two of these at one table, where they can avoid it."""
    with organising(caller, tournament) as tournament:
        require_range(say("The number of entries to keep apart"), len(entries), 2, MAX_KEPT_APART)
        require_entries(tournament, entries)
        separation = Separation.objects.create(tournament=tournament)
        separation.entries.set(tournament.entries.filter(id__in=entries))
        log(tournament, caller, Action.KEPT_APART, **about(*entries))
        drop_draft(tournament)
        carry_on(tournament)
        return separation


def allow_to_meet(caller: Caller, tournament: Tournament, separation_id: UUID) -> None:
    with organising(caller, tournament) as tournament:
        separation = tournament.separations.filter(id=separation_id).first()
        if separation is None:
            raise NotFound("not_found", say("Those entries are not being kept apart."))
        entries = separation.entries.values_list("id", flat=True)
        log(tournament, caller, Action.ALLOWED_TO_MEET, **about(*entries))
        separation.delete()
        drop_draft(tournament)
        carry_on(tournament)


def current_entry(tournament: Tournament, entry_id: UUID) -> Entry:
    entry = tournament.entries.filter(id=entry_id).first()
    if entry is None:
        raise no_such_entry()
    return entry


def require_entries(tournament: Tournament, entries: Collection[UUID]) -> None:
    if len(set(entries)) < len(entries):
        raise Malformed("named_twice", say("An entry is named twice."))
    if tournament.entries.filter(id__in=entries).count() < len(entries):
        raise AgainstRules("unknown_entry", say("This tournament has no such entry."))
