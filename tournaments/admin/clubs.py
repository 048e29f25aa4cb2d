"""Founding a club, its settings and its organisers."""

from contextlib import AbstractContextManager, nullcontext

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.admin.pages import AdminPage, Context, as_id, at, shareable, values_of
from tournaments.admin.scopes import ClubPage
from tournaments.clubs.names import MAX_NAME
from tournaments.clubs.selectors import club_log, organised_clubs
from tournaments.clubs.services import clubs
from tournaments.clubs.services.invitations import invite_organiser
from tournaments.clubs.time_zones import DEFAULT_ZONE, zone_names
from tournaments.offers.selectors import get_offer, open_offers
from tournaments.offers.services import cancel_offer
from tournaments.presenters.query_string import asked_page


class ClubForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Name of the club"), max_length=MAX_NAME)
    time_zone = forms.ChoiceField(
        label=gettext_lazy("Time zone"),
        help_text=gettext_lazy("Dates and times are shown as they are there."),
        choices=lambda: [(name, name.replace("_", " ")) for name in zone_names()],
        initial=DEFAULT_ZONE,
    )
    private = forms.BooleanField(
        label=gettext_lazy("Private"),
        help_text=gettext_lazy("Only its players and organisers can see its tournaments."),
        required=False,
    )


class ClubSettingsForm(ClubForm):
    ratings = forms.BooleanField(
        label=gettext_lazy("Show ratings"),
        help_text=gettext_lazy("They are worked out from the club's results."),
        required=False,
    )
    archived = forms.BooleanField(
        label=gettext_lazy("Archived"),
        help_text=gettext_lazy("It keeps its history, and takes no new players or tournaments."),
        required=False,
    )


class NewClub(AdminPage):
    template = "new_club"

    def context(self) -> Context:
        is_first = not organised_clubs(self.caller).exists()
        return {"form": self.form("save", ClubForm), "is_first": is_first}

    def do_save(self) -> str:
        values = self.cleaned(self.form("save", ClubForm))
        if organised_clubs(self.caller).filter(name=values["name"]).exists():
            self.ask(_("Add another"), _("You already organise a club called %(name)s.") % values)
        clubs.add_club(self.caller, **values)
        return at("index")


class ClubSettings(ClubPage):
    template = "club"

    def lock(self) -> AbstractContextManager[object]:
        clubs.lock_club(self.club)  # until the action's transaction ends
        return nullcontext()

    def context(self) -> Context:
        return {
            "tab": "settings",
            "form": self._form(),
            "seen": self.seen(self._values()),
            "organisers": self.club.memberships.select_related("user").order_by("created_at"),
            "offers": open_offers(self.caller, self.club),
            "page": asked_page(self.request, club_log(self.caller, self.club).reverse(), 50),
        }

    def _values(self) -> Context:
        return values_of(self.club, ClubSettingsForm)

    def _form(self) -> ClubSettingsForm:
        return self.form("save", ClubSettingsForm, initial=self._values())

    def do_save(self) -> None:
        values = self.cleaned(self._form())
        self.mind_changes(self._values())
        clubs.change_club(self.caller, self.club, **values)
        self.done(_("Saved."))

    def do_invite(self) -> None:
        self.revealed = shareable(invite_organiser(self.caller, self.club))

    def do_cancel_offer(self) -> None:
        cancel_offer(self.caller, get_offer(self.caller, as_id(self.argument)))

    def do_remove(self) -> str | None:
        membership = self.club.memberships.filter(user=as_id(self.argument)).first()
        if membership is None:
            return None
        user, names = membership.user, {"name": membership.user.username, "club": self.club.name}
        self.ask(_("Remove"), _("%(name)s will no longer organise %(club)s.") % names)
        clubs.remove_organiser(self.caller, self.club, user)
        return at("index") if user == self.caller.user else None
