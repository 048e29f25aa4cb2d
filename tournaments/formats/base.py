"""What every format can be asked."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol, TypeVar, cast

from games.base.phrases import Phrase, say
from games.base.refusals import Conflict
from tournaments.declarations import Declaration, Sentence, Setting, StageOption, WholeNumber
from tournaments.formats.options import ADVANCE_BY, BEST_OF, COMMON_OPTIONS, ROUNDS, TABLE_WINNERS
from tournaments.pairing import Draw, Field, Note, TableSides, draw_notes
from tournaments.standings import Scoring

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class TableShape:
    """The most sides at a table, and whether partners change from round to round."""

    size: int = 2
    rotating: bool = False
    # The sides are a league's teams, and the first of them is at home.
    teams: bool = False

    @property
    def fewest_entries(self) -> int:
        """How many entries it takes to fill one table."""
        return 4 if self.rotating else 2


class DrawInputs(Protocol):
    """What a format may know of its stage. Entries are their ids, as text."""

    @property
    def tables(self) -> TableShape: ...

    @property
    def by_standing(self) -> Field[str]:
        """Those who can play now, best first, with their records and the tables played so far."""

    @property
    def by_seed(self) -> Field[str]:
        """Everyone in the stage, withdrawn or not, in the order of seeding and with no records."""

    @property
    def groups(self) -> Mapping[int, Sequence[str]]:
        """Each group's entries in the order of seeding, by its number."""

    @property
    def apart(self) -> Sequence[Collection[str]]:
        """The sets of entries that the organiser wants at different tables."""

    @property
    def earlier_groups(self) -> Sequence[Collection[str]]:
        """The groups of the stage before, if it had more than one."""

    @property
    def venues(self) -> Mapping[str, str]:
        """Where each team of a league plays at home, if it has said."""

    @property
    def withdrawn(self) -> Collection[str]: ...

    @property
    def checked_out(self) -> Collection[str]: ...


class Format(ABC):
    """A way to play a stage. An instance holds one stage's options: `self[ROUNDS]`.

    A new format is a subclass of `RoundByRound` or of `Knockout`.
    """

    name: ClassVar[str]
    title: ClassVar[Phrase]
    options: ClassVar[tuple[Setting, ...]] = ()

    is_knockout: ClassVar[bool] = False
    # The seeding fixes who meets whom, so two who swap places in a draft swap seeds too.
    follows_seeding: ClassVar[bool] = False
    # A table may have three sides or more.
    allows_large_tables: ClassVar[bool] = False
    # An entry may ask for the next bye.
    takes_bye_volunteers: ClassVar[bool] = False
    # If not, a bye is a rest that scores nothing.
    bye_is_a_win: ClassVar[bool] = True
    # Everyone meets everyone, so striking out one entry's tables is fair to the rest.
    can_annul: ClassVar[bool] = False
    # As a league's first stage, it is played in the divisions that the teams are entered in.
    has_divisions: ClassVar[bool] = False
    # Its last round seats the leaders together, so its tables' winners can be the ones to go on.
    has_table_winners: ClassVar[bool] = False

    def __init__(self, **given: Any) -> None:
        self.given: Mapping[str, Any] = given

    def __getitem__(self, option: Declaration[T]) -> T:
        return cast(T, self.given.get(option.name, option.default))

    @classmethod
    def all_options(cls) -> tuple[StageOption, ...]:
        return (*COMMON_OPTIONS, *cls.options)

    def value_of(self, option: StageOption) -> Any:
        """The value of an option whose type is not known, as in a loop over them all."""
        return self.given.get(option.name, option.default)

    @property
    def group_count(self) -> int:
        """How many groups the field is dealt into, each with standings of its own."""
        return 1

    @property
    def all_at_once(self) -> bool:
        """Whether every table of every round is open from the start, to be played in any order."""
        return False

    @property
    def is_drawn_whole(self) -> bool:
        """Whether all its rounds are drafted, published and taken back together."""
        return self.is_knockout or self.all_at_once

    @property
    def takes_table_winners(self) -> bool:
        return self[ADVANCE_BY] == TABLE_WINNERS

    def best_of(self, key: str = "") -> int:
        """The most matches at a table. `key` is its place in a bracket."""
        return self[BEST_OF]

    # Setting up

    def table_faults(self, tables: TableShape) -> Iterator[Phrase]:
        """Why the format cannot be played at such tables."""
        if tables.size > 2 and not self.allows_large_tables:
            yield say(
                "Knockouts and round robins need two sides at a table, not %(sides)s. Use a Swiss.",
                sides=tables.size,
            )
        if tables.size > 2 and self[BEST_OF] > 1:
            yield say(
                "A series (best_of) needs two sides at a table (table_size), not %(sides)s.",
                sides=tables.size,
            )

    def option_faults(self) -> Iterator[Phrase]:
        """What is wrong with its own options."""
        for option in self.options:
            if isinstance(option, WholeNumber) and option.if_empty and not self.value_of(option):
                yield option.if_empty

    def field_faults(self, entries: int, tables: TableShape) -> Iterable[Phrase]:
        """Why it cannot be played with as many entries as this."""
        return ()

    def warnings(self, entries: int, tables: TableShape) -> Iterable[Phrase]:
        """What can be played with this many entries, but perhaps not as the organiser hopes."""
        return ()

    def can_become(self, other: "Format", played: int | None) -> bool:
        """Whether a stage that has begun can change so. `played` is None once it is over."""
        frozen = (option for option in self.all_options() if option.frozen)
        if type(other) is not type(self) or any(
            self.value_of(option) != other.value_of(option) for option in frozen
        ):
            return False
        rounds = other[ROUNDS]
        return rounds == self[ROUNDS] or (played is not None and (rounds or 0) >= played)

    def describe_common(self) -> Iterator[Phrase]:
        """The sentences of those options that every format has, where a default needs none."""
        if self.takes_table_winners:
            yield say(
                "Whoever is first at a table in the last round of the stage before plays this "
                "one. A shared first place counts, and so does a bye."
            )
        if self[BEST_OF] > 1:
            yield say(
                "Each table plays the best of %(count)s matches, which counts as one win. If time "
                "is called, the side that has won more matches wins.",
                count=self[BEST_OF],
            )

    @abstractmethod
    def describe(self, scoring: Scoring, tables: TableShape) -> Iterable[Sentence]:
        """Its sentences for the rules page."""

    # Playing

    def reseed(self, seeding: Sequence[str], inputs: DrawInputs) -> Sequence[str]:
        """The order in which entries go into the stage, given the order that they have earned."""
        return seeding

    @abstractmethod
    def admit(self, latecomers: int, inputs: DrawInputs) -> Sequence[int]:
        """A group for each who comes after the stage has begun, or else raises `too_late`."""

    def check_swap(self, round: int) -> None:  # noqa: B027 (most formats allow any swap)
        """Refuse to let two entries change places in the draft of this round."""

    def notes(self, tables: Sequence[TableSides[str]], inputs: DrawInputs) -> tuple[Note[str], ...]:
        """The compromises in a round, whose byes are tables with one side."""
        if self.follows_seeding:
            return draw_notes(inputs.by_seed, tables)
        byes = [table[0][0] for table in tables if len(table) == 1]
        return draw_notes(inputs.by_standing, [table for table in tables if len(table) > 1], byes)


class RoundByRound(Format):
    """A format in which each round is drawn when the one before has ended."""

    def round_count(self, inputs: DrawInputs) -> int:
        """How many rounds the stage has. A format without the option `ROUNDS` overrides this."""
        return self[ROUNDS] or 0

    @abstractmethod
    def draw(self, round: int, seed: str, inputs: DrawInputs) -> Draw[str]:
        """Round number `round`, from 1. Any lot is drawn with `seed`, which is stored."""

    def admit(self, latecomers: int, inputs: DrawInputs) -> Sequence[int]:
        return [1] * latecomers


def too_late(reason: Phrase) -> Conflict:
    return Conflict("too_late", reason)
