"""A league's teams, and one team with its squad."""

from django import forms
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.base.phrases import say
from games.base.refusals import Malformed, require_range
from tournaments import selectors, services
from tournaments.admin.leagues.scope import LeaguePage
from tournaments.admin.pages import Context, as_id, at, values_of
from tournaments.admin.typed_names import NamingPage
from tournaments.clubs.models import Player
from tournaments.clubs.names import MAX_NAME, label
from tournaments.models.settings import MAX_VENUE
from tournaments.selectors.entries import has_been_drawn
from tournaments.services.leagues.squads import MAX_DIVISIONS, MAX_SQUAD
from tournaments.services.leagues.team_lists import enter_teams
from tournaments.services.leagues.teams import change_team, move_into_squad, squad_of


class Teams(LeaguePage):
    template, tab = "leagues/teams", "entries"

    def context(self) -> Context:
        teams = sorted(selectors.entrants(self.tournament), key=lambda t: (t.group, t.name))
        return {
            "teams": teams,
            "pasted": self.field("pasted"),
        }

    def do_paste(self) -> None:
        count = enter_teams(self.caller, self.tournament, self.field("pasted").encode())
        sentence = ngettext("Added %(count)s team.", "Added %(count)s teams.", count)
        self.done(sentence % {"count": count} if count else _("Saved."))


class TeamForm(forms.Form):
    team_name = forms.CharField(label=gettext_lazy("Team name"), max_length=MAX_NAME)
    venue = forms.CharField(
        label=gettext_lazy("Venue"),
        help_text=gettext_lazy("Spell it the same for teams that share it."),
        max_length=MAX_VENUE,
        required=False,
    )
    group = forms.IntegerField(label=gettext_lazy("Division"), min_value=1, max_value=MAX_DIVISIONS)


class TeamPage(LeaguePage, NamingPage):
    template, tab = "leagues/team", "entries"

    def load(self) -> None:
        super().load()
        self.entry = get_object_or_404(self.tournament.entries, id=self.kwargs["entry_id"])

    def context(self) -> Context:
        return {
            "team": selectors.entrant(self.entry),
            "details": self._details(),
            "seen": self.seen(self._values()),
            "names": self.field("names"),
            "is_drawn": has_been_drawn(self.entry),
        }

    def _values(self) -> Context:
        return values_of(self.entry, TeamForm)

    def _details(self) -> TeamForm:
        return self.form("save", TeamForm, initial=self._values())

    def do_save(self) -> None:
        values = self.cleaned(self._details())
        self.mind_changes(self._values())
        if (name := values.pop("team_name")) != self.entry.team_name:
            services.change_entry(self.caller, self.entry, seed=self.entry.seed, team_name=name)
        change_team(self.caller, self.entry, **values)
        self.done(_("Saved."))

    def do_add(self) -> None:
        names = [line for line in self.field("names").splitlines() if line.strip()]
        if not names:
            raise Malformed("no_list", say("Type the players' names, one to a line."))
        require_range(say("The number of lines"), len(names), 1, MAX_SQUAD)
        move_into_squad(self.caller, self.entry, self.players_named(names))

    def if_entered(self, player: Player) -> tuple[str, str]:
        team = selectors.entry_of(self.tournament, player.id)
        if team is None or team == self.entry:
            return super().if_entered(player)
        names = {"name": player.label, "team": label(team.team_name)}
        if team.captain_id == player.id:
            question = _("%(name)s is the captain of %(team)s, which would then have none.")
        else:
            question = _("%(name)s plays for %(team)s already.")
        return question % names, _("Move %(name)s here") % names

    def do_drop(self) -> None:
        staying = [each for each in squad_of(self.entry) if each != as_id(self.argument)]
        change_team(self.caller, self.entry, players=staying)

    def do_captain(self) -> None:
        change_team(self.caller, self.entry, captain=as_id(self.argument))

    def do_remove(self) -> str:
        services.remove_entry(self.caller, self.entry)
        return at("teams", self.tournament.id)
