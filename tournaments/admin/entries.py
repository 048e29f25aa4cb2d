"""Making the field: entries, seeds, who is kept apart, and the sign-up link."""

from collections.abc import Mapping
from operator import itemgetter
from uuid import UUID

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.base.phrases import say
from games.base.refusals import Malformed
from tournaments import selectors, services
from tournaments.admin.check_in import CheckInPage
from tournaments.admin.pages import Context, as_id, shareable
from tournaments.clubs.selectors import alphabetical
from tournaments.presenters.query_string import asked_page
from tournaments.seasons.services.seeding import seed_by_results
from tournaments.services.locking import stale

# Django reads at most 1,000 fields of one form.
SHOWN = 400


class Entries(CheckInPage):
    template = tab = "entries"
    in_a_league = "teams"

    def context(self) -> Context:
        tournament, by_name = self.tournament, self.by_name()
        entrants = sorted(by_name, key=lambda entrant: (entrant.seed is None, entrant.seed or 0))
        page, key = asked_page(self.request, entrants, SHOWN), tournament.sign_up_key
        sign_up = key and shareable(services.sign_up_link(key))
        free = alphabetical(selectors.free_players(tournament))
        return {
            "page": page,
            "rows": [(e, self.request.POST.get(f"seed-{e.id}", e.seed or "")) for e in page],
            "can_seed": not selectors.published_rounds(tournament).exists(),
            "seen": self.seen(self._order()),
            "free": asked_page(self.request, free, SHOWN, "players"),
            "posted": self.request.POST,
            "ticked": self.request.POST.getlist("player") + self.request.POST.getlist("entry"),
            "by_name": by_name,
            "separations": selectors.separations(self.caller, tournament),
            "sign_up": sign_up,
            "sign_ups": selectors.sign_ups(self.caller, tournament),
        }

    def _order(self) -> list[UUID]:
        seeded = self.tournament.entries.exclude(seed=None).order_by("seed", "number")
        return list(seeded.values_list("id", flat=True))

    def _enter(self, new: list[services.NewEntry]) -> None:
        count = len(services.add_entries(self.caller, self.tournament, new))
        sentence = ngettext("Made %(count)s entry.", "Made %(count)s entries.", count)
        self.done(sentence % {"count": count})

    def do_enter(self) -> None:
        players = [as_id(player) for player in self.request.POST.getlist("player")]
        if not players:
            raise Malformed("nobody_chosen", say("Tick the players to enter."))
        if self.tournament.entry_size == 2:
            self._enter([services.NewEntry(players, team_name=self.field("team_name"))])
        else:
            self._enter([services.NewEntry([player]) for player in players])

    def do_enter_all(self) -> None:
        people = selectors.free_players(self.tournament).filter(bot="")
        self._enter([services.NewEntry([player.id]) for player in alphabetical(people)])

    def do_seed(self) -> None:
        now = dict(self.tournament.entries.values_list("id", "seed"))
        entry_of = {f"seed-{entry}": entry for entry in now}
        fields = [name for name in self.request.POST if name in entry_of]
        typed = [(entry_of[name], _read_seed(self.field(name))) for name in fields]
        # Of two who are given one seed, it goes to the one whose row did not show it already.
        rows = sorted(enumerate(typed, 1), key=lambda row: row[1][1] != row[0])
        self.mind_changes(self._order())
        self._reseed({entry: seed for _row, (entry, seed) in rows if seed != now[entry]})
        self.done(_("Saved."))

    def do_raise(self) -> None:
        """An entry without a seed becomes the last of those who have one."""
        entry, order = as_id(self.argument), self._order()
        self._reseed({entry: max(1, order.index(entry)) if entry in order else len(order) + 1})

    def do_lower(self) -> None:
        entry, order = as_id(self.argument), self._order()
        if entry not in order:
            raise stale(say("That entry has no seed now."))
        self._reseed({entry: None if entry == order[-1] else order.index(entry) + 2})

    def _reseed(self, moves: Mapping[UUID, int | None]) -> None:
        """Those who move go where they are told, the later first, and the others close up."""
        order = [entry for entry in self._order() if entry not in moves]
        placed = [(seed, entry) for entry, seed in moves.items() if seed]
        for seed, entry in sorted(placed, key=itemgetter(0)):
            order.insert(seed - 1, entry)
        services.set_seeds(self.caller, self.tournament, order)

    def do_seed_by_rating(self) -> None:
        if self._order():
            self.ask(_("Seed by rating"), _("This replaces the seeds that are set now."))
        services.seed_by_rating(self.caller, self.tournament)
        self.done(_("Seeded by rating. Entries with no rating follow by lot."))

    def do_seed_by_results(self) -> None:
        if self._order():
            self.ask(_("Seed by results"), _("This replaces the seeds that are set now."))
        seed_by_results(self.caller, self.tournament)
        self.done(_("Seeded by the ratings from results. Entries with none follow by lot."))

    def do_keep_apart(self) -> None:
        entries = [as_id(entry) for entry in self.request.POST.getlist("entry") if entry]
        kept = selectors.separations(self.caller, self.tournament).values()
        if set(entries) not in [{entrant.id for entrant in group} for group in kept]:
            services.keep_apart(self.caller, self.tournament, entries)

    def do_allow(self) -> None:
        services.allow_to_meet(self.caller, self.tournament, as_id(self.argument))

    def do_open_sign_up(self) -> None:
        services.open_sign_up(self.caller, self.tournament)

    def do_close_sign_up(self) -> None:
        services.close_sign_up(self.caller, self.tournament)


def _read_seed(text: str) -> int | None:
    if not (text := text.strip()):
        return None
    if not text.isdecimal() or len(text) > 7 or int(text) == 0:
        phrase = say("“%(text)s” is not a seed. Type 1 or more, or nothing.", text=text[:20])
        raise Malformed("bad_seed", phrase)
    return int(text)
