"""The compromises in a draw, found as data and explained in words."""

from collections.abc import Iterator, Mapping, Sequence

from games.base.phrases import Phrase, say
from tournaments.pairing.byes import bye_queue
from tournaments.pairing.draws import E, Field, Note, NoteCode, TableSides
from tournaments.pairing.history import History, opponents_at, partners_at

_SENTENCES = {
    NoteCode.REMATCH: say("Table %(table)s is a rematch: %(first)s and %(last)s have met before."),
    NoteCode.REPEATED_PARTNERS: say(
        "At table %(table)s, %(first)s and %(last)s have been partners before."
    ),
    NoteCode.REPEATED_OPPONENTS: say(
        "At table %(table)s, %(first)s and %(last)s have been opponents before."
    ),
    NoteCode.NOT_KEPT_APART: say(
        "%(first)s and %(last)s were to be kept apart, but are both at table %(table)s."
    ),
    NoteCode.UNEQUAL_RECORDS: say("At table %(table)s, %(first)s has more wins than %(last)s."),
    NoteCode.UNEVEN_SIDES: say(
        "At table %(table)s, %(first)s and %(last)s have more wins between them than their "
        "opponents."
    ),
    NoteCode.REPEATED_BYE: say("%(first)s has a bye, and has had one before."),
    NoteCode.BYE_OUT_OF_TURN: say("%(first)s has a bye, although it was another entry's turn."),
    NoteCode.SAME_GROUP: say("At table %(table)s, %(first)s and %(last)s come from one group."),
    NoteCode.CUT_BY_LOT: say("A lot put %(all)s through, ahead of %(left_out)s. They were level."),
    NoteCode.CUT_BY_PLAY_OFF: say("Through after a play-off: %(all)s. Out: %(left_out)s."),
    NoteCode.VENUE_CLASH: say("%(all)s share a venue, and are at home in the same round."),
}
_MOST_NAMED = 8


def explain(note: Note[E], names: Mapping[E, str]) -> Phrase:
    first, last = names[note.entries[0]], names[note.entries[-1]]
    values = {"first": first, "last": last, "table": note.table}
    lists = {"all": _listed(note.entries, names), "left_out": _listed(note.left_out, names)}
    return Phrase(_SENTENCES[note.code].template, values | lists)


def _listed(entries: Sequence[E], names: Mapping[E, str]) -> str:
    named = ", ".join(names[entry] for entry in entries[:_MOST_NAMED])
    return f"{named}, …" if len(entries) > _MOST_NAMED else named


def draw_notes(
    field: Field[E], tables: Sequence[TableSides[E]], byes: Sequence[E] = ()
) -> tuple[Note[E], ...]:
    """The compromises in any arrangement of the field, such as a draft with two people swapped."""
    return notes_from(History(field), field, tables, byes)


def notes_from(
    history: History[E], field: Field[E], tables: Sequence[TableSides[E]], byes: Sequence[E]
) -> tuple[Note[E], ...]:
    at_tables = [
        Note(code, history.ids_of(ranks), number)
        for number, table in enumerate(tables, start=1)
        for code, ranks in _at_table(history, field, [history.ranks_of(side) for side in table])
    ]
    return (*at_tables, *_on_byes(history, field, history.ranks_of(byes)))


def _at_table(
    history: History[E], field: Field[E], sides: Sequence[Sequence[int]]
) -> Iterator[tuple[NoteCode, Sequence[int]]]:
    partners, opponents = partners_at(sides), opponents_at(sides)
    is_duel = field.table_size == 2 and not field.rotating
    for one, other in partners:
        if other in history.partners[one]:
            yield NoteCode.REPEATED_PARTNERS, (one, other)
    for one, other in opponents:
        if other in history.opponents[one]:
            yield NoteCode.REMATCH if is_duel else NoteCode.REPEATED_OPPONENTS, (one, other)
    for one, other in partners + opponents:
        if history.apart.between(one, other):
            yield NoteCode.NOT_KEPT_APART, (one, other)
    if field.table_size == 2 and len(sides) == 2 and all(sides) and history.unevenness(sides):
        weaker, stronger = sorted(sides, key=lambda side: sum(history.half_wins[r] for r in side))
        if is_duel:
            yield NoteCode.UNEQUAL_RECORDS, (*stronger, *weaker)
        else:
            yield NoteCode.UNEVEN_SIDES, stronger


def _on_byes(history: History[E], field: Field[E], byes: Sequence[int]) -> Iterator[Note[E]]:
    """Notes on byes that are repeated or out of turn. A volunteer's, or round 1's, gets none."""
    due = set(bye_queue(history, range(len(history.ids)))[: len(byes)])
    for rank in byes:
        if rank in history.volunteers:
            continue
        if history.byes[rank]:
            yield Note(NoteCode.REPEATED_BYE, (history.ids[rank],))
        if field.played and rank not in due:
            yield Note(NoteCode.BYE_OUT_OF_TURN, (history.ids[rank],))
