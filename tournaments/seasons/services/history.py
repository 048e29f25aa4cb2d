"""Keeps what is stored of a club's history up to date, in short steps that are safe to repeat.

A change to a tournament only sets its `history_due_at`. One step reads that event again, and
notes from which day the ratings are out of date. Later steps rate the days from there on. Each
works its rows out with no lock held, and stores them only if nobody has overtaken it. Locks are
taken in the usual order, with the club's `History` last.
"""

from collections.abc import Callable, Iterable, Sequence
from datetime import date
from uuid import UUID

from django.db import transaction
from django.db.models import F, Q, QuerySet, Sum
from django.utils import timezone

from games.bulk import insert_rows
from games.messaging import queue
from tournaments.accounts.callers import Caller
from tournaments.clubs.models import Club, Player
from tournaments.clubs.selectors import require_organiser
from tournaments.models import Pairing, Tournament
from tournaments.seasons import careers, formula
from tournaments.seasons.formula import RatedMatch
from tournaments.seasons.models import Career, History, MatchDay, Placing, RatingPoint
from tournaments.seasons.selectors.events import EventHistory, Placed, event_history
from tournaments.seasons.selectors.ratings import (
    Point,
    changed_events,
    due_events,
    latest_points,
    matches_of,
    replay,
)
from tournaments.services.locking import history_due, lock_whole_club

# What one step takes on. An embedded server's bots wait for it, and so does a reader.
EVENTS_A_STEP = 10
MATCHES_A_STEP = 1_000
BATCH = 500


def sweep() -> None:
    """Send a task for each club that has work due, and none that is still trusted."""
    due = Tournament._base_manager.filter(history_due_at__lte=timezone.now())
    outdated = ~Q(time_zone=F("club__time_zone"), formula=formula.VERSION)
    behind = History.objects.filter(Q(rate_from__isnull=False) | outdated)
    clubs = {*due.values_list("club", flat=True), *behind.values_list("club", flat=True)}
    for club in Club.objects.filter(id__in=clubs):
        unleased = History.objects.filter(queue.unleased(), pk=_history(club).pk)
        if unleased.exists() and unleased.update(leased_until=queue.lease()):
            queue.send("seasons.catch_up", str(club.id))


def take_a_turn(club_id: UUID) -> None:
    """Do one step, and queue the next behind whatever else waits for the worker."""
    club = Club.objects.get(id=club_id)
    has_worked = step(club, due_events(club))
    History.objects.filter(club=club).update(leased_until=queue.lease() if has_worked else None)
    if has_worked:
        queue.send("seasons.catch_up", str(club.id))


def catch_up(club: Club, on_progress: Callable[[str], object] = lambda done: None) -> None:
    """Do all the worker's part here, as a command does. Changes made meanwhile are left to it."""
    _check_basis(club)
    waiting = list(changed_events(club).values_list("id", flat=True))
    for start in range(0, len(waiting), EVENTS_A_STEP):
        _take_in(club, changed_events(club).filter(id__in=waiting[start : start + EVENTS_A_STEP]))
        on_progress(f"{start:,}/{len(waiting):,}")
    while _rate_some_days(club):
        on_progress(str(_history(club).rate_from or ""))


def catch_up_for_reader(club: Club) -> None:
    """Take in tonight's results, so that whoever looks sees them. The past is for the worker."""
    changed = list(changed_events(club)[: EVENTS_A_STEP + 1])
    if not 0 < len(changed) <= EVENTS_A_STEP:
        return
    if Pairing.objects.filter(tournament__in=changed)[MATCHES_A_STEP:].exists():
        return
    _take_in(club, changed_events(club).filter(id__in=[each.id for each in changed]))
    if since := _history(club).rate_from:
        unrated = MatchDay.objects.filter(club=club, day__gte=since)
        is_latest = not unrated.filter(day__gt=since).exists()
        if is_latest and unrated.aggregate(all=Sum("size", default=0))["all"] <= MATCHES_A_STEP:
            _rate_some_days(club)


def step(club: Club, events: QuerySet[Tournament]) -> bool:
    """Whether there was anything to do."""
    _check_basis(club)
    return _take_in(club, events, MATCHES_A_STEP) or _rate_some_days(club)


@transaction.atomic
def start_afresh(caller: Caller, club: Club) -> None:
    """Forget all that is stored, so that it is worked out again from the results."""
    require_organiser(caller, club.id)
    lock_whole_club(club)
    history = _locked_history(club)
    Placing.objects.filter(tournament__club=club).delete()
    Career.objects.filter(player__club=club).delete()
    club.match_days.all().delete()
    club.rating_points.all().delete()
    _read_all_again(club, history)


def forget(club: Club, events: Sequence[Tournament]) -> None:
    """Take out events that are being deleted. The caller holds their locks."""
    nothing = EventHistory(timezone.now(), date.min, {}, [])
    for start in range(0, len(events), EVENTS_A_STEP):
        some = events[start : start + EVENTS_A_STEP]
        _store(_locked_history(club), dict.fromkeys(some, nothing))


def _history(club: Club) -> History:
    basis = {"time_zone": club.time_zone, "formula": formula.VERSION}
    return History.objects.get_or_create(club=club, defaults=basis)[0]


def _locked_history(club: Club) -> History:
    return History.objects.select_for_update().get(pk=_history(club).pk)


def _check_basis(club: Club) -> None:
    """Another time zone may move any event to another day."""
    history = _history(club)
    if (history.time_zone, history.formula) != (club.time_zone, formula.VERSION):
        with transaction.atomic():
            lock_whole_club(club)
            _read_all_again(club, _locked_history(club))


def _read_all_again(club: Club, history: History) -> None:
    club.refresh_from_db()
    club.tournaments.update(history_due_at=timezone.now())
    history.time_zone, history.formula = club.time_zone, formula.VERSION
    _save(history, date.min)


def _save(history: History, rate_from: date | None) -> None:
    history.rate_from, history.revision = rate_from, history.revision + 1
    history.save()


def _take_in(club: Club, events: QuerySet[Tournament], most: int | None = None) -> bool:
    """Read some of these events again, stopping once they have had `most` matches."""
    read, matches = {}, 0
    for event in events.select_related("club").order_by("history_due_at")[:EVENTS_A_STEP]:
        read[event] = event_history(event)
        matches += sum(map(len, read[event].days.values()))
        if most and matches >= most:
            break
    if read:
        _store_unless_overtaken(club, read)
    return bool(read)


@transaction.atomic
def _store_unless_overtaken(club: Club, read: dict[Tournament, EventHistory]) -> None:
    """An event that has changed since it was read is stored as it was, and stays due."""
    rows = changed_events(club).filter(id__in=[event.id for event in read]).order_by("id")
    now = {row.id: row for row in rows.select_for_update(no_key=True, skip_locked=True)}
    history = _locked_history(club)
    still_due = {
        event: found
        for event, found in read.items()
        if event.id in now and event.club.time_zone == history.time_zone
        if event.deleted == now[event.id].deleted
    }
    _store(history, still_due)
    unchanged = [e.id for e in still_due if e.standings_revision == now[e.id].standings_revision]
    rows.filter(id__in=unchanged).update(history_due_at=None)
    for event in (event for event in still_due if event.id not in unchanged):
        rows.filter(id=event.id).update(history_due_at=history_due(now[event.id]))


def _store(history: History, read: dict[Tournament, EventHistory]) -> None:
    Placing.objects.filter(tournament__in=read).delete()
    placings = [
        (event.id, found.day, found.moment, *placed)
        for event, found in read.items()
        for placed in found.placings
    ]
    insert_rows(Placing, " ".join(("tournament", "day", "moment", *Placed._fields)), placings)
    stored = {_key(day): day for day in MatchDay.objects.filter(tournament__in=read)}
    wanted = {_key(day): day for event in read for day in _match_days(event, read[event])}
    same = {key for key in stored.keys() & wanted if matches_of(stored[key]) == wanted[key].matches}
    gone, new = ([days[key] for key in days.keys() - same] for days in (stored, wanted))
    MatchDay.objects.filter(id__in=[day.id for day in gone]).delete()
    MatchDay.objects.bulk_create(new, BATCH)
    _count(_matches(new), _matches(gone))
    outdated = [history.rate_from, *(day.day for day in gone + new)]
    _save(history, min(filter(None, outdated), default=None))


def _key(day: MatchDay) -> tuple[object, ...]:
    return day.tournament_id, day.day, day.moment, day.name


def _match_days(event: Tournament, found: EventHistory) -> Iterable[MatchDay]:
    shared = {"club_id": event.club_id, "moment": found.moment, "name": event.name}
    for day, matches in found.days.items():
        yield MatchDay(tournament=event, day=day, matches=matches, size=len(matches), **shared)


def _matches(days: Iterable[MatchDay]) -> list[RatedMatch]:
    return [match for day in days for match in matches_of(day)]


def _count(gained: Sequence[RatedMatch], gone: Sequence[RatedMatch]) -> None:
    changes = list(careers.counted(gained, gone).items())
    for start in range(0, len(changes), BATCH):
        some = {UUID(player): counts for player, counts in changes[start : start + BATCH]}
        stored = Career.objects.filter(player__in=some)
        before = dict(stored.values_list("player", "counts"))
        after = {key: careers.added(before.get(key, {}), own) for key, own in some.items()}
        stored.delete()
        insert_rows(Career, "player counts", [row for row in after.items() if row[1]])


def _rate_some_days(club: Club) -> bool:
    history = _history(club)
    if (since := history.rate_from) is None:
        return False
    days, following = _next_days(club, since)
    points = latest_points(Player.with_deleted.filter(club=club), before=since)
    columns = points.values_list("player", *formula.Skill._fields)
    rated = list(replay(days, {str(key): formula.Skill(*skill) for key, *skill in columns}))
    with transaction.atomic():
        if (current := _locked_history(club)).revision == history.revision:
            club.rating_points.filter(day__gte=since, day__lt=following or date.max).delete()
            insert_rows(RatingPoint, " ".join(Point._fields), rated, club=club)
            _save(current, following)
    return True


def _next_days(club: Club, since: date) -> tuple[list[MatchDay], date | None]:
    """Whole days of about `MATCHES_A_STEP`, and the day to go on from if there are more."""
    unrated = club.match_days.filter(day__gte=since)
    sizes = unrated.order_by("day").values_list("day").annotate(Sum("size"))
    matches = 0
    for day, size in sizes[: MATCHES_A_STEP + 1]:
        if matches >= MATCHES_A_STEP:
            return list(unrated.filter(day__lt=day)), day
        matches += size
    return list(unrated), None
