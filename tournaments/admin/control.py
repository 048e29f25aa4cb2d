"""The page that runs the evening: check-in, the draft, the clock and the scores."""

from uuid import UUID

from django import forms
from django.db.models import Count, Exists, OuterRef, Subquery
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.base.phrases import say
from games.base.refusals import Conflict, Malformed
from games.wording import words
from tournaments import selectors, services
from tournaments.admin import scores
from tournaments.admin.check_in import CheckInPage
from tournaments.admin.pages import Context, as_id, as_number, fingerprint
from tournaments.admin.round_cards import RoundsInView
from tournaments.admin.scopes import TournamentPage
from tournaments.admin.shown import HEADER, Shown
from tournaments.models import Pairing, Play, Round
from tournaments.presenters.seating import read_sides
from tournaments.selectors.pairings import disputed_tables
from tournaments.selectors.tournaments import round_minutes
from tournaments.selectors.verdicts import as_typed, entered
from tournaments.selectors.winners import has_later_stage
from tournaments.services.locking import stale

MISSING_SHOWN = 60
USUAL_MINUTES = 30
UNREACHED = (Pairing.Status.WAITING, Pairing.Status.UNUSED)


class ClockForm(forms.Form):
    minutes = forms.IntegerField(label=gettext_lazy("Minutes"), min_value=1)


class Pulse(TournamentPage):
    def get(self, request: HttpRequest) -> HttpResponse:
        return HttpResponse(self.pulse(), content_type="text/plain")


class Control(CheckInPage):
    template = tab = "control"
    in_a_league = "fixtures"

    def context(self) -> Context:
        tournament = self.tournament
        step = selectors.next_step(self.caller, tournament)
        draft = selectors.draft(self.caller, tournament)
        rounds = self._rounds()
        chosen = next((r for r in rounds if str(r.id) == self.request.GET.get("round")), None)
        in_play = [] if draft else selectors.rounds_in_play(tournament)
        shown = [chosen] if chosen else in_play
        # A refusal comes whole, as the browser could not ask for it again.
        state = Shown.of(tournament, "" if self.setback else self.request.headers.get(HEADER, ""))
        return {
            "state": state,
            "step": step.code,
            "advice": words(step.phrase),
            "warnings": [] if rounds else list(map(words, selectors.setup_warnings(tournament))),
            "attendance": self.attendance(state.part()),
            "rounds": rounds,
            "shown": shown,
            "hides_open_tables": any(each not in shown for each in in_play),
            "print_query": f"?stage={chosen.stage.number}&round={chosen.number}" if chosen else "",
            "has_stages": tournament.stages.count() > 1,
            "draft": draft,
            "draft_notes": [words(note.phrase) for note in draft.notes] if draft else [],
            **(self._in_play(shown, state) if shown else {}),
        }

    def _rounds(self) -> list[Round]:
        own = Pairing.objects.filter(round=OuterRef("id"))
        ready = own.filter(status=Pairing.Status.READY).values("round").annotate(all=Count("*"))
        rounds = selectors.published_rounds(self.tournament)
        reached = rounds.filter(Exists(own.exclude(status__in=UNREACHED)))
        return list(reached.annotate(open=Subquery(ready.values("all"))))

    def _in_play(self, rounds: list[Round], shown: Shown) -> Context:
        typed = {self.argument: self.request.POST.getlist("score")} if self.verb == "score" else {}
        view = RoundsInView(self.request, rounds, shown, typed)
        missing = view.missing(MISSING_SHOWN + 1)
        return {
            "cards": view.cards(self._clock_seen),
            "page": view.page,
            "missing": missing[:MISSING_SHOWN],
            "more_missing": len(missing) > MISSING_SHOWN,
            "disputed": {table.id for table in disputed_tables(self.tournament)},
            "inline": view.has_refused_row,
            "takes_scores": view.takes_scores,
            "can_withdraw": self._is_latest(rounds[0]) and not view.has_results(),
            "clock": self._clock(rounds[0]),
        }

    def _clock_seen(self, round: Round) -> str:
        return (self.seen if self.argument == str(round.id) else fingerprint)(round.ends_at)

    def _is_latest(self, round: Round) -> bool:
        """Whether to offer to withdraw it. The service has the last word."""
        latest = selectors.published_rounds(self.tournament).last()
        is_whole = latest and latest.stage == round.stage and round.stage.plan.is_drawn_whole
        return round.number == 1 if is_whole else round == latest

    def _clock(self, round: Round) -> ClockForm:
        minutes = round_minutes(self.tournament, round.stage) or USUAL_MINUTES
        return self.form("clock", ClockForm, initial={"minutes": minutes})

    def _named_round(self) -> Round:
        round = self.tournament.rounds.filter(id=as_id(self.argument)).first()
        if round is None:
            raise stale(say("That round is not published, or has been withdrawn."))
        return round

    def _named_pairing(self, pairing_id: UUID) -> Pairing:
        pairing = self.tournament.pairings.filter(id=pairing_id).first()
        if pairing is None:
            raise stale(say("This table's round has been withdrawn or drawn again."))
        return pairing

    def do_start(self) -> None:
        services.start_tournament(self.caller, self.tournament)

    def do_swap(self) -> None:
        chosen = [as_id(entry) for entry in self.request.POST.getlist("entry")]
        if len(chosen) != 2:
            raise Malformed("choose_two", say("Choose exactly two to swap."))
        services.swap_in_draft(self.caller, self.tournament, as_number(self.argument), *chosen)
        one, other = selectors.entrants_among(self.tournament.entries.filter(id__in=chosen))
        self.done(_("Swapped %(who)s with %(other)s.") % {"who": one.name, "other": other.name})

    def do_redraw(self) -> None:
        services.redraw(self.caller, self.tournament, as_number(self.argument))

    def do_publish(self) -> str:
        round = services.publish_draft(self.caller, self.tournament, as_number(self.argument))
        if round.stage.plan.all_at_once:
            self.done(_("Published all the rounds."))
        else:
            self.done(_("Published round %(round)s.") % {"round": round.number})
        return self.request.path

    def do_withdraw(self) -> str:
        round = self._named_round()
        sentence = _("The players will no longer see this draw, and you get a new draft.")
        self.ask(_("Withdraw the round"), sentence)
        services.withdraw_round(self.caller, round)
        return self.request.path

    def do_clock(self) -> None:
        round = self._named_round()
        minutes = self.cleaned(self._clock(round))["minutes"]
        self.mind_changes(round.ends_at)
        services.set_clock(self.caller, round, minutes)

    def do_stop_clock(self) -> None:
        services.set_clock(self.caller, self._named_round(), None)

    def do_call_time(self) -> None:
        round = self._named_round()
        if round.pairings.open().filter(play=Play.ONLINE).exists():
            sentence = _("The online matches will end with the hand in play.")
            self.ask(_("Call time"), sentence)
        services.call_time(self.caller, round)

    def do_score(self) -> None:
        pairing = self._named_pairing(as_id(self.argument))
        typed = scores.read_result(pairing.best_of, self.request.POST.getlist("score"))
        values = {"table": pairing.number, "scores": scores.typed_text(pairing.best_of, typed)}
        if pairing.result and as_typed(pairing.result) != typed:
            phrase = say(
                "Table %(table)s was entered by someone else as %(theirs)s, and you typed "
                "%(scores)s. If yours is right, correct the table.",
                theirs=scores.summary(pairing.result),
                **values,
            )
            raise Conflict("stale", phrase)
        slips = selectors.consequences(self.caller, pairing, **entered(pairing, typed)).slips
        slips += selectors.sheet_typed_twice(pairing, typed)
        self.ask(_("Yes, that is right"), *map(words, slips))
        sides = read_sides(self.field("sides"))
        services.enter_result(self.caller, pairing, **entered(pairing, typed), sides=sides)
        self.done(_("Table %(table)s: %(scores)s.") % values)

    def do_confirm(self) -> None:
        pairing_id, _slash, number = self.argument.partition("/")
        pairing = self._named_pairing(as_id(pairing_id))
        services.confirm_report(self.caller, pairing, as_number(number))

    def do_close(self) -> None:
        sentences = [_("The standings become final as they are, and no more rounds are drawn.")]
        if count := self.tournament.pairings.ready().count():
            sentence = ngettext(
                "%(count)s table has no result, and will be made void.",
                "%(count)s tables have no result, and will be made void.",
                count,
            )
            sentences.append(sentence % {"count": count})
        is_knockout = selectors.current_stage(self.tournament).is_knockout
        if self.tournament.has_started and (is_knockout or has_later_stage(self.tournament)):
            sentences.append(_("An event that is not played to its end has no winner."))
        self.ask(_("Close the tournament"), *sentences)
        services.close_tournament(self.caller, self.tournament, void_open=True)

    def do_reopen(self) -> None:
        services.reopen_tournament(self.caller, self.tournament)
