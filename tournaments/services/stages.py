"""A tournament's stages, as organisers give them."""

from collections.abc import Sequence

from games.base.phrases import say
from games.base.refusals import AgainstRules, Conflict, Malformed
from games.engine import resolve_rules
from games.engine.resolving import check_seats, house_rules
from tournaments.clubs.time_zones import in_utc
from tournaments.formats import FIRST_DATE, FORMATS, STAGE_RULES, check_stages, stage_options
from tournaments.formats.dates import dates_as_text
from tournaments.models import Stage, Tournament
from tournaments.models.tournaments import StageSpec
from tournaments.selectors.tournaments import published_rounds
from tournaments.services.leagues.dates import follow_new_dates
from tournaments.services.leagues.setup import fit_stage
from tournaments.standings import check_metrics, default_metrics

MAX_STAGES = 8


def stage_specs(tournament: Tournament) -> list[StageSpec]:
    """The stages as they are, to change or to copy."""
    return [stage.spec for stage in tournament.stages.all()]


def stages_to_copy(tournament: Tournament) -> list[StageSpec]:
    left_out = {name for name, option in stage_options().items() if not option.copied}
    return [
        {name: value for name, value in spec.items() if name not in left_out}
        for spec in stage_specs(tournament)
    ]


def build_stages(tournament: Tournament, specs: Sequence[StageSpec]) -> list[Stage]:
    """Check the stages that are given, and return them as rows that are not yet saved."""
    if len(specs) > MAX_STAGES:
        raise AgainstRules(
            "invalid_stage", say("A tournament has at most %(most)s stages.", most=MAX_STAGES)
        )
    stages = [_stage(tournament, number, spec) for number, spec in enumerate(specs, start=1)]
    check_stages([stage.plan for stage in stages], tournament.table_shape)
    return stages


def _stage(tournament: Tournament, number: int, spec: StageSpec) -> Stage:
    declared, options = stage_options(), dict(spec)
    format, metrics = options.pop("format", None), options.pop("metrics", None)
    if unknown := sorted(options.keys() - declared):
        raise Malformed("invalid_stage", say("A stage has no option %(name)s.", name=unknown[0]))
    if format not in FORMATS:
        raise Malformed(
            "invalid_stage", say("A stage's format is one of: %(all)s.", all=", ".join(FORMATS))
        )
    for name, value in options.items():
        declared[name].check(value)
    if (own := options.pop(STAGE_RULES.name, None)) not in (None, {}):
        _check_rules(tournament, own)
        options[STAGE_RULES.name] = own
    if first := options.get(FIRST_DATE.name):
        options[FIRST_DATE.name] = in_utc(first, tournament.club.zone)
    stage = Stage(
        tournament=tournament, number=number, format=format, options=dates_as_text(options)
    )
    fit_stage(stage)
    scoring = stage.scoring
    stage.metrics = list(
        check_metrics(default_metrics(scoring) if metrics is None else metrics, scoring)
    )
    return stage


def _check_rules(tournament: Tournament, own: object) -> None:
    if not isinstance(own, dict):
        phrase = say('The rules of a stage must be an object, such as {"target": 300}.')
        raise Malformed("invalid_stage", phrase)
    game = tournament.game
    for name in ("preset", "partners", "low_wins"):
        if own.get(name, getattr(game, name)) != getattr(game, name):
            phrase = say("A stage's rules cannot change the tournament's %(name)s.", name=name)
            raise AgainstRules("invalid_stage", phrase)
    varied = resolve_rules(house_rules(game) | own)
    check_seats(varied, tournament.table_size * (2 if game.partners else 1))


def replace_stages(tournament: Tournament, specs: Sequence[StageSpec]) -> None:
    stages = build_stages(tournament, specs)
    latest = published_rounds(tournament).last()
    for old in tournament.stages.all():
        new = stages[old.number - 1] if old.number <= len(stages) else None
        if latest and old.number <= latest.stage.number:
            played = latest.number if old == latest.stage else None
            if new is None or not old.plan.can_become(new.plan, played):
                raise _begun(old)
        if new is None:
            _delete(old)
        else:
            new.id, new.size, new._state.adding = old.id, old.size, False
            new.divisions = old.divisions if latest else 0
            new.save(force_update=True)
            if tournament.is_league:
                follow_new_dates(tournament, old, new)
    Stage.objects.bulk_create(stages[tournament.stages.count() :])


def _begun(stage: Stage) -> Conflict:
    return Conflict(
        "stage_begun",
        say(
            "Stage %(number)s has begun. Only its metrics, its minutes, and the rounds still to "
            "come in a Swiss, can change.",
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
