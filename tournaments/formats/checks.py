"""Whether a tournament can be played as it is set up, found out before it starts."""

from collections.abc import Iterator, Sequence
from math import ceil

from games.base.phrases import Phrase, say
from games.base.refusals import AgainstRules, TooLarge
from tournaments.declarations import WholeNumber
from tournaments.formats.base import Format, TableShape
from tournaments.formats.options import ADVANCE
from tournaments.formats.registry import stage_options
from tournaments.pairing import MAX_ENTRIES


def check_stages(stages: Sequence[Format], tables: TableShape) -> None:
    """Refuse what no number of entries could play."""
    if not stages:
        raise AgainstRules("invalid_stage", say("A tournament needs at least one stage."))
    if tables.size < 2 or (tables.rotating and tables.size > 2):
        raise AgainstRules("impossible_format", _wrong_table(tables.size))
    for number, stage in enumerate(stages, start=1):
        before = stages[number - 2] if number > 1 else None
        for fault in stage.table_faults(tables):
            raise AgainstRules("impossible_format", _in_stage(number, fault), stage=number)
        for fault in (*_option_faults(stage), *_cut_faults(stage, before)):
            raise AgainstRules("invalid_stage", _in_stage(number, fault), stage=number)
    _check_fields(stages, None, tables)


def check_entries(stages: Sequence[Format], entries: int, tables: TableShape) -> None:
    """Refuse to start with a field that one of the stages cannot be played with."""
    if entries > MAX_ENTRIES:
        phrase = say(
            "A tournament holds at most %(most)s entries, and this one has %(entries)s. Split it.",
            most=MAX_ENTRIES,
            entries=entries,
        )
        raise TooLarge("too_many_entries", phrase, most=MAX_ENTRIES)
    check_stages(stages, tables)
    _check_fields(stages, entries, tables)


def setup_warnings(stages: Sequence[Format], entries: int, tables: TableShape) -> list[Phrase]:
    """What can be played with this many entries, but perhaps not as the organiser hopes."""
    warnings = []
    for number, stage in enumerate(stages, start=1):
        entries = min(entries, _advancing(stage, entries, tables) or entries)
        if entries >= _fewest(stage, tables):
            found = stage.warnings(entries, tables)
            warnings += [_in_stage(number, warning) for warning in found]
    return warnings


def _in_stage(number: int, sentence: Phrase) -> Phrase:
    return say("Stage %(number)s: %(sentence)s", number=number, sentence=sentence)


def _fewest(stage: Format, tables: TableShape) -> int:
    return stage.group_count * tables.fewest_entries


def _wrong_table(table_size: int) -> Phrase:
    if table_size < 2:
        return say("A table needs at least two sides.")
    return say("Rotating partners play two against two, so a table cannot have more sides.")


def _option_faults(stage: Format) -> Iterator[Phrase]:
    yield from stage.option_faults()
    for name, option in stage_options().items():
        if (value := stage.value_of(option)) == option.default:
            continue
        if option not in stage.all_options():
            yield option.misplaced or say("This format has no option %(name)s.", name=name)
        elif isinstance(option, WholeNumber) and option.names and value not in option.names:
            allowed = ", ".join(map(str, option.names))
            yield say("%(name)s must be one of: %(values)s.", name=name, values=allowed)


def _cut_faults(stage: Format, before: Format | None) -> Iterator[Phrase]:
    if before is None and stage[ADVANCE] is not None:
        yield say("Everyone plays the first stage. Give the number to advance on the next stage.")
    if stage.takes_table_winners and not (before and before.has_table_winners):
        yield say("Table winners (advance_by) can go on only from a stage whose format is a Swiss.")
    if stage.takes_table_winners and stage[ADVANCE] is not None:
        yield say(
            "All the table winners go on (advance_by), so leave out the number to advance "
            "(advance)."
        )


def _advancing(stage: Format, entries: int | None, tables: TableShape) -> int | None:
    """How many of those in the stage before play this one, ties aside. None if it is not known."""
    if not (stage.takes_table_winners and entries):
        return entries if stage[ADVANCE] is None else stage[ADVANCE]
    if tables.rotating:
        return entries // 4 * 2 + entries % 4
    return ceil(entries / tables.size)


def _check_fields(stages: Sequence[Format], entries: int | None, tables: TableShape) -> None:
    """Follow the size of the field through the stages, from where it is first known."""
    for number, stage in enumerate(stages, start=1):
        if entries is not None and (stage[ADVANCE] or 0) > entries:
            phrase = say(
                "%(advance)s entries cannot advance from a stage of %(entries)s. Take fewer.",
                advance=stage[ADVANCE],
                entries=entries,
            )
            raise AgainstRules("too_many_advance", _in_stage(number, phrase), stage=number)
        entries = _advancing(stage, entries, tables)
        if entries is None:
            continue
        for fault in stage.field_faults(entries, tables):
            raise AgainstRules("impossible_format", _in_stage(number, fault), stage=number)
        if entries < _fewest(stage, tables):
            phrase = say(
                "It needs at least %(fewest)s entries, and would have %(entries)s.",
                fewest=_fewest(stage, tables),
                entries=entries,
            )
            raise AgainstRules("too_few_entries", _in_stage(number, phrase), stage=number)
