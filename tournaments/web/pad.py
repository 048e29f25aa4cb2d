"""The forms of the score pad, each of which does one thing to a table with real tiles."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext

from games.base.phrases import Phrase
from games.base.refusals import Refusal
from games.wording import words
from tournaments import selectors, services
from tournaments.accounts.callers import Caller
from tournaments.accounts.receipts import Attempt, once
from tournaments.models import Pairing
from tournaments.presenters.seating import read_sides, sides_field
from tournaments.selectors import Table
from tournaments.selectors.pads import unlikely_hand
from tournaments.selectors.verdicts import entered, slips_in
from tournaments.standings import MAX_SCORE
from tournaments.standings.series import without_unplayed


class PadForm(forms.Form):
    def __init__(self, table: Table, data: Any = None, **options: Any) -> None:
        ids = f"{type(self).__name__}-{table.id}-%s"
        super().__init__(data, auto_id=ids, label_suffix="", **options)
        self.table = table

    def submit(self, caller: Caller, pairing: Pairing) -> bool:
        """Do what was asked, or else hold the reason why not."""
        if self.is_valid():
            try:
                self.save(caller, pairing)
            except Refusal as refusal:
                self.add_error(None, words(refusal.phrase))
        return not self.errors

    def save(self, caller: Caller, pairing: Pairing) -> None:
        raise NotImplementedError

    def write_once(self, caller: Caller, write: Callable[[], selectors.Pad]) -> None:
        """Treat the same line on the same pad from the same person as a double tap."""
        key = f"pad/{self.table.id}/{list(self.cleaned_data.values())}"
        once(Attempt.of(caller, key, None), lambda: write().version)


class ScoresForm(PadForm):
    """A number for each side."""

    # The numbers that the sender stands by, after being asked about them as `doubted`.
    checked = forms.CharField(required=False)
    doubted = ""

    def __init__(self, table: Table, data: Any = None, **options: Any) -> None:
        super().__init__(table, data, **options)
        self.names: list[str] = []
        for label, required in self._boxes():
            self.names.append(f"side{len(self.names)}")
            self.fields[self.names[-1]] = forms.IntegerField(
                label=label, required=required, min_value=0, max_value=MAX_SCORE
            )

    def _boxes(self) -> Iterable[tuple[str, bool]]:
        """The label of each box, and whether it must be filled in."""
        return ((name, False) for name in self.table.names)

    def score_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.names]

    @property
    def scores(self) -> list[int]:
        return [self.cleaned_data[name] or 0 for name in self.names]

    def is_doubted(self, slips: Sequence[Phrase], advice: str) -> bool:
        """Ask about unlikely numbers, once."""
        if slips and self.cleaned_data["checked"] != str(self.scores):
            self.doubted = str(self.scores)
            self.add_error(None, " ".join([*(words(slip) for slip in slips), advice]))
        return bool(self.doubted)


class HandForm(ScoresForm):
    version = forms.IntegerField()

    def save(self, caller: Caller, pairing: Pairing) -> None:
        if all(self.cleaned_data[name] is None for name in self.names):
            self.add_error(None, gettext("Type the hand's points. If nobody scored, type 0."))
            return
        slips = unlikely_hand(pairing.game, self.scores)
        if self.is_doubted(slips, gettext("If it is right, add it again.")):
            return
        version = self.cleaned_data["version"]
        self.write_once(caller, lambda: services.add_hand(caller, pairing, self.scores, version))


class UndoForm(PadForm):
    version = forms.IntegerField()

    def save(self, caller: Caller, pairing: Pairing) -> None:
        version = self.cleaned_data["version"]
        self.write_once(caller, lambda: services.undo_hand(caller, pairing, version))


class TotalsForm(ScoresForm):
    """`seated` is who the sender saw at the table."""

    seated = forms.CharField()

    def save(self, caller: Caller, pairing: Pairing) -> None:
        if None in self._typed:
            self.add_error(None, gettext("Type a score for every side, even if it is 0."))
            return
        given = entered(pairing, self.scores)
        slips = slips_in(pairing, **given)
        if self.is_doubted(slips, gettext("If the totals are right, send them again.")):
            return
        sides = read_sides(self.cleaned_data["seated"])
        services.enter_result(caller, pairing, **given, sides=sides)

    def _boxes(self) -> Iterator[tuple[str, bool]]:
        if self.table.best_of == 1:
            yield from ((name, True) for name in self.table.names)
            return
        for number in range(1, self.table.best_of + 1):
            for name in self.table.names:
                label = gettext("Match %(number)s: %(sentence)s")
                yield label % {"number": number, "sentence": name}, number == 1

    @property
    def _typed(self) -> list[int | None]:
        return without_unplayed([self.cleaned_data[name] for name in self.names])

    @property
    def scores(self) -> list[int]:
        return [score or 0 for score in self._typed]

    def seated_now(self) -> str:
        return sides_field(self.table)


class ConfirmForm(PadForm):
    number = forms.IntegerField()

    def save(self, caller: Caller, pairing: Pairing) -> None:
        services.confirm_report(caller, pairing, self.cleaned_data["number"])


class ReadyForm(PadForm):
    ready = forms.BooleanField(required=False)

    def save(self, caller: Caller, pairing: Pairing) -> None:
        services.say_ready(caller, pairing, ready=self.cleaned_data["ready"])


PAD_FORMS: Mapping[str, type[PadForm]] = {
    "hand": HandForm,
    "undo": UndoForm,
    "report": TotalsForm,
    "confirm": ConfirmForm,
    "ready": ReadyForm,
}
