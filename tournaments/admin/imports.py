"""Importing a list. The browser sends it twice, to preview and to confirm, so none is stored."""

from collections import Counter
from hashlib import sha256
from itertools import islice

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.base.phrases import say
from games.base.refusals import Conflict, Malformed
from tournaments import selectors, services
from tournaments.admin.pages import Context, Question, as_id, at, words
from tournaments.admin.scopes import ClubPage
from tournaments.clubs.lists import MAX_BYTES, MAX_ROWS, UnreadableList
from tournaments.clubs.services import imports
from tournaments.models import Tournament
from tournaments.services.locking import locked

SHOWN = 500


def _previewed() -> Conflict:
    """Not a fault: it keeps a preview from being remembered as a request that is done."""
    return Conflict("previewed", say("Confirm this first."))


class Import(ClubPage):
    template = "import"
    preview: Context | None = None
    problems: tuple[str, ...] = ()

    def context(self) -> Context:
        unfinished = self.club.tournaments.exclude(status=Tournament.Status.FINISHED)
        return {
            "tab": "player",
            "tournaments": unfinished.order_by("-created_at"),
            "chosen": self.request.POST.get("tournament", self.request.GET.get("tournament")),
            "pasted": self.field("pasted"),
            "preview": self.preview,
            "problems": self.problems,
            "inline": bool(self.preview or self.problems),
            "max_bytes": MAX_BYTES,
            "megabytes": MAX_BYTES // 2**20,
            "max_rows": MAX_ROWS,
        }

    def do_preview(self) -> None:
        self._preview(self._data())
        raise _previewed()

    def do_import(self) -> str:
        data = self._data()
        if sha256(data).hexdigest() != self.field("previewed"):
            self._preview(data)
            raise _previewed()
        if not self.field("tournament"):
            self._import(data)
            return f"{at('clubs_player_changelist')}?club={self.club.slug}"
        chosen = get_object_or_404(self.club.tournaments, id=as_id(self.field("tournament")))
        try:
            with locked(chosen.id) as tournament:
                self._enter(tournament, self._import(data))
        except Question:
            self._preview(data)  # it is asked in the form, since a dialog cannot resend a file
            raise
        return at("control", tournament.id)

    def _data(self) -> bytes:
        if file := self.request.FILES.get("file"):
            return bytes(file.read(MAX_BYTES + 1))
        if pasted := self.field("pasted").strip("\r\n"):
            return pasted.encode()
        raise Malformed("no_list", say("Choose a file, or paste the names."))

    def _preview(self, data: bytes) -> None:
        try:
            plan = imports.preview_import(self.caller, self.club, data)
        except UnreadableList as refusal:
            self.problems = tuple(map(words, islice(refusal.problems, SHOWN)))
            raise
        counts = Counter(row.status for row in plan.rows)
        self.preview = {
            "digest": sha256(data).hexdigest(),
            "counts": [(status, counts[status]) for status in imports.Status if counts[status]],
            "rows": plan.rows[:SHOWN],
            "more": len(plan.rows[SHOWN:]),
            "skipped": plan.skipped[:SHOWN],
            "players": len(plan.players),
        }

    def _import(self, data: bytes) -> imports.Import:
        done = imports.import_players(self.caller, self.club, data)
        count = len(done.having(imports.Status.NEW))
        sentence = ngettext("Added %(count)s new player.", "Added %(count)s new players.", count)
        self.done(sentence % {"count": count})
        return done

    def _enter(self, tournament: Tournament, done: imports.Import) -> None:
        """Fixed pairs are taken two by two, in the order of the list."""
        listed = [player.id for player in done.players]
        if len(listed) % tournament.entry_size:
            raise Malformed(
                "odd_list",
                say("Pairs are made two by two from the list, and its last player has no partner."),
            )
        new = list(map(services.NewEntry, selectors.still_to_enter(tournament, listed)))
        services.add_entries(self.caller, tournament, new)
        self.done(_("Everyone on the list is entered in %(name)s.") % {"name": tournament.name})
