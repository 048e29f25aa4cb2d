"""Has the stage's format draw the next round, and stores it as a draft with its random seed."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from enum import Enum, auto
from itertools import count

from tournaments import pairing as pure
from tournaments.accounts.callers import OPERATOR
from tournaments.formats import RoundByRound
from tournaments.models import Action, Berth, Pairing, Round, Seat, Stage, Tournament
from tournaments.models.tournaments import new_seed
from tournaments.pairing import Contender, Draw, Note
from tournaments.selectors.brackets import shape_of
from tournaments.selectors.cuts import qualifiers, ties_at_cut
from tournaments.selectors.draw_inputs import StoredInputs
from tournaments.selectors.entries import playing_entries
from tournaments.selectors.leagues.teams import plays_in_divisions
from tournaments.selectors.tournaments import published_rounds
from tournaments.services.leagues.dates import date_draft
from tournaments.services.leagues.divisions import in_divisions
from tournaments.services.log import log
from tournaments.services.online import BATCH, send_bots_online
from tournaments.services.result_store import STATUSES, seats_of


class Next(Enum):
    DRAFTED = auto()
    AWAITS_CHECK_IN = auto()
    NOTHING = auto()


def draw_next(tournament: Tournament) -> Next:
    """Draft what follows the last published round, which has no table open."""
    latest = published_rounds(tournament).last()
    seed = new_seed()
    if latest and _goes_on(tournament, latest):
        return _draw(tournament, latest.stage, latest.number + 1, seed)
    before = latest.stage if latest else None
    stage = tournament.stages.filter(number=before.number + 1 if before else 1).first()
    if stage is None:
        return Next.NOTHING
    seeding = qualifiers(tournament, before, stage) if before else _starters(tournament, seed)
    if len(seeding) < _fewest(tournament):
        may_come = 0 if before else tournament.entries.filter(withdrawn=False).count()
        return Next.AWAITS_CHECK_IN if may_come >= _fewest(tournament) else Next.NOTHING
    _give_berths(tournament, stage, seeding)
    return _draw(tournament, stage, 1, seed)


def has_more_to_draw(tournament: Tournament) -> bool:
    """Whether a round or a stage is planned after the last published round."""
    latest = published_rounds(tournament).last()
    if latest is None or _goes_on(tournament, latest):
        return True
    return tournament.stages.filter(number__gt=latest.stage.number).exists()


def stored_notes(round: Round, notes: Iterable[Note[str]]) -> list[dict[str, object]]:
    """The format's notes on a round, after any on the cut that led to it."""
    ties = ties_at_cut(round.tournament, round.stage) if round.number == 1 else []
    return [asdict(note) for note in (*ties, *notes)]


def _goes_on(tournament: Tournament, latest: Round) -> bool:
    """Whether the stage has another round to draw, and enough entries left to play it."""
    stage, plan = latest.stage, latest.stage.plan
    if not isinstance(plan, RoundByRound):
        return False
    rounds = plan.round_count(StoredInputs(tournament, stage))
    staying = stage.berths.filter(entry__withdrawn=False)
    return latest.number < rounds and staying.count() >= _fewest(tournament)


def _fewest(tournament: Tournament) -> int:
    return tournament.table_shape.fewest_entries


def _starters(tournament: Tournament, seed: str) -> list[str]:
    entries = playing_entries(tournament).order_by("number").values_list("id", "seed")
    return pure.seeding_order([Contender(str(key), seed=own) for key, own in entries], seed)


def _give_berths(tournament: Tournament, stage: Stage, seeding: Sequence[str]) -> None:
    seeding = stage.plan.reseed(seeding, StoredInputs(tournament, stage))
    if plays_in_divisions(tournament, stage):
        groups = in_divisions(tournament, seeding)
        seeding, stage.divisions = [team for own in groups.values() for team in own], len(groups)
    else:
        count = min(stage.groups, len(seeding) // _fewest(tournament))
        groups = dict(enumerate(pure.snake_groups(seeding, count), start=1))
    group_of = {entry: number for number, own in groups.items() for entry in own}
    stage.berths.all().delete()
    berths = [
        Berth(stage=stage, entry_id=entry, seed=seed, group=group_of[entry])
        for seed, entry in enumerate(seeding, start=1)
    ]
    Berth.objects.bulk_create(berths, BATCH)
    stage.size = len(seeding)
    stage.save(update_fields=["size", "divisions"])


def _draw(tournament: Tournament, stage: Stage, number: int, seed: str) -> Next:
    round = Round(tournament=tournament, stage=stage, number=number, seed=seed)
    plan, inputs = stage.plan, StoredInputs(tournament, stage)
    if not isinstance(plan, RoundByRound):
        _store_bracket(tournament, round, inputs)
    elif stage.berths.filter(entry__in=playing_entries(tournament)).count() >= _fewest(tournament):
        _store_round(tournament, round, plan.draw(number, seed, inputs), inputs)
        for later in range(number + 1, plan.round_count(inputs) + 1) if plan.all_at_once else ():
            also = Round(tournament=tournament, stage=stage, number=later, seed=seed)
            _store_round(tournament, also, plan.draw(later, seed, inputs), inputs)
    else:
        return Next.AWAITS_CHECK_IN
    if tournament.is_league:
        date_draft(tournament, stage)
    send_bots_online(stage.pairings.filter(round__status=Round.Status.DRAFT))
    tournament.draft_version += 1
    log(tournament, OPERATOR, Action.DRAWN, round)
    return Next.DRAFTED


def _store_round(
    tournament: Tournament, round: Round, draw: Draw[str], inputs: StoredInputs
) -> None:
    groups = inputs.groups if round.stage.groups > 1 or round.stage.divisions else {}
    group_of = {entry: number for number, own in groups.items() for entry in own}
    round.notes = stored_notes(round, draw.notes)
    round.save(force_insert=True)
    pairings, seats = [], []
    for number, sides in enumerate([*draw.tables, *(((bye,),) for bye in draw.byes)], start=1):
        status = Pairing.Status.READY if len(sides) > 1 else Pairing.Status.BYE
        pairing = _pairing(tournament, round, number, status)
        pairing.table = number if len(sides) > 1 else None
        pairing.group = group_of.get(sides[0][0], 1)
        pairings.append(pairing)
        seats += [
            Seat(pairing_id=pairing.id, entry_id=entry, side=side, position=position)
            for side, entries in enumerate(sides)
            for position, entry in enumerate(entries)
        ]
    Pairing.objects.bulk_create(pairings, BATCH)
    Seat.objects.bulk_create(seats, BATCH)


def _store_bracket(tournament: Tournament, first: Round, inputs: StoredInputs) -> None:
    stage, shape = first.stage, shape_of(first.stage)
    seeding = [contender.id for contender in inputs.by_seed.ranked]
    matchups = pure.resolve(shape, seeding, {}).matches.values()
    opening = [
        tuple((e,) for e in matchup.sides if e) for matchup in matchups if matchup.match.round == 1
    ]
    first.notes = stored_notes(first, stage.plan.notes(opening, inputs))
    later = [
        Round(tournament=tournament, stage=stage, number=number, seed=first.seed)
        for number in range(2, shape.rounds + 1)
    ]
    rounds = Round.objects.bulk_create([first, *later])
    pairings, seats, tables = [], [], count(1)
    for matchup in matchups:
        match = matchup.match
        pairing = _pairing(
            tournament, rounds[match.round - 1], match.position, STATUSES[matchup.state], match.key
        )
        pairing.table = next(tables) if pairing.status == Pairing.Status.READY else None
        pairings.append(pairing)
        seats += seats_of(pairing, matchup)
    Pairing.objects.bulk_create(pairings, BATCH)
    Seat.objects.bulk_create(seats, BATCH)


def _pairing(
    tournament: Tournament, round: Round, position: int, status: str, key: str = ""
) -> Pairing:
    return Pairing(
        tournament_id=tournament.id,
        stage_id=round.stage_id,
        round_id=round.id,
        position=position,
        key=key,
        best_of=round.stage.plan.best_of(key),
        play=tournament.play,
        status=status,
    )
