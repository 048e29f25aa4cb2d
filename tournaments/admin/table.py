"""One table: its result and corrections, who sits at it, and its online match."""

from collections.abc import Callable
from functools import partial
from itertools import chain, cycle, repeat, zip_longest
from typing import Any
from uuid import UUID

from django.http import Http404
from django.utils.translation import gettext as _

from games.base.phrases import say
from games.base.refusals import Conflict
from games.services import STAND_IN
from games.wording import words
from tournaments import selectors, services
from tournaments.admin import scores
from tournaments.admin.pages import Context, as_id, as_number, at
from tournaments.admin.scopes import TournamentPage
from tournaments.matches.selectors import table_of
from tournaments.matches.services import refereeing, seating
from tournaments.models import Pairing, Play, Result, Round
from tournaments.presenters.rulebook import scoring_notes
from tournaments.presenters.score_sheets import hand_row, written_rows
from tournaments.presenters.seating import read_sides, sides_field
from tournaments.selectors import Consequences, Entrant
from tournaments.selectors.pairings import stand_ins
from tournaments.selectors.verdicts import SCORES_NOT_KEPT, Entered, as_typed, entered, under_way
from tournaments.services.entries import current_entry
from tournaments.services.locking import stale
from tournaments.standings.score_text import dashed, in_full
from tournaments.standings.series import matches_won


class TablePage(TournamentPage):
    template = "table"
    in_a_league = "fixture"

    def load(self) -> None:
        super().load()
        self.pairing = selectors.get_pairing(self.caller, self.kwargs["pairing_id"])
        if self.pairing.tournament_id != self.tournament.id:
            raise Http404
        self.table = selectors.table(self.pairing)

    def context(self) -> Context:
        table, pairing = self.table, self.pairing
        history = selectors.result_history(pairing).reverse()
        is_published = pairing.round.status == Round.Status.PUBLISHED
        is_live = table.is_open and is_published
        is_reached = table.status not in (Pairing.Status.WAITING, Pairing.Status.UNUSED)
        boxes = self._shown_scores()
        return {
            "tab": "bracket" if table.key else "control",
            "table": table,
            "round": pairing.round,
            "back": self._back(),
            "takes_result": is_published and is_reached and len(table.side_ids) > 1,
            "is_live": is_live,
            "sides": list(zip_longest(table.sides, table.names, boxes[: len(table.sides)])),
            "series": scores.series_boxes(table, boxes) if table.best_of > 1 else [],
            "absent": self._shown_absent(),
            "reason": self.field("reason"),
            "seen_sides": sides_field(table),
            "supersedes": table.result.number if table.result else "",
            "outcome": table.result and scores.summary(table.result),
            "reports": [(report, scores.summary(report)) for report in table.reports],
            "history": [(result, scores.summary(result)) for result in history],
            "on_a_bye": self._on_a_bye() if is_live else [],
            **(self._pad() if table.play == Play.TABLE else {}),
            "points": self.request.POST.getlist("points") or [""] * len(table.sides),
            **self._online(),
        }

    def _shown_scores(self) -> list[Any]:
        if typed := self.request.POST.getlist("score"):
            return typed
        return self._stored_scores()

    def _stored_scores(self) -> list[int]:
        result = self.table.result
        if result:
            return as_typed(result) if result.kind == Result.Kind.PLAYED else []
        return selectors.score_pad(self.pairing).as_typed

    def _shown_absent(self) -> list[str]:
        if self.verb == "result":
            return self.request.POST.getlist("absent")
        return list(self.table.result.absent) if self.table.result else []

    def _on_a_bye(self) -> list[Entrant]:
        resting = stand_ins(self.pairing).values("entry")
        return selectors.entrants_among(self.tournament.entries.filter(id__in=resting))

    def _online(self) -> Context:
        match = self.pairing.match
        if match is None:
            return {}
        return {
            "match": match,
            "seats": list(zip(table_of(match).holders, match.bots, strict=True)),
        }

    def _back(self) -> str:
        if self.table.key:
            return f"{at('bracket', self.tournament.id)}?stage={self.table.stage}"
        control = at("control", self.tournament.id)
        is_last = self.pairing.round == selectors.published_rounds(self.tournament).last()
        is_current = is_last and not self.pairing.stage.plan.all_at_once
        return control if is_current else f"{control}?round={self.pairing.round_id}"

    def do_result(self) -> str:
        absent = [as_id(entry) for entry in self.request.POST.getlist("absent")]
        warnings = []
        if self._has_scores_for_absentees(absent):
            if self.table.result and set(map(str, absent)) == set(self.table.result.absent):
                absent = []
                warnings.append(_("You typed their scores, so nobody counts as absent any more."))
            else:
                warnings.append(words(SCORES_NOT_KEPT))
        typed = self._scores_of_those_present(absent)
        given = entered(self.pairing, typed) if typed else Entered()
        effects = selectors.consequences(self.caller, self.pairing, **given, absent_entries=absent)
        sides = read_sides(self.field("sides"))
        service = partial(services.enter_result, **given, absent_entries=absent, sides=sides)
        if matches := given.get("matches"):
            outcome = in_full(matches_won(matches, self.pairing.game), matches)
        else:
            outcome = dashed(typed) if typed else str(Result.Kind.FORFEIT.label)
        return self._rule(service, outcome, effects, *warnings)

    def do_void(self) -> str:
        effects = selectors.consequences_of_voiding(self.caller, self.pairing)
        warning = _("A void table counts for nobody.")
        if self.table.key:
            warning = _("A void match has no winner, so neither side goes on.")
        return self._rule(services.void_table, str(Result.Kind.VOID.label), effects, warning)

    def do_clear(self) -> str:
        effects = selectors.consequences_of_voiding(self.caller, self.pairing, reopen=True)
        warning = _("The table is cleared, to be played or entered again.")
        return self._rule(services.reopen_table, _("Cleared"), effects, warning)

    def _came(self, absent: list[UUID]) -> list[bool]:
        return [not any(entry.id in absent for entry in side) for side in self.table.sides]

    def _has_scores_for_absentees(self, absent: list[UUID]) -> bool:
        """Whether a score was typed, and not merely left in its box, that would not be kept."""
        came = self._came(absent)
        is_forfeit = bool(absent) and sum(came) < 2
        shown = chain(map(str, self._stored_scores()), repeat(""))
        boxes = zip(self.request.POST.getlist("score"), shown, cycle(came), strict=False)
        return any(
            text.strip() not in ("", "0", before) and (is_forfeit or not is_here)
            for text, before, is_here in boxes
        )

    def _scores_of_those_present(self, absent: list[UUID]) -> list[int] | None:
        came = self._came(absent)
        if absent and sum(came) < 2:
            return None
        if self.table.best_of > 1:
            return scores.read_result(self.table.best_of, self.request.POST.getlist("score"))
        typed = zip_longest(self.request.POST.getlist("score")[: len(came)], came, fillvalue="")
        return scores.read_scores([str(text) if is_here else "0" for text, is_here in typed])

    def _rule(
        self, service: Callable[..., object], outcome: str, effects: Consequences, *warnings: str
    ) -> str:
        """Make a ruling, once the organiser has seen what it replaces and what it leads to."""
        table, before = self.table, self.table.result
        supersedes = self._require_result_as_seen()
        ruling = partial(
            service,
            self.caller,
            self.pairing,
            reason=self.field("reason"),
            supersedes=supersedes,
            void_dependants=bool(effects.voided),
        )
        values = {"round": table.round, "table": table.number, "outcome": outcome}
        if before:
            change = _("Round %(round)s, table %(table)s changes from %(before)s to %(outcome)s.")
            self.ask(
                _("Confirm the correction"),
                change % (values | {"before": scores.summary(before)}),
                *warnings,
                *scores.consequence_lines(effects),
                aside=lambda: scores.moves_in_standings(self.tournament, table, ruling),
            )
        else:
            if table.match_id:
                warnings = (*warnings, _("The online match at this table is stopped."))
            self.ask(_("Confirm"), *warnings, *scores.slip_lines(effects))
        ruling()
        self.done(_("Round %(round)s, table %(table)s: %(outcome)s.") % values)
        return (
            self._back()
            if self.pairing.stage.plan.is_drawn_whole
            else at("control", self.tournament.id)
        )

    def _require_result_as_seen(self) -> int | None:
        seen, result = self.field("supersedes"), self.table.result
        if self.field("sides") != sides_field(self.table):
            raise stale(say("Others sit at this table now. Look at it again."))
        if result and seen != str(result.number):
            raise stale(
                say(
                    "Someone else has just entered %(theirs)s here. To replace that, save again.",
                    theirs=scores.summary(result),
                )
            )
        return as_number(seen) if seen else None

    def do_confirm(self) -> str:
        services.confirm_report(self.caller, self.pairing, as_number(self.argument))
        return self._back()

    def do_stand_in(self) -> None:
        absentee, stand_in = as_id(self.field("absentee")), as_id(self.field("stand_in"))
        services.take_seat(self.caller, self.pairing, absentee, stand_in)
        entries = (current_entry(self.tournament, each) for each in (absentee, stand_in))
        who, other = (selectors.entrant(entry).name for entry in entries)
        self.done(_("%(other)s takes the seat of %(who)s.") % {"who": who, "other": other})

    def do_play(self) -> None:
        if begun := bool(under_way(self.tournament.pairings.filter(id=self.pairing.id))):
            self.ask(_("Start afresh"), _("This table has begun. What has been played is lost."))
        services.set_play(self.caller, self.pairing, self.argument, abandon=begun)

    def do_deal(self) -> None:
        for side in range(len(self.table.sides)):
            services.say_ready(self.caller, self.pairing, side=side)

    def _pad(self) -> Context:
        pad, game = selectors.score_pad(self.pairing), self.pairing.game
        return {
            "pad": pad,
            "pad_rows": written_rows(game, pad.hands),
            "next_row": hand_row(game, len(pad.hands) + 1),
            "notes": scoring_notes(game),
        }

    def do_hand(self) -> None:
        typed = [text.strip() or "0" for text in self.request.POST.getlist("points")]
        points = scores.read_scores(typed)
        services.add_hand(self.caller, self.pairing, points, as_number(self.argument))

    def do_undo_hand(self) -> None:
        services.undo_hand(self.caller, self.pairing, as_number(self.argument))

    def _match_id(self) -> UUID:
        if self.pairing.match_id is None:
            raise Conflict("not_online", say("This table has no online match."))
        return self.pairing.match_id

    def do_pause(self) -> None:
        refereeing.pause_match(self.caller, self._match_id())

    def do_resume(self) -> None:
        refereeing.resume_match(self.caller, self._match_id())

    def do_to_bot(self) -> None:
        seat = as_number(self.argument)
        seating.hand_over_seat(self.caller, self._match_id(), seat, bot=STAND_IN)

    def do_from_bot(self) -> None:
        seating.hand_over_seat(self.caller, self._match_id(), as_number(self.argument))
