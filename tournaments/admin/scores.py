"""Scores as they are typed and shown, and what a ruling on a table would lead to."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, repeat

from django.db import transaction
from django.utils.translation import gettext as _

from games.base.phrases import say
from games.base.refusals import Malformed
from games.wording import words
from tournaments import selectors
from tournaments.models import Result, Tournament
from tournaments.presenters.seating import table_title
from tournaments.selectors import Consequences, Table
from tournaments.standings.score_text import dashed, in_full
from tournaments.standings.series import in_pairs, without_unplayed


def read_scores(typed: Sequence[str]) -> list[int]:
    if not all(text.strip() for text in typed):
        raise Malformed("invalid_scores", say("Type a score for every side, even if it is 0."))
    return [_read_score(text.strip()) for text in typed]


def read_result(best_of: int, typed: Sequence[str]) -> list[int]:
    boxes = [text.strip() for text in typed]
    return read_scores(without_unplayed(boxes) if best_of > 1 else boxes)


def series_boxes(table: Table, typed: Sequence[object]) -> list[list[tuple[str, str]]]:
    """For each match that a series may have, each side's name with what is in its box."""
    texts = chain(map(str, typed), repeat(""))
    return [[(name, next(texts)) for name in table.names] for _match in range(table.best_of)]


def _read_score(text: str) -> int:
    if not text.removeprefix("-").isdecimal() or len(text) > 20:
        phrase = say("“%(text)s” is not a score. Type a whole number.", text=text[:20])
        raise Malformed("invalid_scores", phrase)
    return int(text)


def typed_text(best_of: int, typed: Sequence[int]) -> str:
    return ", ".join(map(dashed, in_pairs(typed))) if best_of > 1 else dashed(typed)


def summary(result: Result) -> str:
    if result.reopens:
        return _("Cleared") if result.confirmed else _("Report withdrawn")
    if result.kind == Result.Kind.PLAYED:
        return in_full(result.scores, result.matches)
    return result.get_kind_display()


def slip_lines(consequences: Consequences) -> Iterator[str]:
    return map(words, consequences.slips)


def consequence_lines(consequences: Consequences) -> Iterator[str]:
    yield from slip_lines(consequences)
    yield from map(words, consequences.notes)
    for table in consequences.voided:
        yield _(
            "Round %(round)s, table %(table)s (%(names)s) has begun or been played. It will be "
            "made void."
        ) % {"round": table.round, "table": table.number, "names": " – ".join(table.names)}
    for table in consequences.reseated:
        yield _("%(match)s will have other players.") % {"match": table_title(table)}


def moves_in_standings(
    tournament: Tournament, table: Table, ruling: Callable[[], object]
) -> list[str]:
    """How those at the table would move, found by making the ruling and taking it back."""
    if table.key:
        return []
    before = {row.entry.id: row.place for row in selectors.standings(tournament)}
    with transaction.atomic():
        ruling()
        after = selectors.standings(tournament)
        transaction.set_rollback(True)
    seated = {entry.id for side in table.sides for entry in side}
    return [
        _("%(name)s moves from place %(before)s to place %(after)s.")
        % {"name": row.entry.name, "before": before[row.entry.id], "after": row.place}
        for row in after
        if row.entry.id in seated and row.place != before[row.entry.id]
    ]
