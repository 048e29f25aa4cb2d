"""Playing a bot now, and the matches that a player has played."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from django import forms
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from games.base.refusals import Refusal
from games.engine import PRESETS, load_rules, resolve_rules
from games.models import Match, Status
from games.wording import words
from tournaments.accounts.callers import Caller
from tournaments.accounts.receipts import Attempt, once
from tournaments.clubs.models import Bot, Player
from tournaments.matches.selectors import Holder, SeatedMatch, latest_played, own_live_matches
from tournaments.matches.services.seating import play_bots
from tournaments.presenters.game_chooser import game_field
from tournaments.presenters.rulebook import game_title
from tournaments.presenters.sittings import Badge, outcome, own_first
from tournaments.selectors.entries import Person

STRENGTHS = [
    (Bot.RANDOM, _("Easy")),
    (Bot.GREEDY, _("Medium")),
    (Bot.EXPERT, _("Hard")),
    (Bot.MASTER, _("Master")),
]


class BotForm(forms.Form):
    key = forms.CharField(max_length=64)
    strength = forms.ChoiceField(
        label=_("Strength"),
        choices=STRENGTHS,
        initial=Bot.GREEDY,
        help_text=_(
            "Master knows Block, Draw, All Fives, Fives and Threes and Partnership. In other games "
            "it plays as Hard."
        ),
    )

    def __init__(self, players: Sequence[Player], data: Any = None) -> None:
        super().__init__(data, label_suffix="")
        self.fields["player"] = forms.ChoiceField(choices=[(each.id, each) for each in players])
        self.fields["game"] = game_field(PRESETS.values(), "draw")

    def start(self, caller: Caller) -> str | None:
        """The new match's id, or None with the reason among the errors."""
        if not self.is_valid():
            return None
        attempt = Attempt.of(caller, "/".join(self.cleaned_data.values()), None)
        try:
            return once(attempt, lambda: str(self._deal(caller).id))
        except Refusal as refusal:
            self.add_error(None, words(refusal.phrase))
            return None

    def _deal(self, caller: Caller) -> Match:
        chosen = self.cleaned_data
        rules = {"preset": chosen["game"]}
        seats = resolve_rules(rules).usual_seats
        return play_bots(caller, chosen["player"], rules, chosen["strength"], seats)


def usual_choices() -> str:
    """The form's games and strengths, which are the same on every phone until one is sent."""
    return _drawn_choices(get_language(), tuple(PRESETS))


@cache
def _drawn_choices(language: str, games: tuple[str, ...]) -> str:
    return render_to_string("web/_bot_choices.html", {"bots": BotForm([])})


@dataclass(frozen=True, slots=True)
class Played:
    """An online match as one of its players sees it. Their own score comes first."""

    match: Match
    game: str
    opponents: list[Person]
    scores: list[int]
    outcome: Badge
    in_turn: Holder | None
    is_own_turn: bool


def live_matches(caller: Caller) -> list[Played]:
    """Those that wait for the player come first."""
    found = (_played(table, caller) for table in own_live_matches(caller))
    return sorted(found, key=lambda played: not played.is_own_turn)


def recent_matches(caller: Caller) -> list[Played]:
    return [_played(table, caller) for table in latest_played(caller)]


def _played(table: SeatedMatch, caller: Caller) -> Played:
    match, side_of = table.match, load_rules(table.match.rules).side_of
    seat, turn = table.seat_of(caller), match.turn if match.status == Status.PLAYING else None
    own = side_of(seat or 0)
    return Played(
        match,
        game_title(match.rules),
        opponents=[
            Person(holder.player_id, holder.name, holder.bot or None, holder.suffix)
            for seat, holder in enumerate(table.holders)
            if side_of(seat) != own
        ],
        scores=own_first(match.scores, own),
        outcome=outcome(match.places, own),
        in_turn=None if turn is None else table.holders[turn],
        is_own_turn=turn == seat,
    )
