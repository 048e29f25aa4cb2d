"""A club with something in every state, so that its pages show every button there is."""

from datetime import UTC, datetime

from django.contrib import admin
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import URLResolver

from tests.tournaments.admin.organiser import Organiser, address
from tests.tournaments.services.event import ANY_ORDER, PARTNERSHIP, SINGLE, Event, swiss
from tournaments import services
from tournaments.accounts.callers import OPERATOR, Caller
from tournaments.clubs.services.players import add_player
from tournaments.mail.models import Subscription
from tournaments.matches.services import access, refereeing, seating
from tournaments.offers.services import offer_table
from tournaments.seasons.services import history
from tournaments.seasons.services.imports import import_sheet
from tournaments.seasons.services.seasons import add_season
from tournaments.seasons.sheets.reader import read_sheet
from tournaments.services.leagues.moving import move_fixture

ONLY_A_LEAGUES = {
    *("fixtures", "fixture", "teams", "team"),
    *("print_fixtures", "print_match_cards", "print_averages"),
}


def sheet(day):
    rows = f"Date,Side A,Side B,Score A,Score B\n{day},Una,Vic,100,40"
    return SimpleUploadedFile("results.csv", rows.encode())


def routes(patterns=None):
    """Every route of the admin, with the names of its parameters."""
    for pattern in admin.site.get_urls() if patterns is None else patterns:
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns)
        else:
            yield pattern, list(pattern.pattern.regex.groupindex)


def verbs(pattern):
    page = getattr(pattern.callback, "view_class", None)
    return {name.removeprefix("do_") for name in dir(page) if name.startswith("do_")}


class World:
    def __init__(self, cast):
        self.cast, self.caller = cast, cast.organiser.caller
        colleague = Caller(Organiser.of_colleague(cast).user)
        self.player, self.own = (add_player(OPERATOR, cast.club, name) for name in ("Ada", "Olga"))
        access.issue_access(self.caller, self.player)
        access.claim_player(colleague, self.own)
        Subscription.objects.create(
            player=self.player, address="ada@example.org", confirmed=True, topics=["turn"]
        )
        own = Caller(player_id=self.player.id)
        offer_table(own, cast.club, {"preset": "draw"}, [self.player.id, None])
        for paused in (False, True):
            cast.club.webhooks.create(url="http://127.0.0.1:9/", language="en", paused=paused)
        self.before, self.running, self.online = self._before(), self._running(), self._online()
        self.season = add_season(self.caller, cast.club, name="Winter")
        import_sheet(self.caller, cast.club, read_sheet(sheet("2025-03-07").read()))
        self.drafted = Event(cast, 4, swiss(2), auto_pair=False).start()
        self.knockout = Event(cast, 4, SINGLE).start()
        self.any_order = Event(cast, 2, ANY_ORDER, play="online").start()
        self.new_league, self.league = self._league(), self._league_in_play()
        self.drafted_league = self._league().start()
        self.closed = Event(cast, 2, swiss(1))
        services.close_tournament(self.caller, self.closed.tournament)
        history.catch_up(cast.club)

    def _league(self):
        season = ANY_ORDER | {"first_date": datetime(2127, 9, 4, 19, tzinfo=UTC)}
        event = Event(self.cast, 0, season, boards=[{"count": 1, "players": 1}], auto_pair=False)
        for seed in (1, 2, 3):
            squad = [add_player(OPERATOR, self.cast.club, f"{seed}{n}").id for n in "ab"]
            team = services.add_entry(
                self.caller, event.tournament, squad, seed, f"Team {seed}", captain=squad[0]
            )
            event.entries[seed] = team.id
        return event

    def _league_in_play(self):
        event = self._league().start()
        event.publish()
        captain, fixture = Caller(player_id=event.player(2)), event.pairing(event.ready()[0])
        services.enter_result(captain, fixture, [1, 0])
        move_fixture(captain, fixture, venue="Hall")
        return event

    def _before(self):
        event = Event(self.cast, 5, swiss(2), check_in=True)
        entries = list(event.entries.values())
        services.check_in(self.caller, event.tournament, entries[:3])
        services.keep_apart(self.caller, event.tournament, entries[:2])
        services.withdraw_entry(self.caller, event.entry(5))
        services.sign_up(services.open_sign_up(self.caller, event.tournament), ["Nora"])
        return event

    def _running(self):
        event = Event(self.cast, 9, swiss(2), rules=PARTNERSHIP, partnering="rotating").start()
        table = event.ready()[0]
        reporter = Caller(player_id=table.sides[0][0].players[0].id)
        services.add_hand(self.caller, event.pairing(table), [30, 0], 0)
        services.enter_result(reporter, event.pairing(table), [200, 90])
        services.set_clock(self.caller, event.round(1), 20)
        services.give_penalty(self.caller, event.entry(1), 10, "Talking")
        return event

    def _online(self):
        event = Event(self.cast, 4, swiss(1), play="online").start()
        first = event.ready()[0].match_id
        refereeing.pause_match(self.caller, first)
        seating.hand_over_seat(self.caller, first, 0, bot="greedy")
        return event

    def pages(self):
        """Each page that has buttons, as its route's name and its address."""
        slug, before, running = self.cast.club.slug, self.before, self.running
        events = (before, running, self.online, self.drafted, self.closed)
        named = [
            *[(name,) for name in ("account", "new_club")],
            *[(name, slug) for name in ("club", "new_player", "new_tournament", "import")],
            *[(name, slug) for name in ("seasons", "import_results", "webhooks")],
            ("season", slug, self.season.id),
            *[("player", player.id) for player in (self.player, self.own)],
            *[("control", event.id) for event in events],
            *[("entries", event.id) for event in (before, running)],
            *[(name, running.id) for name in ("settings", "copy", "log")],
            ("settings", before.id),
            *[(name, self.new_league.id) for name in ("fixtures", "teams")],
            ("fixtures", self.drafted_league.id),
            ("team", self.new_league.id, self.new_league.entries[1]),
            ("fixture", self.league.id, self.league.ready()[0].id),
            ("bracket", self.knockout.id),
            *[("entry", before.id, before.entries[seed]) for seed in (4, 5)],
            *[("entry", event.id, event.entries[1]) for event in (running, self.league)],
            *[("table", event.id, event.ready()[0].id) for event in (running, self.any_order)],
            *[("table", self.online.id, table.id) for table in self.online.ready()],
        ]
        return [(name, address(name, *arguments)) for name, *arguments in named]

    def parameters(self, event):
        return {
            "slug": self.cast.club.slug,
            "player_id": self.player.id,
            "tournament_id": event.id,
            "entry_id": event.entries[1],
            "pairing_id": event.ready()[0].id,
            "season_id": self.season.id,
            "kind": "csv",
        }
