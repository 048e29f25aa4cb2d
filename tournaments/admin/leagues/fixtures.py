"""The secretary's week: the draft, the dates to strike out, and the cards that are not in."""

from collections.abc import Sequence
from datetime import date

from django.utils.translation import gettext as _

from games.wording import words
from tournaments import selectors
from tournaments.admin.control import Control
from tournaments.admin.leagues.scope import LeaguePage
from tournaments.admin.pages import Context, unreadable_form
from tournaments.formats import SKIP_DATES
from tournaments.models import Result, Round, Stage
from tournaments.presenters.leagues.listing import listing
from tournaments.selectors.leagues.attention import needing_attention
from tournaments.selectors.leagues.fixtures import Fixture, fixtures, season
from tournaments.selectors.leagues.nights import nights_to_choose
from tournaments.selectors.tournaments import draft_rounds
from tournaments.services.leagues.nights import strike_out


class Fixtures(LeaguePage, Control):
    template, tab = "leagues/fixtures", "control"

    def context(self) -> Context:
        tournament = self.tournament
        step = selectors.next_step(self.caller, tournament)
        draft, published = selectors.draft(self.caller, tournament), season(tournament)
        drafted = tournament.pairings.filter(round__status=Round.Status.DRAFT)
        shown = fixtures(tournament, drafted) if draft else published
        return listing(self.request, tournament, shown, whole=bool(draft)) | {
            "step": step.code,
            "advice": words(step.phrase),
            "draft": draft,
            "draft_notes": [words(note.phrase) for note in draft.notes] if draft else [],
            "attention": needing_attention(published),
            "dates": nights_to_choose(tournament, self._stage()),
            "to_take_back": self._to_take_back(published),
        }

    def _stage(self) -> Stage:
        drafted = draft_rounds(self.tournament).first()
        return drafted.stage if drafted else selectors.current_stage(self.tournament)

    def _to_take_back(self, published: Sequence[Fixture]) -> Round | None:
        """The latest round, unless its stage has a card. The service has the last word."""
        latest = selectors.published_rounds(self.tournament).last()
        own = (each for each in published if latest and each.stage == latest.stage.number)
        return (
            None if any(each.kind == Result.Kind.PLAYED or each.reports for each in own) else latest
        )

    def do_strike_out(self) -> None:
        self._save_dates()
        self.done(_("Saved."))

    def do_start(self) -> None:
        self._save_dates()
        super().do_start()

    def do_redraw(self) -> None:
        if not self._save_dates():
            super().do_redraw()

    def do_publish(self) -> str:
        if not self._save_dates():
            return super().do_publish()
        self.done(_("The dates are saved. Check the new draft, and publish it."))
        return self.request.path

    def _save_dates(self) -> bool:
        """Whether the ticks had changed, which draws any draft again."""
        stage, struck = self._stage(), self._days("struck")
        put_back, stored = self._days("shown") - struck, set(stage.plan[SKIP_DATES])
        if struck <= stored and put_back.isdisjoint(stored):
            return False
        strike_out(self.caller, stage, struck, put_back)
        return True

    def _days(self, field: str) -> set[date]:
        try:
            return set(map(date.fromisoformat, self.request.POST.getlist(field)))
        except ValueError:
            raise unreadable_form() from None
