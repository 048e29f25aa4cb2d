"""Sentences that pure code can make and an entry point can translate."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

# Controls, line breaks, marks that reorder the rest of a line, and halves of characters.
UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class Phrase:
    """An English template and its values, kept apart until the reader's language is known."""

    template: str
    values: Mapping[str, object]

    def render(self, translate: Callable[[str], str]) -> str:
        """The sentence in the language of `translate`, such as Django's `gettext`."""
        values = {
            name: value.render(translate) if isinstance(value, Phrase) else value
            for name, value in self.values.items()
        }
        return translate(self.template) % values

    def __str__(self) -> str:
        return self.render(str)


def say(template: str, /, **values: object) -> Phrase:
    """Mark a sentence for translation: `say("%(tile)s does not fit.", tile=tile)`."""
    return Phrase(template, values)


def verbatim(text: str) -> Phrase:
    """What someone has typed, which is the same in every language."""
    return Phrase("%(text)s", {"text": text})


@dataclass(frozen=True, slots=True)
class Plural:
    """A sentence whose form depends on `%(count)s`. The catalogues collect it, as they do `say`."""

    one: str
    many: str
    count: int

    def render(self, translate: Callable[[str, str, int], str]) -> str:
        """The sentence in the language of `translate`, such as Django's `ngettext`."""
        return translate(self.one, self.many, self.count) % {"count": self.count}


def printable(text: str) -> str:
    """What people have typed must not reach a terminal as escape codes or line breaks.

    Joiners and isolates stay: Persian, emoji and right-to-left names need them.
    """
    return UNSAFE.sub(" ", text)
