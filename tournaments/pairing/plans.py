"""Whether a tournament can be played as it is set up, found out before it starts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from math import ceil

from games.base.phrases import Phrase, say
from games.base.refusals import AgainstRules, TooLarge

MAX_ENTRIES = 10_000


class Format(StrEnum):
    SINGLE_ELIMINATION = "single_elimination"
    DOUBLE_ELIMINATION = "double_elimination"
    ROUND_ROBIN = "round_robin"
    SWISS = "swiss"

    @property
    def is_knockout(self) -> bool:
        return self in (Format.SINGLE_ELIMINATION, Format.DOUBLE_ELIMINATION)


@dataclass(frozen=True, slots=True)
class StagePlan:
    """`advance` is how many this stage takes from the one before; `None` takes them all."""

    format: Format
    rounds: int | None = None
    advance: int | None = None
    groups: int = 1
    cycles: int = 1
    third_place: bool = False
    reset: bool = True


def check_stages(
    stages: Sequence[StagePlan], *, table_size: int = 2, rotating: bool = False
) -> None:
    """Refuse what no number of entries could play. `table_size` is the most sides at a table."""
    if not stages:
        raise AgainstRules("invalid_stage", say("A tournament needs at least one stage."))
    if table_size < 2 or (rotating and table_size > 2):
        raise AgainstRules("impossible_format", _wrong_table(table_size))
    for number, stage in enumerate(stages, start=1):
        for fault in _format_faults(stage, table_size, rotating):
            raise AgainstRules("impossible_format", _in_stage(number, fault), stage=number)
        for fault in _option_faults(stage, is_first=number == 1):
            raise AgainstRules("invalid_stage", _in_stage(number, fault), stage=number)
    _check_fields(stages, None, rotating)


def check_entries(
    stages: Sequence[StagePlan], entries: int, *, table_size: int = 2, rotating: bool = False
) -> None:
    """Refuse to start with a field that one of the stages cannot be played with."""
    if entries > MAX_ENTRIES:
        phrase = say(
            "A tournament holds at most %(most)s entries, and this one has %(entries)s. Split it.",
            most=MAX_ENTRIES,
            entries=entries,
        )
        raise TooLarge("too_many_entries", phrase, most=MAX_ENTRIES)
    check_stages(stages, table_size=table_size, rotating=rotating)
    _check_fields(stages, entries, rotating)


def setup_warnings(
    stages: Sequence[StagePlan], entries: int, *, table_size: int = 2, rotating: bool = False
) -> list[Phrase]:
    """What can be played with this many entries, but perhaps not as the organiser hopes."""
    warnings = []
    for number, stage in enumerate(stages, start=1):
        entries = min(entries, stage.advance or entries)
        if entries >= _fewest(stage, rotating):
            found = _warnings(stage, entries, table_size, rotating)
            warnings += [_in_stage(number, warning) for warning in found]
    return warnings


def _in_stage(number: int, sentence: Phrase) -> Phrase:
    return say("Stage %(number)s: %(sentence)s", number=number, sentence=sentence)


def _fewest(stage: StagePlan, rotating: bool) -> int:
    return stage.groups * (4 if rotating else 2)


def _wrong_table(table_size: int) -> Phrase:
    if table_size < 2:
        return say("A table needs at least two sides.")
    return say("Rotating partners play two against two, so a table cannot have more sides.")


def _format_faults(stage: StagePlan, table_size: int, rotating: bool) -> Iterator[Phrase]:
    if stage.format.is_knockout and rotating:
        yield say(
            "A knockout cannot have rotating partners, since a side goes on or out together. "
            "Use fixed pairs, a Swiss or a round robin."
        )
    if stage.format is not Format.SWISS and table_size > 2:
        yield say(
            "Knockouts and round robins need two sides at a table, not %(sides)s. Use a Swiss.",
            sides=table_size,
        )


def _option_faults(stage: StagePlan, is_first: bool) -> Iterator[Phrase]:
    if stage.format is Format.SWISS and (stage.rounds or 0) < 1:
        yield say("A Swiss needs a number of rounds, 1 or more.")
    if stage.format is not Format.SWISS and stage.rounds is not None:
        yield say("Only a Swiss takes a number of rounds. Here it follows from the entries.")
    if stage.format is not Format.ROUND_ROBIN and (stage.groups, stage.cycles) != (1, 1):
        yield say("Only a round robin has groups and cycles.")
    if stage.groups < 1:
        yield say("A round robin needs at least one group.")
    if stage.cycles not in (1, 2):
        yield say("A round robin has 1 or 2 cycles, not %(cycles)s.", cycles=stage.cycles)
    if stage.third_place and stage.format is not Format.SINGLE_ELIMINATION:
        yield say("Only single elimination has a match for third place.")
    if not stage.reset and stage.format is not Format.DOUBLE_ELIMINATION:
        yield say("Only double elimination has a reset of the final to turn off.")
    if is_first and stage.advance is not None:
        yield say("Everyone plays the first stage. Give the number to advance on the next stage.")


def _check_fields(stages: Sequence[StagePlan], entries: int | None, rotating: bool) -> None:
    """Follow the size of the field through the stages, from where it is first known."""
    for number, stage in enumerate(stages, start=1):
        if entries is not None and (stage.advance or 0) > entries:
            phrase = say(
                "%(advance)s entries cannot advance from a stage of %(entries)s. Take fewer.",
                advance=stage.advance,
                entries=entries,
            )
            raise AgainstRules("too_many_advance", _in_stage(number, phrase), stage=number)
        entries = entries if stage.advance is None else stage.advance
        if entries is not None and entries < _fewest(stage, rotating):
            phrase = say(
                "It needs at least %(fewest)s entries, and would have %(entries)s.",
                fewest=_fewest(stage, rotating),
                entries=entries,
            )
            raise AgainstRules("too_few_entries", _in_stage(number, phrase), stage=number)


def _warnings(stage: StagePlan, entries: int, table_size: int, rotating: bool) -> Iterator[Phrase]:
    if stage.format is Format.SWISS and table_size > 2:
        yield from _table_warnings(stage.rounds or 0, entries, table_size)
    elif stage.format is Format.SWISS:
        yield from _swiss_warnings(stage.rounds or 0, entries, rotating)
    elif stage.format is Format.ROUND_ROBIN:
        yield from _round_robin_warnings(stage.groups, entries, rotating)
    elif stage.third_place and entries < 4:
        yield say("With fewer than four entries there is no match for third place.")


def _swiss_warnings(rounds: int, entries: int, rotating: bool) -> Iterator[Phrase]:
    """While everyone has met under half the field, a draw without a repeat exists (Dirac)."""
    safe = (entries + 1) // 2
    pairs_a_round = entries // 4 * 2 if rotating else entries // 2
    is_certain = rounds * pairs_a_round > entries * (entries - 1) // 2
    # Four entries always manage three rounds: each draw leaves the other two open.
    is_possible = rounds > safe and entries > 4
    values = {"rounds": rounds, "entries": entries, "safe": safe}
    if is_certain and rotating:
        yield say(
            "%(entries)s players cannot play %(rounds)s rounds without repeating a partner.",
            **values,
        )
    elif is_certain:
        yield say("%(entries)s entries cannot play %(rounds)s rounds without a rematch.", **values)
    elif is_possible and rotating:
        yield say(
            "With %(entries)s players, a partner may have to be repeated after round %(safe)s. "
            "Play fewer rounds, or a round robin.",
            **values,
        )
    elif is_possible:
        yield say(
            "With %(entries)s entries, a rematch may be unavoidable after round %(safe)s. "
            "Play fewer rounds, or a round robin.",
            **values,
        )


def _table_warnings(rounds: int, entries: int, table_size: int) -> Iterator[Phrase]:
    tables = ceil(entries / table_size)
    largest = ceil(entries / tables)
    if rounds > 1 and (largest > tables or rounds * (entries // tables - 1) >= entries):
        yield say(
            "%(entries)s entries at tables of up to %(size)s cannot play %(rounds)s rounds without "
            "repeating table-mates.",
            entries=entries,
            size=table_size,
            rounds=rounds,
        )


def _round_robin_warnings(groups: int, entries: int, rotating: bool) -> Iterator[Phrase]:
    if entries % groups:
        yield say(
            "%(entries)s entries do not divide into %(groups)s equal groups, so some play more "
            "matches than others.",
            entries=entries,
            groups=groups,
        )
    for size in sorted({entries // groups, ceil(entries / groups)}):
        if rotating and size % 4 > 1:
            yield say(
                "Among %(size)s players, not everyone can partner everyone. All play the same "
                "number of matches, each with a new partner.",
                size=size,
            )
