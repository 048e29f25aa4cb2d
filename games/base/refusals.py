"""The ways to say no. Each entry point turns these into its own kind of answer."""

from games.base.phrases import Phrase, say


class Refusal(Exception):
    """A stable `code` for programs, a sentence for people, and any further `facts` as JSON."""

    def __init__(self, code: str, phrase: Phrase, /, **facts: object) -> None:
        super().__init__(code, phrase)
        self.code = code
        self.phrase = phrase
        self.facts = facts

    def __str__(self) -> str:
        return str(self.phrase)


class Malformed(Refusal):
    """The input cannot be understood."""


class AgainstRules(Refusal):
    """The input is understood, and the rules do not allow it."""


class Conflict(Refusal):
    """The request does not fit the state that things are in now."""


class NotFound(Refusal):
    """There is no such thing, or none that the caller may know of."""


class TooLarge(Refusal):
    """The input is beyond a stated limit."""


def require_range(what: Phrase, value: int | None, least: int, most: int) -> None:
    if value is not None and not least <= value <= most:
        raise Malformed(
            "out_of_range",
            say("%(what)s must be from %(least)s to %(most)s.", what=what, least=least, most=most),
        )
