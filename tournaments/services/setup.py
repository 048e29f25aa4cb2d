"""Setting a tournament up, changing it and copying it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from uuid import UUID

from django.db import transaction

from games.base.phrases import say
from games.base.refusals import AgainstRules, Conflict, Malformed
from games.engine import load_rules, resolve_rules, rules_json
from games.engine.resolving import check_seats, require_dealable, revise_rules
from games.services import Terms
from tournaments.accounts.callers import Caller
from tournaments.clubs.models import Club
from tournaments.clubs.names import clean_name, clean_slug, free_slug
from tournaments.clubs.selectors import require_organiser
from tournaments.clubs.services.clubs import lock_club, require_open
from tournaments.clubs.time_zones import in_utc
from tournaments.declarations import Moment, Setting
from tournaments.formats import FORMATS
from tournaments.leagues.boards import BoardSpec, clean_boards
from tournaments.models import SETTINGS, Action, Member, Pairing, Play, Stage, Tournament
from tournaments.models.tournaments import StageSpec
from tournaments.selectors.entries import separations
from tournaments.selectors.tournaments import published_rounds
from tournaments.services.after_change import carry_on, drop_draft, field_changed
from tournaments.services.entries import add_entries, entries_again, keep_apart
from tournaments.services.leagues.next_season import check_promotion, teams_again
from tournaments.services.leagues.setup import check_league
from tournaments.services.locking import organising, show
from tournaments.services.log import log
from tournaments.services.stages import build_stages, replace_stages, stage_specs, stages_to_copy
from tournaments.standings import default_metrics

THE_GAME = {"rules", "boards"}
FOR_TWO_SIDES = ("forfeit_score", "league_points")


@transaction.atomic
def create_tournament(
    caller: Caller,
    club: Club,
    name: str,
    rules: object,
    stages: Sequence[StageSpec],
    *,
    slug: str | None = None,
    season: UUID | None = None,
    boards: Sequence[BoardSpec] | None = None,
    **settings: Any,
) -> Tournament:
    """Set up a tournament. With `boards` it is a league. Any of the `SETTINGS` may be given."""
    _require_declared(settings)
    require_organiser(caller, club.id)
    require_open(lock_club(club))
    tournament = Tournament(club=club, name=name, rules=rules_json(resolve_rules(rules)))
    _join_season(tournament, season)
    tournament.boards = None if boards is None else clean_boards(boards, tournament.game)
    with_tiles = tournament.game.needs_real_tiles or tournament.is_league
    play = settings.get("play", Play.TABLE if with_tiles else Play.ONLINE)
    defaults = {name: setting.default for name, setting in SETTINGS.items()} | {
        "play": play,
        "auto_pair": play == Play.ONLINE,
        "table_size": _usual_table_size(tournament, stages),
    }
    for field, value in (defaults | _as_stored(club, settings)).items():
        setattr(tournament, field, value)
    _check(tournament)
    built = build_stages(tournament, stages)
    tournament.slug = _slug(club, tournament.name, slug)
    tournament.save(force_insert=True)
    Stage.objects.bulk_create(built)
    log(tournament, caller, Action.CREATED)
    return tournament


def change_tournament(
    caller: Caller,
    tournament: Tournament,
    *,
    stages: Sequence[StageSpec] | None = None,
    **changes: Any,
) -> Tournament:
    """Change the stages, the `name`, `rules`, `boards` or `season`, or any of the `SETTINGS`."""
    _require_declared(changes.keys() - {"name", "rules", "boards", "season"})
    with organising(caller, tournament) as tournament:
        season = changes.pop("season", tournament.season_id)
        changed = _apply(tournament, changes) | _join_season(tournament, season)
        restaged = stages is not None and _differ(tournament, stages)
        if changed:
            log(tournament, caller, Action.CHANGED, settings=sorted(changed))
        if "play" in changed:
            _move_later_matches(tournament)
        if restaged:
            log(tournament, caller, Action.STAGES_CHANGED)
        if restaged or changed & THE_GAME or any(each.redraws for each in _declared(changed)):
            drop_draft(tournament)
            replace_stages(tournament, _kept(tournament) if stages is None else stages)
            field_changed(tournament)
        elif changed:
            show(tournament)
            carry_on(tournament)
        return tournament


@transaction.atomic
def copy_tournament(
    caller: Caller,
    tournament: Tournament,
    name: str,
    *,
    with_entries: bool = False,
    promote: int = 0,
) -> Tournament:
    """The same rules, stages and settings, and on request the same entries, with no results.

    In a league, `promote` teams go up, and as many down, between neighbouring divisions.
    """
    check_promotion(tournament, promote, with_entries=with_entries)
    settings = {name: value for name, value in tournament.settings.items() if SETTINGS[name].copied}
    settings |= {"season": tournament.season_id, "boards": tournament.boards}
    stages = stages_to_copy(tournament)
    copy = create_tournament(caller, tournament.club, name, tournament.rules, stages, **settings)
    if with_entries:
        if tournament.is_league:
            add_entries(caller, copy, teams_again(tournament, promote))
        else:
            add_entries(caller, copy, list(entries_again(tournament).values()))
        _copy_separations(caller, tournament, copy)
        copy.refresh_from_db()
    return copy


def _copy_separations(caller: Caller, original: Tournament, copy: Tournament) -> None:
    """Keep apart in the copy the entries whose players were kept apart in the original."""
    entry_of = dict(Member.objects.filter(tournament=copy).values_list("player", "entry"))
    for group in separations(caller, original).values():
        players = (player.id for entry in group for player in entry.players)
        again = list(dict.fromkeys(entry_of[player] for player in players if player in entry_of))
        if len(again) > 1:
            keep_apart(caller, copy, again)


def _join_season(tournament: Tournament, season: UUID | None) -> set[str]:
    """Like `_apply`, it returns the name of what has changed."""
    if season == tournament.season_id:
        return set()
    if season and not tournament.club.seasons.filter(id=season).exists():
        raise AgainstRules("unknown_season", say("The club has no season %(id)s.", id=str(season)))
    tournament.season_id = season
    return {"season"}


def _move_later_matches(tournament: Tournament) -> None:
    """A knockout's matches are stored in advance. Those that have not opened follow `play`."""
    later = Pairing.objects.filter(tournament=tournament, table=None).exclude(key="").published()
    later.update(play=tournament.play)


def _require_declared(names: Iterable[str]) -> None:
    if unknown := sorted(set(names) - SETTINGS.keys()):
        raise TypeError(f"A tournament has no setting {unknown[0]}.")


def _as_stored(club: Club, settings: Mapping[str, Any]) -> dict[str, Any]:
    """The settings, each in the form in which it is stored."""
    stored = dict(settings)
    for setting in _declared(settings):
        value = settings[setting.name]
        setting.check(value)
        is_time = value and isinstance(setting, Moment)
        stored[setting.name] = in_utc(value, club.zone) if is_time else setting.as_stored(value)
    return stored


def _declared(names: Iterable[str]) -> list[Setting]:
    return [SETTINGS[name] for name in names if name in SETTINGS]


def _apply(tournament: Tournament, changes: Mapping[str, Any]) -> set[str]:
    """Make the changes on the row, check them, and return the names of those that differ."""
    wanted = _as_stored(tournament.club, changes)
    if "rules" in wanted:
        game = revise_rules(tournament.game, wanted["rules"])
        wanted["rules"] = tournament.rules if game == tournament.game else rules_json(game)
    if wanted.get("boards") not in (None, tournament.boards):
        game = load_rules(wanted.get("rules", tournament.rules))
        wanted["boards"] = clean_boards(wanted["boards"], game)
    changed = {field for field, value in wanted.items() if getattr(tournament, field) != value}
    is_frozen = changed & THE_GAME or any(each.frozen for each in _declared(changed))
    if is_frozen and published_rounds(tournament).exists():
        raise Conflict(
            "rules_frozen",
            say(
                "The rules, the partnering and the table size are fixed once a round is published."
            ),
        )
    entry_size = tournament.entry_size
    for field in changed:
        setattr(tournament, field, wanted[field])
    vars(tournament).pop("game", None)  # which is cached
    _check(tournament)
    if tournament.entry_size != entry_size and tournament.entries.exists():
        raise Conflict(
            "wrong_entry_size",
            say("That changes how many players make an entry. Remove the entries first."),
        )
    if "check_in" in changed and not tournament.has_started:
        tournament.entries.update(checked_in=not tournament.check_in)
    return changed


def _differ(tournament: Tournament, specs: Sequence[StageSpec]) -> bool:
    return [stage.spec for stage in build_stages(tournament, specs)] != stage_specs(tournament)


def _kept(tournament: Tournament) -> list[StageSpec]:
    """The stages as they are. Metrics that were the default follow the game and its scoring."""
    before = Tournament.objects.get(id=tournament.id).scoring
    usual = list(default_metrics(before))
    return [
        spec | {"metrics": None} if spec["metrics"] == usual else spec
        for spec in stage_specs(tournament)
    ]


def _check(tournament: Tournament) -> None:
    tournament.name = clean_name(tournament.name)
    for name, value in tournament.settings.items():
        SETTINGS[name].check(value)
    Terms(tournament.move_seconds)
    if tournament.is_league:
        check_league(tournament)
    _check_seating(tournament)
    _check_scoring(tournament)
    bots = Member.objects.filter(tournament=tournament.id, player__bot__gt="")
    if tournament.play == Play.ONLINE or bots.exists():
        require_dealable(tournament.game.preset)


def _check_seating(tournament: Tournament) -> None:
    if not tournament.game.partners:
        if tournament.rotating:
            raise AgainstRules(
                "impossible_format",
                say("Rotating partners need a game with partners, such as partnership or cuban."),
            )
        check_seats(tournament.game, tournament.table_size)
    elif tournament.table_size != 2:
        raise AgainstRules(
            "impossible_format", say("A game with partners has two sides at a table, of two each.")
        )


def _check_scoring(tournament: Tournament) -> None:
    for name in FOR_TWO_SIDES:
        if getattr(tournament, name) is not None and tournament.table_size != 2:
            phrase = say(
                "“%(label)s” (%(name)s) needs two sides at a table (table_size), not %(sides)s.",
                label=SETTINGS[name].label,
                name=name,
                sides=tournament.table_size,
            )
            raise AgainstRules("impossible_format", phrase, settings=[name, "table_size"])
    if tournament.forfeit_score and tournament.scoring.margin(*tournament.forfeit_score) < 0:
        phrase = say("A forfeit's score gives the winner's first, and it cannot be the worse one.")
        raise Malformed("bad_forfeit_score", phrase)
    league = tournament.scoring.league_points
    if league and league.close_loss and not league.close_margin:
        phrase = say("Points for a close loss (close_loss) need its margin (close_margin).")
        raise Malformed("bad_league_points", phrase)


def _usual_table_size(tournament: Tournament, stages: Sequence[StageSpec]) -> int:
    """The sides that the game usually has at a table, if every stage allows more than two."""
    large = {name for name, format in FORMATS.items() if format.allows_large_tables}
    is_allowed = all(stage.get("format") in large for stage in stages)
    game = tournament.game
    return game.side_count(game.usual_seats) if is_allowed and not tournament.is_league else 2


def _slug(club: Club, name: str, wanted: str | None) -> str:
    def is_taken(slug: str) -> bool:
        return club.tournaments.filter(slug=slug).exists()

    if not wanted:
        return free_slug(name, "tournament", is_taken)
    if is_taken(clean_slug(wanted)):
        raise Conflict("slug_taken", say("The club has a tournament %(slug)s.", slug=wanted))
    return wanted
