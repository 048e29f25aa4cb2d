"""Standings, derived each time from the latest confirmed results."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace

from games.base.phrases import Phrase, say
from tournaments import standings as pure
from tournaments.models import Berth, Pairing, Result, Stage, Tournament
from tournaments.selectors.brackets import knockout_places
from tournaments.selectors.entries import Entrant, entrants, playing_entries
from tournaments.selectors.leagues.teams import divisions_are_tiers, plays_in_divisions
from tournaments.selectors.places import Standing, closed_up, disqualified_last
from tournaments.selectors.series import match_places
from tournaments.selectors.tournaments import current_stage, published_rounds
from tournaments.standings.play_offs import LOT, PLAY_OFF, after_play_offs
from tournaments.standings.ranking import RESULTS_IN


@dataclass(frozen=True, slots=True)
class StageRecord:
    """All that one stage's standings are made from. Entries are their ids as text."""

    stage: Stage
    scoring: pure.Scoring
    lot_seed: str
    groups: Mapping[str, int]  # every entry, in the order of seeding
    results: Sequence[pure.TableResult[str]]
    penalties: Sequence[pure.PenaltyInForce[str]]
    complete_rounds: Sequence[int]
    play_offs: Mapping[str, int]

    def rank(self, *, strict: bool = False) -> list[pure.RankedEntry[str]]:
        rows = pure.rank(
            self.groups,
            self.results,
            self.scoring,
            penalties=self.penalties,
            rounds=self.complete_rounds,
            metrics=self.stage.metrics,
            seed=self.lot_seed,
            strict=strict,
        )
        return after_play_offs(rows, self.play_offs) if self.play_offs else rows

    def by_group(self) -> dict[int, "StageRecord"]:
        entries: defaultdict[int, dict[str, int]] = defaultdict(dict)
        results, penalties = defaultdict(list), defaultdict(list)
        for entry, group in self.groups.items():
            entries[group][entry] = group
        for result in self.results:
            results[self.groups[result.sides[0][0]]].append(result)
        for penalty in self.penalties:
            penalties[self.groups.get(penalty.entry)].append(penalty)
        return {
            group: replace(self, groups=own, results=results[group], penalties=penalties[group])
            for group, own in sorted(entries.items())
        }


def stage_record(tournament: Tournament, stage: Stage) -> StageRecord:
    rounds = set(published_rounds(tournament).filter(stage=stage).values_list("number", flat=True))
    pairings = Pairing.objects.filter(stage=stage).published()
    unfinished = set(pairings.open().values_list("round__number", flat=True).distinct())
    given = stage.penalties.filter(revoked=False).order_by("round", "created_at")
    sanctions = given.values_list("entry_id", "round", "points", "league_points", "card")
    played_off = stage.berths.exclude(play_off=0).values_list("entry_id", "play_off")
    groups, annulled = _field(tournament, stage, begun=bool(rounds))
    return StageRecord(
        stage,
        tournament.scoring_in(stage),
        f"{tournament.lot_seed}/{stage.number}",
        groups={entry: group for entry, group in groups.items() if entry not in annulled},
        results=list(_without(annulled, _results(stage)) if annulled else _results(stage)),
        penalties=[pure.PenaltyInForce(str(row[0]), *row[1:]) for row in sanctions],
        complete_rounds=[] if stage.is_knockout else sorted(rounds - unfinished),
        play_offs={str(entry): won for entry, won in played_off},
    )


def _field(tournament: Tournament, stage: Stage, *, begun: bool) -> tuple[dict[str, int], set[str]]:
    """Each entry's group, and who is annulled. Until it begins its berths are a secret draft's."""
    if begun:
        berths = stage.berths.order_by("seed").values_list("entry_id", "group", "entry__annulled")
        annulled = annulled_in(stage) if any(is_annulled for *_, is_annulled in berths) else set()
        return {str(entry): group for entry, group, _ in berths}, annulled
    if stage.number > 1:
        return {}, set()
    entries = playing_entries(tournament).order_by("number").values_list("id", "group")
    has_divisions = plays_in_divisions(tournament, stage)
    return {str(entry): group if has_divisions else 1 for entry, group in entries}, set()


def annulled_in(stage: Stage) -> set[str]:
    """An annulment belongs to the last stage that the entry reached. Earlier results stand."""
    if not stage.plan.can_annul:
        return set()
    later = published_rounds(stage.tournament).filter(stage__number__gt=stage.number)
    went_on = Berth.objects.filter(stage__in=later.values("stage")).values("entry")
    berths = stage.berths.filter(entry__annulled=True).exclude(entry__in=went_on)
    return set(map(str, berths.values_list("entry", flat=True)))


def _without(
    annulled: Set[str], results: Iterable[pure.TableResult[str]]
) -> Iterator[pure.TableResult[str]]:
    """Each table of an annulled entry becomes a sit-out for the other side."""
    for result in results:
        others = [side for side in result.sides if annulled.isdisjoint(side)]
        if len(others) == len(result.sides):
            yield result
        elif others:
            yield pure.TableResult(result.round, others, "sit_out")


def _results(stage: Stage) -> Iterator[pure.TableResult[str]]:
    settled = Pairing.objects.filter(stage=stage).published().exclude(result=None)
    names = ("kind", "sides", "scores", "places", "absent", "matches")
    columns = (f"result__{name}" for name in names)
    in_order = settled.order_by("round__number", "position")
    rows = list(in_order.values_list("result", "round__number", *columns))
    online = match_places(settled) if any(matches for *_, matches in rows) else {}
    bye_is_a_win = stage.plan.bye_is_a_win
    for result, round, kind, sides, scores, places, absent, matches in rows:
        sits_out = kind == Result.Kind.BYE and not bye_is_a_win
        outcome = scores, places, absent, matches, online.get(result, ())
        yield pure.TableResult(round, sides, "sit_out" if sits_out else kind, *outcome)


def standings(tournament: Tournament) -> list[Standing]:
    """The whole event: each entry by the last stage it reached, with its totals over them all.

    Those who missed a cut need no order among themselves, so they may share a place.
    """
    named = _named(tournament)
    last = current_stage(tournament).number
    rows: dict[str, Standing] = {}
    for stage in tournament.stages.filter(number__lte=last).order_by("-number"):
        own = _standings(tournament, stage, named, strict=False)
        left_behind = [row for row in own if str(row.entry.id) not in rows]
        for row in own:
            if later := rows.get(str(row.entry.id)):
                rows[str(row.entry.id)] = _with_totals_of(row, later)
        rows |= {str(row.entry.id): row for row in _placed_after(len(rows), left_behind)}
    return disqualified_last(closed_up(list(rows.values()), lambda row: not row.entry.annulled))


def stage_standings(tournament: Tournament, stage: Stage) -> list[Standing]:
    """One stage's standings. Its groups' winners come first, then the runners-up, and so on.

    A league's divisions come one after another instead, if they are tiers.
    """
    has_been_cut = stage.number < current_stage(tournament).number
    return disqualified_last(_standings(tournament, stage, _named(tournament), strict=has_been_cut))


def group_standings(tournament: Tournament, stage: Stage) -> dict[int, list[Standing]]:
    """The standings of each group, by its number."""
    has_been_cut = stage.number < current_stage(tournament).number
    return _groups(stage_record(tournament, stage), _named(tournament), strict=has_been_cut)


def standings_for_cut(tournament: Tournament, stage: Stage) -> list[Standing]:
    """One stage's standings, with those who are level put in order by lot."""
    return _standings(tournament, stage, _named(tournament), strict=True)


def _named(tournament: Tournament) -> dict[str, Entrant]:
    return {str(entry.id): entry for entry in entrants(tournament)}


def _standings(
    tournament: Tournament, stage: Stage, named: Mapping[str, Entrant], *, strict: bool
) -> list[Standing]:
    record = stage_record(tournament, stage)
    if divisions_are_tiers(tournament, stage):
        return _by_division(_groups(record, named, strict=strict))
    rows = _rows(record, named, strict=strict)
    if stage.is_knockout and stage.size and published_rounds(tournament).filter(stage=stage):
        return _by_bracket(rows, knockout_places(stage))
    if len(set(record.groups.values())) > 1:
        return _by_group_place(rows, _groups(record, named, strict=strict))
    if plays_in_divisions(tournament, stage):
        return [
            replace(row, group=record.groups[str(row.entry.id)], group_place=row.place)
            for row in rows
        ]
    return rows


def _rows(record: StageRecord, named: Mapping[str, Entrant], *, strict: bool) -> list[Standing]:
    # An entry made since the names were read is left for the next reading.
    ranked = [row for row in record.rank(strict=strict) if row.entry in named]
    shown = [{name: pure.rounded(value) for name, value in row.metrics.items()} for row in ranked]
    return [
        Standing(
            place=row.place,
            entry=named[row.entry],
            stage=record.stage.number,
            played=row.played,
            wins=row.wins,
            ties=row.ties,
            losses=row.losses,
            points_for=row.points_for,
            points_against=pure.rounded(row.points_against),
            penalty_points=row.penalty_points,
            deducted=row.deducted,
            cards=row.cards,
            metrics=shown[index],
            rounds=row.rounds,
            decided_by=row.decided_by,
            why=pure.explain(row.decided_by, shown[index], shown[index - 1]) if index else None,
        )
        for index, row in enumerate(ranked)
    ]


def _groups(
    record: StageRecord, named: Mapping[str, Entrant], *, strict: bool
) -> dict[int, list[Standing]]:
    return {
        group: [
            replace(row, group=group, group_place=row.place)
            for row in disqualified_last(_rows(own, named, strict=strict))
        ]
        for group, own in record.by_group().items()
    }


def _by_division(divisions: Mapping[int, Sequence[Standing]]) -> list[Standing]:
    placed: list[Standing] = []
    why = say("The row above is in a higher division.")
    for table in divisions.values():
        rows = [replace(row, place=len(placed) + row.place) for row in table]
        if placed and rows:
            rows[0] = replace(rows[0], decided_by="division", why=why)
        placed += rows
    return placed


def _by_group_place(
    whole: Sequence[Standing], groups: Mapping[int, Sequence[Standing]]
) -> list[Standing]:
    """Equal places in different groups are ordered by the metrics over the whole stage."""
    in_group = {row.entry.id: row for rows in groups.values() for row in rows}
    rows = [
        replace(row, group=own.group, group_place=own.group_place)
        for row in whole
        if (own := in_group[row.entry.id])
    ]
    return _renumbered(sorted(rows, key=lambda row: row.group_place or 0))


def _by_bracket(rows: Sequence[Standing], places: Mapping[str, int]) -> list[Standing]:
    placed: list[Standing] = []
    for row in sorted(rows, key=lambda row: places.get(str(row.entry.id), 0)):
        settled = places.get(str(row.entry.id))
        below = bool(placed) and placed[-1].place != (settled or 1)
        placed.append(
            replace(
                row,
                place=settled or 1,
                still_in=settled is None,
                metrics={},
                decided_by="knockout" if below else None,
                why=say("The row above went further in the knockout.") if below else None,
            )
        )
    return placed


def _placed_after(ahead: int, rows: Sequence[Standing]) -> Sequence[Standing]:
    if not ahead or not rows:
        return rows
    first, *others = _renumbered(rows, ahead)
    return [
        replace(first, decided_by="stage", why=say("The row above reached a later stage.")),
        *others,
    ]


def _renumbered(rows: Sequence[Standing], ahead: int = 0) -> list[Standing]:
    """Work out places and reasons again, after rows have been reordered or left out."""
    placed: list[Standing] = []
    for index, row in enumerate(rows):
        decided_by, why = _parted(row, rows[index - 1]) if index else (None, None)
        place = placed[-1].place if index and decided_by is None else ahead + index + 1
        placed.append(replace(row, place=place, decided_by=decided_by, why=why))
    return placed


def _parted(row: Standing, above: Standing) -> tuple[str | None, Phrase | None]:
    if row.group_place != above.group_place:
        return "group_place", say("The row above was placed higher in its group.")
    if row.place == above.place:
        return None, pure.explain(None, row.metrics, above.metrics)
    if row.decided_by == RESULTS_IN and len(row.rounds) < len(above.rounds):
        return row.decided_by, row.why
    for name, own in row.metrics.items():
        if (name, row.decided_by) == (LOT, PLAY_OFF):
            break
        if own != above.metrics[name]:
            return name, pure.explain(name, row.metrics, above.metrics)
    return row.decided_by or "knockout", row.why


def _with_totals_of(earlier: Standing, row: Standing) -> Standing:
    return replace(
        row,
        played=row.played + earlier.played,
        wins=row.wins + earlier.wins,
        ties=row.ties + earlier.ties,
        losses=row.losses + earlier.losses,
        points_for=row.points_for + earlier.points_for,
        points_against=round(row.points_against + earlier.points_against, 3),
        penalty_points=row.penalty_points + earlier.penalty_points,
        deducted=row.deducted + earlier.deducted,
        cards=[*earlier.cards, *row.cards],
    )
