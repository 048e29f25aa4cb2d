"""Check-in, walk-ins and sign-ups."""

from collections.abc import Sequence

from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from tournaments import selectors, services
from tournaments.admin.pages import Context, as_id
from tournaments.admin.scopes import TournamentPage
from tournaments.clubs.lists.matching import name_key
from tournaments.clubs.names import clean_name, sort_key
from tournaments.models import Tournament
from tournaments.presenters.query_string import asked_page
from tournaments.selectors import Entrant
from tournaments.services.entries import current_entry

SHOWN = 400
SUGGESTED = 1000


class CheckInPage(TournamentPage):
    def attendance(self) -> Context:
        entrants = self.by_name()
        staying = [entrant for entrant in entrants if not entrant.withdrawn]
        here = sum(entrant.checked_in for entrant in staying)
        table = selectors.entries_per_table(self.tournament)
        typed = self.request.POST.getlist("name") if self.verb == "arrive" else []
        return {
            "people": asked_page(self.request, entrants, SHOWN, "people"),
            "here": here,
            "expected": len(staying),
            "tables": here // table,
            "left_over": here % table if self.tournament.table_size == 2 else 0,
            "byes_apply": self._byes_apply(),
            "suggestions": self.suggestions(
                [entrant for entrant in entrants if entrant.is_playing]
            ),
            "names": typed or [""] * self.tournament.entry_size,
            "sign_ups": selectors.sign_ups(self.caller, self.tournament),
        }

    def by_name(self) -> list[Entrant]:
        entrants, language = selectors.entrants(self.tournament), get_language()
        return sorted(entrants, key=lambda entrant: sort_key(entrant.name, language))

    def _byes_apply(self) -> bool:
        stage = selectors.current_stage(self.tournament)
        is_over = self.tournament.status == Tournament.Status.FINISHED
        return not is_over and stage.number == 1 and stage.plan.takes_bye_volunteers

    def suggestions(self, besides: Sequence[Entrant]) -> list[str]:
        taken = {player.name for entrant in besides for player in entrant.players}
        return [name for name in self._club_names() if name not in taken][:SUGGESTED]

    def _club_names(self) -> list[str]:
        people = self.tournament.club.players.filter(bot="", anonymised=False)
        return list(people.values_list("name", flat=True))

    def do_check_in(self) -> None:
        services.check_in(self.caller, self.tournament, [as_id(self.argument)])

    def do_check_out(self) -> None:
        services.check_in(self.caller, self.tournament, [as_id(self.argument)], present=False)

    def do_check_in_all(self) -> None:
        entries = self.tournament.entries.filter(withdrawn=False, checked_in=False)
        services.check_in(self.caller, self.tournament, list(entries.values_list("id", flat=True)))

    def do_arrive(self) -> None:
        """Check in whoever has this name, entering them first if need be."""
        names = [clean_name(name) for name in self.request.POST.getlist("name")]
        keys = set(map(name_key, names))
        known = [e for e in selectors.entrants(self.tournament) if keys == _keys_of(e)]
        if awaited := next((entrant for entrant in known if not entrant.is_playing), None):
            services.reinstate_entry(self.caller, current_entry(self.tournament, awaited.id))
            services.check_in(self.caller, self.tournament, [awaited.id])
            return self.done(_("Checked in %(name)s.") % {"name": awaited.name})
        entry = services.add_walk_in(self.caller, self.tournament, self.as_the_club_has(names))
        name = selectors.entrant(entry).name
        return self.done(_("Entered and checked in %(name)s.") % {"name": name})

    def as_the_club_has(self, typed: Sequence[str]) -> list[str]:
        """Ask before a slip of the fingers makes a second player of somebody."""
        club = {name_key(name): name for name in self._club_names()}
        entered = set().union(*map(_keys_of, selectors.entrants(self.tournament)))
        doubts = []
        for name in typed:
            key = name_key(name)
            alike = [known for other, known in club.items() if key in other][:5]
            if key in entered:
                doubts.append(_("%(name)s is entered already.") % {"name": name})
            elif alike and key not in club:
                sentence = _("The club has no %(name)s, but it has: %(others)s.")
                doubts.append(sentence % {"name": name, "others": ", ".join(alike)})
        self.ask(_("Add as a new player"), *doubts)
        return [club.get(name_key(name), name) for name in typed]

    def do_fill(self) -> None:
        count = len(services.fill_with_bots(self.caller, self.tournament))
        sentence = ngettext(
            "Entered %(count)s bot. A table with a bot is played online.",
            "Entered %(count)s bots. A table with a bot is played online.",
            count,
        )
        self.done(sentence % {"count": count})

    def do_approve(self) -> None:
        sign_up = as_id(self.argument)
        waiting = selectors.sign_ups(self.caller, self.tournament).filter(id=sign_up).first()
        entered = set().union(*map(_keys_of, selectors.entrants(self.tournament)))
        twice = [name for name in (waiting.names if waiting else ()) if name_key(name) in entered]
        doubts = [_("%(name)s is entered already.") % {"name": name} for name in twice]
        self.ask(_("Add as a new player"), *doubts)
        services.approve_sign_up(self.caller, self.tournament, sign_up)

    def do_decline(self) -> None:
        services.decline_sign_up(self.caller, self.tournament, as_id(self.argument))


def _keys_of(entrant: Entrant) -> set[str]:
    return {name_key(player.name) for player in entrant.players}
