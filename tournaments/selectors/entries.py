"""Who has entered."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import Count, QuerySet, UUIDField

from games.base.phrases import say
from games.base.refusals import NotFound
from games.prepared import Blank, Prepared
from tournaments.accounts.callers import Caller
from tournaments.clubs.models import Player
from tournaments.clubs.names import label, name_key
from tournaments.clubs.selectors import readable_clubs, require_organiser
from tournaments.models import Entry, Member, Penalty, Round, Separation, SignUp, Tournament
from tournaments.selectors.tournaments import current_stage

_ENTRIES = Entry.objects.filter(tournament=Blank("tournament", UUIDField())).order_by()
_ENTRY_OF = Prepared(_ENTRIES.filter(members__player=Blank("player", UUIDField())))
_ENTRY_COUNT = Prepared(_ENTRIES.values("tournament").annotate(all=Count("*")).values_list("all"))


@dataclass(frozen=True, slots=True)
class Person:
    """A player. `name` is for showing, and `plain_name` is as it was typed, for programs."""

    id: UUID
    plain_name: str
    bot: str | None
    suffix: str = ""

    @property
    def name(self) -> str:
        return label(self.plain_name, self.suffix)


@dataclass(frozen=True, slots=True)
class Entrant:
    """An entry with its players' names."""

    id: UUID
    number: int
    team_name: str
    seed: int | None
    checked_in: bool
    withdrawn: bool
    wants_bye: bool
    disqualified: bool
    annulled: bool
    represents: str
    captain_id: UUID | None
    venue: str
    group: int
    players: tuple[Person, ...]

    @property
    def name(self) -> str:
        return self.team_label or " & ".join(player.name for player in self.players)

    @property
    def plain_name(self) -> str:
        return self.team_name or " & ".join(player.plain_name for player in self.players)

    @property
    def team_label(self) -> str:
        return label(self.team_name)

    @property
    def captain(self) -> Person | None:
        return next((player for player in self.players if player.id == self.captain_id), None)

    @property
    def has_bot(self) -> bool:
        return any(player.bot for player in self.players)

    @property
    def is_playing(self) -> bool:
        return self.checked_in and not self.withdrawn

    def __str__(self) -> str:
        return self.name


ENTRY_COLUMNS = (
    *("id", "number", "team_name", "seed", "checked_in", "withdrawn", "wants_bye"),
    *("disqualified", "annulled", "represents", "captain_id", "venue", "group"),
)
PLAYER_COLUMNS = (
    "members__player_id",
    *(f"members__player__{c}" for c in ("name", "bot", "suffix")),
)
ENTRANT_COLUMNS = (*ENTRY_COLUMNS, *PLAYER_COLUMNS)


def entrant_from(rows: Sequence[Sequence[Any]]) -> Entrant:
    """From one row of `ENTRANT_COLUMNS` for each of its players, or one for an empty squad."""
    split = len(ENTRY_COLUMNS)
    people = (row[split:] for row in rows)
    players = tuple(
        Person(key, name, bot or None, suffix) for key, name, bot, suffix in people if key
    )
    return Entrant(*rows[0][:split], players=players)  # type: ignore[misc]


def entrants_among(entries: QuerySet[Entry]) -> list[Entrant]:
    """In the order of entering, in one query."""
    rows = defaultdict(list)
    for row in entries.order_by("number", "members__position").values_list(*ENTRANT_COLUMNS):
        rows[row[0]].append(row)
    return [entrant_from(own) for own in rows.values()]


def entrants(tournament: Tournament) -> list[Entrant]:
    return entrants_among(tournament.entries.all())


def entrant(entry: Entry) -> Entrant:
    return entrants_among(Entry.objects.filter(id=entry.id))[0]


def playing_entries(tournament: Tournament) -> QuerySet[Entry]:
    return tournament.entries.filter(checked_in=True, withdrawn=False)


def entry_of(tournament: Tournament, player: UUID) -> Entry | None:
    entry = _ENTRY_OF.first(tournament=tournament.id, player=player)
    if entry:
        entry.tournament = tournament
    return entry


def entry_count(tournament: Tournament) -> int:
    return sum(count for (count,) in _ENTRY_COUNT.rows(tournament=tournament.id))


def has_been_drawn(entry: Entry) -> bool:
    """Whether the entry has a history, in a published round or a penalty, and so must stay."""
    seats = entry.seats.filter(pairing__round__status=Round.Status.PUBLISHED)
    return seats.exists() or entry.penalties.exists()


def can_annul(entry: Entry) -> bool:
    """Whether the stage in play is a round robin of fixed entries, and the entry reached it."""
    tournament = entry.tournament
    stage = current_stage(tournament)
    if tournament.rotating or not stage.plan.can_annul:
        return False
    return stage.number == 1 or stage.berths.filter(entry=entry).exists()


def idle_entry(tournament: Tournament, player: UUID) -> Entry | None:
    """The player's entry, if it is not playing and has never been drawn."""
    entry = entry_of(tournament, player)
    if entry is None or (entry.checked_in and not entry.withdrawn) or has_been_drawn(entry):
        return None
    return entry


def entries_per_table(tournament: Tournament) -> int:
    return 4 if tournament.rotating else tournament.table_size


def free_players(tournament: Tournament) -> QuerySet[Player]:
    """The club's players who could still be entered."""
    entered = Member.objects.filter(tournament=tournament).values("player")
    return tournament.club.players.filter(anonymised=False).exclude(id__in=entered)


def is_unused(player: Player) -> bool:
    """Whether the player is in no entry, result or match."""
    uses = (player.entered, player.appearances, player.boards, player.seats)
    return not any(each.exists() for each in uses)


def get_entry(caller: Caller, entry_id: UUID) -> Entry:
    readable = Entry.objects.filter(tournament__club__in=readable_clubs(caller))
    entry = readable.select_related("tournament__club").filter(id=entry_id).first()
    if entry is None:
        raise no_such_entry()
    return entry


def no_such_entry() -> NotFound:
    return NotFound("not_found", say("This tournament has no such entry."))


def player_ids(entry_ids: Iterable[UUID | str]) -> list[str]:
    members = Member.objects.filter(entry__in=list(entry_ids)).order_by("entry__number", "position")
    return [str(player) for player in members.values_list("player_id", flat=True)]


def kept_apart(tournament: Tournament) -> dict[UUID, list[UUID]]:
    """The entries of each separation, by its id."""
    links = Separation.entries.through.objects.filter(separation__tournament=tournament)
    groups = defaultdict(list)
    for separation, entry in links.order_by("id").values_list("separation_id", "entry_id"):
        groups[separation].append(entry)
    return dict(groups)


def represented(tournament: Tournament) -> list[list[UUID]]:
    """The entries of each team, club or country. One that has every entry can part nobody."""
    teams = defaultdict(list)
    for entry, name in tournament.entries.order_by("number").values_list("id", "represents"):
        teams[name and name_key(name)].append(entry)
    return [entries for name, entries in teams.items() if name and len(teams) > 1]


def separations(caller: Caller, tournament: Tournament) -> dict[UUID, list[Entrant]]:
    """Who is kept apart, by separation. For organisers only."""
    require_organiser(caller, tournament.club_id)
    groups = kept_apart(tournament)
    named = {entry.id: entry for entry in entrants(tournament)}
    return {key: [named[entry] for entry in group] for key, group in groups.items()}


def sign_ups(caller: Caller, tournament: Tournament) -> QuerySet[SignUp]:
    """Those still waiting for an answer, oldest first."""
    require_organiser(caller, tournament.club_id)
    return tournament.sign_ups.filter(status=SignUp.Status.PENDING).order_by("created_at", "id")


def penalties(caller: Caller, tournament: Tournament) -> QuerySet[Penalty]:
    """With their reasons, revoked ones too. The public sees the points in the standings."""
    require_organiser(caller, tournament.club_id)
    given = Penalty.objects.filter(stage__tournament=tournament)
    return given.select_related("stage", "remark").order_by("created_at", "id")
