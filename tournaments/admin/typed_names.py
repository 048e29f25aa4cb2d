"""Asks who a typed name is, before a slip of the fingers makes a second player of somebody."""

from collections.abc import Sequence
from uuid import UUID

from django.utils.translation import gettext as _

from games.wording import words
from tournaments import selectors
from tournaments.admin.pages import Option, as_id
from tournaments.admin.scopes import TournamentPage
from tournaments.clubs.models import Player
from tournaments.clubs.names import NameIndex, clean_name, label, name_key
from tournaments.clubs.selectors import named_twice, people_by_name
from tournaments.clubs.services.clubs import lock_club
from tournaments.clubs.services.players import add_player

NEW = "new"


def near_miss(name: str, alike: Sequence[Player]) -> str:
    sentence = _("The club has no %(name)s, but it has: %(others)s.")
    return sentence % {"name": label(name), "others": ", ".join(map(str, alike))}


class NamingPage(TournamentPage):
    def players_named(self, typed: Sequence[str], *, signing_up: bool = False) -> list[UUID]:
        """The player meant by each name, who is added to the club if there is none."""
        names = [clean_name(name) for name in typed]
        people = people_by_name(lock_club(self.tournament.club))
        chosen = []
        for position, name in enumerate(names):
            field = f"who-{position}"
            is_repeat = name_key(name) in map(name_key, names[:position])
            if is_repeat and len(people.named(name)) < 2:
                self._ask_who(field, words(named_twice(label(name)).phrase), [])
                chosen.append(NEW)
            else:
                chosen.append(self.field(field) or self._who(field, name, people, signing_up))
        return [
            add_player(self.caller, self.tournament.club, name).id if who == NEW else as_id(who)
            for name, who in zip(names, chosen, strict=True)
        ]

    def _who(self, field: str, name: str, people: NameIndex[Player], signing_up: bool) -> str:
        match people.named(name):
            case []:
                if alike := people.alike(name):
                    self._ask_who(field, near_miss(name, alike), alike)
            case [player] if self._is_here(player):
                sentence, offer = self.if_entered(player)
                offer = player.label if signing_up else offer
                options = [Option(field, str(player.id), offer)] if offer else []
                self.ask(_("Add as a new player"), sentence, options=options)
            case [player]:
                return str(player.id)
            case several:
                sentence = _("The club has several players called %(name)s. Which is this?")
                self._ask_who(field, sentence % {"name": label(name)}, several)
        return NEW

    def if_entered(self, player: Player) -> tuple[str, str]:
        """What to say of one who is playing already, and any button that goes on with them."""
        return _("%(name)s is entered already.") % {"name": player.label}, ""

    def _is_here(self, player: Player) -> bool:
        playing = selectors.playing_entries(self.tournament)
        return playing.filter(members__player=player).exists()

    def _ask_who(self, field: str, sentence: str, players: Sequence[Player]) -> None:
        """Choosing one of the players sets `field`. To agree is to say that it is someone new."""
        options = [Option(field, str(player.id), player.label) for player in players]
        self.ask(_("Add as a new player"), sentence, options=options)
