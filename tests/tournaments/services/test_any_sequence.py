"""Whatever organisers and players do, and whichever tasks are lost, a tournament can finish."""

from collections import Counter
from contextlib import suppress
from itertools import pairwise

import pytest
from django.db import transaction
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from games.base.refusals import Refusal
from games.models import LIVE, Match
from tests.support.work import run_task, sent_tasks, settle, sweep
from tests.tournaments.services.event import (
    ANY_ORDER,
    BLOCK,
    DOUBLE,
    PARTNERSHIP,
    ROUND_ROBIN,
    SINGLE,
    TRAINS,
    Event,
    as_result,
    swiss,
)
from tournaments import selectors, services
from tournaments.accounts.callers import OPERATOR, Caller
from tournaments.matches.services.playing import make_move
from tournaments.matches.services.refereeing import forfeit_seat
from tournaments.models import Pairing, Penalty, Result
from tournaments.selectors import news
from tournaments.selectors.pads import pad_at
from tournaments.selectors.standings_cache import ranked
from tournaments.selectors.table_rows import tables_of_entry

ROTATING = {"rules": PARTNERSHIP, "partnering": "rotating"}
LEAGUE = {"win": 5, "draw": 3, "loss": 1, "close_loss": 2, "close_margin": 50, "each_score": 1}
FORMATS = {
    "single": ([SINGLE | {"third_place": True}], {}),
    "double": ([DOUBLE], {"rules": PARTNERSHIP}),
    "groups, then single": ([ROUND_ROBIN | {"groups": 2}, SINGLE | {"advance": 3}], {}),
    "swiss, then double": ([swiss(2), DOUBLE | {"advance": 2}], {"rules": BLOCK}),
    "rotating swiss": ([swiss(3)], ROTATING),
    "rotating round robin": ([ROUND_ROBIN], ROTATING),
    "tables of three": ([swiss(2)], {"rules": TRAINS, "table_size": 3}),
    "league table": ([ROUND_ROBIN], {"league_points": LEAGUE, "forfeit_score": [40, 20]}),
    "series with a consolation": ([SINGLE | {"best_of": 3, "consolation": True}], {}),
    "any order, then a longer final": (
        [ANY_ORDER, DOUBLE | {"advance": 3, "final_best_of": 3, "rules": {"target": 50}}],
        {},
    ),
    "table winners": ([swiss(2, best_of=3), SINGLE | {"advance_by": "table_winners"}], {}),
}
SCORING = [
    *({"bye_result": result} for result in ("win", "draw", "nothing")),
    *({"forfeit_score": score} for score in (None, [40, 20])),
    *({"league_points": points} for points in (None, LEAGUE)),
]
picks = st.integers(0, 40)
# The refusals that are a fair answer to each action. Any other fails the test.
FAIR = {
    "score": {"stale"},  # its online match had just ended
    "correct": {"tie_not_allowed", "is_a_bye", "invalid_scores"},  # a series has no level match
    "void": {"not_ready", "is_a_bye", "stale"},
    "reopen table": {"not_ready", "is_a_bye", "stale"},
    "absent": {"not_ready", "is_a_bye", "stale"},
    "all absent": {"not_ready", "is_a_bye", "stale"},
    "switch": {"not_open"},
    "at a table": {"match_over", "seat_left", "match_won"},
    "stand in": {"not_on_a_bye", "not_open"},
    "late": {"finished", "too_late"},
    "in": {"too_late"},
    "reinstate": {"too_late"},
    "remove": {"already_drawn"},
    "penalty": {"no_round", "not_in_stage"},
    "card": {"no_round", "not_in_stage"},
    "annul": {"cannot_annul"},
    "scoring": {"impossible_format"},  # tables of three
    "publish": {"stale"},
    "redraw": {"stale"},
    "swap": {"not_in_draw", "fixed_schedule", "not_a_knockout", "already_begun", "withdrawn"},
    "take back": {"already_begun"},
    "reopen": {"not_closed"},
}


class NothingToPick(Exception):
    pass


def pick(options, index):
    options = list(options)
    if not options:
        raise NothingToPick
    return options[index % len(options)]


class Evening(RuleBasedStateMachine):
    def __init__(self, cast, stages, options):
        super().__init__()
        self.cast, self.stages, self.options = cast, stages, options
        self.savepoint, self.event, self.tasks = transaction.savepoint(), None, []
        self.told = {}

    @initialize(entries=st.integers(4, 7), auto_pair=st.booleans(), online=st.booleans())
    def start(self, entries, auto_pair, online):
        options = self.options | {"auto_pair": auto_pair, "play": "online" if online else "table"}
        self.event = Event(self.cast, entries, *self.stages, **options).start()
        if self.event.draft():
            self.event.publish()
        self.event.do(services.give_penalty, self.event.entry(2), 3, "Late")

    def attempt(self, what, action):
        try:
            with suppress(NothingToPick), sent_tasks() as sent, transaction.atomic():
                action(self.event, self.event.caller)
        except Refusal as refusal:
            if refusal.code not in FAIR.get(what, ()):
                raise
        self.tasks += sent

    def entry(self, index):
        return pick(self.event.tournament.entries.order_by("number"), index)

    def table(self, index, **where):
        table = pick(self.event.tables(**where), index)
        confirmed = {"supersedes": table.result and table.result.number, "void_dependants": True}
        return table, self.event.pairing(table), confirmed

    @rule(index=picks, count=st.integers(1, 6), upset=st.booleans())
    def score_open_tables(self, index, count, upset):
        def action(event, caller):
            table, pairing, _ = self.table(index, status="ready")
            scores = [100, 40, 7][: len(table.sides)]
            result = as_result(table, scores[::-1] if upset else scores)
            services.enter_result(caller, pairing, **result)

        for _ in range(count):
            self.attempt("score", action)

    @rule(index=picks, scores=st.lists(st.sampled_from([0, 50, 100]), min_size=3, max_size=3))
    def correct(self, index, scores):
        def action(event, caller):
            table, pairing, confirmed = self.table(index, status="finished")
            result = as_result(table, scores[: len(table.sides)])
            services.enter_result(caller, pairing, **result, **confirmed)

        self.attempt("correct", action)

    @rule(
        index=picks,
        what=st.sampled_from(["void", "reopen table", "absent", "all absent", "switch"]),
    )
    def rule_on_a_table(self, index, what):
        def action(event, caller):
            table, pairing, confirmed = self.table(index)
            if what == "switch":
                other = "table" if table.play == "online" else "online"
                services.set_play(caller, pairing, other, abandon=True)
            elif what in ("void", "reopen table"):
                service = services.void_table if what == "void" else services.reopen_table
                service(caller, pairing, **confirmed)
            else:
                absent = [side == 0 or what == "all absent" for side in range(len(table.sides))]
                scores = [0, 5, 9][: len(absent)]
                services.enter_result(caller, pairing, scores, absent=absent, **confirmed)

        self.attempt(what, action)

    @rule(
        index=picks,
        side=picks,
        what=st.sampled_from(["report", "hand", "resign", "forfeit", "stand in"]),
    )
    def happen_at_a_table(self, index, side, what):
        def action(event, caller):
            table, pairing, _ = self.table(index, status="ready")
            entry = pick(table.sides, side)[0]
            player, points = Caller(player_id=entry.players[0].id), [30, 0, 1][: len(table.sides)]
            if what == "stand in":
                resting = pick(event.tables(status="bye"), -1).sides[0][0]
                services.take_seat(caller, pairing, entry.id, resting.id)
            elif table.awaits_sides:
                services.say_ready(player, pairing)
            elif table.match_id and what == "resign":
                make_move(player, table.match_id, {"action": "resign"})
            elif table.match_id:
                forfeit_seat(OPERATOR, table.match_id, side % len(table.sides))
            elif what == "hand":
                services.add_hand(player, pairing, points, selectors.score_pad(pairing).version)
            else:
                services.enter_result(player, pairing, **as_result(table, points))

        self.attempt(what if what == "stand in" else "at a table", action)

    @rule(
        index=picks,
        what=st.sampled_from(
            ["withdraw", "reinstate", "out", "in", "late", "remove", "substitute", "penalty", "bye"]
        ),
    )
    def change_the_field(self, index, what):
        def action(event, caller):
            entry, tournament = self.entry(index), event.tournament
            if what in ("in", "out"):
                services.check_in(caller, tournament, [entry.id], present=what == "in")
            elif what == "late":
                event.enter()
            elif what == "substitute":
                leaving = selectors.entrant(entry).players[0].id
                services.substitute(caller, entry, leaving, self.cast.player("Sub").id)
            elif what == "penalty":
                services.give_penalty(caller, entry, 10, "Late")
            else:
                {
                    "withdraw": services.withdraw_entry,
                    "reinstate": services.reinstate_entry,
                    "remove": services.remove_entry,
                    "bye": services.offer_bye,
                }[what](caller, entry)

        self.attempt(what, action)

    @rule(index=picks, what=st.sampled_from(["card", "disqualify", "annul", "reinstate"]))
    def sanction(self, index, what):
        def action(event, caller):
            entry = self.entry(index)
            if what == "card":
                services.give_penalty(caller, entry, 0, "Signs", card="red", league_points=2)
            elif what == "disqualify":
                services.disqualify_entry(caller, entry, "Signs")
            elif what == "annul":
                services.withdraw_entry(caller, entry, annul=True)
            else:
                gone = event.tournament.entries.filter(withdrawn=True).order_by("number")
                services.reinstate_entry(caller, pick(gone, index))

        self.attempt(what, action)

    @rule(change=st.sampled_from(SCORING))
    def change_the_scoring(self, change):
        def action(event, caller):
            services.change_tournament(caller, event.tournament, **change)

        self.attempt("scoring", action)

    @rule(index=picks, team=st.sampled_from(["North", "South", ""]))
    def join_a_team(self, index, team):
        def action(event, caller):
            entry = self.entry(index)
            services.change_entry(caller, entry, seed=entry.seed, team_name="", represents=team)

        self.attempt("team", action)

    @rule(
        one=picks,
        other=picks,
        what=st.sampled_from(["publish", "swap", "redraw", "take back", "time", "close", "reopen"]),
    )
    def run_the_rounds(self, one, other, what):
        def action(event, caller):
            tournament = event.tournament
            version, pair = tournament.draft_version, (self.entry(one).id, self.entry(other).id)
            if what == "swap" and event.draft():
                services.swap_in_draft(caller, tournament, version, *pair)
            elif what == "swap":
                services.swap_seeds(caller, tournament, *pair)
            elif what in ("publish", "redraw"):
                service = services.redraw if what == "redraw" else services.publish_draft
                service(caller, tournament, version)
            elif what in ("take back", "time"):
                service = services.call_time if what == "time" else services.withdraw_round
                service(caller, pick(selectors.published_rounds(tournament), -1))
            elif what == "close":
                services.close_tournament(caller, tournament, void_open=True)
            else:
                services.reopen_tournament(caller, tournament)

        self.attempt(what, action)

    @rule(times=st.sampled_from([1, 1, 2, 0]))
    def deliver_tasks(self, times):
        """Once, twice or never, and in the wrong order."""
        tasks, self.tasks = self.tasks[::-1] * times, []
        for task in tasks or (sweep() if times else []):
            self.tasks += run_task(*task)

    @invariant()
    def tables_agree_with_their_matches_and_the_status(self):
        pairings = Pairing.objects.filter(tournament=self.event.id)
        ready = pairings.published().filter(status="ready")
        for undealt in ready.filter(play="online", match=None):
            assert undealt.stage.plan.all_at_once
            assert len(undealt.ready_sides) < 2
        assert not Match.objects.filter(status__in=LIVE).exclude(pairing__in=ready).exists()
        assert ready.exists() == pairings.open().exists() or self.event.tournament.closed
        assert not (ready.exists() and (self.event.status == "finished" or self.event.draft()))

    @invariant()
    def no_two_open_matches_share_a_table_and_no_other_claims_one(self):
        pairings = Pairing.objects.filter(tournament=self.event.id)
        ready = pairings.ready().select_related("stage")
        taken = {(each.stage.plan.all_at_once and each.round_id, each.table) for each in ready}
        assert len(taken) == len(ready.exclude(table=None)) == len(ready)
        assert not pairings.filter(status__in=["waiting", "unused"], table__isnull=False).exists()

    @invariant()
    def only_a_closed_tournament_has_suspended_tables(self):
        suspended = Pairing.objects.filter(tournament=self.event.id, suspended=True).published()
        assert self.event.tournament.closed or not suspended.exists()
        assert not suspended.exclude(status="void").exists()

    @invariant()
    def what_is_remembered_is_true_and_whoever_has_news_gets_a_new_stamp(self):
        tournament = self.event.tournament
        assert ranked(tournament).rows == selectors.standings(tournament)
        stamps, before, self.told = news.stamps(tournament), self.told, {}
        for player, entry in tournament.entries.values_list("members__player", "id"):
            seen = [(t, pad_at(t, tournament.game, len(t.sides))) for t in tables_of_entry(entry)]
            self.told[player] = (stamps[player], seen)
            if player in before and before[player][0] == stamps[player]:
                assert before[player][1] == seen

    def teardown(self):
        try:
            if self.event:
                self.finish()
                check_standings(self.event)
                check_places(self.event)
                check_league_points(self.event)
                check_brackets(self.event)
                check_log(self.event)
        finally:
            transaction.savepoint_rollback(self.savepoint)

    def finish(self):
        """With the tasks still queued lost, and no more than is done on any evening."""
        event = self.event
        settle()
        while event.play_out().status != "finished":
            step = selectors.next_step(event.caller, event.tournament)
            absent = event.tournament.entries.filter(checked_in=False, withdrawn=False)
            if event.tournament.rounds.filter(status="published").exists():
                absent = absent.exclude(berths=None)
            assert (step.code, absent.exists()) == ("check_in", True)
            event.do(services.check_in, event.tournament, [entry.id for entry in absent])


def check_standings(event):
    """Against a plain count of the published tables."""
    wins, played, places = Counter(), Counter(), Counter()
    bye_result = event.tournament.bye_result
    for table in event.tables():
        assert table.result is None or table.result.sides == table.side_ids
        for index, side in enumerate(table.sides):
            for entry in side:
                places[table.stage, table.round, entry.id] += 1
                if table.result and not (table.is_annulled or entry.annulled):
                    is_bye = table.result.kind == "bye"
                    wins[entry.id] += _won(table, index, entry) and not (
                        is_bye and bye_result != "win"
                    )
                    played[entry.id] += table.result.kind in ("played", "forfeit")
    assert set(places.values()) <= {1}
    rows = event.standings()
    assert {row.entry.id: row.wins for row in rows if row.wins} == +wins
    assert {row.entry.id: row.played for row in rows if row.played} == +played
    assert len({row.entry.id for row in rows}) == len(rows)
    assert [row.place for row in rows] == sorted(row.place for row in rows)
    assert event.tournament.closed or not any(row.still_in for row in rows)
    won = selectors.winners(event.tournament)
    assert all(row.place == 1 and not row.still_in for row in rows if row.entry in won)
    assert not (won and event.tables(key="F1", suspended=True))
    penalties = Counter()
    for penalty in Penalty.objects.filter(stage__tournament=event.id, revoked=False):
        if penalty.stage.berths.filter(entry=penalty.entry_id, entry__annulled=False).exists():
            penalties[penalty.entry_id] += penalty.points
    assert {row.entry.id: row.penalty_points for row in rows if row.penalty_points} == +penalties


def check_places(event):
    """The disqualified come last, and each reason is true of its row and the one above."""
    rows = event.standings()
    assert [row.entry.disqualified for row in rows] == sorted(r.entry.disqualified for r in rows)
    for position, (above, row) in enumerate(pairwise(rows), start=2):
        assert (row.place == above.place) == (row.decided_by is None)
        assert (row.decided_by == "disqualified") == row.entry.disqualified
        assert row.place == position or not row.entry.disqualified
        if row.decided_by in row.metrics:
            differ = [name for name in row.metrics if row.metrics[name] != above.metrics[name]]
            assert differ[0] == row.decided_by
    counted = [row for row in rows if row.entry.represents and not row.entry.disqualified]
    teams = selectors.team_standings(event.tournament)
    assert sum(team.wins for team in teams) == sum(row.wins for row in counted)


def check_league_points(event):
    """Against the scores that the tables show."""
    for row in (row for row in event.standings() if "league_points" in row.metrics):
        tables = event.tables(stage__number=row.stage, seats__entry=row.entry.id)
        cards = Penalty.objects.filter(entry=row.entry.id, stage__number=row.stage, card="red")
        earned = sum(_league_points(event, table, str(row.entry.id)) for table in tables)
        assert row.metrics["league_points"] == earned - 2 * cards.count()


def _league_points(event, table, entry):
    if not table.scores or table.is_annulled or entry in table.result.absent:
        return 0
    side = next(index for index, side in enumerate(table.side_ids) if entry in side)
    own, others = table.scores[side], sum(table.scores) - table.scores[side]
    if table.result.kind == "bye":
        return LEAGUE[event.tournament.bye_result] + own
    if table.result.kind == "forfeit":  # an absentee's partner wins too
        scoring = event.pairing(table).scoring
        return LEAGUE["win"] + (scoring.forfeit_score or [scoring.bye_score])[0]
    if table.places[side] == 1:
        return LEAGUE["win" if table.places.count(1) == 1 else "draw"] + own
    return LEAGUE["close_loss" if 0 <= others - own <= 50 else "loss"] + own


def check_log(event):
    """Every result has one line, and keeps its players."""
    results = Result.objects.filter(pairing__tournament=event.id)
    lines = selectors.log_lines(selectors.log_entries(event.caller, event.tournament))
    logged = [(line.ids.pairing, line.ids.result) for line in lines if line.ids.result]
    assert sorted(logged) == sorted((str(each.pairing_id), each.number) for each in results)
    assert all(str(line.phrase) for line in lines)
    for table in event.tables(result__isnull=False):
        kept = table.result.appearances.values_list("player", flat=True)
        assert sorted(kept) == sorted(player for side in table.player_ids for player in side)


def _won(table, side, entry):
    result = table.result
    if result is None or result.kind == "void" or str(entry.id) in result.absent:
        return False
    if result.kind == "played":
        return result.places[side] == 1 and result.places.count(1) == 1
    return bool(result.scores)


def check_brackets(event):
    """The tables, moved on a result at a time, are what the whole bracket gives afresh."""
    for stage in event.tournament.stages.all():
        for cell in selectors.bracket(stage):
            afresh = [slot.seed for slot in cell.slots if slot.seed]
            stored = [stage.berths.get(entry=side[0].id).seed for side in cell.table.sides if side]
            assert afresh == stored, cell.key


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.slow
def test_no_sequence_of_actions_leaves_a_tournament_stuck(cast, name, monkeypatch):
    monkeypatch.setattr(news, "MOST_TOLD_OF_EVERY_PLACE", 0)
    stages, options = FORMATS[name]
    run_state_machine_as_test(
        lambda: Evening(cast, stages, options),
        # Shrinking replays whole tournaments, for minutes.
        settings=settings(max_examples=4, stateful_step_count=25, phases=[Phase.generate]),
    )
