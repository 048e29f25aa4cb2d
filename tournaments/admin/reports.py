"""How a tournament stands: its bracket, its standings, its log and its exports."""

from collections.abc import Sequence

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from games.wording import words
from tournaments import selectors, services
from tournaments.admin.pages import Context, as_id, at
from tournaments.admin.scopes import TournamentPage
from tournaments.models import Pairing, Stage
from tournaments.presenters.bracket_pictures import bracket_pictures
from tournaments.presenters.downloads import download, languages
from tournaments.presenters.leagues.tables import has_table, league_tables
from tournaments.presenters.query_string import asked_page
from tournaments.presenters.standings_lists import asked_standings, lists_on_offer
from tournaments.selectors import Cell, Slot

LINES_SHOWN = 100


def _chosen(request: HttpRequest, stages: list[Stage]) -> Stage | None:
    return next((each for each in stages if str(each.number) == request.GET.get("stage")), None)


def _unplayed_seeds(cells: Sequence[Cell]) -> list[Slot]:
    played = {slot.seed for cell in cells if cell.table.result for slot in cell.slots}
    seeds = {slot.seed: slot for cell in cells for slot in cell.slots if slot.seed}
    return [seeds[seed] for seed in sorted(seeds) if seed not in played]


class Bracket(TournamentPage):
    template = tab = "bracket"

    def context(self) -> Context:
        stages = [stage for stage in self.tournament.stages.all() if stage.is_knockout]
        if not stages:
            raise Http404
        current = selectors.current_stage(self.tournament)
        ahead = [stage for stage in stages if stage.number >= current.number] or stages[-1:]
        stage = _chosen(self.request, stages) or ahead[0]
        published = selectors.bracket(stage)
        cells = published or selectors.draft_bracket(self.caller, self.tournament)
        cells = [cell for cell in cells if cell.table.stage == stage.number]
        return {
            "stages": stages,
            "stage": stage,
            "is_draft": cells and not published,
            "figures": bracket_pictures(cells, self._link) if cells else [],
            "swap_fields": ("one", "other"),
            "seeds": _unplayed_seeds(published) if stage == current else [],
        }

    def _link(self, cell: Cell) -> str | None:
        if cell.table.status in (Pairing.Status.BYE, Pairing.Status.UNUSED):
            return None
        return at("table", self.tournament.id, cell.table.id)

    def do_swap(self) -> None:
        one, other = as_id(self.field("one")), as_id(self.field("other"))
        services.swap_seeds(self.caller, self.tournament, one, other)
        self.done(_("The two have changed places."))


class Standings(TournamentPage):
    template = tab = "standings"

    def context(self) -> Context:
        tournament = self.tournament
        current = selectors.current_stage(tournament)
        stages = list(tournament.stages.filter(number__lte=current.number))
        stage = _chosen(self.request, stages) or (current if len(stages) == 1 else None)
        if has_table(tournament, stage or current):
            self.template, stage = "leagues/table", stage or current
            return {"stages": stages, "stage": stage, "tables": league_tables(tournament, stage)}
        context = {"stages": stages, "stage": stage} | lists_on_offer(tournament)
        return context | asked_standings(self.request, tournament, stage)


class Log(TournamentPage):
    template = tab = "log"

    def context(self) -> Context:
        page = asked_page(
            self.request, selectors.log_entries(self.caller, self.tournament), LINES_SHOWN
        )
        lines = selectors.log_lines(list(page))
        return {"page": page, "lines": [(line, words(line.phrase)) for line in lines]}

    def do_erase(self) -> None:
        self.ask(_("Erase"), _("The reason is erased for good. What it was for stays in the log."))
        services.erase_reason(self.caller, self.tournament, as_id(self.argument))


class ExportResults(TournamentPage):
    def get(self, request: HttpRequest) -> HttpResponse:
        from tournaments.presenters.exports import export_results  # openpyxl is slow to load

        return download(
            export_results(self.caller, self.tournament, self.kwargs["kind"], languages(request))
        )


class ExportStandings(TournamentPage):
    def get(self, request: HttpRequest) -> HttpResponse:
        from tournaments.presenters.exports import export_standings, export_team_standings

        asked = (self.caller, self.tournament, self.kwargs["kind"], languages(request))
        if "teams" in request.GET:
            return download(export_team_standings(*asked))
        return download(export_standings(*asked, tag=request.GET.get("tag", "")))
