"""Importing a results sheet, and taking one back. As with a list, the browser sends it twice."""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.base.phrases import say
from games.base.refusals import Malformed
from games.engine.variants import all_presets
from games.wording import words
from tournaments.admin.imports import SHOWN, previewed
from tournaments.admin.pages import Context, as_id, at, fingerprint
from tournaments.admin.scopes import ClubPage
from tournaments.clubs.lists import MAX_BYTES, UnreadableList
from tournaments.clubs.lists.rows import MEGABYTE, too_large
from tournaments.clubs.names import MAX_NAME
from tournaments.clubs.selectors import alphabetical
from tournaments.seasons.selectors.sheet_plans import imports_of, plan_sheet
from tournaments.seasons.services.imports import import_sheet, take_back
from tournaments.seasons.sheets.dates import UnclearDates
from tournaments.seasons.sheets.reader import read_sheet

DAY_FIRST = {"day": True, "month": False}


def _games() -> list[tuple[str, str]]:
    usual = ("", _("Partnership for pairs, Block for singles"))
    return [usual, *((preset.name, words(preset.title)) for preset in all_presets())]


class SheetForm(forms.Form):
    preset = forms.ChoiceField(label=gettext_lazy("Game"), choices=_games, required=False)
    season = forms.CharField(
        label=gettext_lazy("Season"),
        help_text=gettext_lazy("A new name makes a season by wins. Empty: no season."),
        widget=forms.TextInput({"list": "season-names", "autocomplete": "off"}),
        max_length=MAX_NAME,
        required=False,
    )
    dates = forms.ChoiceField(
        label=gettext_lazy("Dates such as 03/07/2025"),
        choices=[
            ("", gettext_lazy("Tell from the sheet")),
            ("day", gettext_lazy("The day comes first")),
            ("month", gettext_lazy("The month comes first")),
        ],
        required=False,
    )


class ImportResults(ClubPage):
    template = "import_results"
    only_reads = ("preview",)
    preview: Context | None = None
    problems: tuple[str, ...] = ()

    def context(self) -> Context:
        return {
            "tab": "seasons",
            "form": self._form(),
            "preview": self.preview,
            "problems": self.problems,
            "inline": bool(self.preview or self.problems),
            "imports": imports_of(self.caller, self.club)[:SHOWN],
            "max_bytes": MAX_BYTES,
            "megabytes": MAX_BYTES // MEGABYTE,
        }

    def _form(self) -> SheetForm:
        return self.form("import" if self.verb == "import" else "preview", SheetForm)

    def prepare(self) -> None:
        if self.verb == "take_back":
            return
        self.chosen, data = self.cleaned(self._form()), self._data()
        self.digest = fingerprint((sha256(data).hexdigest(), self.chosen))
        with self._showing_faults():
            self.sheet = read_sheet(data, day_first=DAY_FIRST.get(self.chosen["dates"]))
        if self.verb == "import" and self.digest != self.field("previewed"):
            self.do_preview()

    def _data(self) -> bytes:
        if (file := self.request.FILES.get("file")) is None:
            raise Malformed("no_list", say("Choose a file."))
        if len(data := bytes(file.read(MAX_BYTES + 1))) > MAX_BYTES:
            most = MAX_BYTES // MEGABYTE
            raise too_large(say("A list can be %(most)s MB at most. Split the file.", most=most))
        return data

    @contextmanager
    def _showing_faults(self) -> Iterator[None]:
        try:
            yield
        except UnclearDates as refusal:
            self._form().add_error("dates", words(refusal.phrase))
            raise Malformed(refusal.code, say("Say which comes first in a date.")) from refusal
        except UnreadableList as refusal:
            self.problems = tuple(map(words, refusal.problems[:SHOWN]))
            raise

    def do_preview(self) -> None:
        with self._showing_faults():
            plan = plan_sheet(self.caller, self.club, self.sheet, *self._options())
        self.preview = {
            "digest": self.digest,
            "plan": plan,
            "events": [(event, words(event.game.name)) for event in plan.events[:SHOWN]],
            "more": len(plan.events[SHOWN:]),
            "known": plan.known[:SHOWN],
            "skipped": plan.sheet.skipped[:SHOWN],
            "notes": list(map(words, plan.notes[:SHOWN])),
            "new_players": ", ".join(each.label for each in alphabetical(plan.new_players)[:SHOWN]),
        }
        raise previewed()

    def do_import(self) -> str:
        with self._showing_faults():
            plan, _done = import_sheet(self.caller, self.club, self.sheet, *self._options())
        count = len(plan.events)
        sentence = ngettext("Imported %(count)s event.", "Imported %(count)s events.", count)
        self.done(sentence % {"count": count})
        return at("seasons", self.club.slug)

    def _options(self) -> tuple[str | None, str]:
        return self.chosen["preset"] or None, self.chosen["season"]

    def do_take_back(self) -> None:
        sentence = _("Its events will be removed, with any corrections to them. Its players stay.")
        self.ask(_("Take back"), sentence)
        take_back(self.caller, self.club, as_id(self.argument))
        self.done(_("The import was taken back."))
