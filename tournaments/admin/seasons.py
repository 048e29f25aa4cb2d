"""A club's seasons, and its export."""

from typing import Any

from django import forms
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.base.refusals import Refusal
from games.wording import words
from tournaments import selectors
from tournaments.admin.pages import Context, at, values_of
from tournaments.admin.scopes import ClubPage
from tournaments.clubs.names import MAX_NAME
from tournaments.presenters.downloads import download
from tournaments.presenters.query_string import asked_page
from tournaments.seasons.models import Season
from tournaments.seasons.presenters.exports import export_club
from tournaments.seasons.selectors.seasons import seasons_of
from tournaments.seasons.services import seasons
from tournaments.standings import MAX_SCORE

SHOWN = 10


class PlacePointsField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[int]:
        try:
            return seasons.typed_points(super().clean(value))
        except Refusal as refusal:
            raise forms.ValidationError(words(refusal.phrase)) from refusal


class SeasonForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Name"), max_length=MAX_NAME)
    points = forms.ChoiceField(label=gettext_lazy("Points"), choices=Season.Points.choices)
    place_points = PlacePointsField(
        label=gettext_lazy("Points for each place"),
        help_text=gettext_lazy("For points by place: first, second and so on, as in 10, 8, 6, 5."),
        max_length=6 * seasons.MAX_PLACES,
        required=False,
    )
    attendance_points = forms.IntegerField(
        label=gettext_lazy("Points for taking part"), min_value=0, max_value=MAX_SCORE, initial=0
    )
    best = forms.IntegerField(
        label=gettext_lazy("Events that count"),
        help_text=gettext_lazy("Only so many of each player's best. Empty: all of them."),
        min_value=1,
        max_value=seasons.MAX_BEST,
        required=False,
    )


class Seasons(ClubPage):
    template = "seasons"

    def context(self) -> Context:
        events = Count("tournaments", filter=Q(tournaments__deleted=False))
        found = seasons_of(self.club).annotate(events=events)
        return {"tab": "seasons", "seasons": found, "form": self.form("add", SeasonForm)}

    def do_add(self) -> None:
        values = self.cleaned(self.form("add", SeasonForm))
        if self.club.seasons.filter(name=values["name"]).exists():
            self.ask(_("Add another"), _("The club already has a season called %(name)s.") % values)
        seasons.add_season(self.caller, self.club, **values)
        self.done(_("Added %(name)s. Choose it in a tournament's settings.") % values)


class SeasonPage(ClubPage):
    template = "season"

    def load(self) -> None:
        super().load()
        self.season = get_object_or_404(self.club.seasons, id=self.kwargs["season_id"])

    def context(self) -> Context:
        events = selectors.latest_first(self.season.tournaments.select_related("club"))
        return {
            "tab": "seasons",
            "season": self.season,
            "form": self._form(),
            "seen": self.seen(self._values()),
            "page": asked_page(self.request, events),
            "unplaced": selectors.latest_first(self.club.tournaments.filter(season=None))[:SHOWN],
        }

    def _values(self) -> Context:
        return values_of(self.season, SeasonForm)

    def _form(self) -> SeasonForm:
        return self.form("save", SeasonForm, initial=self._values())

    def do_save(self) -> None:
        values = self.cleaned(self._form())
        self.mind_changes(self._values())
        seasons.change_season(self.caller, self.season, **values)
        self.done(_("Saved."))

    def do_delete(self) -> str:
        seasons.delete_season(self.caller, self.season)
        self.done(_("Deleted %(name)s.") % {"name": self.season.name})
        return at("seasons", self.club.slug)


class ExportClub(ClubPage):
    def get(self, request: HttpRequest) -> HttpResponse:
        return download(export_club(self.caller, self.club))
