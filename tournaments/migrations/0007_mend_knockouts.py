"""Parts the matches that were sent to one table, and takes back the byes that closing gave."""

from itertools import count, groupby
from typing import Any

from django.db import migrations
from django.db.models import F

from tournaments.formats import FORMATS, Knockout
from tournaments.pairing import BracketShape, Outcome, resolve

SEATED = ["ready", "finished", "void"]


def mend(apps: Any, schema_editor: Any) -> None:
    for tournament in apps.get_model("tournaments", "Tournament").objects.filter(status="finished"):
        _undo_closing(tournament)
    _number_tables(apps.get_model("tournaments", "Pairing"))
    # A restore runs later migrations in this transaction, which PostgreSQL refuses while checks wait.
    schema_editor.connection.check_constraints(["tournaments_pairing", "tournaments_seat"])


def _number_tables(model: Any) -> None:
    """A match in play stays where it is, unless an earlier one is there."""
    model.objects.filter(status__in=SEATED).update(table=F("position"))
    model.objects.filter(status="ready", round__status="draft").exclude(key="").update(table=None)
    ready = model.objects.filter(status="ready").order_by(
        "tournament", "stage__number", "round__number", "position"
    )
    for _, own in groupby(list(ready), lambda pairing: pairing.tournament_id):
        taken, moving = set(), []
        for pairing in own:
            if pairing.table is None or pairing.table in taken:
                moving.append(pairing)
            taken.add(pairing.table)
        free = (number for number in count(1) if number not in taken)
        for pairing in moving:
            pairing.table = next(free)
        model.objects.bulk_update(moving, ["table"], 500)


def _undo_closing(tournament: Any) -> None:
    """Leave alone an event in which anything was played after the closing."""
    closing = tournament.log.filter(action="closed").order_by("number").last()
    published = tournament.pairings.filter(round__status="published")
    if closing is None or not published.exists():
        return
    stage = published.order_by("stage__number").last().stage
    own = published.filter(stage=stage)
    voided = [each for each in own.filter(status="void") if _is_by_closing(each)]
    if not voided:
        return
    closed_at = min(each.result.created_at for each in voided)
    played = published.filter(status="finished").exclude(result__source="rule")
    if played.filter(result__created_at__gt=closed_at).exists():
        return
    own.filter(id__in=[each.id for each in voided]).update(suspended=True)
    tournament.closed = True
    tournament.save(update_fields=["closed"])
    plan = FORMATS[stage.format](**stage.options)
    if isinstance(plan, Knockout):
        _rewind(stage, plan.bracket(stage.size), own, closed_at)


def _is_by_closing(pairing: Any) -> bool:
    """Closing logged no line for the table, whereas voiding one logged it just beforehand."""
    lines = pairing.tournament.log.filter(
        action="voided",
        facts__stage=pairing.stage.number,
        facts__round=pairing.round.number,
        facts__table=pairing.position,
        created_at__lte=pairing.result.created_at,
    ).exclude(facts__has_key="result")
    if before := pairing.results.filter(number=pairing.result.number - 1).first():
        lines = lines.filter(created_at__gt=before.created_at)
    return pairing.result.source == "organiser" and not lines.exists()


def _rewind(stage: Any, shape: BracketShape, pairings: Any, closed_at: Any) -> None:
    """Have the matches that were waiting at the closing wait again."""
    seeding = [str(berth.entry_id) for berth in stage.berths.order_by("seed")]
    earlier = pairings.filter(result__created_at__lt=closed_at, suspended=False)
    outcomes = {each.key: _outcome(each.result) for each in earlier.select_related("result")}
    matchups = resolve(shape, seeding, outcomes).matches
    for pairing in pairings.all():
        matchup = matchups[pairing.key]
        if matchup.state != "undecided":
            continue
        pairing.status, pairing.suspended = "waiting", False
        pairing.result = pairing.match = None
        pairing.save()
        pairing.seats.all().delete()
        for side, entry in enumerate(matchup.sides):
            if entry:
                pairing.seats.create(entry_id=entry, side=side)
    # The closing started the clocks of the later rounds as it passed through them.
    stage.drawn_rounds.filter(pairings__status="waiting", time_called=False).update(ends_at=None)


def _outcome(result: Any) -> Outcome[str]:
    (upper,), (lower,) = result.sides
    winner = (upper, lower)[result.places.index(1)] if 1 in result.places else None
    return Outcome((upper, lower), winner)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0006_tables_in_play")]

    operations = [migrations.RunPython(mend)]
