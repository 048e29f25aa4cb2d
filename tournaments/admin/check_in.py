"""Check-in, walk-ins and sign-ups."""

from functools import partial

from django.db.models import Count, Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments import selectors, services
from tournaments.admin.pages import Context, as_id
from tournaments.admin.shown import Part
from tournaments.admin.typed_names import NamingPage
from tournaments.clubs.selectors import alphabetical, people_of
from tournaments.models import Play, Tournament
from tournaments.presenters.query_string import asked_page
from tournaments.selectors import Entrant

SHOWN = 400
SUGGESTED = 1000


class CheckInPage(NamingPage):
    def attendance(self, names: Part) -> Context:
        staying = self.tournament.entries.filter(withdrawn=False)
        counts = staying.aggregate(
            expected=Count("*"), here=Count("checked_in", filter=Q(checked_in=True))
        )
        here = counts["here"]
        table = selectors.entries_per_table(self.tournament)
        typed = self.request.POST.getlist("name") if self.verb == "arrive" else []
        return counts | {
            "part": names,
            **({} if names.is_unchanged else self._names()),
            "tables": here // table,
            "left_over": here % table if self.tournament.table_size == 2 else 0,
            "byes_apply": self._byes_apply(),
            "names": typed or [""] * self.tournament.entry_size,
            "sign_ups": selectors.sign_ups(self.caller, self.tournament),
        }

    def _names(self) -> Context:
        people = asked_page(self.request, self.by_name(), SHOWN, "people")
        return {"people": people, "suggestions": self.suggestions()}

    def by_name(self) -> list[Entrant]:
        return alphabetical(selectors.entrants(self.tournament))

    def _byes_apply(self) -> bool:
        stage = selectors.current_stage(self.tournament)
        is_over = self.tournament.status == Tournament.Status.FINISHED
        return not is_over and stage.number == 1 and stage.plan.takes_bye_volunteers

    def suggestions(self) -> list[str]:
        """The club's people who are not playing, as they can be typed."""
        playing = selectors.playing_entries(self.tournament)
        people = people_of(self.tournament.club)
        return alphabetical(map(str, people.exclude(entered__entry__in=playing)))[:SUGGESTED]

    def do_check_in(self) -> None:
        services.check_in(self.caller, self.tournament, [as_id(self.argument)])

    def do_check_out(self) -> None:
        services.check_in(self.caller, self.tournament, [as_id(self.argument)], present=False)

    def do_check_in_all(self) -> None:
        entries = self.tournament.entries.filter(withdrawn=False, checked_in=False)
        services.check_in(self.caller, self.tournament, list(entries.values_list("id", flat=True)))

    def do_arrive(self) -> None:
        """Check in whoever has this name, entering them first if need be."""
        players = self.players_named(self.request.POST.getlist("name"))
        arrival = services.arrive(self.caller, self.tournament, players)
        names = {"name": selectors.entrant(arrival.entry).name}
        if arrival.already_entered:
            self.done(_("Checked in %(name)s.") % names)
        else:
            self.done(_("Entered and checked in %(name)s.") % names)

    def do_fill(self) -> None:
        if self.tournament.play == Play.TABLE:
            sentence = _(
                "Whoever sits with a bot plays that match on a phone, not with real tiles."
            )
            self.ask(_("Fill up with bots"), sentence)
        count = len(services.fill_with_bots(self.caller, self.tournament))
        sentence = ngettext(
            "Entered %(count)s bot. A table with a bot is played online.",
            "Entered %(count)s bots. A table with a bot is played online.",
            count,
        )
        self.done(sentence % {"count": count})

    def do_approve(self) -> None:
        sign_up = as_id(self.argument)
        asking = partial(self.players_named, signing_up=True)
        arrival = services.approve_sign_up(self.caller, self.tournament, sign_up, identify=asking)
        names = {"name": selectors.entrant(arrival.entry).name}
        if arrival.already_entered:
            self.done(_("%(name)s is entered already.") % names)
        else:
            self.done(_("Entered %(who)s.") % {"who": names["name"]})

    def do_decline(self) -> None:
        services.decline_sign_up(self.caller, self.tournament, as_id(self.argument))
