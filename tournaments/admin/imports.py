"""Importing a list. The browser sends it twice, to preview and to confirm, so none is stored."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from itertools import islice

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.base.phrases import say
from games.base.refusals import Conflict, Malformed
from games.wording import words
from tournaments.admin.pages import (
    Context,
    Question,
    as_id,
    as_number,
    at,
    fingerprint,
    players_list,
    unreadable_form,
)
from tournaments.admin.scopes import ClubPage
from tournaments.clubs.lists import (
    MAX_BYTES,
    MAX_ROWS,
    Choice,
    Layout,
    Role,
    UnclearColumns,
    UnreadableList,
    read_list,
)
from tournaments.clubs.services import imports
from tournaments.models import Tournament
from tournaments.services.list_entries import enter_list, preview_list, read_entries

SHOWN = 500


def previewed() -> Conflict:
    """Not a fault: it keeps a preview from being remembered as a request that is done."""
    return Conflict("previewed", say("Confirm this first."))


class Import(ClubPage):
    template = "import"
    only_reads = ("preview",)
    preview: Context | None = None
    chooser: Context | None = None
    problems: tuple[str, ...] = ()

    def context(self) -> Context:
        unfinished = self.club.tournaments.exclude(status=Tournament.Status.FINISHED)
        return {
            "tab": "player",
            "tournaments": unfinished.order_by("-created_at"),
            "chosen": self.request.POST.get("tournament", self.request.GET.get("tournament")),
            "pasted": self.field("pasted"),
            "preview": self.preview,
            "chooser": self.chooser,
            "problems": self.problems,
            "absent": self.field("absent"),
            "inline": bool(self.preview or self.problems),
            "max_bytes": MAX_BYTES,
            "megabytes": MAX_BYTES // 2**20,
            "max_rows": MAX_ROWS,
        }

    def prepare(self) -> None:
        self.data, tournament = self._data(), self._tournament()
        with self._reading(self.data) as choice:
            if tournament:
                self.listed = read_entries(self.caller, tournament, self.data, choice)
            else:
                self.listed = read_list(self.data, choice)
        if self.verb == "import" and self._digest(self.data) != self.field("previewed"):
            self.do_preview()

    def do_preview(self) -> None:
        self._preview()
        raise previewed()

    def do_import(self) -> str:
        try:
            with self._reading(self.data):
                if tournament := self._tournament():
                    return self._enter(tournament)
                self._report(imports.import_list(self.caller, self.club, self.listed))
        except Question:
            self._preview()  # it is asked in the form, since a dialog cannot resend a file
            raise
        return players_list(self.club)

    def _data(self) -> bytes:
        if file := self.request.FILES.get("file"):
            return bytes(file.read(MAX_BYTES + 1))
        if pasted := self.field("pasted").strip("\r\n"):
            return pasted.encode()
        raise Malformed("no_list", say("Choose a file, or paste the names."))

    def _tournament(self) -> Tournament | None:
        chosen = self.field("tournament")
        return get_object_or_404(self.club.tournaments, id=as_id(chosen)) if chosen else None

    def _choice(self, data: bytes) -> Choice | None:
        """The columns in the form, if they are this file's and no longer what was guessed."""
        if self.field("columns_of") != sha256(data).hexdigest():
            return None
        typed = self.request.POST.getlist("column")
        if not set(typed) <= {"", *Role}:
            raise unreadable_form()
        roles = [Role(role) if role else None for role in typed]
        choice = Choice(roles, as_number(self.field("first_row") or "1"))
        return None if fingerprint(choice) == self.field("guessed") else choice

    def _digest(self, data: bytes) -> str:
        """Of all that decides how the list is read, so that what is imported was previewed."""
        return fingerprint((sha256(data).hexdigest(), self._choice(data), self.field("tournament")))

    @contextmanager
    def _reading(self, data: bytes) -> Iterator[Choice | None]:
        """Show the faults of a list that is refused, and its columns to choose from."""
        try:
            yield self._choice(data)
        except UnreadableList as refusal:
            self.problems = tuple(map(words, islice(refusal.problems, SHOWN)))
            if refusal.layout:
                self._offer(data, refusal.layout, is_needed=isinstance(refusal, UnclearColumns))
            raise

    def _offer(self, data: bytes, layout: Layout, *, is_needed: bool = False) -> None:
        is_chosen = self._choice(data) is not None
        shown = Choice([column.role for column in layout.columns], layout.first_row)
        self.chooser = {
            "layout": layout,
            "roles": [(role.value, words(role.label)) for role in Role],
            "file": sha256(data).hexdigest(),
            "guessed": self.field("guessed") if is_chosen else fingerprint(shown),
            "is_needed": is_needed,
        }

    def _preview(self) -> None:
        data, tournament, entries = self.data, self._tournament(), None
        with self._reading(data):
            if tournament:
                entries = preview_list(self.caller, tournament, self.listed)
                plan = entries.imported
            else:
                plan = imports.plan_import(self.club, self.listed)
        self._offer(data, plan.listed.layout)
        counts = Counter(row.status for row in plan.rows)
        planned = entries.planned if entries else []
        is_league = bool(tournament and tournament.is_league)
        is_late = tournament and tournament.has_started and not is_league
        self.preview = {
            "digest": self._digest(data),
            "counts": [(status, counts[status]) for status in imports.Status if counts[status]],
            "rows": plan.rows[:SHOWN],
            "more": len(plan.rows[SHOWN:]),
            "skipped": plan.listed.skipped[:SHOWN],
            "warnings": list(map(words, plan.listed.warnings[:SHOWN])),
            "ignored": ", ".join(plan.listed.layout.ignored),
            "players": len(plan.players),
            "pairs": [entry for entry in planned if is_league or len(entry.players) == 2][:SHOWN],
            "are_squads": is_league,
            "two_by_two": plan.listed.two_by_two,
            "latecomers": len(planned) if is_late else 0,
        }

    def _report(self, done: imports.Import) -> None:
        count = len(done.having(imports.Status.NEW))
        sentence = ngettext("Added %(count)s new player.", "Added %(count)s new players.", count)
        self.done(sentence % {"count": count})

    def _enter(self, tournament: Tournament) -> str:
        checked_in = False if self.field("absent") else None
        done = enter_list(self.caller, tournament, self.listed, checked_in=checked_in)
        self._report(done.imported)
        self.done(_("Everyone on the list is entered in %(name)s.") % {"name": tournament.name})
        if done.made and done.checked_in and tournament.has_started:
            self.done(_("The new entries are checked in, and play from the next round."))
        return at("control", tournament.id)
