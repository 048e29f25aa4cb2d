"""Draws the next round as a draft, from the pure code and a seed that is stored with it."""

from collections.abc import Iterable, Mapping, Sequence
from enum import Enum, auto

from tournaments import pairing as pure
from tournaments.accounts.callers import OPERATOR
from tournaments.models import Action, Berth, Pairing, Round, Seat, Stage, Tournament
from tournaments.models.tournaments import new_seed
from tournaments.pairing import Contender, Draw, Format, Note
from tournaments.selectors.brackets import shape_of
from tournaments.selectors.draw_inputs import apart, groups_of, seeded_field, swiss_field
from tournaments.selectors.entries import playing_entries
from tournaments.selectors.rankings import order_for_cut
from tournaments.selectors.tournaments import published_rounds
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
    seeding = _qualifiers(tournament, before, stage) if before else _starters(tournament, seed)
    if len(seeding) < _fewest(tournament):
        may_come = 0 if before else tournament.entries.filter(withdrawn=False).count()
        return Next.AWAITS_CHECK_IN if may_come >= _fewest(tournament) else Next.NOTHING
    _give_berths(tournament, stage, seeding)
    return _draw(tournament, stage, 1, seed)


def stored_notes(notes: Iterable[Note[str]]) -> list[dict[str, object]]:
    return [
        {"code": note.code.value, "entries": list(note.entries), "table": note.table}
        for note in notes
    ]


def _fewest(tournament: Tournament) -> int:
    return 4 if tournament.rotating else 2


def _goes_on(tournament: Tournament, latest: Round) -> bool:
    stage = latest.stage
    if stage.is_knockout:
        return False
    rounds = stage.rounds or pure.round_robin_rounds(
        list(groups_of(stage).values()), cycles=stage.cycles, rotating=tournament.rotating
    )
    staying = stage.berths.filter(entry__withdrawn=False)
    return latest.number < rounds and staying.count() >= _fewest(tournament)


def _starters(tournament: Tournament, seed: str) -> list[str]:
    entries = playing_entries(tournament).order_by("number").values_list("id", "seed")
    return pure.seeding_order([Contender(str(key), seed=own) for key, own in entries], seed)


def _qualifiers(tournament: Tournament, before: Stage, stage: Stage) -> list[str]:
    """The next in line moves up for anyone who has withdrawn."""
    staying = [entry for entry in order_for_cut(tournament, before) if not entry.withdrawn]
    return [str(entry.id) for entry in staying[: stage.advance]]


def _give_berths(tournament: Tournament, stage: Stage, seeding: Sequence[str]) -> None:
    if stage.is_knockout:
        seeding = pure.keep_apart(seeding, apart(tournament))
    groups = pure.snake_groups(seeding, min(stage.groups, len(seeding) // _fewest(tournament)))
    group_of = {entry: number for number, own in enumerate(groups, start=1) for entry in own}
    stage.berths.all().delete()
    berths = [
        Berth(stage=stage, entry_id=entry, seed=seed, group=group_of[entry])
        for seed, entry in enumerate(seeding, start=1)
    ]
    Berth.objects.bulk_create(berths, BATCH)
    stage.size = len(seeding)
    stage.save(update_fields=["size"])


def _draw(tournament: Tournament, stage: Stage, number: int, seed: str) -> Next:
    round = Round(tournament=tournament, stage=stage, number=number, seed=seed)
    if stage.is_knockout:
        _store_bracket(tournament, round)
    elif stage.format == Format.ROUND_ROBIN:
        _store_round_robin(tournament, round)
    else:
        field = swiss_field(tournament, stage)
        if len(field.ranked) < _fewest(tournament):
            return Next.AWAITS_CHECK_IN
        _store(tournament, round, pure.swiss_draw(field, seed), {})
    send_bots_online(stage.pairings.filter(round__status=Round.Status.DRAFT))
    tournament.draft_version += 1
    log(tournament, OPERATOR, Action.DRAWN, round)
    return Next.DRAFTED


def _store_round_robin(tournament: Tournament, round: Round) -> None:
    """A fixed opponent of one who has withdrawn keeps the table, and gets a walkover at it."""
    stage, groups = round.stage, groups_of(round.stage)
    left = stage.berths.filter(entry__withdrawn=True).values_list("entry_id", flat=True)
    gone = {str(entry) for entry in left}
    draw = pure.round_robin_draw(
        list(groups.values()),
        round.number,
        cycles=stage.cycles,
        rotating=tournament.rotating,
        withdrawn=gone if tournament.rotating else (),
    )
    tables = tuple(table for table in draw.tables if not all(gone >= set(side) for side in table))
    byes = tuple(entry for entry in draw.byes if entry not in gone)
    group_of = {entry: number for number, own in groups.items() for entry in own}
    notes = pure.draw_notes(seeded_field(tournament, stage), tables)
    _store(tournament, round, Draw(tables, byes, notes), group_of)


def _store(
    tournament: Tournament, round: Round, draw: Draw[str], groups: Mapping[str, int]
) -> None:
    round.notes = stored_notes(draw.notes)
    round.save(force_insert=True)
    pairings, seats = [], []
    for number, sides in enumerate([*draw.tables, *(((bye,),) for bye in draw.byes)], start=1):
        status = Pairing.Status.READY if len(sides) > 1 else Pairing.Status.BYE
        pairing = _pairing(tournament, round, number, status)
        pairing.group = groups.get(sides[0][0], 1)
        pairings.append(pairing)
        seats += [
            Seat(pairing_id=pairing.id, entry_id=entry, side=side, position=position)
            for side, entries in enumerate(sides)
            for position, entry in enumerate(entries)
        ]
    Pairing.objects.bulk_create(pairings, BATCH)
    Seat.objects.bulk_create(seats, BATCH)


def _store_bracket(tournament: Tournament, first: Round) -> None:
    stage, shape = first.stage, shape_of(first.stage)
    field = seeded_field(tournament, stage)
    ties = pure.resolve(shape, [contender.id for contender in field.ranked], {}).matches.values()
    opening = [tuple((e,) for e in tie.sides if e) for tie in ties if tie.match.round == 1]
    first.notes = stored_notes(pure.draw_notes(field, opening))
    later = [
        Round(tournament=tournament, stage=stage, number=number, seed=first.seed)
        for number in range(2, shape.rounds + 1)
    ]
    rounds = Round.objects.bulk_create([first, *later])
    pairings, seats = [], []
    for tie in ties:
        match = tie.match
        pairing = _pairing(tournament, rounds[match.round - 1], match.position, STATUSES[tie.state])
        pairing.key = match.key
        pairings.append(pairing)
        seats += seats_of(pairing, tie)
    Pairing.objects.bulk_create(pairings, BATCH)
    Seat.objects.bulk_create(seats, BATCH)


def _pairing(tournament: Tournament, round: Round, table: int, status: str) -> Pairing:
    return Pairing(
        tournament_id=tournament.id,
        stage_id=round.stage_id,
        round_id=round.id,
        table=table,
        play=tournament.play,
        status=status,
    )
