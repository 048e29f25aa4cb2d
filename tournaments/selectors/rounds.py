"""A round as it is pinned to the wall, and the draft that only organisers see."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from django.db.models import F, Q, QuerySet

from games.base.phrases import Phrase, say
from games.base.refusals import Refusal
from tournaments.accounts.callers import Caller
from tournaments.clubs.selectors import require_organiser
from tournaments.models import Entry, Pairing, Round, Seat, Stage, Tournament
from tournaments.pairing import Note, NoteCode, explain
from tournaments.selectors.entries import Entrant, entrants_among
from tournaments.selectors.pairings import published_pairings
from tournaments.selectors.table_rows import Table, in_order, tables
from tournaments.selectors.tournaments import current_round, draft_rounds, published_rounds


@dataclass(frozen=True, slots=True)
class Compromise:
    """Something that a draw would rather have avoided. `table` is None if it concerns none."""

    code: str
    table: int | None
    phrase: Phrase


@dataclass(frozen=True, slots=True)
class Sheet:
    """`has_stages` says that the round's number alone does not name it."""

    round: Round
    tables: list[Table]
    byes: list[Table]
    notes: list[Compromise]
    has_stages: bool

    @property
    def missing(self) -> list[Table]:
        return [table for table in self.by_table if table.is_open]

    @property
    def by_table(self) -> list[Table]:
        """In the order of the hall, and then the matches that have no table yet."""
        return sorted(self.tables, key=lambda table: (not table.has_table, table.number))

    @property
    def has_groups(self) -> bool:
        return self.round.stage.groups > 1


@dataclass(frozen=True, slots=True)
class Draft:
    """`version` is what an edit or the publishing must name.

    Of a stage that is drawn whole, `sheet` is the first round, and `opening` has every match
    that will open at once. Those `left_out` missed the cut although they were level, and can be
    swapped in.
    """

    version: int
    sheet: Sheet
    opening: list[Sheet]
    left_out: list[Entrant]

    @property
    def also_open(self) -> list[Table]:
        return [table for sheet in self.opening[1:] for table in sheet.tables]

    @property
    def notes(self) -> list[Compromise]:
        """Where all the rounds open at once, each later note says which it is about."""
        later = [
            replace(note, phrase=_in_round(sheet.round, note.phrase))
            for sheet in self.opening[1:]
            for note in sheet.notes
        ]
        return self.sheet.notes + later

    @property
    def has_forfeits(self) -> bool:
        """Whether a fixed schedule has seated someone who is not here."""
        seated = (entry for table in self.sheet.tables for side in table.sides for entry in side)
        return not self.sheet.round.stage.plan.is_drawn_whole and not all(
            each.is_playing for each in seated
        )

    @property
    def can_swap(self) -> bool:
        round = self.sheet.round
        try:
            round.stage.plan.check_swap(round.number)
        except Refusal:
            return False
        return True


def _in_round(round: Round, sentence: Phrase) -> Phrase:
    return say("Round %(round)s: %(sentence)s", round=round.number, sentence=sentence)


def round_sheet(round: Round) -> Sheet:
    return sheets_of([round])[0]


def round_sheets(tournament: Tournament) -> list[Sheet]:
    """Every published round that has a table, in the order of play."""
    sheets = _sheets(list(published_rounds(tournament)), published_pairings(tournament))
    return [sheet for sheet in sheets if sheet.tables or sheet.byes]


def rounds_in_play(tournament: Tournament) -> list[Round]:
    """Every round with an open table, as a knockout has several. Or else the last one played.

    Where all the rounds are open at once, it is only the first of them.
    """
    ready = Pairing.objects.filter(tournament=tournament, status=Pairing.Status.READY)
    if in_play := list(published_rounds(tournament).filter(id__in=ready.values("round"))):
        return in_play[:1] if in_play[0].stage.plan.all_at_once else in_play
    latest = current_round(tournament)
    return [latest] if latest else []


def pairings_of(rounds: Sequence[Round]) -> QuerySet[Pairing]:
    """What to show of these rounds together. A bye is left out if its entry has a match in them."""
    pairings = Pairing.objects.filter(round__in=rounds).exclude(status=Pairing.Status.UNUSED)
    return in_order(_without_spent_byes(pairings) if len(rounds) > 1 else pairings)


def in_hall_order(pairings: QuerySet[Pairing]) -> QuerySet[Pairing]:
    """Each round's as in `Sheet.by_table`."""
    by_table = F("table").asc(nulls_last=True)
    return pairings.order_by("stage__number", "round__number", by_table, "position")


def remarked_on(rounds: Sequence[Round]) -> Q:
    """The pairings that these rounds' sheets need for their byes and notes."""
    notes = [note for round in rounds for note in _notes(round)]
    seats = Seat.objects.filter(entry__in={entry for note in notes for entry in note.entries})
    noted = Q(id__in=seats.values("pairing")) | Q(position__in={note.table for note in notes})
    return Q(status=Pairing.Status.BYE) | noted


def open_clocks(round: Round) -> set[tuple[datetime | None, bool]]:
    """The `ends_at` and `time_called` of its open tables, with no time once it is called."""
    tables = round.pairings.filter(status=Pairing.Status.READY)
    clocks = tables.values_list("ends_at", "time_called").distinct()
    return {(None if called else ends_at, called) for ends_at, called in clocks}


def sheets_of(rounds: Sequence[Round], pairings: QuerySet[Pairing] | None = None) -> list[Sheet]:
    """A sheet for each round, with all its `pairings_of` or only these, which may be a slice."""
    return _sheets(rounds, pairings_of(rounds) if pairings is None else pairings)


def draft(caller: Caller, tournament: Tournament) -> Draft | None:
    require_organiser(caller, tournament.club_id)
    if not draft_rounds(tournament).exists():
        return None
    # The version is read before the tables, so that a draft which changes meanwhile is refused as
    # stale, and after the draft is known to be there, so that one which appears meanwhile is not.
    version = Tournament.objects.values_list("draft_version", flat=True).get(id=tournament.id)
    rounds = list(draft_rounds(tournament))
    if not rounds:
        return None
    sheet = round_sheet(rounds[0])
    left_out = [entry for note in _notes(rounds[0]) for entry in note.left_out]
    opening = _opening(rounds) if len(rounds) > 1 else [sheet]
    return Draft(version, sheet, opening, entrants_among(Entry.objects.filter(id__in=left_out)))


def _opening(rounds: Sequence[Round]) -> list[Sheet]:
    if rounds[0].stage.plan.all_at_once:
        return _sheets(rounds, in_order(Pairing.objects.filter(round__in=rounds)))
    at_once = Q(round=rounds[0]) | Q(status=Pairing.Status.READY)
    pairings = Pairing.objects.filter(at_once, round__in=rounds)
    sheets = _sheets(rounds, in_order(_without_spent_byes(pairings)))
    return [sheet for sheet in sheets if sheet.tables]


def _without_spent_byes(pairings: QuerySet[Pairing]) -> QuerySet[Pairing]:
    matches = pairings.exclude(status=Pairing.Status.BYE).values("id")
    playing = Seat.objects.filter(pairing__in=matches).values("entry")
    theirs = Seat.objects.filter(entry__in=playing).values("pairing")
    return pairings.exclude(status=Pairing.Status.BYE, id__in=theirs)


def _sheets(rounds: Sequence[Round], pairings: QuerySet[Pairing]) -> list[Sheet]:
    if not rounds:
        return []
    by_round: defaultdict[tuple[int, int], list[Table]] = defaultdict(list)
    for table in tables(pairings):
        by_round[table.stage, table.round].append(table)
    has_stages = Stage.objects.filter(tournament=rounds[0].tournament_id, number=2).exists()
    return [_sheet(each, by_round[each.stage.number, each.number], has_stages) for each in rounds]


def _sheet(round: Round, own: Sequence[Table], has_stages: bool) -> Sheet:
    return Sheet(
        round,
        tables=[table for table in own if not table.is_bye],
        byes=[table for table in own if table.is_bye],
        notes=_compromises(round, own),
        has_stages=has_stages,
    )


def _notes(round: Round) -> list[Note[str]]:
    return [
        Note(
            NoteCode(note["code"]),
            tuple(note["entries"]),
            note["table"],
            tuple(note.get("left_out", ())),
        )
        for note in round.notes
    ]


def _compromises(round: Round, own: Sequence[Table]) -> list[Compromise]:
    """The notes on those who are at these tables, each with the number that its table has now."""
    numbers = {table.position: table.number for table in own}
    notes = [replace(note, table=numbers.get(note.table or 0)) for note in _notes(round)]
    left_out = Entry.objects.filter(id__in=[entry for note in notes for entry in note.left_out])
    seated = (entry for table in own for side in table.sides for entry in side)
    names = {str(entry.id): entry.name for entry in (*seated, *entrants_among(left_out))}
    return [
        Compromise(note.code.value, note.table, explain(note, names))
        for note in notes
        if all(entry in names for entry in (*note.entries, *note.left_out))
    ]
