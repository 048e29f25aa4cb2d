"""Options and presets, as data for validation, the API and forms."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from games.base.phrases import Phrase, say

OptionValue: TypeAlias = int | bool | str | None
Group: TypeAlias = Literal["going_out", "counting", "caribbean", "hub", "other"]

GROUPS: Mapping[Group, Phrase] = {
    "going_out": say("Racing to go out"),
    "counting": say("Counting the ends"),
    "caribbean": say("Latin American and Caribbean"),
    "hub": say("Building from a hub"),
    "other": say("Other games"),
}
"""The headings that games are listed under, in order."""


@dataclass(frozen=True, slots=True)
class Option:
    """An option takes one of `choices` if it has any, and otherwise any value of its type.

    For text, `minimum` and `maximum` count characters.
    """

    name: str
    label: Phrase
    type: Literal["integer", "boolean", "string"]
    choices: Mapping[int | str, Phrase] = field(default_factory=dict)
    minimum: int | None = None
    maximum: int | None = None
    nullable: bool = False  # null means "the usual number for this set and table"
    applies_when: Mapping[str, bool] = field(default_factory=dict)  # what others must be, to matter
    multiline: bool = False  # text that may have line breaks

    @property
    def is_text(self) -> bool:
        return self.type == "string" and not self.choices


@dataclass(frozen=True, slots=True)
class Preset:
    """A named game. `defaults` holds every option that the game has."""

    name: str
    title: Phrase
    family: str
    defaults: Mapping[str, OptionValue]
    group: Group = "other"
    summary: Phrase | None = None  # a line that tells it from its neighbours in a list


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
TARGET = Option("target", say("Points to win"), "integer", minimum=1, maximum=1000)
PARTNERS = Option("partners", say("Play in pairs"), "boolean")
