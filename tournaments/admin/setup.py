"""Setting a tournament up, changing it and copying it."""

import re
from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.engine import Rules, load_rules
from games.engine.resolving import house_rules, revise_rules
from games.wording import words
from tournaments import selectors, services
from tournaments.admin.leagues.boards_form import boards_forms, boards_from
from tournaments.admin.pages import AdminPage, Context, at, require_valid
from tournaments.admin.rules_form import RulesForm
from tournaments.admin.scopes import ClubPage, TournamentPage
from tournaments.admin.setup_forms import SettingsForm, stage_forms
from tournaments.admin.setup_presets import SETUP_PRESETS
from tournaments.clubs.models import Club
from tournaments.clubs.names import MAX_NAME
from tournaments.clubs.services.clubs import lock_club
from tournaments.leagues.boards import BoardSpec
from tournaments.seasons.selectors.seasons import seasons_of
from tournaments.services import StageSpec
from tournaments.standings import METRICS, LeaguePoints, Scoring, default_metrics, suggested_metrics

USUALLY_PROMOTED = 2
TRAILING_DATE = re.compile(r"\s*\d{4}-\d\d-\d\d$")


class Setup:
    """The forms of the set-up page, which are sent as one. Only a league has `boards`."""

    is_frozen = False

    def __init__(
        self,
        page: AdminPage,
        settings: Context,
        rules: Context,
        stages: list[StageSpec],
        boards: list[BoardSpec] | None,
    ) -> None:
        data = page.request.POST if page.verb == "save" else None
        self.game = load_rules(rules)
        is_league = boards is not None
        self.scoring = _scoring(self.game, settings, is_league)
        metrics = list(suggested_metrics(self.scoring))
        self.settings = SettingsForm(data, initial=settings, label_suffix="", is_league=is_league)
        self.rules = RulesForm(data, initial=rules, prefix="rules", label_suffix="")
        self.stages = stage_forms(data, stages, metrics, self.rules.chosen, is_league)
        self.boards = boards_forms(data, boards, self.rules.chosen) if boards else []
        self.metrics = [
            (words(each.long_label or each.label), words(each.explanation))
            for each in METRICS.values()
        ]

    def freeze(self) -> None:
        self.is_frozen = True
        for item in self.boards:
            item.freeze()
        offered = self.settings.settings.items()
        frozen = [self.settings.fields[name] for name, each in offered if each.frozen]
        for field in (*frozen, *self.rules.fields.values()):
            field.disabled = True

    def values(self) -> dict[str, Any]:
        """Frozen rules are left out, so that they are never validated again."""
        require_valid(self.settings, *([] if self.is_frozen else [self.rules]), *self.stages)
        require_valid(*(stage.rules for stage in self.stages))
        rules: Context = {} if self.is_frozen else {"rules": self.rules.rules()}
        game = revise_rules(self.game, rules["rules"]) if rules else self.game
        scoring = _scoring(game, self.settings.cleaned_data, bool(self.boards))
        if rules and self.boards:
            rules["boards"] = boards_from(self.boards)
        chosen = (form.spec() for form in self.stages if form.cleaned_data["format"])
        stages = [spec | {"metrics": self._metrics(spec["metrics"], scoring)} for spec in chosen]
        return self.settings.cleaned_data | rules | {"stages": stages}

    def _metrics(self, chosen: list[str] | None, scoring: Scoring) -> Sequence[str] | None:
        """An order that was the form's or the API's own follows the game and its scoring.

        Any other gains or loses league points as they are filled in or emptied.
        """
        if chosen is None:
            return suggested_metrics(scoring)
        if tuple(chosen) == default_metrics(self.scoring):
            return None
        if scoring.league_points == self.scoring.league_points:
            return chosen
        others = [name for name in chosen if name != "league_points"]
        if scoring.league_points is None:
            return others or None
        return chosen if others != chosen else ["league_points", *chosen]


def _scoring(game: Rules, settings: Context, is_league: bool) -> Scoring:
    """As much of it as the usual metrics depend on."""
    if is_league:
        return Scoring(None, league_points=LeaguePoints())
    league = settings.get("league_points") and LeaguePoints()
    return Scoring(game.target, game.low_wins, league_points=league or None)


class NewTournament(ClubPage):
    template = "new_tournament"

    def load(self) -> None:
        super().load()
        wanted = self.request.GET.get("kind", "")
        self.kind = wanted if wanted in SETUP_PRESETS else next(iter(SETUP_PRESETS))

    def context(self) -> Context:
        return {
            "tab": "tournament",
            "setup": self._setup(),
            "kinds": _kinds(folded=False),
            "more_kinds": _kinds(folded=True),
            "kind": self.kind,
            "is_folded": SETUP_PRESETS[self.kind].is_folded,
        }

    def _setup(self) -> Setup:
        kind = SETUP_PRESETS[self.kind]
        seasons = list(seasons_of(self.club))
        settings = kind.settings | {"name": dated(words(kind.title))}
        settings["season"] = seasons[0].id if seasons else None
        setup = Setup(
            self, settings, {"preset": kind.game} | kind.house_rules, kind.stages, kind.boards
        )
        setup.settings.offer_seasons(seasons)
        return setup

    def do_save(self) -> str:
        values = self._setup().values()
        mind_namesakes(self, self.club, values["name"])
        return at("control", services.create_tournament(self.caller, self.club, **values).id)


def _kinds(*, folded: bool) -> list[tuple[str, str, str]]:
    own = ((name, kind) for name, kind in SETUP_PRESETS.items() if kind.is_folded == folded)
    return [(name, words(kind.title), words(kind.summary)) for name, kind in own]


class Settings(TournamentPage):
    template = tab = "settings"

    def context(self) -> Context:
        return {
            "setup": self._setup(),
            "seen": self.seen(self._values()),
            "warnings": list(map(words, selectors.setup_warnings(self.tournament))),
            "can_delete": not selectors.published_rounds(self.tournament).exists(),
        }

    def _values(self) -> tuple[Context, Context, list[StageSpec], list[BoardSpec] | None]:
        tournament = self.tournament
        settings = {"name": tournament.name, "season": tournament.season_id} | tournament.settings
        return (
            settings,
            house_rules(tournament.game),
            services.stage_specs(tournament),
            tournament.boards,
        )

    def _setup(self) -> Setup:
        setup = Setup(self, *self._values())
        setup.settings.offer_seasons(list(seasons_of(self.tournament.club)))
        if selectors.published_rounds(self.tournament).exists():
            setup.freeze()
        return setup

    def do_save(self) -> None:
        values = self._setup().values()
        self.mind_changes(self._values())
        services.change_tournament(self.caller, self.tournament, **values)
        self.done(_("Saved."))

    def do_delete(self) -> str:
        names = {"name": self.tournament.name}
        sentence = _("%(name)s and its entries will be deleted. Its players stay in the club.")
        self.ask(_("Delete"), sentence % names)
        services.delete_tournament(self.caller, self.tournament)
        self.done(_("Deleted %(name)s.") % names)
        return at("index")


class CopyForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Name"), max_length=MAX_NAME)
    with_entries = forms.BooleanField(
        label=gettext_lazy("Enter the same people"), required=False, initial=True
    )


class NextSeasonForm(CopyForm):
    with_entries = forms.BooleanField(
        label=gettext_lazy("Enter the same teams"), required=False, initial=True
    )
    promote = forms.IntegerField(
        label=gettext_lazy("Teams that go up, and down"),
        help_text=gettext_lazy("Between neighbouring divisions. A lot parts level teams."),
        min_value=0,
    )


class Copy(TournamentPage):
    template = "copy"

    def context(self) -> Context:
        return {"tab": "tournament", "form": self._form()}

    def _form(self) -> CopyForm:
        kind = NextSeasonForm if self.tournament.stages.filter(divisions__gt=1) else CopyForm
        promote = USUALLY_PROMOTED if self.tournament.finished_at else 0  # or it may be for a cup
        return self.form(
            "save", kind, initial={"name": dated(self.tournament.name), "promote": promote}
        )

    def do_save(self) -> str:
        values = self.cleaned(self._form())
        mind_namesakes(self, self.tournament.club, values["name"])
        copy = services.copy_tournament(self.caller, self.tournament, **values)
        if copy.is_league:
            self.done(_("Now choose the first match night."))
        return at("settings" if copy.is_league else "control", copy.id)


def mind_namesakes(page: AdminPage, club: Club, name: str) -> None:
    """Ask before repeating a name, since the back button makes it easy to send a form twice."""
    if lock_club(club).tournaments.filter(name=name).exists():
        sentence = _("The club already has a tournament called %(name)s.")
        page.ask(_("Add another"), sentence % {"name": name})


def dated(name: str) -> str:
    today = f" {timezone.localdate().isoformat()}"
    return TRAILING_DATE.sub("", name)[: MAX_NAME - len(today)] + today
