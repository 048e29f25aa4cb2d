"""Whether a tournament can be played as it is set up, found out before it starts."""

from collections.abc import Iterator, Sequence

from games.base.phrases import Phrase, say
from games.base.refusals import AgainstRules, TooLarge
from tournaments.formats.base import ADVANCE, Format, TableShape
from tournaments.formats.registry import stage_options
from tournaments.pairing import MAX_ENTRIES


def check_stages(stages: Sequence[Format], tables: TableShape) -> None:
    """Refuse what no number of entries could play."""
    if not stages:
        raise AgainstRules("invalid_stage", say("A tournament needs at least one stage."))
    if tables.size < 2 or (tables.rotating and tables.size > 2):
        raise AgainstRules("impossible_format", _wrong_table(tables.size))
    for number, stage in enumerate(stages, start=1):
        for fault in stage.table_faults(tables):
            raise AgainstRules("impossible_format", _in_stage(number, fault), stage=number)
        for fault in _option_faults(stage, is_first=number == 1):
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
        entries = min(entries, stage[ADVANCE] or entries)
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


def _option_faults(stage: Format, is_first: bool) -> Iterator[Phrase]:
    yield from stage.option_faults()
    for name, option in stage_options().items():
        if option not in stage.all_options() and stage.value_of(option) != option.default:
            yield option.misplaced or say("This format has no option %(name)s.", name=name)
    if is_first and stage[ADVANCE] is not None:
        yield say("Everyone plays the first stage. Give the number to advance on the next stage.")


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
        entries = entries if stage[ADVANCE] is None else stage[ADVANCE]
        if entries is not None and entries < _fewest(stage, tables):
            phrase = say(
                "It needs at least %(fewest)s entries, and would have %(entries)s.",
                fewest=_fewest(stage, tables),
                entries=entries,
            )
            raise AgainstRules("too_few_entries", _in_stage(number, phrase), stage=number)
