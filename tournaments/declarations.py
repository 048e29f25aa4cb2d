"""How a tournament's setting, or a stage's option, is declared.

The services, the API, the admin, the command line and the log all read these declarations, and
list no setting themselves. A tournament's are in `models/settings.py`, a stage's in `formats/`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any, Generic, TypeAlias, TypeVar
from unicodedata import category

from games.base.phrases import Phrase, Plural, say
from games.base.refusals import Malformed, require_range

T = TypeVar("T")
N = TypeVar("N", int, int | None)

Sentence: TypeAlias = Phrase | Plural


@dataclass(frozen=True, kw_only=True)
class Flag:
    """A setting on the command line, which is in English only."""

    help: str
    # Its spelling, if that is not the setting's name with dashes.
    spelling: str | None = None
    # What the help calls its value, and what an error calls the setting, if not by its label.
    metavar: str | None = None
    subject: str | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class Declaration(Generic[T]):
    """What every setting has. Declare one with a subclass, by the type of its value."""

    name: str
    default: T
    # Its name in the admin and the log, and the help beneath it in the admin and in the API.
    label: Phrase
    hint: Phrase | None = None
    api_help: str | None = None
    # What the rules page says of it, unless it is empty, 0 or off.
    rule: Callable[[T], Sentence] | None = None
    # It cannot change once a round of its tournament, or of its stage, is published.
    frozen: bool = False
    # The heading that the admin folds it away under. With none, it is always in sight.
    section: Phrase | None = None

    # For a tournament's setting only.
    flag: Flag | None = None
    # A change drops the draft, so that it is drawn again.
    redraws: bool = False
    copied: bool = True

    # For a stage's option only: the refusal when it is given to a format that does not have it.
    misplaced: Phrase | None = None

    def check(self, value: T) -> None:
        """Refuse a value that is wrong whatever the other settings are."""

    def as_stored(self, value: T) -> T:
        """A checked value, in the one form that is stored, compared and shown."""
        return value


@dataclass(frozen=True, kw_only=True, eq=False)
class Switch(Declaration[bool]):
    """On or off."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Choice(Declaration[str]):
    """One of a few words. Any other is refused with `refusal`, under the code `bad_<name>`."""

    choices: Mapping[str, Phrase]
    refusal: Phrase

    def check(self, value: str) -> None:
        if value not in self.choices:
            raise Malformed(f"bad_{self.name}", self.refusal)


@dataclass(frozen=True, kw_only=True, eq=False)
class WholeNumber(Declaration[N]):
    """A number from `least` to `most`, or None if it is `nullable`."""

    least: int
    most: int
    nullable: bool = False
    # What a refusal calls it, if not by its label.
    subject: Phrase | None = None
    # A name for each value, if the admin is to offer them as a list.
    names: Mapping[int, Phrase] = field(default_factory=dict)
    # The refusal when a format that has this option is given no value for it.
    if_empty: Phrase | None = None
    # Programs rely on the codes of these refusals, so some ranges are left to the code that has
    # always checked them: the game or the format instead of `check`, a service instead of the API.
    checked_elsewhere: bool = False
    range_in_api: bool = True

    def check(self, value: N) -> None:
        if not self.checked_elsewhere:
            require_range(self.subject or self.label, value, self.least, self.most)


@dataclass(frozen=True, kw_only=True, eq=False)
class Words(Declaration[str]):
    """One line of text, which may be empty."""

    most: int

    def check(self, value: str) -> None:
        if len(value) > self.most or any(category(each) in ("Cc", "Cs") for each in value):
            phrase = say(
                "“%(label)s” is one line of up to %(most)s characters.",
                label=self.label,
                most=self.most,
            )
            raise Malformed(f"bad_{self.name}", phrase)


@dataclass(frozen=True, kw_only=True, eq=False)
class Moment(Declaration[datetime | None]):
    """A date and a time, or None. One that has no offset is in the club's time zone."""

    def check(self, value: datetime | None) -> None:
        require_range(say("The year"), value.year if value else None, 1900, 2200)


@dataclass(frozen=True, kw_only=True, eq=False)
class Days(Declaration[Sequence[date]]):
    """Up to `most` dates. Only a stage's option can be one."""

    most: int

    def check(self, value: Sequence[date]) -> None:
        require_range(say("The number of dates"), len(value), 0, self.most)


@dataclass(frozen=True, kw_only=True, eq=False)
class HouseRules(Declaration[dict[str, Any] | None]):
    """Some of the game's options, or None. Only the game can check them."""


@dataclass(frozen=True, kw_only=True, eq=False)
class NumberGroup(Declaration[T]):
    """Several whole numbers that are set together, or None. `parts` labels each, by its name."""

    parts: Mapping[str, Phrase]
    least: int = 0
    most: int

    def _check_parts(self, numbers: Mapping[str, object]) -> None:
        for name, number in numbers.items():
            subject = say("“%(label)s: %(part)s”", label=self.label, part=self.parts[name])
            if type(number) is not int:
                phrase = say("%(what)s must be a whole number.", what=subject)
                raise Malformed(f"bad_{self.name}", phrase)
            require_range(subject, number, self.least, self.most)

    def _misshapen(self) -> Malformed:
        phrase = say(
            "“%(label)s” is made of these numbers: %(parts)s.",
            label=self.label,
            parts=", ".join(self.parts),
        )
        return Malformed(f"bad_{self.name}", phrase)


@dataclass(frozen=True, kw_only=True, eq=False)
class NumberList(NumberGroup[list[int] | None]):
    """A list with one number for each part, in order."""

    def check(self, value: list[int] | None) -> None:
        if value is not None:
            if not isinstance(value, list | tuple) or len(value) != len(self.parts):
                raise self._misshapen()
            self._check_parts(dict(zip(self.parts, value, strict=True)))

    def as_stored(self, value: list[int] | None) -> list[int] | None:
        return None if value is None else list(value)


@dataclass(frozen=True, kw_only=True, eq=False)
class NumberRecord(NumberGroup[dict[str, int] | None]):
    """A number for each part, by name. One that is left out is 0."""

    def check(self, value: dict[str, int] | None) -> None:
        if value is not None:
            if not isinstance(value, Mapping) or not value.keys() <= self.parts.keys():
                raise self._misshapen()
            self._check_parts(value)

    def as_stored(self, value: dict[str, int] | None) -> dict[str, int] | None:
        return None if value is None else dict.fromkeys(self.parts, 0) | value


# A front end matches on these, and mypy fails it if it leaves one out.
Setting: TypeAlias = (
    Switch
    | Choice
    | WholeNumber[int]
    | WholeNumber[int | None]
    | Words
    | Moment
    | NumberList
    | NumberRecord
)
StageOption: TypeAlias = Setting | Days | HouseRules
