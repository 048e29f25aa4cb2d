"""A tournament's stages, as organisers give them."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from games.base.phrases import say
from games.base.refusals import AgainstRules, Conflict, Malformed, require_range
from tournaments.models import Stage, Tournament
from tournaments.pairing import MAX_ENTRIES, Format, check_stages
from tournaments.selectors.tournaments import published_rounds
from tournaments.standings import check_metrics, default_metrics

MAX_STAGES = 8
MAX_ROUNDS = 200
SHAPE = ("format", "advance", "groups", "cycles", "third_place", "reset")


class StageSpec(TypedDict):
    format: str
    rounds: NotRequired[int | None]
    advance: NotRequired[int | None]
    groups: NotRequired[int]
    cycles: NotRequired[int]
    third_place: NotRequired[bool]
    reset: NotRequired[bool]
    metrics: NotRequired[Sequence[str] | None]


def stage_specs(tournament: Tournament) -> list[StageSpec]:
    """The stages as they are, to change or to copy."""
    return [
        StageSpec(
            format=stage.format,
            rounds=stage.rounds,
            advance=stage.advance,
            groups=stage.groups,
            cycles=stage.cycles,
            third_place=stage.third_place,
            reset=stage.reset,
            metrics=stage.metrics,
        )
        for stage in tournament.stages.all()
    ]


def build_stages(tournament: Tournament, specs: Sequence[StageSpec]) -> list[Stage]:
    """Checked, and not yet saved."""
    if len(specs) > MAX_STAGES:
        raise AgainstRules(
            "invalid_stage", say("A tournament has at most %(most)s stages.", most=MAX_STAGES)
        )
    stages = [_stage(tournament, number, spec) for number, spec in enumerate(specs, start=1)]
    plans = [stage.plan for stage in stages]
    check_stages(plans, table_size=tournament.table_size, rotating=tournament.rotating)
    return stages


def _stage(tournament: Tournament, number: int, spec: StageSpec) -> Stage:
    if unknown := sorted(set(spec) - set(StageSpec.__annotations__)):
        raise Malformed("invalid_stage", say("A stage has no option %(name)s.", name=unknown[0]))
    if spec.get("format") not in list(Format):
        raise Malformed(
            "invalid_stage", say("A stage's format is one of: %(all)s.", all=", ".join(Format))
        )
    stage = Stage(tournament=tournament, number=number, **spec)
    require_range(say("The number of rounds"), stage.rounds, 1, MAX_ROUNDS)
    require_range(say("The number to advance"), stage.advance, 1, MAX_ENTRIES)
    require_range(say("The number of groups"), stage.groups, 1, MAX_ENTRIES // 2)
    scoring = tournament.scoring
    names = default_metrics(scoring) if stage.metrics is None else stage.metrics
    stage.metrics = list(check_metrics(names, scoring))
    return stage


def replace_stages(tournament: Tournament, specs: Sequence[StageSpec]) -> None:
    stages = build_stages(tournament, specs)
    latest = published_rounds(tournament).last()
    for old in tournament.stages.all():
        new = stages[old.number - 1] if old.number <= len(stages) else None
        if latest and old.number <= latest.stage.number:
            _require_same_shape(old, new, latest.number if old == latest.stage else None)
        if new is None:
            _delete(old)
        else:
            new.id, new.size, new._state.adding = old.id, old.size, False
            new.save(force_update=True)
    Stage.objects.bulk_create(stages[tournament.stages.count() :])


def _require_same_shape(old: Stage, new: Stage | None, played: int | None) -> None:
    """`played` is the rounds published, if the stage is still the current one."""
    if new is None or any(getattr(old, name) != getattr(new, name) for name in SHAPE):
        raise _begun(old)
    if new.rounds != old.rounds and (played is None or (new.rounds or 0) < played):
        raise _begun(old)


def _begun(stage: Stage) -> Conflict:
    return Conflict(
        "stage_begun",
        say(
            "Stage %(number)s has begun. Only its metrics, and the rounds still to come in a "
            "Swiss, can change.",
            number=stage.number,
        ),
    )


def _delete(stage: Stage) -> None:
    if stage.drawn_rounds.exists():
        raise Conflict(
            "stage_begun",
            say(
                "Stage %(number)s was published once, and stays. To skip it, close the tournament.",
                number=stage.number,
            ),
        )
    stage.delete()
