"""Options and presets, as data for validation, the API and forms."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from games.base.phrases import Phrase, say

OptionValue: TypeAlias = int | bool | str | None


@dataclass(frozen=True, slots=True)
class Option:
    """An option takes one of `choices` if it has any, and otherwise any value of its type."""

    name: str
    label: Phrase
    type: Literal["integer", "boolean", "string"]
    choices: Mapping[int | str, Phrase] = field(default_factory=dict)
    minimum: int | None = None
    maximum: int | None = None
    nullable: bool = False  # null means "the usual number for this set and table"


@dataclass(frozen=True, slots=True)
class Preset:
    """A named game. `defaults` holds every option that the game has."""

    name: str
    title: Phrase
    family: str
    defaults: Mapping[str, OptionValue]


def choice(name: str, label: Phrase, **choices: Phrase) -> Option:
    return Option(name, label, "string", dict(choices.items()))


# Options that several games share.
SET = Option(
    "set",
    say("Set"),
    "integer",
    {top: say("Double-%(top)s", top=top) for top in (6, 9, 12, 15, 18)},
)
HAND_SIZE = Option(
    "hand_size", say("Tiles dealt to each seat"), "integer", minimum=1, nullable=True
)
TARGET = Option("target", say("Points to win"), "integer", minimum=5, maximum=1000)
PARTNERS = Option("partners", say("Play in pairs"), "boolean")
