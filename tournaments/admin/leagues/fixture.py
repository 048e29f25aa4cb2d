"""One fixture: its cards, its result, and where and when it is."""

from django import forms
from django.http import Http404
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.admin.leagues.scope import LeaguePage
from tournaments.admin.pages import Context, as_number, at, date_and_time_picker, unreadable_form
from tournaments.admin.table import TablePage
from tournaments.models import Pairing
from tournaments.models.settings import MAX_VENUE
from tournaments.presenters.leagues.cards import shown_cards
from tournaments.selectors.leagues.fixtures import Move, fixture_of
from tournaments.services.leagues.moving import move_fixture


class MoveForm(forms.Form):
    starts_at = forms.DateTimeField(
        label=gettext_lazy("Date and time"),
        help_text=gettext_lazy("Empty: postponed, with no date yet."),
        widget=date_and_time_picker(),
        required=False,
    )
    venue = forms.CharField(
        label=gettext_lazy("Venue"),
        help_text=gettext_lazy("Empty: the home team's."),
        max_length=MAX_VENUE,
        required=False,
    )


class FixturePage(LeaguePage, TablePage):
    template = "leagues/fixture"

    def load(self) -> None:
        super().load()
        if self.pairing.status == Pairing.Status.UNUSED:
            raise Http404
        self.fixture = fixture_of(self.pairing)

    def context(self) -> Context:
        fixture, result = self.fixture, self.table.result
        return super().context() | {
            "fixture": fixture,
            "cards": shown_cards(fixture, [result] if result else fixture.reports),
            "move": self._move(),
            "requests": [
                (side, fixture.teams[side], move) for side, move in fixture.move_requests.items()
            ],
        }

    def _back(self) -> str:
        return at("fixtures", self.tournament.id)

    def _move(self) -> MoveForm:
        initial = {"starts_at": self.fixture.starts_at, "venue": self.fixture.venue}
        return self.form("move", MoveForm, initial=initial)

    def do_move(self) -> None:
        self._move_to(Move(**self.cleaned(self._move())))

    def do_postpone(self) -> None:
        self._move_to(Move(None, self.fixture.venue))

    def do_grant(self) -> None:
        asked = self.fixture.move_requests.get(as_number(self.argument))
        if asked is None:
            raise unreadable_form()
        self._move_to(asked)

    def _move_to(self, move: Move) -> None:
        move_fixture(self.caller, self.pairing, starts_at=move.starts_at, venue=move.venue)
        self.done(_("Moved.") if move.starts_at else _("Postponed."))
