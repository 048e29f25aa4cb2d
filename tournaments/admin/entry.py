"""One entry: going home, substitutes, penalties, and its rounds so far."""

from uuid import UUID

from django import forms
from django.db.models import Q
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.wording import words
from tournaments import selectors, services
from tournaments.admin import scores
from tournaments.admin.check_in import CheckInPage
from tournaments.admin.pages import Context, as_id, at, values_of
from tournaments.clubs.models import Player
from tournaments.clubs.names import MAX_NAME
from tournaments.clubs.selectors import get_player
from tournaments.models import Pairing, Penalty, Round
from tournaments.models.log import MAX_REMARK
from tournaments.presenters.regions import has_decimal_comma
from tournaments.presenters.standings import reason_for
from tournaments.selectors.entries import can_annul
from tournaments.selectors.pairings import lost_by_leaving, open_tables_of, stand_ins
from tournaments.selectors.sanctions import sanction, sanction_of


class DetailsForm(forms.Form):
    team_name = forms.CharField(
        label=gettext_lazy("Team name"),
        help_text=gettext_lazy("Shown instead of the players' names."),
        max_length=MAX_NAME,
        required=False,
    )
    represents = forms.CharField(
        label=gettext_lazy("Represents"),
        help_text=gettext_lazy("A team, club or country. Draws keep its entries apart."),
        max_length=MAX_NAME,
        required=False,
    )
    seed = forms.IntegerField(label=gettext_lazy("Seed"), min_value=1, required=False)


class RoundField(forms.ModelChoiceField[Round]):
    def label_from_instance(self, round: Round) -> str:
        values = {"stage": round.stage.number, "round": round.number}
        if round.stage.number > 1:
            return _("Stage %(stage)s, round %(round)s") % values
        return _("Round %(round)s") % values


class PenaltyForm(forms.Form):
    points = forms.IntegerField(label=gettext_lazy("Points"), min_value=0, required=False)
    league_points = forms.IntegerField(
        label=gettext_lazy("League points to deduct"), min_value=0, required=False
    )
    card = forms.ChoiceField(
        label=gettext_lazy("Card"), choices=[("", "—"), *Penalty.Card.choices], required=False
    )
    round = RoundField(None, label=gettext_lazy("Round"), empty_label=None)
    reason = forms.CharField(label=gettext_lazy("Reason"), max_length=MAX_REMARK)

    def clean(self) -> None:
        values = self.cleaned_data
        values |= {name: values.get(name) or 0 for name in ("points", "league_points")}
        if not (values["points"] or values["league_points"] or values.get("card") or self.errors):
            self.add_error("points", _("Give points, a card, or both."))


class DisqualificationForm(forms.Form):
    reason = forms.CharField(label=gettext_lazy("Reason"), max_length=MAX_REMARK)


class SubstituteForm(forms.Form):
    leaving = forms.TypedChoiceField(label=gettext_lazy("Who leaves"), coerce=as_id)
    coming = forms.CharField(
        label=gettext_lazy("Who comes in"),
        help_text=gettext_lazy("A player of the club, or a new name."),
        max_length=MAX_NAME,
        widget=forms.TextInput({"list": "suggestions", "autocomplete": "off"}),
    )


class EntryPage(CheckInPage):
    template = "entry"

    def load(self) -> None:
        super().load()
        self.entry = get_object_or_404(self.tournament.entries, id=self.kwargs["entry_id"])
        self.entrant = selectors.entrant(self.entry)

    def context(self) -> Context:
        pairings = selectors.published_pairings(self.tournament)
        own = selectors.tables(pairings.of_entry(self.entry.id))
        rows = selectors.standings(self.tournament) if own else []
        standing = next((row for row in rows if row.entry.id == self.entry.id), None)
        given = selectors.penalties(self.caller, self.tournament).filter(entry=self.entry)
        return {
            "tab": "entries",
            "entry": self.entrant,
            "tables": [(table, table.result and scores.summary(table.result)) for table in own],
            "standing": standing,
            "why": reason_for(standing, has_decimal_comma(self.tournament.club)),
            "penalties": [(each, words(sanction_of(each))) for each in given],
            "can_annul": own and not self.entry.annulled and can_annul(self.entry),
            "offers_bye": self._has_byes_to_give(),
            "disqualification": self._disqualification(),
            "details": self._details(),
            "seen": self.seen(self._values()),
            "penalty": self._penalty(),
            "substitute": self._substitute(),
            "suggestions": self.suggestions(),
        }

    def _has_byes_to_give(self) -> bool:
        current = selectors.current_stage(self.tournament)
        to_come = self.tournament.stages.filter(number__gte=current.number)
        return any(stage.plan.takes_bye_volunteers for stage in to_come)

    def _values(self) -> Context:
        return values_of(self.entry, DetailsForm)

    def _details(self) -> DetailsForm:
        return self.form("save", DetailsForm, initial=self._values())

    def _penalty(self) -> PenaltyForm:
        current = selectors.current_round(self.tournament)
        form = self.form("penalise", PenaltyForm, initial={"round": current})
        rounds = selectors.published_rounds(self.tournament)
        form.fields["round"].queryset = rounds  # type: ignore[attr-defined]
        if self.tournament.scoring.league_points is None:
            form.fields.pop("league_points", None)
        elif self.tournament.is_league:  # where a team's “points” are its league points
            form.fields["points"].label = _("Boards to deduct")
            form.order_fields(["league_points"])
        return form

    def _disqualification(self) -> DisqualificationForm:
        return self.form("disqualify", DisqualificationForm, prefix="disqualify")

    def _substitute(self) -> SubstituteForm:
        form = self.form("substitute", SubstituteForm)
        players = [(str(player.id), player.name) for player in self.entrant.players]
        form.fields["leaving"].choices = players  # type: ignore[attr-defined]
        return form

    def _back(self, sentence: str) -> str:
        self.done(sentence % {"name": self.entrant.name})
        return at("control", self.tournament.id)

    def do_save(self) -> None:
        values = self.cleaned(self._details())
        self.mind_changes(self._values())
        services.change_entry(self.caller, self.entry, **values)
        self.done(_("Saved."))

    def do_withdraw(self) -> str:
        if lost_by_leaving(self.entry).exists():
            sentence = _("%(name)s forfeits the matches that are still to be played.")
            self.ask(_("Withdraw"), sentence % {"name": self.entrant.name})
        services.withdraw_entry(self.caller, self.entry)
        return self._back(_("%(name)s has withdrawn, and keeps the results so far."))

    def do_annul(self) -> str:
        sentence = _(
            "%(name)s leaves the standings, and its matches, played or not, count for nobody."
        )
        self.ask(_("Withdraw and annul"), sentence % {"name": self.entrant.name})
        services.withdraw_entry(self.caller, self.entry, annul=True)
        return self._back(_("%(name)s has withdrawn, and its results are annulled."))

    def do_disqualify(self) -> str:
        reason = self.cleaned(self._disqualification())["reason"]
        sentence = _("%(name)s is placed last, and plays no more.")
        self.ask(_("Disqualify"), sentence % {"name": self.entrant.name})
        services.disqualify_entry(self.caller, self.entry, reason)
        return self._back(_("%(name)s is disqualified."))

    def do_reinstate(self) -> str:
        services.reinstate_entry(self.caller, self.entry)
        return self._back(_("%(name)s is back in the tournament."))

    def do_remove(self) -> str:
        services.remove_entry(self.caller, self.entry)
        return self._back(_("%(name)s is no longer entered."))

    def do_bye(self) -> None:
        services.offer_bye(self.caller, self.entry, wanted=self.argument == "yes")

    def do_penalise(self) -> None:
        values = self.cleaned(self._penalty())
        parts = {name: values[name] for name in ("points", "league_points", "card")}
        given = self.entry.penalties.filter(revoked=False, **parts)
        named = {"sanction": words(sanction(**parts))}
        if given.filter(stage=values["round"].stage, round=values["round"].number).exists():
            sentence = _("This entry already has %(sanction)s in that round.")
            self.ask(_("Give another"), sentence % named)
        services.give_penalty(self.caller, self.entry, **values)
        self.done(_("Gave %(sanction)s.") % named)

    def do_revoke(self) -> None:
        services.revoke_penalty(self.caller, self.tournament, as_id(self.argument))

    def if_entered(self, player: Player) -> tuple[str, str]:
        if self._table_for(player.id) is None:
            return super().if_entered(player)
        names = {"name": player.label, "absentee": self.entrant.name}
        sentence = _("%(name)s has a bye, and can take the seat. %(absentee)s then forfeits.")
        return sentence % names, _("Give %(name)s the seat") % names

    def _table_for(self, player_id: UUID) -> Pairing | None:
        """This entry's open table, if the player has a bye and could stand in there."""
        tables = [] if self.tournament.is_league else open_tables_of(self.entry)
        theirs = Q(entry__members__player=player_id)
        return next((each for each in tables if stand_ins(each).filter(theirs).exists()), None)

    def do_substitute(self) -> str | None:
        values = self.cleaned(self._substitute())
        (coming,) = self.players_named([values["coming"]])
        if (pairing := self._table_for(coming)) and (
            resting := selectors.entry_of(self.tournament, coming)
        ):
            services.take_seat(self.caller, pairing, self.entry.id, resting.id)
            names = {"who": self.entrant.name, "other": selectors.entrant(resting).name}
            self.done(_("%(other)s takes the seat of %(who)s.") % names)
            return at("control", self.tournament.id)
        self._put_in(values["leaving"], coming)
        return None

    def _put_in(self, leaving: UUID, coming: UUID) -> None:
        own = selectors.idle_entry(self.tournament, coming)
        if own and own != self.entry and self.tournament.entry_size > 1:
            sentence = _("The pair %(name)s has not checked in, and its entry will be removed.")
            self.ask(_("Put in the substitute"), sentence % {"name": selectors.entrant(own).name})
        services.substitute(self.caller, self.entry, leaving, coming)
        name = get_player(self.caller, coming).label
        self.done(_("%(name)s takes over the place and its results.") % {"name": name})
