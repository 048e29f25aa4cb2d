"""What a webhook is told of a public line of the log: its type, its facts and a sentence."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments import selectors
from tournaments.clubs.models import Club
from tournaments.models import Action, Entry, LogEntry, Result, Tournament
from tournaments.selectors.table_rows import as_they_count
from tournaments.standings.score_text import in_full

TEST = "webhook.test"
VOIDED = "result.voided"
FINISHES = (Action.FINISHED, Action.CLOSED)
TYPES: Mapping[str, str] = {
    Action.PUBLISHED: "round.published",
    Action.ROUND_WITHDRAWN: "round.withdrawn",
    Action.SCORED: "result.recorded",
    Action.FORFEITED: "result.recorded",
    Action.WALKOVER: "result.recorded",
    Action.CORRECTED: "result.corrected",
    Action.VOIDED: VOIDED,
    Action.DEPENDANT_VOIDED: VOIDED,
    Action.TABLE_REOPENED: VOIDED,
    **dict.fromkeys(FINISHES, "tournament.finished"),
}


@dataclass(frozen=True, slots=True)
class News:
    text: str
    url: str
    facts: dict[str, Any]


def type_of(entry: LogEntry) -> str | None:
    """None if it is no news. Clearing a table that never had a result is none."""
    is_first_clearing = entry.action != Action.VOIDED and entry.facts.get("result") == 1
    found = TYPES.get(entry.action) if entry.public else None
    return None if found == VOIDED and is_first_clearing else found


def greeting(club: Club) -> News:
    text = _("%(club)s: this is a test. Rounds and results will come here.") % {"club": club.name}
    return News(text, settings.SITE_URL + reverse("club", args=[club.slug]), {})


def news_of(entry: LogEntry) -> News:
    tournament = entry.tournament
    facts = {"tournament": tournament.id, "name": tournament.name, "number": entry.number}
    facts |= {name: entry.facts[name] for name in ("stage", "round") if name in entry.facts}
    if "result" in entry.facts:
        sentence, more = _of_result(entry)
        if _follows_the_finish(entry):
            won, outcome = _of_finish(tournament)
            sentence, more = f"{sentence} {won}", more | {"winners": outcome["winners"]}
    elif entry.action in FINISHES:
        sentence, more = _of_finish(tournament)
    else:
        sentence, more = _of_round(entry), {}
    page = "tournament_standings" if entry.action in FINISHES else "tournament"
    url = settings.SITE_URL + reverse(page, args=[tournament.id])
    title = tournament.name or tournament.club.name  # one that has been deleted has no name
    return News(f"{title}: {sentence}", url, facts | more)


def _follows_the_finish(entry: LogEntry) -> bool:
    """A correction may change the winner and reopen nothing, so no other finish will be logged."""
    finishes = LogEntry.objects.filter(tournament=entry.tournament_id, action__in=FINISHES)
    is_over = entry.tournament.status == Tournament.Status.FINISHED
    latest = finishes.order_by("number").last() if is_over else None
    return latest is not None and latest.number < entry.number


def _of_round(entry: LogEntry) -> str:
    values = {"round": entry.facts["round"]}
    stage = entry.tournament.stages.filter(number=entry.facts["stage"]).first()
    if stage and stage.plan.all_at_once:
        is_out = entry.action == Action.PUBLISHED
        return _("The schedule is out.") if is_out else _("The schedule has been taken back.")
    if entry.action == Action.PUBLISHED:
        return _("The draw for round %(round)s is out.") % values
    return _("The draw for round %(round)s has been taken back.") % values


def _of_finish(tournament: Tournament) -> tuple[str, dict[str, Any]]:
    winners = selectors.winners(tournament)
    names = [winner.name for winner in winners]
    sentence = _("Won by %(names)s.") % {"names": ", ".join(names)}
    facts = {"winners": [winner.id for winner in winners], "names": names}
    return sentence if winners else _("The tournament finished."), facts


def _of_result(entry: LogEntry) -> tuple[str, dict[str, Any]]:
    tournament, pairing = entry.tournament, entry.facts["pairing"]
    stored = Result.objects.get(pairing=pairing, number=entry.facts["result"])
    (result,) = as_they_count(tournament, [stored])
    entrants = selectors.entrants_among(Entry.objects.filter(id__in=entry.facts["entries"]))
    named = {str(each.id): each.name for each in entrants}
    names = [" & ".join(named.get(each, "?") for each in side) for side in result.sides]
    facts = {"pairing": pairing, "result": result.number, "kind": result.kind, "names": names}
    facts |= {name: getattr(result, name) for name in ("sides", "scores", "matches", "places")}
    facts["absent_entries"] = result.absent
    values = {
        "round": entry.facts["round"],
        "sides": " – ".join(names),
        "scores": in_full(result.scores, result.matches),
        "absent": ", ".join(named.get(each, "?") for each in result.absent),
    }
    return _result_sentence(entry.action, result) % values, facts


def _result_sentence(action: str, result: Result) -> str:
    if result.kind == Result.Kind.FORFEIT:
        return _("Round %(round)s, %(sides)s: forfeited by %(absent)s.")
    if result.kind == Result.Kind.VOID:
        return _("Round %(round)s, %(sides)s: void.")
    if action == Action.CORRECTED:
        return _("Round %(round)s, %(sides)s: corrected to %(scores)s.")
    return _("Round %(round)s, %(sides)s: %(scores)s.")
