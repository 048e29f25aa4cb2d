"""What importing a results sheet would add to a club."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from uuid import UUID

from django.db.models import Count, QuerySet
from django.utils import timezone

from games.base.phrases import Phrase, say
from games.base.refusals import Conflict
from tournaments.accounts.callers import Caller
from tournaments.clubs.lists import ListedPlayer, UnreadableList, identify
from tournaments.clubs.lists.rows import on_row
from tournaments.clubs.models import Club, Player
from tournaments.clubs.names import MAX_NAME, NameIndex, clean_name, label, name_key
from tournaments.clubs.selectors import require_organiser, roll_of
from tournaments.seasons.models import MatchDay, ResultsImport, Season
from tournaments.seasons.selectors.ratings import in_order
from tournaments.seasons.sheets.doubts import doubtful_scores
from tournaments.seasons.sheets.events import PastEvent, arrange
from tournaments.seasons.sheets.games import preset_meant
from tournaments.seasons.sheets.reader import ResultsSheet, SheetEvent, Who

# Looking for a likeness reads every name, so it is done for a few newcomers in a club of some size.
RARE, MOST_COMPARED, LARGEST_COMPARED = 2, 30, 1_000


@dataclass(frozen=True, slots=True)
class SheetPlan:
    """`known` are the events that the club has already. Nothing that is new is saved yet."""

    sheet: ResultsSheet
    events: list[PastEvent]
    known: list[SheetEvent]
    new_players: list[Player]
    season: Season | None
    makes_season: bool
    notes: list[Phrase]

    @property
    def results(self) -> int:
        return sum(len(event.tables) for event in self.events)


def plan_sheet(
    caller: Caller, club: Club, sheet: ResultsSheet, preset: str | None = None, season: str = ""
) -> SheetPlan:
    require_organiser(caller, club.id)
    preset, had = preset and preset_meant(preset), _events_had(club)
    known = [event for event in sheet.events if (event.day, name_key(event.name)) in had]
    new = [event for event in sheet.events if (event.day, name_key(event.name)) not in had]
    people = _People(club, new)
    events = _arranged(new, {who: player.id for who, player in people.found.items()}, preset)
    notes = [*sheet.notes, *people.notes(), *_still_to_come(club, new)]
    notes += [*doubtful_scores(events), *(note for event in events for note in event.notes)]
    wanted = _season_named(club, season) if season else None
    makes_season = bool(events and wanted and wanted._state.adding)
    return SheetPlan(sheet, events, known, people.new, wanted, makes_season, notes)


def _arranged(
    events: Sequence[SheetEvent], ids: Mapping[Who, UUID], preset: str | None
) -> list[PastEvent]:
    arranged, causes = [], dict[int, Phrase]()
    for event in events:
        try:
            arranged.append(arrange(event, ids, preset))
        except UnreadableList as refusal:
            causes |= refusal.causes
    if causes:
        raise UnreadableList(causes)
    return arranged


def _events_had(club: Club) -> set[tuple[date, str]]:
    """Under their own dates and names, and as an export has them."""
    dated = club.tournaments.values_list("starts_at", "started_at", "name")
    had = [
        (moment.astimezone(club.zone).date(), name)
        for starts_at, started_at, name in dated
        if (moment := starts_at or started_at)
    ]
    had += [(day.day, name) for day, name in sheet_names(club.match_days.defer("matches"))]
    return {(day, name_key(name)) for day, name in had}


def sheet_names(days: Iterable[MatchDay]) -> Iterator[tuple[MatchDay, str]]:
    """In order, each with a name that no other of its date has: “Friday”, “Friday (2)”."""
    taken: set[tuple[date, str]] = set()
    for day in in_order(days):
        name, number = day.name, 1
        while (day.day, name_key(name)) in taken:
            number += 1
            name = f"{day.name[: MAX_NAME - 8]} ({number})"
        taken.add((day.day, name_key(name)))
        yield day, name


def _still_to_come(club: Club, events: Sequence[SheetEvent]) -> Iterator[Phrase]:
    today = timezone.localdate(timezone=club.zone)
    for event in (event for event in events if event.day > today):
        cause = say("%(date)s is in the future. Is it mistyped?", date=event.day.isoformat())
        yield on_row(event.tables[0].row, cause)


def _season_named(club: Club, name: str) -> Season:
    found = NameIndex(club.seasons.all(), lambda season: [season.name]).named(name)
    if len(found) > 1:
        phrase = say("The club has several seasons called %(name)s. Rename one.", name=label(name))
        raise Conflict("several_seasons", phrase)
    return found[0] if found else Season(club=club, name=clean_name(name), points="wins")


class _People:
    """Who is who, as on a list: by member number, or else by name. Nobody is ever renamed."""

    def __init__(self, club: Club, events: Sequence[SheetEvent]) -> None:
        self.club, self.found, self.new = club, dict[Who, Player](), list[Player]()
        seats = [
            (who, table.row, number)
            for number, event in enumerate(events)
            for table in event.tables
            for side in table.sides
            for who in side
        ]
        self.rows: dict[Who, int] = {}
        self.events = defaultdict[Who, set[int]](set)
        for who, row, event in seats:
            self.rows.setdefault(who, row)
            self.events[who].add(event)
        self.seats = Counter(who for who, _, _ in seats)
        players, self.merged = roll_of(club)
        self.known = [player for player in players if not player.anonymised]
        self._find_by_number()
        self._find_by_name()

    def _index(self) -> NameIndex[Player]:
        everyone = self.known + self.new
        return NameIndex(everyone, lambda p: (p.name, p.label), lambda p: self.merged[p.id])

    def _add(self, who: Who) -> Player:
        self.new.append(Player(club=self.club, name=who.name, member_number=who.member_number))
        return self.new[-1]

    def _find_by_number(self) -> None:
        listed = {ListedPlayer(row, *who): who for who, row in self.rows.items() if who[1]}
        identities = identify(list(listed), self.known, lambda player: self.merged[player.id])
        for each, who in listed.items():
            known, repeats = identities[each].known, identities[each].repeats
            self.found[who] = self.found[listed[repeats]] if repeats else known or self._add(who)

    def _find_by_name(self) -> None:
        index, added, causes = self._index(), dict[str, Player](), {}
        # A newcomer gets the spelling that the sheet has most often.
        for who in (who for who, _ in self.seats.most_common() if not who.member_number):
            named, key = index.named(who.name), name_key(who.name)
            if len(named) > 1:
                causes[self.rows[who]] = say(
                    "There is more than one %(name)s. Give a member number, or write the name as "
                    "the club shows it: %(labels)s.",
                    name=label(who.name),
                    labels=", ".join(player.label for player in named[:10]),
                )
            elif not named and key not in added:
                added[key] = self._add(who)
            self.found[who] = named[0] if named else added[key]
        if causes:
            raise UnreadableList(causes)

    def notes(self) -> Iterator[Phrase]:
        for who, player in self.found.items():
            if who.member_number and name_key(who.name) != name_key(player.name):
                cause = say(
                    "Member number %(number)s is %(player)s, who gets the results of %(name)s.",
                    number=who.member_number,
                    player=player.label,
                    name=label(who.name),
                )
                yield on_row(self.rows[who], cause)
        yield from self._perhaps_a_pair()
        if len(self.known) + len(self.new) <= LARGEST_COMPARED:
            yield from self._likely_slips()

    def _perhaps_a_pair(self) -> list[Phrase]:
        """“Ruiz, Ana” is one person, and “Ada, Ben” is two."""
        new = set(self.new)
        for who, row in self.rows.items():
            if "," in who.name and self.found[who] in new:
                cause = say(
                    "“%(name)s” is read as one player. If they are two, put “&” between them.",
                    name=label(who.name),
                )
                return [on_row(row, cause)]
        return []

    def _likely_slips(self) -> Iterator[Phrase]:
        """Whoever keeps the score may misspell a name once, or all evening."""
        new, index = set(self.new), self._index()
        seats, events = Counter[Player](), defaultdict[Player, set[int]](set)
        for who, player in self.found.items():
            seats[player] += self.seats[who]
            events[player] |= self.events[who]
        rare = [(who, p) for who, p in self.found.items() if p in new and len(events[p]) <= RARE]
        for who, player in sorted(rare, key=lambda each: seats[each[1]])[:MOST_COMPARED]:
            enough = max(RARE, 2 * seats[player])
            usual = [p for p in index.alike(who.name) if p not in new or seats[p] > enough]
            if usual and not player.member_number:
                names = {"name": player.label, "other": usual[0].label}
                cause = say("%(name)s will be a new player. Is %(other)s meant?", **names)
                yield on_row(self.rows[who], cause)


def imports_of(caller: Caller, club: Club) -> QuerySet[ResultsImport]:
    """Newest first, each with its number of `events`."""
    require_organiser(caller, club.id)
    return club.results_imports.annotate(events=Count("tournaments")).order_by("-created_at")
