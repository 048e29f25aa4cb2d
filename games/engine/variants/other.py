"""Any other game, such as Texas 42. People play it with real tiles, and only its score is kept."""

from collections.abc import Iterator

from games.base.phrases import Phrase, say, verbatim
from games.engine.line import IN_PAIRS
from games.engine.options import PARTNERS, Option, Preset
from games.engine.rules import BadRules, Rules

NOTE_LENGTH = 300  # characters of the text that a score sheet has room for


class OtherRules(Rules, frozen=True):
    title: str
    text: str
    partners: bool
    target: int | None
    low_wins: bool

    needs_real_tiles = True
    options = (
        Option("title", say("Name of the game"), "string", minimum=1, maximum=100),
        Option("text", say("Its rules, in your words"), "string", maximum=5000, multiline=True),
        PARTNERS,
        Option(
            "target",
            say("Score that ends a match, if any"),
            "integer",
            minimum=1,
            maximum=9999,
            nullable=True,
        ),
        Option("low_wins", say("Lowest score wins"), "boolean"),
    )
    presets = (
        Preset(
            "other",
            say("Any other game"),
            "other",
            {"title": "", "text": "", "partners": False, "target": None, "low_wins": False},
            "other",
            say(
                "Texas 42, or your club's own. You play with real tiles, and Boneyard keeps score."
            ),
        ),
    )

    def check(self) -> None:
        if not self.title.strip():
            raise BadRules(say("This game needs a title, such as “Texas 42”."))

    @property
    def table_sizes(self) -> range:
        return range(4, 5) if self.partners else range(2, 11)

    @property
    def name(self) -> Phrase:
        return verbatim(self.title.strip()) if self.title else super().name

    def notes_for_scorers(self) -> Iterator[Phrase]:
        if text := " ".join(self.text.split()):
            yield verbatim(text if len(text) <= NOTE_LENGTH else f"{text[:NOTE_LENGTH]}…")

    def describe(self) -> Iterator[Phrase]:
        yield self.name
        yield from (verbatim(line.strip()) for line in self.text.splitlines() if line.strip())
        if self.partners:
            yield IN_PAIRS
        if self.target:
            yield say("A match ends when a side reaches %(target)s.", target=self.target)
        yield say("The lowest score wins.") if self.low_wins else say("The highest score wins.")
